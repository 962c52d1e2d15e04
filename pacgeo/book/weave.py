"""Weave: a judged page into Markdown to render, and its HTML into what readers get."""

import itertools
import re
from collections.abc import Iterable
from typing import Any

from pacgeo.book import outputs
from pacgeo.check.verdict import Verdict
from pacgeo.notation import marks, markup
from pacgeo.notation.numerals.language import LANGUAGES
from pacgeo.page import fences, front_matter, ties
from pacgeo.page.source.spans import Edit, apply_edits

UNCHECKED = '<div class="pg-unchecked"></div>'

BLOCK = "pacgeo-block-"
_UNSPACED = f"[{''.join(each.unspaced for each in LANGUAGES)}]"
_INLINE_TAGS = rf"(?:</?(?:a|b|del|em|mark|strong)\b[^>]*>|[{marks.MARKS}])*"
_SOFT_BREAK = re.compile(
    rf"(?P<verbatim>{markup.VERBATIM})|(?P<bullet>(?<!<br />)\n *(?=[•●◦▪]))"
    rf"|(?<={_UNSPACED})(?P<tags>{_INLINE_TAGS}) *\n *(?={_INLINE_TAGS}{_UNSPACED})"
)


def to_markdown(verdict: Verdict, insertions: Iterable[Edit] = ()) -> str:
    """The page with its ties as marks, and each block's code replaced by its number.

    No insertion may fall inside what is replaced.
    """
    if not (page := verdict.page):
        return ""
    edits = [edit for index, tie in page.ties.items() for edit in ties.lift(tie, index)]
    for index, block in enumerate(page.blocks):
        edits.append(Edit(block.span.start, block.span.end, block.holding(f"{BLOCK}{index}")))
    for block in page.idle_blocks:
        shown = fences.without_hidden_lines(block.span.text)
        if shown != block.span.text:
            edits.append(Edit(block.span.start, block.span.end, shown))
    # After a blank line, MkDocs no longer takes an opening "Note: …" for metadata.
    lead = "\n" if front_matter.is_mistakable(page.source.text) else ""
    return lead + apply_edits(page.source.text, [*edits, *insertions])


def render_block(verdict: Verdict, source: str, md: Any, options: dict[str, Any]) -> str:
    """The block whose number stands in `source`, with what the worker recorded of it."""
    number = source.removeprefix(BLOCK)
    if verdict.page is None or number == source or not number.isdecimal():
        return UNCHECKED
    index = int(number)
    output = verdict.outputs[index] if index < len(verdict.outputs) else ""
    return outputs.lay_out(verdict.page.blocks[index], output, md, options)


def number_folds(html: str) -> str:
    """Give each folded block an id, so that search can lead into it.

    A whiteboard also gets one that an author can link to: `whiteboard`, then `whiteboard-2`.
    """
    folds, boards = itertools.count(1), itertools.count(1)

    def numbered(tag: str) -> str:
        return (
            tag if " id=" in tag else tag.replace("<details", f'<details id="fold-{next(folds)}"')
        )

    def named(board: re.Match[str]) -> str:
        name = f"whiteboard-{next(boards)}".removesuffix("-1")
        return board[0] if f' id="{name}"' in html else f'{board[0]} id="{name}"'

    html = re.sub(r'<details class="whiteboard\b[^>]*>\s*<summary(?=>)', named, html)
    return markup.with_tags(html, "details", numbered)


def join_lines(html: str) -> str:
    """A line break between Han characters is no space, and one before a pasted • is kept."""

    def replacement(match: re.Match[str]) -> str:
        if match["bullet"]:
            return "<br>"
        return match["verbatim"] or match["tags"]

    return _SOFT_BREAK.sub(replacement, html)
