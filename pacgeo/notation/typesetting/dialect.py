"""The tree written back as TeX that math-core takes, which is less than KaTeX and MathJax take."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate, groupby
from string import ascii_lowercase

from math_core import LatexError, LatexToMathML

from pacgeo.notation import marks
from pacgeo.notation.maths import tree
from pacgeo.notation.maths.tree import Node, Row
from pacgeo.notation.numerals import numerals
from pacgeo.notation.numerals.chinese import HAN
from pacgeo.notation.typesetting import faults

_SIZES = "tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge"
_COLORS = "red blue green orange gray pink purple"
MACROS = {
    **dict.fromkeys([*_SIZES.split(), "allowbreak", "nobreak"], ""),
    **dict.fromkeys(["dotsb", "dotsi", "dotsm"], r"\cdots"),
    **dict.fromkeys(["dotsc", "dotso", "mathellipsis"], r"\ldots"),
    **dict.fromkeys(["smash", "vcenter", "mathnormal", "mathclap", "mathllap", "mathrlap"], "{#1}"),
    **{name: rf"\text{{{name}}}" for name in ("TeX", "LaTeX", "KaTeX")},
    **{name: rf"\textcolor{{{name}}}{{#1}}" for name in _COLORS.split()},
    **{"pmb": r"\boldsymbol{#1}", "mathds": r"\mathbb{#1}", "mathbbm": r"\mathbb{#1}"},
    **{"centerdot": r"\cdot", "sdot": r"\cdot", "enskip": r"\enspace", "intop": r"\int"},
    **{"smallint": r"\int", "smallsetminus": r"\setminus", "varpropto": r"\propto"},
    **{"thickapprox": r"\approx", "thicksim": r"\sim", "mapsfrom": r"\mathrel{↤}"},
    **{"shortmid": r"\mid", "shortparallel": r"\parallel"},
    **{"varliminf": r"\liminf", "varlimsup": r"\limsup"},
}

_SIGNS = {
    **{r"\cr": "\\\\", r"\newline": "\\\\", "\\\n": "\\ ", r"\*": "*", "√": r"\surd"},
    **{r"\left<": r"\left\langle", r"\right>": r"\right\rangle"},
}
_ENVIRONMENTS = {
    **{"split": "aligned", "alignedat": "aligned", "smallmatrix": "matrix"},
    **{"eqnarray": "align", "eqnarray*": "align*", "flalign": "align", "flalign*": "align*"},
    **{"alignat*": "align*", "displaymath": "equation*"},
}
_NUMBERED = {
    *("equation", "displaymath", "gather", "multline"),
    *("align", "alignat", "flalign", "eqnarray"),
}
_CHINESE = re.compile(f"[{HAN}〇]")
_OWN_RULES = ("substack", "textcircled", "operatorname")  # the commands that `Writer` looks into
_ENDS_IN_A_NAME = re.compile(r"\\[A-Za-z]+$")

Fragment = tuple[str, int]  # TeX, and the place of what it was made from


class Writer:
    """`refer` gives the TeX to write for a label, a tag or a reference."""

    def __init__(self, tex: str, refer: Callable[[Node], str]) -> None:
        self._tex, self._refer = tex, refer

    def formula(self, *, display: bool) -> list[Fragment]:
        row = tree.parse(self._tex)
        nodes = list(tree.walk(row))
        faults.refuse(row, nodes, self._tex, display=display)
        tags = [node for node in nodes if node.text.startswith(r"\tag")]
        if any(node.kind == "environment" and node.shows in _NUMBERED for node in nodes):
            return list(self._row(row))
        if display and len(tags) > 1:
            name = "align*" if any(node.text == "&" for node in nodes) else "gather*"
            inner = next((node.parts for node in row if node.shows == "aligned"), row)
            return list(self._within(name, self._row(inner), 0))
        if not any(map(_is_number, nodes)):
            return list(self._lines(row))
        if display:
            return list(self._within("equation", self._one_number(row), 0))
        return list(self._lines(_unnumbered(row)))

    def _within(self, name: str, pieces: Iterator[Fragment], place: int) -> Iterator[Fragment]:
        yield rf"\begin{{{name}}}", place
        yield from pieces
        yield rf"\end{{{name}}}", place

    def _one_number(self, row: Row) -> Iterator[Fragment]:
        yield from self._lines(_unnumbered(row))
        yield from self._row([node for node in tree.walk(row) if _is_number(node)])

    def _lines(self, row: Row) -> Iterator[Fragment]:
        r"""A row outside any environment, where the converter would ignore a \\."""
        flat = [each for node in row for each in (node.parts if node.kind == "tie" else [node])]
        if not any(node.kind == "newline" for node in flat):
            return self._row(row)
        shown = tree.visible(flat)
        opened = accumulate(_opens(node.text) for node in flat)
        breaks = [depth for node, depth in zip(flat, opened, strict=True) if node.kind == "newline"]
        trailing = bool(shown) and shown[-1].kind == "newline"
        if len(breaks) == trailing or any(breaks):  # no table can cut a \left from its \right
            return self._row(row)
        name = "aligned" if any(node.text == "&" for node in flat) else "gathered"
        return self._within(name, self._row(_without_last_break(row)), row[0].start)

    def _row(self, row: Row) -> Iterator[Fragment]:
        pending = list(reversed(row))
        while pending:
            node = pending.pop()
            limits = 0 if node.kind == "space" else _limits(pending)
            if _CHINESE.fullmatch(node.text):
                words = node.text
                while pending and _CHINESE.fullmatch(pending[-1].text):
                    words += pending.pop().text
                yield rf"\text{{{words}}}", node.start
            elif limits and not _takes(self._typed(node) + r"\limits_a"):
                del pending[limits:]
                yield from self._under_and_over(node, pending)
            else:
                yield from self._node(node)

    def _under_and_over(self, node: Node, pending: list[Node]) -> Iterator[Fragment]:
        scripts = []
        while pending and pending[-1].shows in ("_", "^"):
            scripts.append(pending.pop())
        yield r"\mathop{", node.start
        for script in scripts:
            yield r"\underset" if script.shows == "_" else r"\overset", script.start
            yield from (("{", script.start), *self._row(script.parts), ("}{", script.end))
        yield from self._node(node)
        yield "}" * (len(scripts) + 1), node.end

    def _typed(self, node: Node) -> str:
        return self._tex[node.start : node.end]

    def _node(self, node: Node) -> Iterator[Fragment]:
        if node.kind == "tie":
            yield from self._tie(node)
        elif node.kind == "environment" and node.closer:
            yield from self._environment(node)
        elif node.kind == "reference" or _is_number(node):
            yield self._refer(node), node.start
        elif node.shows == "substack":
            rows = [part for group in node.parts for part in group.parts]
            yield r"{\begin{subarray}{c}", node.start
            yield from (*self._row(rows), (r"\end{subarray}}", node.end))
        elif node.shows == "textcircled":
            yield _circled(self._typed(node).removeprefix(node.text).strip("{} ")), node.start
        else:
            text = self.spelling(node)
            yield f"{text} " if _ENDS_IN_A_NAME.search(text) else text, node.start
            if node.parts or node.closer:
                yield from self._row(node.parts)
                yield node.closer, node.end - len(node.closer)

    def spelling(self, node: Node) -> str:
        if node.kind == "text":
            text = re.sub(r"^\\(?:[hm]box|textup|textmd|textnormal)", r"\\text", node.text)
            return re.sub(r"(?<!\\)([_#&])", r"\\\1{}", re.sub(r"\\rm\b ?", "", text))
        if node.shows == "operatorname" and not _takes(self._typed(node)):
            return r"\mathop"
        return _spacing(node.text) if node.kind == "space" else _sign(node.text)

    def _tie(self, tie: Node) -> Iterator[Fragment]:
        # A colour is the one attribute that TeX can put on a group, so it carries the index.
        color = r"{{\color[RGB]{{1,{},{}}}".format(*divmod(marks.index_of(tie.text), 256))
        typed = self._typed(tie)[1:-1]
        if numerals.parse(typed.strip()):
            yield f"{color}{numeral_as_tex(typed)}}}", tie.start
            return
        inner = tree.visible(tie.parts)
        if len(inner) == 1 and inner[0].kind == "environment" and inner[0].shows in _NUMBERED:
            # Inside a group, the numbers would not reach the margin.
            within = tie._replace(parts=tuple(_without_last_break(inner[0].parts)))
            yield from self._node(inner[0]._replace(parts=(within,)))
            return
        # No group can span cells, so each cell gets its own.
        for between, run in groupby(tie.parts, _parts_cells):
            cell = [node._replace(text=r"\%") if node.text == "%" else node for node in run]
            if between or not tree.visible(cell):
                yield from self._row(cell)
            else:
                spaced = "{}" * (cell[0].start != tie.parts[0].start)  # as an = after & is
                yield from ((color + spaced, cell[0].start), *self._row(cell), ("}", cell[-1].end))

    def _environment(self, node: Node) -> Iterator[Fragment]:
        typed = re.split("[{}]", node.text)[1]
        name, row = _ENVIRONMENTS.get(typed, typed), _without_last_break(node.parts)
        if node.shows == "eqnarray":
            row = _two_columns(row)
        opening = rf"\begin{{{name}}}" if typed in _ENVIRONMENTS else node.text.partition("[")[0]
        yield opening, node.start
        if name.startswith("equation"):
            yield from self._one_number(row)
        elif typed == "smallmatrix":
            small = r"\scriptstyle "
            yield small, node.start
            yield from ((text + small * (text in ("&", "\\\\")), at) for text, at in self._row(row))
        else:
            yield from self._row(row)
        yield rf"\end{{{name}}}", node.end - len(node.closer)


def needs_no_rewriting(tex: str) -> bool:
    """Whether `Writer` would give `tex` back as it is, and find no fault. Most formulas are so."""
    return faults.is_surely_within_limits(tex) and all(map(_is_kept, tree.words(tex)))


@lru_cache(maxsize=4096)
def _is_kept(token: str) -> bool:
    node, *more = tree.tokens(token, 0, len(token))
    if more or node.kind in ("tie", "environment", "reference", "newline"):
        return False
    if _is_number(node) or node.shows in _OWN_RULES or token in ("%", r"\limits", marks.CLOSE):
        return False
    is_chinese = _CHINESE.fullmatch(token)
    return not is_chinese and Writer(token, str).spelling(node) == token


def numeral_as_tex(numeral: str) -> str:
    """Let a tie be spelt in TeX as in prose: 5%, 10,000, 10^12, 175B, 1750 亿."""
    tex = re.sub(r"(?<!\\)%", r"\\%", numeral)
    tex = re.sub(r"(?<=[0-9])\^([-+]?[0-9]+)$", r"^{\1}", tex)
    tex = re.sub(r"(?<=[0-9]),(?=[0-9]{3})", "{,}", tex)
    if r"\text" in tex:
        return tex
    return re.sub(rf"{_CHINESE.pattern}+|(?<=[0-9])[KMBT]$", r"\\text{\g<0>}", tex)


@lru_cache(maxsize=1024)
def _takes(tex: str) -> bool:
    try:
        LatexToMathML().convert_with_local_state(tex, displaystyle=True)
    except LatexError:
        return False
    return True


def _is_number(node: Node) -> bool:
    return node.kind == "space" and node.text.startswith((r"\tag", r"\label"))


def _parts_cells(node: Node) -> bool:
    return node.kind == "newline" or node.text == "&"


def _unnumbered(row: Row) -> tuple[Node, ...]:
    kept = (node for node in row if not _is_number(node))
    return tuple(node._replace(parts=_unnumbered(node.parts)) for node in kept)


def _opens(text: str) -> int:
    side = re.match(r"\\(left|right)(?![A-Za-z])", text)
    return 0 if side is None else 1 if side[1] == "left" else -1


def _without_last_break(row: Row) -> Row:
    last = next((node for node in reversed(row) if not node.text.isspace()), None)
    return [node for node in row if not (node is last and node.kind == "newline")]


def _two_columns(row: Row) -> Row:
    """eqnarray's `a &=& b` as align's `a &= b`."""
    kept, column = [], 0
    for node in row:
        column = 0 if node.kind == "newline" else column + (node.text == "&")
        if node.kind == "tie":
            kept.append(node._replace(parts=tuple(_two_columns(node.parts))))
        elif not (node.text == "&" and column == 2):
            kept.append(node)
    return kept


def _limits(pending: Row) -> int:
    r"""The index from the end of a \limits that comes next, or else 0."""
    index = -2 if pending and pending[-1].text.isspace() else -1
    return index if len(pending) >= -index and pending[index].text == r"\limits" else 0


@lru_cache(maxsize=1024)
def _sign(text: str) -> str:
    return _SIGNS.get(re.sub(r"(?<=[a-z]) +", "", text), text)


@lru_cache(maxsize=1024)
def _spacing(text: str) -> str:
    skips = r"\\(?:m?kern|[hm]skip|hspace\*) *\{?(-?[0-9]*\.?[0-9]+) *([a-z]{2})\}?"
    if skip := re.fullmatch(skips, text):
        width = f"{float(skip[1]) / 18:.3f}em" if skip[2] == "mu" else skip[1] + skip[2]
        return rf"\hspace{{{width}}}"
    if color := re.fullmatch(r"(\\(?:text)?color)\{#(\w{3}|\w{6})\}", text):
        digits = color[2] if len(color[2]) == 6 else re.sub("(.)", r"\1\1", color[2])
        return rf"{color[1]}[HTML]{{{digits}}}"
    return "" if text.startswith(r"\vspace") else text


def _circled(text: str) -> str:
    for first, members in (("①", [str(n) for n in range(1, 21)]), ("ⓐ", [*ascii_lowercase])):
        if text in members:
            return rf"\text{{{chr(ord(first) + members.index(text))}}}"
    return rf"\boxed{{{text}}}"
