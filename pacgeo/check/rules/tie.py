"""A tie is nearly right, as in `[3]（=n）`, or stands where it cannot be published."""

from collections.abc import Iterator

from pacgeo.page import ties
from pacgeo.page.findings import Finding
from pacgeo.page.scan import Page
from pacgeo.run.outcome import Outcome

_ALMOST = (
    "this is almost a tie; write [text](=expression) with ASCII brackets and =, "
    "no space between ] and (=, and the closing ) on the same line"
)
_CUT = "this tie does not end in the cell or formula where it begins; shorten it"
_IN_FRONT = "front matter has no ties; move this into the page's first heading or its text"


def check(page: Page, outcome: Outcome) -> Iterator[Finding]:
    for each in page.misfits:
        yield each.finding(_CUT) if isinstance(each, ties.Tie) else Finding(each.span, _ALMOST)
    for each in ties.find(page.source, page.front_matter.span.text):
        yield Finding(each.span, _IN_FRONT)
