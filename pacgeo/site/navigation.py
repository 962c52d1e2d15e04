"""MkDocs's navigation as a book's contents, and each edition's contents as a navigation again."""

import itertools
import os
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
from pacgeo.prose.read import yaml_places
from pacgeo.prose.read.disk import read, start_of
from pacgeo.prose.read.source import Span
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
    if not (dead := [url for url in _links(book.contents) if _is_relative(url)]):
        return
    places = list(_written_entries(config_file))
    findings = []
    for url in dict.fromkeys(dead):
        message = f"nav names {url}, which is no page; write that page, or correct the name"
        spans = [span for value, span in places if value == url] or [start_of(config_file)]
        findings += [Finding(span, message, quote=url, rule="navigation") for span in spans]
    yield Verdict(config_file, findings=findings)


def _written_entries(config_file: Path) -> Iterator[tuple[str, Span]]:
    """Those of the file's own `nav` or, if it has none, of the file that it inherits from."""
    source = read(config_file)
    document = source.span(0, len(source.text))
    if own := yaml_places.values_under(document, "nav"):
        yield from own
        return
    for parent, _ in yaml_places.values_under(document, "INHERIT"):
        yield from _written_entries(Path(os.path.normpath(config_file.parent / parent)))


def _links(entries: Sequence[contents.Entry]) -> Iterator[str]:
    for entry in entries:
        if isinstance(entry, contents.Part):
            yield from _links(entry.entries)
        elif isinstance(entry, contents.Elsewhere):
            yield entry.url


def _is_relative(url: str) -> bool:
    return not (urlsplit(url).scheme or url.startswith("/"))
