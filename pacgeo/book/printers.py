"""Which block or cell printed the TeX, or other text, that a finding is about."""

import re
from collections.abc import Iterator
from html import unescape

from pacgeo.check.verdict import Verdict
from pacgeo.notation import markup
from pacgeo.page.fences import Fence
from pacgeo.page.source.spans import Span

_HTML_CODE = re.compile(markup.VERBATIM)
_MARKDOWN_CODE = re.compile(r"(?s)(`++|~{3,}+)(math\b)?(.*?)\1")
_SPACING = re.compile(r"(?m)^[> ]+|\s")  # with the margin of a quotation


def of_formula(tex: str, verdict: Verdict) -> list[Span]:
    """A place in each block that printed `tex` as a whole formula."""
    pattern = re.escape(_SPACING.sub("", tex))
    if not re.match(r"\\(?:begin|eqref|ref)\b", tex):  # which need no delimiters
        pattern = rf"(?:\$|\\[(\[]){pattern}(?:\$|\\[)\]])"
    return [
        _within(block, tex)
        for block, prose in _printed_prose(verdict)
        if re.search(pattern, _SPACING.sub("", prose))
    ]


def of_raw_text(text: str, verdict: Verdict) -> Span:
    """A place in the first block that printed `text`. One that prints HTML is preferred."""
    blocks = [block for block, prose in _printed_prose(verdict) if text and text in prose]
    likeliest = [block for block in blocks if block.prints_html] or blocks
    return _within(likeliest[0], text) if likeliest else of_text(text, verdict)


def of_text(text: str, verdict: Verdict) -> Span:
    """A place in the first block whose output has `text`, or else the top of the page."""
    blocks = verdict.page.blocks if verdict.page else []
    for block, output in zip(blocks, verdict.outputs, strict=False):
        if text and text in output:
            return _within(block, text)
    return verdict.source.span(0)


def _printed_prose(verdict: Verdict) -> Iterator[tuple[Fence, str]]:
    """Each block with its output, less what shows as code, where TeX does no harm."""
    blocks = verdict.page.blocks if verdict.page else []
    for block, output in zip(blocks, verdict.outputs, strict=False):
        prose = _HTML_CODE.sub("\n", output)
        if block.prints_html:
            yield block, unescape(prose)
        elif not block.options.get("result"):
            yield block, unescape(_MARKDOWN_CODE.sub(_only_maths, prose))


def _only_maths(code: re.Match[str]) -> str:
    return f"$${code[3]}$$" if code[2] else "\n"


def _within(block: Fence, text: str) -> Span:
    """Where a block's code spells out what it printed, or else the block's first line."""
    at = block.span.text.find(text, len(block.prefix + block.header))
    return block.span.source.span(block.span.start + at, len(text)) if at >= 0 else block.opening
