"""A numeral that narrowly misses a number which the block beside it showed."""

import re
from html import unescape

from pacgeo.check.suggest import readings
from pacgeo.check.suggest.choice import NARROWLY, Numeral
from pacgeo.notation import markup
from pacgeo.page.scan import Page
from pacgeo.page.ties import SIDES

MAX_SHOWN = 12  # among more numbers, one is near any numeral by chance

_UNSEEN = re.compile(rf"{markup.elements(*markup.FOREIGN)}|<{markup.ATTRIBUTES}>")
_NUMBER = re.compile(r"(?<![\w.])[0-9]+(?:\.[0-9]+)?(?:e[-+]?[0-9]+)?(?!\w)")


def contradiction(numeral: Numeral, page: Page, outputs: list[str]) -> str | None:
    """Such as "the block above shows 0.8123", unless either block shows the numeral itself."""
    ways = readings.of(numeral.span, tex=numeral.tex, decimal_comma=page.decimal_comma)
    if readings.significant_digits(numeral.span.text) < 2:
        return None
    misses = []
    for mark, block in page.blocks_beside(numeral.span.start).items():
        output = outputs[block] if block < len(outputs) else ""
        shown = _NUMBER.findall(unescape(_UNSEEN.sub(" ", output)))
        for text in shown:
            for way in ways:
                printed = abs(way.as_float)
                error = abs(printed - float(text))
                if error <= way.step / 2:
                    return None
                if error <= printed * NARROWLY and len(shown) <= MAX_SHOWN:
                    misses.append((error / printed, f"the block {SIDES[mark]} shows {text}"))
    return min(misses)[1] if misses else None
