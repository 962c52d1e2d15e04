"""A link or an anchor leads nowhere, as in `[proof](other.md#proof)` with no such heading."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from pacgeo.book.book import Book
from pacgeo.book.chapter import Chapter
from pacgeo.prose.findings import Finding
from pacgeo.prose.read.source import Span


def check(chapter: Chapter, book: Book) -> Iterator[Finding]:
    for link in dict.fromkeys(chapter.outline.links):
        if fault := _fault(link, chapter, book):
            yield Finding(_written(link, chapter, book), fault, quote=link)


def consulted(chapter: Chapter, book: Book) -> Iterator[Path]:
    for link in chapter.outline.links:
        with contextlib.suppress(ValueError, KeyError):
            if (target := book.follow(link, chapter)) and target.anchor:
                yield book.files[target.file]


def _fault(link: str, chapter: Chapter, book: Book) -> str | None:
    try:
        target = book.follow(link, chapter)
    except ValueError:
        return f"the link {link} is not a valid address; correct it"
    if target is None or link.startswith("="):  # which is a leftover tie
        return None
    if target.file not in book.files:
        return f"the link {unquote(link)} leads to no page or file of the book; correct it"
    linked = book.by_file.get(target.file)
    if not linked or linked.verdict.broken or target.anchor in ("", "top"):
        return None
    if target.anchor in linked.outline.ids:
        return None
    return f"the linked page has no anchor #{target.anchor}; use the id of one of its headings"


def _written(link: str, chapter: Chapter, book: Book) -> Span:
    """MkDocs rewrites the path of a page that exists, so addresses are told by where they lead."""
    anchor = unquote(link.partition("#")[2])
    page = chapter.verdict.page
    for address in page.rehearsal.addresses if page else ():
        path, _, its_anchor = address.text.partition("#")
        if unquote(address.text) == unquote(link) or (
            anchor
            and unquote(its_anchor) == anchor
            and (linked := book.linked(path, chapter))
            and linked is book.linked(link.partition("#")[0], chapter)
        ):
            assert page
            return page.locate(address)
    return chapter.verdict.printer_of(link)
