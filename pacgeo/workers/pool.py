"""Handing jobs to the forker, and collecting what they report."""

import contextlib
import itertools
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping
from typing import IO, Any

from pacgeo.workers.faults import Fault
from pacgeo.workers.libraries import Spoilt
from pacgeo.workers.worker import Result

MAX_TIMEOUT = 86_400  # seconds
MAX_LANES = 8
# macOS has fork, but its system libraries may crash in a forked process.
START_METHOD = "spawn" if sys.platform in ("darwin", "win32") else "fork"


class Pool:
    """Runs each job in a pristine process. Submitting a key again abandons its earlier job."""

    def __init__(self, environment: Mapping[str, str], start_method: str = START_METHOD) -> None:
        self._environment, self._start_method = dict(environment), start_method
        self._process: subprocess.Popen[bytes] | None = None
        self._results: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._tickets = itertools.count()
        self._prepared: dict[bytes, bool] = {}  # each task, and whether it is safe to run
        self._orders: dict[str, tuple[object, ...]] = {}  # of the pending jobs
        self.pending: dict[str, int] = {}

    def prepare(self, task: Callable[[], None]) -> None:
        """Run `task` in the forker, once, so that later jobs inherit what it loads, if they can."""
        if self._start_method != "fork":
            return
        data = pickle.dumps(task)
        if data not in self._prepared:
            self._prepared[data] = True
            self._send("prepare", data)

    def submit(
        self, key: str, job: Callable[[Any], object], limit: float, group: object = None
    ) -> None:
        """Run `job(emit)` for at most `limit` seconds.

        It may get the process of an earlier job of the same `group`, if that one was `Reusable`.
        """
        self.pending[key] = next(self._tickets)
        self._orders[key] = "run", key, self.pending[key], pickle.dumps(job), limit, group
        self._send(*self._orders[key])

    def enquire(self) -> None:
        """Ask for what the running jobs have emitted so far. It comes as "running" results."""
        if self.pending:
            self._send("enquire")

    def collect(self, timeout: float) -> list[Result]:
        """The next result, if one comes in time. Raises Fault if the forker is lost."""
        try:
            message = self._results.get(timeout=timeout)
        except queue.Empty:
            return []
        if isinstance(message, Fault):
            self.close()
            raise message
        if isinstance(message, Spoilt):
            self._start_again(without=message.args[0])
            return []
        key, ticket, ending, _ = message
        if self.pending.get(key) != ticket:
            return []
        if ending not in ("waiting", "running"):
            del self.pending[key], self._orders[key]
        return [Result.unpacked(*message)]

    def close(self) -> None:
        self._stop()
        self._prepared.clear()
        self._orders.clear()
        self.pending.clear()

    def _start_again(self, without: bytes) -> None:
        """A task has left the forker unfit to fork, so replace it."""
        self._stop()
        self._prepared[without] = False
        for task in filter(self._prepared.get, self._prepared):
            self._send("prepare", task)
        for order in self._orders.values():
            self._send(*order)

    def _stop(self) -> None:
        if process := self._process:
            assert process.stdin
            with contextlib.suppress(OSError):
                process.stdin.close()
            process.wait()
        self._process, self._results = None, queue.SimpleQueue()

    def _send(self, *order: object) -> None:
        self._process = self._process or self._start()
        assert self._process.stdin
        with contextlib.suppress(OSError):  # `collect` reports a lost forker
            pickle.dump(order, self._process.stdin)
            self._process.stdin.flush()

    def _start(self) -> subprocess.Popen[bytes]:
        process = subprocess.Popen(
            [
                sys.executable,
                "-P",
                "-c",
                f"from {__package__}.forker import main; main({lanes()}, {self._start_method!r})",
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=self._environment,
            start_new_session=True,  # Ctrl-C comes to us, and we end the forker
        )
        threading.Thread(target=_listen, args=(process.stdout, self._results), daemon=True).start()
        return process


def lanes() -> int:
    """How many jobs run at once. With two, one endless job does not stop the rest."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(max(cores or 1, 2), MAX_LANES)


def _listen(stream: IO[bytes], results: queue.SimpleQueue[Any]) -> None:
    with stream, contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            results.put(pickle.load(stream))
    results.put(Fault("The process that starts the workers was killed, or crashed."))
