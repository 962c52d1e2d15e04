"""The process that forks the workers, and ends those that run too long.

It loads what it is told to prepare and runs no job itself, so each fork is both quick and fresh.
It ends, with its workers, when its standard input closes, however its parent went.
"""

import contextlib
import gc
import itertools
import math
import multiprocessing
import os
import pickle
import shutil
import signal
import tempfile
import threading
import time
from dataclasses import dataclass, field, replace
from multiprocessing.connection import Connection, wait
from typing import IO, Any, NoReturn

from pacgeo.workers import worker
from pacgeo.workers.faults import Fault
from pacgeo.workers.libraries import Spoilt
from pacgeo.workers.worker import SCRATCH, Ending

MAX_WAITING = 64  # workers that wait for a shared job and let others have their lanes

_LONGEST_TEMPORARY_FOLDER = 60  # bytes; a kernel's sockets lie in it, and their paths may have 103
_ENDINGS: dict[bytes, Ending] = {
    worker.FINISHED: "finished",
    worker.REUSABLE: "finished",
    worker.FAULTY: "faulty",
    worker.AFRESH: "afresh",
}

_Answer = tuple[str, int, Ending, list[bytes]]  # a Result, still packed


@dataclass(frozen=True)
class _Job:
    key: str
    ticket: int
    code: bytes
    limit: float
    group: object = None  # jobs of one group may follow each other in a reusable worker
    version: object = None
    is_spawned: bool = False  # though others are forked


@dataclass
class _Worker:
    job: _Job
    process: Any
    pipe: Connection
    deadline: float  # by `time.monotonic`
    events: list[bytes] = field(default_factory=list)
    awaited: str | None = None  # the key of a shared job, during which its clock stands still
    time_left: float = 0  # when its clock was stopped
    reusable: bool = False  # as its job said on finishing

    def await_job(self, key: str) -> None:
        self.awaited = key
        self.time_left = self.deadline - time.monotonic()

    def resume(self, answer: _Answer) -> None:
        self.awaited = None
        self.deadline = time.monotonic() + self.time_left
        with contextlib.suppress(OSError):
            self.pipe.send(answer)

    def is_fit_for(self, job: _Job) -> bool:
        is_alike = job.group is not None and job.group == self.job.group
        return self.reusable and is_alike and not job.is_spawned

    def end(self) -> None:
        if hasattr(os, "killpg"):  # also ends whatever the job started
            with contextlib.suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
        self.process.join()
        self.pipe.close()


@dataclass
class _Lanes:
    """Jobs that take turns, by key."""

    count: int
    context: Any  # of multiprocessing
    queued: dict[str, _Job] = field(default_factory=dict)
    running: dict[str, _Worker] = field(default_factory=dict)

    def submit(self, job: _Job) -> None:
        if job.key in self.running:
            self.running.pop(job.key).end()
        self.queued[job.key] = job

    def release(self, key: str) -> None:
        """End a worker whose job is over, unless it is fit for the next."""
        done = self.running.pop(key)
        job = next(iter(self.queued.values()), None)
        if not (job and done.is_fit_for(job)):
            done.end()
            return
        del self.queued[job.key]
        self.running[job.key] = _Worker(job, done.process, done.pipe, time.monotonic() + job.limit)
        with contextlib.suppress(OSError):  # `listen` finds it dead
            done.pipe.send_bytes(job.code)

    def fill(self, most_waiting: float) -> None:
        """Start queued jobs in the free lanes. Up to `most_waiting` waiting workers take none."""
        while self.queued:
            waiting = sum(each.awaited is not None for each in self.running.values())
            if len(self.running) - min(waiting, most_waiting) >= self.count:
                return
            job = self.queued.pop(next(iter(self.queued)))
            ours, theirs = self.context.Pipe()
            context = multiprocessing.get_context("spawn") if job.is_spawned else self.context
            process = context.Process(target=worker.work, args=(job.code, theirs))
            process.start()
            theirs.close()
            self.running[job.key] = _Worker(job, process, ours, time.monotonic() + job.limit)


class _Forker:
    def __init__(self, lanes: int, context: Any, results: IO[bytes]) -> None:
        self.results = results
        self.own = _Lanes(lanes, context)
        self.shared = _Lanes(lanes, context)  # apart, so that slow ones hold up no other
        self.asked: dict[str, _Job] = {}  # the latest shared job of each key
        self.answers: dict[str, _Answer] = {}
        self.tickets = itertools.count()
        self.changing = threading.RLock()  # so that no worker is half started when we stop

    def workers(self) -> list[_Worker]:
        return [*self.own.running.values(), *self.shared.running.values()]

    def serve(self, orders: Connection) -> None:
        while True:
            with self.changing:
                for lanes in (self.own, self.shared):
                    for key in list(lanes.running):
                        self.attend(lanes, key)
                self.own.fill(MAX_WAITING)
                self.shared.fill(math.inf)
            # The pause also notices a dead worker whose children hold its pipe open.
            wait([orders, *(each.pipe for each in self.workers())], timeout=0.1)
            while orders.poll():
                self.obey(*orders.recv())

    def obey(self, order: str, *arguments: Any) -> None:
        if order == "prepare":
            gc.disable()  # importing makes many objects and little garbage
            try:
                pickle.loads(arguments[0])()
            except Spoilt:
                self.report(Spoilt(arguments[0]))
                self.stop()
            gc.freeze()  # so that collections in a fork do not copy these pages
            gc.enable()
        elif order == "enquire":
            for each in self.own.running.values():
                self.tell(each, "running")
        else:
            with self.changing:
                self.own.submit(_Job(*arguments))

    def attend(self, lanes: _Lanes, key: str) -> None:
        """If the job of `key` has ended, pass its answer to whoever waits for it."""
        each = lanes.running.get(key)
        if not each:
            return
        ending = self.listen(each)
        if not ending:
            return
        if ending == "afresh":
            lanes.submit(replace(each.job, is_spawned=True))
            return
        lanes.release(key)
        answer = key, each.job.ticket, ending, each.events
        if lanes is self.own:
            self.report(answer)
            return
        self.answers[key] = answer
        for waiter in self.workers():
            if waiter.awaited == key:
                waiter.resume(answer)

    def listen(self, each: _Worker) -> Ending | None:
        """Take a worker's messages, and say how it ended if it has."""
        alive = each.process.is_alive()  # asked first, so that no last message is missed
        try:
            while each.pipe.poll():
                message = each.pipe.recv_bytes()
                kind, content = message[:1], message[1:]
                if kind == worker.REQUEST:
                    self.share(each, **pickle.loads(content))
                    continue
                each.events.append(content)
                each.reusable = kind == worker.REUSABLE
                if ending := _ENDINGS.get(kind):
                    return ending
        except (EOFError, OSError):
            return "died"
        if not alive:
            return "died"
        is_late = each.awaited is None and time.monotonic() > each.deadline
        return "late" if is_late else None

    def share(
        self,
        asker: _Worker,
        key: str,
        name: str,
        job: bytes,
        limit: float,
        version: object,
        instead_of: int | None,
    ) -> None:
        """Answer a `Shared` request at once, or have the asker wait while its job runs."""
        if self.waits_for(key, asker):
            asker.pipe.send((key, -1, "died", []))
            return
        latest = self.asked.get(key)
        if not latest or latest.version != version or latest.ticket == instead_of:
            self.answers.pop(key, None)
            self.asked[key] = _Job(key, next(self.tickets), job, limit, version=version)
            self.shared.submit(self.asked[key])
        if key in self.answers:
            asker.pipe.send(self.answers[key])
            return
        asker.await_job(key)
        if self.own.running.get(asker.job.key) is asker:
            asker.events.append(pickle.dumps(name))
            self.tell(asker, "waiting")

    def tell(self, each: _Worker, state: Ending) -> None:
        """Pass on the events of a job that has not ended."""
        if each.events:
            self.report((each.job.key, each.job.ticket, state, each.events))
            each.events = []

    def waits_for(self, key: str, asker: _Worker) -> bool:
        """Whether the shared job of `key` is `asker`, or waits for it: a circle with no end."""
        each = self.shared.running.get(key)
        while each and each is not asker:
            each = self.shared.running.get(each.awaited) if each.awaited else None
        return each is asker

    def report(self, answer: _Answer | Fault | Spoilt) -> None:
        pickle.dump(answer, self.results)
        self.results.flush()

    def relay(self, orders: IO[bytes], pipe: Connection) -> None:
        """Windows cannot wait on standard input, so a thread copies it to a pipe that it can."""
        with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                pipe.send(pickle.load(orders))
        self.stop()

    def stop(self) -> NoReturn:
        with self.changing:
            for each in self.workers():
                each.end()
            shutil.rmtree(os.environ[SCRATCH], ignore_errors=True)
            os._exit(0)  # from either thread, even in the middle of loading a library


def main(lanes: int, start_method: str) -> None:
    orders, results = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # what a job's subprocess prints must not reach the results
    if hasattr(os, "register_at_fork"):  # or a worker would hold the results open after our end
        null = os.open(os.devnull, os.O_WRONLY)
        os.register_at_fork(after_in_child=lambda: os.dup2(null, results.fileno(), False))
    is_too_deep = os.name == "posix" and len(tempfile.gettempdirb()) > _LONGEST_TEMPORARY_FOLDER
    os.environ[SCRATCH] = tempfile.mkdtemp(prefix="pacgeo-", dir="/tmp" if is_too_deep else None)
    context = multiprocessing.get_context(start_method)
    ours, theirs = context.Pipe(duplex=False)
    forker = _Forker(lanes, context, results)
    threading.Thread(target=forker.relay, args=(orders, theirs), daemon=True).start()
    try:
        forker.serve(ours)
    except BaseException as error:
        with contextlib.suppress(OSError):
            forker.report(Fault.of(error))
    finally:
        forker.stop()
