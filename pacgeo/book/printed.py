"""What a block printed is Markdown, but a table or an array keeps its lines."""

import re
from functools import lru_cache
from html import escape

from pacgeo.page import lists

_PLAIN = ("paragraph_open", "code_block", "hr")  # what the lines of such a table are taken for
_PARAGRAPH = re.compile(r"(?m)(?:^[^\S\n]*+\S.*+(?:\n|\Z)){2,}")
_COLUMNS = re.compile(r"(?m)^.*[^\s.!?] {2,}\S")
_ARRAY = re.compile(r"(?m)^\w*\(?\[.*\n +\S")
_MARKUP = re.compile(r"(?m)\$\$|\\begin|^ *(?:!!!|\?\?\?|=== |/// |\[.*\]:)")


def as_markdown(output: str) -> str:
    def kept(paragraph: re.Match[str]) -> str:
        text = paragraph[0]
        is_laid_out = len(_COLUMNS.findall(text)) > 1 or _ARRAY.search(text)
        is_indented = not re.search(r"(?m)^ {0,3}\S", text)
        if not is_laid_out or is_indented or _MARKUP.search(text):
            return text
        first = output.count("\n", 0, paragraph.start())
        if not _markdown_lines(output).isdisjoint(range(first, first + len(text.splitlines()))):
            return text
        return f'<pre class="pg-output"><code>{escape(text.rstrip(), quote=False)}</code></pre>\n'

    return lists.normalised_text(_PARAGRAPH.sub(kept, output))


@lru_cache(maxsize=1)
def _markdown_lines(output: str) -> set[int]:
    """The lines that are part of a list, a fence, some HTML or the like."""
    lines: set[int] = set()
    for token in lists.PARSER.parse(output):
        is_underlined = token.type == "heading_open" and token.markup in "=-"
        if token.map and not token.level and token.type not in _PLAIN and not is_underlined:
            lines.update(range(*token.map))
    return lines
