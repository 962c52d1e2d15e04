"""Cutting a row into the sides that its relations join."""

import re
from collections.abc import Iterator

from pacgeo.notation.maths.shown import RELATIONS, SIGNS, is_break, unbroken
from pacgeo.notation.maths.terms import BRACKETS
from pacgeo.notation.maths.tree import Node, Row

_STOPS = {*""",.;:?"“”‘’，。；：！？、—•≠≪≫→⇒""", "==", ":=", "=>"}
_MODULO = re.compile(r"(?:[(（] ?|\\[pb]?)mod")


def links(row: Row) -> Iterator[tuple[Row, Node, Row]]:
    """Each relation in `row`, with what stands on its left and on its right."""
    for chain in _chains(unbroken(row)):
        for index in range(1, len(chain), 2):
            yield _left(chain[index - 1]), chain[index][0], _right(chain[index + 1])


def _chains(nodes: Row) -> Iterator[list[list[Node]]]:
    """Each chain as alternating sides and relations."""
    chain: list[list[Node]] = [[]]
    for index, node in enumerate(nodes):
        words = node.kind in ("line", "text")
        if node.shows in RELATIONS:
            chain += [[node], []]
        elif node.shows == "…" or _MODULO.fullmatch(node.text):
            chain = [[node]]
        elif node.text == "." and nodes[index + 1 : index + 2] and _repeats(nodes[index + 1]):
            chain[-1].append(node)
        elif words or is_break(node) or node.shows in _STOPS:
            # A sign on the next line may continue this side, or begin another.
            following = "".join(after.shows for after in nodes[index + 1 : index + 2])
            if node.kind == "line" and following in SIGNS:
                chain[-1].append(node)
            yield chain
            # Nor can we tell whether a sign joins what follows to the word or line before.
            chain = [[node] * (words and following in ("+", "-"))]
        else:
            chain[-1].append(node)
    yield chain


def _repeats(node: Node) -> bool:
    """Whether, after a decimal point, this may be the period: 0.(3), or a 3 under a bar."""
    return node.kind == "command" or node.text == "("


def _nesting(node: Node) -> int:
    return (node.kind == "sign") * ((node.shows in BRACKETS) - (node.shows in BRACKETS.values()))


def _left(side: Row) -> Row:
    """What follows the last bracket that is still open."""
    opened = []
    for index, node in enumerate(side):
        if _nesting(node) > 0:
            opened.append(index)
        elif _nesting(node) < 0:
            del opened[-1:]
    return side[opened[-1] + 1 :] if opened else side


def _right(side: Row) -> Row:
    """What precedes a bracket that closes around the equation, or opens a remark after it."""
    depth = 0
    for index, node in enumerate(side):
        depth += _nesting(node)
        if depth < 0:
            return side[:index]
    return side[:-1] if side and side[-1].shows == "(" else side
