"""The shared job that gives an experiment's result: from the store, or by running it."""

import contextlib
import inspect
import json
import os
import pickle
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce
from importlib import import_module
from pathlib import Path
from types import FunctionType
from typing import Any

from pacgeo.experiments import variables
from pacgeo.experiments.call import Call, ExperimentError
from pacgeo.experiments.client import Client, Failure
from pacgeo.experiments.decorator import Experiment
from pacgeo.experiments.survey import BookFolder
from pacgeo.workers import dependencies, process
from pacgeo.workers.events import Emit, describe
from pacgeo.workers.stamps import stamp

HEARTBEAT = 30  # seconds

_PAGE_FOLDERS = "PACGEO_PAGE_FOLDERS"


def open_client(root: Path, emit: Emit) -> None:
    book = BookFolder(root, json.loads(os.environ.get(_PAGE_FOLDERS, "[]")))
    Client(root, emit, partial(perform, book)).open()


def place_pages(folders: Sequence[Path]) -> None:
    """Put the pages' folders in the environment, for this process and any kernel that it starts."""
    os.environ[_PAGE_FOLDERS] = json.dumps([str(folder) for folder in folders])


def perform(book: BookFolder, call: Call, keep: bool, emit: Emit) -> bytes | Failure:
    from pacgeo.experiments.keeping import Keeper  # slow to import, for every page

    return Keeper(call, book, emit).result(partial(_run, book, call), keep=keep)


class _Done(BaseException):
    """Ends the job, with the pickled result or the error as its argument.

    It is raised, not returned, since the module's own top level may make the call on import.
    """


class _OwnClient(Client):
    """The client in an experiment's process: it runs its one call, and asks the pool for others."""

    wants_surveys = True

    def __init__(self, book: BookFolder, call: Call, emit: Emit, reason: str) -> None:
        super().__init__(book.root, emit, partial(perform, book))
        self._due: Call | None = call
        self._reason = reason

    def result_of(self, call: Call, declared: Experiment) -> Any:
        if not self._due or call.key != self._due.key:
            return super().result_of(call, declared)
        self._due = None
        try:
            args, kwargs = pickle.loads(call.arguments)
        except AttributeError as error:
            message = f"its arguments need something that only the page defines ({error})"
            raise _Done(ExperimentError(f"{message}; move that to a module")) from None
        named = []
        # Report the files that it names: `serve` watches them, and they may be outside the book.
        if declared.inputs is None:
            named = list(dependencies.named_by([*args, *kwargs.values(), *_constants(declared)]))
        for file in named:
            self.emit(file)
        try:
            with _progress(call, self._reason):
                result = declared.function(*args, **kwargs)
            raise _Done(_pickled(result))
        except Exception as error:
            raise _Done(error) from None
        finally:
            for file in named:
                if stamp(file.path) != file.stamp:
                    self.emit(replace(file, use="changed"))


def _run(book: BookFolder, call: Call, emit: Emit, reason: str) -> bytes | Failure:
    if hasattr(os, "nice"):
        os.nice(5)  # so that pages, and an author's edits, come first
    client = _OwnClient(book, call, emit, reason)
    client.open(seed=call.key)
    variables.watch(emit)
    if call.folder:
        sys.path.insert(0, os.path.normpath(book.root / call.folder))
    try:
        client.result_of(call, _declared(call))
    except _Done as done:
        (outcome,) = done.args
    except Exception as error:
        outcome = error
    process.leave()
    return outcome if isinstance(outcome, bytes) else Failure.of(outcome, book.root)


def _declared(call: Call) -> Experiment:
    """Import the experiment. Another decorator may stand over ours, if it keeps attributes."""
    found = reduce(getattr, call.function.split("."), import_module(call.module))
    declared = getattr(found, "experiment", None)
    if not isinstance(declared, Experiment):
        raise ExperimentError(
            f"write @experiment above `def {call.function}`, over any other decorator"
        )
    return declared


def _constants(declared: Experiment) -> list[object]:
    """Where the experiment may name files: its code, its defaults and the globals that it uses."""
    function = inspect.unwrap(declared.function)
    if not isinstance(function, FunctionType):
        return []
    used = map(function.__globals__.get, function.__code__.co_names)
    return [function.__code__, function.__defaults__, function.__kwdefaults__, *used]


def _pickled(result: object) -> bytes:
    try:
        return pickle.dumps(result)
    except Exception as error:
        message = f"pickle cannot carry the result ({describe(error)}); return plain data"
        raise ExperimentError(message) from None


@contextlib.contextmanager
def _progress(call: Call, reason: str) -> Iterator[None]:
    began, over = time.monotonic(), threading.Event()

    def say(state: str) -> None:
        sys.stdout.flush()
        erase_line = "\r\x1b[K" if sys.stderr.isatty() else ""
        print(f"{erase_line}{call.shown}: {state}", file=sys.stderr, flush=True)

    def beat() -> None:
        while not over.wait(HEARTBEAT):
            say(f"still running after {time.monotonic() - began:.0f} s")

    say(f"running again, since {reason}" if reason else "running")
    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        over.set()
        say(f"ran for {time.monotonic() - began:.1f} s")
