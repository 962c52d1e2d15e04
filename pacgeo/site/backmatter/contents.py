"""A long book's navigation: each page shows its surroundings, and one page lists them all."""

import copy
from collections.abc import Iterator, Sequence
from html import escape

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure import StructureItem
from mkdocs.structure.nav import Link, Navigation, Section
from mkdocs.structure.pages import Page
from mkdocs.utils import normalize_url

from pacgeo.site.backmatter import parts
from pacgeo.site.config import words

REACH = 12  # entries shown on each side of the one that holds the page


class Contents:
    def __init__(self, nav: Navigation, edition: str, config: MkDocsConfig) -> None:
        self._nav = nav
        address = parts.address_named(f"contents.{edition}".replace("/", "-"), config)
        title = words(config, nav.pages[0])["all pages"]
        self._link = Link(title, address.url)  # to the page that lists them all
        self._places = dict(_places(nav.items))
        self.page = parts.new_page(nav.pages[0], address, title, config)
        self.page.content = f"{self.page.content}{self._listing(nav.items)}"

    def around(self, page: Page) -> Navigation:
        """What stands for the whole navigation on `page`, whichever template draws it."""
        nav = copy.copy(self._nav)
        way = [*reversed(list(page.ancestors)), page]
        nav.items = self._near(nav.items, way)
        if nav.items[-1] is not self._link:
            nav.items.append(self._link)
        return nav

    def _near(
        self, items: Sequence[StructureItem], way: Sequence[StructureItem]
    ) -> list[StructureItem]:
        """The part of one level of the navigation that lies around `way[0]`.

        `way` leads from this level down to the page. Its sections are opened, and any other
        section becomes a link to its first page.
        """
        place = self._places.get(id(way[0]), 0) if way else 0
        width = 2 * REACH + 1
        # The first item is always shown, since it may be its section's own page.
        start = max(1, min(place - REACH, len(items) - width))
        near: list[StructureItem] = []
        for item in (*items[:1], *items[start : start + width]):
            if not isinstance(item, Section):
                near.append(item)
            elif way and item is way[0]:
                opened = copy.copy(item)
                opened.children = self._near(item.children, way[1:])
                near.append(opened)
            else:
                near.append(Link(item.title, next(_urls(item), self._link.url)))
        if len(near) < len(items):
            near.append(self._link)
        return near

    def _listing(self, items: Sequence[StructureItem]) -> str:
        lines = "".join(f"<li>{self._line(item)}</li>" for item in items)
        return f"<ul>{lines}</ul>"

    def _line(self, item: StructureItem) -> str:
        if isinstance(item, Section):
            return f"{item.title}{self._listing(item.children)}"
        url = normalize_url(next(_urls(item)), self.page)
        return f'<a href="{escape(url)}">{item.title}</a>'


def _places(items: Sequence[StructureItem]) -> Iterator[tuple[int, int]]:
    """Each item's id, and its place among its siblings."""
    for place, item in enumerate(items):
        yield id(item), place
        if isinstance(item, Section):
            yield from _places(item.children)


def _urls(item: StructureItem) -> Iterator[str]:
    if isinstance(item, Section):
        for child in item.children:
            yield from _urls(child)
    elif isinstance(item, Page | Link):
        yield item.url
