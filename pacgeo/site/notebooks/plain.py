"""A notebook's Markdown for Jupyter: no tie's markup, no comment, and no code that is not shown."""

import re
from dataclasses import replace
from pathlib import Path

from pacgeo.page import fences
from pacgeo.page.scan import scan
from pacgeo.page.source.notebook import cells, markdown
from pacgeo.page.source.notebook.conventions import Conventions
from pacgeo.page.source.spans import Edit, File, Source, Span, apply_edits

_CODE_OR_COMMENT = re.compile(
    r"(?s)(?P<code>(?<!`)(`++)(?:(?!\n\n).)+?(?<!`)\2(?!`))|<!--.*?(?:-->|\Z)"
)


def as_shown(text: str) -> str:
    """A Markdown cell without its comments, its hidden lines, and the blocks that it only runs."""
    found = fences.find(Source.of(File(Path(), text)))
    blanks = [Edit(each.span.start, each.span.end, "\n" * len(each.span.text)) for each in found]
    matches = _CODE_OR_COMMENT.finditer(apply_edits(text, blanks))
    comments = [Edit(*match.span(), "") for match in matches if not match["code"]]
    edits = []
    for fence in found:
        start, end = fence.span.start, fence.span.end
        if "exec" in fence.options and not any(each.start < start < each.end for each in comments):
            is_shown = not fence.runs or fence.visibility == "shown"
            shown = fences.without_hidden_lines(fence.span.text) if is_shown else ""
            edits.append(Edit(start, end, shown))
    return apply_edits(text, [*comments, *edits])


def without_ties(file: File, conventions: Conventions) -> File:
    if "](=" not in file.text:
        return file
    source = markdown.of(file, cells.read(file, conventions))
    markup: list[Span] = []
    for tie in scan(source).ties.values():
        opening = source.span(tie.span.start, 1)  # [
        closing = Span(source, tie.close, tie.span.end)  # ](=m0)
        markup += [opening, closing]
    edits = [span.replaced_by(_gap(span)) for span in markup if span.extent]
    return replace(file, saved=apply_edits(file.text, edits))


def _gap(removed: Span) -> str:
    r"""A space where a command would run into a letter, as in `\le[n](=f)`."""
    text = removed.source.text
    before = text[max(0, removed.start - 40) : removed.start]
    after = text[removed.end : removed.end + 1]
    follows_a_command = re.search(r"\\[A-Za-z]+\Z", before)
    return " " if follows_a_command and after.isalpha() else ""
