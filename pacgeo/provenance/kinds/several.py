"""Several numbers in one tie, as in `[t(28) = 2.20, p < .05](=df,t,p)`. They match in order."""

import re
from typing import Any

from pacgeo.provenance.kinds.printed import Printed
from pacgeo.provenance.values import Misfit, Number, Part, Several, Untieable, Value, members_of


def read(result: Any, printed: Printed) -> Value | None:
    if (members := members_of(result)) is None:
        return None
    ways = list(printed.numerals())
    places = next((each for each in ways if len(each) == len(members)), None)
    if not places:
        raise Untieable(
            f"has {len(members)} values, but the text has {len(ways[0])} numerals; "
            "give each numeral its value, in order"
        )
    parts = []
    nexts = [*(start for start, _ in places[1:]), None]
    for member, (start, end), following in zip(members, places, nexts, strict=True):
        # A unit may follow each number, or only the last.
        own = printed.text[start:end] + _unit(printed.text[end:following], printed)
        value = printed.read(member, own)
        if isinstance(value, Misfit):
            return value
        if not isinstance(value, Number):
            raise Untieable("has a value that is not one number; tie that by itself")
        parts.append(Part(start, end, value))
    return Several(tuple(parts))


def _unit(after: str, printed: Printed) -> str:
    own = re.split(r"[,;±–(]|\\pm|\b(?:and|to)\b|[和到至]", after)[0]
    return own.rstrip() if own.strip(" )]") else f" {printed.unit}"
