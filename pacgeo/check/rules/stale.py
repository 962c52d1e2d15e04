"""A tie's text is not its value, as in `[335](=m)` when m is 336.2. `--fix` rewrites it.

It writes nothing where the words around the tie would make the new text false.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from pacgeo.check.rules._rankings import Rankings
from pacgeo.notation import wording
from pacgeo.notation.numerals import bounds, comma, neighbours, numerals, quantities
from pacgeo.notation.numerals.quantities import Quantity
from pacgeo.page import context, tables
from pacgeo.page.context import Context
from pacgeo.page.findings import Finding, Fix
from pacgeo.page.scan import Page
from pacgeo.page.ties import Tie
from pacgeo.provenance.evaluation import Evaluation
from pacgeo.provenance.values import Number, Text
from pacgeo.run.outcome import Outcome
from pacgeo.workers.events import clip

_ALONE = Context("", "", tex=False)
_OPENS_MATHS = re.compile(r"[*_\s]*(?:\$.*\$|\\\()")
_EXACTLY = {"input": " (an input is printed exactly)", "cited": " (a fact is printed exactly)"}


def check(page: Page, outcome: Outcome) -> Iterator[Finding]:
    places = _Places(page, outcome)
    for index, each in outcome.evaluations.items():
        tie, value, with_comma = each.tie, each.value, page.decimal_comma
        if isinstance(value, Text) and not value.bears_out(tie.text):
            yield _text(tie, value, places.of(index))
        elif isinstance(value, Number) and (sign := places.p_bound(index, each)):
            yield from _bounded(tie, value, sign, with_comma)
        elif isinstance(value, Number) and not value.borne_out(tie.printed.text, with_comma):
            yield _number(tie, value, places.of(index), with_comma)


class _Place(NamedTuple):
    before: str
    after: str
    tex: bool
    headings: tuple[str, ...]
    upsets_a_ranking: bool


class _Places:
    """What surrounds each tie. Most pages never ask."""

    def __init__(self, page: Page, outcome: Outcome) -> None:
        self._page, self._outcome = page, outcome

    def of(self, index: int) -> _Place:
        cell = self._cells.get(index)
        headings = (
            [context.as_seen(each.text).strip(" *_$") for each in cell.headings] if cell else []
        )
        is_upset = bool(cell and self._rankings.would_change(cell))
        return _Place(*self._contexts.get(index, _ALONE), tuple(headings), is_upset)

    def p_bound(self, index: int, evaluation: Evaluation) -> str:
        """The sign of `p < [.001](=x)`, unless `x` is a threshold that the author chose."""
        if evaluation.value.origin != "computed" or not self._compares:
            return ""
        return neighbours.p_bound(self._contexts.get(index, _ALONE).before)

    @cached_property
    def _compares(self) -> bool:
        return any(re.search(bounds.SIGN, each.text) for each in self._page.passages)

    @cached_property
    def _contexts(self) -> dict[int, Context]:
        return context.of_ties(self._page.passages)

    @cached_property
    def _cells(self) -> dict[int, tables.Cell]:
        return tables.cells_of_ties(self._page)

    @cached_property
    def _rankings(self) -> Rankings:
        return Rankings(self._outcome, self._cells)


def _bounded(tie: Tie, value: Number, sign: str, decimal_comma: bool) -> Iterator[Finding]:
    """A value that is level with the number is the threshold itself, as `alpha/4` may be."""
    printed = tie.printed.text
    quantity = value.borne_out(printed, decimal_comma)
    is_level = quantity and value.is_level_with(replace(value, amount=quantity.numeral.value))
    if not (is_level or value.borne_out(f"{sign} {printed}", decimal_comma)):
        says = f"the text says p {sign} {printed}, but {_name(tie)} is {value.shown}"
        yield _unfixed(tie, says, "choose a bound that holds")


def _text(tie: Tie, value: Text, place: _Place) -> Finding:
    says = f"the text says {wording.read(tie.text)}, but {_name(tie)} is {clip(repr(value.shown))}"
    if new := wording.respell(tie.text, value.shown, tex=place.tex):
        fix = Fix(tie.span.source.span(tie.span.start + 1, len(tie.text)), new)
        return tie.finding(f"{says}; write {new} (--fix does), or mend the code", "stale", fix)
    return tie.finding(f"{says}, which --fix cannot write here; mend the code", "stale")


def _number(tie: Tie, value: Number, place: _Place, decimal_comma: bool) -> Finding:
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
    if advice := _objection(quantity, value, place, new or "", is_blank=not old):
        return _unfixed(tie, says, advice, _accepting(quantity, value, place))
    if not new:
        return _unfixed(tie, says, "write it as a decimal")
    if (place.before + quantity.head).endswith("第"):  # an ordinal takes 二, never 两
        new = new.replace("两", "二")
    does = f"write {new} (--fix does)"
    message = f"{says}; {does}, or mend the code" if old else f"{fact}; {does}"
    return tie.finding(message, "stale", Fix(tie.printed, new))


def _unfixed(tie: Tie, says: str, advice: str, more: str = "") -> Finding:
    return tie.finding(f"{says}; {advice}, or mend the code{more}", "stale")


def _accepting(quantity: Quantity, value: Number, place: _Place) -> str:
    """That a blank accepts the value, where a blank would be filled."""
    is_refused = _objection(quantity, value, place, "", is_blank=True)
    return "" if is_refused else f" (a blank, [{quantity.head}?{quantity.unit}], accepts the value)"


def _objection(
    quantity: Quantity, value: Number, place: _Place, new: str, *, is_blank: bool
) -> str | None:
    """What to do instead, if the numeral may not simply become `new`."""
    setting = neighbours.Setting(
        before=place.before,
        text=numerals.narrow(quantity.body),
        after=f"\0{place.after}" if quantity.unit.strip("*_$") else place.after,
        old=None if is_blank else quantity.sign * quantity.numeral.value,
        value=value.amount,
        computed=not value.exact,
        step=quantity.numeral.step or Fraction(1),
        headings=place.headings,
        more_decimals=_decimals(new) - _decimals(quantity.body),
    )
    if advice := neighbours.objection(setting):
        return advice
    if place.upsets_a_ranking and not is_blank:
        return "the bold cell would no longer be the best, so move the bold"
    return None


def _decimals(text: str) -> int:
    return max(map(len, re.findall(r"\.(\d+)", text)), default=0)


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
