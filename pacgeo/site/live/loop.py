"""Live preview: run again only what an edit can affect, and show findings in the browser."""

import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from mkdocs.exceptions import ConfigurationError
from mkdocs.structure.pages import Page

from pacgeo.book.chapter import STORY
from pacgeo.check import report
from pacgeo.page.source.files import is_notebook, is_page, walk
from pacgeo.site import theme
from pacgeo.site.building.modes import UNCHECKED, ServeMode
from pacgeo.site.config import root_of
from pacgeo.site.files import story_files
from pacgeo.site.live import failures, marking, panel
from pacgeo.site.live.saves import Saves
from pacgeo.site.patches import live_server
from pacgeo.site.patches.page_steps import render_page, write_page
from pacgeo.workers.layout import GENERATOR
from pacgeo.workers.stamps import Stamp, stamp

POLL = 0.01  # seconds
REST = 19  # times as long as a sweep took, so that sweeps take a twentieth of the time
LONGEST_REST = 2  # seconds
GRACE = 0.5  # seconds for which a page may run before browsers reload just to say so


class Live:
    def __init__(self, mode: ServeMode, server: Any, build: Callable[[], None]) -> None:
        self.mode, self.server, self.build = mode, server, build
        self.failure: list[str] = []  # why the last build stopped, if it did
        self.behind: set[Path] = set()  # the pages that browsers know to be out of date
        self.lock = threading.Lock()  # on the book, which requests read from their own threads
        self.layout = self._layout()
        self.own_code = _own_code()
        config = mode.assembly.config
        self.saves = Saves([Path(config.docs_dir), root_of(config) / STORY])
        self.next_sweep = 0.0

    def take_over(self) -> None:
        live_server.take_over(self.server, step=self._step, amend=self._with_findings)

    def _step(self) -> None:
        """Start the pages that were edited, and publish the verdicts that have arrived."""
        checker, known = self.mode.checker, self.mode.assembly.paths
        checker.start(checker.outdated(path for path in self.saves.take() if path in known))
        layout = self._sweep() if time.monotonic() > self.next_sweep else self.layout
        arrived = checker.collect(POLL)
        while more := checker.collect(0):
            arrived += more
        # Drop verdicts that are out of date already: an editor may empty a file before writing it.
        arrived = [path for path in arrived if path not in checker.outdated([path])]
        if layout != self.layout or (arrived and self.failure):
            self.layout = layout
            self._publish(self._build)
        elif arrived:
            self._publish(partial(self._update, arrived))
        elif not self.behind >= self._running(GRACE):
            with live_server.changing(self.server), self.lock:
                self.behind = self._running()

    def _running(self, seconds: float = 0) -> set[Path]:
        """The book's pages that have been out of date for at least this long."""
        behind, now = self.mode.checker.behind, time.monotonic()
        slow = (path for path, since in behind.items() if now - since >= seconds)
        return {path for path in slow if path in self.mode.assembly.paths}

    def _build(self) -> None:
        last = self.mode.assembly
        self.build()
        if self.mode.assembly is last:
            raise ConfigurationError(UNCHECKED)

    def _sweep(self) -> dict[Path, Stamp]:
        """Look at every file, start the pages that are out of date, and return the layout."""
        began = time.thread_time()
        if (own_code := _own_code()) != self.own_code:
            self.own_code = own_code
            report.announce("pacgeo's checker or plugin changed; restart the server to use it")
        checker = self.mode.checker
        checker.start(checker.outdated(self.mode.assembly.paths))
        layout = self._layout()
        spent = time.thread_time() - began
        self.next_sweep = time.monotonic() + min(REST * spent, LONGEST_REST)
        return layout

    def _layout(self) -> dict[Path, Stamp]:
        """What needs a whole build when it changes: which pages exist, and every other file."""
        config = self.mode.assembly.config
        folders = [config.docs_dir, config.theme.custom_dir, theme.FOLDER]
        files = [*story_files(config), Path(config.config_file_path)]
        for place in map(Path, filter(None, [*folders, *config.watch])):
            files += walk(place) if place.is_dir() else [place]
        pages = self.mode.assembly.paths
        # A page has no stamp here, since an edit within it needs only `_update`.
        return {path: None if path in pages or is_page(path) else stamp(path) for path in files}

    def _update(self, paths: list[Path]) -> None:
        """Write these pages again, and what rests on them; or all, if the navigation changes."""
        assembly = self.mode.assembly
        by_path = assembly.book().by_path
        pages = [assembly.pages[by_path[path].address.name] for path in paths if path in by_path]
        before = [_seen_by_others(page) for page in pages]
        for page in pages:
            render_page(page, assembly.config, assembly.files)
        if before != [_seen_by_others(page) for page in pages]:
            self._build()
            return
        pages += [page for page in assembly.cross_refer() if page not in pages]
        self.mode.review()
        documents = assembly.files.documentation_pages(inclusion=assembly.included)
        for page in pages + assembly.fill_ledgers():
            write_page(page, assembly.config, documents, assembly.nav, assembly.env)
        if any(map(is_notebook, paths)):  # whose downloads are static files
            assembly.files.copy_static_files(dirty=True, inclusion=assembly.included)
        assembly.write_shared_files()

    def _publish(self, change: Callable[[], None]) -> None:
        with live_server.changing(self.server), self.lock:
            self.failure = failures.of(change)
            self.behind = self._running()

    def _with_findings(self, file: str, html: str) -> str:
        """A page as the browser gets it. Its findings' numbers change with those of other pages."""
        with self.lock:
            if self.failure:
                listed = panel.of_failure(self.failure)
            else:
                book = self.mode.assembly.book()
                if chapter := book.by_file.get(file):
                    findings = panel.of_chapter(panel.numbered(self.mode.verdicts), chapter)
                    html = marking.marked(html, chapter, findings)
                listed = panel.of_findings(self.mode.verdicts, book, chapter, self.behind)
        # Instant navigation swaps what is within <main>, and the list must go with its marks.
        end = html.rfind("</main>" if "</main>" in html else "</body>")
        return html + listed if end < 0 else html[:end] + listed + html[end:]


def _seen_by_others(page: Page) -> list[object]:
    """What other pages show of this one, or their navigation rests on."""
    keys = ("lang", "translates", "export", "draft", "nav_translations")
    return [page.title, *map(page.meta.get, keys)]


def _own_code() -> list[Stamp]:
    """Stamps of the parts of pacgeo that this process has loaded, and cannot load again."""
    return [stamp(path) for folder in GENERATOR for path in folder.rglob("*.py")]
