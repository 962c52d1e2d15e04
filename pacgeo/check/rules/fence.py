"""A fence is nearly right, as in `exce="on"`. If it may have been meant to run, no block does."""

from collections.abc import Iterator

from pacgeo.check.suggest import myst
from pacgeo.page.findings import Finding
from pacgeo.page.scan import Page
from pacgeo.run.outcome import Outcome


def check(page: Page, outcome: Outcome) -> Iterator[Finding]:
    for fence in page.faulty_fences:
        fix = myst.of_fence(fence)
        yield Finding(fence.opening, f"{fence.fault}{myst.DOES if fix else ''}", fix=fix)
