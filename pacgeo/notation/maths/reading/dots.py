"""1 + 2 + ⋯ + n, and x₁x₂ ⋯ xₙ.

The terms on either side of the dots differ only in *places* that hold whole numbers. They become
"dots over": a body with a symbol in each place, and a "progression" for each, of its first value,
its last value and the steps between the terms that are written out.
"""

from collections.abc import Iterator
from itertools import pairwise

from pacgeo.notation.maths.reading.reader import Reader
from pacgeo.notation.maths.terms import Term, UnreadTerm, unbracketed, walk
from pacgeo.notation.maths.tree import Node

_FAMILIES = {"+": "+", "-": "+", "*": "*", "times": "*"}
_ALIKE = {"times": "*", "frac": "/"}
_PATTERN = (
    "the terms on either side of {} must differ only in whole numbers that go by equal steps; "
    r"write a \sum or a \prod"
)

_Path = tuple[int, ...]  # of operands, from a term down to a place
_Signed = tuple[str, Node, Term]  # a term of a sum or a product, after the operation that joins it


def placeholder(reader: Reader) -> Term | None:
    return Term("…", reader.take()) if reader.next.shows == "…" else None


def resolved(term: Term) -> Term:
    """`term` with each run of dots, and the terms around it, made one series."""
    if term.operation == "…":
        raise UnreadTerm(_PATTERN, term.node)
    if not any(each.operation == "…" for each in walk(term)):
        return term
    if not (family := _FAMILIES.get(term.operation)):
        return term._replace(operands=tuple(map(resolved, term.operands)))
    parts = _flattened(term, family)
    while (at := next((i for i, part in enumerate(parts) if part[2].operation == "…"), 0)) > 0:
        parts = _with_series(parts, at, family)
    whole = resolved(parts[0][2])
    for operation, node, part in parts[1:]:
        whole = Term(operation, node, (whole, resolved(part)))
    return whole


def _flattened(term: Term, family: str) -> list[_Signed]:
    if _FAMILIES.get(term.operation) != family:
        return [(family, term.node, term)]
    left, right = term.operands
    return [*_flattened(left, family), (term.operation, term.node, right)]


def _with_series(parts: list[_Signed], at: int, family: str) -> list[_Signed]:
    node = parts[at][2].node
    signs = {_ALIKE.get(part[0], part[0]) for part in parts[at - 1 : at + 2]}
    if at + 1 == len(parts) or len(signs) > 1:
        raise UnreadTerm(_PATTERN, node)
    last = _plain(resolved(parts[at + 1][2]))
    places = list(_differences(_like(parts[at - 1][2], last), last))
    if not places or not all(_is_linear(_at(last, place)) for place in places):
        raise UnreadTerm(_PATTERN, node)
    # The series begins with the first term that fits, since n may be too small to reach the next.
    start = at - 1
    while start and _ALIKE.get(parts[start - 1][0], parts[start - 1][0]) in signs:
        if list(_differences(_like(parts[start - 1][2], last), last)) != places:
            break
        if not all(_is_linear(_at(_like(parts[start - 1][2], last), each)) for each in places):
            break
        start -= 1
    given = [_like(part[2], last) for part in parts[start:at]]
    body, progressions = last, []
    for number, place in enumerate(places):
        name = f"place {number}"
        body = _replaced(body, place, Term("symbol", node, name=name))
        progressions.append(
            _progression([_at(each, place) for each in given], _at(last, place), node, name)
        )
    series = Term("dots over", node, (resolved(body), *progressions), family)
    return [*parts[:start], (parts[start][0], parts[start][1], series), *parts[at + 2 :]]


def _progression(given: list[Term], last: Term, node: Node, name: str) -> Term:
    """With one term given, it counts up from a number or down to one."""
    if not all(map(_is_linear, given)):
        raise UnreadTerm(_PATTERN, node)
    steps = [Term("-", node, (later, earlier)) for earlier, later in pairwise(given)]
    if not steps:
        one = Term("number", node._replace(text="1"))
        if given[0].operation == last.operation == "number":
            rises = float(given[0].node.text) < float(last.node.text)
        elif "number" in (given[0].operation, last.operation):
            rises = given[0].operation == "number"
        else:
            raise UnreadTerm("which way {} goes is unclear; write two terms before it", node)
        steps = [one if rises else Term("negative", node, (one,))]
    return Term("progression", node, (given[0], last, *steps), name)


def _plain(term: Term) -> Term:
    """Without any brackets."""
    term = unbracketed(term)
    return term._replace(operands=tuple(map(_plain, term.operands)))


def _like(term: Term, model: Term) -> Term:
    """`term` in the shape of `model`, as far as that makes it a first power."""
    term = _plain(term)
    if model.operation == "^" and term.operation != "^" and _is_same(term, model.operands[0]):
        return model._replace(operands=(term, Term("number", term.node._replace(text="1"))))
    return term


def _differences(one: Term, other: Term, path: _Path = ()) -> Iterator[_Path]:
    if _is_same(one, other):
        return
    kinds = [
        (_ALIKE.get(each.operation, each.operation), len(each.operands)) for each in (one, other)
    ]
    if not one.operands or kinds[0] != kinds[1] or one.name != other.name:
        yield path
        return
    for index, pair in enumerate(zip(one.operands, other.operands, strict=True)):
        yield from _differences(*pair, (*path, index))


def _is_same(one: Term, other: Term) -> bool:
    return _shape(one) == _shape(other)


def _shape(term: Term) -> object:
    text = term.node.text if term.operation == "number" else term.name
    return _ALIKE.get(term.operation, term.operation), text, tuple(map(_shape, term.operands))


def _is_linear(term: Term) -> bool:
    """Such as 3, n and 2n - 1, in which equal steps can be told; but not n² or n!."""
    if term.operation in ("*", "times"):
        return term.operands[0].operation == "number" and _is_linear(term.operands[1])
    plain = term.operation in ("number", "symbol", "+", "-", "negative")
    return plain and all(map(_is_linear, term.operands))


def _at(term: Term, path: _Path) -> Term:
    return _at(term.operands[path[0]], path[1:]) if path else term


def _replaced(term: Term, path: _Path, new: Term) -> Term:
    if not path:
        return new
    operands = list(term.operands)
    operands[path[0]] = _replaced(operands[path[0]], path[1:], new)
    return term._replace(operands=tuple(operands))
