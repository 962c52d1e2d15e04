"""A link such as `[图 2](pac.md#halvings)` does not carry the number of the caption it leads to."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from pacgeo.book.book import Book
from pacgeo.book.chapter import Chapter
from pacgeo.prose.findings import Finding
from pacgeo.prose.scan import labels
from pacgeo.prose.verdict import Verdict


def check(chapter: Chapter, book: Book) -> Iterator[Finding]:
    page = chapter.verdict.page
    for reference in labels.references(page) if page else ():
        if reference.path and (linked := _linked(reference, chapter, book)):
            yield from reference.compared_with(_captions(linked.verdict))


def _captions(verdict: Verdict) -> list[labels.Caption]:
    """None of a broken page, whose blocks may have more to print."""
    if not verdict.page or verdict.broken:
        return []
    return labels.captions(verdict.page, verdict.outputs)


def _linked(reference: labels.Reference, chapter: Chapter, book: Book) -> Chapter | None:
    """A link may name a page's file or its address."""
    path = Path(os.path.normpath(chapter.verdict.path.parent / unquote(reference.path)))
    with contextlib.suppress(ValueError):  # the rule for links reports it
        target = book.follow(reference.path, chapter)
        return book.by_path.get(path) or book.by_file.get(target.file if target else "")
    return None
