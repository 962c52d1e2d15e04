"""The sentences of a published page that hold ties, each once, with their maths set."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pacgeo.book.outline import BLOCKS, SKIPPED
from pacgeo.notation import markup

_PIECE = re.compile(
    rf'(?P<skipped>{SKIPPED.pattern}|{markup.COMMENT}|<sup id="fnref.*?</sup>)'
    rf"|(?P<math>{markup.elements('math')})|(?P<text>[^<]+)"
    rf"|<(?P<closes>/?)(?P<tag>[A-Za-z][\w-]*){markup.ATTRIBUTES}>",
    re.DOTALL,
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
    found = [Sentence("", [])]
    parts: list[str] = []
    for piece in (*_pieces(html), None):
        if piece:
            parts.append(piece.html)
            found[-1].anchors.extend(piece.anchors)
        else:
            found[-1:] = [found[-1]._replace(html="".join(parts).strip(" \n·")), Sentence("", [])]
            parts = []
    return [sentence for sentence in found if sentence.anchors]


def _pieces(html: str) -> Iterator[Sentence | None]:
    """Stretches of sentences, and None where one ends."""
    opened: list[tuple[str, str]] = []  # inline tags, and what closes each. None is cut in two.
    for piece in _PIECE.finditer(html):
        whole, tag = piece[0], piece["tag"]
        if piece["math"]:
            yield Sentence(_formula(whole), _ANCHOR.findall(whole))
        elif piece["text"]:
            start = 0
            for end in () if any(close for _, close in opened) else _END.finditer(whole):
                yield from (Sentence(whole[start : end.end()], []), None)
                start = end.end()
            yield Sentence(whole[start:], [])
        elif tag in BLOCKS:
            yield from (Sentence("".join(close for _, close in reversed(opened)), []), None)
            opened = []
        elif piece["closes"]:
            if opened and opened[-1][0] == tag:
                yield Sentence(opened.pop()[1], [])
        elif tag == "span" or tag in _KEPT:
            name = "b" if ' data-tie="' in whole else tag * (tag in _KEPT)
            opened.append((tag, name and f"</{name}>"))
            yield Sentence(name and f"<{name}>", _ANCHOR.findall(whole))
        elif alt := tag == "img" and re.search(r' alt="([^"]*)"', whole):
            yield Sentence(alt[1], [])
        elif tag in ("td", "th", "br"):
            yield Sentence(" " if tag == "br" else " · ", [])


def _formula(math: str) -> str:
    math = re.sub(r"<mrow data-tie=[^>]*>", '<mrow class="pg-tied">', math)
    math = re.sub(r' id="[^"]*"|</?a\b[^>]*>', "", math)
    return f'<span class="pg-math pg-long">{math}</span>'
