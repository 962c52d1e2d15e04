"""A page, scanned: its ties, its blocks, and the text that reaches the reader."""

import re
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from pacgeo.notation import marks
from pacgeo.notation.numerals import comma
from pacgeo.notation.typesetting import equations
from pacgeo.notation.typesetting.equations import Numbering
from pacgeo.notation.typesetting.macros import Expansion, InvalidTex, Macros
from pacgeo.page import dollars, fences, foreign, front_matter, slips, ties
from pacgeo.page.dry_render import EXTENSIONS, DryRender, Extensions
from pacgeo.page.fences import Fence
from pacgeo.page.front_matter import FrontMatter
from pacgeo.page.passages import Passage
from pacgeo.page.source.spans import Edit, Source, Span, Unreadable, apply_edits
from pacgeo.page.ties import NearMiss, Tie


class Typesetting(NamedTuple):
    faults: list[tuple[Passage, InvalidTex]]  # the formulas that cannot be set
    numbers: dict[str, str]  # of the equations, by label, unless a block prints more before them


@dataclass
class Page:
    source: Source
    front_matter: FrontMatter
    language: str  # its own, or else the book's
    dry_render: DryRender
    macros: Mapping[str, str]  # the book's own commands in TeX
    ties: dict[int, Tie] = field(default_factory=dict)  # by the index in their marks
    misfits: list[Tie | NearMiss] = field(default_factory=list)  # meant as ties, but unusable
    blocks: list[Fence] = field(default_factory=list)  # the fences that run
    idle_blocks: list[Fence] = field(default_factory=list)  # those with exec="off"
    faulty_fences: list[Fence] = field(default_factory=list)
    indented_ties: list[Tie] = field(default_factory=list)  # these two stand in indented code
    indented_blocks: list[Fence] = field(default_factory=list)
    typeset: equations.Known = field(default_factory=dict)  # which travels with the verdict
    in_a_book: bool = False  # whose other pages may have the equations that it refers to

    @property
    def passages(self) -> list[Passage]:
        return self.dry_render.passages

    @property
    def prose(self) -> list[Passage]:
        """The passages that are not TeX."""
        return [each for each in self.passages if not each.tex]

    @property
    def decimal_comma(self) -> bool:
        return comma.is_used_in(self.language)

    @property
    def has_code(self) -> bool:
        """Whether any of the author's code is to run."""
        evaluates = any(not tie.exempt for tie in self.ties.values())
        return bool(self.blocks or evaluates) and not self.is_held_back

    @property
    def is_held_back(self) -> bool:
        """Whether a faulty fence may have been meant to run, so that nothing should."""
        return not all(foreign.holds_no_code(each.header, each.code) for each in self.faulty_fences)

    @cached_property
    def formulas(self) -> list[tuple[Passage, Expansion | InvalidTex]]:
        """Each passage of TeX, and what it is once macros are replaced."""
        macros = Macros(self.macros)
        return [(each, macros.expand(each.text)) for each in self.passages if each.tex]

    def macros_at(self, formula: Passage) -> Macros:
        """The macros that are in force at the end of `formula`."""
        macros = Macros(self.macros)
        for passage, _ in self.formulas:
            macros.learn(passage.text)
            if passage is formula:
                break
        return macros

    @cached_property
    def typesetting(self) -> Typesetting:
        """Asking for this sets every formula, and keeps the results in `typeset`."""
        formulas = [(formula, passage.display) for passage, formula in self.formulas]
        numbering = Numbering(self.front_matter.equation_prefix, None if self.in_a_book else {})
        results = equations.typeset(formulas, self.typeset, numbering)
        faults = [
            (passage, result)
            for (passage, _), result in zip(self.formulas, results, strict=True)
            if isinstance(result, InvalidTex)
        ]
        return Typesetting(faults, numbering.numbers)

    def blocks_beside(self, offset: int) -> dict[str, int]:
        """For each mark, the index of the block that it would mean there, if there is one."""
        below = bisect_left(self.blocks, offset, key=lambda block: block.span.start)
        beside = {ties.ABOVE: below - 1, ties.BELOW: below}
        return {mark: index for mark, index in beside.items() if 0 <= index < len(self.blocks)}

    def locate(self, passage: Passage, start: int = 0, end: int | None = None) -> Span:
        """Where a passage was written, or `passage.text[start:end]`."""
        return self.dry_render.locate(passage, start, len(passage.text) if end is None else end)


def scan(
    source: Source,
    extensions: Extensions = EXTENSIONS,
    macros: Mapping[str, str] | None = None,
    language: str = "en",
) -> Page:
    text = source.text
    if reserved := re.search(f"[{marks.MARKS}]", text):
        message = f"U+{ord(reserved[0]):X} is reserved here; write it as &#x{ord(reserved[0]):X};"
        raise Unreadable(source.span(reserved.start(), 1), message)
    front = front_matter.read(source)
    body = front.span.end
    found = [each for each in fences.find(source, body) if not dollars.is_formula(each)]
    edits = [Edit(0, body, ""), *(_stand_in(index, each) for index, each in enumerate(found))]
    # Ties are looked for with the front matter and the fences blanked, so offsets stay true.
    prose = apply_edits(text, [Edit(start, end, "\n" * (end - start)) for start, end, _ in edits])
    candidates = list(ties.find(source, prose))
    if len(candidates) > marks.MAX_TIES:
        message = f"the page is over the limit of {marks.MAX_TIES:,} ties; split it"
        raise Unreadable(source.span(0), message)
    for index, each in enumerate(candidates):
        edits += ties.lift(each, index)
    try:
        dry_render = DryRender(source, edits, extensions)
    except RecursionError:
        raise Unreadable(source.span(0), "the Markdown is nested too deeply; flatten it") from None
    language = front_matter.language_of(front.meta, otherwise=language)
    page = Page(source, front, language, dry_render, macros or {})
    _keep_fences(page, found)
    _keep_ties(page, candidates)
    page.indented_ties = slips.ties_in(dry_render.preformatted, candidates)
    page.indented_blocks = slips.blocks_in(dry_render.preformatted, found)
    return page


def _stand_in(index: int, fence: Fence) -> Edit:
    """In a dry render a fence holds only its index, by which the result tells if it was one."""
    lines = (fence.prefix + line for line in ("```", str(index), "```"))
    return Edit(fence.span.start, fence.span.end, "\n".join(lines))


def _keep_fences(page: Page, found: list[Fence]) -> None:
    """Keep the fences that Markdown took as such: not those in comments or indented code."""
    for index, fence in enumerate(found):
        if fence.fault and (index in page.dry_render.fences or not fence.closed):
            page.faulty_fences.append(fence)
        elif "exec" in fence.options and index in page.dry_render.fences:
            (page.blocks if fence.runs else page.idle_blocks).append(fence)


def _keep_ties(page: Page, candidates: list[Tie | NearMiss]) -> None:
    """Keep the ties that reach the reader whole: not those in code or comments."""
    texts = [*(passage.text for passage in page.passages), *page.dry_render.attributes]
    marked = [each for text in texts for each in marks.ties_in(text)]
    seen = {each.tie for each in marked}
    cut = {each.tie for each in marked if not each.closed}
    for index, each in sorted(enumerate(candidates), key=lambda item: item[1].span.start):
        if index not in seen:
            continue
        if isinstance(each, Tie) and index not in cut:
            page.ties[index] = each
        else:
            page.misfits.append(each)
