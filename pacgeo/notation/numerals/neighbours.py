"""What stands outside a tie's brackets, and changes how a new number inside them would read.

Each rule looks at one kind of neighbour. If it objects to the fix, it says what to do instead.
"""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from pacgeo.notation.numerals import bounds, chinese, english, numerals, quantities
from pacgeo.notation.numerals.language import in_any
from pacgeo.notation.numerals.quantities import CURRENCY

_POWERS = numerals.SCALES | {"m": 6, "mn": 6, "b": 9, "pct": -2, "ppm": -6, "成": -1, "折": -1}
_POWERS |= {"个百分点": -2, "percentage point": -2, "basis point": -4, "pp": -2, "dozen": 1}
_POWERS |= {"lakh": 5, "crore": 7}
_PREFIXES = {"n": -9, "µ": -6, "μ": -6, "u": -6, "m": -3, "k": 3, "K": 3, "M": 6, "G": 9, "T": 12}
_PREFIXES |= {"P": 15, "nano": -9, "micro": -6, "milli": -3, "kilo": 3, "mega": 6, "giga": 9}
_PREFIXES |= {"tera": 12, "纳": -9, "微": -6, "毫": -3, "兆": 6}
_SCALE = (
    rf"(?P<word>(?i:{'|'.join(map(re.escape, sorted(_POWERS, key=len, reverse=True)))}))"
    r"(?:(?<![A-Za-z])|(?:(?<=[a-z]{2})s)?(?![A-Za-z]))"
    rf"|(?:(?: ?x ?|{numerals.TIMES})10 ?|(?=[eE]))(?P<power>{numerals.POWER}|[eE][-+]?[0-9]+)"
)
_PREFIXED = (
    rf"(?P<prefix>{'|'.join(_PREFIXES)})(?:[秒米克升瓦]|字节"
    r"|(?:i?B|[smgWJV]|Wh|Hz|bps|FLOP[sS]?|(?:second|byte|met(?:er|re)|gram|watt)s?)(?![A-Za-z]))"
)
_WORD = in_any("numerals.word")
_AMOUNT = rf"[-+]?(?:{CURRENCY} ?)?(?:[0-9?][0-9.,{{}}]*?|(?:{_WORD}[ -]?)+?)"
_JOINER = rf" ?(?:[-–—~～±/→]|--|\\(?:pm|sim|to)|{in_any('numerals.joiners')}) ?"
# The scale may be at the far end of a range or a list: 3–5%, (3 ± 1)×10⁴, 百分之三到五.
_SCALE_AFTER = (
    rf"(?P<range>(?:(?:(?:, |，){_AMOUNT}){{0,5}}{_JOINER}{_AMOUNT}){{0,6}}?)"
    r"[)）]?(?: ?[多余+])?[ -]?[(（]?"
    rf"(?P<scale>{_PREFIXED}|{_SCALE})"
)
_SCALE_BEFORE = rf"([十百千万])分之 ?(?:(?:{chinese.WORD}|[点0-9.])+{_JOINER})*$"
_SIGN = r"(?:[-–负]|\b(?:minus|negative)) ?" + f"(?:{CURRENCY} ?)?$"
_BOUND_BEFORE = (
    rf"(?:(?<![-=])(?:{bounds.SIGN}|[≪≫≲≳]|\\(?:ll|gg|lesssim|gtrsim))"
    rf"|{in_any('numerals.bound_before')}) ?(?:about |约|[-+~≈])? ?"
    rf"(?:{CURRENCY} ?|[十百千万]分之)?$"
)
_BOUND_AFTER = rf"(?: ?%| [A-Za-z]+)?? ?(?:{in_any('numerals.bound_after')})|\+(?= [a-z]{{2}})"
_WHOLE_NUMERAL = "move the whole numeral inside the brackets"


@dataclass(frozen=True)
class Setting:
    """A fix that is proposed, between the words that the reader sees on either side of it."""

    before: str
    text: str
    after: str
    old: Fraction | None  # what the text says, unless it is a question mark
    value: Fraction
    computed: bool

    def seems_scaled(self, power: float) -> bool:
        """Whether the value may be of the text times 10**power. Only a near value is surely not."""
        if not self.old or not self.value:
            return bool(self.value)
        change = _log(self.value) - _log(self.old)
        return change * power > 0 and 2 * abs(change) >= abs(change - power)


def objection(setting: Setting) -> str | None:
    """Why no fix should be written here, as advice to the author."""
    return next(filter(None, (rule(setting) for rule in _OBJECTIONS)), None)


def _more_digits(at: Setting) -> str | None:
    """1[5], [5].2, 10 [000], 1万[5], [3] and a half"""
    joined = (
        (
            re.search(r"[0-9](?:[.,:百千万亿]|\{,\})?$|(?<![\w.])\.$", at.before)
            and at.text[0].isdigit()
        )
        or (re.match(r"(?:[.,:]|\{,\})?[0-9]| [0-9]{3}\b", at.after) and at.text[-1].isdigit())
        or (re.search(r"[0-9] $", at.before) and re.fullmatch("[0-9]{3}", at.text))
        or re.match(r" and an? (?:half|third|quarter)|个?半|[½⅓⅔¼¾]| [0-9]+/[0-9]", at.after)
    )
    return _WHOLE_NUMERAL if joined else None


def _more_chinese(at: Setting) -> str | None:
    """十[五], [二]十, [三]点五"""
    joined = (re.search(rf"{chinese.WORD}[点又]?$", at.before) and not at.text[0].isascii()) or (
        re.match(f"十(?!分)|[点又]?[{chinese.DIGITS}〇两]", at.after) and not at.text[-1].isascii()
    )
    return _WHOLE_NUMERAL if joined else None


def _more_english(at: Setting) -> str | None:
    """[twenty]-one, two hundred and [five], a [hundred]"""
    word, magnitude = english.NUMERALS.word, f"(?:{'|'.join(english.MAGNITUDES)})"
    joined = (
        (
            re.search(rf"(?:{word}(?<=ty)|{magnitude}(?: and)?)[ -]$", at.before)
            and re.match(word, at.text)
        )
        or (re.match(rf"[ -](?!{magnitude}|second){word}", at.after) and at.text.endswith("ty"))
        or (re.search(r"\b[Aa]n? $", at.before) and re.match(magnitude, at.text))
    )
    return _WHOLE_NUMERAL if joined else None


def _ordinal_ending(at: Setting) -> str | None:
    """[1]st"""
    ending = re.match(r"(?:\^\{)?(st|nd|rd|th)\b", at.after)
    fits = not ending or (at.value.denominator == 1 and english.ending(int(at.value)) == ending[1])
    return f"move {ending[1]} inside the brackets" if ending and not fits else None


def _scale_after(at: Setting) -> str | None:
    """[3] million, [3]–5%, [5.25]×10²², [512] MB"""
    match = re.match(_SCALE_AFTER, at.after)
    if not match or (match["range"] and at.text.endswith(match["scale"].strip())):
        return None
    scale, word = match["scale"].strip(), match["word"]
    if match["prefix"]:
        doubtful = at.old is not None and at.seems_scaled(_PREFIXES[match["prefix"]])
        return f"tie a value in {scale}, as units are never converted" if doubtful else None
    power = (
        _POWERS.get(word) or _POWERS.get(word.lower(), 0)
        if word
        else numerals.read_exponent(match["power"][:9])
    )
    if not at.seems_scaled(power):
        return None
    if match["range"]:
        return f"repeat {scale} inside these brackets"
    spaced = re.match(r" [kKMBT]\b", at.after)
    return f"move {scale} inside the brackets{', with no space' if spaced else ''}"


def _scale_before(at: Setting) -> str | None:
    """百分之[五]"""
    match = re.search(_SCALE_BEFORE, at.before)
    if match and at.seems_scaled(-"个十百千万".index(match[1])) and "分之" not in at.text:
        return f"move {match[1]}分之 inside the brackets"
    return None


def _power(at: Setting) -> str | None:
    """[10]⁶, and 10^[6] where the value is the power and not its exponent"""
    raised = re.match(numerals.POWER, at.after)
    if raised and at.old:
        exponent = numerals.read_exponent(raised[0][:9])
        doubtful = at.seems_scaled(_log(at.old) * (exponent - 1))
    elif base := re.search(r"([0-9]{1,9})(?:\^\{?|(?<=[0-9])[eE])(-?)$", at.before):
        size = math.log10(max(int(base[1]), 2)) if "^" in base[0] else 1
        old = min(max(at.old or 0, -(10**6)), 10**6) * (-1 if base[2] else 1)
        doubtful = bool(at.old) and at.seems_scaled(float(old) * size - _log(at.old or Fraction(1)))
    else:
        doubtful = False
    return "move the whole power inside the brackets" if doubtful else None


def _fraction(at: Setting) -> str | None:
    """[2]/3, [two] thirds and 三分之[二], where the value is no count"""
    part = (
        re.match(r"/[0-9]|分之|\}\{[0-9]|[ -](?:hal(?:f|ves)|third|quarter|\w+th)s?\b", at.after)
        or re.search(r"[0-9]/$|[二三四五六七八九]十?分之$|frac\{[0-9]+\}\{$", at.before)
    ) and at.value.denominator != 1
    whole = at.old is not None and at.old.denominator == 1
    small = abs(at.value) < 1 or 4 * abs(at.value) < 3 * abs(at.old or Fraction(0))
    return "move the whole fraction inside the brackets" if part and whole and small else None


def _comparison(at: Setting) -> str | None:
    """p < [0.001]: the number is a bound on the value, not the value"""
    match = re.search(_BOUND_BEFORE, at.before) or re.match(_BOUND_AFTER, at.after)
    if not (match and at.computed):
        return None
    if sign := re.match(bounds.SIGN, match[0]):
        return f"move {sign[0]} inside the brackets, if this is a bound"
    if written := _with_its_bound(at):
        return f"if this is a bound, put its words inside the brackets, as in [{written}]"
    return f"“{match[0].strip()}” makes this a bound, so reword it or guard it with a comparison"


def _with_its_bound(at: Setting) -> str | None:
    """The tie's text with the words of a bound beside it, if a tie can be judged by those."""
    before = [at.before[start:] + at.text for start in range(len(at.before))]
    after = [at.text + at.after[:end] for end in range(1, len(at.after) + 1)]
    for text in (*before, *after):
        if (quantity := quantities.parse(text)) and quantity.bound:
            return text
    return None


def _sign(at: Setting) -> str | None:
    """−[0.5], and "rose by [2.5]" where the value is negative"""
    if at.value < 0 and (at.old or 0) >= 0 and re.search(_SIGN, at.before):
        return "move the sign inside the brackets"
    if at.old is not None and (at.old < 0) != (at.value < 0):
        return "the sign has changed, so reword the sentence"
    return None


def _log(value: Fraction) -> float:
    return math.log10(abs(value.numerator)) - math.log10(value.denominator)


_OBJECTIONS: tuple[Callable[[Setting], str | None], ...] = (
    _sign,
    _scale_after,
    _scale_before,
    _more_digits,
    _more_chinese,
    _more_english,
    _ordinal_ending,
    _power,
    _fraction,
    _comparison,
)
