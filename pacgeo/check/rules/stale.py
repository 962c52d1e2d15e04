"""A tie's text is not its value, as in `[335](=m)` when m is 336.2. `--fix` rewrites it.

It writes nothing where the words around the tie would make the new text false.
"""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from pacgeo.notation import wording
from pacgeo.notation.numerals import comma, neighbours, numerals, quantities
from pacgeo.notation.numerals.quantities import Quantity
from pacgeo.page import context
from pacgeo.page.context import Context
from pacgeo.page.findings import Finding, Fix
from pacgeo.page.scan import Page
from pacgeo.page.ties import Tie
from pacgeo.provenance.values import Number, Text
from pacgeo.run.outcome import Outcome
from pacgeo.workers.events import clip

_ALONE = Context("", "", tex=False)
_OPENS_MATHS = re.compile(r"[*_\s]*(?:\$.*\$|\\\()")
_EXACTLY = {"input": " (an input is printed exactly)", "cited": " (a fact is printed exactly)"}


def check(page: Page, outcome: Outcome) -> Iterator[Finding]:
    around = cache(lambda: context.of_ties(page.passages))  # most pages never need it
    for index, each in outcome.evaluations.items():
        tie, value, with_comma = each.tie, each.value, page.decimal_comma
        if isinstance(value, Text) and not value.bears_out(tie.text):
            yield _text(tie, value, around().get(index, _ALONE))
        elif isinstance(value, Number) and not value.borne_out(tie.printed.text, with_comma):
            yield _number(tie, value, around().get(index, _ALONE), with_comma)


def _text(tie: Tie, value: Text, place: Context) -> Finding:
    says = f"the text says {wording.read(tie.text)}, but {_name(tie)} is {clip(repr(value.shown))}"
    if new := wording.respell(tie.text, value.shown, tex=place.tex):
        fix = Fix(tie.span.source.span(tie.span.start + 1, len(tie.text)), new)
        return tie.finding(f"{says}; write {new} (--fix does), or mend the code", "stale", fix)
    return tie.finding(f"{says}, which --fix cannot write here; mend the code", "stale")


def _number(tie: Tie, value: Number, place: Context, decimal_comma: bool) -> Finding:
    printed, fact = tie.printed.text, f"{_name(tie)} is {value.shown}"
    tex = place.tex or bool(_OPENS_MATHS.match(tie.text))
    read = comma.as_english(printed) if decimal_comma else printed
    old = quantities.parse(read)
    if not (quantity := old or quantities.blank(read)):
        return tie.finding(
            f"{_name(tie)} is the number {value.shown}, but the tie's text is not one; keep only "
            "the numeral and its unit inside the brackets, or guard words with a comparison"
        )
    says = f"the text says {printed}, but {fact}"
    if quantity.bound:
        return _unfixed(tie, says, "choose a bound that holds")
    if old:
        says += _EXACTLY.get(value.origin, _rounding(old, value.amount))
        new = old.respell(value.amount, exact=value.exact, noise=value.noise)
    else:
        new = quantities.fill(read, value.amount, exact=value.exact, tex=tex)
    if new and decimal_comma:
        if _is_doubtful(printed, value.amount):
            return _unfixed(tie, says, "write it with a decimal comma")
        new = comma.as_native(new, tex=tex)
    if advice := _objection(quantity, value, place, is_blank=not old):
        return _unfixed(tie, says, advice)
    if not new:
        return _unfixed(tie, says, "write it as a decimal")
    if (place.before + quantity.head).endswith("第"):  # an ordinal takes 二, never 两
        new = new.replace("两", "二")
    does = f"write {new} (--fix does)"
    message = f"{says}; {does}, or mend the code" if old else f"{fact}; {does}"
    return tie.finding(message, "stale", Fix(tie.printed, new))


def _unfixed(tie: Tie, says: str, advice: str) -> Finding:
    return tie.finding(f"{says}; {advice}, or mend the code", "stale")


def _objection(quantity: Quantity, value: Number, place: Context, *, is_blank: bool) -> str | None:
    """What to do instead, if the words around the tie forbid a new numeral."""
    setting = neighbours.Setting(
        before=place.before,
        text=numerals.narrow(quantity.body),
        after=context.as_seen(quantity.unit.lstrip("*_$")) + place.after,
        old=None if is_blank else quantity.sign * quantity.numeral.value,
        value=value.amount,
        computed=not value.exact,
    )
    return neighbours.objection(setting)


def _is_doubtful(printed: str, amount: Fraction) -> bool:
    """Whether, in a language with a decimal comma, this was perhaps written the English way."""
    english, native = quantities.parse(printed), quantities.parse(comma.as_english(printed))
    if not (english and native and re.search(r"[0-9](?:[.,]|\{,\})[0-9]", printed)):
        return False
    if english == native:  # as 0.5 is, which has no other reading
        return True
    # 1.500 is a thousand times more in one reading. The one nearer to the value was meant.
    is_nearer_the_smaller = amount**2 < english.numeral.value * native.numeral.value
    native_is_smaller = native.numeral.value < english.numeral.value
    return is_nearer_the_smaller != native_is_smaller


def _rounding(old: Quantity, amount: Fraction) -> str:
    step = old.numeral.step
    on_a_half = step and abs(amount) - abs(old.numeral.value) == step / 2
    return " (exactly on a half, and we round half up)" if on_a_half else ""


def _name(tie: Tie) -> str:
    return f"`{tie.code}`"
