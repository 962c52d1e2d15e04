"""A rendered page as plain text: its sections, ties, ids and links."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

from pacgeo.notation import marks, markup

SKIPPED = re.compile(
    markup.elements("svg", "script", "style")
    + r'|<a class="headerlink".*?</a>|<div class="pg-explorer">.*?</script></div>',
    re.DOTALL,
)
# Most of a page's tags, which are slow to parse and say nothing here.
_HIGHLIGHTED = re.compile(r'<span class="[a-z0-9]{1,3}">([^<]*)</span>')
_TITLES = {"h1", "h2", "h3", "h4", "h5", "h6", "summary"}
BLOCKS = {*_TITLES, "p", "li", "tr", "div", "pre", "dd", "dt", "figcaption", "details", "label"}
_VOID = {"br", "hr", "img", "input"}
_EXCLUDED = "data-search-exclude"


@dataclass
class Section:
    anchor: str
    searchable: bool = True
    marked_title: str = ""  # with its ties' marks
    marked_paragraphs: list[str] = field(default_factory=list)  # less what search leaves out

    @property
    def title(self) -> str:
        return marks.unmarked(self.marked_title)


class Outline(HTMLParser):
    """Reads HTML whose formulas are plain text and whose ties are still marks."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.sections = [Section("")]
        self.ties: dict[int, str] = {}  # the text of each
        self.ids: set[str] = set()
        self.links: list[str] = []
        self._open = [self.sections[0]]  # one more for each fold that is open
        self._text: list[str] = []
        self._searched: list[str] = []
        self._excluding: list[str] = []  # the tag of the element kept from search, once per depth
        self._in_title = False
        self.feed(_HIGHLIGHTED.sub(r"\1", SKIPPED.sub("", html)))
        self.close()
        self._flush()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: value or "" for name, value in attrs}
        self.ids.update(values[name] for name in ("id", "name") if name in values)
        self.links += [values[name] for name in ("href", "src") if name in values]
        if tag in BLOCKS and not self._in_title:
            self._flush()
            self._in_title = tag in _TITLES
        if tag == "details" or (tag in _TITLES - {"h1", "summary"} and "id" in values):
            # A fold opens within the present section, and a heading takes its place.
            inside = self._open if tag == "details" else self._open[:-1]
            searchable = all(each.searchable for each in inside) and not self._excluding
            self.sections.append(Section(values.get("id", ""), searchable=searchable))
            self._open = [*inside, self.sections[-1]]
        elif tag in ("td", "th", "br", "img") and _EXCLUDED not in values:
            self.handle_data(f" {values.get('alt', '')} ")
        if _EXCLUDED in values and tag in {*_TITLES, "details"}:
            self._open[-1].searchable = False
        elif tag not in _VOID:
            begins_exclusion = _EXCLUDED in values and not self._excluding
            if begins_exclusion or tag in self._excluding:
                self._excluding.append(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag in _TITLES or (tag in BLOCKS and not self._in_title):
            self._flush()
            self._in_title = False
        if tag == "details" and len(self._open) > 1:
            self._open.pop()
        if tag in self._excluding:
            self._excluding.pop()

    def handle_data(self, data: str) -> None:
        self._text.append(data)
        if not self._excluding:
            self._searched.append(data)

    def _flush(self) -> None:
        """End a block: its text becomes the section's title, or one of its paragraphs."""
        text, searched = (" ".join("".join(each).split()) for each in (self._text, self._searched))
        self._text, self._searched = [], []
        section = self._open[-1]
        if self._in_title and not section.title:
            section.marked_title = searched
        elif searched:
            section.marked_paragraphs.append(searched)
        for each in marks.ties_in(text):
            if each.closed:
                self.ties[each.tie] = marks.unmarked(text[each.start : each.end])
