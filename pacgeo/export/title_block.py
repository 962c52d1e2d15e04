"""What an article says of itself: its title, authors and date, from its first page."""

import re
from collections.abc import Mapping
from html import unescape

from bs4 import Tag

from pacgeo.book.book import Book
from pacgeo.book.chapter import Chapter
from pacgeo.book.words import words_in
from pacgeo.export.steps import still, xhtml


class TitleBlock:
    """The lines at the head of an article, in plain text. All but the title may be empty."""

    def __init__(self, chapter: Chapter, book: Book) -> None:
        meta = chapter.meta
        written = unescape(str(meta.get("title") or "")).strip()  # the site holds it as HTML
        authors = meta.get("author") or meta.get("authors") or book.author
        heading = _heading(chapter)
        self.title = written or heading or chapter.title.strip() or chapter.address.name
        self.author = words_in(chapter.language)["between names"].join(_names(authors))
        self.affiliations = _affiliations(authors)
        self.date = _date(meta.get("date"))
        self.abstract = re.findall(r"(?:.*\S.*\n?)+", str(meta.get("abstract") or ""))  # paragraphs
        self.address = book.site_url + chapter.address.from_root if book.site_url else ""
        self.heading_says_title = _bare(heading) == _bare(self.title)

    def put_on(self, page: Tag) -> None:
        """Open a page with this block. A heading that says the title moves into it."""
        block = xhtml.element("div", class_="pg-title-block")
        if page.h1 and self.heading_says_title:
            block.append(page.h1.extract())  # with its formulas, and the links that lead to it
        else:
            block.append(xhtml.element("h1", self.title))
        lines = (self.author, *self.affiliations, self.date)
        block.extend([xhtml.element("p", line) for line in lines if line])
        if self.address:
            paragraph = xhtml.element("p")
            paragraph.append(xhtml.element("small", self.address))
            block.append(paragraph)
        block.extend([xhtml.element("p", each, class_="pg-abstract") for each in self.abstract])
        page.insert(0, block)


def _heading(chapter: Chapter) -> str:
    """The text of a page's first `h1`. The chapter's `title` may be only its label in `nav`."""
    heading = xhtml.parse(chapter.html).h1
    if heading is None:
        return ""
    if opening := chapter.outline.sections[0].title:  # which has its formulas as plain text
        return opening
    still.drop_site_only(heading)
    return " ".join(heading.get_text().split())


def _bare(title: str) -> str:
    """A title without what Markdown may have changed: quotes, dashes and marks of emphasis."""
    return re.sub(r"""[\s*_`'"‘’“”–—.…-]""", "", title.casefold())


def _names(written: object) -> list[str]:
    """The names of one author or of a list of them, each a name or a mapping that has a `name`."""
    if isinstance(written, list):
        return [name for each in written for name in _names(each)]
    if isinstance(written, Mapping):
        if "name" in written:
            return _names(written["name"])
        # YAML made a mapping of a name that has a colon and no quotes.
        return [f"{key}: {value}" for key, value in written.items()]
    return [str(written).strip()] if written else []


def _affiliations(written: object) -> list[str]:
    """Each place once. Where the authors differ in theirs, each says whose it is."""
    authors = written if isinstance(written, list) else [written]
    members: dict[str, list[str]] = {}
    for author in (each for each in authors if isinstance(each, Mapping)):
        for place in _names(author.get("affiliation") or author.get("affiliations")):
            members.setdefault(place, []).extend(_names(author))
    return [
        place if len(names) == len(authors) else f"{place} ({', '.join(names)})"
        for place, names in members.items()
    ]


def _date(written: object) -> str:
    if isinstance(written, Mapping):  # as a blog's post may have it
        written = written.get("created")
    return str(written) if written else ""
