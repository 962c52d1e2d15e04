"""An edition's ledger as a page or, in a long book, as a page that lists its parts."""

import posixpath
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from weakref import WeakKeyDictionary

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import get_toc

from pacgeo.book import ledger
from pacgeo.book.book import Book
from pacgeo.book.chapter import Address, Chapter
from pacgeo.site.backmatter import parts
from pacgeo.site.config import words

PART = 20  # pages


class Ledger:
    def __init__(self, page: Page, listed: Sequence[str], config: MkDocsConfig) -> None:
        self.page, self._config, self._words = page, config, words(config, page)
        self._listed = listed  # the chapters' names
        stem = posixpath.splitext(page.file.src_uri)[0]
        self._parts = {
            parts.address_of(f"{stem}.{count}", config): names
            for count, names in enumerate(parts.cut(listed, PART), 1)
            if len(listed) > parts.LONG_BOOK
        }
        self._links = ""  # to the parts; a changed title starts a new build
        self._made = parts.Made()
        self._lists: WeakKeyDictionary[Chapter, str] = WeakKeyDictionary()

    def fill(self, chapters: Mapping[str, Chapter]) -> None:
        """Add to whatever the author wrote on the ledger's page."""
        own, listed = chapters[self.page.file.src_uri], [chapters[name] for name in self._listed]
        tied, displays = ledger.tied_displays(listed)
        count = self._words["tied displays"].format(tied=tied, displays=displays)
        self.page.content = own.html + f"\n<p>{count}</p>" * bool(displays)
        if not self._parts:
            self._list(listed, self.page, own.address)
            return
        self._links = self._links or "".join(
            f'<li><a href="{escape(own.address.link_to(address))}">'
            f"{escape(chapters[names[0]].title)} – {escape(chapters[names[-1]].title)}</a></li>"
            for address, names in self._parts.items()
        )
        self.page.content += f'\n<ol class="pg-parts">{self._links}</ol>'

    def changed_parts(self, chapters: Mapping[str, Chapter]) -> Iterator[Page]:
        own = chapters[self.page.file.src_uri]
        for count, (address, names) in enumerate(self._parts.items(), 1):
            if self._made.renew(address.file, listed := [chapters[name] for name in names]):
                title = f"{own.title} {count}/{len(self._parts)}"
                page = parts.offshoot(self.page, address, title, "", self._config)
                page.previous_page = self.page
                self._list(listed, page, address)
                yield page

    def _list(self, chapters: Sequence[Chapter], page: Page, address: Address) -> None:
        html, headings = [page.content or ""], []
        for count, chapter in enumerate((c for c in chapters if c.verdict.evaluations), 1):
            if chapter not in self._lists:
                self._lists[chapter] = self._lines(chapter, address.link_to(chapter.address))
            headings.append((f"page-{count}", escape(chapter.title)))
            html.append('<h2 id="{}">{}</h2>'.format(*headings[-1]) + self._lists[chapter])
        page.content = "\n".join(html)
        page.toc = get_toc(
            [{"level": 2, "id": key, "name": name, "children": []} for key, name in headings]
        )

    def _lines(self, chapter: Chapter, url: str) -> str:
        items = (
            f"<li><p>{sentence}</p><ul>{''.join(self._entry(e, url) for e in entries)}</ul></li>"
            for sentence, entries in ledger.lines(chapter)
        )
        return f'<ul class="pg-ledger">{"".join(items)}</ul>'

    def _entry(self, entry: ledger.Item, url: str) -> str:
        origin, kept = self._words[entry.origin], self._words["kept"].format(", ".join(entry.kept))
        return (
            f'<li><a href="{escape(url)}#{entry.anchor}">{escape(entry.text) or origin}</a>'
            + f" {origin}" * bool(entry.text)
            + f" <code>{escape(entry.working)}</code>" * bool(entry.working)
            + "".join(f" <cite>{escape(source)}</cite>" for source in entry.sources)
            + f" <cite>{escape(kept)}</cite>" * bool(entry.kept)
            + "</li>"
        )


def of_book(book: Book, pages: Mapping[str, Page], config: MkDocsConfig) -> list[Ledger]:
    """Each edition's ledger. The book's own also lists any edition that has none."""
    if not (keepers := ledger.pages(book)):
        return []
    listed: dict[str, list[str]] = {}
    for tag in book.editions:
        names = listed.setdefault(keepers[tag].address.name if tag in keepers else ledger.NAME, [])
        names += [chapter.address.name for chapter in book.edition(tag).chapters]
    return [Ledger(pages[name], names, config) for name, names in listed.items()]
