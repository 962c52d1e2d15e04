"""Numerals in a language that writes 1.234,5 for 1,234.5."""

import re
from functools import cache

from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol

_NATIVE = re.compile(
    r"(?<![0-9])(?<![0-9][.,])(?<!\{,\})"  # not the end of a longer numeral
    r"(?:[1-9][0-9]{0,2}(?:\.[0-9]{3})+|[0-9]+)"  # 1.234 or 1234
    r"(?:(?:,|\{,\})[0-9]+)?"  # ,5 or TeX's {,}5
    r"(?![0-9]|(?:[.,]|\{,\})[0-9])"  # nor the start of one
)
_SEPARATOR = re.compile(r"(?<=[0-9])(?:\{,\}|[.,])(?=[0-9])")


@cache
def is_used_in(tag: str) -> bool:
    """Whether the language of a tag such as `de` or `pt-BR` has a decimal comma."""
    if tag in ("en", "zh"):  # which spares most books the loading of a locale
        return False
    return get_decimal_symbol(locale_of(tag)) == ","


@cache
def locale_of(tag: str) -> Locale:
    """The nearest that babel knows, or else English."""
    try:
        return Locale.parse(tag.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        return locale_of(tag.rpartition("-")[0] or "en")


def as_english(text: str) -> str:
    """`text` with 1.234,5 as 1,234.5. A numeral that cannot have a decimal comma stays as it is."""
    return _NATIVE.sub(lambda numeral: _swapped(numeral[0], ","), text)


def as_native(text: str, *, tex: bool) -> str:
    """`text` with 1,234.5 as 1.234,5."""
    return _swapped(text, "{,}" if tex else ",")


def _swapped(text: str, comma: str) -> str:
    return _SEPARATOR.sub(lambda separator: comma if separator[0] == "." else ".", text)
