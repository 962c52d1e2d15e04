"""∑, ∏, max, min, argmax and argmin over an index.

Each has three operands: the index's values, what filters them, and the body. The values are
"from to" two limits, "along" the axes that the index selects, perhaps of a stated size, or the
"outcomes" of the random quantity that the index is set equal to.
"""

import contextlib
from collections.abc import Callable
from typing import NamedTuple

from pacgeo.notation.maths import shown, terms, tree
from pacgeo.notation.maths.reading import conditions, rows
from pacgeo.notation.maths.reading.reader import BIG_OPERATORS, Reader
from pacgeo.notation.maths.shown import Key
from pacgeo.notation.maths.terms import Term, UnreadTerm
from pacgeo.notation.maths.tree import Node, Row

_EXTREMES = ("max", "min", "argmax", "argmin")
_SYNONYMS = {"sup": "max", "inf": "min"}  # over an index, which has only so many values
_LOOKALIKES = {"Σ": "∑", "Π": "∏"}


class _Index(NamedTuple):
    key: Key
    values: Term


def series(reader: Reader) -> Term | None:
    if not (node := _operator(reader)):
        return None
    below = reader.take_subscript()
    above = reader.take_if("^")
    # ∑a / ∑b is a quotient of two sums, and ∏a ∏b a product of two products.
    until = ("/", "*", "times") if node.shows == "∏" else ("/",)
    return over(reader, node, below, above, lambda: reader.product(until))


def over(
    reader: Reader, node: Node, below: Row, above: Node | None, read_body: Callable[[], Term]
) -> Term:
    """The operation `node`, over the indices that its scripts name."""
    indices, filters = _subscript(reader, node, below, above)
    with contextlib.ExitStack() as bound:
        names = [bound.enter_context(reader.binding(index.key)) for index in indices]
        tests = tuple(conditions.read(reader.of(each, node)) for each in filters)
        body = read_body()
    levels = [(name, index.values) for name, index in zip(names, indices, strict=True)]
    levels += [(name, Term("along", node)) for name in _unnamed(reader, node, tests, body, below)]
    if not levels or (len(levels) > 1 and node.shows.startswith("arg")):
        raise UnreadTerm("{} needs its index under it, as in _{k=1}^{n}", node)
    for name, values in reversed(levels):
        if values.operation == "along" and not any(terms.index_uses(name, body)):
            values = _outcomes(reader, name, body, node._replace(end=(below or [node])[-1].end))
        body = Term(f"{node.shows} over", node, (values, Term("and", node, tests), body), name)
        tests = ()  # only the innermost level, where every index has a value, can test them
    return body


def _outcomes(reader: Reader, name: str, body: Term, node: Node) -> Term:
    """The x of ∑ₓ x P(X = x) runs over what X can be, and so does the X of ∑_X P(X)."""
    random = reader.vocabulary.random
    if name in random:
        return Term("outcomes", node, (Term("symbol", node, name=name),))
    for term in terms.walk(body):
        if (term.operation, term.name) == ("compare", "="):
            quantity, value = term.operands
            if value.name == name and terms.to_draw(quantity) & random.keys():
                return Term("outcomes", node, (quantity,))
    advice = "so it needs both limits, as in _{k=1}^{n}; or name it in `where`"
    raise UnreadTerm("{} runs along no array, " + advice, node)


def limit(reader: Reader, row: Row, place: Node) -> Term:
    """A limit of a sum or of an integral, which may be infinite."""
    if rows.spelt(row) in ("∞", "+∞", "-∞"):
        infinity = Term("∞", row[-1])
        return Term("negative", row[0], (infinity,)) if row[0].shows == "-" else infinity
    return reader.within(row, place)


def _operator(reader: Reader) -> Node | None:
    """Take the operator that comes next, if any, as a node that shows its usual sign or name."""
    node = reader.next
    following = reader.row[reader.index + 1]
    name = _SYNONYMS.get(node.shows, node.shows)
    if name in BIG_OPERATORS or (name in _EXTREMES and following.shows == "_"):
        return reader.take()._replace(shows=name)
    if node.shows in _LOOKALIKES and following.shows == "_":
        has_limit = any(each.shows == "=" for each in rows.argument(following))
        return reader.take()._replace(shows=_LOOKALIKES[node.shows]) if has_limit else None
    if node.shows == "arg" and following.shows in ("max", "min"):
        reader.index += 2
        return node._replace(shows=f"arg{following.shows}", end=following.end)
    return None


def _subscript(
    reader: Reader, node: Node, below: Row, above: Node | None
) -> tuple[list[_Index], list[Row]]:
    """The indices that are named under an operator, and the conditions on them."""
    if len(below) == 1 and below[0].shows == "substack":
        below = rows.argument(below[0])
    if below[1:] and below[0].kind == "text" and below[0].shows == "all":
        below = below[1:]
    last = limit(reader, rows.argument(above), above) if above else None
    indices: list[_Index] = []
    filters: list[Row] = []
    waiting: list[Key] = []  # the i of i,j=1, which shares what follows

    def add_index(key: Key, values: Term) -> None:
        indices.extend(_Index(each, values) for each in (*waiting, key))
        waiting.clear()

    clauses = rows.split(below, lambda each: each.shows in (",", ":") or each.kind == "newline")
    for clause in filter(None, clauses):
        cut = rows.find(clause, conditions.sign)
        if cut is None:
            waiting.append(shown.key(clause))
            continue
        key, sign, rest = shown.key(clause[:cut]), conditions.sign(clause[cut]), clause[cut + 1 :]
        is_new = bool(key) and key not in dict(indices) and clause[0].kind != "number"
        if is_new and sign == "=":
            if not last:
                raise UnreadTerm("{} needs both limits, as in _{k=1}^{n}", node)
            add_index(key, Term("from to", node, (limit(reader, rest, node), last)))
        elif is_new and sign == "∈":
            add_index(key, Term("along", node, (_size_of(reader, rest, clause[cut]),)))
        elif between := _between(reader, clause):
            add_index(*between)
        else:  # j ≠ i names the index j as well as filtering it
            if is_new and key not in waiting:
                waiting.append(key)
            filters.append(clause)
    if waiting:
        add_index(waiting.pop(), Term("along", node, (last,) if last else ()))
    return indices, filters


def _between(reader: Reader, clause: Row) -> tuple[Key, Term] | None:
    """The index and its values, if `clause` is like 1 ≤ i ≤ n."""
    parts = rows.split(clause, lambda each: each.shows == "≤")
    if len(parts) != 3:
        return None
    low, index, high = parts
    if len(index) != 1 or any(map(conditions.sign, (*low, *high))):
        return None
    ends = reader.within(low, clause[0]), reader.within(high, clause[0])
    return shown.key(index), Term("from to", clause[0], ends)


def _size_of(reader: Reader, members: Row, sign: Node) -> Term:
    """The symbol |B|, which says how far the i of i ∈ B runs."""
    name = reader.symbols.get(("|", *shown.key(members), "|"))
    if name is None:
        message = "{} is a set that cannot be read; name an array's size with bars around it"
        raise UnreadTerm(message, rows.spanning(members or [sign]))
    return Term("symbol", sign, name=name)


def _unnamed(
    reader: Reader, node: Node, tests: tuple[Term, ...], body: Term, below: Row
) -> list[str]:
    """The indices that a series runs over without saying so: the j of ∑_{i<j}, the i of ∑ x_i."""
    free = {term.name: key for key, term in reader.formula.free.items()}
    if not below:
        in_body = terms.unbound(body) & free.keys()
        return sorted(in_body) if len(in_body) == 1 else []
    start, end = node.start, reader.last.end
    outside = [each for each in tree.walk(reader.formula.row) if not start <= each.start < end]
    elsewhere = {(each.shows,) for each in outside}
    in_tests = sorted(terms.names(*tests) & free.keys())
    return [name for name in in_tests if free[name] not in elsewhere]
