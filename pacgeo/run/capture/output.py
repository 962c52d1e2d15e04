"""Recording a page's standard output, in order, whether Python, C or a child process writes it.

All of them append to one nameless file. A pipe would hang C code that fills it under Python's lock.
"""

import contextlib
import ctypes
import io
import os
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from typing import IO, Any

from pacgeo.run.capture.terminal import as_displayed
from pacgeo.run.outcome import MAX_OUTPUT
from pacgeo.workers.events import Emit
from pacgeo.workers.worker import Halt

STDOUT = 1
WATCH_INTERVAL = 0.05  # seconds

_SEAL = b"\0pacgeo\0"  # stands first in the file, unless something has written over it


class LostOutput(BaseException):
    """The page's output cannot be kept. Being no Exception, this passes a block's `except`."""

    OVER_THE_LIMIT = f"the page prints over the limit of {MAX_OUTPUT:,} bytes; print less"
    OVERWRITTEN = (
        "this block opens /dev/stdout anew, which erases what the page has printed; "
        'append to it (>> or "a"), or just print'
    )


class _Amending(io.TextIOWrapper):
    def __init__(self, recording: Any, amend: Callable[[str], str]) -> None:
        super().__init__(recording, "utf-8", newline="\n", write_through=True)
        self._amend = amend

    def write(self, text: str) -> int:
        super().write(self._amend(text) if isinstance(text, str) else text)
        return len(text)


class Recording(io.RawIOBase):
    """The stream behind a page's `sys.stdout`.

    It lasts as long as the page, so that a stream kept from one block works in the next.
    """

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._written = file, 0
        self._taken = file.write(_SEAL)

    @contextlib.contextmanager
    def as_stdout(self, amend: Callable[[str], str] = str) -> Iterator[None]:
        """Each text that Python writes goes through `amend`, before it counts toward the limit."""
        with contextlib.redirect_stdout(_Amending(self, amend)):
            try:
                yield
            finally:
                _flush()

    def take(self) -> str:
        """What has been written since the last call."""
        if self.overflowed:
            raise LostOutput(LostOutput.OVER_THE_LIMIT)
        self._file.seek(0)
        if self._file.read(len(_SEAL)) != _SEAL:
            raise LostOutput(LostOutput.OVERWRITTEN)
        self._file.seek(self._taken)
        data = self._file.read()
        self._taken += len(data)
        return as_displayed(data.decode(errors="replace"))

    @property
    def overflowed(self) -> bool:
        size = os.fstat(self._file.fileno()).st_size - len(_SEAL)
        return max(self._written, size) > MAX_OUTPUT

    def write(self, data: Any) -> int:
        if self._file.closed:  # a handler has outlived its page
            return len(data)
        self._written += len(data)
        if self._written > MAX_OUTPUT:
            raise LostOutput(LostOutput.OVER_THE_LIMIT)
        return self._file.write(data)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return STDOUT

    def close(self) -> None:
        """Stay open, though each block's wrapper closes its stream on being dropped."""


@contextlib.contextmanager
def recorded(emit: Emit) -> Iterator[Recording]:
    _flush()
    with (
        tempfile.TemporaryFile("a+b", buffering=0) as file,
        open(os.dup(STDOUT), "wb", buffering=0) as outer,
        _limited(file, emit),
    ):
        recording = Recording(file)
        os.dup2(file.fileno(), STDOUT)
        try:
            yield recording
        finally:
            _flush()
            os.dup2(outer.fileno(), STDOUT)


@contextlib.contextmanager
def _limited(file: IO[bytes], emit: Emit) -> Iterator[None]:
    """Halt the job if the file passes the limit, or a child process could fill the disk."""
    over = threading.Event()

    def watch() -> None:
        while not over.wait(WATCH_INTERVAL):
            if os.fstat(file.fileno()).st_size > len(_SEAL) + MAX_OUTPUT:
                emit(Halt(LostOutput.OVER_THE_LIMIT))

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        over.set()
        watcher.join()


def _flush() -> None:
    for stream in (sys.stdout, sys.__stdout__):
        with contextlib.suppress(AttributeError, OSError, ValueError):  # a block's own stand-in
            stream.flush()  # type: ignore[union-attr]
    if os.name == "posix":
        ctypes.pythonapi.fflush(None)  # the C library's buffers
