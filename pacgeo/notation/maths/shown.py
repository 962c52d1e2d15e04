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
_WIDE_SPACES = ("~", r"\;", "\\ ")
_INFIX = {r"\over": "frac", r"\choose": "binom"}


def shown(row: Row) -> list[Node]:
    """`row` with no spaces or braces, a name such as `tr` as one sign, and arguments as groups.

    Braces hold nothing together on the page: `{a+b}c` is a + bc.
    """
    nodes = [each for node in _without_spaces(row) for each in _unwrapped(node)]
    for index, node in enumerate(nodes):
        if node.text in _INFIX:
            parts = _group(nodes[:index], node), _group(nodes[index + 1 :], node)
            return [Node("command", "", _INFIX[node.text], nodes[0].start, nodes[-1].end, parts)]
        if index and node.shows == "_" and nodes[index - 1].shows == "^":  # x^2_i is x_i^2
            nodes[index - 1], nodes[index] = node, nodes[index - 1]
    return nodes


def _without_spaces(row: Row) -> Iterator[Node]:
    r"""Three spaces such as ~ or \; together are as wide as a \quad, and part things as it does."""
    for is_space, run in groupby(row, lambda node: node.kind == "space"):
        nodes = list(run)
        if not is_space:
            yield from nodes
        elif sum(node.text in _WIDE_SPACES for node in nodes) >= 3:
            yield Node("sign", r"\quad", ";", nodes[0].start, nodes[-1].end)


def _unwrapped(node: Node) -> Row:
    """The nodes that the reader sees for one node, which may be none or several."""
    if node.kind == "command":
        return _unwrapped_command(node)
    if node.kind == "text":
        words = node.shows.strip()
        return [node._replace(shows=words)] if words else []
    if node.kind == "group":
        is_upright = node.parts and node.parts[0].text == r"\rm"
        return _name(node, shown(node.parts)) if is_upright else shown(node.parts)
    if node.kind == "environment" and node.shows in _LAYOUTS:
        edge = Node("newline", "", "", node.start, node.start)
        return [edge, *shown(node.parts), edge._replace(start=node.end, end=node.end)]
    if node.kind == "environment" and node.shows == "array":
        cells = visible(node.parts)[1:]  # past the {cc} that lays out its columns
        return [node._replace(parts=tuple(shown(cells)))]
    return [node._replace(parts=tuple(shown(node.parts)))] if node.parts else [node]


def _unwrapped_command(node: Node) -> Row:
    if not node.parts:
        return [node]
    arguments = tuple(map(_as_argument, node.parts))
    first = arguments[0]
    if node.shows in ("mathrm", "operatorname", "mathop"):
        return _name(node, first.parts)
    if node.shows in _BOLD and any(each.shows.isalpha() for each in first.parts):
        return [_in_bold(each, node, first) for each in first.parts]
    if node.shows == "underset" and len(arguments) == 2 and _is_operator(arguments[1].parts):
        subscript = Node("command", "_", "_", node.start, node.end, (first,))
        return [*arguments[1].parts, subscript]  # \underset{x}{\max} is \max_x
    if node.shows == "boxed":
        return first.parts
    return [node._replace(parts=arguments)]


def _as_argument(part: Node) -> Node:
    """A command's argument as a group, whether or not it was typed in braces."""
    row = part.parts if part.kind == "group" else [part]
    return _group(shown(row), part)


def _in_bold(node: Node, command: Node, group: Node) -> Node:
    r"""`node` in a bold of its own, so that `\mathbf{Wx}` is a product, and not one symbol."""
    if node.shows in _ACCENTS and node.parts:  # which look the same inside the bold or outside
        inner = node.parts[0]
        letters = tuple(_in_bold(each, command, inner) for each in inner.parts)
        return node._replace(parts=(inner._replace(parts=letters),))
    if node.kind != "sign" or not node.shows.isalpha():
        return node
    place = command if len(group.parts) == 1 else node
    argument = group._replace(parts=(node,))
    return command._replace(parts=(argument,), start=place.start, end=place.end)


def _is_operator(row: Row) -> bool:
    return "".join(node.shows for node in row) in ("max", "min", "argmax", "argmin")


def _group(row: Row, place: Node) -> Node:
    return Node("group", place.text, "", place.start, place.end, tuple(row))


def _name(node: Node, letters: Row) -> Row:
    """Upright `letters` as one sign, if they spell a name; otherwise as they are."""
    name = "".join(letter.shows for letter in letters)
    if name[:1].isalpha() and name.isalnum() and not any(letter.parts for letter in letters):
        return [Node("sign", node.text, name, node.start, node.end)]
    return letters


def key(row: Row) -> Key:
    """A value that is equal for rows that look the same. `row` has been through `shown`."""
    return tuple((node.shows, key(node.parts)) if node.parts else node.shows for node in row)


def holds(key: object, part: object) -> bool:
    """Whether `part` stands anywhere in a key."""
    return key == part or (isinstance(key, tuple) and any(holds(each, part) for each in key))


def relation(node: Node) -> str:
    """The relation that `node` is, with or without a remark over it; "" if it is none."""
    if node.shows in ("overset", "underset") and len(node.parts) == 2:
        base = node.parts[1].parts
        return relation(base[0]) if base else ""
    return node.shows if node.shows in RELATIONS else ""


def exact_relation(node: Node) -> str:
    """The same as `relation`, but "" for ≈, which no trial can judge."""
    found = relation(node)
    return "" if found == "≈" else found


def is_break(node: Node) -> bool:
    return node.kind in ("newline", "line") or node.text in ("&", r"\quad", r"\qquad")


def unbroken(row: Row) -> list[Node]:
    """`row` without the line ends, & and gaps over which one statement carries on."""
    runs = [list(run) for _, run in groupby(row, is_break)]  # breaks and other nodes by turns
    kept: list[Node] = []
    for index, run in enumerate(runs):
        is_inner_gap = is_break(run[0]) and 0 < index < len(runs) - 1
        if is_inner_gap and _carries_on(runs[index - 1][-1], run, runs[index + 1 : index + 4]):
            continue
        kept += run
    return kept


def _carries_on(before: Node, gap: Row, later_runs: list[list[Node]]) -> bool:
    """Whether the statement that has come as far as `before` goes on after `gap`."""
    line = later_runs[0]
    after = line[0]
    if before.shows in SIGNS or relation(before) or relation(after):
        return True
    if not any(node.kind == "newline" for node in gap):
        return False
    if after.shows != "-":
        return after.shows in SIGNS
    # A line that opens with a minus is a statement of its own if it has a relation.
    if len(later_runs) == 3 and later_runs[1][0].text == "&":
        line = line + later_runs[2]
    return not any(map(relation, line))
