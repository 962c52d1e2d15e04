"""Telling markup from prose that a browser would take for a tag, as `n<m and m>k` or `List<int>`.

Whatever is closed is markup, so SVG, MathML and custom elements need no list.
"""

import re
from collections import defaultdict
from typing import NamedTuple

from markdown.util import BLOCK_LEVEL_ELEMENTS

from pacgeo.page.alignment import Run

Attributes = list[tuple[str, str | None]]

_NAME = re.compile(r"[A-Za-z_:@][A-Za-z0-9_:@.-]*")
_VOID = {
    *("area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param"),
    *("source", "track", "wbr"),
}
_END_OPTIONAL = {
    *("caption", "colgroup", "dd", "dt", "li", "optgroup", "option", "p", "rp", "rt", "tbody"),
    *("td", "tfoot", "th", "thead", "tr"),
}
_ELEMENTS = {
    *BLOCK_LEVEL_ELEMENTS,
    *("a", "abbr", "audio", "b", "big", "button", "cite", "code", "del", "em", "font", "i", "ins"),
    *("kbd", "mark", "q", "s", "samp", "small", "span", "strong", "sub", "sup", "tt", "u"),
    *_VOID,
    *_END_OPTIONAL,
}
_BOOLEAN = {
    *("allowfullscreen", "alt", "async", "autofocus", "autoplay", "checked", "controls"),
    *("crossorigin", "default", "defer", "disabled", "download", "hidden", "inert", "ismap"),
    *("itemscope", "loop", "markdown", "multiple", "muted", "noshade", "nowrap", "open"),
    *("playsinline", "readonly", "required", "selected"),
}


class _Start(NamedTuple):
    order: int
    text: str
    run: Run
    suspect: bool  # unless it is closed


class Tags:
    """Is told of a page's tags in order, and then knows which were never meant as tags."""

    def __init__(self) -> None:
        self._false: list[_Start] = []
        self._open: dict[str, list[_Start]] = defaultdict(list)
        self._count = 0

    @property
    def false(self) -> list[tuple[str, Run]]:
        """The start tags that were never meant as such."""
        unclosed = (each for starts in self._open.values() for each in starts if each.suspect)
        return [(each.text, each.run) for each in sorted([*self._false, *unclosed])]

    def start(self, name: str, attributes: Attributes, text: str, before: str, run: Run) -> bool:
        """Note a start tag, and say whether it can be one. `before` is the text before it."""
        self._count += 1
        possible = all(map(_NAME.fullmatch, [name, *dict(attributes)]))
        suspect = not possible or _is_suspect(name, attributes, text, before)
        tag = _Start(self._count, text, run, suspect)
        # Markdown ends each paragraph, also one in which `n<p and p>k` seems to begin another.
        if possible and name not in _VOID and not (name == "p" and before):
            self._open[name].append(tag)
        elif tag.suspect:
            self._false.append(tag)
        return possible

    def end(self, name: str) -> None:
        del self._open[name][-1:]


def _is_suspect(name: str, attributes: Attributes, text: str, before: str) -> bool:
    if attributes:  # words that are no attributes: the "and m" of n<m and m>k
        return any(
            value is None and key not in _BOOLEAN and "-" not in key for key, value in attributes
        )
    if name not in _ELEMENTS:
        return True
    if name == "br" or not re.search(r"[A-Za-z]$", before):
        return False
    # An element's name, just after a word, may be a type's argument: List<Link>, Pair<A>.
    return text[1:].istitle() or name not in _VOID | _END_OPTIONAL
