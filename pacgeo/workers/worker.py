"""A job in its own process, and how it talks to the forker."""

import contextlib
import gc
import os
import pickle
import threading
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any, Literal

from pacgeo.workers.faults import Fault

# The first byte of each message. The forker passes events on unread.
EVENT, REQUEST, FINISHED, REUSABLE, FAULTY, AFRESH = b"e", b"r", b"f", b"s", b"x", b"a"

SCRATCH = "PACGEO_SCRATCH"  # names a private folder, which goes even if a worker is killed
NICENESS = 4  # so that whoever takes the results keeps a core: nobody can do that work for it

Ending = Literal["finished", "late", "died", "faulty", "waiting", "running", "afresh"]


@dataclass(frozen=True)
class Result:
    key: str
    ticket: int  # tells one run of a key from another
    ending: Ending
    events: list[Any]  # what the job emitted
    value: Any = None  # what it returned, the `Fault` that it raised, or the name of what it awaits

    @classmethod
    def unpacked(cls, key: str, ticket: int, ending: Ending, messages: list[bytes]) -> "Result":
        events = [pickle.loads(message) for message in messages]
        value = events.pop() if ending in ("finished", "faulty", "waiting") else None
        return cls(key, ticket, ending, events, value)


@dataclass(frozen=True)
class Shared:
    """Emitting this waits, off the clock, for the `Result` of a job that runs once for all."""

    key: str
    name: str
    job: Callable[[Any], object]
    limit: float
    version: object = None  # a run of another version is abandoned or forgotten
    instead_of: int | None = None  # the ticket of a result that is no longer good


@dataclass(frozen=True)
class Halt:
    """Emitting this, from any thread, ends the job and whatever it started."""

    reason: str


@dataclass(frozen=True)
class Afresh:
    """Emitting this starts the job again, in a process that has inherited no library."""


@dataclass(frozen=True)
class Reusable:
    """A job returns its value in this if it ran nothing that could leave a trace for the next."""

    value: object


def work(job: bytes, pipe: Connection) -> None:
    """Do `job`, and then any more that the forker sends while the process is reusable."""
    if hasattr(os, "setpgid"):
        os.setpgid(0, 0)
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    gc.set_threshold(20_000)  # most workers end before a collection would pay
    sending, asking = threading.RLock(), threading.RLock()  # a job's threads may emit too

    def send(kind: bytes, content: object) -> None:
        data = kind + pickle.dumps(content)
        with sending:
            pipe.send_bytes(data)

    def emit(event: object) -> Result | None:
        if isinstance(event, Shared):
            with asking:
                send(REQUEST, vars(event) | {"job": pickle.dumps(event.job)})
                return Result.unpacked(*pipe.recv())
        send(AFRESH if isinstance(event, Afresh) else EVENT, event)
        if isinstance(event, Halt | Afresh):
            os._exit(1)
        return None

    try:
        while True:
            value = pickle.loads(job)(emit)
            if not isinstance(value, Reusable):
                break
            send(REUSABLE, value.value)
            job = pipe.recv_bytes()
        send(FINISHED, value)
    except Exception as error:
        with contextlib.suppress(OSError):  # the forker has gone, and nobody is left to tell
            send(FAULTY, Fault.of(error))
