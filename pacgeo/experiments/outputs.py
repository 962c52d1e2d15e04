"""The files that experiments were seen to write, which are no part of the book's data."""

import contextlib
import json
import os
from pathlib import Path

from pacgeo.experiments.digests import ABSENT, Digests
from pacgeo.experiments.records import read_table, write_whole
from pacgeo.workers.dependencies import STORE


class OutputList:
    """The list of files that one call wrote, for other calls. It is saved if there is a store."""

    def __init__(self, root: Path, key: str) -> None:
        self._root = root
        self._under_way = root / STORE / f"{key}.writing"  # a name a line
        self._finished = root / STORE / f"{key}.wrote"  # each name, with the digest that it left
        self._earlier = read_table(self._finished)

    def is_earlier(self, name: str, digests: Digests) -> bool:
        """Whether a file is as an earlier run of this call left it."""
        return name in self._earlier and self._earlier[name] == digests.of(self._root / name)

    def add(self, name: str) -> None:
        with contextlib.suppress(OSError), self._under_way.open("ab") as file:
            file.write(os.fsencode(name) + b"\n")

    def finish(self, digests: Digests) -> None:
        left = {name: digests.of(self._root / name) for name in _lines(self._under_way)}
        if left:
            table = {name: each for name, each in (self._earlier | left).items() if each != ABSENT}
            with contextlib.suppress(OSError):
                write_whole(self._finished, json.dumps(table).encode())
                self._under_way.unlink()


class Outputs:
    """The files that any call lists as its output. One that someone then edits is data again."""

    def __init__(self, root: Path, digests: Digests) -> None:
        self._root, self._digests = root, digests
        store = root / STORE
        # In this order, so that a run which ends meanwhile is in one or the other.
        self._under_way = {name for file in store.glob("*.writing") for name in _lines(file)}
        self._left: dict[str, list[str]] = {}
        for file in store.glob("*.wrote"):
            for name, digest in read_table(file).items():
                self._left.setdefault(name, [ABSENT]).append(digest)

    def __contains__(self, name: str) -> bool:
        if name in self._under_way:
            return True
        return name in self._left and self._digests.of(self._root / name) in self._left[name]


def _lines(file: Path) -> list[str]:
    try:
        return [os.fsdecode(line) for line in file.read_bytes().splitlines()]
    except OSError:
        return []
