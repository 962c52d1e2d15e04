"""Two pages have one address, as `a.md` and `a/index.md` do, so one would replace the other."""

from collections.abc import Iterator

from pacgeo.book.book import Book
from pacgeo.book.chapter import Chapter
from pacgeo.page.findings import Finding


def check(chapter: Chapter, book: Book) -> Iterator[Finding]:
    if (other := book.by_file[chapter.address.file]) is not chapter:
        message = f"{other.address.name} has this page's address, and would replace it; rename one"
        yield Finding(chapter.verdict.source.span(0), message)
