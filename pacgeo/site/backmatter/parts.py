"""Cutting a long book into parts, and giving them pages that no author wrote."""

from collections.abc import Sequence
from html import escape
from typing import TypeVar

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File
from mkdocs.structure.pages import Page

from pacgeo.book.chapter import Address, Chapter
from pacgeo.site.config import language_tag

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
        before, self._sources[file] = self._sources.get(file), chapters
        return before != chapters


def address_of(stem: str, config: MkDocsConfig) -> Address:
    file = File(f"{stem}.md", None, config.site_dir, config.use_directory_urls)
    return Address(file.src_uri, file.url, file.dest_uri)


def offshoot(host: Page, address: Address, title: str, html: str, config: MkDocsConfig) -> Page:
    """A page that other plugins take for `host`, since they were told of no other."""
    places = host.file.src_dir, config.site_dir, config.use_directory_urls
    page = Page(escape(title), File(host.file.src_uri, *places, dest_uri=address.file), config)
    page.meta, page.markdown, page.edit_url = {"lang": language_tag(config, host)}, "", None
    page.content = f"<h1>{escape(title)}</h1>{html}"
    return page
