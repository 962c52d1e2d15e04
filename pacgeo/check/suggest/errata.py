"""A numeral that narrowly misses a number which the block beside it showed."""

import re
from html import unescape

from pacgeo.check.suggest import readings
from pacgeo.check.suggest.choice import NARROWLY, Numeral
from pacgeo.notation import markup
from pacgeo.page.scan import Page

MAX_SHOWN = 12  # among more numbers, one is near any numeral by chance

_UNSEEN = re.compile(rf"{markup.elements(*markup.FOREIGN)}|<{markup.ATTRIBUTES}>")
_NUMBER = re.compile(r"(?<![\w.])[0-9]+(?:\.[0-9]+)?(?:e[-+]?[0-9]+)?(?!\w)")


def contradiction(numeral: Numeral, page: Page, outputs: list[str]) -> str | None:
    """Such as "the block above shows 0.8123", unless either block shows the numeral itself."""
    ways = readings.of(numeral.span, tex=numeral.tex, decimal_comma=page.decimal_comma)
    if readings.significant_digits(numeral.span.text) < 2:
        return None
    above = page.block_above(numeral.span.start)
    misses = []
    for where, block in (("above", above), ("below", above + 1)):
        output = outputs[block] if 0 <= block < len(outputs) else ""
        shown = _NUMBER.findall(unescape(_UNSEEN.sub(" ", output)))
        for text in shown:
            for way in ways:
                error = abs(abs(way.size) - float(text))
                if error <= way.step / 2:
                    return None
                if error <= abs(way.size) * NARROWLY and len(shown) <= MAX_SHOWN:
                    misses.append((error / abs(way.size), f"the block {where} shows {text}"))
    return min(misses)[1] if misses else None
