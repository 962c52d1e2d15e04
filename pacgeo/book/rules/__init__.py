"""The rules that need a rendered page, or the whole book. Each has `check(chapter, book)`."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from pacgeo.book.book import Book
from pacgeo.book.chapter import Chapter
from pacgeo.book.rules import edition, label, leftover, link
from pacgeo.prose import shared_files
from pacgeo.prose.findings import Finding
from pacgeo.prose.verdict import Verdict

RULES: dict[str, Callable[[Chapter, Book], Iterable[Finding]]] = {
    "leftover": leftover.check,
    "link": link.check,
    "label": label.check,
    "edition": edition.check,
}


def consulted(chapter: Chapter, book: Book) -> Iterable[Path]:
    """The other pages that these rules read in judging `chapter`."""
    return [*link.consulted(chapter, book), *edition.consulted(chapter, book)]


class Judge:
    """Judges a book again and again, redoing only what a new chapter can have changed."""

    def __init__(self) -> None:
        self._known: dict[Path, tuple[list[Path], list[Chapter | None], Verdict]] = {}

    def verdicts(self, book: Book) -> list[Verdict]:
        """Each page's own, with what these rules add. A generated page needs a finding."""
        verdicts = [self._verdict(chapter, book) for chapter in book.chapters]
        return shared_files.judge([each for each in verdicts if each.page or each.findings])

    def _verdict(self, chapter: Chapter, book: Book) -> Verdict:
        own = chapter.verdict
        if known := self._known.get(own.path):
            paths, chapters, verdict = known
            if chapters == [chapter, *map(book.by_path.get, paths)]:
                return verdict
        rules = {} if own.broken else RULES  # they would only repeat the cause
        late = [replace(f, rule=name) for name, rule in rules.items() for f in rule(chapter, book)]
        verdict = replace(own, findings=own.findings + late)
        paths = list(set(consulted(chapter, book)))
        self._known[own.path] = paths, [chapter, *map(book.by_path.get, paths)], verdict
        return verdict
