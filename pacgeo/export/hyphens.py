"""Soft hyphens in English prose. A new profile of Chromium has no dictionary to find them by."""

import copy
import re
from functools import cache

from bs4 import Tag
from bs4.element import NavigableString
from pyphen import Pyphen

from pacgeo.export.steps.xhtml import classes

_SOFT_HYPHEN = "\u00ad"
# Six or more small letters. A name, a compound or part of an address is never broken, since a
# reader could take the hyphen for part of it.
_WORD = re.compile(r"(?<![\w/.@\u00ad-])[a-z]{6,}(?![\w/@\u00ad-]|\.\w)")
_JUSTIFIED = {"p", "li"}
_KEPT_WHOLE = {"code", "pre", "kbd", "samp", "var", "math", "table", "figure"}
_KEPT_WHOLE_CLASSES = {"admonition-title", "pg-ledger"}


def hyphenated(page: Tag, language: str) -> Tag:
    """A copy of a page, with the places marked at which a long word may end a line."""
    page = copy.copy(page)
    _mark(page, language, justified=False)
    return page


def _mark(tag: Tag, language: str, justified: bool) -> None:
    if tag.name in _KEPT_WHOLE or not _KEPT_WHOLE_CLASSES.isdisjoint(classes(tag)):
        return
    language = str(tag.get("lang") or language)
    is_english = language.lower().partition("-")[0] == "en"
    justified = justified or tag.name in _JUSTIFIED
    for child in list(tag.children):
        if isinstance(child, Tag):
            _mark(child, language, justified)
        elif isinstance(child, NavigableString) and justified and is_english:
            child.replace_with(_WORD.sub(lambda word: _divided(word[0], language), child))


@cache
def _divided(word: str, language: str) -> str:
    return str(_dictionary(language).inserted(word, _SOFT_HYPHEN))


@cache
def _dictionary(language: str) -> Pyphen:
    return Pyphen(lang="en_GB" if language.lower() == "en-gb" else "en_US", left=3, right=3)
