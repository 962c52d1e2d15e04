r"""A tied formula disagrees with its code at some point, as in `$[(a+b)^2=a^2+b^2](=reals)$`.

One that cannot be read in full is broken. No formula is ever fixed.
"""

from collections.abc import Iterator

from pacgeo.page.findings import Finding
from pacgeo.page.scan import Page
from pacgeo.provenance.values import Tried
from pacgeo.run.outcome import Outcome


def check(page: Page, outcome: Outcome) -> Iterator[Finding]:
    for each in outcome.evaluations.values():
        if isinstance(each.value, Tried) and each.value.fault:
            yield each.value.fault
