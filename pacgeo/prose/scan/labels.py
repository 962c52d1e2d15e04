"""Captions that begin with a label, such as `图 2` or `Table 3.1`, and links whose text is one."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import unquote

from pacgeo.notation.numerals.language import LANGUAGES
from pacgeo.notation.numerals.numerals import narrow
from pacgeo.prose.findings import Finding, Fix
from pacgeo.prose.read.source import Span
from pacgeo.prose.scan.page import Page

_WORD = "|".join(f"(?:{each.labels})" for each in LANGUAGES)
_EMPHASIS = r"(?:[*_]{1,2}|</?(?:b|strong|i|em|span|p)\b[^<>]*>){0,3}"
_JOINT = "[-.\u2010-\u2014]"  # a full stop or any dash
_LABEL = (
    rf"{_EMPHASIS}(?P<word>{_WORD}|Listing){_EMPHASIS}(?:\s|&nbsp;){{0,2}}"
    rf"(?P<number>(?P<series>(?:[A-Z]{_JOINT}?)?(?:[0-9]{{1,3}}{_JOINT})*)(?P<count>[0-9]{{1,4}}))"
    rf"(?!{_JOINT}?[0-9])(?P<part>[-.]?[A-Za-z](?![A-Za-z ])|[A-Za-z]\b| ?[(（][A-Za-z][)）])?"
)
_CAPTION = re.compile(
    r"(?m)(?:^[> \t]*/{3,} *(?:\w+-)?caption\b(?P<head>.*\n(?:[> \t]* {4}[\w-]+:.*\n)*)[>\s]*"
    rf"|(?P<tag><figcaption\b[^<>]*>)\s*){_LABEL}"
)
_LINK = re.compile(
    rf"(?<!!)\[{_LABEL}{_EMPHASIS}\]"
    r"(?:\( *<?(?P<target>[^\s()<>=][^\s()<>]*)|\[(?P<reference>[^\[\]\n]+)\])"
)
_ID = re.compile(r"""(?:\|[^#\n]*#|\bid *[=:] *["']?)([^\s"',}>]+)""")
_CONTINUED = re.compile(
    r"(?i)[-–—.,:*_ \u3000(（]*(?:cont(?:inued|['’]?d)?|续[表图前]?)\b(?![- ](?!from|on )\w)"
)
# As in "Figure 1 again, on a log scale" or "图 1 的局部", where the label may be another caption's.
_IN_A_SENTENCE = re.compile(r"['’,]? ?[a-z]| ?(?:的|所示|中[的 ，]|[与和及、][图表])")


@dataclass(frozen=True)
class Label:
    word: str
    number: Span

    def correction(self, number: str, reason: str) -> Iterator[Finding]:
        """A finding with its fix, unless the label bears `number`."""
        if narrow(self.number.text) != number:
            message = f"{reason}, but the text says {self.number.text}; write {number} (--fix does)"
            yield Finding(self.number, message, "stale", fix=Fix(self.number, number))


@dataclass(frozen=True)
class Caption(Label):
    id: str
    due: str  # the number that it should bear


@dataclass(frozen=True)
class Reference(Label):
    path: str  # as written; empty for this page
    anchor: str

    def compared_with(self, captions: list[Caption]) -> Iterator[Finding]:
        for caption in (each for each in captions if each.id == self.anchor):
            reason = f"this leads to {caption.word} {caption.due}"
            is_translated = caption.word.isascii() != self.word.isascii()
            if is_translated or _kind(caption.word) == _kind(self.word):
                yield from self.correction(caption.due, reason)
            elif narrow(self.number.text) != caption.due:  # and no number would make it right
                said = f"{self.word} {self.number.text}"
                message = f"{reason}, but the text says {said}; correct the text, or the link"
                yield Finding(self.number, message, "stale")


class _Series:
    """The captions of one kind and one chapter (the 3 of 3.1), which count up from the first."""

    def __init__(self) -> None:
        self._due: dict[int, int] = {}  # by the count that was written
        self._last: int | None = None
        self._parts: set[tuple[int, str]] = set()  # of the latest figure: 2a, 2b and 2 itself

    def restart(self, count: int) -> None:
        self._last = self._due[count] = count

    def due(self, match: re.Match[str]) -> int:
        """The count that the next caption should bear."""
        count, part = int(match["count"]), (match["part"] or "").strip("-. (（)）").lower()
        is_next = count == (self._last or 0) + 1
        if self._last is not None and _CONTINUED.match(match.string, match.end()):
            return self._due.get(count, self._last)
        if not is_next and _IN_A_SENTENCE.match(match.string, match.end()):
            return count
        if count not in dict(self._parts) or (count, part) in self._parts:
            self._last = self._due[count] = count if self._last is None else self._last + 1
            self._parts = set()
        self._parts.add((count, part))
        return self._due[count]


def captions(page: Page, outputs: Sequence[str]) -> list[Caption]:
    """Those that the author wrote. One that a block prints counts too, and keeps its number."""
    printed = deque(
        (block.opening.start, match)
        for block, output in zip(page.blocks, outputs, strict=False)
        if "caption" in output  # which is quick to rule out of a long figure
        for match in _CAPTION.finditer(narrow(output))
    )
    found, series = [], defaultdict[tuple[str, str], _Series](_Series)
    for match, label in _labels(_CAPTION, page) if "caption" in page.source.text else ():
        while printed and printed[0][0] < match.start():
            _, other = printed.popleft()
            series[_kind(other["word"]), other["series"]].restart(int(other["count"]))
        count = str(series[_kind(label.word), match["series"]].due(match))
        count = count.zfill(len(match["count"])) if match["count"].startswith("0") else count
        found.append(Caption(label.word, label.number, _id(match), match["series"] + count))
    return found


def _kind(word: str) -> str:
    return word.lower().replace("eq.", "equ")[:3]  # Fig. is Figure


def _id(caption: re.Match[str]) -> str:
    """A `<figcaption>` may go by the name of its `<figure>`."""
    text = caption.string
    figure = text.rfind("<figure", 0, caption.start()) if caption["tag"] else -1
    opening = text[figure : text.find(">", figure)] if figure >= 0 else ""
    name = _ID.search(caption["head"] or caption["tag"] + opening)
    return name[1] if name else ""


def references(page: Page) -> Iterator[Reference]:
    for match, label in _labels(_LINK, page):
        target = match["target"]
        if match["reference"]:
            pattern = rf"(?mi)^ *\[{re.escape(match['reference'])}\]: *<?([^\s>]+)"
            target = "".join(re.findall(pattern, match.string)[-1:])
        path, _, anchor = target.partition("#")
        if anchor:
            yield Reference(label.word, label.number, path, unquote(anchor))


def _labels(pattern: re.Pattern[str], page: Page) -> Iterator[tuple[re.Match[str], Label]]:
    """The matches that reach the reader: not those in code or comments."""
    for match in pattern.finditer(narrow(page.source.text)):
        if match.start("count") in page.rehearsal.shown_digits:
            yield match, Label(match["word"], Span(page.source, *match.span("number")))
