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
    """A pattern for these phrases as whole words, in any case, and even across a line's end."""
    return r"(?<![A-Za-z])(?i:{})(?![A-Za-z])".format(spellings.replace(" ", r"\s+"))


_OPENING = [(sign, re.compile(f"(?:{spellings}){GAP}*")) for sign, spellings in _SIGNS.items()]
_OPENING += [
    (sign, re.compile(f"{_words(spellings)}{GAP}*"))
    for language in LANGUAGES
    for sign, spellings in language.opening_bounds.items()
]
_CLOSING = [
    (sign, re.compile(rf"\s*{_words(spellings)}$"))
    for language in LANGUAGES
    for sign, spellings in language.closing_bounds.items()
]


def opening(text: str) -> tuple[str, int] | None:
    """The sign of a bound that begins `text`, and where the number starts: `< 5` gives ("<", 2)."""
    for sign, pattern in _OPENING:
        if bound := pattern.match(text):
            return sign, bound.end()
    return None


def closing(text: str) -> tuple[str, int] | None:
    """The sign of a bound that ends `text`, and where it starts: `5 or more` gives ("≥", 1)."""
    for sign, pattern in _CLOSING:
        if bound := pattern.search(text):
            return sign, bound.start()
    return None
