"""A printed number, and what every spelling needs in order to print another like it."""

import math
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

MAX_LENGTH = 400
MAX_IN_WORDS = 10**15


@dataclass(frozen=True)
class Numeral:
    """A printed number."""

    value: Fraction
    step: Fraction | None  # one unit in the last digit; None where the spelling is exact
    alike: Callable[[Fraction], Iterator[str]]  # other magnitudes in this spelling, shortest first
    ordinal: bool = False

    def matches(self, value: Fraction, *, exact: bool = False, noise: float = 0) -> bool:
        """Whether this prints `value`. `noise` is the relative error that `value` may carry."""
        if self.step is None:
            return abs(self.value - value) <= abs(value) * Fraction(noise)
        if exact or self.value == 0:
            return self.value == value
        return abs(value - self.value) <= self.step / 2  # an exact half may go either way


# A pattern for the whole of an unsigned numeral, and the rule that reads its match.
Spelling = tuple[str, Callable[[re.Match[str]], Numeral | None]]


@dataclass(frozen=True)
class Language:
    """A language's numerals, and patterns for the words around one that bear on it."""

    spellings: tuple[Spelling, ...]
    scales: Mapping[str, int]  # words after a number, and the power of ten of each
    word: str  # any one word of a numeral
    measures: str  # units and nouns that make a count of the number before them
    no_unit: str  # what would change that number, and so cannot pass for its unit
    bound_before: str  # words that may make a bound of the number after them: "at most"
    bound_after: str  # or of the number before them: "or more"
    opening_bounds: Mapping[str, str]  # for each sign, the words that surely mean it: "at most"
    closing_bounds: Mapping[str, str]  # the same after the number: "or more"
    joiners: str  # words within a range or a list: "to", "and"
    labels: str  # the words that a label's number follows: Figure 2
    pointers: str  # other words whose number only points: Step 1, version 2
    indexed: str  # words whose number points only if it is one digit: step 2, axis 0
    statements: str  # the labels that head a theorem, a definition or the like
    before_year: str  # in 1984, since 2000
    unspaced: str = ""  # characters between which a line break is no space


def round_half_up(value: Fraction) -> int:
    whole = math.floor(abs(value) + Fraction(1, 2))
    return whole if value >= 0 else -whole


def log10(value: Fraction) -> float:
    """The logarithm of the size of `value`, even if that is too large or small for a float."""
    return math.log10(abs(value.numerator)) - math.log10(value.denominator)


def decade(value: Fraction) -> int:
    """The exponent of `value` in scientific notation."""
    if not value:
        return 0
    guess = math.floor(log10(value))  # which rounding may have put out by one
    return next(e for e in (guess + 1, guess, guess - 1) if Fraction(10) ** e <= abs(value))


def read_decimal(text: str) -> tuple[Fraction, int]:
    """The value of digits with any separators, and their decimal places."""
    return Fraction(re.sub("[^0-9.]", "", text)), len(text.partition(".")[2])


def decimals(value: Fraction, like: str) -> Iterator[str]:
    """`value` with the decimal places and separators of `like`, then with more and more places."""
    if decade(value) >= MAX_LENGTH:
        return
    places = len(like.partition(".")[2])
    between_thousands = re.search("[^0-9.]+", like)
    separator = between_thousands[0] if between_thousands else ""
    for count in range(places, MAX_LENGTH):
        digits = Decimal(f"{round_half_up(value * 10**count)}e-{count}")
        text = f"{digits:,f}".replace(",", separator)
        yield text.removeprefix("0") if like.startswith(".") else text


def ratio(top: int | None, bottom: int | None, spell: Callable[[int, int], str]) -> Numeral | None:
    """The numeral of a fraction. Another value keeps its denominator, if it can."""
    if top is None or not bottom:
        return None

    def alike(other: Fraction) -> Iterator[str]:
        if other * max(bottom, 10_000) < MAX_IN_WORDS:
            yield spell(round_half_up(other * bottom), bottom)
            yield spell(*other.limit_denominator(10_000).as_integer_ratio())

    return Numeral(Fraction(top, bottom), None, alike)
