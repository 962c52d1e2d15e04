"""A footnote is defined twice, so that one text would vanish; or `[^a]` is defined nowhere.

On a page with no footnotes at all, `[^a]` is taken for text, such as a regular expression.
"""

import re
from collections.abc import Iterator

from pacgeo.page.findings import Finding
from pacgeo.page.passages import Passage
from pacgeo.page.scan import Page
from pacgeo.run.outcome import Outcome

_MARK = re.compile(r"\[\^[^\[\]\n]{1,100}\]")


def check(page: Page, outcome: Outcome) -> Iterator[Finding]:
    if page.dry_render.footnotes:
        yield from _twice(page)
        yield from _undefined(page)


def _twice(page: Page) -> Iterator[Finding]:
    earlier: dict[str, Passage] = {}
    for label, note in page.dry_render.footnotes:
        if label in earlier and earlier[label].text != note.text:
            line = page.locate(earlier[label]).place.line
            message = f"[^{label}] is defined at line {line} too, and that note would vanish"
            yield Finding(page.locate(note), f"{message}; rename one", quote=f"[^{label}]")
        earlier[label] = note


def _undefined(page: Page) -> Iterator[Finding]:
    for passage in page.prose:
        for mark in _MARK.finditer(passage.text):
            span = page.locate(passage, *mark.span())
            if span.is_written_as(mark[0]):
                message = f"{mark[0]} is defined nowhere, and would show as it is typed"
                yield Finding(span, f"{message}; add a line `{mark[0]}: …`, or correct the label")
