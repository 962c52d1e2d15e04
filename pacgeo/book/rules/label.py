"""A link such as `[图 2](pac.md#halvings)` or `[(3)](#area)` does not carry its target's number."""

from collections.abc import Iterator

from pacgeo.book.book import Book
from pacgeo.book.chapter import Chapter
from pacgeo.page import label_links, labels
from pacgeo.page.findings import Finding
from pacgeo.page.labels import Caption, Labelled


def check(chapter: Chapter, book: Book) -> Iterator[Finding]:
    if not (page := chapter.verdict.page):
        return
    for reference in label_links.find(page):
        if not reference.path:  # the page's own rule has seen to the rest
            yield from reference.compared_with(_equations(chapter))
        elif (linked := book.linked(reference.path, chapter)) and not linked.verdict.broken:
            yield from reference.compared_with([*_heads(linked), *_equations(linked)])


def _heads(chapter: Chapter) -> list[Caption]:
    page, outputs = chapter.verdict.page, chapter.verdict.outputs
    return [*labels.captions(page, outputs), *labels.statements(page)] if page else []


def _equations(chapter: Chapter) -> list[Labelled]:
    """A chapter's equations, less the plain ids that a heading or a caption has taken."""
    found = labels.of_equations({label: each.number for label, each in chapter.equations.items()})
    ids = {each.address.removeprefix("#") for each in chapter.equations.values()}
    return [each for each in found if each.id in ids or each.id.startswith("eq-")]
