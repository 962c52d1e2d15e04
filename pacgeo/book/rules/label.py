"""A link such as `[图 2](pac.md#halvings)` does not carry the number of the caption it leads to."""

from collections.abc import Iterator

from pacgeo.book.book import Book
from pacgeo.book.chapter import Chapter
from pacgeo.prose.findings import Finding
from pacgeo.prose.scan import labels
from pacgeo.prose.verdict import Verdict


def check(chapter: Chapter, book: Book) -> Iterator[Finding]:
    page = chapter.verdict.page
    for reference in labels.references(page) if page else ():
        if reference.path and (linked := book.linked(reference.path, chapter)):
            yield from reference.compared_with(_captions(linked.verdict))


def _captions(verdict: Verdict) -> list[labels.Caption]:
    """None of a broken page, whose blocks may have more to print."""
    if not verdict.page or verdict.broken:
        return []
    return labels.captions(verdict.page, verdict.outputs)
