"""The kinds of value that a tie can print. Each is a module with `read`, listed here.

`read` gives a value in the terms of the tie's text, or None if the result is not of its kind. No
library is imported here that the page has not imported itself.
"""

from collections.abc import Callable
from typing import Any

from pacgeo.provenance.kinds import dates, measures, names, several, uncertain
from pacgeo.provenance.kinds.printed import Printed
from pacgeo.provenance.values import Value, value_of

KINDS: list[Callable[[Any, Printed], Value | None]] = [
    dates.read,
    measures.read,
    uncertain.read,
    names.read,
    several.read,
]


def read(result: Any, text: str, language: str) -> Value:
    return _read(result, Printed(text, language, _read))


def _read(result: Any, printed: Printed) -> Value:
    values = (kind(result, printed) for kind in KINDS)
    return next(filter(None, values), None) or value_of(result)
