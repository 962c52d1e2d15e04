"""What a tie says of a number: a numeral, and perhaps a bound, a currency or a unit around it."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from pacgeo.notation.numerals import bounds, numerals
from pacgeo.notation.numerals.bounds import COMPARISONS, GAP, Comparison
from pacgeo.notation.numerals.chinese import HAN
from pacgeo.notation.numerals.language import in_any
from pacgeo.notation.numerals.spelling import MAX_LENGTH, Numeral, decade, round_half_up

CODES = "USD|EUR|GBP|JPY|CNY|RMB|HKD|TWD|KRW|INR|CHF|CAD|AUD|NZD|SGD|SEK|NOK|RUB|BRL|MXN"
CURRENCY = rf"(?:[A-Z]{{0,2}}\\?\$|[€£¥￥₹₩₽]|{CODES}|人民币)"

_ABOUT = r"(?i:about|roughly|approximately|around)\b|大?约|≈|\\approx\b"
_POINTS = {r"percentage points?|pp|个百分点": 100, "basis points?|个基点": 10_000}  # in a whole
# What may stand before the numeral, such as the "about -$" of "about -$5".
_HEAD = re.compile(rf"(?:(?P<about>{_ABOUT}){GAP}*)?(?:(?P<sign>[-+]?)(?:{CURRENCY}|第){GAP}?)?")
_LETTER = r"[^\W\d_π]"  # π is a number, so 2π is not 2 of anything
_NAME = rf"(?:{_LETTER}|[°℃℉€£¥$])(?:{_LETTER}|[/·.-](?=[^\W\d_])|\^-?[0-9]|⁻)*\.?"  # kg, m/s^2
_UNIT = re.compile(
    rf"[*_$]*(?:{GAP}*|[-/])(?:"  # the end of emphasis or of maths, and a gap
    r"[×′″]|\\times|\^\{?\\circ\}?"
    rf"|{_NAME}(?: {_NAME}){{0,2}}"  # up to three words
    rf"|\\(?:text|mathrm)\{{ ?{_NAME} ?\}}(?:\^-?[0-9])?"  # \mathrm{m}^2
    r")"
)
_NO_UNIT = re.compile(in_any("no_unit"))
_MEASURE = re.compile(in_any("measures"))
_BLANK = re.compile(r"(?:[?？]?(?:[.．,]|\{,\})(?P<decimals>[?？]+)|[?？])")
_SIGNIFICANT = 3


@dataclass(frozen=True)
class Quantity:
    """`head + body + unit` is the tie's text, and `body` is its numeral."""

    head: str
    body: str
    unit: str
    numeral: Numeral
    bound: Comparison | None
    factor: Fraction  # from the numeral to the value: −1 in `-$5`, and 1/100 in `5 pp`
    is_rough: bool  # after "about", where the zeros at its end are not digits

    @property
    def value(self) -> Fraction:
        return self.factor * self.numeral.value

    @property
    def _step(self) -> Fraction | None:
        step = self.numeral.step
        while self.is_rough and step and self.value and "." not in self.body:
            if self.numeral.value % (10 * step):
                break
            step *= 10
        return step

    def holds(self, value: Fraction, *, exact: bool = False, noise: float = 0) -> bool:
        if self.bound:
            return self.bound(value, self.value)
        numeral = replace(self.numeral, step=self._step)
        return numeral.matches(value / self.factor, exact=exact and not self.is_rough, noise=noise)

    def respell(self, value: Fraction, *, exact: bool = False, noise: float = 0) -> str | None:
        """The tie's text with `value` for its numeral; None if that would not read as `value`."""
        shown = value / self.factor
        if self.is_rough and (step := self._step):
            shown = round_half_up(shown / step) * step or shown
        body = numerals.respell(self.body, shown, exact=exact, noise=noise)
        if not body:
            return None
        text = self.head + body + self.unit
        new = parse(text)
        return text if new and new.holds(value, exact=exact, noise=noise) else None


@lru_cache(maxsize=1024)  # several rules ask
def parse(text: str) -> Quantity | None:
    """The quantity that is the whole of `text`. Its numeral is the longest that leaves a unit."""
    if len(text) > MAX_LENGTH:
        return None
    relation, start = bounds.opening(text) or ("", 0)
    stop = len(text)
    if not relation:
        relation, stop = bounds.closing(text) or ("", stop)
    head = _HEAD.match(numerals.narrow(text), start)
    assert head  # which may be empty
    sign = -1 if head["sign"] == "-" else 1
    for end in range(stop, head.end(), -1):
        body = re.sub(r"\s*\n\s*", " ", text[head.end() : end])
        if _is_unit(text[end:stop], body) and (numeral := numerals.parse(body)):
            bound = COMPARISONS.get(relation)
            factor = sign * _worth(text[end:stop])
            is_rough = bool(head["about"])
            return Quantity(text[: head.end()], body, text[end:], numeral, bound, factor, is_rough)
    return None


def _worth(unit: str) -> Fraction:
    """What one of `unit` is worth. Points are tied to a fraction, as `%` is."""
    words = " ".join(re.sub(rf"\\(?:text|mathrm)|[*_${{}}-]|{GAP}", " ", unit).split())
    counts = (count for pattern, count in _POINTS.items() if re.fullmatch(pattern, words))
    return Fraction(1, next(counts, 1))


def blank(text: str) -> Quantity | None:
    """The quantity of `?`, `?.?%`, `.???` or `€?`, with a 1 in place of the question marks."""
    if len(_BLANK.findall(text)) != 1:
        return None
    quantity = parse(_BLANK.sub("1", text))
    if quantity is None or re.search(r"\d", text.removesuffix(quantity.unit)):
        return None
    return quantity


def fill(text: str, value: Fraction, *, exact: bool, tex: bool) -> str | None:
    """A `blank` filled in, with the decimals that it asks for or else with as many as suit."""
    quantity = blank(text)
    if quantity is None or not quantity.numeral.step:
        return None
    # The blank becomes a 1 in the spelling that is wanted, and is respelt like any stale number.
    if asked_decimals := _BLANK.findall(text)[0]:
        lacks_a_zero = re.search(r"(?<![?？])\.[?？]", text)  # .036, as psychologists print it
        model = ("." if lacks_a_zero else "1.") + "1" * len(asked_decimals)
    elif quantity.body == "1" and not -5 < decade(value) < 16:
        mantissa = "1" if exact else "1.00"
        model = mantissa + (r"\times10^{0}" if tex else "×10⁰")
    elif exact:
        model = "1"
    else:
        places = _suitable_places(value / quantity.value)
        model = f"{1:.{places}f}"
    template = parse(_BLANK.sub(lambda _: model, text))
    return template.respell(value, exact=exact) if template else None


def _suitable_places(value: Fraction) -> int:
    """The decimals that leave three significant digits, or the whole part if it has more."""
    places = _SIGNIFICANT - 1 - decade(value)
    if value.denominator == 1 or places <= 0:
        return 0
    gains_a_digit = round_half_up(abs(value) * 10**places) == 10**_SIGNIFICANT  # 9.996 is 10.0
    return places - 1 if gains_a_digit else places


def _is_unit(unit: str, body: str) -> bool:
    """Whether `unit` is empty, or can follow the numeral `body` without changing its value."""
    if not unit:
        return True
    if not _UNIT.fullmatch(unit) or _NO_UNIT.search(unit):
        return False
    if re.fullmatch(f"[{HAN}]+", body):  # 三页 is a quantity, but 一致 is a word
        return bool(_MEASURE.match(unit.strip()))
    if re.match("[A-Za-z]{2}", body[-1] + unit):  # 512MB is not 512M of B
        return unit == "fold"
    # The 千 of 5千克 belongs to the unit.
    return not (re.search("[千百]$", body) and re.match("[克米瓦卡焦赫帕伏分]|字节", unit))
