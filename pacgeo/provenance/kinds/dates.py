"""A date, to the precision and in the form that the text prints."""

import re
from datetime import date, datetime
from itertools import product
from typing import Any

from pacgeo.notation import wording
from pacgeo.notation.numerals import english
from pacgeo.notation.numerals.comma import locale_of
from pacgeo.provenance.kinds.printed import Printed
from pacgeo.provenance.values import Text, Untieable, Value, as_python

_PART = re.compile(
    r"(?P<clock>[0-9]{1,2}(?::[0-9]{2}){1,2})|(?P<digits>[0-9]+)(?P<ending>st|nd|rd|th)?"
    r"|(?P<word>[^\W\d_]+)"
)


def read(result: Any, printed: Printed) -> Value | None:
    result = as_python(result, "datetime64")
    if not isinstance(result, date):
        return None
    from babel import dates  # whose data is slow to load

    locale, text = locale_of(printed.language), wording.read(printed.text)
    meaning = result.isoformat()
    if text in ("?", "？"):
        return Text(dates.format_date(result, "long", locale), meaning)
    names = _names(result, locale)
    has_a_name = not names.keys().isdisjoint(re.findall(r"[^\W\d]+", text))
    if not (has_a_name or re.search("[0-9]", text)):
        raise Untieable(f"is the date {meaning}, but the text is none; write it, or write [?]")
    fields = iter(_fields(text, printed.language, has_a_name))
    is_padded = bool(re.search(r"\b0[0-9]|[0-9]{2}[-/.][0-9]{2}", text))

    def respelt(part: re.Match[str]) -> str:
        if part["word"]:
            return str(names.get(part[0], part[0]))
        if part["clock"] and isinstance(result, datetime):
            clock = f"{result:%H:%M:%S}"[: 2 + 3 * part[0].count(":")]
            return clock if part[0].index(":") == 2 else clock.removeprefix("0")
        if not (field := next(fields, None)):
            raise Untieable(f"is {meaning}, but {part[0]} is no part of that; take it out")
        number = getattr(result, field)
        return f"{number:0{1 + is_padded}}" + (english.ending(number) if part["ending"] else "")

    return Text(_PART.sub(respelt, text), meaning)


def _names(day: date, locale: Any) -> dict[str, str]:
    """For each name of a month or a weekday, that of the date's own in the same style."""
    from babel.dates import get_day_names, get_month_names

    tables: list[tuple[Any, int]] = [(get_month_names, day.month), (get_day_names, day.weekday())]
    names: dict[str, str] = {}
    for tongue, width, (table, own) in product(("en", locale), ("abbreviated", "wide"), tables):
        listed = table(width, locale=tongue)
        names |= {name.rstrip("."): listed[own].rstrip(".") for name in listed.values()}
    return names


def _fields(text: str, language: str, has_a_name: bool) -> list[str]:
    """Which of the year, the month and the day each numeral is."""
    from babel.dates import get_date_format

    is_a_year = [len(each["digits"]) == 4 for each in _PART.finditer(text) if each["digits"]]
    others = ["month", "day"]
    if has_a_name or (re.search("[日号]", text) and "月" not in text):
        others = ["day"]
    elif is_a_year[:2] == [False, False] and "月" not in text:
        first = get_date_format("short", locale_of(language)).pattern[0]
        if language == "en" or first == "y":
            raise Untieable(
                "is a date, but either of its day and month may come first; name the month"
            )
        others = ["day", "month"] if first == "d" else others
    return ["year" if each else (others.pop(0) if others else "") for each in is_a_year]
