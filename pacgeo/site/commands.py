"""What the `pacgeo` command asks of MkDocs."""

import contextlib
import os
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import cast

from mkdocs.commands.build import build as mkdocs_build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import ConfigurationError

from pacgeo.book import cross_references, rules
from pacgeo.book.book import Book
from pacgeo.check import report
from pacgeo.check.verdict import Verdict
from pacgeo.site.building.downloads import BuildWithDownloads, Exporter
from pacgeo.site.building.modes import UNCHECKED, BuildMode, CheckMode, require_clean
from pacgeo.site.patches import page_steps
from pacgeo.site.plugin import PacgeoPlugin
from pacgeo.workers.pool import Pool


def load(file: Path, site_dir: Path | None = None) -> tuple[MkDocsConfig, PacgeoPlugin]:
    config = load_config(str(file), site_dir=os.path.abspath(site_dir) if site_dir else None)
    plugin = config.plugins.get("pacgeo")
    if not isinstance(plugin, PacgeoPlugin):
        raise ConfigurationError(UNCHECKED)
    return config, plugin


def build(
    file: Path, site_dir: Path | None, pool: Pool, export: Exporter | None = None
) -> tuple[Path, Sequence[Verdict]]:
    """Publish the book; return where it went, and the verdicts, which are all clean."""
    if site_dir and _is_foreign(site_dir) and not _is_books_site_dir(site_dir, file):
        raise ConfigurationError(
            f"{site_dir} holds files that MkDocs did not build, and building would delete them; "
            "name an empty folder"
        )
    config, plugin = load(file, site_dir)
    config.plugins.on_startup(command="build", dirty=False)
    plugin.mode = BuildWithDownloads(pool, export) if export else BuildMode(pool)
    try:
        mkdocs_build(config)
    finally:
        config.plugins.on_shutdown()
    return Path(config.site_dir), plugin.mode.verdicts


def _is_foreign(folder: Path) -> bool:
    """Whether a folder holds something other than a site that MkDocs built."""
    # MkDocs writes a packed sitemap, and its themes name MkDocs in their pages.
    pages = (page.read_bytes().lower() for page in folder.glob("*.html") if page.is_file())
    is_site = (folder / "sitemap.xml.gz").exists() and any(b"mkdocs" in page for page in pages)
    return not is_site and any(folder.glob("[!.]*"))


def _is_books_site_dir(folder: Path, file: Path) -> bool:
    return folder.resolve() == Path(load_config(str(file)).site_dir).resolve()


def inspect(file: Path, mode: CheckMode, paths: Sequence[Path] = ()) -> list[Verdict]:
    """Judge `paths`, or the whole book, as a build would. `mode.assembly` then has the book."""
    with _prepared(file, mode):
        return _judged(mode, paths)


def checked_book(
    file: Path, pool: Pool, pages: Sequence[Path] = ()
) -> tuple[Book, Sequence[Verdict]]:
    """The book and its verdicts, which are all clean.

    Given `pages`, only they need be clean. The book then has just them and the pages they consult.
    """
    mode = CheckMode(pool)
    with _prepared(file, mode):
        _require_own(pages, mode)
        verdicts = _judged(mode, pages)
    require_clean(verdicts)
    return mode.assembly.book(), verdicts


def _require_own(pages: Sequence[Path], mode: CheckMode) -> None:
    own = mode.assembly.pages_by_path()
    if unknown := [page for page in pages if page not in own]:
        folder = report.shown(Path(mode.assembly.config.docs_dir))
        raise ConfigurationError(
            f"{report.shown(unknown[0])} is no page of this book; "
            f"name one that is in {folder}, and is neither excluded nor a draft"
        )


@contextlib.contextmanager
def _prepared(file: Path, mode: CheckMode) -> Iterator[None]:
    """A build that writes nothing, held where it would render its first page."""
    with tempfile.TemporaryDirectory(prefix="pacgeo-") as nowhere:
        config = load_config(str(file), site_dir=nowhere)
        if "pacgeo" not in config.plugins:
            config.plugins["pacgeo"] = PacgeoPlugin()
            config.plugins["pacgeo"].load_config({})
        config.plugins.on_startup(command="build", dirty=False)
        cast(PacgeoPlugin, config.plugins["pacgeo"]).mode = mode
        try:
            page_steps.prepare(config)
            yield
        finally:
            config.plugins.on_shutdown()


def _judged(mode: CheckMode, paths: Sequence[Path]) -> list[Verdict]:
    _render(mode, paths or list(mode.assembly.pages_by_path()))
    mode.review()
    judged = {verdict.path: verdict for verdict in mode.verdicts}
    # A named file may lie outside the book.
    outside = mode.checker.check([path for path in paths if path not in judged])
    judged |= {verdict.path: verdict for verdict in outside}
    return [judged[path] for path in paths] if paths else list(mode.verdicts)


def _render(mode: CheckMode, paths: Sequence[Path]) -> None:
    """Render these pages, and then the other pages on which their verdicts rest."""
    assembly, checker = mode.assembly, mode.checker
    unrendered = assembly.pages_by_path()

    def render(wanted: Sequence[Path]) -> None:
        pages = {path: unrendered.pop(path) for path in wanted if path in unrendered}
        checker.start(checker.outdated(path for path in pages if path in assembly.paths))
        for page in pages.values():
            page_steps.render_page(page, assembly.config, assembly.files)

    render(paths)
    book = assembly.book()
    consulted = [path for chapter in book.chapters for path in rules.consulted(chapter, book)]
    with_equations = cross_references.likely_holders(book, list(unrendered))
    render(consulted + with_equations)
