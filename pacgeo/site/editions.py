"""A page in its own edition's frame: that edition's navigation, title and interface words."""

import copy
from html import escape
from importlib.resources import files
from typing import Any

from mkdocs.config.defaults import MkDocsConfig

from pacgeo.book.book import Book
from pacgeo.book.words import Words, words_in


def config_for(edition: Book, config: MkDocsConfig) -> MkDocsConfig:
    """What the theme's templates are given in place of the book's configuration."""
    words = words_in(edition.language)
    theme = dict(config.theme)
    if isinstance(theme.get("palette"), list):
        theme["palette"] = [_with_toggle_in(words, option) for option in theme["palette"]]
    theme["language"] = _materials_language(edition.language)
    own = copy.copy(config)
    own.update(theme=theme, site_name=escape(edition.title, quote=False))
    own.update(site_description=escape(edition.description))
    return own


def _with_toggle_in(words: Words, option: dict[str, Any]) -> dict[str, Any]:
    """One of Material's palettes, with its switch for light and dark labelled in `words`."""
    if "toggle" not in option:
        return option
    name = words["to light" if option.get("scheme") == "slate" else "to dark"]
    return option | {"toggle": option["toggle"] | {"name": name}}


def _materials_language(tag: str) -> str:
    """The nearest language that Material has words in."""
    for language in (tag, tag[:2]):
        if files("material").joinpath(f"templates/partials/languages/{language}.html").is_file():
            return language
    return "en"
