"""Cutting a long book into parts, and giving them pages that no author wrote."""

from collections.abc import Sequence
from html import escape
from typing import TypeVar

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File
from mkdocs.structure.pages import Page

from pacgeo.book.chapter import Address, Chapter
from pacgeo.site.config import language_tag
from pacgeo.site.files import address_of

LONG_BOOK = 80  # pages in an edition, past which nothing lists them all at once

T = TypeVar("T")


def cut(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


class Made:
    """Remembers from which chapters each file was made. An edit replaces a page's chapter."""

    def __init__(self) -> None:
        self._sources: dict[str, Sequence[Chapter]] = {}

    def renew(self, file: str, chapters: Sequence[Chapter]) -> bool:
        """Whether `file` has to be made again, which the caller then does."""
        before = self._sources.get(file)
        self._sources[file] = chapters
        return before != chapters


def address_named(stem: str, config: MkDocsConfig) -> Address:
    """The address that a page `stem.md` would have."""
    return address_of(File(f"{stem}.md", None, config.site_dir, config.use_directory_urls))


def new_page(host: Page, address: Address, title: str, config: MkDocsConfig) -> Page:
    """A new page that has only its heading so far.

    It takes its source file's name from `host`, since other plugins know only the book's pages.
    """
    places = host.file.src_dir, config.site_dir, config.use_directory_urls
    page = Page(escape(title), File(host.file.src_uri, *places, dest_uri=address.file), config)
    page.meta = {"lang": language_tag(config, host)}
    page.markdown = ""
    page.edit_url = None
    page.content = f"<h1>{escape(title)}</h1>"
    return page
