"""How a book's notebooks are run and shown."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Conventions:
    """mkdocs-jupyter's options, as far as a worker needs them."""

    aliases: tuple[tuple[str, str], ...] = ()  # a book's own tags, each with the one it stands for
    everywhere: tuple[str, ...] = ()  # tags that every code cell is taken to have
    not_run: tuple[str, ...] = ()  # globs of the notebooks whose stored outputs are shown
    kernel: str = ""  # its name, if it is not to be pacgeo's own Python

    def tags(self, written: Iterable[str], kind: str) -> Collection[str]:
        tags = {*written, *(self.everywhere if kind == "code" else ())}
        meant = {usual for own, usual in self.aliases if own in tags}
        return {tag.replace("_", "-") for tag in tags} | meant

    def runs(self, path: Path) -> bool:
        return not any(map(path.match, self.not_run))
