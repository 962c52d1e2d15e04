r"""Where a page's `\eqref` leads, if its label is on another page of the same edition."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urljoin

from pacgeo.book.book import Book
from pacgeo.book.chapter import Chapter
from pacgeo.notation.typesetting.equations import Equation


def renewed(book: Book) -> Iterator[Chapter]:
    """Each chapter whose references now lead elsewhere than they did, woven again."""
    referring = [chapter for chapter in book.chapters if chapter.elsewhere]
    if not referring:
        return
    holders: dict[tuple[str, str], list[Chapter]] = {}  # by edition and label
    for chapter in book.chapters:
        for label in chapter.equations:
            holders.setdefault((book.edition_of(chapter), label), []).append(chapter)
    for chapter in referring:
        edition = book.edition_of(chapter)
        found = {
            label: [_seen_from(chapter, each, label) for each in holders.get((edition, label), [])]
            for label in chapter.elsewhere
        }
        if found != chapter.elsewhere:
            yield chapter.woven_again(chapter.rendered, found)


def _seen_from(chapter: Chapter, holder: Chapter, label: str) -> Equation:
    equation = holder.equations[label]
    return equation._replace(address=chapter.address.link_to(holder.address) + equation.address)


def from_anywhere(chapter: Chapter, book: Book) -> dict[str, list[Equation]]:
    """Where its references lead, for a part of it that is shown on some other page."""
    here = book.base + chapter.address.url
    return {
        label: [each._replace(address=urljoin(here, each.address)) for each in equations]
        for label, equations in chapter.elsewhere.items()
    }


def likely_holders(book: Book, pages: list[Path]) -> list[Path]:
    """Which of `pages` must be checked too, to find the labels that the book refers to."""
    wanted = {label for chapter in book.chapters for label in chapter.elsewhere}
    known = {label for chapter in book.chapters for label in chapter.equations}
    if not wanted:
        return []
    found, unseen = [], wanted - known
    for path in pages:
        with contextlib.suppress(OSError):
            text = path.read_bytes().decode(errors="replace")
            if labels := {label for label in wanted if f"label{{{label}}}" in text}:
                found.append(path)
                unseen -= labels
    return pages if unseen else found  # a snippet or a block may bring an unseen one
