"""The text that the rules on numerals read. A guard vouches for no digit; other ties do."""

import re
from collections.abc import Iterator

from pacgeo.notation import marks
from pacgeo.prose.run.outcome import Outcome
from pacgeo.prose.run.values import Guard
from pacgeo.prose.scan.page import Page
from pacgeo.prose.scan.passages import Passage


def passages(page: Page, outcome: Outcome) -> Iterator[tuple[Passage, str]]:
    """Each passage that no tie holds whole, and its text with the marks of guards blanked."""
    guards = {
        marks.mark(index)
        for index, each in outcome.evaluations.items()
        if isinstance(each.value, Guard)
    }
    for passage in page.passages:
        if guards.issuperset(passage.within):
            text, opened = list(passage.text), []
            for mark in re.finditer(f"[{marks.MARKS}]", passage.text):
                if mark[0] != marks.CLOSE:
                    opened.append(mark[0])
                if opened and (opened.pop() if mark[0] == marks.CLOSE else mark[0]) in guards:
                    text[mark.start()] = " "
            yield passage, "".join(text)
