"""Saying what a thing is that cannot be read, and what to do about it."""

import re

from pacgeo.notation.maths.reading import rows
from pacgeo.notation.maths.terms import UnreadTerm
from pacgeo.notation.maths.tree import Node, Row

_NAME_IT = "name it in `where`, or leave it outside the tie"
_LEAVE_IT = "leave it outside the tie"
_DECLARE_IT = "declare what is random with `Random`, or name it in `functions` or `where`"
# By how the thing begins, with 𝔹 before a letter in blackboard bold: what it is, and what to do.
_THINGS = {
    r"𝔹E|[E𝐄][_\[({]|Var|var[_\[(]|Cov|cov[_\[(]": ("an expectation", _DECLARE_IT),
    r"𝔹P|Pr|[Pp][\[({]": ("a probability", _DECLARE_IT),
    r"lim": ("a limit", _NAME_IT),
    r"sup|inf|arg": ("an optimum over a set", _NAME_IT),
    r"[OΘΩo]\(": ("an order of growth", _LEAVE_IT),
    r"𝔹C|ℂ|[ℜℑı]|Re\(|Im\(": ("of complex numbers", _LEAVE_IT),
    r"≈": ("an approximation", "say how close it is with `tolerance=`"),
    r"∼": ("a law or a likeness", "declare a law with `Random`, and tie what follows from it"),
    r"[≃∝≪≫]": ("no exact relation", "tie the sides one by one"),
    r"[⇒⟹⇔⟺→∈⊂⊆]": ("no relation between numbers", _LEAVE_IT),
    r"[±∓]": ("two formulas in one", "tie each sign by itself"),
    r"[⋮⋱]": ("dots in a matrix", "declare the matrix as an `Array`"),
    r"∞": ("no number", "write it only as the limit of a sum or an integral"),
}


def error(row: Row) -> UnreadTerm:
    """The error for a `row` whose first node no rule can read."""
    if named := thing(row):
        return named
    if row[0].kind == "text":
        message = "the words {} cannot be read; declare them as a symbol, or " + _LEAVE_IT
        return UnreadTerm(message, row[0])
    if row[0].shows.isalpha() and row[0].kind != "environment":
        return undeclared(rows.spanning(row[: 2 if rows.spelt(row[1:2]) in ("_", "′") else 1]))
    return UnreadTerm(f"{{}} cannot be read here; {_NAME_IT}", row[0])


def thing(row: Row) -> UnreadTerm | None:
    """The error for what `row` begins with, if that is a known kind of thing."""
    beginning = "".join(map(_sign, row[:4]))
    for pattern, (what, advice) in _THINGS.items():
        if re.match(pattern, beginning):
            return UnreadTerm(f"{{}} is {what}, which cannot be read; {advice}", row[0])
    return None


def undeclared(node: Node) -> UnreadTerm:
    message = "{} is not among the symbols, nor a function that can be read; declare it"
    return UnreadTerm(message, node)


def both_ways(node: Node, advice: str = "write it another way") -> UnreadTerm:
    return UnreadTerm(f"{{}} is read both ways; {advice}", node)


def unsized(node: Node) -> UnreadTerm:
    return UnreadTerm("{} has an I whose size nothing gives; write I_n", node)


def _sign(node: Node) -> str:
    letter = rows.unstyled(node)
    return f"𝔹{letter}" if node.shows == "mathbb" else letter or node.shows
