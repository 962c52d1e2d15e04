"""A merge conflict is unresolved, and both its sides would be published."""

import re
from collections.abc import Iterator

from pacgeo.page import fences
from pacgeo.page.findings import Finding
from pacgeo.page.scan import Page
from pacgeo.run.outcome import Outcome

_OPENING = re.compile(r"(?m)^<{7} \S")


def check(page: Page, outcome: Outcome) -> Iterator[Finding]:
    for opening in _OPENING.finditer(page.source.text):
        shown = (each.span for each in fences.find(page.source))
        if not any(span.start < opening.start() < span.end for span in shown):
            message = "this is a merge conflict; keep one side of it, and delete the markers"
            yield Finding(page.source.span(opening.start(), 7), message)
