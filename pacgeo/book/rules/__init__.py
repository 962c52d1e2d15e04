"""The rules that need a rendered page, or the whole book. Each has `check(chapter, book)`."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pacgeo.book.book import Book
from pacgeo.book.chapter import Chapter
from pacgeo.book.rules import address, edition, label, leftover, link
from pacgeo.check import shared_files
from pacgeo.check.verdict import Verdict
from pacgeo.page.findings import Finding

RULES: dict[str, Callable[[Chapter, Book], Iterable[Finding]]] = {
    "leftover": leftover.check,
    "address": address.check,
    "link": link.check,
    "label": label.check,
    "edition": edition.check,
}


def consulted(chapter: Chapter, book: Book) -> Iterable[Path]:
    """The other pages that these rules read in judging `chapter`."""
    return [*link.consulted(chapter, book), *edition.consulted(chapter, book)]


class _Judged(NamedTuple):
    chapter: Chapter
    consulted: dict[Path, Chapter | None]  # the other pages, as they then were
    verdict: Verdict

    def holds_for(self, chapter: Chapter, book: Book) -> bool:
        unchanged = (book.by_path.get(path) is other for path, other in self.consulted.items())
        return chapter is self.chapter and all(unchanged)


class Judge:
    """Judges a book again and again, redoing only what a new chapter can have changed."""

    def __init__(self) -> None:
        self._known: dict[Path, _Judged] = {}

    def verdicts(self, book: Book) -> list[Verdict]:
        """Each page's verdict, with what these rules add. Clean generated pages are left out."""
        verdicts = [self._verdict(chapter, book) for chapter in book.chapters]
        return shared_files.judge([each for each in verdicts if each.page or each.findings])

    def _verdict(self, chapter: Chapter, book: Book) -> Verdict:
        own = chapter.verdict
        known = self._known.get(own.path)
        if known and known.holds_for(chapter, book):
            return known.verdict
        findings = list(own.findings)
        if not own.broken:  # or these rules would only repeat the cause
            for name, rule in RULES.items():
                findings += [replace(each, rule=name) for each in rule(chapter, book)]
        verdict = replace(own, findings=findings)
        others = {path: book.by_path.get(path) for path in consulted(chapter, book)}
        self._known[own.path] = _Judged(chapter, others, verdict)
        return verdict
