"""A book's navigation, as a tree."""

from collections.abc import Callable, Iterator, Mapping, Sequence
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


def walk(entries: Sequence[Entry]) -> Iterator[Entry]:
    """Every entry, at any depth, in reading order."""
    for entry in entries:
        yield entry
        if isinstance(entry, Part):
            yield from walk(entry.entries)


def chapters(entries: Sequence[Entry]) -> Iterator[Chapter]:
    return (each for each in walk(entries) if isinstance(each, Chapter))


def narrowed(entries: Sequence[Entry], choose: Callable[[Chapter], Chapter | None]) -> list[Entry]:
    """The tree with each chapter replaced by what `choose` gives for it, or dropped for None.

    A part that then holds every chapter divides nothing, and its entries take its place.
    """
    kept = list(_chosen(entries, choose))
    while part := _only_part(kept):
        others = [each for each in kept if each is not part]
        kept = [*part.entries, *others]
    return kept


def retitled(entries: Sequence[Entry], titles: Mapping[str, str]) -> list[Entry]:
    """The tree with its parts and its outward links under other titles."""

    def renamed(entry: Entry) -> Entry:
        if isinstance(entry, Part):
            return Part(titles.get(entry.title, entry.title), retitled(entry.entries, titles))
        if isinstance(entry, Elsewhere):
            return Elsewhere(titles.get(entry.title, entry.title), entry.url)
        return entry

    return list(map(renamed, entries))


def titles(entries: Sequence[Entry]) -> Iterator[str]:
    """The titles of the parts and of the outward links, which only the navigation gives."""
    return (each.title for each in walk(entries) if not isinstance(each, Chapter))


def _chosen(
    entries: Sequence[Entry], choose: Callable[[Chapter], Chapter | None]
) -> Iterator[Entry]:
    for entry in entries:
        if isinstance(entry, Chapter):
            if chosen := choose(entry):
                yield chosen
        elif isinstance(entry, Part) and _has_chapter(entry):
            part = Part(entry.title, list(_chosen(entry.entries, choose)))
            if _has_chapter(part):
                yield part
        else:  # an outward link, or a part that has only such links
            yield entry


def _only_part(entries: Sequence[Entry]) -> Part | None:
    """The part that holds all the chapters, if there is one."""
    holders = [each for each in entries if _has_chapter(each)]
    if len(holders) == 1 and isinstance(holders[0], Part):
        return holders[0]
    return None


def _has_chapter(entry: Entry) -> bool:
    return any(chapters([entry]))
