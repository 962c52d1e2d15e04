"""What a page calls its values, in words for a reader: by `names:`, or by a printed symbol."""

import re
from collections.abc import Container, Iterator

from pacgeo.notation import marks
from pacgeo.notation.typesetting import mathml
from pacgeo.notation.typesetting.macros import Expansion
from pacgeo.page.scan import Page

MAX_SYMBOL = 12  # characters, past which it is a formula and no name

_EQUALS = r"(?:=|≈|\\approx\b)"
# What parts two equations in one formula.
_BETWEEN = r"[;，]|,(?![^()]*\))|\\q?quad\b|\\\\|\\(?:begin|end)\{[a-z*]+\}|\\text\{[^{}]*\}"
_IN_TEX = re.compile(
    rf"(?P<symbol>[^=≈<>{marks.MARKS}]+?)&?\s*{_EQUALS}\s*(?P<tie>[{marks.OPEN}])"
    rf"[^{marks.MARKS}]*{marks.CLOSE}[\s.。]*"
)
_IN_PROSE = re.compile(
    r"(?<![A-Za-z0-9])(?P<symbol>[A-Za-zΑ-Ωα-ω][₀-₉]*) ?[=≈] ?"
    rf"(?P<tie>[{marks.OPEN}])[^{marks.MARKS}]*{marks.CLOSE}"
)
# What makes a letter or a tie only part of its side, as in `w × h =`, `2 n =` or `ln n =`.
_OPERATOR = "[-−+*×·/÷^√]"
_JOINED_BEFORE = re.compile(
    rf"(?:{_OPERATOR}|[0-9²³Α-Ωα-ω{marks.CLOSE}]|\b(?:[B-Zb-z]|ln|log|exp|sin|cos|tan)) ?\Z"
)
_JOINED_AFTER = re.compile(rf" ?{_OPERATOR}")


class Glossary:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._symbols = [
            (index, symbol)
            for index, symbol in _symbols(page)
            if index in page.ties and not page.ties[index].exempt
        ]

    def for_ties(self, due: Container[int]) -> dict[str, str]:
        """Each label, by the code of its value, at the moment when those ties are evaluated.

        The front matter's come before the symbols. A symbol at a tie with a mark holds only at
        that tie's moment, since the name may stand for something else at another.
        """
        labels: dict[str, str] = {}
        for index, symbol in self._symbols:
            tie = self._page.ties[index]
            if index in due or not tie.moment:
                labels.setdefault(tie.code, symbol)
        return labels | self._page.front_matter.names


def _symbols(page: Page) -> Iterator[tuple[int, str]]:
    r"""Each tie that is one whole side of an equation, as in `\varepsilon=[0.05](=eps)`."""
    for passage, formula in page.formulas:
        if isinstance(formula, Expansion) and marks.CLOSE in passage.text:
            for clause in re.split(_BETWEEN, formula.tex.replace("{,}", "")):
                if (given := _IN_TEX.fullmatch(clause)) and (symbol := _as_text(given["symbol"])):
                    yield marks.index_of(given["tie"]), symbol
    for passage in page.prose:
        if marks.CLOSE in passage.text:
            for given in _IN_PROSE.finditer(passage.text):
                if _stands_alone(given):
                    yield marks.index_of(given["tie"]), given["symbol"]


def _stands_alone(equation: re.Match[str]) -> bool:
    text, (start, end) = equation.string, equation.span()
    before = _JOINED_BEFORE.search(text, max(0, start - 5), start)
    return not (before or _JOINED_AFTER.match(text, end))


def _as_text(tex: str) -> str:
    text = mathml.as_text(tex.strip()).strip()
    is_a_name = len(text) <= MAX_SYMBOL and re.search(r"[^\W\d]", text)
    return text if is_a_name and not re.search(r"[\\≤≥]", text) else ""
