"""Labels are out of step, or `[Figure 9](#box)` leads to Figure 1. `--fix` renumbers.

Captions must count up by one, and named statements must rise.
"""

from collections.abc import Iterator

from pacgeo.page import label_links, labels
from pacgeo.page.findings import Finding
from pacgeo.page.scan import Page
from pacgeo.run.outcome import Outcome


def check(page: Page, outcome: Outcome) -> Iterator[Finding]:
    if len(outcome.outputs) < len(page.blocks):  # one that did not run may print a caption
        return
    captions, statements = labels.captions(page, outcome.outputs), labels.statements(page)
    for caption in captions:
        yield from caption.correction(caption.due, f"by count this is {caption.word} {caption.due}")
    for statement in statements:
        reason = f"after the one before it, this is {statement.word} {statement.due}"
        yield from statement.correction(statement.due, reason)
    # A book numbers the equations again, among those that blocks print.
    equations = [] if page.in_a_book else labels.of_equations(page.typesetting.numbers)
    for reference in label_links.find(page):
        if not reference.path:
            yield from reference.compared_with([*captions, *statements, *equations])
