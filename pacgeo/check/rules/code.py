"""A block or a tie's expression fails, as in `[1](=x/0)`, so there is no value to compare."""

from collections.abc import Iterator

from pacgeo.page.findings import Finding
from pacgeo.page.scan import Page
from pacgeo.run.outcome import Outcome


def check(page: Page, outcome: Outcome) -> Iterator[Finding]:
    return iter(outcome.failures)
