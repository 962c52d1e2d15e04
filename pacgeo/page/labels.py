"""Captions and statements with a label, such as `图 2` or `Theorem 3.1`, and their due numbers."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import unescape
from typing import NamedTuple

from pacgeo.notation.numerals.language import in_any
from pacgeo.notation.numerals.numerals import narrow
from pacgeo.notation.typesetting import equations
from pacgeo.page.findings import Finding, Fix
from pacgeo.page.scan import Page
from pacgeo.page.source.spans import Span

EQUATION = "equation"

EMPHASIS = r"(?:[*_]{1,2}|</?(?:b|strong|i|em|span|p)\b[^<>]*>){0,3}"
_WRAP = r" ?\n[> \t]*"  # a line's end, also within an aside or a quotation
GAP = rf"{EMPHASIS}(?:{_WRAP}|(?:\s|&nbsp;){{0,2}})"
_JOINT = "[-.\u2010-\u2014]"  # a full stop or any dash
# In 3.1, the series is "3." and the count is 1.
NUMBER = (
    rf"(?P<number>(?P<series>(?:[A-Z]{_JOINT}?)?(?:[0-9]{{1,3}}{_JOINT})*)(?P<count>[0-9]{{1,4}}))"
    rf"(?!{_JOINT}?[0-9])"
)
# The a of 2a or of 2(a), or the prime of 2′.
_PART = r"(?P<part>[-.]?[A-Za-z](?![A-Za-z ])|[A-Za-z]\b| ?[(（][A-Za-z][)）]|['′])?"
_WORDS = rf"{in_any('labels')}|{in_any('statements')}|Listing|公式|(?i:Thm|Prop|Cor|Def)\."
LABEL = rf"{EMPHASIS}(?P<word>{_WORDS}){GAP}{NUMBER}{_PART}"
# A `/// caption` block with its options, or a <figcaption>, and then the label.
_CAPTION = re.compile(
    r"(?m)(?:^[> \t]*/{3,} *(?:\w+-)?caption\b(?P<head>.*\n(?:[> \t]* {4}[\w-]+:.*\n)*)[>\s]*"
    rf"|(?P<tag><figcaption\b[^<>]*>)\s*){LABEL}"
)
# The title of an aside, or the bold words that begin a paragraph.
_STATEMENT = re.compile(
    r'(?m)^[> \t]*(?:(?P<aside>(?:!!!|\?\?\?\+?) ?[\w -]*"|/{3,} *[\w-]+ *\| *)'
    r"|(?:[-*+] +)?(?:\*\*|__))"
    rf"(?P<word>{in_any('statements')}){GAP}{NUMBER}{_PART}"
    r"(?(aside)[^\n]*?|(?:(?!\*\*|__)[^\n])*(?:\*\*|__))(?P<name>\{:? *#(?P<id>[^\s{}]+)[^{}\n]*\})"
)
_ID = re.compile(r"""(?:\|[^#\n]*#|\bid *[=:] *["']?)([^\s"',}>]+)""")
_SYNONYMS = {
    **{"fig.": "figure", "thm.": "theorem", "prop.": "proposition", "cor.": "corollary"},
    **{"def.": "definition", "例题": "例", "习题": "练习"},
    **dict.fromkeys(["eq.", "式", "公式", ""], EQUATION),
}
_CONTINUED = re.compile(
    r"(?i)[-–—.,:*_ \u3000(（]*(?:cont(?:inued|['’]?d)?|续[表图前]?)\b(?![- ](?!from|on )\w)"
)
# In a statement's head, as in "Theorem 1 (restated)", but not "(continued fractions)".
_RESTATED = re.compile(
    r"(?i)\b(?:cont(?:inued|['’]?d)?|restated|revisited|again|formal(?:ly| version)?)\b"
    r"(?![- ](?!from|on )\w)|[(（，\s](?:续前?|重述|再述)\b"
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


class Labelled(NamedTuple):
    """What a link can lead to: a caption, a statement or an equation."""

    word: str
    id: str
    due: str  # the number that it should bear


@dataclass(frozen=True)
class Caption(Label):
    """The label that opens a caption or a statement."""

    id: str
    due: str  # the number that it should bear


class _Series:
    """The labels of one kind and one chapter (the 3 of 3.1), taken in the page's order."""

    def __init__(self) -> None:
        self._due: dict[int, int] = {}  # by the count that was written
        self._last = -1  # the latest count that was due, or −1 before the first
        self._written: int | None = None  # the latest label's count, as it was written
        self._parts: set[str] = set()  # of that label, such as the a, b and ′ of 2a, 2b and 2′

    def restart(self, count: int) -> None:
        self._last = self._due[count] = count

    def next_caption(self, match: re.Match[str]) -> int:
        """The count that it should bear. Captions count up by one from the first."""
        count = int(match["count"])
        part = (match["part"] or "").strip("-. (（)）").lower()
        is_first = self._last < 0
        if not is_first and _CONTINUED.match(match.string, match.end()):
            return self._due.get(count, self._last)
        is_next = count == (1 if is_first else self._last + 1)
        if not is_next and _IN_A_SENTENCE.match(match.string, match.end()):
            return count
        if self._begins_another(count, part):
            self._last = self._due[count] = count if is_first else self._last + 1
        return self._due[count]

    def next_statement(self, match: re.Match[str]) -> int:
        """The count that it should bear. It may skip, as lemmas and theorems may share a count."""
        count, part = int(match["count"]), match["part"] or ""
        if _RESTATED.search(match.string, match.end("number"), match.start("name")):
            # What is restated may have been stated with no name, or on another page.
            self._last = max(count, self._last)
            return self._due.get(count, count)
        if self._begins_another(count, part):
            self._last = self._due[count] = max(count, self._last + 1)
        return self._due[count]

    def _begins_another(self, count: int, part: str) -> bool:
        """Take in the next label, and say whether it is more than a further part of the last."""
        is_another = count != self._written or part in self._parts
        if is_another:
            self._written, self._parts = count, set()
        self._parts.add(part)
        return is_another


def statements(page: Page) -> list[Caption]:
    """The statements that have a `{#name}`."""
    found, series = [], defaultdict[tuple[str, str], _Series](_Series)
    for match, label in _labels(_STATEMENT, page):
        count = series[label.word.lower(), match["series"]].next_statement(match)
        found.append(Caption(label.word, label.number, match["id"], _spelt(count, match)))
    return found


def of_equations(numbers: Mapping[str, str]) -> list[Labelled]:
    """`numbers` are by label, as `equations.Numbering` has them."""
    return [
        Labelled(EQUATION, anchor(label), unescape(number))
        for label, number in numbers.items()
        for anchor in (equations.anchor, equations.plain_anchor)
    ]


def statement_names(page: Page) -> list[Span]:
    """Each statement's `{#name}`, whose digits are no claims."""
    return [Span(page.source, *match.span("name")) for match, _ in _labels(_STATEMENT, page)]


def captions(page: Page, outputs: Sequence[str]) -> list[Caption]:
    """The captions that the author wrote. A printed one counts too, but keeps its number."""
    if "caption" not in page.source.text:
        return []
    printed = deque(
        (block.opening.start, match)
        for block, output in zip(page.blocks, outputs, strict=False)
        if "caption" in output  # which is quick to rule out of a long figure
        for match in _CAPTION.finditer(narrow(output))
    )
    found, series = [], defaultdict[tuple[str, str], _Series](_Series)
    for match, label in _labels(_CAPTION, page):
        while printed and printed[0][0] < match.start():
            _, other = printed.popleft()
            series[kind(other["word"]), other["series"]].restart(int(other["count"]))
        count = series[kind(label.word), match["series"]].next_caption(match)
        found.append(Caption(label.word, label.number, _id(match), _spelt(count, match)))
    return found


def _spelt(count: int, like: re.Match[str]) -> str:
    width = len(like["count"]) if like["count"].startswith("0") else 0
    return like["series"] + str(count).zfill(width)


def kind(word: str) -> str:
    """The same for all the words that label one kind of thing, such as Fig. and Figure."""
    return _SYNONYMS.get(word.lower(), word.lower())


def _id(caption: re.Match[str]) -> str:
    """A caption's id. A `<figcaption>` may go by that of its `<figure>`."""
    text, markup = caption.string, caption["head"] or caption["tag"]
    if caption["tag"] and (figure := text.rfind("<figure", 0, caption.start())) >= 0:
        markup += text[figure : text.find(">", figure)]
    name = _ID.search(markup)
    return name[1] if name else ""


def _labels(pattern: re.Pattern[str], page: Page) -> Iterator[tuple[re.Match[str], Label]]:
    """The matches that reach the reader: not those in code or comments."""
    for match in pattern.finditer(narrow(page.source.text)):
        if match.start("count") in page.dry_render.shown_digits:
            yield match, Label(match["word"], Span(page.source, *match.span("number")))
