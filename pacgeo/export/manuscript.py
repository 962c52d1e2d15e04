"""An edition or an article laid out for one file: its pages, their contents and their pictures."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bs4 import Tag

from pacgeo.book import contents
from pacgeo.book.book import Book
from pacgeo.book.chapter import Chapter, in_story
from pacgeo.export import ledger
from pacgeo.export.errors import Unexportable
from pacgeo.export.steps import breaks, links, paper, typography, xhtml
from pacgeo.export.steps.pictures import Pictures
from pacgeo.export.title_block import TitleBlock

log = logging.getLogger(__name__)


@dataclass
class Leaf:
    """A chapter, or the page that opens a part."""

    name: str  # its id, and the stem of its file in an EPUB
    title: str
    language: str
    kind: str  # its class
    body: Tag


class Heading(NamedTuple):
    title: str
    link: str  # such as c3.xhtml#c3-12
    kind: str  # part, chapter or section
    below: Sequence["Heading"] = ()


class Manuscript:
    """An edition of a book. `book` has the title, author and language that the file is given."""

    is_article = False

    def __init__(self, whole: Book, tag: str) -> None:
        edition = whole.edition(tag)
        ledger_page = ledger.page_of(whole, tag)

        def if_wanted(chapter: Chapter) -> Chapter | None:
            # The ledger is left out here and added below, so that it comes last.
            return chapter if chapter.exported and chapter is not ledger_page else None

        entries = contents.narrowed(edition.contents, if_wanted)
        chapters = list(dict.fromkeys(contents.chapters(entries)))
        if not chapters:
            raise Unexportable("the navigation lists no page to export; add one to `nav`")
        has_ties = any(each.verdict.evaluations for each in chapters)
        if ledger_page and has_ties and ledger.is_wanted(whole, ledger_page):
            entries.append(ledger.filled(ledger_page, chapters))
        self._bind(edition, entries)

    def _bind(self, book: Book, entries: Sequence[contents.Entry]) -> None:
        self.book = book
        self.language = xhtml.language_tag(book.language)
        self.pictures = Pictures(book)
        self.leaves: list[Leaf] = []
        self.sources: dict[str, str] = {}  # the page that a leaf is made from, by the leaf's name
        self._pages: dict[Chapter, Tag] = {}
        self._anchors: dict[str, dict[str, str]] = {}  # the new links, by a page's file and old id
        self.contents = list(self._lay_out(entries, depth=0))
        for chapter, page in self._pages.items():  # now that every link's target has its new id
            links.redirect(page, chapter, self.book, self._anchors)

    def _lay_out(self, entries: Sequence[contents.Entry], depth: int) -> Iterator[Heading]:
        """Make the leaves of `entries`, and yield their headings for the contents."""
        for entry in entries:
            if isinstance(entry, Chapter) and entry not in self._pages:
                yield self._chapter(entry)
            elif isinstance(entry, contents.Part) and self._is_new(entry):
                opening = self._opening(entry) if depth == 0 else None
                below = list(self._lay_out(entry.entries, depth + 1))
                yield Heading(entry.title, opening or below[0].link, "part", below)

    def _is_new(self, part: contents.Part) -> bool:
        """Whether a part has a page that is not laid out yet. A navigation may list one twice."""
        return any(each not in self._pages for each in contents.chapters(part.entries))

    def _opening(self, part: contents.Part) -> str:
        """Add the leaf that opens a part, and return the link to it."""
        body = xhtml.parse("")
        body.append(xhtml.element("h1", part.title))
        return self._add(part.title, self.language, "pg-part", body)[""]

    def _chapter(self, chapter: Chapter) -> Heading:
        page = self._pages[chapter] = xhtml.parse(chapter.html)
        for loss in paper.put_on_paper(page):
            log.warning("%s: in the export, %s", chapter.address.name, loss)
        title = self._entitle(page, chapter)
        typography.sign_ties(page)
        breaks.allow_breaks(page)
        self.pictures.gather(page, chapter)
        xhtml.make_strict(page)
        second_level = {heading.get("id") for heading in page.select("h2[id]")}
        kind = "pg-chapter pg-story" if in_story(chapter.address.name) else "pg-chapter"
        anchors = self._add(title, xhtml.language_tag(chapter.language), kind, page)
        self._anchors[chapter.address.file] = anchors
        self.sources[self.leaves[-1].name] = chapter.address.name
        sections = [
            Heading(each.title, anchors[each.anchor], "section")
            for each in chapter.outline.sections
            if each.anchor in second_level and each.title
        ]
        return Heading(title, anchors[""], "chapter", sections)

    def _entitle(self, page: Tag, chapter: Chapter) -> str:
        """See that a page shows a title, and return the one that the contents give it."""
        title = chapter.title.strip() or chapter.address.name
        if not page.h1:
            page.insert(0, xhtml.element("h1", title))
        return title

    def _add(self, title: str, language: str, kind: str, body: Tag) -> dict[str, str]:
        """Add a leaf. Returns the links into it by its old ids, with "" for its start."""
        name = f"c{len(self.leaves) + 1}"
        self.leaves.append(Leaf(name, title, language, kind, body))
        return links.renumber(body, name)


class Article(Manuscript):
    """Some pages of a book, under a title block. It has no cover, contents or ledger."""

    is_article = True

    def __init__(self, whole: Book, chapters: Sequence[Chapter]) -> None:
        first = chapters[0]
        self._block = TitleBlock(first, whole)
        own = replace(
            whole,
            title=self._block.title,
            author=self._block.author,
            language=first.language,
            description=str(first.meta.get("description") or ""),
        )
        self._bind(own, ledger.filled_among(chapters, whole))

    def _entitle(self, page: Tag, chapter: Chapter) -> str:
        if self.leaves:
            return super()._entitle(page, chapter)
        self._block.put_on(page)
        return self._block.title
