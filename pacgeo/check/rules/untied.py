"""A numeral reaches the reader with no tie, as in `336 samples`, so nothing would see it drift."""

import re
from collections.abc import Iterator
from functools import cache

from pacgeo.check.rules import _unvouched
from pacgeo.check.suggest.choice import Choice, Chooser
from pacgeo.notation import marks
from pacgeo.notation.maths import constants
from pacgeo.notation.numerals import claims, numerals
from pacgeo.page import label_links, labels
from pacgeo.page.findings import Finding, Fix
from pacgeo.page.passages import Passage
from pacgeo.page.scan import Page
from pacgeo.page.source.spans import Edit, Span, apply_edits
from pacgeo.run.outcome import Outcome

MAX_HINTED = 200  # past this many untied numerals, nobody is reading hints
MAX_LISTED = 5

_DIGIT = re.compile("[0-9]")


def check(page: Page, outcome: Outcome) -> Iterator[Finding]:
    found = (
        (passage, start, end)
        for passage, text in _unvouched.passages(page, outcome)
        for start, end in _claims(passage, _covered(text))
    )
    candidates, chooser = outcome.candidates, Chooser(page, outcome.candidates)
    unclaimed = cache(lambda: _unclaimed(page))
    for count, (passage, start, end) in enumerate(found):
        text, span = passage.text[start:end], page.locate(passage, start, end)
        if any(each.start <= span.start < each.end for each in unclaimed()):
            continue
        is_wanted = candidates.thorough or count < MAX_HINTED
        chosen = chooser.choose(span, tex=passage.tex) if is_wanted else Choice()
        sure = chosen.sure
        fix = Fix(sure.reading.span, sure.tie, is_suggested=True) if sure else None
        advice = _advice(text, chosen, suggesting=candidates.thorough)
        yield Finding(span, f"{text} is tied to nothing; {advice}", "untied", text, fix)


def _unclaimed(page: Page) -> list[Span]:
    """Where digits look like claims and are none: in a statement's name, or a link's `(3)`."""
    return [*labels.statement_names(page), *(link.number for link in label_links.find(page))]


def _advice(text: str, chosen: Choice, *, suggesting: bool) -> str:
    if missed := chosen.missed:
        name, value = missed.candidate.code, missed.candidate.value.shown
        return f"`{name}` is {value}, so this is probably an erratum; tie it with {missed.tie}"
    if chosen.sure and suggesting:
        return f"write {chosen.sure.tie} (--fix does)"
    ties = [each.tie for each in ([chosen.sure] if chosen.sure else chosen.possible)]
    if ties:
        more = f", or one of {len(ties) - MAX_LISTED} more" if len(ties) > MAX_LISTED else ""
        return f"did you mean {' or '.join(ties[:MAX_LISTED])}{more}?"
    advice = f"tie it with [{text}](=name), or write [{text}](=) if it is not a claim"
    return advice if suggesting else f"{advice} (--suggest looks for the name)"


def _claims(passage: Passage, text: str) -> Iterator[marks.Extent]:
    if not _DIGIT.search(text):
        return iter(())
    return constants.in_tex(text) if passage.tex else claims.in_prose(text, heading=passage.heading)


def _covered(text: str) -> str:
    """The text with its ties blanked by NULs. Their brackets stay, so a formula still parses."""
    edits, covered_to = [], 0
    for _, start, end, _ in marks.ties_in(text):
        if start >= covered_to:  # and so not within the last
            edits.append(Edit(start, end, re.sub(r"[^{}()]", "\0", text[start:end])))
            covered_to = end
    return numerals.narrow(apply_edits(text, edits).replace(marks.CLOSE, "\0"))
