"""How a page's ties moved. They are matched by expression, so where they stand does not matter."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from decimal import Context
from typing import NamedTuple

from pacgeo.check import claims
from pacgeo.check.compare.moves import Move
from pacgeo.check.verdict import Verdict
from pacgeo.notation.numerals.neighbours import P_VALUE, SIGNIFICANCE
from pacgeo.page.source.spans import Place
from pacgeo.page.ties import Tie
from pacgeo.provenance.evaluation import Evaluation
from pacgeo.provenance.values import Guard, Number, Several, Text, Tried
from pacgeo.workers.events import clip

_REACH = 20  # characters before a tie
_P_VALUE = re.compile(rf"{P_VALUE}\s*(?:[=≈<>≤≥]\s*)?$")

_Pair = tuple[Evaluation, Evaluation]  # a tie as it was, and as it is


def moved(then: Verdict, now: Verdict) -> Iterator[Move]:
    before, after = _by_code(then), _by_code(now)
    # A tie whose expression fails today has a finding, and has not gone.
    failing = {tie.canonical_code for at, tie in _ties(now).items() if at not in now.evaluations}
    for key, olds in before.items():
        pairs, lost = _paired(olds, after.get(key, []))
        yield from (_value(old, new, now) for old, new in pairs)
        if key not in failing:
            yield from gone(lost, now.source.place(0))


def gone(evaluations: list[Evaluation], place: Place) -> Iterator[Move]:
    for each in evaluations:
        note = f"the text said {_words(each.tie)}"
        yield Move("gone", place, each.tie.expression.strip(), clip(each.value.shown), note=note)


def all_of(verdict: Verdict) -> list[Evaluation]:
    return [each for group in _by_code(verdict).values() for each in group]


def exempted(then: Verdict | None, now: Verdict) -> Iterator[Move]:
    """The exemptions that came. One more of the same text counts."""
    if now.allows_untied and not (then and then.allows_untied):
        yield Move("exempt", now.source.place(0), note="the page is now under allow_untied")
    known = Counter(_words(tie) for tie in _ties(then).values() if tie.exempt)
    for tie in (each for each in _ties(now).values() if each.exempt):
        known[_words(tie)] -= 1
        if known[_words(tie)] < 0:
            yield Move("exempt", tie.span.place, _words(tie))


def _ties(verdict: Verdict | None) -> dict[int, Tie]:
    return verdict.page.ties if verdict and verdict.page else {}


def _words(tie: Tie) -> str:
    return clip(" ".join(tie.text.split()))


def _by_code(verdict: Verdict) -> dict[str, list[Evaluation]]:
    return claims.grouped(verdict, key=lambda each: each.tie.canonical_code)


def _paired(olds: list[Evaluation], news: list[Evaluation]) -> tuple[list[_Pair], list[Evaluation]]:
    """Of the ties to one expression: the old values that became new ones, and those that went."""
    if len(olds) == len(news):  # then they are likely the same ties
        return _changed(olds, news), []
    olds, news = claims.unmatched(olds, []), claims.unmatched(news, [])  # one for each value
    if len(olds) == len(news):
        return _changed(olds, news), []
    lost, gained = claims.unmatched(olds, news), claims.unmatched(news, olds)
    return list(zip(lost, gained, strict=False)), lost[len(gained) :]


def _changed(olds: list[Evaluation], news: list[Evaluation]) -> list[_Pair]:
    """Each change of value once, taking the ties in order. A mere reordering is no change."""
    if all(_count(each, olds) == _count(each, news) for each in olds):
        return []
    changes: dict[tuple[str, str], _Pair] = {}
    for old, new in zip(olds, news, strict=True):
        if not claims.same(old.value, new.value):
            changes.setdefault(_shown(old, new), (old, new))
    return list(changes.values())


def _count(tie: Evaluation, ties: list[Evaluation]) -> int:
    return sum(claims.same(tie.value, other.value) for other in ties)


def _shown(old: Evaluation, new: Evaluation) -> tuple[str, str]:
    """The two values or, if only a formula's TeX tells them apart, the two formulas."""
    if isinstance(new.value, Tried) and old.value.shown == new.value.shown:
        return _words(old.tie), _words(new.tie)
    return clip(old.value.shown), clip(new.value.shown)


def _value(old: Evaluation, new: Evaluation, now: Verdict) -> Move:
    move = Move("value", new.tie.span.place, new.code, *_shown(old, new))
    before, after = _numbers(old), _numbers(new)
    if not after or len(before) != len(after):
        return replace(move, has_turned=isinstance(new.value, Guard | Text))
    pairs = [(was, number, text) for (was, _), (number, text) in zip(before, after, strict=True)]
    notes = [turn for each in pairs if (turn := _turn(*each))]
    has_turned = bool(notes)
    change, size = after[0][0].amount - before[0][0].amount, abs(before[0][0].amount)
    if len(pairs) == 1 and abs(change) < 10 * size:  # past which a percentage tells nothing
        notes.append(f"{float(100 * change / size):+.3g}%")
    with_comma = bool(now.page and now.page.decimal_comma)
    if all(each.agreeing(text.own, with_comma) for *both, text in pairs for each in both):
        notes.append(f"hidden behind the printed {_words(new.tie)}")
    was, stands = (", ".join(side) for side in zip(*(_brief(*each) for each in pairs), strict=True))
    return replace(move, note=", ".join(notes), brief=(was, stands), has_turned=has_turned)


class _Text(NamedTuple):
    before: str
    own: str


def _numbers(each: Evaluation) -> list[tuple[Number, _Text]]:
    """Each of a tie's numbers, with its text."""
    span, value = each.tie.printed, each.value
    lead = span.source.text[max(0, each.tie.span.start - _REACH) : each.tie.span.start]
    if isinstance(value, Several):
        return [(n, _Text(lead + span.text[:a], span.text[a:b])) for a, b, n in value.parts]
    return [(value, _Text(lead, span.text))] if isinstance(value, Number) else []


def _turn(old: Number, new: Number, text: _Text) -> str | None:
    if (old.amount < 0) != (new.amount < 0):
        return "its sign turned"
    is_a_p_value = _P_VALUE.search(re.sub(r"[*_$]", "", text.before))
    has_crossed = (old.amount < SIGNIFICANCE) != (new.amount < SIGNIFICANCE)
    return "it crossed 0.05" if is_a_p_value and has_crossed else None


def _brief(old: Number, new: Number, text: _Text) -> tuple[str, str]:
    """Both, to two more digits than the page prints, or as many as tell them apart."""
    printed = re.search(r"[1-9][0-9.,]*", text.own)
    least = 2 + sum(map(str.isdigit, printed[0] if printed else "1"))
    for digits in range(least, least + 18):
        was, stands = (_to(digits, each) for each in (old, new))
        if was != stands or old.amount == new.amount:
            break
    return was, stands


def _to(digits: int, number: Number) -> str:
    if len(number.shown) <= digits + 2 and not number.unit:
        return number.shown
    rounded = Context(prec=digits).divide(number.amount.numerator, number.amount.denominator)
    return f"{rounded:g} {number.unit}".strip()
