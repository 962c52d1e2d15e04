"""Several strings in order, as in `Ridge, Lasso and k-NN`."""

import re
from typing import Any

from pacgeo.notation import wording
from pacgeo.notation.numerals.comma import locale_of
from pacgeo.provenance.kinds.printed import Printed
from pacgeo.provenance.values import Text, Value, members_of

_BETWEEN = re.compile(r",? (?:and|then|or|&) |[,;] | ?[>→、，] ?|和|与|以?及")


def read(result: Any, printed: Printed) -> Value | None:
    members = members_of(result)
    if not members or not all(isinstance(each, str) for each in members):
        return None
    from babel.lists import format_list  # whose data is slow to load

    names, text = [" ".join(each.split()) for each in members], wording.read(printed.text)
    usual = format_list(names, locale=locale_of(printed.language))
    if re.fullmatch(f"(?:{_BETWEEN.pattern})".join(map(re.escape, names)), text):
        return Text(text)
    # A fix keeps the text's own commas and conjunction.
    joints = _BETWEEN.findall(text)
    if len(joints) < 2 or len(names) < 3:
        return Text(usual)
    return Text(joints[0].join(names[:-1]) + joints[-1] + names[-1])
