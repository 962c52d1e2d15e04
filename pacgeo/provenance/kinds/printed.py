"""A tie's text, and the numerals in it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from pacgeo.notation.numerals import bounds, numerals, quantities
from pacgeo.provenance.values import Value

# Digits that belong to a name, as in R^2, L2 and t_{1}, or to an entity or a tag.
_NAME = r"&#?\w+;|</?[a-z]+>|(?<![0-9?])(?<!10)[\^_]\{?-?[0-9]+|(?<!\\)\b[A-Za-z]+[0-9]+"
_POWER = rf"[eE][-+]?[0-9]+|{numerals.TIMES}10(?:{numerals.POWER})|{numerals.POWER}"
_WITH_COMMAS = (numerals.DECIMAL, r"[0-9]+(?:\.[0-9]+)?", r"[0-9]+(?:(?:[.,]|\{,\})[0-9]+)?")
_NUMERALS = [
    re.compile(
        rf"{_NAME}|(?P<numeral>(?:(?:{bounds.SIGN}){bounds.GAP}*)?(?:(?<![0-9%?])[-–])?"
        rf"(?:{digits}|\.[0-9]+|\??[.,]\?+|\?)(?:{_POWER})?(?:{numerals.SCALE})?)"
    )
    for digits in _WITH_COMMAS
]


@dataclass(frozen=True)
class Printed:
    text: str  # as it was typed
    language: str
    _read: Callable[[Any, "Printed"], Value]

    def read(self, result: Any, text: str | None = None) -> Value:
        """`result` as a value of whatever kind, in the terms of this text or of another."""
        return self._read(result, self if text is None else replace(self, text=text))

    def numerals(self) -> Iterator[list[tuple[int, int]]]:
        """Where its numerals stand, with any sign of a bound, for each meaning of a comma."""
        for pattern in _NUMERALS:
            found = pattern.finditer(numerals.narrow(self.text))
            yield [each.span() for each in found if each["numeral"]]

    @property
    def unit(self) -> str:
        """What follows its last numeral, as plain text: `m/s^2` of `9.8\\,\\mathrm{m/s^2}`."""
        quantity = quantities.parse(self.text) or quantities.blank(self.text)
        ends = [end for _, end in next(self.numerals())]
        written = quantity.unit if quantity else self.text[max(ends, default=len(self.text)) :]
        written = re.sub(r"\^\{?\\circ\}?", "°", written).replace(r"\cdot", "·")
        written = re.sub(r"\\mu\b ?", "µ", written)
        written = re.sub(r"\\(?:text|mathrm)|[{}*$]", "", written)
        return re.sub(bounds.GAP, " ", written).strip(" )]-")
