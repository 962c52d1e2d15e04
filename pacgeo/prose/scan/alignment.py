"""The place in a page's text of each character that Markdown made of it.

Signposts give that of every word and digit. What lies between two of them is little, and is read
off the text between the same two.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from html import unescape
from itertools import pairwise

from pacgeo.notation.marks import Extent
from pacgeo.prose.scan.signposts import Bearing

REACH = 2000  # characters of markup that may lie between two that are shown

_MARKUP = "\0"  # which HTML cannot hold


@dataclass(slots=True)
class Run:
    """A stretch of a rendered page: characters that were written, or else one piece of markup."""

    text: str
    points: Sequence[Bearing] = ()
    spelling: str | None = None  # of markup: a pattern for the ways to write it
    ends_block: bool = False
    extents: list[Extent] = field(default_factory=list)  # of each character, or of all the markup

    def extent_of_each(self) -> list[Extent]:
        return (
            self.extents[: len(self.text)]
            if self.spelling is None
            else self.extents * len(self.text)
        )


def align(runs: Sequence[Run], text: str, start: int = 0) -> None:
    """Fill in the `extents` of runs that stand in this order, and from `start` on, in `text`."""
    stream = _Stream(runs, text)
    points = [(0, start), *stream.points]
    for (first, begins), (last, ends) in pairwise(points):
        stream.place_between(first, last, begins, ends)
    last, begins = points[-1]
    stream.place_between(last, len(stream.characters), begins, None)
    for run, (first, last) in zip(runs, pairwise(stream.bounds), strict=True):
        # Even a run with no text has a place.
        run.extents = (
            stream.extents[first:last] or stream.extents[first - 1 : first] or [(start, start)]
        )


class _Stream:
    """All the runs as one string, in which a piece of markup is one character."""

    def __init__(self, runs: Sequence[Run], text: str) -> None:
        self._text = text
        self._markup: dict[int, Run] = {}
        self.bounds = [0]
        self.points: list[Bearing] = []
        for run in runs:
            at = self.bounds[-1]
            if run.spelling is not None:
                self._markup[at] = run
            self.points += [(at + within, offset) for within, offset in run.points]
            self.bounds.append(at + (len(run.text) if run.spelling is None else 1))
        self.characters = "".join(run.text if run.spelling is None else _MARKUP for run in runs)
        self.extents: list[Extent] = [(0, 0)] * len(self.characters)

    def place_between(self, first: int, last: int, begins: int, ends: int | None) -> None:
        """`characters[first:last]` follow `text[:begins]`, and are followed by `text[ends:]`."""
        # Markdown moves some blocks, such as footnotes, so `ends` may lie before `begins`.
        floor = begins if ends is not None and ends >= begins else 0
        while ends is not None and last > first and ends > floor and self._is(last - 1, ends - 1):
            last, ends = last - 1, ends - 1
            self.extents[last] = ends, ends + 1
        limit = ends if ends is not None and ends >= begins else len(self._text)
        while first < last and begins < limit and self._is(first, begins):
            self.extents[first] = begins, begins + 1
            first, begins = first + 1, begins + 1
        if ends is None:
            self._follow(first, last, begins, limit)
            return
        # What opens a block belongs to the lines of its first word, wherever the last block ended.
        blocks = [
            at for at in range(first, last) if at in self._markup and self._markup[at].ends_block
        ]
        opening = blocks[-1] + 1 if blocks else last
        cursor = self._follow(first, opening, begins, limit)
        lines = self._line_start(ends, above=self.characters.count("\n", opening, last))
        self._follow(opening, last, max(lines, cursor) if cursor <= ends else lines, ends)

    def _is(self, index: int, offset: int) -> bool:
        return self.characters[index] == self._text[offset : offset + 1]

    def _line_start(self, offset: int, above: int) -> int:
        start = self._text.rfind("\n", 0, offset) + 1
        for _ in range(above):
            start = self._text.rfind("\n", 0, max(start - 1, 0)) + 1
        return start

    def _follow(self, first: int, last: int, cursor: int, limit: int) -> int:
        """Place each character at its next spelling. One that Markdown made up takes no room."""
        for index in range(first, last):
            found = self._next(index, cursor, min(limit, cursor + REACH))
            self.extents[index] = found or (cursor, cursor)
            cursor = self.extents[index][1]
        return cursor

    def _next(self, index: int, cursor: int, limit: int) -> Extent | None:
        character = self.characters[index]
        if index in self._markup:
            spelling = self._markup[index].spelling
            match = re.compile(spelling).search(self._text, cursor, limit) if spelling else None
            return match.span() if match else None
        if character.isspace() and character.isascii():  # which Markdown adds and drops freely
            return (cursor, cursor + 1) if cursor < limit and self._is(index, cursor) else None
        spellings = re.compile(rf"&#?\w+;|\\?{re.escape(character)}")
        for match in spellings.finditer(self._text, cursor, limit):
            if unescape(match[0]) == character or match[0][0] != "&":
                return match.span()
        return None
