"""A caption stands under a block that shows nothing, as when `plt.show()` is forgotten."""

import re
from collections.abc import Iterator

from pacgeo.page import labels
from pacgeo.page.findings import Finding
from pacgeo.page.scan import Page
from pacgeo.run.outcome import Outcome

# A whole `/// caption` block, and any blank lines around it.
_CAPTION = re.compile(r"(?s)[>\s]*/{3,} *[\w-]*caption\b[^\n]*\n(?P<text>.*?)\n[> \t]*/{3,}[>\s]*")
_FIGURE = re.compile("(?i)fig|[图圖]")


def check(page: Page, outcome: Outcome) -> Iterator[Finding]:
    ran = list(zip(page.blocks, outcome.outputs, strict=False))
    showing = [block for block, output in ran if output.strip() or block.visibility == "shown"]
    for block, _ in ran:
        caption = _CAPTION.match(page.source.text, block.span.end)
        if not caption or block in showing:
            continue
        label = re.search(labels.LABEL, caption["text"])
        is_a_figures = not label or _FIGURE.match(label["word"])
        stands_above = any(each.opening.start == caption.end() for each in showing)
        if is_a_figures and not stands_above:
            fault = "this block's figure is never shown, so its caption would stand alone"
            advice = "call plt.show() while the figure is open, or print svg(figure, alt)"
            yield Finding(block.opening, f"{fault}; {advice}")
