"""A site that offers its book for download. One build makes both, so neither is ever the older."""

import os
from collections.abc import Callable, Mapping

from mkdocs.exceptions import ConfigurationError
from mkdocs.utils import write_file

from pacgeo.book import contents
from pacgeo.book.book import Book
from pacgeo.site.building.modes import BuildMode
from pacgeo.site.offers import DownloadOffer
from pacgeo.workers.pool import Pool

Exporter = Callable[[Book, str], Mapping[str, bytes]]  # an edition's files, by their suffixes


class BuildWithDownloads(BuildMode):
    def __init__(self, pool: Pool, export: Exporter) -> None:
        super().__init__(pool)
        self._export = export

    def review(self) -> None:
        super().review()
        book = self.assembly.book()
        for tag in book.editions:
            if any(each.exported for each in contents.chapters(book.edition(tag).contents)):
                self._offer(book, tag)

    def _offer(self, book: Book, tag: str) -> None:
        edition = book.edition(tag)
        home = book.home_of(tag) or edition.chapters[0]
        page = self.assembly.pages[home.address.name]
        files = {}
        for suffix, data in self._export(book, tag).items():
            name = f"book-{tag}{suffix}"
            if name in book.files:
                raise ConfigurationError(f"--exports would replace {book.files[name]}; rename it")
            write_file(data, os.path.join(self.assembly.config.site_dir, name))
            files[suffix] = name
        offer = DownloadOffer(tag, edition.title, files, page)
        self.assembly.offers[tag] = offer
        page.content = f"{page.content}\n{offer.on_home_page()}"
