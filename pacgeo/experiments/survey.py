"""The files that an experiment could read unseen, through a C library or another process."""

import glob
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pacgeo.experiments.products import is_built_site
from pacgeo.page.source.files import is_page
from pacgeo.workers.dependencies import STORE
from pacgeo.workers.stamps import Stamp, is_scratch, stamp

_CONFIGS = ("mkdocs.yml", "mkdocs.yaml")
_NEVER_INPUTS = (STORE, ".git", "__pycache__")


class Coverage(NamedTuple):
    """Which files count: those that `inputs` lists, or else the book's."""

    inputs: tuple[str, ...] | None
    with_python: bool = True  # whether .py files count, as when a child process may import them

    def covers(self, name: str) -> bool:
        return self.inputs is not None or self.with_python or not name.endswith(".py")


@dataclass(frozen=True)
class Survey:
    """A snapshot of the files that a result may depend on, by path from the book's root."""

    coverage: Coverage
    stamps: dict[str, Stamp]
    digests: dict[str, str]  # empty, if the experiment is not kept

    def narrowed(self, coverage: Coverage) -> "Survey":
        stamps = {name: each for name, each in self.stamps.items() if coverage.covers(name)}
        digests = {name: each for name, each in self.digests.items() if coverage.covers(name)}
        return Survey(coverage, stamps, digests)


@dataclass(frozen=True)
class BookFolder:
    root: Path
    page_folders: Sequence[str] = ()  # with none, a page may lie anywhere

    def survey(self, coverage: Coverage, digest: Callable[[Path], str] | None = None) -> Survey:
        paths = self._data() if coverage.inputs is None else self._listed(coverage.inputs)
        names = sorted(filter(coverage.covers, map(self.name_of, paths)))
        stamps = {name: stamp(self.root / name) for name in names}
        digests = {name: digest(self.root / name) for name in names} if digest else {}
        return Survey(coverage, stamps, digests)

    def name_of(self, path: str) -> str:
        """The path from the root, so that the store may move with the book.

        The root's own name is empty, and a path outside the book stays as it is.
        """
        root = os.path.join(self.root, "")  # with a separator at its end
        return (path + os.sep).removeprefix(root).removesuffix(os.sep)

    def matches(self, pattern: str) -> list[str]:
        """The files and folders that one of `inputs` stands for."""
        pattern = os.path.expanduser(pattern)
        if os.path.exists(literal := os.path.join(self.root, pattern)):
            return [literal]
        names = glob.glob(pattern, root_dir=self.root, recursive=True)
        return [os.path.join(self.root, name) for name in names if not self._is_in_a_site(name)]

    def _is_in_a_site(self, name: str) -> bool:
        return any(is_built_site(os.path.join(self.root, each)) for each in Path(name).parents)

    def _listed(self, inputs: Sequence[str]) -> Iterator[str]:
        for pattern in inputs:
            yield from files_among(self.matches(pattern))

    def _data(self) -> Iterator[str]:
        for path in own_files(str(self.root)):
            if self.name_of(path) not in _CONFIGS and not self._is_page(Path(path)):
                yield path

    def _is_page(self, path: Path) -> bool:
        placed = not self.page_folders or any(map(path.is_relative_to, self.page_folders))
        return placed and is_page(path)


def files_among(matches: Iterable[str]) -> Iterator[str]:
    """The files that `inputs` matched, and those under the folders that it matched."""
    for path in matches:
        if os.path.isdir(path):
            yield from _files_under(path, _is_never_an_input)
        else:
            yield path


def own_files(folder: str) -> Iterator[str]:
    """The files under `folder`, but for hidden ones, virtual environments and built sites."""
    return _files_under(folder, _is_aside)


def _is_aside(entry: os.DirEntry[str]) -> bool:
    if is_scratch(entry.name):
        return True
    return os.path.isdir(entry) and (_is_environment(entry.path) or is_built_site(entry.path))


def _is_environment(folder: str) -> bool:
    return any(os.path.exists(os.path.join(folder, mark)) for mark in ("pyvenv.cfg", "conda-meta"))


def _is_never_an_input(entry: os.DirEntry[str]) -> bool:
    return entry.name in _NEVER_INPUTS or (os.path.isdir(entry) and is_built_site(entry.path))


def _files_under(
    folder: str, skip: Callable[[os.DirEntry[str]], bool], above: tuple[str, ...] = ()
) -> Iterator[str]:
    """Links are followed, unless one leads back to a folder `above`, which is being walked."""
    real = os.path.realpath(folder)
    if real in above:
        return
    try:
        entries = list(os.scandir(folder))
    except OSError:  # nor can the experiment list it
        return
    for entry in entries:
        if skip(entry):
            continue
        if os.path.isdir(entry):
            yield from _files_under(entry.path, skip, (*above, real))
        elif os.path.isfile(entry):
            yield entry.path
