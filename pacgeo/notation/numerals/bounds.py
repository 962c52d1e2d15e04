"""What makes a number a bound, in signs or in words: `< 5`, `at least 5`, `5 个以上`."""

import operator
import re
from collections.abc import Callable
from fractions import Fraction

from pacgeo.notation.numerals.language import LANGUAGES

Comparison = Callable[[Fraction, Fraction], bool]

GAP = r"(?:\s|~|&nbsp;|\\[,;: ])"
COMPARISONS: dict[str, Comparison] = {
    "≤": operator.le,
    "≥": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
}

# In each table the first that matches wins, so "less than or equal to" precedes "less than".
_SIGNS = {
    "≤": r"<=|[≤⩽≦]|\\le(?:q|qslant)?(?![a-z])|&le;",
    "≥": r">=|[≥⩾≧]|\\ge(?:q|qslant)?(?![a-z])|&ge;",
    "<": r"[<＜]|\\lt(?![a-z])|&lt;",
    ">": r"[>＞]|\\gt(?![a-z])|&gt;",
}
SIGN = "|".join(_SIGNS.values())


def _words(spellings: str) -> str:
    """Whole words, of which a line may end between two, and the first may open a sentence."""
    return r"(?<![A-Za-z])(?i:{})(?![A-Za-z])".format(spellings.replace(" ", r"\s+"))


_OPENING = [(sign, re.compile(spellings)) for sign, spellings in _SIGNS.items()] + [
    (sign, re.compile(_words(spellings)))
    for language in LANGUAGES
    for sign, spellings in language.numerals.opening_bounds.items()
]
_CLOSING = [
    (sign, re.compile(rf"\s*{_words(spellings)}$"))
    for language in LANGUAGES
    for sign, spellings in language.numerals.closing_bounds.items()
]


def opening(text: str) -> tuple[str, int] | None:
    """The sign of the bound with which `text` begins, and where what it bounds does."""
    for sign, pattern in _OPENING:
        if bound := pattern.match(text):
            gap = re.compile(f"{GAP}*").match(text, bound.end())
            return sign, (gap or bound).end()
    return None


def closing(text: str) -> tuple[str, int] | None:
    """The sign of the bound with which `text` ends, and where that begins."""
    for sign, pattern in _CLOSING:
        if bound := pattern.search(text):
            return sign, bound.start()
    return None
