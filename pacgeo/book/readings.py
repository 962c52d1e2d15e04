"""Rounding values for cards and the ledger, under `reveal`."""

import re
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from itertools import pairwise

from pacgeo.provenance.evaluation import Compared, Evaluation, RevealedInput
from pacgeo.provenance.values import Guard, Number, Several, Tried

FEWEST_DIGITS = 4  # that a rounded value keeps
MOST_DIGITS = 13  # that are written out in full

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_PERCENT = re.compile("[%％]|百分之|per ?cent|百分点|\\bpp\\b")


def of_tie(evaluation: Evaluation) -> str:
    """A number with two digits more than the text prints, or a guard's comparisons."""
    value, text = evaluation.value, evaluation.tie.text
    if isinstance(value, Tried):
        return with_powers(value.shown)
    if isinstance(value, Guard):
        return "\n".join(map(_of_comparison, evaluation.compared))
    if isinstance(value, Several):
        parts = (
            of_number(number, evaluation.tie.printed.text[a:b]) for a, b, number in value.parts
        )
        return value.measure or "; ".join(parts)
    return of_number(value, text) if isinstance(value, Number) else value.shown


def of_number(number: Number, text: str) -> str:
    printed = re.search(r"[1-9][\d.,{}]*", text)
    digits = sum(map(str.isdigit, printed[0])) + 2 if printed else 0
    return f"{_like(number, text, max(FEWEST_DIGITS, digits))} {number.unit}".strip()


def of_input(given: RevealedInput) -> str:
    if given.value is None:
        return given.label
    return equated(given.label, _like(given.value, given.printed, FEWEST_DIGITS))


def of_operand(name: str, number: Number) -> str:
    return equated(name, _rounded(number.amount, FEWEST_DIGITS, number.exact))


def equated(name: str, reading: str) -> str:
    return f"{name} {reading}" if reading.startswith("≈") else f"{name} = {reading}"


def with_powers(text: str) -> str:
    """With such numbers as 1e+06 written as 10⁶."""
    return re.sub(r"\b([\d.]+)e([-+]\d+)", lambda n: _scientific(n[1], n[2]), text)


def _like(number: Number, printed: str, digits: int) -> str:
    """The number rounded, and as a percentage if `printed` is one."""
    if _PERCENT.search(printed):
        return _rounded(number.amount * 100, digits, number.exact) + "%"
    return _rounded(number.amount, digits, number.exact)


def _of_comparison(compared: Compared) -> str:
    """Such as 4.978 > 1, with as many digits as it takes to see that two sides differ."""
    is_percent = any(_PERCENT.search(each.printed) for each in compared.sides)
    scale, unit = (100, "%") if is_percent else (1, "")
    amounts = [each.value.amount * scale for each in compared.sides if each.value]
    for digits in range(FEWEST_DIGITS, 18):
        sides = [_rounded(each, digits, False).removeprefix("≈ ") + unit for each in amounts]
        links = zip(compared.signs, pairwise(sides), strict=True)
        if all(left != right for sign, (left, right) in links if sign in "<>≠"):
            break
    steps = (f" {sign} {side}" for sign, side in zip(compared.signs, sides[1:], strict=True))
    return sides[0] + "".join(steps)


def _rounded(amount: Fraction, digits: int, exact: bool) -> str:
    """Such as 1,000,000 or ≈ 1.929×10⁻¹⁶. What is exact and short is never rounded."""

    def to(precision: int) -> Decimal:
        context = Context(prec=precision, Emax=MAX_EMAX, Emin=MIN_EMIN)
        return context.divide(amount.numerator, amount.denominator).normalize(context)

    number = to(MOST_DIGITS)
    decade = number.adjusted()
    if decade < MOST_DIGITS:
        digits = max(digits, decade + 1)  # 14,003.5 is rounded to 14,004, and never to 14,000
    if not (exact and number == amount):
        number = to(digits)
    text = f"{number:,f}" if -6 <= decade < MOST_DIGITS else _scientific(*f"{number:e}".split("e"))
    text = text.replace("-", "−")
    # 1 − 0.95 is 0.05, whatever a float's last bits say.
    noise = 0 if exact or amount.denominator == 1 else abs(amount) / 10**MOST_DIGITS
    return text if abs(Fraction(number) - amount) <= noise else f"≈ {text}"


def _scientific(mantissa: str, exponent: str) -> str:
    return f"{mantissa}×10{str(int(exponent)).translate(_RAISED)}".removeprefix("1×")
