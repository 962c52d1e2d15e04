"""What a formula means: which operation applies to what."""

from collections.abc import Iterator
from typing import NamedTuple

from pacgeo.notation.maths.tree import Node

BRACKETS = {"(": ")", "[": "]", "{": "}"}
LOGARITHMS = ("ln", "log", "lg")
TRIGONOMETRIC = ("sin", "cos", "tan", "cot", "sec", "csc", "sinh", "cosh", "tanh", "coth")
INVERSES = ("arcsin", "arccos", "arctan", "arcsinh", "arccosh", "arctanh")


class Term(NamedTuple):
    """An operation is named by its sign, function or opening bracket, or else by a word.

    The plainest words are "number", "tie", "symbol", "negative", "times" (side by side), "mixed"
    (2½), "frac" and "binom". Each module of `reading/` lists those that it adds.
    """

    operation: str
    node: Node
    operands: tuple["Term", ...] = ()
    name: str = ""  # of a symbol, of a function, or of the variable that the operation binds


class Link(NamedTuple):
    """One relation that a formula claims."""

    left: Term
    relation: str
    right: Term
    at: int  # the relation's place
    end: int
    conditions: tuple[Term, ...] = ()  # it is claimed only where these hold
    free: tuple[str, ...] = ()  # the indices for each value of which it is claimed

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.left, self.right, *self.conditions

    @property
    def node(self) -> Node:
        """Its place, from the relation on."""
        return self.left.node._replace(start=self.at, end=self.end)


class UnreadTerm(ValueError):
    def __init__(self, message: str, node: Node) -> None:
        """`message` has {} where the text of `node` goes."""
        super().__init__(message)
        self.node = node


def digits(number: Term) -> str:
    """Without the commas between thousands."""
    return number.node.text.replace("{,}", "").replace(",", "")


def walk(*terms: Term) -> Iterator[Term]:
    for term in terms:
        yield term
        yield from walk(*term.operands)


def names(*terms: Term) -> set[str]:
    """Of the symbols and functions in them."""
    return {each.name for each in walk(*terms) if each.operation in ("symbol", "call")}


def unbound(*terms: Term) -> set[str]:
    """The names that they take from outside."""
    found: set[str] = set()
    for term in terms:
        inner = unbound(*term.operands)
        if term.operation in ("symbol", "call"):
            inner.add(term.name)
        found |= inner - {term.name} if term.operation.endswith(" over") else inner
    return found


def unbracketed(term: Term) -> Term:
    return unbracketed(term.operands[0]) if term.operation in BRACKETS else term


def index_uses(name: str, *terms: Term) -> Iterator[tuple[Term, int]]:
    """Each array of which the index `name`, standing alone, selects an axis; and that axis."""
    for term in walk(*terms):
        if term.operation == "entry":
            array, *indices = term.operands
            for axis, index in enumerate(indices):
                if (index.operation, index.name) == ("symbol", name):
                    yield array, axis
