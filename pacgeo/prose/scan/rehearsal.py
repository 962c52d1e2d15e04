"""Asking Markdown itself what reaches the reader, by rendering the page without running it.

Each run of digits is swapped for a longer one that numbers it, so that a numeral in the result can
be traced to its place. Being digits still, a swapped list marker or link target parses as it did.
"""

import re
from bisect import bisect
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from itertools import islice, takewhile
from typing import Any

import markdown

from pacgeo.prose.patches import table_rows
from pacgeo.prose.read.source import Edit, Source, Span, apply_edits
from pacgeo.prose.scan import dollars
from pacgeo.prose.scan.passages import Passage, Reader

Extensions = Mapping[str, Mapping[str, Any]]

EXTENSIONS: Extensions = {
    "admonition": {},
    "attr_list": {},
    "footnotes": {},
    "md_in_html": {},
    "tables": {},
    dollars.__name__: {},
    "pymdownx.blocks.caption": {},
    "pymdownx.details": {},
    "pymdownx.superfences": {},
    "pymdownx.tabbed": {"alternate_style": True},
}

_SENTINEL = "90417"
_DIGITS_OR_MARKUP = re.compile(
    r"(?m)(?P<digits>[0-9０-９]+)|</?[hH][1-6]\b|&#?\w{1,30};|-8<-|^[> \t]*+\[[^\[\]\n]+\]:"
    r"|\[(?P<footnote>\^[^\[\]\n]+)\]|(?<=\])\[(?P<reference>[^\[\]\n]+)\]"
)
_INLINE_CODE = re.compile(r"\\.|(`++)(?:[^`\n]++|\n(?![ \t>]*+\n)|(?!\1(?!`))`++)*+\1")
# Markdown leaves all of a formula as it is but its margins, and a run of digits is swapped whole.
_UNIT, _GAP = re.compile(r"[0-9０-９]+|[^\s>]"), r"[\s>]*+"
_OPENER = r"(?:\$`?|\\[(\[]|math|(?=\\(?:begin|ref|eqref)))"
_CLOSER = r"(?:[$`~]|\\[)\]]|(?<=[}\s]))"


class Rehearsal:
    """One rendering of `source`, in which `edits` have lifted out ties and fences."""

    def __init__(self, source: Source, edits: list[Edit], extensions: Extensions) -> None:
        self._source, digits = source, _digit_runs(source.text, edits)
        swaps = [
            Edit(start, start + len(run), f"{_SENTINEL}{index:07}")
            for index, (start, run) in enumerate(digits)
        ]
        self._edits = sorted(edits + swaps, key=lambda edit: (edit.start, edit.end))
        self._text = apply_edits(source.text, self._edits)
        self._cursors: dict[str, int] = {}
        md, reader = _markdown(extensions), Reader()
        self.rows = table_rows.watch(md)
        reader.feed(md.convert(self._text))
        reader.close()
        reader.flush()
        self.fences, self.attributes = reader.fences, reader.attributes
        self.false_tags, self.unclosed_tag = reader.tags.false, "".join(reader.hidden[:1])
        self.preformatted = "".join(reader.preformatted)
        self.passages = [_restored(passage, digits) for passage in reader.passages]

    def find(self, fragment: str, after: str = "") -> Span:
        """The next `fragment` of rehearsed text outside inline code, following regex `after`."""
        pattern = re.compile(f"{after}({re.escape(fragment)})")
        for match in pattern.finditer(self._text, self._cursors.get(pattern.pattern, 0)):
            if not self._in_code(match.start(1)):
                self._cursors[pattern.pattern] = match.end()
                return Span(self._source, *map(self._unswapped, match.span(1)))
        return self.find(fragment) if after else self._source.span(0)

    def place(self, formula: Passage, start: int, end: int) -> Span:
        """Where a part of a formula was written."""
        body = _GAP.join(map(re.escape, _UNIT.findall(formula.rehearsed)))
        earlier = takewhile(lambda each: each is not formula, self.passages)
        twins = sum(each.tex and each.rehearsed == formula.rehearsed for each in earlier)
        matches = re.finditer(f"{_OPENER}{_GAP}({body}){_GAP}{_CLOSER}", self._text)
        shown = (m for m in matches if m[0].startswith("math") or not self._in_code(m.start()))
        found = list(islice(shown, twins + 1))
        if not (found and body):
            return self._source.span(formula.anchors[0][1] if formula.anchors else 0)
        written = list(_UNIT.finditer(self._text, *found[-1].span(1)))
        first, last = (len(_UNIT.findall(formula.text[:each])) for each in (start, end))
        first = min(first, len(written) - 1)
        ends = written[first].start(), written[min(max(first, last - 1), len(written) - 1)].end()
        return Span(self._source, *map(self._unswapped, ends))

    @cached_property
    def _code(self) -> list[tuple[int, int]]:
        return [match.span() for match in _INLINE_CODE.finditer(self._text) if match[1]]

    def _in_code(self, at: int) -> bool:
        earlier = bisect(self._code, (at, 0))
        return earlier > 0 and at < self._code[earlier - 1][1]

    def _unswapped(self, position: int) -> int:
        for edit in self._edits:
            if position < edit.start + len(edit.replacement):
                return min(position, edit.start)
            position += edit.end - edit.start - len(edit.replacement)
        return position


def _restored(passage: Passage, digits: list[tuple[int, str]]) -> Passage:
    parts = re.split(f"{_SENTINEL}([0-9]{{7}})", passage.text)
    anchors, length = [], 0
    for index, part in enumerate(parts):
        if index % 2 and int(part) < len(digits):
            offset, parts[index] = digits[int(part)]
            anchors.append((length, offset))
        length += len(parts[index])
    return replace(passage, text="".join(parts), anchors=anchors, rehearsed=passage.text)


def _markdown(extensions: Extensions) -> markdown.Markdown:
    options = {name: dict(settings) for name, settings in extensions.items()}
    fence = {"name": "*", "class": "", "format": lambda code, *_, **__: f"<hr fence={code}>"}
    options.pop("pymdownx.superfences", None)  # to come last, or `extra` would take its fences
    options["pymdownx.superfences"] = {"custom_fences": [fence, dollars.FENCE]}
    return markdown.Markdown(extensions=list(options), extension_configs=options)


def _digit_runs(text: str, edits: list[Edit]) -> list[tuple[int, str]]:
    """The digits that can be swapped: not those that spell markup, or a reference's label."""
    blanked = apply_edits(text, [Edit(e.start, e.end, "\0" * (e.end - e.start)) for e in edits])
    defined = {label.lower() for label in re.findall(r"\[([^\[\]\n]+)\]:", blanked)}
    runs: list[tuple[int, str]] = []
    position = 0
    while match := _DIGITS_OR_MARKUP.search(blanked, position):
        position = match.end()
        if match["digits"]:
            runs.append((match.start(), match["digits"]))
        elif (label := match["footnote"] or match["reference"]) and label.lower() not in defined:
            position = match.start() + 1
    return runs
