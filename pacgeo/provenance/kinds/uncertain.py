"""A number with its uncertainty, from `uncertainties`: `9.81 ± 0.02`, `9.812(21)` or just `9.8`."""

import re
from dataclasses import replace
from typing import Any

from pacgeo.provenance.kinds.printed import Printed
from pacgeo.provenance.values import Several, Value

_CONCISE = re.compile(r"[0-9?](?:\.(?P<decimals>[0-9?]+))?\([0-9?]+\)")


def read(result: Any, printed: Printed) -> Value | None:
    if not (hasattr(type(result), "nominal_value") and hasattr(type(result), "std_dev")):
        return None
    if len(next(printed.numerals())) <= 1:
        return printed.read(result.nominal_value)
    concise = _CONCISE.search(printed.text)
    value = printed.read((result.nominal_value, result.std_dev))
    assert isinstance(value, Several)
    if not concise:
        return replace(value, is_uncertain=True)
    # Its uncertainty is counted in its last digits.
    nominal, (start, end, error) = value.parts
    in_digits = replace(error, amount=error.amount * 10 ** len(concise["decimals"] or ""))
    return Several((nominal, nominal._replace(start=start, end=end, value=in_digits)))
