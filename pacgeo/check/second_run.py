"""A tie with no mark sees the end of its page, but its text may speak of an earlier state.

So a page with a fix for such a tie is run once more, with the tie marked. Only its value is
taken from that run, since a tie that is evaluated early may change what later blocks see.
"""

from dataclasses import replace

from pacgeo.check.verdict import Verdict
from pacgeo.page.findings import Finding
from pacgeo.page.ties import SIDES


def marks_to_try(verdict: Verdict) -> tuple[tuple[int, str], ...]:
    """Each tie whose fix is in doubt, with the mark that means its own place."""
    fixed = {each.span for each in verdict.findings if each.rule == "stale" and each.fix}
    return tuple(
        (index, each.mark_to_try)
        for index, each in verdict.evaluations.items()
        if each.mark_to_try and each.tie.span in fixed and "?" not in each.tie.text
    )


def settled(first: Verdict, second: Verdict) -> Verdict:
    """`first`, less the fixes of the ties that had other values in `second`."""
    refusals: dict[object, Finding] = {}
    for index, mark in marks_to_try(first):
        last, earlier = first.evaluations[index], second.evaluations.get(index)
        if earlier and earlier.value.shown != last.value.shown:
            tie, where = last.tie, SIDES[mark]
            message = (
                f"the text says {tie.text}, and `{tie.code}` is {earlier.value.shown} after the "
                f"block {where}, but {last.value.shown} at the end of the page; write "
                f"(={mark}{tie.code}) for the first (a blank, [?], accepts the second)"
            )
            refusals[tie.span] = replace(tie.finding(message, "stale"), rule="stale")
    findings = [
        refusals.get(each.span, each) if each.rule == "stale" else each for each in first.findings
    ]
    return replace(first, findings=findings)
