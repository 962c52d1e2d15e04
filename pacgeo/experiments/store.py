"""Kept results, each with a fingerprint of all that it depended on."""

import contextlib
import hashlib
import pickle
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from filelock import FileLock

from pacgeo.experiments.call import Call
from pacgeo.experiments.digests import Digests
from pacgeo.experiments.fingerprint import CurrentState, Disturbance, Fingerprint
from pacgeo.experiments.records import write_whole
from pacgeo.experiments.survey import BookFolder
from pacgeo.experiments.variables import Variable
from pacgeo.workers.dependencies import STORE, Touched, Use
from pacgeo.workers.stamps import stamp

_FORMAT = b"3"  # part of the checksum, so that an entry of any other format is a miss


@dataclass(frozen=True)
class Hit:
    result: bytes  # pickled
    events: list[object]  # the dependencies that a run would emit


@dataclass(frozen=True)
class Miss:
    reason: str = ""  # empty if no stored result was read


@dataclass(frozen=True)
class _Entry:
    result: bytes | None  # None if its run was disturbed
    fingerprint: Fingerprint
    disturbed: list[str]


class Store:
    """One call's `.result` file. A missing, damaged or outdated one is a miss, never an error."""

    def __init__(self, book: BookFolder, call: Call, digests: Digests) -> None:
        self._root, self._call = book.root, call
        self._path = book.root / STORE / f"{call.key}.result"
        self._current = CurrentState(book, digests)

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Lock the entry, so that another build waits for this result and does not compute it."""
        with contextlib.ExitStack() as stack:
            with contextlib.suppress(OSError):
                self._path.parent.mkdir(exist_ok=True)
                self._path.with_name(".gitignore").write_text("*\n")
                stack.enter_context(FileLock(self._path.with_suffix(".lock")))
            yield

    def load(self) -> Hit | Miss:
        entry = self._entry()
        if entry is None:
            return Miss()
        if entry.result is None:
            return Miss(f"{entry.disturbed[0]} changed during its last run")
        then = entry.fingerprint
        files = [self._touched(name, "read") for name in then.seen]
        files += [self._touched(name, "wrote") for name in then.wrote if name not in then.seen]
        surveys = [self._current.survey(coverage) for coverage in then.surveyed]
        if difference := next(self._current.differences(then, self._call.inputs, surveys), None):
            return Miss(difference)
        return Hit(entry.result, [*files, *surveys, *map(Variable, then.variables)])

    def replace(self, result: bytes | None, events: Sequence[object]) -> None:
        """Keep `result`, unless there is none or a file changed under it."""
        earlier = self._entry()
        try:
            self._path.unlink(missing_ok=True)
            if result is not None:
                self._write(result, events, earlier.disturbed if earlier else [])
        except OSError as error:
            self._say_not_kept(str(error))

    def _write(self, result: bytes, events: Sequence[object], disturbed_before: list[str]) -> None:
        fingerprint, disturbances = self._current.after_run(self._call.inputs, events)

        def is_harmless(each: Disturbance) -> bool:
            """Whether the file was rewritten with the same bytes, in this run and in the last.

            A library does that run after run. Seen only once, it may be an edit that was undone.
            """
            return each.same_bytes and each.name in disturbed_before

        disturbances.sort(key=is_harmless)  # so that a harmful one is named
        names = [each.name or "the book's folder" for each in disturbances]
        keep = all(map(is_harmless, disturbances))
        if not keep:
            self._say_not_kept(
                f"{names[0]} changed during the run; if that is an output, "
                "list what the experiment reads in `inputs`"
            )
        body = pickle.dumps(_Entry(result if keep else None, fingerprint, names))
        write_whole(self._path, _checksum(body) + b"\n" + body)

    def _entry(self) -> _Entry | None:
        with contextlib.suppress(Exception):
            checksum, _, body = self._path.read_bytes().partition(b"\n")
            if checksum == _checksum(body):
                entry: _Entry = pickle.loads(body)
                return entry
        return None

    def _touched(self, name: str, use: Use) -> Touched:
        path = str(self._root / name)
        return Touched(path, stamp(path), use)

    def _say_not_kept(self, reason: str) -> None:
        print(f"{self._call.shown}: not kept: {reason}", file=sys.stderr, flush=True)


def _checksum(body: bytes) -> bytes:
    return hashlib.sha256(_FORMAT + body).hexdigest().encode()
