"""Matching the ties of two pages: a translation's to its original's, or today's to old ones."""

from collections.abc import Callable, Sequence

from pacgeo.check.verdict import Verdict
from pacgeo.provenance.evaluation import Evaluation
from pacgeo.provenance.values import Number, Several, Text, Tried, Value

Likeness = Callable[[Value, Value], bool]


def grouped(verdict: Verdict, key: Callable[[Evaluation], str]) -> dict[str, list[Evaluation]]:
    """A page's ties, less its exemptions, by their keys."""
    groups: dict[str, list[Evaluation]] = {}
    for each in verdict.evaluations.values():
        if not each.tie.exempt:
            groups.setdefault(key(each), []).append(each)
    return groups


def same(first: Value, second: Value) -> bool:
    """Whether two values differ by no more than rounding, or the layout of a formula."""
    if isinstance(first, Number) and isinstance(second, Number) and first.unit == second.unit:
        return first.is_level_with(second)
    if isinstance(first, Several) and isinstance(second, Several) and first.shown != second.shown:
        ours, theirs = ([part.value for part in each.parts] for each in (first, second))
        return len(ours) == len(theirs) and all(map(same, ours, theirs))
    if isinstance(first, Text) and isinstance(second, Text) and first.meaning:
        return first.meaning == second.meaning
    if isinstance(first, Tried) and isinstance(second, Tried) and first.meaning != second.meaning:
        return False
    return first.origin == second.origin and first.shown == second.shown


def unmatched(
    ties: Sequence[Evaluation], others: Sequence[Evaluation], alike: Likeness = same
) -> list[Evaluation]:
    """The first tie to each value that the others lack. A reused name has several values."""
    found: list[Evaluation] = []
    for each in ties:
        if not any(alike(each.value, other.value) for other in (*others, *found)):
            found.append(each)
    return found
