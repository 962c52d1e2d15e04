"""An edition's ledger as a page or, in a long book, as a page that lists its parts."""

import posixpath
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import Any
from weakref import WeakKeyDictionary

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import get_toc

from pacgeo.book import formula_cards, ledger
from pacgeo.book.book import Book
from pacgeo.book.cards import Card
from pacgeo.book.chapter import Address, Chapter
from pacgeo.site.backmatter import parts
from pacgeo.site.config import words

PART = 20  # pages


class Ledger:
    def __init__(self, page: Page, listed: Sequence[str], config: MkDocsConfig) -> None:
        self.page = page
        self._config = config
        self._words = words(config, page)
        self._listed = listed  # the chapters' names
        self._parts: dict[Address, Sequence[str]] = {}  # each with its chapters' names
        if len(listed) > parts.LONG_BOOK:
            stem = posixpath.splitext(page.file.src_uri)[0]
            for count, names in enumerate(parts.cut(listed, PART), 1):
                self._parts[parts.address_named(f"{stem}.{count}", config)] = names
        self._links = ""  # to the parts; made once, since a changed title starts a new build
        self._made = parts.Made()
        self._lists: WeakKeyDictionary[Chapter, str] = WeakKeyDictionary()  # of ties, as HTML

    def fill(self, chapters: Mapping[str, Chapter]) -> None:
        """Add to whatever the author wrote on the ledger's page."""
        own = chapters[self.page.file.src_uri]
        listed = [chapters[name] for name in self._listed]
        self.page.content = own.html
        tied, displays = ledger.tied_displays(listed)
        if displays:
            count = self._words["tied displays"].format(tied=tied, displays=displays)
            self.page.content += f"\n<p>{count}</p>"
        if self._parts:
            self._links = self._links or self._links_to_parts(own.address, chapters)
            self.page.content += f'\n<ol class="pg-parts">{self._links}</ol>'
        else:
            self._list_ties(listed, self.page, own.address)

    def changed_parts(self, chapters: Mapping[str, Chapter]) -> Iterator[Page]:
        own = chapters[self.page.file.src_uri]
        for count, (address, names) in enumerate(self._parts.items(), 1):
            listed = [chapters[name] for name in names]
            if self._made.renew(address.file, listed):
                title = f"{own.title} {count}/{len(self._parts)}"
                page = parts.new_page(self.page, address, title, self._config)
                page.previous_page = self.page
                self._list_ties(listed, page, address)
                yield page

    def _links_to_parts(self, here: Address, chapters: Mapping[str, Chapter]) -> str:
        links = []
        for address, names in self._parts.items():
            first, last = chapters[names[0]], chapters[names[-1]]
            label = escape(f"{first.title} – {last.title}")
            links.append(f'<li><a href="{escape(here.link_to(address))}">{label}</a></li>')
        return "".join(links)

    def _list_ties(self, chapters: Sequence[Chapter], page: Page, address: Address) -> None:
        """Add a section to `page`, which lies at `address`, for each chapter that has ties."""
        html = [page.content or ""]
        headings: list[Any] = []
        with_ties = [chapter for chapter in chapters if chapter.verdict.evaluations]
        for count, chapter in enumerate(with_ties, 1):
            if chapter not in self._lists:
                self._lists[chapter] = self._lines(chapter, address.link_to(chapter.address))
            anchor, title = f"page-{count}", escape(chapter.title)
            html.append(f'<h2 id="{anchor}">{title}</h2>{self._lists[chapter]}')
            headings.append({"level": 2, "id": anchor, "name": title, "children": []})
        page.content = "\n".join(html)
        page.toc = get_toc(headings)

    def _lines(self, chapter: Chapter, url: str) -> str:
        lines = []
        for sentence, entries in ledger.lines(chapter):
            ties = "".join(self._entry(entry, url) for entry in entries)
            lines.append(f"<li><p>{sentence}</p><ul>{ties}</ul></li>")
        return f'<ul class="pg-ledger">{"".join(lines)}</ul>'

    def _entry(self, entry: Card, url: str) -> str:
        origin = self._words[entry.origin]
        pieces = [f'<a href="{escape(url)}#{entry.anchor}">{escape(entry.text) or origin}</a>']
        if entry.text:
            pieces.append(f"<small>{origin}</small>")
        if gist := escape(entry.gist(self._words)):
            pieces.append(formula_cards.typeset(gist) if entry.origin == "formula" else gist)
        notes = [*entry.sources, self._words["kept card"]] if entry.is_kept else entry.sources
        pieces += [f"<cite>{escape(note)}</cite>" for note in notes]
        return f"<li>{' '.join(pieces)}</li>"


def of_book(book: Book, pages: Mapping[str, Page], config: MkDocsConfig) -> list[Ledger]:
    """Each edition's ledger. The book's own also lists any edition that has none."""
    by_edition = ledger.pages(book)
    if not by_edition:
        return []
    listed: dict[str, list[str]] = {}  # the chapters' names, by the name of their ledger's page
    for tag in book.editions:
        page_name = by_edition[tag].address.name if tag in by_edition else ledger.NAME
        names = listed.setdefault(page_name, [])
        names += [chapter.address.name for chapter in book.edition(tag).chapters]
    return [Ledger(pages[name], names, config) for name, names in listed.items()]
