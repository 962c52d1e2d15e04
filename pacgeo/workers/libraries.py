"""Libraries that are loaded once, before the workers are forked. That must change no result."""

import contextlib
import importlib
import io
import os
import sys
import threading
import traceback
from importlib.machinery import PathFinder
from pathlib import Path

from pacgeo.workers.events import Emit
from pacgeo.workers.layout import is_generators
from pacgeo.workers.process import is_authors, is_editable
from pacgeo.workers.worker import Afresh

# These start threads or take hold of a device at their first use, which another library may make.
UNSAFE_TO_FORK = {"jax", "polars", "tensorflow", "torch"}

_loaded: list[str] = []
_watching: list[Emit] = []


class Spoilt(Exception):
    """A library has changed this process in a way that other pages would notice."""


def is_installed(package: str) -> bool:
    """Whether it is a library, and neither Python's own nor one that its author edits."""
    spec = None if package in sys.stdlib_module_names else PathFinder.find_spec(package)
    places = [spec.origin, *(spec.submodule_search_locations or ())] if spec else []
    return bool(places) and not any(map(is_editable, filter(None, places)))


def load(module: str) -> None:
    before = _shared_state()
    printed = io.StringIO()
    with contextlib.redirect_stdout(printed), contextlib.suppress(Exception, SystemExit):
        importlib.import_module(module)  # if it fails, a page that needs it will say why
    _loaded.append(module)
    after = _shared_state()
    is_changed = any(before[key] != after[key] for key in before) or _is_restyled()
    if is_changed or printed.getvalue() or not UNSAFE_TO_FORK.isdisjoint(sys.modules):
        raise Spoilt


def _shared_state() -> dict[str, object]:
    state: dict[str, object] = {"threads": threading.active_count(), "folder": os.getcwd()}
    if os.environ.get("OPENBLAS_NUM_THREADS") == "1":  # or it has threads, which survive a fork
        names = (each.read_text() for each in Path("/proc/self/task").glob("*/comm"))
        state["native threads"] = sum(not name.startswith("jemalloc") for name in names)
    if numpy := sys.modules.get("numpy"):
        state["numpy"] = numpy.get_printoptions(), numpy.geterr(), numpy.random.get_state()[2]
    if pandas := sys.modules.get("pandas"):
        state["pandas"] = repr(pandas.options.display.d), repr(pandas.options.mode.d)
    return state


def _is_restyled() -> bool:
    if not (matplotlib := sys.modules.get("matplotlib")):
        return False
    own = matplotlib.rcParamsOrig
    return any(matplotlib.rcParams[key] != own[key] for key in own if not key.startswith("backend"))


def watch_environment(emit: Emit) -> None:
    """A library may read a variable as it loads, so code that sets one starts again without any."""
    if _loaded and not _watching:
        owner = os.getpid()

        def audit(event: str, _: object) -> None:
            if (
                event in ("os.putenv", "os.unsetenv")
                and os.getpid() == owner
                and _is_authors_doing()
            ):
                _watching[-1](Afresh())

        sys.addaudithook(audit)
    _watching.append(emit)


def _is_authors_doing() -> bool:
    """Whether the author's code is what is running, rather than pacgeo or a library's import."""
    for frame, _ in traceback.walk_stack(sys._getframe(2)):
        file = frame.f_code.co_filename
        if "importlib._bootstrap" in file or is_generators(file):
            return False
        if is_authors(file):
            return True
    return False
