"""Where Jupyter reads a cell's Markdown otherwise than Python-Markdown does."""

import re

from markdown_it import MarkdownIt

from pacgeo.notation import markup
from pacgeo.page.source.spans import Edit, Source

_PARSER = MarkdownIt("commonmark").disable("inline")
_BOX = re.compile(
    rf"{markup.COMMENT}|<(?P<closes>/?)(?:div|details|center|section|blockquote|figure|aside)\b"
    rf"(?P<attributes>{markup.ATTRIBUTES})>"
)
_FORMATTING = re.compile(
    r"(?is)(`+).*?\1|\$[^$]*\$|<(?P<closes>/?)(?P<name>font\b|(?:b|i|u|em|strong)(?=>))"
)
# Markdown takes one backslash, and leaves the other to tell MathJax that this is no formula.
_CODE_OR_DOLLAR = re.compile(r"(?s)(`+).*?\1|(?<![\\$])(?P<spare>\\)\\\$(?!\$)(?=\d|(?<=\s...))")


def translated(source: Source) -> Source:
    found = _CODE_OR_DOLLAR.finditer(source.text) if "\\\\$" in source.text else ()
    dollars = [Edit(*each.span("spare"), "") for each in found if each["spare"]]
    return source.edited([*dollars, *(Edit(at, at, ' markdown="1"') for at in _boxes(source.text))])


def closing_tags(cell: str) -> str:
    """Jupyter sets each cell apart, so a `<font>` that is left open colours only its own."""
    opened: list[str] = []
    for tag in _FORMATTING.finditer(cell):
        name = (tag["name"] or "").lower()
        if name and not tag["closes"]:
            opened.append(name)
        elif name in opened:
            opened.remove(name)
    return "".join(f"</{name}>" for name in opened)


def _boxes(text: str) -> set[int]:
    """The end of each start tag whose element has Markdown in it, after a blank line."""
    opened: list[int | None] = []
    around_markdown: set[int] = set()
    starts = [0, *(each.end() for each in re.finditer("\n", text)), len(text)]
    for token in _PARSER.parse(text) if _BOX.search(text) else ():
        if token.type == "html_block" and token.map:
            for tag in _BOX.finditer(text, *(starts[line] for line in token.map)):
                if tag["closes"]:
                    del opened[-1:]
                elif tag["attributes"] is not None:
                    opened.append(None if "markdown=" in tag[0] else tag.end() - 1)
        elif token.type != "code_block":  # which is only HTML that its author indented
            around_markdown.update(filter(None, opened))
    return around_markdown
