"""The text compares a name with its own rounded value, and that is false before rounding.

`p < [0.05](=p)` is an example, when p is 0.054. Words such as "at least" are not judged outside
the brackets, since "we need at least 14" is right for 13.86.
"""

import re
from collections.abc import Iterator
from fractions import Fraction

from pacgeo.notation import symbols
from pacgeo.notation.marks import OPAQUE
from pacgeo.notation.numerals import bounds, neighbours
from pacgeo.notation.numerals.neighbours import JOINED_AFTER, JOINED_BEFORE
from pacgeo.page import context
from pacgeo.page.context import Context
from pacgeo.page.findings import Finding
from pacgeo.page.scan import Page
from pacgeo.page.ties import Tie
from pacgeo.provenance.values import Number
from pacgeo.run.outcome import Outcome

_SIGN = re.compile(bounds.SIGN)
_LETTERS = r"[A-Za-zΑ-Ωα-ωϵ]"
_NAME = (
    rf"(?P<name>{OPAQUE}|[pP](?:[- ]value| ?值)"
    rf"|\\?{_LETTERS}(?:{_LETTERS}|[0-9₀-₉]|\.(?={_LETTERS})|_\{{\w+\}}|_)*+)"
)
# The name must be the whole of its side, and so must the tie.
_NAME_BEFORE = re.compile(rf"(?P<lead>.*?){_NAME} ?(?P<sign>{bounds.SIGN}) ?$")
_NAME_AFTER = re.compile(rf" ?(?P<sign>{bounds.SIGN}) ?{_NAME}(?P<rest>.*)")
_MIRRORED = str.maketrans("<>≤≥", "><≥≤")


def check(page: Page, outcome: Outcome) -> Iterator[Finding]:
    if not (outcome.evaluations and any(_SIGN.search(each.text) for each in page.passages)):
        return
    for index, place in context.of_ties(page.passages).items():
        each = outcome.evaluations.get(index)
        if not each or not isinstance(value := each.value, Number):
            continue
        quantity = value.agreeing(each.tie.printed.text, page.decimal_comma)
        if not quantity or quantity.bound:  # which the rule for stale ties has judged
            continue
        printed = quantity.value
        is_level = abs(value.amount - printed) <= abs(printed) * Fraction(value.noise)
        amount = printed if is_level else value.amount  # a float's last bits decide nothing
        if not value.exact and neighbours.p_bound(place.before, place.after) and not is_level:
            continue  # which the rule for stale ties has judged as a bound
        for sign in _comparisons(each.tie, place):
            if not bounds.COMPARISONS[sign](amount, printed):
                name, text = each.tie.code, each.tie.printed.text
                message = (
                    f"the text says {name} {sign} {text}, but `{name}` is {value.shown}; "
                    f"write ≈, or a bound that holds with its sign inside the brackets"
                )
                yield each.tie.finding(message, "stale")


def _comparisons(tie: Tie, place: Context) -> Iterator[str]:
    """Each sign that the text sets between the tied name, on its left, and the tie."""
    before, after = _NAME_BEFORE.match(place.before), _NAME_AFTER.match(place.after)
    if before and not (JOINED_BEFORE.search(before["lead"]) or JOINED_AFTER.match(place.after)):
        code = re.search(r"`([^`\n]+)`[^`\n]*$", tie.span.source.text[: tie.span.start][-200:])
        if _is_named(tie, before["name"], code):
            yield _sign(before["sign"])
    if after and not (JOINED_BEFORE.search(place.before) or JOINED_AFTER.match(after["rest"])):
        code = re.search(r"`([^`\n]+)`", tie.span.source.text[tie.span.end :][:200])
        if _is_named(tie, after["name"], code):
            yield _sign(after["sign"]).translate(_MIRRORED)


def _sign(written: str) -> str:
    sign, _ = bounds.opening(written) or ("", 0)
    return sign


def _is_named(tie: Tie, name: str, code: re.Match[str] | None) -> bool:
    """Whether `name` is what the tie names, or its last attribute or key.

    A passage does not hold the text of a code span, so `code` gives that of the nearest.
    """
    name = code[1] if name == OPAQUE and code else name
    expression = tie.code
    last_part = re.search(r"""(?:\.(\w+)|\[["'](\w+)["']\])$""", expression)
    names = [expression, last_part[1] or last_part[2]] if last_part else [expression]
    return symbols.plain(name) in map(symbols.plain, names)
