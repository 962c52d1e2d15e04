"""A link or an anchor leads nowhere, as in `[proof](other.md#proof)` with no such heading."""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from pacgeo.book import printers
from pacgeo.book.book import Book
from pacgeo.book.chapter import Chapter
from pacgeo.page.findings import Finding
from pacgeo.page.source.spans import Span

_ON_A_DISK = re.compile(r"(?i:file:)|[A-Za-z]:(?:[/\\]|%5C)|/Users/|~/")


def check(chapter: Chapter, book: Book) -> Iterator[Finding]:
    for link in dict.fromkeys(chapter.outline.links):
        if fault := _fault(link, chapter, book):
            yield Finding(_written(link, chapter, book), fault, quote=link)


def consulted(chapter: Chapter, book: Book) -> Iterator[Path]:
    """The pages in which the chapter's links name an anchor."""
    for link in chapter.outline.links:
        with contextlib.suppress(ValueError, KeyError):
            if (target := book.follow(link, chapter)) and target.anchor:
                yield book.files[target.file]


def _fault(link: str, chapter: Chapter, book: Book) -> str | None:
    if _ON_A_DISK.match(link):
        return f"{link} is on your own disk; put the file beside the page, and link to it there"
    try:
        target = book.follow(link, chapter)
    except ValueError:
        return f"the link {link} is not a valid address; correct it"
    if target is None or link.startswith("="):  # which is a leftover tie
        return None
    if target.file in book.drafts and chapter.address.file not in book.drafts:
        draft = book.drafts[target.file]
        return f"{draft} is a draft, and will not be published; finish it, or remove this link"
    if target.file not in book.files:
        return f"the link {unquote(link)} leads to no page or file of the book; correct it"
    linked = book.by_file.get(target.file)
    if not linked or linked.verdict.broken or target.anchor in ("", "top"):
        return None
    if target.anchor in linked.outline.ids:
        return None
    return f"the linked page has no anchor #{target.anchor}; use the id of one of its headings"


def _written(link: str, chapter: Chapter, book: Book) -> Span:
    """Where a link was written. MkDocs may have rewritten it, so looser likenesses follow."""
    if page := chapter.verdict.page:
        for is_it in (_is_spelt_alike, _leads_alike, _ends_alike):
            for address in page.dry_render.addresses:
                if is_it(address.text, link, chapter, book):
                    return page.locate(address)
    return printers.of_text(link, chapter.verdict)


def _is_spelt_alike(written: str, link: str, *_: object) -> bool:
    return unquote(written) == unquote(link)


def _leads_alike(written: str, link: str, chapter: Chapter, book: Book) -> bool:
    """Whether both lead to the same missing anchor of one page."""
    path, _, anchor = written.partition("#")
    final_path, _, final_anchor = link.partition("#")
    linked = book.linked(path, chapter) if unquote(anchor) == unquote(final_anchor) else None
    return linked is not None and linked is book.linked(final_path, chapter)


def _ends_alike(written: str, link: str, chapter: Chapter, book: Book) -> bool:
    """A file that is kept from the site has no page to lead to, so only its name can tell."""
    paths = [PurePosixPath(unquote(each.partition("#")[0])) for each in (written, link)]
    return paths[0].stem == paths[1].stem and not book.linked(written.partition("#")[0], chapter)
