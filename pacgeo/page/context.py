"""The words on either side of each tie, as the reader sees them: through markup and formulas."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pacgeo.notation import marks
from pacgeo.notation.numerals import numerals
from pacgeo.page.passages import Passage

REACH = 80

_SPACE = re.compile(r"(?:\s|\\[,;: ]|\\q?quad\b|(?<![0-9])~|~(?![0-9]))+")
_UNSEEN = re.compile(
    rf"[{marks.MARKS}{marks.LINK_END}&]|\\(?:left|right|!)"
    r"|\\(?:text\w*|math(?:rm|bf|it)|mbox)\{([^{}]*)\}"
)


class Context(NamedTuple):
    before: str
    after: str
    tex: bool  # whether the tie stands in a formula


def of_ties(passages: list[Passage]) -> dict[int, Context]:
    found = {}
    in_tex = {mark for each in passages if each.tex for mark in each.text}
    for text in _lines(passages):
        for tie, start, end, closed in marks.ties_in(text):
            if closed:
                before = as_seen(text[max(0, start - REACH) : start])
                after = as_seen(text[end : end + REACH])
                found[tie] = Context(before, after, tex=marks.mark(tie) in in_tex)
    return found


def as_seen(text: str) -> str:
    """The text without marks or TeX's layout, and with ASCII digits and single spaces."""
    return numerals.narrow(_SPACE.sub(" ", _UNSEEN.sub(lambda part: part[1] or "", text)))


def _lines(passages: list[Passage]) -> Iterator[str]:
    """Each passage of prose with its formulas, which are listed before it, in their places."""
    formulas: list[str] = []
    for passage in passages:
        if passage.tex:
            formulas.append(passage.text)
        else:
            first, *rest = passage.text.split(marks.FORMULA)
            text = ""
            for words in reversed(rest):  # the latest formula is the passage's last
                formula = formulas.pop() if formulas else ""
                text = formula + words + text
            yield first + text
    yield from formulas
