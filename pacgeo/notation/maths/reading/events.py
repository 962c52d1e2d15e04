"""What stands in a probability's brackets, or after its bar: conditions, and the sets of events.

Adds "not", "∃ over", and "same", which says that a quantity has the value that it has "outside".
"""

from itertools import pairwise

from pacgeo.notation.maths import shown, terms
from pacgeo.notation.maths.reading import conditions, rows, series, unread
from pacgeo.notation.maths.reading.reader import Reader
from pacgeo.notation.maths.terms import Term, UnreadTerm, implied_one
from pacgeo.notation.maths.tree import Node, Row

_COMPLEMENTS = ("c", "C", "∁")
_DIFFERENCES = ("∖", "\\")
_SUCH_THAT = (":", ",", "s.t.", "such that", "with", "使得")
_QUANTIFIERS = ("∃", "∀", "⋃", "⋂")
_NO_EVENT = "{} is no event; compare it with something, or declare it as Random(of=[0, 1])"


def read(reader: Reader, row: Row, place: Node) -> Term:
    row = [node for node in row if not shown.is_break(node)]
    if not row:
        raise UnreadTerm("{} is empty", place)
    if row[0].shows in "∃∀":
        return _quantified(reader, row)
    reach = rows.find(row, lambda node: node.shows in "∃∀") or len(row)  # which take all the rest
    for operation, signs in (("or", ("∪",)), ("and", ("∩", ",", "，"))):
        for cut, node in rows.outermost(row[:reach]):
            if node.shows in signs or conditions.word(node) == operation:
                parts = read(reader, row[:cut], node), read(reader, row[cut + 1 :], node)
                return _joined(operation, node, *parts)
    if cuts := [cut for cut, node in rows.outermost(row) if node.shows in _DIFFERENCES]:
        node, whole, part = row[cuts[-1]], row[: cuts[-1]], row[cuts[-1] + 1 :]
        return Term("and", node, (read(reader, whole, node), _not(read(reader, part, node))))
    return _single(reader, row, place)


def same(quantity: Term) -> Term:
    return Term("same", quantity.node, (quantity, Term("outside", quantity.node, (quantity,))))


def _joined(operation: str, node: Node, one: Term, other: Term) -> Term:
    is_shared = one.operation == "same" and any(
        each.operation == "compare" and each.name != "=" for each in terms.walk(other)
    )
    if is_shared:  # X, Y > 0
        raise unread.both_ways(one.node, "compare each quantity by itself")
    return Term(operation, node, (one, other))


def _single(reader: Reader, row: Row, place: Node) -> Term:
    """An event with no ∪ or ∩ outside its brackets."""
    if row[0].shows in _QUANTIFIERS:
        return _quantified(reader, row)
    if row[0].shows in ("¬", "not"):
        return _not(read(reader, row[1:], row[0]))
    if rows.is_bracketed(row):
        return read(reader, row[1:-1], row[0])
    if rows.find(row, conditions.is_sign_or_word) is not None:
        return conditions.read(reader.of(row, place))
    if shown.key(row) not in reader.symbols:
        if (whole := _complemented(row)) is not None:
            return _not(_event(reader, whole, row[0]))
        if len(factors := _side_by_side(row)) > 1 and _are_events(reader, row):
            return Term("and", row[0], tuple(_event(reader, each, row[0]) for each in factors))
    quantity = reader.within(row, place)
    symbol = quantity.operands[0] if quantity.operation == "entry" else quantity
    vocabulary, is_indexed = reader.vocabulary, quantity is not symbol
    if symbol.name in vocabulary.events and is_indexed == (symbol.name in vocabulary.axes):
        return Term("compare", quantity.node, (quantity, implied_one(quantity.node)), "=")
    if terms.to_draw(quantity).isdisjoint(vocabulary.random):
        raise UnreadTerm(_NO_EVENT, rows.spanning(row))
    return same(quantity)


def _event(reader: Reader, row: Row, place: Node) -> Term:
    event = read(reader, row, place)
    if event.operation == "same":
        raise UnreadTerm(_NO_EVENT, rows.spanning(row))
    return event


def _not(event: Term) -> Term:
    return Term("not", event.node, (event,))


def _complemented(row: Row) -> Row | None:
    """The A of A^c, A′ or Ā, if `row` is one of those."""
    first, last = row[0], row[-1]
    if len(_side_by_side(row)) > 1:
        return None
    if first.shows == "bar":
        return [*rows.argument(first), *row[1:]]
    exponent = "".join(map(rows.unstyled, rows.exponent(last))) or rows.spelt(rows.exponent(last))
    return row[:-1] if last.shows == "′" or exponent in _COMPLEMENTS else None


def _side_by_side(row: Row) -> list[Row]:
    """The factors of AB^c(C ∪ D), each with its scripts."""
    starts = [at for at, node in rows.outermost(row) if node.shows not in rows.SCRIPTS]
    return [row[start:end] for start, end in pairwise([*starts, len(row)])]


def _are_events(reader: Reader, row: Row) -> bool:
    has_arithmetic = any(node.shows in shown.SIGNS for _, node in rows.outermost(row))
    events = [key for key, name in reader.symbols.items() if name in reader.vocabulary.events]
    return not has_arithmetic and any(shown.holds(shown.key(row), key[0]) for key in events)


def _quantified(reader: Reader, row: Row) -> Term:
    """∃h: …, ∀h ∈ H, …, and ⋃ or ⋂ with its index under it."""
    node, rest = row[0], reader.of(row, row[0])
    rest.take()
    if node.shows in "∃∀" and rest.next.shows != "_":
        cut = rows.find(row, lambda each: each.shows in _SUCH_THAT)
        if cut is None:
            raise UnreadTerm("{} needs its index and then a colon, as in ∃h:", node)
        below, above, rest.index = row[1:cut], None, cut + 1
    else:
        below, above = rest.take_subscript(), rest.take_if("^")
    is_for_all = node.shows in "∀⋂"

    def body() -> Term:
        event = _event(rest, conditions.trimmed(rest.rest), node)
        return _not(event) if is_for_all else event

    found = series.over(rest, node._replace(shows="∃"), below, above, body)
    return _not(found) if is_for_all else found
