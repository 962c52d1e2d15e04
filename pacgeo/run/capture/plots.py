"""Figures that a page draws and never shows, so that a caption would stand under nothing.

Without a caption such a figure is no fault: `plt.hist` is also a way to count.
"""

import contextlib
import re
from collections.abc import Iterator, Sequence
from itertools import count
from weakref import WeakKeyDictionary

from pacgeo.notation.numerals.language import LANGUAGES
from pacgeo.page.fences import Fence
from pacgeo.page.findings import Finding
from pacgeo.page.scan import Page
from pacgeo.run.patches import matplotlib_figures
from pacgeo.run.plotly import element

_MESSAGE = (
    "this block's figure is never shown, so its caption would stand alone; "
    "call plt.show() while it is open, with no matplotlib.use(), or print svg(figure, alt)"
)
_LABEL = "|".join([*(each.labels for each in LANGUAGES), "Listing"])
_CAPTION = re.compile(
    r"(?m)^[> \t]*(?:"
    r"/{3,} *(?:(?P<kind>\w+)-)?caption\b.*\n"  # /// figure-caption
    r"(?:[> \t]* {4}[\w-]+:.*\n)*"  # and its options
    r"|(?:<figure\b[^<>]*>)?<figcaption\b[^<>]*>"
    r")"
    r"(?:[>\s*_]|<\w+>)*"  # any emphasis before its text
    rf"(?:(?P<label>{_LABEL})\W{{0,3}}[A-Z]?\.?\d)?"  # Figure 3, Table A.1
)
_FIGURE = re.compile("(?i)fig|[图圖]")
_PICTURE = re.compile(
    rf"!\[|<(?:img|svg|picture|video|iframe|object|embed|canvas|script)\b|{element.OPENING}"
)
_TABLE = re.compile(r"<table\b|-:? *\||\| *:?-")
_CODE_OR_COMMENT = re.compile(r"```|~~~|<pre\b|<!--(?![\s\S]*-->)")


class Plots:
    """Notes which block makes each figure, and forgets those that are shown or saved."""

    def __init__(self) -> None:
        self.block = 0  # the index of the one that is running
        self._serial = count()
        self._serials: WeakKeyDictionary[object, int] = WeakKeyDictionary()
        self._unshown: dict[int, int] = {}  # each one's block, by serial: it may be long closed

    def watched(self) -> contextlib.AbstractContextManager[None]:
        return matplotlib_figures.observed(self._made, self._saved)

    def _made(self, figure: object) -> None:
        serial = self._serials[figure] = next(self._serial)
        self._unshown[serial] = self.block

    def _saved(self, figure: object) -> None:
        """Forget a figure that is saved, as `plt.show()` and `svg()` also do."""
        if figure in self._serials:
            self._unshown.pop(self._serials[figure], None)

    def missed(self, page: Page, outputs: Sequence[str]) -> Iterator[Finding]:
        """A finding at each block whose caption waits for one of these figures."""
        makers = set(self._unshown.values())
        is_waiting = False  # whether a figure so far has been neither shown nor reported
        for index, (block, output) in enumerate(zip(page.blocks, outputs, strict=True)):
            is_own = index in makers
            is_waiting = is_waiting or is_own
            if is_waiting and _lacks_figure(block, output, _prose_after(index, page), is_own):
                is_waiting = False
                yield Finding(block.opening, _MESSAGE)


def _prose_after(index: int, page: Page) -> str:
    """The text from the end of a block to the start of the next."""
    later = page.blocks[index + 1 :]
    end = later[0].span.start if later else None
    return page.source.text[page.blocks[index].span.end : end]


def _lacks_figure(block: Fence, output: str, prose: str, made_one: bool) -> bool:
    """Whether a caption follows the block, or is printed by it, and has nothing else to name."""
    text = f"{output}\n{prose}"
    caption = _CAPTION.search(text)
    if caption is None or _PICTURE.search(output):
        return False
    between = text[len(output) : caption.start()]
    if any(other.search(between) for other in (_PICTURE, _TABLE, _CODE_OR_COMMENT)):
        return False
    if "<figcaption" in caption[0] and _PICTURE.search(text.partition("</figure>")[0]):
        return False  # this kind may stand above its picture
    is_adjacent = not between.strip("> \t\n")
    if kind := caption["label"] or caption["kind"]:
        return bool(_FIGURE.match(kind)) and (made_one or is_adjacent)
    if not is_adjacent or _TABLE.search(output):
        return False
    return made_one or not (output.strip() or block.options.get("source"))
