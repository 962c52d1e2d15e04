"""Making a worker process one page's own. This keeps pages apart; it is no defence against one."""

import contextlib
import functools
import gc
import io
import os
import re
import sys
import sysconfig

import pacgeo
from pacgeo.workers.layout import PACKAGE, is_generators
from pacgeo.workers.patches import bytecode, matplotlib_backend, start_method

MODULES = "PACGEO_MODULES"  # names folders whose modules come before the installed ones

_PACGEO = f"{PACKAGE}{os.sep}"
_BUFFERED = (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)
_LIBRARIES = {
    os.path.dirname(os.__file__),
    *map(sysconfig.get_path, ["stdlib", "platstdlib", "purelib", "platlib"]),
    *(each for each in sys.path if os.path.basename(each) in ("site-packages", "dist-packages")),
}
# The folders whose files no author edits, both as they are named and with links resolved.
_FIXED = tuple(
    os.path.normcase(spelt(folder)) + os.sep
    for folder in _LIBRARIES
    for spelt in (os.path.abspath, os.path.realpath)
)
_OF_THE_SYSTEM = re.compile(r"/(?:proc|sys|dev(?!/shm/))/")  # people keep data in /dev/shm


def is_authors(filename: str) -> bool:
    """Whether an author can mend a frame in this file. Other frames would only bury those."""
    return is_editable(filename) and not (
        is_generators(filename) or filename.startswith("<frozen ")
    )


def is_editable(path: str) -> bool:
    """Whether a file is the author's or pacgeo's, not part of Python or of an installed library."""
    spelt = os.path.normcase(path) + os.sep
    return path.startswith(_PACGEO) or not (spelt.startswith(_FIXED) or _OF_THE_SYSTEM.match(spelt))


@functools.cache
def enter(root: str) -> None:
    """Make this process the book's own. It cannot be undone, so only a worker calls it."""
    os.chdir(root)
    folders = [each for each in os.environ.get(MODULES, "").split(os.pathsep) if each]
    sys.path[:0] = [root, *folders]
    if folders:  # for the processes that a page starts
        if inherited := os.environ.get("PYTHONPATH"):
            folders.append(inherited)
        os.environ["PYTHONPATH"] = os.pathsep.join(folders)
    os.environ["MKDOCS_CONFIG_DIR"] = root  # as markdown-exec promises its blocks
    if os.path.isfile(os.path.join(root, "pacgeo", "__init__.py")):
        pacgeo.__path__.insert(0, os.path.join(root, "pacgeo"))  # the book's copy comes first
    start_method.leave_open()
    matplotlib_backend.keep_to_this_process()
    bytecode.ignore(where=is_editable)


def leave() -> None:
    """A worker is killed, not shut down, so write out the files that its page left open."""
    for each in gc.get_objects():  # those that a module or a cycle still holds
        if type(each) in _BUFFERED:
            with contextlib.suppress(OSError, ValueError):
                each.flush()
