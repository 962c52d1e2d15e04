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
from pacgeo.notation.numerals.spelling import MAX_LENGTH, decade
from pacgeo.page import context, tables
from pacgeo.page.context import Context
from pacgeo.page.findings import Finding, Fix
from pacgeo.page.scan import Page
from pacgeo.page.source.spans import Edit, Span, apply_edits
from pacgeo.page.ties import Tie
from pacgeo.provenance.evaluation import Evaluation
from pacgeo.provenance.values import Misfit, Number, Several, Text
from pacgeo.run.outcome import Outcome
from pacgeo.workers.events import clip

_ALONE = Context("", "", tex=False)
_OPENS_MATHS = re.compile(r"[*_\s]*(?:\$.*\$|\\\()")
_EXACTLY = {"input": " (an input is printed exactly)", "cited": " (a fact is printed exactly)"}


def check(page: Page, outcome: Outcome) -> Iterator[Finding]:
    places = _Places(page, outcome)
    for index, each in outcome.evaluations.items():
        tie, value, with_comma = each.tie, each.value, page.decimal_comma
        if isinstance(value, Text) and not value.matches(tie.text):
            yield _text(tie, value, places.of(index))
        elif isinstance(value, Number) and (sign := places.p_bound(index, each)):
            yield from _bounded(tie, value, sign, with_comma)
        elif isinstance(value, Number) and not value.agreeing(tie.printed.text, with_comma):
            yield _number(tie, value, places.of(index), with_comma)
        elif isinstance(value, Several) and not _all_hold(tie, value, with_comma):
            yield _several(tie, value, places.of(index), with_comma)
        elif isinstance(value, Misfit):
            says = f"the text says {tie.text}, but {_name(tie)} is {value.shown}, {value.reason}"
            yield _unfixed(tie, says, "correct the unit")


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
        around = self._contexts.get(index, _ALONE)
        if not (cell := self._cells.get(index)):
            return _Place(*around, headings=(), upsets_a_ranking=False)
        headings = tuple(context.as_seen(each.text).strip(" *_$") for each in cell.headings)
        return _Place(*around, headings, self._rankings.would_change(cell))

    def p_bound(self, index: int, evaluation: Evaluation) -> str:
        """The sign of `p < [.001](=x)`, unless `x` is a threshold that the author chose."""
        if evaluation.value.origin != "computed" or not self._compares:
            return ""
        before, after, _ = self._contexts.get(index, _ALONE)
        return neighbours.p_bound(before, after)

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
    """Judge `p < [.001](=x)` as a bound, unless `x` is the threshold itself, as `alpha/4` is."""
    printed = tie.printed.text
    quantity = value.agreeing(printed, decimal_comma)
    is_level = quantity and value.is_level_with(replace(value, amount=quantity.numeral.value))
    if not (is_level or value.agreeing(f"{sign} {printed}", decimal_comma)):
        says = f"the text says p {sign} {printed}, but {_name(tie)} is {value.shown}"
        yield _unfixed(tie, says, "choose a bound that holds")


def _text(tie: Tie, value: Text, place: _Place) -> Finding:
    says = f"the text says {wording.read(tie.text)}, but {_name(tie)} is {clip(repr(value.shown))}"
    if new := wording.respell(tie.text, value.shown, tex=place.tex):
        fix = Fix(tie.span.source.span(tie.span.start + 1, len(tie.text)), new)
        return tie.finding(f"{says}; write {new} (--fix does), or mend the code", "stale", fix)
    return tie.finding(f"{says}, which --fix cannot write here; mend the code", "stale")


def _all_hold(tie: Tie, several: Several, decimal_comma: bool) -> bool:
    text = tie.printed.text
    return all(value.agreeing(text[a:b], decimal_comma) for a, b, value in several.parts)


def _several(tie: Tie, several: Several, place: _Place, decimal_comma: bool) -> Finding:
    """One finding for the whole. It has a fix only if each number that is wrong has one."""
    whole, edits = tie.printed, []
    for count, (start, end, value) in enumerate(several.parts, 1):
        if value.agreeing(whole.text[start:end], decimal_comma):
            continue
        before = place.before + context.as_seen(whole.text[:start].replace("*", ""))
        around = place._replace(before=before, after=whole.text[end:] + place.after)
        span = Span(whole.source, whole.start + start, whole.start + end)
        name = f"value {count} of {_name(tie)}"
        finding = _number(tie, value, around, decimal_comma, (span, name))
        if not finding.fix:
            return finding
        edits.append(Edit(start, end, finding.fix.replacement))
    new = apply_edits(whole.text, edits)
    if several.is_uncertain and not decimal_comma:
        new = _to_one_place(whole.text, several, edits)
    says = f"the text says {whole.text}, but {_name(tie)} is {several.shown}"
    return tie.finding(
        f"{says}; write {new} (--fix does), or mend the code", "stale", Fix(whole, new)
    )


def _to_one_place(text: str, several: Several, edits: list[Edit]) -> str:
    """The text after `edits`, with a number and its uncertainty rounded to the same place."""
    written = {edit.start: edit.replacement for edit in edits}
    nominal, error = several.parts
    number, spread = (written.get(start, text[start:end]) for start, end, _ in several.parts)
    typed = text[error.start : error.end]
    if "?" in typed and "." not in typed:
        second_digit = Fraction(10) ** (decade(error.value.amount) - 1)  # as metrologists give it
        like = number if typed == "?" else spread
        spread = _to_step(like, error.value.amount, second_digit) or spread
    if (numeral := numerals.parse(spread)) and numeral.step:
        number = _to_step(number, nominal.value.amount, numeral.step) or number
    return apply_edits(text, [Edit(*nominal[:2], number), Edit(*error[:2], spread)])


def _to_step(numeral: str, amount: Fraction, step: Fraction) -> str | None:
    """`amount` spelt like `numeral`, with the fewest decimals that show it to within `step`."""
    if digits := re.search(r"([0-9,]+)(?:\.[0-9]+)?", numeral):
        for places in range(MAX_LENGTH):
            decimals = "." + "0" * places if places else ""
            model = numeral[: digits.end(1)] + decimals + numeral[digits.end() :]
            new = numerals.respell(model, amount) or ""
            if (read := numerals.parse(new)) and read.step and read.step <= step:
                return new
    return None


def _number(
    tie: Tie,
    value: Number,
    place: _Place,
    decimal_comma: bool,
    part: tuple[Span, str] | None = None,
) -> Finding:
    """`part` is the span and the name of one number among a tie's several."""
    span, name = part or (tie.printed, _name(tie))
    printed, fact = span.text, f"{name} is {value.shown}"
    tex = place.tex or bool(_OPENS_MATHS.match(tie.text))
    read = comma.as_english(printed) if decimal_comma else printed
    old = quantities.parse(read)
    if not (quantity := old or quantities.blank(read)):
        return tie.finding(
            f"{_name(tie)} is the number {value.shown}, but the tie's text is not one; keep only "
            "the numeral and its unit inside the brackets, or guard words with a comparison"
        )
    says = f"the text says {printed}, but {fact}"
    if 0 < abs(quantity.factor) < 1 and quantity.holds(value.amount * quantity.factor):
        return _unfixed(
            tie, says, f"points are tied to a fraction, so drop the {1 / quantity.factor}*"
        )
    if quantity.bound:
        return _unfixed(tie, says, "choose a bound that holds")
    if old:
        says += _EXACTLY.get(value.origin, "")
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
    return tie.finding(message, "stale", Fix(span, new))


def _unfixed(tie: Tie, says: str, advice: str, more: str = "") -> Finding:
    return tie.finding(f"{says}; {advice}, or mend the code{more}", "stale")


def _accepting(quantity: Quantity, value: Number, place: _Place) -> str:
    """The hint that a blank accepts the value, unless a blank would be refused too."""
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
        old=None if is_blank else quantity.value,
        value=value.amount,
        computed=not value.exact,
        step=abs(quantity.factor) * (quantity.numeral.step or 1),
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


def _name(tie: Tie) -> str:
    return f"`{tie.code}`"
