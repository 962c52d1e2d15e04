"""A rendered page as the reader gets it: paragraphs, cells and formulas."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

from pacgeo.notation.marks import CLOSE, FORMULA, LINK_END, MARKS, OPAQUE
from pacgeo.prose.scan.tags import Tags

_INLINE = {
    *("a", "abbr", "b", "bdi", "cite", "del", "dfn", "em", "font", "i", "ins", "mark", "q", "s"),
    *("small", "span", "strong", "sub", "sup", "time", "u", "var", "wbr"),
}
_CODE = {"code", "kbd", "samp", "pre", "script", "style", "textarea", "template"}


@dataclass(slots=True)
class Passage:
    """A paragraph, cell or formula as the reader gets it, with ties still marked."""

    text: str
    tex: bool = False
    display: bool = False
    within: str = ""  # the marks of the ties whose text holds this formula
    anchors: list[tuple[int, int]] = field(default_factory=list)  # digits: position, page offset
    heading: bool = False
    rehearsed: str = ""  # the text with its digits still swapped


class Reader(HTMLParser):
    """Splits a rendered page into passages, and notes the tags that hide text."""

    def __init__(self) -> None:
        super().__init__()
        self.passages: list[Passage] = []
        self.fences: set[int] = set()
        self.attributes: list[str] = []
        self.tags = Tags()
        self.preformatted: list[str] = []
        self._prose: list[str] = []
        self._formula: list[str] | None = None
        self.hidden: list[str] = []
        self._within = ""

    def flush(self, closing: str = "") -> None:
        if (prose := "".join(self._prose)).strip():
            self.passages.append(Passage(prose, heading=bool(re.fullmatch("h[1-6]", closing))))
        self._prose, self._within = [], ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: value or "" for name, value in attrs}
        classes = values.get("class", "").split()
        if tag == "hr" and values.get("fence", "").isdecimal():
            self.fences.add(int(values["fence"]))
        written, before = self.get_starttag_text() or "", "".join(self._prose[-1:])
        if not (self.hidden or self.tags.start(tag, attrs, written, before)):
            return
        if self.hidden:
            self.hidden += [tag] * (tag == self.hidden[0])
        elif tag in _CODE or values.get("id", "").startswith("fnref") or classes == ["toc"]:
            self.hidden = [tag]
            self._prose.append(OPAQUE if tag in _CODE else "")
        elif "arithmatex" in classes:
            self._formula = []
        elif tag == "img":
            parts = re.split(r"\\\((.*?)\\\)", values.pop("alt", ""))
            self.passages += [Passage(tex, True, within=self._within) for tex in parts[1::2]]
            self.passages.append(Passage(FORMULA.join(parts[::2]), within=self._within))
            self._prose.append(OPAQUE)
        elif tag in _INLINE:
            self._prose.append({"sup": "^{", "sub": "_"}.get(tag, ""))
        else:
            self.flush()
        self.attributes += [value for value in values.values() if re.search(f"[{MARKS}]", value)]

    def handle_endtag(self, tag: str) -> None:
        if self.hidden in ([], [tag]):
            self.tags.end(tag)
        if self.hidden:
            if tag == self.hidden[0]:
                self.hidden.pop()
        elif self._formula is not None:
            wrapped, self._formula = "".join(self._formula).strip(), None
            display = wrapped.startswith(r"\[")
            self.passages.append(Passage(wrapped[2:-2], True, display, self._within))
            self._prose.append(FORMULA)
        elif tag in _INLINE:
            self._prose.append({"sup": "}", "a": LINK_END}.get(tag, ""))
        elif tag != "img":
            self.flush(tag)

    def handle_data(self, data: str) -> None:
        if self._formula is not None:
            self._formula.append(data)
        elif self.hidden[:1] == ["pre"]:
            self.preformatted.append(data)
        elif not self.hidden:
            self._prose.append(data)
            for mark in re.findall(f"[{MARKS}]", data):
                self._within = self._within[:-1] if mark == CLOSE else self._within + mark
