"""1 + 2 + ⋯ + n, and x₁x₂ ⋯ xₙ.

The terms on either side of the dots differ only in *places* that hold whole numbers. They become
"dots over": a body with a symbol in each place, and a "progression" for each, of its first value,
its last value and the steps between the terms that are written out. Dots that end a sum become a
"∑ over" with no end, inside a "foretold" if there is a third term to check the pattern against.
"""

from itertools import pairwise
from typing import NamedTuple

from pacgeo.notation.maths.reading.reader import Reader
from pacgeo.notation.maths.terms import (
    SAME_OPERATION,
    Term,
    UnreadTerm,
    contains,
    digits,
    implied_one,
    unbracketed,
)
from pacgeo.notation.maths.tree import Node

_FAMILIES = {"+": "+", "-": "+", "*": "*", "times": "*"}
_PATTERN = (
    "the terms on either side of {} must differ only in whole numbers that go by equal steps; "
    r"write a \sum or a \prod"
)

_Path = tuple[int, ...]  # which operand to take at each step, from a term down to a place


class _Part(NamedTuple):
    """A term of a sum or a product, with the operation that joins it to the term before."""

    operation: str
    sign: Node
    term: Term


def placeholder(reader: Reader) -> Term | None:
    return Term("…", reader.take()) if reader.next.shows == "…" else None


def resolved(term: Term) -> Term:
    """`term` with each run of dots, and the terms around it, made one series."""
    if term.operation == "…":
        raise UnreadTerm(_PATTERN, term.node)
    if not contains(term, "…"):
        return term
    if not (family := _FAMILIES.get(term.operation)):
        return term._replace(operands=tuple(map(resolved, term.operands)))
    parts = _flattened(term, family)
    while at := _first_dots(parts):  # dots that come first of all are refused just below
        parts = _with_series(parts, at, family)
    whole = resolved(parts[0].term)
    for part in parts[1:]:
        whole = Term(part.operation, part.sign, (whole, resolved(part.term)))
    return whole


def _first_dots(parts: list[_Part]) -> int | None:
    return next((at for at, part in enumerate(parts) if part.term.operation == "…"), None)


def _flattened(term: Term, family: str) -> list[_Part]:
    """The parts of a sum or a product, such as the three of (a + b) - c."""
    if _FAMILIES.get(term.operation) != family:
        return [_Part(family, term.node, term)]
    left, right = term.operands
    return [*_flattened(left, family), _Part(term.operation, term.node, right)]


def _with_series(parts: list[_Part], at: int, family: str) -> list[_Part]:
    """`parts` with one series for the dots at `at`, the term after them, and its like before."""
    dots = parts[at].term.node
    if at + 1 == len(parts) and at >= 2 and family == "+":
        return [*parts[:at], parts[at]._replace(term=_endless(parts))]
    operations = {_operation_of(part) for part in parts[at - 1 : at + 2]}
    if at + 1 == len(parts) or len(operations) > 1:
        raise UnreadTerm(_PATTERN, dots)
    last = _without_brackets(resolved(parts[at + 1].term))
    places = _differences(_shaped_like(parts[at - 1].term, last), last)
    if not places or not _is_linear_at(last, places):
        raise UnreadTerm(_PATTERN, dots)

    def fits(part: _Part) -> bool:
        if _operation_of(part) not in operations:
            return False
        term = _shaped_like(part.term, last)
        return _differences(term, last) == places and _is_linear_at(term, places)

    # The series begins with the first term that fits, since n may be too small to reach the next.
    start = at - 1
    while start > 0 and fits(parts[start - 1]):
        start -= 1
    given = [_shaped_like(part.term, last) for part in parts[start:at]]
    body, progressions = last, []
    for number, place in enumerate(places):
        name = f"place {number}"
        body = _replaced(body, place, Term("symbol", dots, name=name))
        values = [_at(each, place) for each in given]
        progressions.append(_progression(values, _at(last, place), dots, name))
    series = Term("dots over", dots, (resolved(body), *progressions), family)
    return [*parts[:start], parts[start]._replace(term=series), *parts[at + 2 :]]


def _endless(parts: list[_Part]) -> Term:
    """The terms that the last of `parts` stands for. Their signs are alike, or go by turns."""
    *earlier, before, last, following = parts
    sign, dots = following.operation, following.term.node
    model = _without_brackets(resolved(last.term))
    other = _shaped_like(before.term, model)
    places = _differences(other, model)
    is_numbered = all(_at(each, p).operation == "number" for each in (other, model) for p in places)
    if not places or not is_numbered or before.operation != sign:
        raise UnreadTerm(_PATTERN, dots)

    def number(value: int) -> Term:
        return Term("number", dots._replace(text=str(value)))

    def at(count: Term) -> Term:
        """The term that comes `count` after the last."""
        term = model
        for place in places:
            step = Term("-", dots, (_at(model, place), _at(other, place)))
            moved = Term("+", dots, (_at(model, place), Term("times", dots, (count, step))))
            term = _replaced(term, place, moved)
        return term

    index = Term("symbol", dots, name="place 0")
    body = at(index)
    if last.operation != sign:
        turn = Term("^", dots, (number(-1), Term("+", dots, (index, number(1)))))
        body = Term("times", dots, (turn, body))
    values = Term("from to", dots, (number(1), Term("∞", dots)))
    rest = Term("∑ over", dots, (values, Term("and", dots), body), index.name)
    if not earlier:
        return rest
    printed = resolved(earlier[-1].term)
    if earlier[-1].operation != last.operation:
        printed = Term("negative", dots, (printed,))
    return Term("foretold", dots, (rest, printed, at(number(-2))))


def _progression(given: list[Term], last: Term, dots: Node, name: str) -> Term:
    """The values in one place: `given` before the dots, and `last` after them."""
    if not all(map(_is_linear, given)):
        raise UnreadTerm(_PATTERN, dots)
    steps = [Term("-", dots, (later, earlier)) for earlier, later in pairwise(given)]
    if not steps:
        one = implied_one(dots)
        steps = [one if _rises(given[0], last, dots) else Term("negative", dots, (one,))]
    return Term("progression", dots, (given[0], last, *steps), name)


def _rises(first: Term, last: Term, dots: Node) -> bool:
    """Which way a lone value before the dots goes: 1 ⋯ n counts up, and n ⋯ 1 counts down."""
    if first.operation == last.operation == "number":
        return float(digits(first)) < float(digits(last))
    if "number" not in (first.operation, last.operation):
        raise UnreadTerm("which way {} goes is unclear; write two terms before it", dots)
    return first.operation == "number"


def _operation_of(item: Term | _Part) -> str:
    return SAME_OPERATION.get(item.operation, item.operation)


def _without_brackets(term: Term) -> Term:
    term = unbracketed(term)
    return term._replace(operands=tuple(map(_without_brackets, term.operands)))


def _shaped_like(term: Term, model: Term) -> Term:
    """`term` without brackets, and with x¹ for each x where `model` has a power of x."""
    term = _without_brackets(term)
    lacks_a_power = model.operation == "^" and term.operation != "^"
    if lacks_a_power and not _differences(term, model.operands[0]):
        return model._replace(operands=(term, implied_one(term.node)))
    if _operation_of(term) == _operation_of(model) and len(term.operands) == len(model.operands):
        return term._replace(operands=tuple(map(_shaped_like, term.operands, model.operands)))
    return term


def _differences(one: Term, other: Term, path: _Path = ()) -> list[_Path]:
    """The path to each of the smallest parts in which two terms differ."""
    if _head(one) != _head(other):
        return [path]
    paths = []
    for index, pair in enumerate(zip(one.operands, other.operands, strict=True)):
        paths += _differences(*pair, (*path, index))
    return paths


def _head(term: Term) -> object:
    """What `term` is, apart from its operands."""
    text = term.node.text if term.operation == "number" else term.name
    return _operation_of(term), text, len(term.operands)


def _is_linear(term: Term) -> bool:
    """Whether `term` is like 3, n or 2n - 1, where equal steps can be told, and not n² or n!."""
    if term.operation in ("*", "times"):
        return term.operands[0].operation == "number" and _is_linear(term.operands[1])
    plain = term.operation in ("number", "symbol", "+", "-", "negative")
    return plain and all(map(_is_linear, term.operands))


def _is_linear_at(term: Term, places: list[_Path]) -> bool:
    return all(_is_linear(_at(term, place)) for place in places)


def _at(term: Term, path: _Path) -> Term:
    return _at(term.operands[path[0]], path[1:]) if path else term


def _replaced(term: Term, path: _Path, new: Term) -> Term:
    if not path:
        return new
    operands = list(term.operands)
    operands[path[0]] = _replaced(operands[path[0]], path[1:], new)
    return term._replace(operands=tuple(operands))
