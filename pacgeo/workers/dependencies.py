"""The files that a page or an experiment depends on: when one changes, it must run again."""

import ast
import contextlib
import functools
import inspect
import os
import re
import sys
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from types import CodeType
from typing import Any, Literal

from pacgeo.workers.patches import stat_events
from pacgeo.workers.process import is_editable
from pacgeo.workers.stamps import Stamp, stamp

# A file is "changed" by someone unseen: a child process or a C library, or else the author.
# It is "declared" in an experiment's `inputs`. Only a folder is "made".
Use = Literal["read", "wrote", "changed", "looked at", "declared", "made"]

STORE = ".pacgeo"
MOST_NAMED = 1000  # of one collection's items, past which it is data and no list of files

# Each audit event that concerns a file, and which of its arguments is the file.
_FILE_EVENTS = {
    "open": 0,
    "os.listdir": 0,
    "os.mkdir": 0,
    "os.scandir": 0,
    "os.stat": 0,
    "os.rename": 1,
    "sqlite3.connect": 0,
    "import": 1,
}
_FILE_NAME = re.compile(r"[\w ./-]{1,200}\.[A-Za-z]\w*")  # as data/runs.h5
_unwatched_threads: set[int] = set()


@dataclass(frozen=True)
class Touched:
    """The event that something was done with `path`, when it had this stamp."""

    path: str
    stamp: Stamp
    use: Use = "looked at"
    borrowed: bool = False  # by an experiment that was called


def of(events: Sequence[object]) -> dict[str, Stamp]:
    """The files that a run depends on, each with the stamp that it had when first touched.

    A file that the run wrote is its output, and is left out even if it was read too.
    A folder that it made should hold only its outputs, whatever it saw there before.
    """
    touched = [each for each in events if isinstance(each, Touched)]
    made = {each.path for each in touched if each.use == "made" and each.stamp is None}
    read = {(each.path, each.stamp) for each in touched if each.use == "read"}
    written = set()
    for each in touched:
        # A file that was read, and only then changed, was edited by the author.
        is_written_unseen = each.use == "changed" and (each.path, each.stamp) not in read
        if each.use == "wrote" or is_written_unseen:
            written.add(each.path)
    inputs = [each for each in touched if each.use != "made" and each.path not in written]
    first = {each.path: each.stamp for each in reversed(inputs)}
    outputs = written | made
    return first | {folder: _stamp_with_only(outputs, folder) for folder in made & first.keys()}


def _stamp_with_only(outputs: set[str], folder: str) -> Stamp:
    """The stamp that a folder would have now, if nothing but `outputs` had been put in it."""
    entries = stamp(folder)
    return entries and tuple(each for each in entries if f"{folder}{os.sep}{each}" in outputs)


def named_in(tree: ast.AST) -> Iterator[Touched]:
    return named_by(node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))


def named_by(values: Iterable[object]) -> Iterator[Touched]:
    """C libraries and subprocesses open files unseen, so count any that the code names."""
    for name in _strings(values):
        if _FILE_NAME.fullmatch(name):
            yield Touched(os.path.abspath(name), stamp(name))


def _strings(values: Iterable[object], depth: int = 4) -> Iterator[str]:
    """The strings and paths among `values`, also within collections and compiled code."""
    for value in values:
        if isinstance(value, str | Path):
            yield str(value)
        elif depth and isinstance(value, CodeType):
            yield from _strings(value.co_consts, depth - 1)
        elif depth and isinstance(value, tuple | list | set | frozenset | dict):
            parts = value.values() if isinstance(value, dict) else value
            yield from _strings(islice(parts, MOST_NAMED), depth - 1)


def watch(root: Path, record: Callable[[Touched], object]) -> None:
    """Report each file that this process touches from now on, even if it did so before."""
    _installed(root, record).forget()


@contextlib.contextmanager
def unwatched() -> Iterator[None]:
    """Report nothing that this thread does meanwhile, since that is pacgeo's own doing."""
    thread = threading.get_ident()
    is_outermost = thread not in _unwatched_threads
    _unwatched_threads.add(thread)
    try:
        yield
    finally:
        if is_outermost:
            _unwatched_threads.discard(thread)


@functools.cache  # a hook can never be removed, and a worker may have several jobs
def _installed(root: Path, record: Callable[[Touched], object]) -> "_Watcher":
    watcher = _Watcher(str(root), record)
    stat_events.install()
    sys.meta_path.insert(0, watcher)

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _FILE_EVENTS:  # Python calls the hook even for `id()`
            watcher.hear(event, arguments)

    sys.addaudithook(audit)
    return watcher


class _Watcher:
    """Hears audit events, and stands on `sys.meta_path` to hear of imports. It finds no module."""

    def __init__(self, root: str, record: Callable[[Touched], object]) -> None:
        self._root, self._record, self._owner = root, record, os.getpid()
        self._seen: set[tuple[str, Use]] = set()

    def forget(self) -> None:
        self._seen.clear()

    def hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        name = arguments[_FILE_EVENTS[event]]
        if isinstance(name, int) or threading.get_ident() in _unwatched_threads:
            return
        if event == "open":
            # A folder is opened to make a nameless file in it, which no other page can read.
            writes = arguments[2] & (os.O_WRONLY | os.O_CREAT)
            self._note(name, "wrote" if writes else "read", folders=False)
        elif event == "os.rename":
            self._note(name, "wrote")
        elif event == "os.mkdir":
            self._note(name, "made", folders=False)
        elif event == "import":
            if name:  # a compiled module, which is loaded without being opened
                self._note(name, "looked at")
        elif event != "os.listdir" or not _is_importing():
            self._note(name or ".", "looked at", folders=event != "os.stat")

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> None:
        """An import depends on the files that would answer it, though they are not there."""
        for folder in filter(is_editable, path or [self._root]):
            stem = os.path.join(folder, name.rpartition(".")[2])
            self._note(f"{stem}.py", "looked at")
            self._note(os.path.join(stem, "__init__.py"), "looked at")

    def _note(self, name: Any, use: Use, *, folders: bool = True) -> None:
        path = os.path.abspath(os.fsdecode(name))
        if (path, use) in self._seen or os.getpid() != self._owner or not is_editable(path):
            return
        if f"{os.sep}{STORE}{os.sep}" in path:  # whose entries are checked by their fingerprints
            return
        with unwatched():  # stamping is itself a look at the file
            if folders or not os.path.isdir(path):
                self._seen.add((path, use))
                self._record(Touched(path, stamp(path), use))


def _is_importing() -> bool:
    """An import lists whole folders, of which only the entries that it seeks matter."""
    callers = islice(traceback.walk_stack(inspect.currentframe()), 4)
    return any("importlib._bootstrap" in frame.f_code.co_filename for frame, _ in callers)
