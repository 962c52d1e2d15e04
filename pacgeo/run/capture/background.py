"""Failures that Python only prints, as nobody is there to catch them; and work left unfinished."""

import contextlib
import logging
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from traceback import StackSummary
from typing import Any

from pacgeo.workers.process import is_authors

GRACE = 1.0  # seconds for a page's threads to end after its last block


class Stray(BaseException):
    """`error` was raised in `where`, and ended nothing but that."""

    def __init__(self, where: str, error: BaseException) -> None:
        self.where, self.error = where, error


class Unfinished(BaseException):
    """A thread is still at work, in `stack`."""

    def __init__(self, stack: StackSummary) -> None:
        self.stack = stack


class Background:
    """Collects what fails in a page's threads, finalizers and tasks, to be raised after a block."""

    def __init__(self) -> None:
        self._strays: list[Stray] = []
        self._older = set(threading.enumerate())
        self._outer_thread_hook = threading.excepthook
        self._outer_unraisable_hook = sys.unraisablehook

    @contextlib.contextmanager
    def watched(self) -> Iterator[None]:
        threading.excepthook, sys.unraisablehook = self._in_thread, self._unraisable
        logging.getLogger("asyncio").addFilter(self._in_task)
        try:
            yield
        finally:
            logging.getLogger("asyncio").removeFilter(self._in_task)
            threading.excepthook = self._outer_thread_hook
            sys.unraisablehook = self._outer_unraisable_hook

    def raise_stray(self) -> None:
        if self._strays:
            raise self._strays[0]

    def settle(self) -> None:
        """Let the page's threads end, or the values that its ties see would depend on timing."""
        deadline = time.monotonic() + GRACE
        while threads := self._pages_threads():
            time.sleep(0.005)  # first, so that a pool's thread picks up what it was just given
            frames = sys._current_frames()
            innermost = [frames[each.ident] for each in threads if each.ident in frames]
            busy = list(filter(self._is_busy, map(traceback.extract_stack, innermost)))
            if not busy:
                break
            if time.monotonic() > deadline:
                raise Unfinished(busy[0])

    def _pages_threads(self) -> list[threading.Thread]:
        return [each for each in threading.enumerate() if not (each.daemon or each in self._older)]

    def _is_busy(self, stack: StackSummary) -> bool:
        """An idle thread of a pool waits in a library. A timer waits in `threading` alone."""
        files = {frame.filename for frame in stack}
        return files == {threading.__file__} or any(map(is_authors, files))

    def _in_thread(self, failure: threading.ExceptHookArgs) -> None:
        error = failure.exc_value
        if error is None or failure.thread in self._older:
            self._outer_thread_hook(failure)
        elif not (isinstance(error, SystemExit) and not error.code):
            self._strays.append(Stray("a thread", error))

    def _unraisable(self, failure: Any) -> None:
        if not self._keep("a finalizer or a callback", failure.exc_value):
            self._outer_unraisable_hook(failure)

    def _in_task(self, record: logging.LogRecord) -> bool:
        """A filter of asyncio's log, which lets through only what is not the page's failure."""
        if not record.exc_info:
            return True
        return not self._keep("a task that nothing awaits", record.exc_info[1])

    def _keep(self, where: str, error: BaseException | None) -> bool:
        """Keep an error that passed through the author's code, and say whether this one did.

        A library's untidy cleaning up is no fault of the page's.
        """
        if not error:
            return False
        frames = traceback.walk_tb(error.__traceback__)
        if not any(is_authors(frame.f_code.co_filename) for frame, _ in frames):
            return False
        self._strays.append(Stray(where, error))
        return True
