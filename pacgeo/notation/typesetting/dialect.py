"""The tree written back as TeX that math-core takes, which is less than KaTeX and MathJax take."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import groupby
from string import ascii_lowercase

from math_core import LatexError, LatexToMathML

from pacgeo.notation import marks
from pacgeo.notation.maths import tree
from pacgeo.notation.maths.tree import Node, Row
from pacgeo.notation.numerals import numerals
from pacgeo.notation.typesetting import faults
from pacgeo.notation.typesetting.faults import CHINESE_CHARACTER
from pacgeo.notation.typesetting.macros import ENDS_IN_A_COMMAND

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
_OWN_RULES = ("substack", "textcircled", "operatorname")  # the commands that `Writer` looks into
_OWN_TOKENS = ("%", r"\limits", marks.CLOSE)  # whose rewriting depends on where they stand
_CIRCLED = {
    **{str(number + 1): chr(ord("①") + number) for number in range(20)},
    **{letter: chr(ord("ⓐ") + number) for number, letter in enumerate(ascii_lowercase)},
}

Fragment = tuple[str, int]  # rewritten TeX, and the offset in the author's TeX that it came from


class Writer:
    """Rewrites one formula. `refer` gives the TeX to write for a label, a tag or a reference."""

    def __init__(self, tex: str, refer: Callable[[Node], str]) -> None:
        self._tex, self._refer = tex, refer

    def formula(self, *, display: bool) -> list[Fragment]:
        """The whole formula, inside an environment that numbers it if it has a tag or a label."""
        row = tree.parse(self._tex)
        nodes = list(tree.walk(row))
        faults.refuse(row, nodes, self._tex, display=display)
        if any(map(_numbers_its_lines, nodes)):
            return list(self._row(row))
        tags = [node for node in nodes if node.text.startswith(r"\tag")]
        if display and len(tags) > 1:
            name = "align*" if any(node.text == "&" for node in nodes) else "gather*"
            inner = next((node.parts for node in row if node.shows == "aligned"), row)
            return list(_in_environment(name, self._row(inner), 0))
        if not any(map(_is_tag_or_label, nodes)):
            return list(self._lines(row))
        if display:
            return list(_in_environment("equation", self._one_number(row), 0))
        return list(self._lines(_unnumbered(row)))

    def _one_number(self, row: Row) -> Iterator[Fragment]:
        """`row` with its tag and label moved to the end, out of any environment within it."""
        yield from self._lines(_unnumbered(row))
        yield from self._row([node for node in tree.walk(row) if _is_tag_or_label(node)])

    def _lines(self, row: Row) -> Iterator[Fragment]:
        r"""`row`, put in a table if it has a \\, which the converter would otherwise ignore."""
        flat: list[Node] = []
        for node in row:
            flat += node.parts if node.kind == "tie" else [node]
        if not _needs_a_table(flat):
            return self._row(row)
        name = "aligned" if any(node.text == "&" for node in flat) else "gathered"
        return _in_environment(name, self._row(_without_last_break(row)), row[0].start)

    def _row(self, row: Row) -> Iterator[Fragment]:
        pending = list(reversed(row))  # so the next node is the last
        while pending:
            node = pending.pop()
            limits = 0 if node.kind == "space" else _length_of_limits(pending)
            if CHINESE_CHARACTER.fullmatch(node.text):
                words = node.text
                while pending and CHINESE_CHARACTER.fullmatch(pending[-1].text):
                    words += pending.pop().text
                yield rf"\text{{{words}}}", node.start
            elif limits and not _converter_takes(self._typed(node) + r"\limits_a"):
                del pending[-limits:]
                yield from self._under_and_over(node, pending)
            else:
                yield from self._node(node)

    def _under_and_over(self, node: Node, pending: list[Node]) -> Iterator[Fragment]:
        r"""`x\limits_a` as `\mathop{\underset{a}{x}}`. The scripts are taken off `pending`."""
        scripts = []
        while pending and pending[-1].shows in ("_", "^"):
            scripts.append(pending.pop())
        yield r"\mathop{", node.start
        for script in scripts:
            yield r"\underset" if script.shows == "_" else r"\overset", script.start
            yield "{", script.start
            yield from self._row(script.parts)
            yield "}{", script.end
        yield from self._node(node)
        yield "}" * (len(scripts) + 1), node.end

    def _typed(self, node: Node) -> str:
        return self._tex[node.start : node.end]

    def _node(self, node: Node) -> Iterator[Fragment]:
        if node.kind == "tie":
            yield from self._tie(node)
        elif node.kind == "environment" and node.closer:
            yield from self._environment(node)
        elif node.kind == "reference" or _is_tag_or_label(node):
            yield self._refer(node), node.start
        elif node.shows == "substack":
            rows = [part for group in node.parts for part in group.parts]
            yield r"{\begin{subarray}{c}", node.start
            yield from self._row(rows)
            yield r"\end{subarray}}", node.end
        elif node.shows == "textcircled":
            argument = self._typed(node).removeprefix(node.text).strip("{} ")
            yield _circled(argument), node.start
        else:
            text = self.spelling(node)
            if ENDS_IN_A_COMMAND.search(text):
                text += " "  # or the next letter would lengthen its name
            yield text, node.start
            if node.parts or node.closer:
                yield from self._row(node.parts)
                yield node.closer, node.end - len(node.closer)

    def spelling(self, node: Node) -> str:
        """The text of `node`, without its parts, as the converter takes it."""
        if node.kind == "text":
            text = re.sub(r"^\\(?:[hm]box|textup|textmd|textnormal)", r"\\text", node.text)
            text = re.sub(r"\\rm\b ?", "", text)
            return re.sub(r"(?<!\\)([_#&])", r"\\\1{}", text)
        if node.shows == "operatorname" and not _converter_takes(self._typed(node)):
            return r"\mathop"
        return _spacing(node.text) if node.kind == "space" else _sign(node.text)

    def _tie(self, tie: Node) -> Iterator[Fragment]:
        # A colour is the one attribute that TeX can put on a group, so it carries the index.
        green, blue = divmod(marks.index_of(tie.text), 256)
        opening = rf"{{\color[RGB]{{1,{green},{blue}}}"
        typed = self._typed(tie)[1:-1]
        if numerals.parse(typed.strip()):
            yield f"{opening}{numeral_as_tex(typed)}}}", tie.start
            return
        inner = tree.visible(tie.parts)
        if len(inner) == 1 and _numbers_its_lines(inner[0]):
            # Inside a group the numbers would not reach the margin, so the tie goes inside.
            within = tie._replace(parts=tuple(_without_last_break(inner[0].parts)))
            yield from self._node(inner[0]._replace(parts=(within,)))
            return
        # No group can span cells, so each cell gets its own.
        for is_between_cells, run in groupby(tie.parts, _ends_a_cell):
            cell = [node._replace(text=r"\%") if node.text == "%" else node for node in run]
            if is_between_cells or not tree.visible(cell):
                yield from self._row(cell)
                continue
            # An = that opens a later cell keeps its spacing only if something stands before it.
            is_first = cell[0].start == tie.parts[0].start
            yield (opening if is_first else opening + "{}"), cell[0].start
            yield from self._row(cell)
            yield "}", cell[-1].end

    def _environment(self, node: Node) -> Iterator[Fragment]:
        typed = re.split("[{}]", node.text)[1]
        name = _ENVIRONMENTS.get(typed, typed)
        row = _without_last_break(node.parts)
        if node.shows == "eqnarray":
            row = _two_columns(row)
        opening = rf"\begin{{{name}}}" if typed in _ENVIRONMENTS else node.text.partition("[")[0]
        yield opening, node.start
        if name.startswith("equation"):
            yield from self._one_number(row)
        elif typed == "smallmatrix":
            yield r"\scriptstyle ", node.start
            for text, place in self._row(row):
                if text in ("&", "\\\\"):  # a style lasts only to the end of its cell
                    text += r"\scriptstyle "
                yield text, place
        else:
            yield from self._row(row)
        yield rf"\end{{{name}}}", node.end - len(node.closer)


def needs_no_rewriting(tex: str) -> bool:
    """Whether `Writer` would give `tex` back as it is, and find no fault. Most formulas are so."""
    return faults.is_surely_within_limits(tex) and all(map(_is_kept, tree.words(tex)))


@lru_cache(maxsize=4096)
def _is_kept(token: str) -> bool:
    """Whether `Writer` leaves `token` as it is, wherever it stands."""
    node, *more = tree.tokens(token, 0, len(token))
    if more or node.kind in ("tie", "environment", "reference", "newline"):
        return False
    if _is_tag_or_label(node) or node.shows in _OWN_RULES or token in _OWN_TOKENS:
        return False
    is_chinese = CHINESE_CHARACTER.fullmatch(token)
    return not is_chinese and Writer(token, str).spelling(node) == token


def numeral_as_tex(numeral: str) -> str:
    """TeX for a numeral that is spelt as in prose: 5%, 10,000, 10^12, 175B, 1750 亿."""
    tex = re.sub(r"(?<!\\)%", r"\\%", numeral)
    tex = re.sub(r"(?<=[0-9])\^([-+]?[0-9]+)$", r"^{\1}", tex)
    tex = re.sub(r"(?<=[0-9]),(?=[0-9]{3})", "{,}", tex)
    if r"\text" in tex:
        return tex
    return re.sub(rf"{CHINESE_CHARACTER.pattern}+|(?<=[0-9])[KMBT]$", r"\\text{\g<0>}", tex)


@lru_cache(maxsize=1024)
def _converter_takes(tex: str) -> bool:
    try:
        LatexToMathML().convert_with_local_state(tex, displaystyle=True)
    except LatexError:
        return False
    return True


def _in_environment(name: str, pieces: Iterator[Fragment], place: int) -> Iterator[Fragment]:
    yield rf"\begin{{{name}}}", place
    yield from pieces
    yield rf"\end{{{name}}}", place


def _is_tag_or_label(node: Node) -> bool:
    return node.kind == "space" and node.text.startswith((r"\tag", r"\label"))


def _numbers_its_lines(node: Node) -> bool:
    return node.kind == "environment" and node.shows in _NUMBERED


def _ends_a_cell(node: Node) -> bool:
    return node.kind == "newline" or node.text == "&"


def _unnumbered(row: Row) -> tuple[Node, ...]:
    kept = (node for node in row if not _is_tag_or_label(node))
    return tuple(node._replace(parts=_unnumbered(node.parts)) for node in kept)


def _needs_a_table(row: Row) -> bool:
    r"""Whether a \\ parts `row` into lines, and no \\ stands between a \left and its \right."""
    breaks = sum(node.kind == "newline" for node in row)
    if breaks == 0 or (breaks == 1 and tree.visible(row)[-1].kind == "newline"):
        return False
    depth = 0
    for node in row:
        if side := re.match(r"\\(left|right)(?![A-Za-z])", node.text):
            depth += 1 if side[1] == "left" else -1
        if node.kind == "newline" and depth != 0:
            return False
    return True


def _without_last_break(row: Row) -> Row:
    last = next((node for node in reversed(row) if not node.text.isspace()), None)
    return [node for node in row if not (node is last and node.kind == "newline")]


def _two_columns(row: Row) -> Row:
    """eqnarray's `a &=& b` as align's `a &= b`."""
    kept, column = [], 0
    for node in row:
        if node.kind == "newline":
            column = 0
        elif node.text == "&":
            column += 1
        if node.kind == "tie":
            kept.append(node._replace(parts=tuple(_two_columns(node.parts))))
        elif not (node.text == "&" and column == 2):
            kept.append(node)
    return kept


def _length_of_limits(pending: Row) -> int:
    r"""How many nodes a \limits that comes next takes up, with any blank before it; else 0."""
    length = 2 if pending and pending[-1].text.isspace() else 1
    if len(pending) >= length and pending[-length].text == r"\limits":
        return length
    return 0


@lru_cache(maxsize=1024)
def _sign(text: str) -> str:
    return _SIGNS.get(re.sub(r"(?<=[a-z]) +", "", text), text)


@lru_cache(maxsize=1024)
def _spacing(text: str) -> str:
    skips = r"\\(?:m?kern|[hm]skip|hspace\*) *\{?(-?[0-9]*\.?[0-9]+) *([a-z]{2})\}?"
    if skip := re.fullmatch(skips, text):
        amount, unit = skip.groups()
        width = f"{float(amount) / 18:.3f}em" if unit == "mu" else amount + unit
        return rf"\hspace{{{width}}}"
    if color := re.fullmatch(r"(\\(?:text)?color)\{#(\w{3}|\w{6})\}", text):
        command, digits = color.groups()
        if len(digits) == 3:
            digits = re.sub("(.)", r"\1\1", digits)
        return rf"{command}[HTML]{{{digits}}}"
    return "" if text.startswith(r"\vspace") else text


def _circled(text: str) -> str:
    """Unicode has 1 to 20 and a to z in circles. Anything else gets a box."""
    return rf"\text{{{_CIRCLED[text]}}}" if text in _CIRCLED else rf"\boxed{{{text}}}"
