"""Finding the `mkdocs.yml` that a command means. It is light to import."""

import os
from collections.abc import Sequence
from pathlib import Path

NAMES = ("mkdocs.yml", "mkdocs.yaml")


def nearest(folder: Path = Path()) -> Path | None:
    """In `folder` or above it, by its path from here."""
    absolute = Path(os.path.abspath(folder))
    for each in (absolute, *absolute.parents):
        for file in (each / name for name in NAMES):
            if file.is_file():
                return Path(os.path.relpath(file)) if each.anchor == Path.cwd().anchor else file
    return None


def of_pages(pages: Sequence[Path]) -> Path | None:
    """Of the book that has any of `pages`. Others only happen to lie in a folder below one."""
    for file in dict.fromkeys([nearest(), nearest(pages[0].parent)]):
        if file and not set(_pages_of(file)).isdisjoint(pages):
            return file
    return None


def _pages_of(file: Path) -> list[Path]:
    from mkdocs.config import load_config

    from pacgeo.site.files import pages_of

    return pages_of(load_config(str(file)))
