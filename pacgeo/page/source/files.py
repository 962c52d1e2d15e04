"""Which files are pages."""

import contextlib
import functools
import os
import re
from collections.abc import Iterator
from pathlib import Path

from pacgeo.workers.stamps import Stamp, is_scratch, stamp

MARKDOWN_SUFFIXES = {".md", ".markdown", ".mdown", ".mkdn", ".mkd"}

_FOREIGN = {"node_modules", "site-packages"}
# jupytext's YAML between two lines of ---, which in a script are comments.
_HEADER = re.compile(rb"(?s).{0,99}?---\s(?P<yaml>.*?)\n(?:# )?---")


def is_notebook(path: Path) -> bool:
    """Whether a page is a notebook. Markdown is, if jupytext's header names a kernel."""
    suffix = path.suffix.lower()
    if suffix == ".md":
        return _names_a_kernel(path, stamp(path))
    return suffix in (".ipynb", ".py")


@functools.lru_cache(maxsize=10_000)
def _names_a_kernel(path: Path, version: Stamp) -> bool:
    """The file is opened once for each `version` of it."""
    return _has_header(path, b"kernelspec")


def is_page(path: Path) -> bool:
    suffix = path.suffix.lower()
    is_script = suffix == ".py" and _has_header(path, b"jupyter")
    return suffix in MARKDOWN_SUFFIXES or suffix == ".ipynb" or is_script


def _has_header(path: Path, key: bytes) -> bool:
    with contextlib.suppress(OSError), path.open("rb") as file:
        header = _HEADER.match(file.read(4096))
        return bool(header and re.search(rb"(?m)^[# ]*%b:" % key, header["yaml"]))
    return False


def walk(folder: Path) -> Iterator[Path]:
    """The files under `folder`, without hidden ones or an editor's leavings."""
    for parent, folders, names in os.walk(folder, followlinks=True):
        entered = (Path(parent, name) for name in sorted(folders) if not is_scratch(name))
        folders[:] = [each.name for each in entered if not is_a_loop(each)]
        yield from (Path(parent, name) for name in sorted(names) if not is_scratch(name))


def is_a_loop(folder: Path) -> bool:
    """Whether it is a link to a folder on the way to it."""
    return folder.is_symlink() and any(map(folder.samefile, folder.parents))


def pages_under(folder: Path) -> list[Path]:
    """The pages under `folder`, without those of installed packages."""
    return [
        path
        for path in walk(folder)
        if is_page(path) and not _FOREIGN & set(path.relative_to(folder).parts[:-1])
    ]
