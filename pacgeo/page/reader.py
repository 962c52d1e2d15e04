"""Reading a dry render's HTML into passages, and noting the tags that hide text."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from html import unescape
from html.parser import HTMLParser
from typing import Any

from pacgeo.notation import marks
from pacgeo.notation.marks import FORMULA, LINK_END, OPAQUE
from pacgeo.page import dollars, signposts
from pacgeo.page.alignment import Run
from pacgeo.page.passages import Identity, Passage, Sort
from pacgeo.page.patches.table_rows import ROW, TableRow
from pacgeo.page.tags import Attributes, Tags

_INLINE = {
    *("a", "abbr", "b", "bdi", "cite", "del", "dfn", "em", "font", "i", "ins", "mark", "q", "s"),
    *("small", "span", "strong", "sub", "sup", "time", "u", "var", "wbr"),
}
_CODE = {"code", "kbd", "samp", "pre", "script", "style", "textarea", "template"}
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}

# What stands for a tag in a passage.
_STARTS = {"sup": "^{", "sub": "_", "img": OPAQUE}
_ENDS = {"sup": "}", "a": LINK_END}
# What else an author may have typed for it.
_TARGET = r"\](?:\((?:[^()]|\([^()]*\))*+\)|\[[^\[\]]*\])?"
_START_SPELLINGS = {"sup": r"|\^", "sub": "|~", "code": "|`+", "img": rf"|!\[.*?{_TARGET}"}
_END_SPELLINGS = {"sup": r"</sup>|\^", "code": "</code>|`+", "a": rf"</a>|{_TARGET}|>"}
_MADE_UP_FROM = r"\[\^[^\[\]]+\]|\[TOC\]"
_FORMULA_START = r"\$`|\$\$?|\\[(\[]|[`~]{3,} *math"
_FORMULA_END = r"`\$|\$\$?|\\[)\]]|[`~]{3,}"
# Such tags are most of a page of maths, and a processing instruction is far quicker to parse.
_FORMULA = re.compile(rf'<span class="{dollars.CLASS}">(\\\([^<>]*\\\))</span>')


class HtmlReader(HTMLParser):
    """Reads what Markdown made of `text`, in which signposts were planted."""

    def __init__(
        self,
        text: str,
        html: str,
        table_rows: Sequence[TableRow],
        footnotes: Sequence[tuple[str, str]],
    ) -> None:
        super().__init__()
        self.passages: list[Passage] = []  # of prose and of TeX
        self.addresses: list[Passage] = []
        self.rows: list[tuple[Passage, TableRow]] = []
        self.braced_code: list[Passage] = []  # inline, as another generator would run it
        self.fences: set[int] = set()
        self.attributes: list[str] = []  # those that hold a tie
        self.preformatted: list[str] = []
        self.layout: dict[Identity, list[Run]] = {}  # what each passage is made of
        self.runs: list[Run] = []  # all of the page, in order
        self.asides: list[tuple[Run, list[Run]]] = []  # a tag, and the text of an attribute

        self._text, self._table_rows = text, table_rows
        self._repeats: Counter[tuple[Sort, str]] = Counter()
        self._tags = Tags()
        self._prose: list[Run] = []
        self._formula: list[str] | None = None
        self._hiders: list[tuple[str, Run]] = []  # a tag that hides text, then any nested alike
        self._open_ties: tuple[int, ...] = ()

        self.feed(_FORMULA.sub(r"<?tex\1>", html))
        self.close()
        self._end_block()
        self.footnotes = [
            (label, self._aside("note", note, self.runs[0])) for label, note in footnotes
        ]
        self.false_tags = [
            self._passage("tag", [run], written) for written, run in self._tags.false
        ]
        self.unclosed_tags = [
            self._passage("tag", [run], f"<{tag}>") for tag, run in self._hiders[:1]
        ]

    def handle_starttag(self, tag: str, attrs: Attributes) -> None:
        as_rendered = self.get_starttag_text() or ""
        if (written := self._plain(as_rendered)) != as_rendered:
            tag, attrs = self._plain(tag), [(self._plain(name), value) for name, value in attrs]
        values = {name: value or "" for name, value in attrs}
        if tag == "hr" and (fence := self._plain(values.get("fence", ""))).isdecimal():
            self.fences.add(int(fence))
        classes = values.get("class", "").split()
        is_formula = dollars.CLASS in classes and "<" not in written[1:]  # as in n<m $x$
        run = Run("", spelling=_FORMULA_START if is_formula else _spelling(tag, written))
        before = self._prose[-1].text if self._prose else ""
        if self._hiders:
            if tag == self._hider:
                self._hiders.append((tag, run))
            if self._in_made_up:
                return
        elif self._tags.start(tag, attrs, written, before, run):
            self._open(tag, values, run, is_formula=is_formula)
            self._read_attributes(tag, values, run)
        self.runs.append(run)

    def _open(self, tag: str, values: dict[str, str], run: Run, *, is_formula: bool) -> None:
        """Begin what a true tag begins: hidden text, a formula, inline markup or a block."""
        is_made_up = values.get("id", "").startswith("fnref") or values.get("class") == "toc"
        if tag in _CODE:
            self._hiders.append((tag, run))
            run.text = OPAQUE
            self._prose.append(run)
        elif is_made_up:
            self._hiders.append((tag, run))
            run.spelling = _MADE_UP_FROM
            self._prose.append(run)
        elif is_formula:
            self._formula = []
        elif tag in _INLINE or tag == "img":
            run.text = _STARTS.get(tag, "")
            self._prose.append(run)
        else:
            self._end_block()

    def handle_endtag(self, tag: str) -> None:
        tag = self._plain(tag)
        run = Run("", spelling=_END_SPELLINGS.get(tag, ""))
        if self._hiders:
            if not self._in_made_up:
                self.runs.append(run)
            if tag == self._hider:
                self._hiders.pop()
            if not self._hiders:
                self._tags.end(tag)
            return
        self._tags.end(tag)
        if self._formula is not None:
            self._end_formula("".join(self._formula).strip())
        elif tag in _INLINE:
            run.text = _ENDS.get(tag, "")
            self._prose.append(run)
            self.runs.append(run)
        elif tag != "img":
            self._end_block(heading=tag in _HEADINGS)

    def handle_data(self, data: str) -> None:
        if self._formula is not None:
            self._formula.append(data)
            return
        if self._in_made_up:
            return
        run = self._characters(data)
        self.runs.append(run)
        if not self._hiders:
            self._prose.append(run)
            self._follow_ties(run.text)
        elif self._hider == "pre":
            self.preformatted.append(run.text)
        elif self._hider == "code" and run.text.startswith("{"):
            self.braced_code.append(self._passage("code", [run]))

    def handle_pi(self, data: str) -> None:
        if not data.startswith("tex"):
            return
        wrapped = unescape(data.removeprefix("tex"))
        if self._hiders or self._formula is not None:
            self.handle_data(wrapped)
        else:
            self.runs.append(Run("", spelling=_FORMULA_START))
            self._end_formula(wrapped)

    def handle_comment(self, data: str) -> None:
        """A comment keeps its place, or the text after it might be looked for inside it."""
        self.runs += [Run("", spelling="<!--"), self._characters(data), Run("", spelling="-->")]

    @property
    def _hider(self) -> str:
        """The name of the outermost open tag that hides text."""
        return self._hiders[0][0]

    @property
    def _in_made_up(self) -> bool:
        """Whether this is within a footnote's mark or a table of contents, which nobody typed."""
        return bool(self._hiders) and self._hider not in _CODE

    def _end_block(self, *, heading: bool = False) -> None:
        if any(run.text.strip() for run in self._prose):
            self.passages.append(self._passage("prose", self._prose, heading=heading))
        self._prose, self._open_ties = [], ()
        self.runs.append(Run("", spelling="", ends_block=True))

    def _end_formula(self, wrapped: str) -> None:
        tex, end = self._characters(wrapped[2:-2]), Run(FORMULA, spelling=_FORMULA_END)
        display = wrapped.startswith(r"\[")
        self.passages.append(self._passage("tex", [tex], within=self._open_ties, display=display))
        self.runs += [tex, end]
        self._prose.append(end)
        self._formula = None

    def _read_attributes(self, tag: str, values: dict[str, str], start: Run) -> None:
        if tag == "img":
            self._read_alt(values.pop("alt", ""), start)
        for name in ("href", "src"):
            if name in values:
                self.addresses.append(self._aside("address", values[name], start))
        if tag == "tr" and ROW in values:
            row = self._table_rows[int(values[ROW])]
            self.rows.append((self._aside("row", row.text, start), row))
        self.attributes += [value for value in values.values() if marks.unmarked(value) != value]

    def _read_alt(self, alt: str, image: Run) -> None:
        runs = [self._characters(part) for part in re.split(r"\\\((.*?)\\\)", alt)]
        # The runs alternate: words, TeX, words. A formula is a passage of its own, as elsewhere.
        whole, prose = runs[:1], runs[:1]
        for tex, words in zip(runs[1::2], runs[2::2], strict=True):
            self.passages.append(self._passage("tex", [tex], within=self._open_ties))
            end = Run(FORMULA, spelling=_FORMULA_END)
            whole += [Run("", spelling=_FORMULA_START), tex, end, words]
            prose += [end, words]
        self.passages.append(self._passage("prose", prose, within=self._open_ties))
        self.asides.append((image, whole))

    def _aside(self, sort: Sort, value: str, tag: Run) -> Passage:
        runs = [self._characters(value)]
        self.asides.append((tag, runs))
        return self._passage(sort, runs)

    def _passage(self, sort: Sort, runs: list[Run], text: str = "", **more: Any) -> Passage:
        text = text or "".join([run.text for run in runs])
        passage = Passage(sort, text, self._repeats[sort, text], **more)
        self._repeats[sort, text] += 1
        self.layout[passage.identity] = runs
        return passage

    def _follow_ties(self, text: str) -> None:
        """Note which ties are still open after `text`, since a formula may stand in one."""
        if marks.unmarked(text) != text:
            so_far = "".join(map(marks.mark, self._open_ties)) + text
            self._open_ties = tuple(each.tie for each in marks.ties_in(so_far) if not each.closed)

    def _characters(self, data: str) -> Run:
        return Run(*signposts.removed(data, self._text))

    def _plain(self, data: str) -> str:
        return signposts.removed(data, self._text)[0]


@lru_cache(maxsize=1024)
def _spelling(tag: str, written: str) -> str:
    """A pattern for how a tag was typed: as HTML, up to its first quote, or as Markdown."""
    beginning = re.split(r"""["'\n\t<>&]""", written[1:], maxsplit=1)[0]
    return f"<{re.escape(beginning)}[^<>\\n]*>?{_START_SPELLINGS.get(tag, '')}"
