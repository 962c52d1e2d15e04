"""On paper, "Table 1" and "b = 0.32" stay on one line, and a tied negative number has a minus."""

import re

from bs4 import Tag
from bs4.element import NavigableString

from pacgeo.notation.numerals.language import in_any

_NO_BREAK = "\N{NO-BREAK SPACE}"
# The number may stand in the next element, as a tie does, and the symbol in the last.
_LABEL = re.compile(rf"({in_any('labels')})\s(?=[0-9]|$)")
_RELATION = re.compile(r"\s([=≈<>≤≥±])\s(?=[-−.0-9]|$)")
_HYPHEN = re.compile(r"(?<![\w%)])-(?=\.?[0-9])")
_VERBATIM = ["code", "pre", "math", "svg", "style"]


def bind(page: Tag) -> None:
    for text in _prose(page):
        new = _LABEL.sub(rf"\1{_NO_BREAK}", text)
        new = _RELATION.sub(rf"{_NO_BREAK}\1{_NO_BREAK}", new)
        if new != text:
            text.replace_with(new)


def sign_ties(page: Tag) -> None:
    for tie in page.select("[data-tie]"):
        for text in _prose(tie):
            text.replace_with(_HYPHEN.sub("−", text))


def _prose(element: Tag) -> list[NavigableString]:
    texts = (each for each in element.strings if isinstance(each, NavigableString))
    return [text for text in texts if not text.find_parent(_VERBATIM)]
