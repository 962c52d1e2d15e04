"""What a formula means: which operation applies to what."""

from collections.abc import Iterator
from typing import NamedTuple

from pacgeo.notation.maths.tree import Node

BRACKETS = {"(": ")", "[": "]", "{": "}"}
SAME_OPERATION = {"times": "*", "frac": "/"}  # ab is a·b, and a fraction is a/b
LOGARITHMS = ("ln", "log", "lg")
TRIGONOMETRIC = ("sin", "cos", "tan", "cot", "sec", "csc", "sinh", "cosh", "tanh", "coth")
INVERSES = ("arcsin", "arccos", "arctan", "arcsinh", "arccosh", "arctanh")
FUNCTIONS = (*LOGARITHMS, *TRIGONOMETRIC, *INVERSES, "exp")  # of one number
KINKS = ("|", "min", "max", "⌊", "⌈")  # the operations that are not smooth


class Term(NamedTuple):
    """An operation, with its operands and the node at which it was read.

    An operation is named by its sign, function or opening bracket, or else by a word. The plainest
    words are "number", "tie", "symbol", "negative", "times" (side by side), "mixed" (2½), "frac"
    and "binom". Each module of `reading/` lists the words that it adds.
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
    tolerance: float = 0  # the relative error that ≈ allows

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.left, self.right, *self.conditions

    @property
    def is_inequality(self) -> bool:
        return self.relation not in "=≈"

    @property
    def node(self) -> Node:
        """A node to point at, which runs from the relation to the end of the link."""
        return self.left.node._replace(start=self.at, end=self.end)


class UnreadTerm(Exception):
    """TeX that cannot be read for certain. `message` has {} where the text of `node` goes."""

    def __init__(self, message: str, node: Node) -> None:
        super().__init__(message)
        self.node = node


def implied_one(place: Node) -> Term:
    """A number 1 that is meant at `place` and not printed, such as the exponent of a bare x."""
    return Term("number", place._replace(text="1"))


def digits(number: Term) -> str:
    """The text of a number, without the commas between its thousands."""
    return number.node.text.replace("{,}", "").replace(",", "")


def walk(*terms: Term) -> Iterator[Term]:
    for term in terms:
        yield term
        yield from walk(*term.operands)


def names(*terms: Term) -> set[str]:
    """The names of the symbols and functions in `terms`."""
    return {each.name for each in walk(*terms) if each.operation in ("symbol", "call")}


def unbound(*terms: Term) -> set[str]:
    """The names in `terms`, but for each variable that a sum or an integral runs over."""
    found: set[str] = set()
    for term in terms:
        inner = unbound(*term.operands)
        if term.operation in ("symbol", "call"):
            inner.add(term.name)
        elif term.operation.endswith(" over"):
            inner.discard(term.name)
        found |= inner
    return found


def to_draw(*terms: Term) -> set[str]:
    """The names in `terms` that need a value from here, as those that an expectation draws do not.

    What stands "outside" within an expectation takes its value from around that expectation.
    """
    found: set[str] = set()
    for term in terms:
        if term.operation == "expectation":
            found |= to_draw(*(each.operands[0] for each in _outside(*term.operands)))
        elif term.operation == "symbol":
            found.add(term.name)
        elif term.operation not in ("outside", "outcomes"):
            bound = {term.name} if term.operation.endswith(" over") else set()
            found |= to_draw(*term.operands) - bound
    return found


def _outside(*terms: Term) -> Iterator[Term]:
    for term in terms:
        if term.operation == "outside":
            yield term
        elif term.operation != "expectation":
            yield from _outside(*term.operands)


def contains(term: Term, operation: str) -> bool:
    return any(each.operation == operation for each in walk(term))


def unbracketed(term: Term) -> Term:
    return unbracketed(term.operands[0]) if term.operation in BRACKETS else term


def index_uses(name: str, *terms: Term) -> Iterator[tuple[Term, int]]:
    """Each array that has `name` alone as an index, and on which axis: for j, A_{ij} gives A, 1."""
    for term in walk(*terms):
        if term.operation == "entry":
            array, *indices = term.operands
            for axis, index in enumerate(indices):
                if (index.operation, index.name) == ("symbol", name):
                    yield array, axis
