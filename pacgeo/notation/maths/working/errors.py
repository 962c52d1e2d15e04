"""Why a term gave no value. Where it simply has none, ArithmeticError or ValueError says so."""

from pacgeo.notation.maths.tree import Node


class Untried(Exception):
    """The code, not the TeX, keeps the formula from being tried."""


class Declined(Exception):
    """The author's code does not take this point."""


class Misfit(Exception):
    """Shapes do not fit, or an index is out of range: the formula is wrong as it is printed."""

    def __init__(self, message: str, node: Node) -> None:
        super().__init__(message)
        self.node = node


class OutOfRange(Misfit):
    """`names` are those in the index."""

    names: frozenset[str] = frozenset()
