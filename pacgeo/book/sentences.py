"""The sentences of a published page that hold ties, each once, with their maths set."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from pacgeo.book.outline import BLOCKS, SKIPPED
from pacgeo.notation import markup

_TOKEN = markup.tokenizer(
    skipped=f'{SKIPPED.pattern}|<sup id="fnref.*?</sup>',
    math=markup.elements("math"),
    text="[^<]+",
)
_ANCHOR = re.compile(r' data-tie="[^"]*" id="([^"]*)"')
_ABBREVIATIONS = "".join(
    rf"(?<!\b{word})" for word in ("[A-Za-z]", "al", "Eq", "Fig", "[DM]r", "Mrs", "vs")
)
_END = re.compile(rf"""[。！？]+[”’）]*|(?:{_ABBREVIATIONS}\.|[!?])[”’")]*\s+(?![a-z\d(])""")
_KEPT = {"code", "sub", "sup"}


class Sentence(NamedTuple):
    html: str  # inline, with no link and no id; a tie is a <b>, or an <mrow class="pg-tied">
    anchors: list[str]  # of its ties


def with_ties(html: str) -> list[Sentence]:
    found = []
    for _, group in groupby(_pieces(html), key=lambda piece: piece is not None):
        pieces = [piece for piece in group if piece]
        anchors = [anchor for piece in pieces for anchor in piece.anchors]
        if anchors:
            found.append(Sentence("".join(piece.html for piece in pieces).strip(" \n·"), anchors))
    return found


def _pieces(html: str) -> Iterator[Sentence | None]:
    """Stretches of sentences, and None where one ends."""
    opened: list[tuple[str, str]] = []  # inline tags, and what closes each in the result
    for piece in _TOKEN.finditer(html):
        whole, tag = piece[0], piece["tag"]
        if piece["math"]:
            yield Sentence(_formula(whole), _ANCHOR.findall(whole))
        elif piece["text"]:
            if any(close for _, close in opened):  # a tie or a code span is never cut in two
                yield Sentence(whole, [])
            else:
                yield from _cut_at_ends(whole)
        elif tag in BLOCKS:
            yield Sentence("".join(close for _, close in reversed(opened)), [])
            yield None
            opened = []
        elif piece["closes"]:
            if opened and opened[-1][0] == tag:
                _, close = opened.pop()
                yield Sentence(close, [])
        elif tag == "span" or tag in _KEPT:
            start, close = _kept_as(tag, is_a_tie=' data-tie="' in whole)
            opened.append((tag, close))
            yield Sentence(start, _ANCHOR.findall(whole))
        elif tag == "img" and (alt := re.search(r' alt="([^"]*)"', whole)):
            yield Sentence(alt[1], [])
        elif tag in ("td", "th", "br"):
            yield Sentence(" " if tag == "br" else " · ", [])


def _cut_at_ends(text: str) -> Iterator[Sentence | None]:
    start = 0
    for end in _END.finditer(text):
        yield Sentence(text[start : end.end()], [])
        yield None
        start = end.end()
    yield Sentence(text[start:], [])


def _kept_as(tag: str, *, is_a_tie: bool) -> tuple[str, str]:
    """The start and end tags that stand for an inline element in a sentence."""
    if is_a_tie:
        return "<b>", "</b>"
    return (f"<{tag}>", f"</{tag}>") if tag in _KEPT else ("", "")


def _formula(math: str) -> str:
    math = re.sub(r"<mrow data-tie=[^>]*>", '<mrow class="pg-tied">', math)
    math = re.sub(r' id="[^"]*"|</?a\b[^>]*>', "", math)
    return f'<span class="pg-math pg-long">{math}</span>'
