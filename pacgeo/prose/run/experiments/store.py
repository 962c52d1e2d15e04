"""Kept results, each with a fingerprint of all that it depended on."""

import contextlib
import hashlib
import importlib.metadata
import os
import pickle
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from filelock import FileLock

from pacgeo.prose.read.files import stamp
from pacgeo.prose.run import dependencies
from pacgeo.prose.run.dependencies import STORE, Touched


class Store:
    """The place of one call's result. Whatever is wrong with it is a miss, never an error."""

    def __init__(self, root: Path, key: str) -> None:
        self.root, self.path = root, Path(f"{root}{STORE}{key}.result")
        self.versions = _versions()

    @contextlib.contextmanager
    def held(self) -> Iterator[None]:
        """Another build that wants this result waits for it, and does not compute it too."""
        with contextlib.ExitStack() as stack:
            with contextlib.suppress(OSError):
                self.path.parent.mkdir(exist_ok=True)
                self.path.with_name(".gitignore").write_text("*\n")
                stack.enter_context(FileLock(self.path.with_suffix(".lock")))
            yield

    def load(self) -> tuple[bytes, list[Touched]] | None:
        """The pickled result and its files, if all is as it was."""
        with contextlib.suppress(Exception):
            checksum, _, body = self.path.read_bytes().partition(b"\n")
            if checksum.decode() != hashlib.sha256(body).hexdigest():
                return None
            versions, digests, result = pickle.loads(body)
            files = [Touched(str(self.root / name), stamp(self.root / name)) for name in digests]
            if versions == self.versions and self._digests([f.path for f in files]) == digests:
                return result, files
        return None

    def replace(self, result: bytes | None, events: Sequence[object]) -> None:
        """Keep `result`, unless there is none or a file has changed since it was read."""
        try:
            self.path.unlink(missing_ok=True)
            if result:
                self._write(result, events)
        except OSError as error:
            print(f"The result is not kept: {error}", file=sys.stderr)

    def _write(self, result: bytes, events: Sequence[object]) -> None:
        touched = [each for each in events if isinstance(each, Touched)]
        # What it both wrote and read, as a download, counts in the state in which it was left.
        paths = [*dependencies.of(touched), *(each.path for each in touched if each.use == "read")]
        body = pickle.dumps((self.versions, self._digests(paths), result))
        for path in _edited(touched):
            raise OSError(f"{os.path.relpath(path, self.root)} changed during the run")
        draft = self.path.with_suffix(".draft")
        draft.write_bytes(hashlib.sha256(body).hexdigest().encode() + b"\n" + body)
        draft.replace(self.path)

    def _digests(self, paths: list[str]) -> dict[str, object]:
        """By paths from the book's root, so that the store may move with the book."""
        prefix = f"{self.root}{os.sep}"
        return {(path + os.sep).removeprefix(prefix)[:-1]: _digest(path) for path in paths}


def _edited(touched: list[Touched]) -> Iterator[str]:
    """The files that were there before, and that someone else may have changed since."""
    yield from (path for path, then in dependencies.of(touched).items() if stamp(path) != then)
    written = {each.path for each in touched if each.use == "wrote"}
    yield from {each.path for each in touched if each.use == "changed" and each.stamp} - written


def _digest(path: str) -> object:
    if not os.path.isfile(path):
        return stamp(path)  # a folder's entries, or None
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _versions() -> list[str]:
    """Of everything installed, since even a library that failed to import may have mattered."""
    installed = {f"{each.name} {each.version}" for each in importlib.metadata.distributions()}
    return [sys.version, *sorted(installed)]
