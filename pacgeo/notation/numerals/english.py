"""Numerals in English words: twenty-one, a million, two thirds, twice, third, 2nd.

Unicode's rules write the words. A phrase is read only if they would have written it so.
"""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING

from pacgeo.notation.numerals.spelling import (
    MAX_IN_WORDS,
    Language,
    Numeral,
    decimals,
    ratio,
    read_decimal,
    round_half_up,
)

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

MAGNITUDES = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}
# How each word of a numeral begins, which spares other text the cost of loading the rules.
WORD = (
    r"(?i:(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fifteen"
    rf"|eighteen|(?:twen|thir|for|fif|six|seven|eigh|nine)t(?:y|ie)|{'|'.join(MAGNITUDES)})(?:teen)?"
    r"(?:ths?)?|first|second|(?:third|fifth|eighth|ninth|twelfth|quarter)s?|half|halves)"
)

_PHRASE = rf"(?i:an? )?{WORD}(?:(?:,? |-)(?:(?i:and) )?{WORD})*"
_TIMES = {"once": 1, "twice": 2, "thrice": 3}
_PARTS = {"half": 2, "halves": 2, "quarter": 4, "quarters": 4}


def write(number: int, kind: str = "numbering") -> str:
    """`number` in words.

    `kind` is `numbering` or `ordinal`, with `-verbose` for the "and" of British usage.
    """
    return _rules().format_number(number, ruleset_names=[f"spellout-{kind}"]).text


def read(text: str, kind: str = "numbering") -> int | None:
    """The number in "three hundred and five" or "twelve hundred"; None if it is ill-formed."""
    words = _words(re.sub(r"(?i)^(?:an? )?(?=hundred|thousand|\w+illion)", "one ", text))
    total = 0
    group = 0  # what has come since the last "thousand", "million" or the like
    for index, word in enumerate(words, 1):
        value = _values(kind if index == len(words) else "numbering").get(word)
        if value is None:
            return None
        if value >= 1000:
            total += group * value
            group = 0
        elif value == 100:
            group *= value
        else:
            group += value
    number = total + group
    if number >= MAX_IN_WORDS:
        return None
    # "one two" adds up as well, so the words must also be a usual way to write the number.
    usual = [write(number, kind)]
    if 1100 <= number < 10_000 and kind == "numbering":
        hundreds, rest = divmod(number, 100)
        usual.append(f"{write(hundreds)} hundred {write(rest) if rest else ''}")
    return number if words in map(_words, usual) else None


def ending(number: int) -> str:
    """The letters after an ordinal's digits, such as the nd of 22nd."""
    if number % 100 in (11, 12, 13):
        return "th"
    return {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")


@cache
def _rules() -> "RbnfEngine":
    from unicode_rbnf import RbnfEngine

    return RbnfEngine.for_language("en")


@cache
def _values(kind: str) -> dict[str, int]:
    """The value of each single word, such as "twelve" or "million"."""
    numbers = [*range(20), *range(20, 100, 10), *(10**power for power in MAGNITUDES.values())]
    return {write(number, kind).removeprefix("one "): number for number in numbers}


def _words(text: str) -> list[str]:
    return [word for word in re.findall("[a-z]+", text.lower()) if word != "and"]


def _capitalized_like(new: str, old: str) -> str:
    if old.isupper():
        return new.upper()
    return new.capitalize() if old[0].isupper() else new


def _whole(number: int, spell: Callable[[int], str], *, ordinal: bool = False) -> Numeral:
    def alike(other: Fraction) -> Iterator[str]:
        if other < MAX_IN_WORDS:
            yield spell(round_half_up(other))

    return Numeral(Fraction(number), None if ordinal else Fraction(1), alike, ordinal)


def _cardinal(match: re.Match[str]) -> Numeral | None:
    phrase, suffix = match.groups("")
    if (number := read(phrase)) is None:
        return None
    scale = Fraction(1, 100 if "cent" in suffix else 1)

    def alike(other: Fraction) -> Iterator[str]:
        if other / scale < MAX_IN_WORDS:
            kind = "numbering-verbose" if " and " in phrase else "numbering"
            yield _capitalized_like(write(round_half_up(other / scale), kind), phrase) + suffix
        yield from (text + suffix for text in decimals(other / scale, "0.0"))

    return Numeral(number * scale, scale, alike)


def _ordinal(match: re.Match[str]) -> Numeral | None:
    def spell(number: int) -> str:  # "one hundredth" would be a fraction
        return _capitalized_like(re.sub(r"^one (?=\w+$)", "", write(number, "ordinal")), match[0])

    number = read(match[0], "ordinal")
    return None if number is None else _whole(number, spell, ordinal=True)


def _ordinal_in_digits(match: re.Match[str]) -> Numeral | None:
    def spell(number: int) -> str:
        return next(decimals(Fraction(number), match[1])) + ending(number)

    number = int(read_decimal(match[1])[0])
    return _whole(number, spell, ordinal=True) if match[2] == ending(number) else None


def _fraction(match: re.Match[str]) -> Numeral | None:
    """Half, a third, and three-quarters."""
    count = match[1] or "one"
    joint = match[2] or " "
    part = match[3].lower()
    top = 1 if count.lower() in ("a", "an") else read(count)
    bottom = _PARTS.get(part) or read(part.removesuffix("s"), "ordinal")
    is_plural = part.endswith("s")
    if is_plural == (top == 1) or part in ("first", "second"):
        return None  # "one thirds", "two third" and "a second" are no fractions

    def spell(top: int, bottom: int) -> str:
        text = write(top)
        if bottom != 1:
            text += joint + _denominator(bottom, plural=top != 1)
        return _capitalized_like(text, match[0])

    return ratio(top, bottom, spell)


def _denominator(number: int, *, plural: bool) -> str:
    if number == 2:
        return "halves" if plural else "half"
    name = "quarter" if number == 4 else write(number, "ordinal").removeprefix("one ")
    return name + "s" if plural else name


def _times(match: re.Match[str]) -> Numeral:
    number = _TIMES[match[0].lower()]

    def alike(other: Fraction) -> Iterator[str]:
        whole = round_half_up(other)
        if 1 <= whole < MAX_IN_WORDS:
            words = {1: "once", 2: "twice"}.get(whole, f"{write(whole)} times")
            yield _capitalized_like(words, match[0])

    return Numeral(Fraction(number), Fraction(1), alike)


def _round_number(match: re.Match[str]) -> Numeral:
    """A dozen, and half a million. Any other value is respelt as a plain number in words."""
    half, word = match.groups()
    number = 12 if word == "dozen" else 10 ** MAGNITUDES[word]
    if half:
        number //= 2
    return _whole(number, lambda other: _capitalized_like(write(other), match[0]))


_SPELLINGS = (
    (r"([0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(st|nd|rd|th)", _ordinal_in_digits),
    (rf"(?i:{'|'.join(_TIMES)})", _times),
    (r"()()((?i:half))", _fraction),
    (rf"([Hh]alf )?[Aa] ({'|'.join(MAGNITUDES)}|dozen)", _round_number),
    (rf"((?i:an?)|{_PHRASE}?)([ -])((?:\w+ty-)?{WORD})", _fraction),
    (rf"({_PHRASE})( per ?cent| times)?", _cardinal),
    (_PHRASE, _ordinal),
)
LANGUAGE = Language(
    _SPELLINGS,
    scales=MAGNITUDES | {"bn": 9, "percent": -2, "per cent": -2},
    word=rf"\b{WORD}\b",
    measures=r"(?:[kMGT]i?B|[mµμn]?s|[kcm]?m|[km]?g|[kMG]?(?:Hz|W)|px|dpi|rpm|people|men|women"
    r"|children|feet|(?!(?:[hw]as|its|this|thus|does|perhaps|sometimes|always|versus)\b)"
    r"[a-z]+[a-hj-rtv-z]s|[A-Z]{2,}s)\b",
    no_unit=rf"\b(?!seconds?\b|quarters\b){WORD}\b|^\W*(?:or|and|to|in|plus|minus|odd|ish|st|nd|rd|th)\b"
    r"|\b(?i:dozens?|\w+illions?|hundreds|thousands|per ?cent|squared|cubed|lakhs?|crores?)\b",
    bound_before=r"\b(?i:than(?: or equal to)?|at (?:least|most)|up to|under|over|below|above"
    r"|within|exceed(?:s|ed|ing)?|upwards of)",
    bound_after=r"(?:or|and) (?:more|less|fewer|above|below|over|under|higher|lower|greater)\b"
    r"|at (?:least|most)\b",
    opening_bounds={
        "≥": "at least|not? (?:less|fewer|lower|smaller) than|greater than or equal to",
        "≤": "at most|up to|not? (?:more|greater|higher|larger) than|less than or equal to",
        ">": "(?:more|greater|higher|larger) than|over|above",
        "<": "(?:less|fewer|lower|smaller) than|under|below",
    },
    closing_bounds={
        "≥": "(?:or|and) (?:more|greater|higher|above|over)|at least",
        "≤": "(?:or|and) (?:less|fewer|lower|below|under)|at most",
    },
    joiners=r"(?:, )?\b(?:to|and|or|vs\.?|versus)(?!\w)",
    labels=r"§|\b(?i:Figure|Fig\.|Table|Equation|Eq\.|Theorem|Lemma|Corollary|Proposition|Exercise"
    r"|Chapter|Section|Appendix)|\b(?:Definition|Example|Algorithm)",
    pointers=r"§§|\b(?:(?i:(?:figure|table|equation|theorem|lemma|proposition|exercise|chapter|section"
    r"|part|line|footnote|version|volume|issue|lecture)s?|appendices|corollaries"
    r"|(?:figs?|eqn?s?|secs?|ch|chap|thm|vol|no)\.)"
    r"|(?:Step|Definition|Example|Algorithm|Listing|Problem|Question|Case|Phase|Stage|Remark"
    r"|Assumption|Claim|Rule|Option|Method|Experiment|Appendix|Note|Task|Type|Level|Round)s?)",
    indexed=r"\b(?:(?:step|case|phase|stage|state|node|row|column|type|layer|class|user|client|player)s?|ax[ie]s|index)",
    statements="(?i:Theorem|Lemma|Corollary|Proposition|Definition|Example|Exercise)",
    before_year=r"\b(?i:in|since|until|till|by|from|before|after|during|between|circa|as of|year"
    r"|early|mid|late|(?:spring|summer|autumn|fall|winter|end|start|beginning)(?: of)?)",
)
