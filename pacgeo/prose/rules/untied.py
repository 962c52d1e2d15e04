"""A numeral reaches the reader with no tie, as in `336 samples`, so nothing would see it drift."""

import math
import re
from collections.abc import Iterator, Mapping

from pacgeo.notation import marks
from pacgeo.notation.maths import constants
from pacgeo.notation.numerals import claims, numerals
from pacgeo.prose.findings import Finding
from pacgeo.prose.read.files import is_notebook
from pacgeo.prose.read.source import Edit, apply_edits
from pacgeo.prose.rules import _unvouched
from pacgeo.prose.run.outcome import Outcome
from pacgeo.prose.run.values import Number
from pacgeo.prose.scan.page import Page
from pacgeo.prose.scan.passages import Passage

MAX_SUGGESTED = 200  # past this many untied numerals, nobody is reading suggestions

_DIGIT = re.compile("[0-9]")


def check(page: Page, outcome: Outcome) -> Iterator[Finding]:
    found = (
        (passage, start, end)
        for passage, text in _unvouched.passages(page, outcome)
        for start, end in _claims(passage, _covered(text))
    )
    for count, (passage, start, end) in enumerate(found):
        text = passage.text[start:end]
        names = outcome.names if count < MAX_SUGGESTED else {}
        if is_notebook(page.source.path):
            advice = "let a code cell print it"
        elif matching := _suggestions(text, names):
            advice = "did you mean " + " or ".join(f"[{text}](={name})" for name in matching) + "?"
        else:
            advice = f"tie it with [{text}](=name), or write [{text}](=) if it is not a claim"
        message = f"{text} is tied to nothing; {advice}"
        yield Finding(page.locate(passage, start, end), message, "untied", text)


def _suggestions(text: str, names: Mapping[str, Number]) -> list[str]:
    """The names that match too well for chance: any 3 is near some value, but few are 336."""
    numeral = numerals.parse(text)
    if numeral is None or (abs(numeral.value) < 10 and numeral.value.denominator == 1):
        return []
    telling = numeral.step and abs(numeral.value) >= 100 * numeral.step
    matching = [
        name
        for name, value in names.items()
        if numeral.matches(value.amount, exact=value.exact, noise=value.noise)
        and (telling or math.isclose(value.amount / numeral.value, 1))
    ]
    return matching if len(matching) <= 3 else []


def _claims(passage: Passage, text: str) -> Iterator[marks.Extent]:
    if not _DIGIT.search(text):
        return iter(())
    return constants.in_tex(text) if passage.tex else claims.in_prose(text, heading=passage.heading)


def _covered(text: str) -> str:
    """NUL for all that a tie holds but brackets, without which a formula would be misread."""
    edits, covered_to = [], 0
    for _, start, end, _ in marks.ties_in(text):
        if start >= covered_to:  # and so not within the last
            edits.append(Edit(start, end, re.sub(r"[^{}()]", "\0", text[start:end])))
            covered_to = end
    return numerals.narrow(apply_edits(text, edits).replace(marks.CLOSE, "\0"))
