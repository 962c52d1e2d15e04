"""An equation whose sides are wholly numeric is false, as in `1400 / 70 = 21`."""

from collections.abc import Iterator

from pacgeo.check.rules import _unvouched
from pacgeo.notation import marks
from pacgeo.notation.maths import arithmetic
from pacgeo.notation.numerals import comma
from pacgeo.page.findings import Finding
from pacgeo.page.scan import Page
from pacgeo.provenance.values import Number
from pacgeo.run.outcome import Outcome


def check(page: Page, outcome: Outcome) -> Iterator[Finding]:
    passages = [
        (passage, text)
        for passage, text in _unvouched.passages(page, outcome)
        if arithmetic.may_compare_numbers(text)
    ]
    rounded = _rounded(page, outcome) if passages else {}
    for passage, text in passages:
        for start, end, reason in arithmetic.false_equations(text, rounded, tex=passage.tex):
            if page.decimal_comma and _holds_with_commas(text[start:end], rounded, passage.tex):
                continue
            shown = marks.unmarked(passage.text[start:end]).replace(marks.LINK_END, "")
            message = " ".join(f"{reason}; correct the equation".split())
            yield Finding(page.locate(passage, start, end), message, "arithmetic", shown)


def _holds_with_commas(equation: str, rounded: dict[int, bool], tex: bool) -> bool:
    """Whether an equation is true once its commas are read as decimal points."""
    reread = comma.as_english(equation)
    return reread != equation and not any(arithmetic.false_equations(reread, rounded, tex=tex))


def _rounded(page: Page, outcome: Outcome) -> dict[int, bool]:
    """Whether each tie may be rounded. One that is left out has a finding of its own."""
    points = ".," if page.decimal_comma else "."
    rounded = {
        index: any(point in tie.text for point in points)
        for index, tie in page.ties.items()
        if tie.exempt
    }
    for index, each in outcome.evaluations.items():
        value, printed = each.value, each.tie.printed.text
        if isinstance(value, Number) and value.agreeing(printed, page.decimal_comma):
            rounded[index] = not value.exact
    return rounded
