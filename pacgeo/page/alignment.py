"""The place in a page's text of each character that Markdown made of it.

Signposts give the place of every word and digit. Only punctuation and markup lie between two
signposts, and those are looked for in the same stretch of the page's text.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from html import unescape
from itertools import pairwise

from pacgeo.notation.marks import Extent
from pacgeo.page.signposts import Bearing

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
        """For each character of `text`. What stands for markup has the extent of all of it."""
        if self.spelling is None:
            return self.extents[: len(self.text)]
        return self.extents * len(self.text)


def align(runs: Sequence[Run], text: str, start: int = 0) -> None:
    """Fill in the `extents` of runs that stand in this order, and from `start` on, in `text`."""
    stream = _Stream(runs, text)
    points = [(0, start), *stream.points]
    for (first, begins), (last, ends) in pairwise(points):
        stream.place_between(first, last, begins, ends)
    last, begins = points[-1]
    stream.place_between(last, len(stream.characters), begins, None)
    for run, (first, last) in zip(runs, pairwise(stream.bounds), strict=True):
        # Even a run with no text has a place: that of the character before it.
        previous = stream.extents[first - 1 : first] or [(start, start)]
        run.extents = stream.extents[first:last] or previous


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
        limit = len(self._text)
        # What is written just as it is shown is matched first, inwards from both signposts.
        if ends is not None:
            # Markdown moves some blocks, such as footnotes, so `ends` may lie before `begins`.
            floor = begins if ends >= begins else 0
            while last > first and ends > floor and self._is(last - 1, ends - 1):
                last, ends = last - 1, ends - 1
                self.extents[last] = ends, ends + 1
            if ends >= begins:
                limit = ends
        while first < last and begins < limit and self._is(first, begins):
            self.extents[first] = begins, begins + 1
            first, begins = first + 1, begins + 1
        if ends is None:
            self._follow(first, last, begins, limit)
            return
        # What opens a block belongs to the lines of its first word, wherever the last block ended.
        opening = self._last_opening(first, last)
        cursor = self._follow(first, opening, begins, limit)
        lines = self._line_start(ends, above=self.characters.count("\n", opening, last))
        self._follow(opening, last, max(lines, cursor) if cursor <= ends else lines, ends)

    def _last_opening(self, first: int, last: int) -> int:
        """Where the last block begins among `characters[first:last]`, or `last` if none does."""
        for at in reversed(range(first, last)):
            if at in self._markup and self._markup[at].ends_block:
                return at + 1
        return last

    def _is(self, index: int, offset: int) -> bool:
        return self.characters[index] == self._text[offset : offset + 1]

    def _line_start(self, offset: int, above: int) -> int:
        """The start of the line that is so many lines above `offset`."""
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
        """Where a character is next written: as itself, escaped, or as an entity."""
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
