"""Which book and which pages a command means."""

import os
from collections.abc import Sequence
from pathlib import Path

from pacgeo.check.warm_up import for_pages
from pacgeo.cli.failures import Misuse, using_config
from pacgeo.page.source.files import is_page, pages_under
from pacgeo.site import home
from pacgeo.workers.pool import Pool


def required() -> Path:
    """The `mkdocs.yml` in this folder or above it, for a command that cannot do without one."""
    if found := home.nearest():
        return found
    raise Misuse(
        "no mkdocs.yml here or above; name one with -f, or start a book with `pacgeo new DIR`"
    )


def for_check(paths: Sequence[Path]) -> Path | None:
    """The `mkdocs.yml` by which to check `paths`, or None to check them as loose pages.

    One in this folder always counts. One elsewhere counts only if its book has some of the pages.
    """
    nearest = home.nearest()
    if nearest and nearest.parent == Path():
        return nearest
    pages = named_pages(paths) if paths else pages_under(Path.cwd())
    if not pages:
        return nearest
    with using_config(nearest or Path(home.NAMES[0])):
        return home.of_pages(pages)


def for_article(pages: Sequence[Path]) -> Path:
    """The `mkdocs.yml` whose book has `pages`; or else the nearest, which will refuse them."""
    with using_config(home.nearest() or Path(home.NAMES[0])):
        found = home.of_pages(pages) or home.nearest(pages[0].parent) or home.nearest()
    if found:
        return found
    raise Misuse(
        "an article is made from a book's pages, and there is no mkdocs.yml here or above; "
        "move the page into a folder docs/, and beside that write a mkdocs.yml "
        "with the line `site_name: Reports`"
    )


def named_pages(paths: Sequence[Path]) -> list[Path]:
    """The pages that these files and folders hold, each once and by its absolute path."""
    pages = [Path(os.path.abspath(page)) for path in paths for page in _pages_at(path)]
    return list(dict.fromkeys(pages))


def _pages_at(path: Path) -> list[Path]:
    if path.is_dir():
        if pages := pages_under(path):
            return pages
    elif is_page(path):
        return [path]
    raise Misuse(f"{path} holds no page; name Markdown files, notebooks or their folders")


def root_of(config_file: Path | None) -> Path:
    """The folder in which pages run: the book's, or else the current one."""
    return Path(os.path.abspath(config_file.parent if config_file else "."))


def warm_up(pool: Pool, config_file: Path | None, pages: Sequence[Path] = ()) -> None:
    """Start the pool on the pages' imports, before MkDocs is loaded and can list the pages."""
    root = root_of(config_file)
    for_pages(pool, pages or pages_under(root / "docs"), root)
