"""Failures that raise nothing, and that the page never looked at: a command's, or a child's."""

import contextlib
import dis
import functools
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing.process import BaseProcess
from types import FrameType
from typing import Any

from pacgeo.page.findings import Finding
from pacgeo.page.source.spans import Span
from pacgeo.workers.events import clip, describe
from pacgeo.workers.process import is_authors

_DROPPING = ("POP_TOP", "PRINT_EXPR", "CALL_INTRINSIC_1")  # the last two only show a cell's value
_EXIT_CODE: Any = BaseProcess.exitcode


class Unheeded:
    """`place` tells where the page is running."""

    def __init__(self, place: Callable[[], Span]) -> None:
        self._place = place
        self._commands: dict[object, Finding] = {}
        self._children: dict[BaseProcess | Future[Any], Span] = {}

    def findings(self, *, has_ties: bool) -> list[Finding]:
        """A failed command matters only where a tie may rest on what it should have written."""
        found = list(self._commands.values()) if has_ties else []
        for child, place in list(self._children.items()):
            if failure := _failure(child):
                found.append(Finding(place, f"{failure}, and nothing looks at that; mend it"))
        return found

    def command_failed(self, command: object, status: int, result: object = None) -> None:
        words = " ".join(map(str, command)) if isinstance(command, list | tuple) else str(command)
        message = (
            f"`{clip(words)}` fails with status {status}, and nothing looks at that, so a tie may "
            "rest on its old output; mend it, or read its status"
        )
        self._commands[result or object()] = Finding(self._place(), message)

    @contextlib.contextmanager
    def watched(self) -> Iterator[None]:
        with contextlib.ExitStack() as undo:

            def replace(owner: object, name: str, new: object) -> None:
                undo.callback(setattr, owner, name, vars(owner)[name])
                setattr(owner, name, new)

            for owner, name, after in (
                (subprocess, "run", self._after_run),
                (subprocess, "call", self._after_status),
                (os, "system", self._after_status),
                (BaseProcess, "start", lambda _, process, __: self._note(process)),
                (ProcessPoolExecutor, "submit", lambda future, *_: self._note(future)),
                (ThreadPoolExecutor, "submit", lambda future, *_: self._note(future)),
            ):
                replace(owner, name, _followed(getattr(owner, name), after))
            replace(Future, "result", self._heeding(Future.result))
            replace(Future, "exception", self._heeding(Future.exception))
            replace(BaseProcess, "exitcode", property(self._heeding(_EXIT_CODE.fget)))
            yield

    def _after_status(self, status: int, command: object, caller: FrameType) -> None:
        if status and _drops_the_result(caller):
            self.command_failed(command, status)

    def _after_run(self, result: Any, _: object, caller: FrameType) -> None:
        if not result.returncode:
            return
        if _drops_the_result(caller):
            self.command_failed(result.args, result.returncode)
            return
        self.command_failed(result.args, result.returncode, result)
        commands = self._commands

        class CompletedProcess(subprocess.CompletedProcess[Any]):
            def __getattribute__(self, name: str) -> Any:
                if not name.startswith("_"):
                    commands.pop(self, None)
                return super().__getattribute__(name)

        result.__class__ = CompletedProcess

    def _note(self, child: Any) -> None:
        self._children[child] = self._place()

    def _heeding(self, method: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(method)
        def heeding(child: Any, *args: Any, **kwargs: Any) -> Any:
            self._children.pop(child, None)
            return method(child, *args, **kwargs)

        return heeding


def _followed(function: Callable[..., Any], after: Callable[..., None]) -> Callable[..., Any]:
    """If the author's code calls it, `after` gets its result, first argument and caller."""

    @functools.wraps(function)
    def followed(*args: Any, **kwargs: Any) -> Any:
        result, caller = function(*args, **kwargs), sys._getframe(1)
        if is_authors(caller.f_code.co_filename):
            after(result, next(iter([*args, *kwargs.values()])), caller)
        return result

    return followed


def _drops_the_result(caller: FrameType) -> bool:
    later = (each for each in dis.get_instructions(caller.f_code) if each.offset > caller.f_lasti)
    return next(later).opname in _DROPPING


def _failure(child: BaseProcess | Future[Any]) -> str | None:
    if isinstance(child, Future):
        error = child.exception() if child.done() and not child.cancelled() else None
        return f"a task that is submitted here raises {describe(error)}" if error else None
    with contextlib.suppress(ValueError):  # it has been closed
        if (status := child.exitcode or 0) > 0:  # a negative one was ended on purpose
            return f"a process that starts here raises, or exits with status {status}"
    return None
