"""TeX as a tree whose nodes know their place in the source.

Any text parses, and nothing is lost but the blanks before arguments. As in TeX itself, brackets are
signs like any other, and `^` is a command that takes the exponent as its argument.
"""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache
from html import unescape
from typing import NamedTuple

from math_core import LatexError, LatexToMathML

from pacgeo.notation import marks
from pacgeo.notation.numerals.numerals import DECIMAL

MAX_DEPTH = 60  # what lies deeper stays flat
MOST_REMEMBERED = 4096  # formulas, which is more than a page has

_SIZE = r"\\(?:left|right|middle|[bB]igg?[lrm]?)(?![A-Za-z])\s*"
_TOKENS = {
    "number": DECIMAL,
    "text": r"\\(?:text(?:rm|bf|it|sf|tt|up|md|normal)?|[hm]box)\s*"
    r"\{(?:[^{}\\]|\\.|\{[^{}]*\})*+\}",
    # Whatever shows nothing that could be read as mathematics
    "space": (
        r"\s+"
        rf"|(?<![0-9{marks.CLOSE}])%(?!{marks.CLOSE})[^\n]*"  # a comment, but not the % of 5%
        r"|\\(?:m?kern|[hm]skip) *-?[0-9]*\.?[0-9]+ *[a-z]{2}"  # \kern 2pt
        r"|#[1-9]|\\(?:re)?newcommand\*?\{?\\[A-Za-z]+\}?(?:\[[1-9]\])?"  # \newcommand{\f}[1]
        r"|\\(?:tag\*?|label|[hv]space\*?|(?:text)?color(?:\[\w+\])?)"  # each of these
        r" *\{(?:[^{}]|\{[^{}]*\})*\}"  # with its argument
        r"|\\(?:(?:no)?limits|notag|nonumber)(?![A-Za-z])"
        r"|\\(?:left|right)\s*\."
    ),
    "reference": r"\\(?:eq)?ref\{[^{}]*\}",
    "environment": r"\\begin\{\w+\*?\}(?:\{[0-9]\}|(?:(?<=ed\})|(?<=array\}))\[[tbc]\])?",
    "group": r"\{",
    "tie": f"[{marks.OPEN}]",
    "closer": rf"\\end\{{\w+\*?\}}|[}}{marks.CLOSE}]",
    "newline": r"\\\\(?:\[ *-?[0-9.]+ *[a-z]{2} *\])?|\\(?:cr|newline)(?![A-Za-z])",
    "sign": rf"(?:{_SIZE})?(?:\\operatorname\*|\\[A-Za-z]+|\\.|[^{{}}{marks.MARKS}])",
}
_TOKEN = re.compile("|".join(f"(?P<{kind}>{rule})" for kind, rule in _TOKENS.items()), re.DOTALL)
_WORD = re.compile("|".join(_TOKENS.values()), re.DOTALL)
_ACCENTS = ("hat", "tilde", "bar", "vec", "dot", "ddot", "check", "underline")
_FONTS = ("mathrm", "mathbf", "mathit", "mathbb", "mathcal", "mathsf", "mathfrak", "boldsymbol")
_ARGUMENTS = {
    **dict.fromkeys(["^", "_", "sqrt", "substack", "operatorname", "mathop", "boxed"], 1),
    **dict.fromkeys([*_ACCENTS, *_FONTS, "phantom", "textcircled"], 1),
    **dict.fromkeys(["frac", "binom", "overset", "underset"], 2),
}
_SYNONYMS = {
    **dict.fromkeys(["dfrac", "tfrac", "cfrac"], "frac"),
    **dict.fromkeys(["dbinom", "tbinom"], "binom"),
    **{"widehat": "hat", "widetilde": "tilde", "overline": "bar", "bm": "boldsymbol"},
    **{"stackrel": "overset", "operatorname*": "operatorname"},
}
ALIKE = {
    **{"−": "-", "×": "*", "⋅": "*", "·": "*", "∗": "*", "÷": "/", "...": "…", "⋯": "…"},
    **{"（": "(", "）": ")", "＝": "=", "√": "sqrt", "%": "%", r"\quad": ";", r"\qquad": ";"},
    **dict.fromkeys([r"\dotsb", r"\dotsc"], "…"),
    **{"⩽": "≤", "≦": "≤", "⩾": "≥", "≧": "≥"},
    **{r"\over": "over", r"\choose": "choose", r"\atop": "atop"},
}


class Node(NamedTuple):
    kind: str  # a key of `_TOKENS`, or "command"
    text: str  # as typed, without its parts
    shows: str  # the same for every spelling: ≤ for \le and \leq, frac for \dfrac
    start: int
    end: int
    parts: tuple["Node", ...] = ()  # a command's arguments; what a group, tie or environment holds
    closer: str = ""


Row = Sequence[Node]


@lru_cache(maxsize=MOST_REMEMBERED)
def parse(tex: str) -> Row:
    """The tree of `tex`. It is remembered, so the typesetter and every rule share one."""
    pending = list(tokens(tex, 0, len(tex)))
    pending.reverse()  # so the next token is the last
    row, _ = _row(pending, None, 0)
    return tuple(row)


def visible(row: Iterable[Node]) -> list[Node]:
    return [node for node in row if node.kind != "space"]


def is_text(node: Node) -> bool:
    return node.kind == "text" or (node.kind == "group" and node.shows == "text")


def nesting(node: Node, opening: Container[str], closing: Container[str]) -> int:
    """How `node` changes the depth of brackets: 1 if it opens one, -1 if it closes one, or 0."""
    if node.shows in opening:
        return 1
    return -1 if node.shows in closing else 0


def walk(row: Row) -> Iterator[Node]:
    for node in row:
        yield node
        if node.parts:
            yield from walk(node.parts)


def words(tex: str) -> list[str]:
    """The text of each token, which is far quicker to find than their nodes."""
    return _WORD.findall(tex)


def tokens(tex: str, start: int, end: int) -> Iterator[Node]:
    """A node for each token of `tex[start:end]`, as yet without parts."""
    for match in _TOKEN.finditer(tex, start, end):
        kind, text = match.lastgroup or "sign", match[0]
        if kind == "text":
            yield from _text_tokens(tex, *match.span())
        elif kind == "sign":
            yield Node(*_classify(text), *match.span())
        elif kind == "environment":
            yield Node(kind, text, re.split("[{*}]", text)[1], *match.span())
        else:
            yield Node(kind, text, "" if kind == "space" else text, *match.span())


def _text_tokens(tex: str, start: int, end: int) -> Iterator[Node]:
    r"""A `\text{…}` is one node, unless it holds ties or $…$. Then it is a group of its pieces."""
    position = tex.index("{", start) + 1
    opening = tex[start:position]
    pieces = re.split(rf"((?<!\\)\$[^$]+\$|[{marks.MARKS}])", tex[position : end - 1])
    if len(pieces) == 1:
        yield Node("text", tex[start:end], pieces[0], start, end)
        return
    yield Node("group", "{", "text", start, position)
    for index, piece in enumerate(pieces):
        piece_end = position + len(piece)
        is_words = index % 2 == 0  # the split gives words and what parts them by turns
        if is_words:
            if piece:
                yield Node("text", f"{opening}{piece}}}", piece, position, piece_end)
        elif piece.startswith("$"):
            yield from tokens(tex, position + 1, piece_end - 1)
        else:
            yield from tokens(tex, position, piece_end)
        position = piece_end
    yield Node("closer", "}", "}", end - 1, end)


@lru_cache(maxsize=4096)
def _classify(text: str) -> tuple[str, str, str]:
    """A sign's `kind`, `text` and `shows`. The typesetter is asked what it shows."""
    name = _SYNONYMS.get(text[1:], text.removeprefix("\\"))
    if name in _ARGUMENTS and text not in (r"\^", r"\_"):
        return "command", text, name
    unsized = re.sub(_SIZE, "", text)
    try:
        mathml = LatexToMathML().convert_with_local_state(unsized, displaystyle=False)
        shows = unescape(re.sub("<[^>]*>|&ApplyFunction;", "", mathml)).strip()
    except (LatexError, UnicodeError):
        shows = text
    shows = ALIKE.get(text) or ALIKE.get(shows, shows)
    kind = "sign" if shows else "space"
    return kind, text, shows


def _row(pending: list[Node], closer: str | None, depth: int) -> tuple[Row, Node | None]:
    """Take nodes off the end of `pending`, up to `closer`. Return them, and its node if it came."""
    row: list[Node] = []
    while pending:
        if pending[-1].text == closer:
            return row, pending.pop()
        row.append(_node(pending, depth))
    return row, None


def _node(pending: list[Node], depth: int) -> Node:
    """Take the next node off `pending`, with the tokens that are its parts."""
    node = pending.pop()
    if depth >= MAX_DEPTH:
        return node
    if node.kind == "command":
        parts = tuple(_arguments(node, pending, depth + 1))
        return node._replace(parts=parts, end=parts[-1].end if parts else node.end)
    if node.kind == "environment":
        closer = node.text.replace("begin", "end").partition("}")[0] + "}"
    elif node.kind in ("group", "tie"):
        closer = {"{": "}", "[": "]"}.get(node.text, marks.CLOSE)
    else:
        return node
    row, closing = _row(pending, closer, depth + 1)
    if closing:
        return node._replace(parts=tuple(row), end=closing.end, closer=closer)
    return node._replace(parts=tuple(row), end=row[-1].end if row else node.end)


def _arguments(command: Node, pending: list[Node], depth: int) -> Iterator[Node]:
    if command.shows == "sqrt" and pending and pending[-1].text == "[":
        pending[-1] = pending[-1]._replace(kind="group")
        yield _node(pending, depth)
    for _ in range(_ARGUMENTS[command.shows]):
        while pending and pending[-1].text.isspace():
            pending.pop()
        if not pending or pending[-1].kind == "closer":
            return
        first = pending[-1]
        if first.kind == "number" and len(first.text) > 1:  # in \frac12, each digit is an argument
            digit, rest = first.text[0], first.text[1:]
            cut = first.start + 1
            pending[-1] = Node("number", rest, rest, cut, first.end)
            pending.append(Node("number", digit, digit, first.start, cut))
        yield _node(pending, depth)
