"""Lists as GitHub and Jupyter read them, indented and spaced again as Python-Markdown needs.

It wants a blank line above a list, and four spaces for each level. markdown-it-py finds the lists.
"""

import re
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from pacgeo.page import delimiters, fences, front_matter
from pacgeo.page.source.spans import Edit, File, Source, apply_edits

INDENT = " " * 4

PARSER = MarkdownIt("commonmark").enable("table").disable("inline")
_MARKER = r"(?:[-+*]|[0-9]{1,9}[.)])"
_HAS_A_LIST = re.compile(rf"(?m)^[> \t]*{_MARKER}[ \t]")
_LEAD = re.compile(rf"(?:[ \t>]|{_MARKER}(?=[ \t]))*")
_ITEM = re.compile(rf"( *)({_MARKER})( {{1,4}}(?! )| ?)")
_QUOTE = re.compile(r" *> ?")
# An aside, a tab, a footnote or a definition. Its body is indented as an item's may be.
_BOX = re.compile(r'([> ]*)(?:!!! ?\w|\?\?\?\+? ?[\w"]|===[+!]* +"|\[\^[^\]]+\]:|: +\S)')
_AS_AN_ITEM = "+   x"
_SEPARATOR = "<!-- -->"  # ends a list, and is not published


def normalised(source: Source) -> Source:
    return source.edited(_Layout(source).edits()) if _HAS_A_LIST.search(source.text) else source


def normalised_text(text: str) -> str:
    return normalised(Source.of(File(Path(), text))).text


class _Line:
    def __init__(self, start: int, written: str, masked: str) -> None:
        self.start, self.written = start, written
        self.text = masked.expandtabs(4)  # as the parser reads it
        if box := _BOX.match(self.text):
            self.text = box[1] + _AS_AN_ITEM
        self.is_a_box = bool(box)
        self.taken = 0  # columns of the margin that its containers have accounted for
        self.margin = ""  # what they put in their place
        self.above = ""  # lines to insert
        self.is_lazy = False  # it goes on with a paragraph, without its containers' margins

    @property
    def rest(self) -> str:
        return self.text[self.taken :]

    @property
    def indent(self) -> int:
        return len(self.rest) - len(self.rest.lstrip(" "))

    def take(self, columns: int, new: str = "") -> None:
        self.taken += columns
        self.margin += new


class _Layout:
    def __init__(self, source: Source) -> None:
        self._lines: list[_Line] = []
        start = 0
        for written, masked in zip(source.text.split("\n"), _masked(source), strict=True):
            self._lines.append(_Line(start, written, masked))
            start += len(written) + 1
        tokens = PARSER.parse("\n".join(line.text for line in self._lines))
        self._children(SyntaxTreeNode(tokens), in_item=False, first=0)

    def edits(self) -> list[Edit]:
        edits = []
        for line in self._lines:
            lead = _LEAD.match(line.written)
            assert lead
            old = lead[0].expandtabs(4)
            new = line.margin + old[line.taken :]
            if new != old:
                edits.append(Edit(line.start, line.start + lead.end(), line.above + new))
            elif line.above:
                edits.append(Edit(line.start, line.start, line.above))
        return edits

    def _of(self, node: SyntaxTreeNode) -> list[_Line]:
        return self._lines[slice(*node.map or (0, 0))]

    def _children(self, parent: SyntaxTreeNode, *, in_item: bool, first: int) -> None:
        """Lay out the blocks of a container that begins on the line `first`."""
        previous = None  # the list's item that comes just before
        for node in parent.children:
            for block in node.children if node.type.endswith("_list") else [node]:
                line, *_ = self._of(block)
                is_an_item = _is_an_item(block, line)
                if is_an_item or previous or (in_item and block.type != "fence"):
                    self._space(block, previous, in_item=in_item, first=first)
                if block.type == "list_item":
                    self._item(block)
                elif block.type == "blockquote":
                    self._quote(block, in_item=in_item)
                elif in_item and block.type != "code_block":
                    self._unindent(block)
                previous = block if is_an_item else None

    def _space(
        self, block: SyntaxTreeNode, previous: SyntaxTreeNode | None, *, in_item: bool, first: int
    ) -> None:
        """Put a blank line above a block, if it needs one."""
        assert block.map
        number = block.map[0]
        line = self._lines[number]
        blank = line.margin.rstrip() + "\n"
        is_next_item = previous is not None and previous.parent is block.parent
        if previous and not is_next_item and _is_an_item(block, line):
            line.above += f"{blank}{line.margin}{_SEPARATOR}\n{blank}"
        elif number > first and not _is_blank(self._lines[number - 1]):
            since = previous.map[0] if previous and previous.map and is_next_item else first
            between = self._lines[since:number]
            is_spaced = any(map(_is_blank, between)) or any(each.above for each in between[1:])
            may_be_tight = is_next_item or (in_item and not previous and _is_an_item(block, line))
            if is_spaced or not may_be_tight:
                line.above += blank

    def _item(self, item: SyntaxTreeNode) -> None:
        line, *others = self._of(item)
        start = _ITEM.match(line.rest)
        assert start
        assert item.map
        width = start.end() + (not start[3])
        if line.is_a_box:
            line.take(len(start[1]))
        else:
            line.take(start.end(), start[2].replace(")", ".") + start[3])
        for each in others:
            if each.rest.strip() and not each.is_lazy:
                each.is_lazy = each.indent < width
                if not each.is_lazy:
                    each.take(width, INDENT)
        first = item.map[0] + 1 if line.is_a_box else item.map[0]  # a box's first line is its head
        self._children(item, in_item=not line.is_a_box, first=first)

    def _quote(self, quote: SyntaxTreeNode, *, in_item: bool) -> None:
        assert quote.map
        for line in self._of(quote):
            mark = None if line.is_lazy else _QUOTE.match(line.rest)
            line.is_lazy = not mark
            if mark:
                line.take(mark.end(), mark[0].lstrip() if in_item else mark[0])
        self._children(quote, in_item=False, first=quote.map[0])

    def _unindent(self, block: SyntaxTreeNode) -> None:
        """A block may stand up to three spaces further in than its item's text."""
        lines = self._of(block)
        spare = lines[0].indent
        for line in lines:
            if line.rest.strip() and not line.is_lazy:
                line.take(min(spare, line.indent))


def _is_an_item(block: SyntaxTreeNode, line: _Line) -> bool:
    return block.type == "list_item" and not line.is_a_box


def _is_blank(line: _Line) -> bool:
    return not line.text.strip("> ")


def _masked(source: Source) -> list[str]:
    """The lines without the front matter. None within a formula or a fence begins a list."""
    text, body = source.text, front_matter.read(source).span.end
    edits = [Edit(0, body, "\n" * text.count("\n", 0, body))]
    code = [(each.span.start, each.span.end) for each in fences.find(source, body)]
    prose = apply_edits(text, [Edit(a, b, "\n" * (b - a)) for a, b in [(0, body), *code]])
    for start, end in [*code, *delimiters.extents(prose)]:
        for first in re.compile(r"(?<=\n)[> \t]*+([^`~\s])").finditer(text, start, end):
            edits.append(Edit(*first.span(1), "x"))
    return apply_edits(text, edits).split("\n")
