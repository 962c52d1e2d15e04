"""One MkDocs build, gathering its pages into a `Book` and writing what the whole book makes."""

import itertools
import re
from functools import cached_property
from html import escape, unescape
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import write_file

from pacgeo.book import cross_references, fonts, maths, rules
from pacgeo.book.book import Book
from pacgeo.book.chapter import Chapter, is_exported
from pacgeo.check.verdict import Verdict
from pacgeo.page.source.files import is_notebook
from pacgeo.run.plotly import element
from pacgeo.site import assets, editions, navigation
from pacgeo.site.attachments import Attachments
from pacgeo.site.backmatter import ledger, parts, search
from pacgeo.site.backmatter.contents import Contents
from pacgeo.site.config import language_tag, words
from pacgeo.site.files import Inclusion, address_of, pages_of, path_of
from pacgeo.site.notebooks import addresses, publishing
from pacgeo.site.offers import DownloadOffer
from pacgeo.site.patches import jupyter_plugin, material_search, material_toc, page_title
from pacgeo.site.patches.page_steps import write_page

_PERMALINK_TITLE = re.compile(r'(<a class="headerlink" href="[^"]*" title=")[^"]*')


class Assembly:
    # MkDocs makes these as it goes.
    files: Files
    nav: Navigation
    env: Environment

    def __init__(self, config: MkDocsConfig, included: Inclusion, *, reveal: bool) -> None:
        self.config, self.included, self._reveal = config, included, reveal
        self.paths = dict.fromkeys(pages_of(config, included))  # of the pages to check
        self.pages: dict[str, Page] = {}  # by name, as are the chapters
        self.chapters: dict[str, Chapter] = {}
        self.offers: dict[str, DownloadOffer] = {}  # by edition
        self._book: Book | None = None  # made when asked for, and dropped when a chapter changes
        self._judge = rules.Judge()
        self._frames: dict[str, dict[str, Any]] = {}  # by edition
        self._contents: dict[str, Contents] = {}  # of the long editions
        self._ledgers: list[ledger.Ledger] = []
        self._indexes: list[search.Index] = []

    def add(self, page: Page, verdict: Verdict, html: str) -> Chapter:
        """Weave a page that Markdown has rendered, in place of any earlier rendering of it."""
        config = self.config
        if verdict.page and is_notebook(verdict.path):
            html = publishing.finished(html, verdict.path, config, words(config, page))
            html = addresses.from_its_folder(html, page.file, self.files)
            if jupyter_plugin.written_options(config).get("ignore_h1_titles"):
                page_title.amend(page, lambda _: "")
        _make_titles_plain(page, verdict)
        material_toc.keep_whole(page.toc)
        language = language_tag(config, page)
        if language != language_tag(config):
            html = _PERMALINK_TITLE.sub(rf"\1{words(config, page)['permalink']}", html)
        address = address_of(page.file)
        title = unescape(str(page.title))
        meta = {"reveal": self._reveal, **page.meta}
        chapter = Chapter.of(address, title, language, meta, verdict, html)
        self.pages[address.name] = page
        self._put(chapter)
        return chapter

    def _put(self, chapter: Chapter) -> None:
        self.chapters[chapter.address.name] = chapter
        self._book = None

    def book(self) -> Book:
        if self._book:
            return self._book
        config = self.config
        listed = [page.file.src_uri for page in self.nav.pages]
        order = dict.fromkeys([*listed, *self.chapters])
        self._book = Book(
            title=unescape(config.site_name),
            language=language_tag(config),
            chapters=[self.chapters[name] for name in order if name in self.chapters],
            contents=list(navigation.as_contents(self.nav.items, self.chapters)),
            files=self._published,
            drafts=self._drafts,
            base=unquote(urlsplit(config.site_url or "").path).rstrip("/") + "/",
            description=config.site_description or "",
            author=config.site_author or "",
            site_url=config.site_url or "",
        )
        return self._book

    @cached_property
    def _published(self) -> dict[str, Path]:
        files = (file for file in self.files if self.included(file.inclusion))
        return {file.dest_uri: path_of(file, self.config) for file in files}

    @cached_property
    def _drafts(self) -> dict[str, str]:
        files = (file for file in self.files if file.inclusion is InclusionLevel.DRAFT)
        return {file.dest_uri: file.src_uri for file in files}

    @cached_property
    def attachments(self) -> Attachments:
        files = (file for file in self.files if self.included(file.inclusion))
        return Attachments(files, self.config)

    def cross_refer(self) -> list[Page]:
        """Resolve references to other pages' equations, and return the pages that this changes."""
        changed = []
        for chapter in list(cross_references.renewed(self.book())):
            self._put(chapter)
            page = self.pages[chapter.address.name]
            page.content = chapter.html
            changed.append(page)
        return changed

    def judge(self) -> list[Verdict]:
        config_file = Path(self.config.config_file_path).absolute()
        return [
            *self._judge.verdicts(self.book()),
            *navigation.dead_entries(self.book(), config_file),
        ]

    def arrange(self) -> None:
        """Settle the reading order, and what each edition's pages are framed with."""
        book = self.book()
        if len(book.editions) > 1:
            for tag in book.editions:
                edition = book.edition(tag)
                nav = navigation.of_edition(edition, self.pages, book.home_of(tag))
                config = self.config
                if tag != book.language:
                    config = editions.config_for(edition, config)
                self._frames[tag] = {"nav": nav, "config": config}
        elif not all(is_exported(page.meta) for page in self.nav.pages):
            navigation.chain(self.nav.pages)
        for tag in book.editions:
            nav = self._frames[tag]["nav"] if tag in self._frames else self.nav
            if len(nav.pages) > parts.LONG_BOOK:
                self._contents[tag] = Contents(nav, tag, self.config)
        self._ledgers = ledger.of_book(book, self.pages, self.config)
        self._indexes = [search.Index(book, tag) for tag in book.editions]

    def frame(self, page: Page) -> dict[str, Any]:
        """What a page's template gets in place of the whole book's navigation and configuration."""
        book = self.book()
        tag = book.language
        frame: dict[str, Any] = {}
        if chapter := self.chapters.get(page.file.src_uri):
            tag = book.edition_of(chapter)
            frame |= self._frames.get(tag, {})
        if tag in self._contents:
            frame["nav"] = self._contents[tag].around(page)
        return frame

    def publish_excerpt(self, post: Page, html: str) -> str:
        """Weave the excerpt of a blog's post, which is to stand in a list of posts."""
        whole = self.chapters[post.file.src_uri]
        part = whole.woven_again(html, cross_references.from_anywhere(whole, self.book()))
        return re.sub(r' id="(?:tie|fold)-\d+"', "", part.html)  # or the excerpts' ids would clash

    def pages_by_path(self) -> dict[Path, Page]:
        """Every page, rendered or not. MkDocs has yet to make those that no navigation lists."""
        config = self.config
        files = self.files.documentation_pages(inclusion=self.included)
        return {path_of(file, config): file.page or Page(None, file, config) for file in files}

    def fill_ledgers(self) -> list[Page]:
        """Complete each edition's ledger, and return their pages."""
        for each in self._ledgers:
            each.fill(self.chapters)
        return [each.page for each in self._ledgers]

    def write_shared_files(self) -> None:
        """Write the back matter, the maths font and Plotly, as far as each is missing or stale."""
        site = Path(self.config.site_dir)
        ledgers = (page for each in self._ledgers for page in each.changed_parts(self.chapters))
        listings = [each.page for each in self._contents.values() if not _is_written(each.page)]
        for page in itertools.chain(ledgers, listings):
            write_page(page, self.config, [], self.nav, self.env)
        for index in self._indexes:
            for stem, text in index.changed_parts(self.chapters):
                write_file(text.encode(), str(site / f"{stem}.json"))
                if material_search.is_offline(self.config):
                    write_file(f"var __index = {text}".encode(), str(site / f"{stem}.js"))
        font = site / fonts.URI
        if not font.exists() and any("<math" in each.html for each in self.chapters.values()):
            write_file(fonts.math_font(), str(font))
        self._write_plotly(site / assets.PLOTLY)

    def _write_plotly(self, copy: Path) -> None:
        pages = (each.lean for each in self.chapters.values())
        is_missing = not copy.exists() and any(element.OPENING in html for html in pages)
        if is_missing and (script := element.library()):
            write_file(script.read_bytes(), str(copy))


def _make_titles_plain(page: Page, verdict: Verdict) -> None:
    """Turn formulas into text in the titles that the theme shows outside the article."""
    headings = list(page.toc)
    for heading in headings:  # which grow meanwhile
        heading.title = maths.plain_title(heading.title, verdict.page)
        headings += heading.children
    page_title.amend(page, lambda title: maths.plain_title(title, verdict.page))
    if "title" in page.meta:  # themes take a title for HTML
        page.meta["title"] = escape(unescape(str(page.meta["title"])), quote=False)


def _is_written(page: Page) -> bool:
    return Path(page.file.abs_dest_path).exists()
