"""A cover: the title over a drawing of straight lines that add up to a curve."""

import math
import random
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from pacgeo.book.book import Book
from pacgeo.export import templates
from pacgeo.export.steps import xhtml
from pacgeo.notation.numerals.chinese import HAN

WIDTH, HEIGHT = 1480, 2100  # the shape of A5
MARGIN = 170
LINES = 180
CENTRE, RADIUS = (1000, 1760), 600  # of the drawing
COLOURS = {"text": "#faf6ee", "drawing": "#e3c48a", "bar": "#d9593d"}

Point = tuple[float, float]

_GROUNDS = ("#17324d", "#5a1f1b", "#1c3f3a", "#2f2a4a")  # indigo, oxblood, pine and plum
# Chinese has no spaces, so its lines end after a particle or a stop if one is near.
_PHRASE = rf"[{HAN}]{{1,14}}?(?:(?<=[与與和的之])|(?![{HAN}]))"
_OPENING = "[(“（《]"  # which may not end a line
_CLOSING = "[-,.:;!?)”，。：；！？、）》]"  # which may not begin one
_LETTERS = rf"[^\s{HAN}-]{{1,20}}(?<!{_OPENING})"
_WORD = re.compile(rf"{_OPENING}*(?:{_PHRASE}|{_LETTERS}|\S){_CLOSING}*\s*")
_CLAUSE = re.compile(r"(?s).+?(?:[，；：]|[;:] |$)")


class Line(NamedTuple):
    text: str
    size: int
    baseline: int


class Design(NamedTuple):
    """What both forms of a cover show."""

    ground: str
    chords: list[tuple[Point, Point]]  # of the unit circle
    title: list[Line]
    bar: tuple[int, int, int, int]  # under the title: left, top, width and height
    description: list[Line]
    author: list[Line]


def design(book: Book) -> Design:
    """The title chooses the colour and the curve, so a book keeps its cover."""
    chance = random.Random(book.title)
    ground = chance.choice(_GROUNDS)
    chords = list(_chords(turns=chance.choice([2, 3]), tilt=chance.uniform(0, math.tau)))
    title, y = _placed(*_fitted(book.title, largest=190, height=540), top=190, leading=1.22)
    bar = (MARGIN + 6, int(y + 84), 130, 12)
    description, y = _placed(*_fitted(book.description, largest=46, height=180), top=y + 140)
    author, _ = _placed(*_fitted(book.author, largest=56, height=80), top=y + 30)
    return Design(ground, chords, title, bar, description, author)


def draw(book: Book) -> str:
    """The cover as SVG."""
    return templates.render(
        "cover.svg",
        xhtml.language_tag(book.language),
        book=book,
        design=design(book),
        width=WIDTH,
        height=HEIGHT,
        margin=MARGIN,
        centre=CENTRE,
        radius=RADIUS,
        colours=COLOURS,
    )


def _chords(turns: int, tilt: float) -> Iterator[tuple[Point, Point]]:
    """Lines from a point on the unit circle to one that goes round `turns` times as fast."""
    for step in range(1, LINES):
        angle = math.tau * step / LINES
        start, end = angle + tilt, angle * turns + tilt
        yield (math.cos(start), math.sin(start)), (math.cos(end), math.sin(end))


def _placed(
    size: int, texts: list[str], top: float, leading: float = 1.5
) -> tuple[list[Line], float]:
    """The lines one under another, and the height at which they end."""
    lines = []
    y = top
    for text in texts:
        y += size * leading
        lines.append(Line(text, size, int(y)))
    return lines, y


def _fitted(text: str, largest: int, height: int) -> tuple[int, list[str]]:
    """The largest type in which `text` fits, and its lines. SVG breaks none by itself."""
    clauses, words = _CLAUSE.findall(text), _WORD.findall(text)
    for size in range(largest, 15, -2):
        room = (WIDTH - 2 * MARGIN) / size
        units = clauses if all(_ems(clause) <= room for clause in clauses) else words
        lines = _broken(units, room)
        if len(lines) * size * 1.3 <= height and all(_ems(line) <= room for line in lines):
            break
    # Even the lines out, by narrowing them for as long as no more are needed.
    while room > 1:
        room -= 0.5
        narrower = _broken(units, room)
        if len(narrower) != len(lines):
            break
        lines = narrower
    return size, [line.strip() for line in lines]


def _broken(units: list[str], room: float) -> list[str]:
    """The units joined into lines, each as full as `room` ems allow."""
    lines: list[str] = []
    for unit in units:
        if lines and _ems(lines[-1] + unit) <= room:
            lines[-1] += unit
        else:
            lines.append(unit)
    return lines


def _ems(text: str) -> float:
    """A generous guess at a text's width, since the reader's machine chooses the font."""
    return sum(map(_character_ems, text.strip()))


def _character_ems(char: str) -> float:
    if unicodedata.east_asian_width(char) in "WF":
        return 1
    return 0.74 if char.isupper() else 0.54
