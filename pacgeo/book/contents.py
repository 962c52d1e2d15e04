"""A book's navigation, as a tree."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from pacgeo.book.chapter import Chapter


class Part(NamedTuple):
    title: str
    entries: Sequence["Entry"]


class Elsewhere(NamedTuple):
    """An entry that leads out of the book."""

    title: str
    url: str


Entry = Chapter | Part | Elsewhere


def chapters(entries: Sequence[Entry]) -> Iterator[Chapter]:
    for entry in entries:
        if isinstance(entry, Part):
            yield from chapters(entry.entries)
        elif isinstance(entry, Chapter):
            yield entry


def narrowed(entries: Sequence[Entry], choose: Callable[[Chapter], Chapter | None]) -> list[Entry]:
    """The tree with the chapters chosen. A part that holds them all gives way to its entries."""
    kept = list(_chosen(entries, choose))
    while len(inner := [each for each in kept if any(chapters([each]))]) == 1:
        if not isinstance(inner[0], Part):
            break
        kept = [*inner[0].entries, *(each for each in kept if each is not inner[0])]
    return kept


def _chosen(
    entries: Sequence[Entry], choose: Callable[[Chapter], Chapter | None]
) -> Iterator[Entry]:
    for entry in entries:
        if isinstance(entry, Chapter):
            yield from filter(None, [choose(entry)])
        elif isinstance(entry, Elsewhere) or not any(chapters(entry.entries)):
            yield entry
        elif any(chapters(inner := list(_chosen(entry.entries, choose)))):
            yield Part(entry.title, inner)
