"""Why a book is being built, which decides what a finding does and where the site goes."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort, ConfigurationError
from mkdocs.structure.files import Files, InclusionLevel
from mkdocs.structure.pages import Page
from mkdocs.utils import CountHandler

from pacgeo.book.chapter import STORY
from pacgeo.book.rules import leftover
from pacgeo.check import report
from pacgeo.check.checker import Checker, LiveChecker
from pacgeo.check.settings import Settings
from pacgeo.check.verdict import Verdict
from pacgeo.site.building.assembly import Assembly
from pacgeo.site.building.staging import Staging
from pacgeo.site.files import generated_pages, is_authored, path_of
from pacgeo.site.notebooks.download import DOWNLOAD
from pacgeo.workers.pool import Pool

MAX_NAMED = 6  # of the files that a build left out
UNCHECKED = "it would build unchecked; add `- pacgeo` under `plugins:`"


class Failed(Abort):
    """The book has findings. Click prints this even under --quiet, and exits with status 1."""


def require_clean(verdicts: Sequence[Verdict]) -> None:
    if report.findings_of(verdicts):
        raise Failed(report.as_text(verdicts))


def _left_out(assembly: Assembly) -> str:
    """One line that names what a build did not publish, though it might have."""
    drafts = [name for name in assembly.book().drafts.values() if not name.endswith(DOWNLOAD)]
    kinds = {"as drafts": drafts, "as no page links to them": assembly.attachments.left_out}
    clauses = []
    for reason, names in kinds.items():
        more = f" and {len(names) - MAX_NAMED} more" if names[MAX_NAMED:] else ""
        if names:
            clauses.append(f"{reason}: {', '.join(names[:MAX_NAMED])}{more}")
    return f"Left out {'; and '.join(clauses)}" if clauses else ""


class Mode:
    """The steps of a build. The plugin calls the public ones in the order in which they stand."""

    assembly: Assembly
    verdicts: Sequence[Verdict] = ()  # of the last review
    _included = staticmethod(InclusionLevel.is_included)  # which files are part of the site

    def __init__(self, pool: Pool) -> None:
        self.checker = Checker(Settings(), pool)

    def begin(self, config: MkDocsConfig, settings: Settings) -> None:
        """Make the assembly. The last build's verdicts are kept, unless the settings changed."""
        self.assembly = Assembly(config, self._included, reveal=settings.reveal)
        if settings != self.checker.settings:
            self.checker = type(self.checker)(settings, self.checker.pool)

    def admit(self, files: Files) -> None:
        """Have the pages that plugins added or wrote over checked too."""
        assembly = self.assembly
        pages = list(filter(is_authored, files.documentation_pages(inclusion=assembly.included)))
        assembly.paths |= dict.fromkeys(path_of(file, assembly.config) for file in pages)
        self.checker.take_generated(generated_pages(pages, assembly.config))

    def verdict(self, path: Path) -> Verdict:
        """The verdict from which to render a page."""
        return self.checker.wait([path])[0]

    def review(self) -> None:
        """Judge the book, now that its pages are rendered."""
        self.assembly.cross_refer()
        self.verdicts = self.assembly.judge()

    def judge_frame(self, page: Page, output: str) -> None:
        """Judge what the theme and other plugins put around a page's own content."""
        chapter = self.assembly.chapters.get(page.file.src_uri)
        if not chapter or chapter.verdict.broken:
            return
        frame = output.replace(page.content or "", "")
        found = leftover.in_frame(frame, chapter, self.assembly.book())
        if findings := [replace(each, rule="leftover") for each in found]:
            self.verdicts = [*self.verdicts, Verdict(chapter.verdict.path, findings=findings)]

    def finish(self) -> None:
        self.assembly.write_shared_files()

    def close(self) -> None:
        """Clean up, however the build ended."""


class BuildMode(Mode):
    """All or nothing: the site is written aside, and takes the old one's place if all went well."""

    _staging: Staging | None = None

    def begin(self, config: MkDocsConfig, settings: Settings) -> None:
        site, root = Path(config.site_dir).resolve(), settings.root.resolve()
        if root.is_relative_to(site) or site.is_relative_to(root / STORY) or site.is_file():
            raise ConfigurationError(f"building into {site} would replace your files; name another")
        self.checker = Checker(settings, self.checker.pool)  # so that every page runs again
        super().begin(config, settings)
        self.checker.start(list(self.assembly.paths))
        self._staging = Staging(site)
        self._site_dir = config.site_dir
        config.site_dir = str(self._staging.folder)
        self._warnings = CountHandler(level=logging.WARNING)
        logging.getLogger("mkdocs").addHandler(self._warnings)

    def admit(self, files: Files) -> None:
        super().admit(files)
        self.checker.start(self.checker.outdated(self.assembly.paths))

    def review(self) -> None:
        super().review()
        require_clean(self.verdicts)

    def finish(self) -> None:
        require_clean(self.verdicts)  # `judge_frame` may have found more
        super().finish()
        # Under --strict, MkDocs gives up only after its last event.
        will_fail = self.assembly.config.strict and self._warnings.get_counts()
        if self._staging and not will_fail:
            self._staging.publish()
            if line := _left_out(self.assembly):
                report.announce(line)
        self.close()

    def close(self) -> None:
        if self._staging:
            logging.getLogger("mkdocs").removeHandler(self._warnings)
            self._staging.discard()
            self._staging = None
            self.assembly.config.site_dir = self._site_dir


class CheckMode(Mode):
    """Nothing is written, and only the pages that are asked for are run."""

    def __init__(self, pool: Pool, adjust: Callable[[Settings], Settings] = replace) -> None:
        super().__init__(pool)
        self._adjust = adjust

    def begin(self, config: MkDocsConfig, settings: Settings) -> None:
        super().begin(config, self._adjust(settings))


class ServeMode(Mode):
    """Findings stop nothing, and a verdict lasts until the live loop finds it out of date."""

    checker: LiveChecker
    _included = staticmethod(InclusionLevel.is_in_serve)
    _announced: frozenset[str] = frozenset()  # the findings that the terminal has shown

    def __init__(self, pool: Pool) -> None:
        self.checker = LiveChecker(Settings(), pool)

    def admit(self, files: Files) -> None:
        super().admit(files)
        unjudged = [path for path in self.assembly.paths if path not in self.checker.verdicts]
        self.checker.interim(unjudged)

    def verdict(self, path: Path) -> Verdict:
        return self.checker.verdicts[path]  # its last, even while it runs again

    def review(self) -> None:
        super().review()
        entries = list(map(report.describe, report.findings_of(self.verdicts)))
        fresh = [each for each in entries if each not in self._announced]
        self._announced = frozenset(entries)
        if fresh or not self.checker.pool.pending:
            report.announce("\n".join([*fresh, report.summary(self.verdicts)]))
