"""The caller's side: asking the pool for an experiment's result, and noting where it was used."""

import ast
import contextlib
import inspect
import os
import pickle
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from pacgeo.experiments import decorator
from pacgeo.experiments.call import Call, ExperimentError
from pacgeo.experiments.decorator import Experiment
from pacgeo.experiments.survey import Survey
from pacgeo.workers import dependencies, libraries, process, seeds
from pacgeo.workers.dependencies import Touched
from pacgeo.workers.events import Emit, describe
from pacgeo.workers.stamps import stamp
from pacgeo.workers.worker import Result, Shared

_HERE = Path(__file__).parent


class Kept(NamedTuple):
    """The event that a stored result was used."""

    key: str


class Failure(NamedTuple):
    """An experiment's exception, also in words, as the caller may be unable to unpickle it."""

    pickled: bytes
    described: str
    trace: str

    @classmethod
    def of(cls, error: Exception, root: Path) -> "Failure":
        frames = traceback.extract_tb(error.__traceback__)
        in_book = [frame for frame in frames if frame.filename.startswith(f"{root}{os.sep}")]
        authors = [frame for frame in in_book if Path(frame.filename).parent != _HERE]
        pickled = b""
        with contextlib.suppress(Exception):
            pickled = pickle.dumps(error)
        return cls(pickled, describe(error), "".join(traceback.format_list(authors)).rstrip())

    def error(self, call: Call) -> Exception:
        error: Exception = ExperimentError(self.described)
        with contextlib.suppress(Exception):
            error = pickle.loads(self.pickled)
        error.__notes__ = [f"In the experiment {call.shown}:\n{self.trace}"]
        return error


@dataclass(frozen=True)
class KeptUse:
    """Where a stored result entered a page, for the cards of the values that rest on it."""

    name: str
    result: object
    lines: list[tuple[dict[str, Any], int]]  # namespaces, and the line running in each

    def called_by(self, namespace: dict[str, Any], statement: ast.stmt) -> bool:
        """Whether that statement, of the page or module with `namespace`, made the call."""
        first, last = statement.lineno, statement.end_lineno or statement.lineno
        return any(where is namespace and first <= line <= last for where, line in self.lines)

    def move_down(self, namespace: dict[str, Any], lines: int) -> None:
        """Turn lines of a cell, which a kernel counts from 1, into lines of the page."""
        self.lines[:] = [
            (where, line + lines if where is namespace else line) for where, line in self.lines
        ]

    def is_in(self, value: object) -> bool:
        """Whether `value` is a list or a dict that holds this very result."""
        if self.result is None or isinstance(self.result, int):  # whose identity proves nothing
            return False
        if isinstance(value, dict):
            return any(part is self.result for part in value.values())
        return isinstance(value, list) and any(part is self.result for part in value)


class Client:
    """The handler of `@experiment` calls in this process. It asks the pool for each result."""

    wants_surveys = False  # which are large, and of no use to a page

    def __init__(self, root: Path, emit: Emit, perform: Callable[..., object]) -> None:
        self.root, self.emit, self._perform = root, emit, perform
        self.uses: list[KeptUse] = []
        self._owner = os.getpid()

    def open(self, seed: str = "page") -> None:
        """Set this process up to run the book's code, and report each file that it touches."""
        process.enter(str(self.root))
        seeds.fix(seed)
        libraries.watch_environment(self.emit)
        dependencies.watch(self.root, self.emit)
        decorator.runner = self

    def __call__(self, declared: Experiment, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        if os.getpid() != self._owner:  # a page's own child process cannot reach the pool
            return declared.function(*args, **kwargs)
        return self.result_of(Call.of(declared, args, kwargs, self.root), declared)

    def result_of(self, call: Call, declared: Experiment) -> Any:
        answer = self._ask(call, declared)
        for event in answer.events:  # the caller inherits the experiment's dependencies
            if isinstance(event, Touched):
                self.emit(replace(event, borrowed=True))
            elif not isinstance(event, Survey) or self.wants_surveys:
                self.emit(event)
        if answer.ending == "faulty":
            raise answer.value
        if answer.ending == "late":
            raise ExperimentError(
                f"{call.shown} passed its time limit of {declared.timeout:g} s; "
                "make it quicker, or raise its `timeout`"
            )
        if answer.ending != "finished":
            raise ExperimentError(f"{call.shown} exited, crashed, or waits for itself")
        if isinstance(answer.value, Failure):
            raise answer.value.error(call)
        result = pickle.loads(answer.value)
        if any(isinstance(event, Kept) for event in answer.events):
            self.uses.append(KeptUse(call.function, result, _top_level_lines()))
        return result

    def _ask(self, call: Call, declared: Experiment) -> Result:
        """Ask the pool, and once more if its answer rests on a file that has changed since."""
        job = partial(self._perform, call, declared.keep)
        version = stamp(getattr(sys.modules.get(call.module), "__file__", None) or "")
        request = Shared(f"{self.root} {call.key}", call.shown, job, declared.timeout, version)
        answer: Result = self.emit(request)
        with dependencies.unwatched():
            files = dependencies.of(answer.events)
            is_outdated = any(stamp(path) != then for path, then in files.items())
        if is_outdated:
            answer = self.emit(replace(request, instead_of=answer.ticket))
        return answer


def _top_level_lines() -> list[tuple[dict[str, Any], int]]:
    """The namespace of each page or module whose top level is running, and the line it is at."""
    frames = (frame for frame, _ in traceback.walk_stack(inspect.currentframe()))
    return [(each.f_globals, each.f_lineno) for each in frames if each.f_code.co_name == "<module>"]


def uses() -> list[KeptUse]:
    """Where this process has used stored results so far."""
    return decorator.runner.uses if isinstance(decorator.runner, Client) else []
