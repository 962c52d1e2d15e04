"""A fix is for a number that drifted. These rules tell when a new numeral could be false.

Most look at one kind of neighbour outside the brackets. If one objects, it says what to do instead.
"""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from pacgeo.notation.numerals import bounds, chinese, english, numerals, quantities
from pacgeo.notation.numerals.claims import Usage
from pacgeo.notation.numerals.language import in_any
from pacgeo.notation.numerals.quantities import CURRENCY
from pacgeo.notation.numerals.spelling import log10

_POWERS = numerals.SCALES | {"m": 6, "mn": 6, "b": 9, "pct": -2, "ppm": -6, "成": -1, "折": -1}
_POWERS |= {"个百分点": -2, "percentage point": -2, "basis point": -4, "pp": -2, "dozen": 1}
_POWERS |= {"lakh": 5, "crore": 7}
_SCALE_WORD = "|".join(map(re.escape, sorted(_POWERS, key=len, reverse=True)))
_SCALE = (
    rf"(?P<word>(?i:{_SCALE_WORD}))"  # million, %, 万
    r"(?:(?<![A-Za-z])|(?:(?<=[a-z]{2})s)?(?![A-Za-z]))"  # an English word ends here, or after an s
    rf"|(?:(?: ?x ?|{numerals.TIMES})10 ?|(?=[eE]))"
    rf"(?P<power>{numerals.POWER}|[eE][-+]?[0-9]+)"  # ×10⁶, e6
)
_WORD = in_any("word")
_AMOUNT = rf"[-+]?(?:{CURRENCY} ?)?(?:[0-9?][0-9.,{{}}]*?|(?:{_WORD}[ -]?)+?)"
_JOINER = rf" ?(?:[-–—~～±/→]|--|\\(?:pm|sim|to)|{in_any('joiners')}) ?"
# The scale may be at the far end of a range or a list: 3–5%, (3 ± 1)×10⁴, 百分之三到五.
_SCALE_AFTER = (
    rf"(?P<range>(?:(?:(?:, |，){_AMOUNT}){{0,5}}{_JOINER}{_AMOUNT}){{0,6}}?)"
    r"[)）]?(?: ?[多余+])?(?! [A-Za-z]\b)[ -]?[(（]?"  # after a space, a lone letter is a unit
    rf"(?P<scale>{_SCALE})"
)
_SCALE_IN_HEADING = (
    rf"(?P<word>[%‰]|(?<![A-Za-z])(?=[A-Za-z]{{2}})(?i:{_SCALE_WORD})(?=s?(?![A-Za-z]))"
    r"|(?<=[(（])[kKMB](?=[)）])|(?<=[(（/])[百千万亿]+)"  # (M), （万元）
    rf"|10(?P<power>{numerals.POWER})"
)
_SCALE_BEFORE = rf"([十百千万])分之 ?(?:(?:{chinese.WORD}|[点0-9.])+{_JOINER})*$"
_SIGN = r"(?:[-–负]|\b(?:minus|negative)) ?" + f"(?:{CURRENCY} ?)?$"
_BOUND_BEFORE = (
    rf"(?:(?<![-=])(?:{bounds.SIGN}|[≪≫≲≳]|\\(?:ll|gg|lesssim|gtrsim))"
    rf"|{in_any('bound_before')}) ?(?:about |约|[-+~≈])? ?"
    rf"(?:{CURRENCY} ?|[十百千万]分之)?$"
)
_BOUND_AFTER = rf"\0?(?: ?%| [A-Za-z]+)?? ?(?:{in_any('bound_after')})|\+(?= [a-z]{{2}})"
_LARGEST_EXPONENT = Fraction(10**6)  # any larger is taken as this, so that it fits a float
P_VALUE = r"(?<![A-Za-z])[pP](?:[- ]?values?| ?值)?"
_OPERATORS = r"[-+*/×·÷^_|√!]|\\(?:times|cdot|pm|ln|log|exp|sqrt|hat|bar|tilde|[lr]vert)|ln|log"
# What makes a name or a number only a part of its side of a relation.
JOINED_BEFORE = re.compile(rf"(?:(?:{_OPERATORS}) ?|[0-9)}}])$")
JOINED_AFTER = re.compile(
    rf" ?(?:{_OPERATORS}|\\?%|[万亿]|(?:thousand|\w+illion)\b)|[(0-9⁰¹²³⁴⁻A-Za-z]"
)
MAX_FACTOR = 30  # past which a number has not drifted, but is in another scale or unit
MAX_MORE_DECIMALS = 3
SIGNIFICANCE = Fraction(5, 100)

_DIGIT = rf"[\d{numerals.SUPERSCRIPTS[:10]}]"
_NOT_ASCII = r"[^\x00-\x7f]"
_ENGLISH = english.LANGUAGE.word
_MAGNITUDE = f"(?:{'|'.join(english.MAGNITUDES)})"
# Numerals that go on outside the brackets. Each rule is named by an example.
_PARTLY_TIED = {
    "1[5], 1万[5]": Usage(r"[0-9](?:[.,:百千万亿]|\{,\})?|(?<![\w.])\.", r"\d.*"),
    "[5].2, [10] 000": Usage("", f".*{_DIGIT}", r"(?:[.,:]|\{,\})?[0-9]| [0-9]{3}\b"),
    "10 [000]": Usage("[0-9] ", "[0-9]{3}"),
    "[3] and a half": Usage(
        "", ".*", " and an? (?:half|third|quarter)|个?半|[½⅓⅔¼¾]| [0-9]+/[0-9]"
    ),
    "十[五]": Usage(f"{chinese.WORD}[点又]?", f"{_NOT_ASCII}.*"),
    "[二]十, [三]点五": Usage("", f".*{_NOT_ASCII}", f"十(?!分)|[点又]?[{chinese.DIGITS}〇两]"),
    "two hundred and [five]": Usage(
        f"(?:{_ENGLISH}(?<=ty)|{_MAGNITUDE}(?: and)?)[ -]", f"{_ENGLISH}.*"
    ),
    "[twenty]-one": Usage("", ".*ty", f"[ -](?!{_MAGNITUDE}|second){_ENGLISH}"),
    "a [hundred]": Usage(r"\b[Aa]n? ", f"{_MAGNITUDE}.*"),
}


@dataclass(frozen=True)
class Setting:
    """A fix that is proposed, between the words that the reader sees on either side of it."""

    before: str
    text: str
    after: str  # it begins with a NUL if the tie holds a unit
    old: Fraction | None  # what the text says, unless it is a question mark
    value: Fraction
    computed: bool
    step: Fraction = Fraction(1)  # one unit in the text's last digit
    headings: tuple[str, ...] = ()  # of its column and its row, in a table
    more_decimals: int = 0  # that the new numeral needs

    def seems_scaled(self, power: float) -> bool:
        """Whether the value may already include a factor of 10**power that the text leaves out.

        In `[3] million`, a value of 4,000,000 seems scaled and a value of 4 does not.
        """
        if not self.old or not self.value:
            return bool(self.value)
        change = log10(self.value) - log10(self.old)
        # It has moved the way that the factor would move it, and at least a third as far.
        return change * power > 0 and 2 * abs(change) >= abs(change - power)


def objection(setting: Setting) -> str | None:
    """Why no fix should be written here, as advice to the author."""
    for rule in _OBJECTIONS:
        if advice := rule(setting):
            return advice
    return None


def _partly_tied(at: Setting) -> str | None:
    if any(rule.covers(at.before, at.text, at.after) for rule in _PARTLY_TIED.values()):
        return "move the whole numeral inside the brackets"
    return None


def _ordinal_ending(at: Setting) -> str | None:
    """The st of [1]st would not suit the new number."""
    ending = re.match(r"(?:\^\{)?(st|nd|rd|th)\b", at.after)
    if not ending:
        return None
    fits = at.value.denominator == 1 and english.ending(int(at.value)) == ending[1]
    return None if fits else f"move {ending[1]} inside the brackets"


def _scale_after(at: Setting) -> str | None:
    """The value includes a scale that follows: [3] million, [3]–5%, [5.25]×10²², [512] MB."""
    match = re.match(_SCALE_AFTER, at.after)
    if not match or (match["range"] and at.text.endswith(match["scale"].strip())):
        return None
    scale, power = match["scale"].strip(), _power_of(match)
    if not at.seems_scaled(power):
        return None
    if match["range"]:
        return f"repeat {scale} inside these brackets"
    return f"move {scale} inside the brackets"


def _power_of(scale: re.Match[str]) -> int:
    if word := scale["word"]:
        return _POWERS.get(word) or _POWERS.get(word.lower()) or _POWERS.get(word[-1], 0)
    return numerals.read_exponent(scale["power"][:9])


def _scale_in_heading(at: Setting) -> str | None:
    """The value includes a scale that the table's heading names: Accuracy (%)."""
    for heading in at.headings:
        match = re.search(_SCALE_IN_HEADING, heading)
        if match and match[0] not in at.text and at.seems_scaled(power := _power_of(match)):
            if match[0] == "K" and abs(at.value) < 1000:  # kelvins
                continue
            scaled = f"{'multiply' if power < 0 else 'divide'} the expression by {10 ** abs(power)}"
            return (
                f"the heading names {match[0]}, so write the digits, and {scaled} if it lacks that"
            )
    return None


def _scale_before(at: Setting) -> str | None:
    """The value includes a scale that comes first: 百分之[五]."""
    match = re.search(_SCALE_BEFORE, at.before)
    if not match or "分之" in at.text:
        return None
    power = -"个十百千万".index(match[1])
    return f"move {match[1]}分之 inside the brackets" if at.seems_scaled(power) else None


def _power(at: Setting) -> str | None:
    """The value is a whole power, but only its base or its exponent is tied: [10]⁶, 10^[6]."""
    if not at.old:
        return None
    if raised := re.match(numerals.POWER, at.after):
        exponent = numerals.read_exponent(raised[0][:9])
        decades_apart = log10(at.old) * (exponent - 1)
    elif base := re.search(r"([0-9]{1,9})(?:\^\{?|(?<=[0-9])[eE])(-?)$", at.before):
        log_of_base = math.log10(max(int(base[1]), 2)) if "^" in base[0] else 1  # 3e[6] is of 10
        tied_exponent = float(min(max(at.old, -_LARGEST_EXPONENT), _LARGEST_EXPONENT))
        if base[2] == "-":
            tied_exponent = -tied_exponent
        decades_apart = tied_exponent * log_of_base - log10(at.old)
    else:
        return None
    return "move the whole power inside the brackets" if at.seems_scaled(decades_apart) else None


def _fraction(at: Setting) -> str | None:
    """The value is a whole fraction, but only a part is tied: [2]/3, [two] thirds, 三分之[二]."""
    if at.old is None or at.old.denominator != 1 or at.value.denominator == 1:
        return None
    rest_after = re.match(
        r"/[0-9]|分之|\}\{[0-9]|[ -](?:hal(?:f|ves)|third|quarter|\w+th)s?\b", at.after
    )
    rest_before = re.search(r"[0-9]/$|[二三四五六七八九]十?分之$|frac\{[0-9]+\}\{$", at.before)
    seems_divided = abs(at.value) < 1 or abs(at.value) < abs(at.old) * Fraction(3, 4)
    if (rest_after or rest_before) and seems_divided:
        return "move the whole fraction inside the brackets"
    return None


def _comparison(at: Setting) -> str | None:
    """The number is a bound on the value, and not the value itself: p < [0.001]."""
    match = re.search(_BOUND_BEFORE, at.before) or re.match(_BOUND_AFTER, at.after)
    if not (match and at.computed):
        return None
    if sign := re.match(bounds.SIGN, match[0]):
        return f"move {sign[0]} inside the brackets, if this is a bound"
    if written := _with_its_bound(at):
        return f"if this is a bound, put its words inside the brackets, as in [{written}]"
    words = match[0].strip(" \0")
    return f"“{words}” makes this a bound, so reword it or guard it with a comparison"


def _with_its_bound(at: Setting) -> str | None:
    """The tie's text with the words of its bound, as in "at least 5", if a tie can hold them."""
    before = [at.before[start:] + at.text for start in range(len(at.before))]
    after = [at.text + at.after[:end].lstrip("\0") for end in range(1, len(at.after) + 1)]
    for text in (*before, *after):
        if (quantity := quantities.parse(text)) and quantity.bound:
            return text
    return None


def _sign(at: Setting) -> str | None:
    """The sign stands outside, as in −[0.5], or has changed, as "rose by [2.5]" cannot."""
    if at.value < 0 and (at.old or 0) >= 0 and re.search(_SIGN, at.before):
        return "move the sign inside the brackets"
    if at.old is not None and (at.old < 0) != (at.value < 0):
        return "the sign has changed, so reword the sentence"
    return None


def _significance(at: Setting) -> str | None:
    """A p-value would cross 0.05, and the words about it would stay as they are."""
    is_said = re.search(rf"{P_VALUE} ?[=≈] ?$", at.before)
    is_a_p_value = is_said or any(re.fullmatch(P_VALUE, each) for each in at.headings)
    if is_a_p_value and at.old is not None and (at.old < SIGNIFICANCE) != (at.value < SIGNIFICANCE):
        return "the p-value has crossed 0.05, so reread what the text concludes"
    return None


def _leap(at: Setting) -> str | None:
    """The change is so large that the value may be in another scale or unit."""
    if at.old is None:
        return None
    small, large = sorted(abs(each) or at.step for each in (at.old, at.value))
    if large >= small * MAX_FACTOR or at.more_decimals > MAX_MORE_DECIMALS:
        return "that is more than drift, so see whether the two have the same scale and unit"
    return None


def p_bound(before: str, after: str) -> str:
    """The sign of `p <`, if p and the number after it are each the whole of a side."""
    match = re.search(rf"{P_VALUE} ?({bounds.SIGN}) ?$", before)
    if not match or JOINED_BEFORE.search(before[: match.start()]) or JOINED_AFTER.match(after):
        return ""
    return match[1]


_OBJECTIONS: tuple[Callable[[Setting], str | None], ...] = (
    _sign,
    _scale_after,
    _scale_before,
    _scale_in_heading,
    _partly_tied,
    _ordinal_ending,
    _power,
    _fraction,
    _comparison,
    _significance,
    _leap,
)
