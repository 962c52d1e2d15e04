"""MkDocs's navigation as a book's contents, and each edition's contents as a navigation again."""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape, unescape
from pathlib import Path
from urllib.parse import urlsplit

from mkdocs.structure import StructureItem
from mkdocs.structure.nav import Link, Navigation, Section
from mkdocs.structure.pages import Page

from pacgeo.book import contents, ledger
from pacgeo.book.book import Book
from pacgeo.book.chapter import Chapter
from pacgeo.prose.findings import Finding
from pacgeo.prose.read.disk import read
from pacgeo.prose.verdict import Verdict


def as_contents(
    items: Iterable[StructureItem], chapters: Mapping[str, Chapter]
) -> Iterator[contents.Entry]:
    for item in items:
        if isinstance(item, Section):
            # A plugin may make a section a page too.
            own: list[Chapter] = (
                [chapters[item.file.src_uri]]
                if isinstance(item, Page) and item.file.src_uri in chapters
                else []
            )
            yield contents.Part(
                unescape(item.title or ""), [*own, *as_contents(item.children, chapters)]
            )
        elif isinstance(item, Link):
            yield contents.Elsewhere(unescape(item.title or item.url), item.url)
        elif isinstance(item, Page) and item.file.src_uri in chapters:
            yield chapters[item.file.src_uri]


def of_edition(edition: Book, pages: Mapping[str, Page], home: Chapter | None) -> Navigation:
    def items(entries: Sequence[contents.Entry], parent: Section | None) -> Iterator[StructureItem]:
        for entry in entries:
            item: StructureItem
            if isinstance(entry, contents.Part):
                item = Section(escape(entry.title, quote=False), [])
                item.children = list(items(entry.entries, item))
            elif isinstance(entry, contents.Elsewhere):
                item = Link(escape(entry.title, quote=False), entry.url)
            else:
                item = pages[entry.address.name]
            item.parent = parent
            yield item

    listed = [pages[each.address.name] for each in contents.chapters(edition.contents)]
    nav = Navigation(list(items(edition.contents, None)), listed)
    nav.homepage = pages[home.address.name] if home else nav.homepage
    chain(listed)
    return nav


def chain(pages: Sequence[Page]) -> None:
    """Link each page to the next. Those left out of exports are read apart from the book."""
    aside = [page for page in pages if page.meta.get("export") is False]
    for run in ([page for page in pages if page.meta.get("export") is not False], aside):
        for before, after in itertools.pairwise([None, *run, None]):
            if before:
                before.next_page = after
            if after:
                after.previous_page = before


def put_ledger_last(nav: Navigation) -> None:
    for page in [page for page in nav.pages if page.file.src_uri == ledger.NAME]:
        for listing in (nav.items, nav.pages):
            listing.sort(key=lambda item: item is page)
        chain(nav.pages)


def dead_entries(book: Book, config_file: Path) -> Iterator[Verdict]:
    """A verdict on `mkdocs.yml`, if its navigation names what the book lacks."""
    if dead := [url for url in _links(book.contents) if _is_relative(url)]:
        source = read(config_file)
        findings = [
            Finding(
                source.span(max(source.text.find(url), 0), len(url)),
                f"nav names {url}, which is no page; write that page, or correct the name",
                rule="navigation",
            )
            for url in dead
        ]
        yield Verdict(config_file, findings=findings)


def _links(entries: Sequence[contents.Entry]) -> Iterator[str]:
    for entry in entries:
        if isinstance(entry, contents.Part):
            yield from _links(entry.entries)
        elif isinstance(entry, contents.Elsewhere):
            yield entry.url


def _is_relative(url: str) -> bool:
    return not (urlsplit(url).scheme or url.startswith("/"))
