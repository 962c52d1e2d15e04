"""A formula as the reader sees it: what only sets it out is gone, and spellings are made one."""

from collections.abc import Iterator
from itertools import groupby

from pacgeo.notation.maths.tree import Node, Row, visible

RELATIONS = ("=", "≈", "<", "≤", ">", "≥")
SIGNS = ("+", "-", "*", "/")

Key = tuple[object, ...]

_LAYOUTS = {
    *("aligned", "align", "alignat", "alignedat", "split", "eqnarray"),
    *("gathered", "gather", "multline", "equation"),
}
_BOLD = ("mathbf", "boldsymbol")
_ACCENTS = ("hat", "bar", "tilde", "dot")
_INFIX = {r"\over": "frac", r"\choose": "binom"}


def shown(row: Row) -> list[Node]:
    """No spaces and no braces, a name as one sign, and each argument as a group.

    Braces hold nothing together on the page: `{a+b}c` is a + bc.
    """
    nodes = [each for node in visible(row) for each in _unwrapped(node)]
    for index, node in enumerate(nodes):
        if node.text in _INFIX:
            parts = _group(nodes[:index], node), _group(nodes[index + 1 :], node)
            return [Node("command", "", _INFIX[node.text], nodes[0].start, nodes[-1].end, parts)]
        if index and (nodes[index - 1].shows, node.shows) == ("^", "_"):
            nodes[index - 1 : index + 1] = node, nodes[index - 1]
    return nodes


def _unwrapped(node: Node) -> Row:
    if node.kind == "text":
        return [node._replace(shows=node.shows.strip())] if node.shows.strip() else []
    if node.kind == "group":
        upright = any(part.text == r"\rm" for part in node.parts[:1])
        return _name(node, shown(node.parts)) if upright else shown(node.parts)
    if node.kind == "environment" and node.shows in _LAYOUTS:
        edge = Node("newline", "", "", node.start, node.start)
        return [edge, *shown(node.parts), edge._replace(start=node.end, end=node.end)]
    if node.kind == "environment" and node.shows == "array":
        return [node._replace(parts=tuple(shown(visible(node.parts)[1:])))]  # past its columns
    if node.kind != "command":
        return [node._replace(parts=tuple(shown(node.parts)))] if node.parts else [node]
    parts = tuple(
        _group(shown(part.parts if part.kind == "group" else [part]), part) for part in node.parts
    )
    if node.shows in ("mathrm", "operatorname", "mathop") and parts:
        return _name(node, parts[0].parts)
    if node.shows in _BOLD and parts and any(each.shows.isalpha() for each in parts[0].parts):
        return [_in_bold(each, node, parts[0]) for each in parts[0].parts]
    if node.shows == "underset" and len(parts) == 2 and _is_operator(parts[1].parts):
        return [*parts[1].parts, Node("command", "_", "_", node.start, node.end, parts[:1])]
    return parts[0].parts if node.shows == "boxed" and parts else [node._replace(parts=parts)]


def _in_bold(node: Node, command: Node, group: Node) -> Node:
    r"""Letter by letter, so that `\mathbf{Wx}` is a product and `\mathbf{x_i}` an entry."""
    if node.shows in _ACCENTS and node.parts:  # which look the same inside the bold or outside
        inner = node.parts[0]
        letters = tuple(_in_bold(each, command, inner) for each in inner.parts)
        return node._replace(parts=(inner._replace(parts=letters),))
    if node.kind != "sign" or not node.shows.isalpha():
        return node
    place = command if len(group.parts) == 1 else node
    return command._replace(
        parts=(group._replace(parts=(node,)),), start=place.start, end=place.end
    )


def _is_operator(row: Row) -> bool:
    return "".join(node.shows for node in row) in ("max", "min", "argmax", "argmin")


def _group(row: Row, place: Node) -> Node:
    return Node("group", place.text, "", place.start, place.end, tuple(row))


def _name(node: Node, letters: Row) -> Row:
    name = "".join(letter.shows for letter in letters)
    if name[:1].isalpha() and name.isalnum() and not any(letter.parts for letter in letters):
        return [Node("sign", node.text, name, node.start, node.end)]
    return letters


def key(row: Row) -> Key:
    """Equal for rows that show the same. `row` has been through `shown`."""
    return tuple((node.shows, key(node.parts)) if node.parts else node.shows for node in row)


def holds(key: object, part: object) -> bool:
    """Whether `part` stands anywhere in a key."""
    return key == part or (isinstance(key, tuple) and any(holds(each, part) for each in key))


def relation(node: Node) -> str:
    """The relation that `node` is, with or without a remark over it, or else nothing."""
    if node.shows in ("overset", "underset") and len(node.parts) == 2:
        return "".join(map(relation, node.parts[1].parts[:1]))
    return node.shows if node.shows in RELATIONS else ""


def is_break(node: Node) -> bool:
    return node.kind in ("newline", "line") or node.text in ("&", r"\quad", r"\qquad")


def unbroken(row: Row) -> list[Node]:
    """`row` without the line ends, & and gaps over which one statement carries on."""
    runs = [list(run) for _, run in groupby(row, is_break)]

    def kept() -> Iterator[Node]:
        for index, run in enumerate(runs):
            inner = is_break(run[0]) and 0 < index < len(runs) - 1
            if not (inner and _carries(runs[index - 1][-1], run, runs[index + 1 : index + 4])):
                yield from run

    return list(kept())


def _carries(before: Node, gap: Row, later: list[list[Node]]) -> bool:
    after = later[0][0]
    if before.shows in SIGNS or relation(before) or relation(after):
        return True
    if not any(node.kind == "newline" for node in gap):
        return False
    # A line that opens with a minus may be a statement of its own.
    line = later[0] if len(later) < 3 or later[1][0].text != "&" else later[0] + later[2]
    return after.shows in SIGNS and not (after.shows == "-" and any(map(relation, line)))
