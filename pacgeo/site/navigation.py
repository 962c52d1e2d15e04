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
from pacgeo.book.chapter import Chapter, is_exported
from pacgeo.check.verdict import Verdict
from pacgeo.page.findings import Finding
from pacgeo.page.source import yaml_places
from pacgeo.page.source.disk import read, start_of
from pacgeo.page.source.spans import Span
from pacgeo.site.files import Inclusion


def as_contents(
    items: Iterable[StructureItem], chapters: Mapping[str, Chapter]
) -> Iterator[contents.Entry]:
    for item in items:
        chapter = chapters.get(item.file.src_uri) if isinstance(item, Page) else None
        if isinstance(item, Section):
            entries = list(as_contents(item.children, chapters))
            if chapter:  # a plugin may make a section a page too
                entries.insert(0, chapter)
            yield contents.Part(unescape(item.title or ""), entries)
        elif isinstance(item, Link):
            yield contents.Elsewhere(unescape(item.title or item.url), item.url)
        elif chapter:
            yield chapter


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
    if home:
        nav.homepage = pages[home.address.name]
    chain(listed)
    return nav


def chain(pages: Sequence[Page]) -> None:
    """Link each page to the next. Pages left out of exports form a chain apart from the book."""
    in_book = [page for page in pages if is_exported(page.meta)]
    aside = [page for page in pages if not is_exported(page.meta)]
    for run in filter(None, [in_book, aside]):
        run[0].previous_page = None
        for before, after in itertools.pairwise(run):
            before.next_page = after
            after.previous_page = before
        run[-1].next_page = None


def drop_unpublished(nav: Navigation, included: Inclusion) -> None:
    """MkDocs leaves a draft in a `nav` that names it, with its title and a dead link."""

    def stays(item: StructureItem) -> bool:
        if isinstance(item, Section) and item.children:
            item.children[:] = filter(stays, item.children)
            return bool(item.children)
        return not isinstance(item, Page) or included(item.file.inclusion)

    if not all(map(stays, nav.pages)):
        nav.items[:] = filter(stays, nav.items)
        nav.pages[:] = filter(stays, nav.pages)
        chain(nav.pages)


def put_ledger_last(nav: Navigation) -> None:
    if page := next((each for each in nav.pages if each.file.src_uri == ledger.NAME), None):
        for listing in (nav.items, nav.pages):
            listing.sort(key=lambda item: item is page)  # the others keep their order
        chain(nav.pages)


def dead_entries(book: Book, config_file: Path) -> Iterator[Verdict]:
    """A verdict on `mkdocs.yml`, if its navigation names what the book lacks."""
    # MkDocs takes an entry that names no page for a link.
    links = (each for each in contents.walk(book.contents) if isinstance(each, contents.Elsewhere))
    dead = [link.url for link in links if _is_relative(link.url)]
    if not dead:
        return
    places = list(_written_entries(config_file))
    findings = []
    for url in dict.fromkeys(dead):
        message = f"nav names {url}, which is no page; write that page, or correct the name"
        spans = [span for value, span in places if value == url] or [start_of(config_file)]
        findings += [Finding(span, message, quote=url, rule="navigation") for span in spans]
    yield Verdict(config_file, findings=findings)


def _written_entries(config_file: Path) -> Iterator[tuple[str, Span]]:
    """The values of a file's `nav`, with their places. A file with none may inherit them."""
    source = read(config_file)
    document = source.span(0, len(source.text))
    if own := yaml_places.values_under(document, "nav"):
        yield from own
        return
    for parent, _ in yaml_places.values_under(document, "INHERIT"):
        yield from _written_entries(Path(os.path.normpath(config_file.parent / parent)))


def _is_relative(url: str) -> bool:
    return not (urlsplit(url).scheme or url.startswith("/"))
