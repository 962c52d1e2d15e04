"""What a tie around a numeral could hold: the numeral, with its sign and its scale or without."""

import re
from fractions import Fraction
from typing import NamedTuple

from pacgeo.notation.numerals import comma, numerals, quantities
from pacgeo.page.source.spans import Span
from pacgeo.provenance.candidates import roughly

_REACH = 40  # characters before a numeral

_MINUS = re.compile(r"(?P<lead>(?s:.*))(?P<minus>[-−–][ $€£¥]?)")
_OPERAND = re.compile(r"(?:(?<![\\A-Za-z])[A-Za-z]+|[0-9)\]]) ?\Z")  # and no command
_OPENING = re.compile(
    r"(?:[=≈(\[{,$<>≤≥&]|\\(?:approx|sim|[lgn]eq?|to|equiv|times|cdot|q?quad)) ?\Z"
)
# With no braces, TeX takes only the first digit: `\sqrt25`, `x^25` and `\frac{a}25`.
_TAKES_A_DIGIT = re.compile(
    r"(?:[_^]|\\(?:[cdt]?(?:frac|binom)|sqrt|math[a-z]+|text[a-z]*|bar|hat|overline|bm)"
    r"(?:(?<=frac)\{.*\}|(?<=binom)\{.*\}|\[.*\])?) *\Z"
)
_SCALE_AFTER = re.compile(r"[ -](?:thousand|[mb]illion|trillion|bn)\b|(?:k|bn)\b")
_PERCENT_AFTER = re.compile(r" per ?cent\b")
_PERCENT = re.compile(r" ?\\?[%％]\Z")
_POWER_BEGINS = re.compile(r"[eE×^*]|\\times|\\cdot|[⁰¹²³⁴-⁹⁻]")


class Reading(NamedTuple):
    span: Span
    value: Fraction
    step: Fraction  # one unit in its last digit
    as_float: float


def of(numeral: Span, *, tex: bool, decimal_comma: bool) -> list[Reading]:
    """The likeliest comes first. There is none if a tie might change what the reader sees."""
    start = _start(numeral, tex=tex)
    if start is None:
        return []
    found = []
    for end in _ends(numeral):
        span = Span(numeral.source, start, end)
        text = comma.as_english(span.text) if decimal_comma else span.text
        if quantity := quantities.parse(text):
            value, step = quantity.numeral.value, quantity.numeral.step or Fraction()
            found.append(Reading(span, value, step, roughly(value)))
    return found


def _start(numeral: Span, *, tex: bool) -> int | None:
    """Where the number begins, which may be at a minus that its finding leaves out."""
    before = numeral.source.text[max(0, numeral.start - _REACH) : numeral.start]
    if tex and _TAKES_A_DIGIT.search(before):
        return None
    signed = _MINUS.fullmatch(before)
    if not signed or _OPERAND.search(signed["lead"]):  # a subtraction, a range or a hyphen
        return numeral.start
    if not tex:
        return numeral.start if signed["minus"].endswith(" ") else None  # a bullet, or a dash
    is_a_sign = len(signed["minus"]) == 1 and _OPENING.search(signed["lead"])
    return numeral.start - 1 if is_a_sign else None


def _ends(numeral: Span) -> list[int]:
    """Where the number may end. 94.7% may be tied without its %, as code may multiply by 100."""
    text = numeral.source.text
    if scale := _SCALE_AFTER.match(text, numeral.end):
        return [scale.end()]
    if words := _PERCENT_AFTER.match(text, numeral.end):
        return [words.end(), numeral.end]
    if sign := _PERCENT.search(text, numeral.start, numeral.end):
        return [numeral.end, sign.start()]
    return [numeral.end]


def significant_digits(text: str) -> int:
    """0.30 has two, and 1000 has one. A fraction has those of both halves, but 1/2 has one."""
    mantissa = _POWER_BEGINS.split(numerals.narrow(text))[0]
    halves = re.findall(r"[0-9.]+", re.sub(r"\{,\}|,", "", mantissa))
    return 1 if halves == ["1", "2"] else sum(map(_significant, halves))


def _significant(digits: str) -> int:
    if "." not in digits:
        return len(digits.strip("0"))
    return len(digits.replace(".", "").lstrip("0"))
