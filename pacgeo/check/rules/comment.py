"""What the author took for a comment would be published as text, as Obsidian's `%%note%%` would.

So would an HTML comment that has a blank line in it, unless it begins at the start of a line.
"""

import re
from collections.abc import Iterator

from pacgeo.page.findings import Finding
from pacgeo.page.scan import Page
from pacgeo.page.source.spans import Span
from pacgeo.run.outcome import Outcome

_MAGIC = re.compile(r"[\s(]%%[a-z]")  # as in "time it with %%timeit"


def check(page: Page, outcome: Outcome) -> Iterator[Finding]:
    marks = list(_written("%%", page))
    if not all(map(_is_a_magic, marks[1:])):
        message = "%% marks a comment in Obsidian, but here it would be published; write <!-- … -->"
        yield Finding(marks[0], message)
    for opening in _written("<!--", page):
        advice = "begin it at the very start of a line, and end it with -->"
        yield Finding(opening, f"this comment would be published as text; {advice}")


def _written(mark: str, page: Page) -> Iterator[Span]:
    """Where the prose has `mark`, and the author did not escape it."""
    for passage in page.prose:
        for match in re.finditer(mark, passage.text):
            span = page.locate(passage, *match.span())
            if span.text == mark:
                yield span


def _is_a_magic(mark: Span) -> bool:
    return bool(_MAGIC.match(mark.source.text, mark.start - 1))
