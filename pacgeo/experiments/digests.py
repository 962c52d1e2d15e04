"""Digests of files, cached so that an unchanged file is not read again."""

import contextlib
import hashlib
import json
import os
import time
from pathlib import Path

from pacgeo.experiments.records import read_table, write_whole
from pacgeo.workers.stamps import stamp

# Only the system sets a file's ctime, so it shows every edit. On Windows it is the creation time.
TRUSTS_CTIME = os.name == "posix"
# A file changed within this time is not cached, since a second edit could get the same stamp.
SETTLED_AFTER_NS = 3_000_000_000

ABSENT = ""


class Digests:
    """Remembers each file's digest under its stamp, from one build to the next."""

    def __init__(self, store: Path) -> None:
        self._file = store / "digests.json"
        self._known = read_table(self._file)
        self._learnt: dict[str, list[str]] = {}

    def of(self, path: str | Path) -> str:
        """Stands for a file's bytes or a folder's entries, or is `ABSENT`."""
        path, before = os.fspath(path), stamp(path)
        if before is None:
            return ABSENT
        if os.path.isdir(path):
            return f"entries {before}"
        if not os.path.isfile(path):  # reading a pipe might never end
            return f"special {before}"
        match self._known.get(path):
            case [then, str(digest)] if then == str(before):
                return digest
        try:
            settled = time.time_ns() - os.stat(path).st_ctime_ns > SETTLED_AFTER_NS
            with open(path, "rb") as file:
                digest = hashlib.file_digest(file, "sha256").hexdigest()
        except OSError:
            return f"unreadable {before}"
        if TRUSTS_CTIME and settled and stamp(path) == before:
            self._known[path] = self._learnt[path] = [str(before), digest]
        return digest

    def save(self) -> None:
        """Add what was learnt to what other experiments have saved meanwhile."""
        if self._learnt:
            known = read_table(self._file) | self._learnt
            present = {path: entry for path, entry in known.items() if os.path.exists(path)}
            with contextlib.suppress(OSError):
                write_whole(self._file, json.dumps(present).encode())
            self._learnt = {}
