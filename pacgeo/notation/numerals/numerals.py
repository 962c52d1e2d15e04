"""The spellings of a number: reading one, matching it to a value, and printing a value alike."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from pacgeo.notation.numerals.language import LANGUAGES
from pacgeo.notation.numerals.spelling import (
    MAX_LENGTH,
    Spelling,
    decade,
    decimals,
    ratio,
    read_decimal,
)
from pacgeo.notation.numerals.spelling import Numeral as Numeral

MAX_BITS = 400_000

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺"
LOWERED = str.maketrans(SUPERSCRIPTS, "0123456789-+")
SCALES = {"%": -2, r"\%": -2, "‰": -3, "k": 3, "K": 3, "M": 6, "B": 9, "T": 12} | {
    word: power for each in LANGUAGES for word, power in each.scales.items()
}

_NARROW, _WIDE = "0123456789.%-+/", "０１２３４５６７８９．％－＋／"
_TO_ASCII = str.maketrans(_WIDE + "−", _NARROW + "-")
_ANY_WIDE = re.compile(f"[{_WIDE}−]")

# These match text that has been through `narrow`.
DECIMAL = r"(?:[0-9]{1,3}(?:(?:,|\{,\})[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?"
SCALE = r"(?:[ \u00a0\u2009\u202f]|\\,)?(?:\\?%|万亿|万|亿)|[KMBT](?![A-Za-z])"
# A tie says that its text is a number, so there we can read more than in open prose.
_GROUPED = r"[0-9]{1,3}(?:(?:[ \u00a0\u2009\u202f]|\\,)[0-9]{3})+(?:\.[0-9]+)?"
_ANY_DECIMAL = rf"{DECIMAL}|{_GROUPED}|\.[0-9]+"
_SCALE_WORD = "|".join(word for each in LANGUAGES for word in each.scales)
_ANY_SCALE = rf"{SCALE}|k|(?:[\s-]|\\,)?(?:‰|{_SCALE_WORD})"
POWER = rf"[⁻⁺]?[{SUPERSCRIPTS[:10]}]+|\^[-+]?[0-9]+|\^\{{[-+]?[0-9]+\}}|<sup>[-+]?[0-9]+</sup>"
TIMES = r" ?(?:[×·⋅*]|\\times|\\cdot) ?"


def narrow(text: str) -> str:
    """`text` with ASCII digits and signs, and every character in its place."""
    return text.translate(_TO_ASCII) if _ANY_WIDE.search(text) else text


def parse(text: str) -> Numeral | None:
    """The numeral that is the whole of `text`, if there is one."""
    if len(text) > MAX_LENGTH:
        return None
    text = narrow(text)
    is_negative = text.startswith(("-", "–", "负"))
    unsigned = text[1:] if is_negative else text.removeprefix("+")
    for pattern, rule in _SPELLINGS:
        match = re.fullmatch(pattern, unsigned)
        if match and (numeral := rule(match)):
            return replace(numeral, value=-numeral.value) if is_negative else numeral
    return None


def respell(text: str, value: Fraction, *, exact: bool = False, noise: float = 0) -> str | None:
    """`value` spelt like `text`, with no more digits than a match needs; None if it cannot be."""
    old = parse(text)
    if old is None or abs(decade(value)) > MAX_LENGTH * 100:
        return None
    sign = _write_sign(value, like=text)
    for unsigned in old.alike(abs(value)):
        new = _widened(sign + unsigned, like=text)
        numeral = parse(new)
        if numeral and numeral.matches(value, exact=exact, noise=noise):
            return new
    return None


def _write_sign(value: Fraction, like: str) -> str:
    if value >= 0:
        return "+" if like[0] in "+＋" else ""
    if like[0] in "−–":
        return like[0]
    return "-" if re.search(r"[\dA-Za-z]", like) else "负"


def _widened(text: str, like: str) -> str:
    """`text` with full-width digits if `like` has them, and with the full-width signs of `like`."""
    if not re.search("[０-９]", like):
        return text
    wide = [char for char in _WIDE if char.isdigit() or char in like]
    return text.translate({ord(narrow(char)): char for char in wide})


def _power(base: int, exponent: int) -> Fraction | None:
    """`base ** exponent`; None if the base is 0, or the result is too large to work with."""
    small = abs(exponent) * base.bit_length() <= MAX_BITS
    return Fraction(base) ** exponent if base and small else None


def read_exponent(text: str) -> int:
    """The -3 of `e-3`, `⁻³` or `^{-3}`."""
    return int(text.translate(LOWERED).strip("eE^{}</sup>"))


def _write_exponent(exponent: int, like: str) -> str:
    if like[0] in SUPERSCRIPTS:
        return str(exponent).translate({plain: raised for raised, plain in LOWERED.items()})
    if like[0] == "<":
        return f"<sup>{exponent}</sup>"
    if like[0] in "eE":
        is_padded = re.match("[eE][-+]?0", like)  # 1e-03
        width = len(like.lstrip("eE+-")) if is_padded else 1
        plus = "+" if "+" in like else ""
        sign = "-" if exponent < 0 else plus
        return f"{like[0]}{sign}{abs(exponent):0{width}}"
    return f"^{{{exponent}}}" if "{" in like else f"^{exponent}"


def _plain(match: re.Match[str]) -> Numeral:
    digits, suffix = match[1], match[2] or ""
    scale = Fraction(10) ** SCALES.get(suffix.removeprefix("\\,").lstrip("-").strip(), 0)
    value, places = read_decimal(digits)

    def alike(other: Fraction) -> Iterator[str]:
        return (text + suffix for text in decimals(other / scale, digits))

    return Numeral(value * scale, scale / 10**places, alike)


def _scientific(match: re.Match[str]) -> Numeral | None:
    digits, joint, power = match.groups("")
    mantissa, places = read_decimal(digits)
    exponent = read_exponent(power)
    if (scale := _power(10, exponent)) is None:
        return None

    def alike(other: Fraction) -> Iterator[str]:
        is_normalized = 1 <= mantissa < 10 and other != 0  # 52.5×10³ would keep its exponent
        new_exponent = decade(other) if is_normalized else exponent
        for text in decimals(other / Fraction(10) ** new_exponent, digits):
            if is_normalized and text.startswith("10"):  # 9.996 rounds to 1.00×10
                yield "1" + text[2:] + joint + _write_exponent(new_exponent + 1, power)
            else:
                yield text + joint + _write_exponent(new_exponent, power)

    return Numeral(mantissa * scale, scale / 10**places, alike)


def _bare_power(match: re.Match[str]) -> Numeral | None:
    base = int(match[1])
    value = _power(base, read_exponent(match[2]))

    def alike(other: Fraction) -> Iterator[str]:
        if other and base > 1:
            logarithm = math.log(other.numerator, base) - math.log(other.denominator, base)
            yield match[1] + _write_exponent(round(logarithm), match[2])

    return None if value is None else Numeral(value, None, alike)


def _fraction(match: re.Match[str]) -> Numeral | None:
    command, *parts = match.groups()

    def spell(top: int, bottom: int) -> str:
        return f"{command}{{{top}}}{{{bottom}}}" if command else f"{top}/{bottom}"

    top, bottom = (int(re.sub("[{,}]", "", digits)) for digits in parts)
    return ratio(top, bottom, spell)


_WHOLE = r"[0-9]{1,3}(?:(?:,|\{,\})[0-9]{3})+|[0-9]+"
_SPELLINGS: list[Spelling] = [
    (rf"({_ANY_DECIMAL})({_ANY_SCALE})?", _plain),
    (rf"({DECIMAL})()([eE][-+]?[0-9]+)", _scientific),
    (rf"({DECIMAL})({TIMES}10)({POWER})", _scientific),
    (rf"([0-9]+)({POWER})", _bare_power),
    (rf"()({_WHOLE})/({_WHOLE})", _fraction),
    (rf"(\\[dt]?frac)\{{({_WHOLE})\}}\{{({_WHOLE})\}}", _fraction),
    (r"(\\[dt]?frac) ?([0-9])([0-9])", _fraction),
    *(spelling for each in LANGUAGES for spelling in each.spellings),
]
