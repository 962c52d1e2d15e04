"""Which numerals in TeX are claims, and which are the formula's own constants."""

import re
from collections.abc import Iterator

from pacgeo.notation.marks import Extent
from pacgeo.notation.maths import tree
from pacgeo.notation.maths.tree import Node, Row
from pacgeo.notation.numerals.claims import LETTER, NUMERAL, in_prose

_CONTEXT = 60  # how many neighbours a rule looks at, which keeps long formulas linear
_NUMERAL = re.compile(rf"(?<=\^)[0-9]+|[0-9][KMBT]|{NUMERAL}")
_OPENING, _CLOSING = ("(", "["), (")", "]")
_EQUALS = ("=", "≈")
_EDGES = (*_EQUALS, *",;，；<>≤≥", "")
_ENDS_A_FACTOR = {*"+-=<>,/&;≈≤≥≠∼→∈±…∣⇒≪≫≡", r"\over", "mod", r"\pmod"}
_NUMERIC = {"frac", "sqrt", "ln", "log", "exp", *"*/|()[]{}⌈⌉⌊⌋."}


def in_tex(text: str) -> Iterator[Extent]:
    """`text` is narrowed, and NUL where a tie covers it."""
    return _claims(tree.parse(text), text, 0)


def _claims(nodes: Row, text: str, depth: int) -> Iterator[Extent]:
    row, end = list(_spread(nodes)), 0
    for index, node in enumerate(row):
        depth = max(0, depth + (node.shows in _OPENING) - (node.shows in _CLOSING))
        if node.start < end or node.kind == "sign":
            continue
        before, after = row[max(0, index - _CONTEXT) : index], row[index + 1 : index + _CONTEXT]
        source = text[node.start : node.end]
        if node.kind == "text":
            words = node.start + source.rindex(node.shows)
            yield from ((words + first, words + last) for first, last in in_prose(node.shows))
        elif _exempt(node, source, text[node.start - 1 : node.start], before):
            end = node.end
        elif re.fullmatch(r"\\[dt]?frac(?:\{[0-9]+\}\{[0-9]+\}| ?[0-9]{2})", source):
            end = node.end
            if not re.fullmatch(r"\D*[012]\D*[012]\D*", source):
                yield node.start, end
        elif node.kind == "number" and (numeral := _NUMERAL.search(text, node.start)):
            end = numeral.end()
            after = [later for later in after if later.start >= end]
            alone = depth <= 0 and _stands_alone(before, numeral[0], after)
            if alone or _lengthens_a_tie(numeral) or not _own(before, numeral[0], after, text):
                yield numeral.span()
        elif node.kind != "command":
            yield from _claims(node.parts, text, depth + (node.shows == "{"))


def _spread(row: Row) -> Iterator[Node]:
    """The visible nodes, each command followed by its arguments."""
    for node in tree.visible(row):
        yield node
        if node.kind == "command":
            yield from _spread(node.parts)


def _exempt(node: Node, source: str, last: str, before: Row) -> bool:
    """Whether `source`, after the character `last`, is a name, an index or a symbol's power."""
    if re.match("[A-Za-z}]", last) and re.fullmatch(r"_(?:[0-9]|\{[0-9, ]+\})", source):
        return True
    if before and before[-1].text == last and re.fullmatch("[A-Za-z][0-9]", last + source):
        return True
    if before and before[-1].shows == "^" and re.fullmatch(r"\{-?[0-9]\}", source):
        return source[-2] in "012" or _symbolic(before[-2::-1], _CLOSING, _OPENING)
    named = re.fullmatch(r"\\(?:mathrm|operatorname)\{[A-Za-z][\w-]*\}", source)
    return bool(named or (node.kind == "group" and re.fullmatch(r"\[[0-9]\]", source)))


def _stands_alone(before: Row, numeral: str, after: Row) -> bool:
    following = "".join(node.shows for node in after)
    if len(numeral) > 1 or re.match(r",[0-9,]*(?:…|\.\.\.)", following):  # i=1,\dots,n
        return False
    left = [_edge(node) for node in before if node.text != "&"]
    negative = left[-1:] == ["-"]
    right = [_edge(node) for node in after if node.text != "&" and following not in ".。"]
    sides = ["", "", *left][-1 - negative], [*right, ""][0]
    if numeral in "01" and not negative and "≈" not in sides:  # a definition: y=1
        return False
    return all(side in _EDGES for side in sides) and any(side in _EQUALS for side in sides)


def _edge(node: Node) -> str:
    return ";" if node.kind in ("newline", "environment") or tree.is_text(node) else node.shows


def _lengthens_a_tie(numeral: re.Match[str]) -> bool:
    before = numeral.string[max(0, numeral.start() - 2) : numeral.start()]
    after = numeral.string[numeral.end() : numeral.end() + 2]
    return bool(re.search(r"\0\.?$", before) or (re.match(r"\.?\0", after) and before[-1:] != "^"))


def _own(before: Row, numeral: str, after: Row, text: str) -> bool:
    if re.fullmatch(r"[012](?:[/^][012]|\^\{-?[012]\})?|[0-9][KMBT]", numeral):  # 2K is twice K
        return True
    if len(numeral) > 1:
        return False
    if before and before[-1].shows == "^":
        return _symbolic(before[-2::-1], _CLOSING, _OPENING)
    unit = after and re.search(
        r"[0-9](?:\\[,;: ]|~)\s*\\mathrm", text[max(0, after[0].start - 9) : after[0].end]
    )
    return not unit and _symbolic(after, _OPENING, _CLOSING)


def _symbolic(row: Row, opening: tuple[str, ...], closing: tuple[str, ...]) -> bool:
    """Whether there is a symbol in the start of `row`, up to an operator outside brackets."""
    depth = 0
    for node in row:
        depth += (node.shows in opening) - (node.shows in closing)
        ends = node.shows in _ENDS_A_FACTOR or node.kind == "newline" or tree.is_text(node)
        if depth < 0 or (depth == 0 and ends):
            return False
        if any(_is_symbol(each) for each in tree.walk([node])):
            return True
    return False


def _is_symbol(node: Node) -> bool:
    return node.shows not in _NUMERIC and bool(re.search(f"[{LETTER}]", node.text))
