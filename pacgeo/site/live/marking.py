"""Findings marked in a page on its way to the browser. The book and its files never have them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, groupby

from mkdocs.config.defaults import MkDocsConfig

from pacgeo.book.chapter import Chapter
from pacgeo.page.findings import Finding
from pacgeo.page.source.spans import Edit, Span, apply_edits
from pacgeo.site.live import glyphs, pins
from pacgeo.site.live.glyphs import Glyph, GlyphRun

_TAG_NAME = re.compile(r"<\w+")


def marked(
    html: str, chapter: Chapter, findings: Mapping[int, Finding], config: MkDocsConfig
) -> str:
    """A chapter's page with `data-findings="3"` on the text that finding 3 is about, and so on."""
    runs = glyphs.runs_in(html, *_article_in(html))
    numbers: dict[Glyph, list[int]] = defaultdict(list)
    for spans in _batches(chapter, findings):
        for number, glyph in _located(pins.rendered(chapter, spans, config), runs):
            numbers[glyph].append(number)
    ids = _tie_ids(chapter)
    edits: list[Edit] = []
    for run in runs:
        if run[0].whole:
            held = {number: findings[number] for number in numbers[run[0]]}
            edits += _on_element(html, run[0], held, ids)
        else:
            edits += _around_text(run, numbers)
    return apply_edits(html, edits)


def _article_in(html: str) -> tuple[int, int]:
    """The start and end of a page's article; or of its body, if the theme has no article."""
    if article := re.search(r"(?s)<article\b.*</article>", html):
        return article.span()
    return max(html.find("<body"), 0), len(html)


def _batches(chapter: Chapter, findings: Mapping[int, Finding]) -> list[dict[int, Span]]:
    """The findings' spans in two lots, each to be pinned in a rendering of its own.

    A pin in broken markup may spoil the pins near it, so those are kept from the text and the ties.
    """
    page = chapter.verdict.page
    ties = {tie.span for tie in page.ties.values()} if page else set()
    of_text, of_markup = {}, {}
    for number, finding in findings.items():
        if finding.kind != "broken" or finding.span in ties:
            of_text[number] = finding.span
        else:
            of_markup[number] = finding.span
    return [of_text, of_markup]


def _located(pinned: str, runs: list[GlyphRun]) -> Iterator[tuple[int, Glyph]]:
    """Each pin's number with each glyph of `runs` that it covers in the rendering `pinned`.

    If any of a pin's glyphs has no twin in `runs`, the pin is dropped, lest it mark amiss.
    """
    ours = glyphs.runs_in(pinned, 0, len(pinned))
    twins = dict(glyphs.paired(ours, runs))
    held = [(number, glyph) for glyph in chain(*ours) for number in glyph.pins]
    lost = {number for number, glyph in held if glyph not in twins}
    return ((number, twins[glyph]) for number, glyph in held if number not in lost)


def _tie_ids(chapter: Chapter) -> dict[Span, str]:
    evaluations = chapter.verdict.evaluations
    return {evaluations[index].tie.span: card.anchor for index, card in chapter.cards.items()}


def _around_text(run: GlyphRun, numbers: Mapping[Glyph, list[int]]) -> Iterator[Edit]:
    for held, neighbours in groupby(run, lambda glyph: sorted(numbers.get(glyph, []))):
        if held:
            stretch = list(neighbours)
            start, end = stretch[0].start, stretch[-1].end
            yield Edit(start, start, f"<span{_attribute(held)}>")
            yield Edit(end, end, "</span>")


def _on_element(
    html: str, glyph: Glyph, findings: Mapping[int, Finding], ids: Mapping[Span, str]
) -> Iterator[Edit]:
    """An attribute marks a formula or a picture, since a wrapper would upset its layout."""
    element = html[glyph.start : glyph.end]
    by_tag: dict[int, list[int]] = defaultdict(list)
    for number, finding in findings.items():
        by_tag[_part_of(element, finding.text, ids.get(finding.span))].append(number)
    for offset, numbers in by_tag.items():
        if name := _TAG_NAME.match(html, glyph.start + offset):
            yield Edit(name.end(), name.end(), _attribute(numbers))


def _part_of(element: str, text: str, tie_id: str | None) -> int:
    """The offset in a formula's HTML of the element to mark.

    That is the tie; or else the numeral `text`, if the formula has it once; or else the whole.
    """
    if tie_id and (tie := re.search(rf'<mrow [^<>]*\bid="{tie_id}"', element)):
        return tie.start()
    seen = re.sub(r"<[^<>]*>", " ", element)
    alike = re.findall(rf"(?<![0-9.]){re.escape(text)}(?!\.?[0-9])", seen)
    numeral = re.search(rf"<mn\b[^<>]*>{re.escape(text)}</mn>", element)
    return numeral.start() if numeral and len(alike) == 1 else 0


def _attribute(numbers: Iterable[int]) -> str:
    return f' data-findings="{" ".join(map(str, sorted(numbers)))}"'
