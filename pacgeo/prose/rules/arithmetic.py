"""An equation whose sides are wholly numeric is false, as in `1400 / 70 = 21`."""

from collections.abc import Iterator

from pacgeo.notation import marks
from pacgeo.notation.maths import arithmetic
from pacgeo.prose.findings import Finding
from pacgeo.prose.rules import _unvouched
from pacgeo.prose.run.outcome import Outcome
from pacgeo.prose.run.values import Number
from pacgeo.prose.scan.page import Page


def check(page: Page, outcome: Outcome) -> Iterator[Finding]:
    passages = [
        (passage, text)
        for passage, text in _unvouched.passages(page, outcome)
        if arithmetic.may_compare_numbers(text)
    ]
    # Whether each tie may be rounded. One that is left out has a finding of its own.
    rounded = {index: "." in tie.text for index, tie in page.ties.items() if tie.exempt}
    for index, each in outcome.evaluations.items() if passages else ():
        if isinstance(each.value, Number) and each.value.bears_out(each.tie.printed.text):
            rounded[index] = not each.value.exact
    for passage, text in passages:
        for start, end, reason in arithmetic.false_equations(text, rounded, tex=passage.tex):
            shown = marks.unmarked(passage.text[start:end]).replace(marks.LINK_END, "")
            message = " ".join(f"{reason}; correct the equation".split())
            yield Finding(page.locate(passage, start, end), message, "arithmetic", shown)
