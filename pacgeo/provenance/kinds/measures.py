"""A quantity of pint's or astropy's, or a duration. It converts itself to the printed unit."""

import re
from dataclasses import replace
from datetime import timedelta
from functools import cache
from itertools import product
from typing import Any

from pacgeo.notation.numerals.comma import locale_of
from pacgeo.provenance.kinds.printed import Printed
from pacgeo.provenance.values import Misfit, Number, Several, Untieable, Value, as_python

_NO_UNIT = ("", "dimensionless")
_DURATIONS = ("microsecond", "millisecond", "second", "minute", "hour", "day", "week")
_SYMBOLS = {"µs": "microsecond", "s": "second", "h": "hour", "d": "day", "分": "minute"}
_COMMON = [
    *(f"duration-{name}" for name in _DURATIONS),
    *(f"length-{prefix}meter" for prefix in ("", "kilo", "centi", "milli")),
    *(f"mass-{prefix}gram" for prefix in ("", "kilo", "milli")),
    *(f"volume-{prefix}liter" for prefix in ("", "milli")),
]


def read(result: Any, printed: Printed) -> Value | None:
    result = as_python(result, "timedelta64")
    library = _library(result)
    if not (library or isinstance(result, timedelta)):
        return None
    if not (unit := printed.unit):
        if library and str(result.units if library == "pint" else result.unit) in _NO_UNIT:
            return printed.read(result.magnitude if library == "pint" else result.value)
        raise Untieable(f"is {result}, but the text has no unit; put that inside the brackets")
    try:
        magnitude = _converted(result, library, unit, printed.language)
    except LookupError:
        raise Untieable(f"is {result}, but {unit} is no unit that it knows; respell it") from None
    if magnitude is None:
        return Misfit(str(result), f"which cannot be given in {unit}")
    value = printed.read(magnitude)
    if isinstance(value, Number):
        return replace(value, shown=str(result), unit=unit)
    return replace(value, measure=str(result)) if isinstance(value, Several) else value


def _library(result: Any) -> str | None:
    """pint makes a class for each registry, so a quantity is known by its bases."""
    bases = (kind for kind in type(result).__mro__ if kind.__name__.endswith("Quantity"))
    libraries = (kind.__module__.partition(".")[0] for kind in bases)
    return next((each for each in libraries if each in ("pint", "astropy")), None)


def _converted(result: Any, library: str | None, unit: str, language: str) -> Any:
    """The magnitude in `unit`, or None for another dimension. Raises LookupError for no unit."""
    named = _SYMBOLS.get(unit) or _names(language).get(unit.removeprefix("个"), "")
    if library is None:
        if not named:
            raise LookupError
        return result / timedelta(**{f"{named}s": 1}) if named in _DURATIONS else None
    for spelling in filter(None, [unit, named, unit.replace("°", "deg_")]):
        try:
            return result.m_as(spelling) if library == "pint" else result.to_value(spelling)
        except Exception as error:  # each library has its own classes
            if re.search("Dimensionality|UnitConversion", type(error).__name__):
                return None
    raise LookupError


@cache
def _names(language: str) -> dict[str, str]:
    """Each common unit's English name, by what this language, English and Chinese call it."""
    from babel.units import format_unit  # whose data is slow to load

    locales = [locale_of(language), "en", "zh"]
    names: dict[str, str] = {}
    for locale, name, length, count in product(locales, _COMMON, ("long", "short"), (1, 2, 5)):
        written = format_unit(count, name, length, locale=locale)  # type: ignore[arg-type]
        names.setdefault(written.replace(str(count), "").strip(), name.partition("-")[2])
    return names
