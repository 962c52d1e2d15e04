"""Derivatives and definite integrals.

Adds "derivative", of a body by a variable; "gradient", of a call by its argument; and "∫ over",
with two limits and a body.
"""

from pacgeo.notation.maths import shown, terms
from pacgeo.notation.maths.reading import rows, series, unread
from pacgeo.notation.maths.reading.reader import Reader
from pacgeo.notation.maths.terms import Term, UnreadTerm
from pacgeo.notation.maths.tree import Node, Row

MAX_DEPTH = 2  # of derivatives within each other, and of integrals

_DIFFERENTIALS = ("d", "∂")


def quotient(reader: Reader) -> Term | None:
    """d/dx of what follows, and ∂L/∂w, unless the author has declared the fraction as a symbol."""
    node = reader.next
    if node.shows != "frac" or reader.match(reader.symbols):
        return None
    top, bottom = rows.argument(node), rows.argument(node, 1)
    sign = rows.spelt(top[:1])
    if sign not in _DIFFERENTIALS or rows.spelt(bottom[:1]) != sign or len(bottom) < 2:
        return None
    # Where d is a symbol, d/(dn + 1) and d/d² are plain fractions.
    is_plain = bottom[1].shows in rows.SCRIPTS or any(each.shows in shown.SIGNS for each in bottom)
    if sign == "d" and is_plain:
        return None
    return _derivative(reader, top, bottom)


def _derivative(reader: Reader, top: Row, bottom: Row) -> Term:
    node, order = reader.take(), "1"
    body = top[1:]
    if rows.spelt(body[:1]) == "^":
        order, body = rows.spelt(rows.argument(body[0])), body[1:]
    variables: list[Term] = []
    for part in rows.split(bottom, lambda each: each.shows == top[0].shows)[1:]:
        is_squared = part and rows.spelt(rows.exponent(part[-1])) == "2"
        if is_squared and order == "2":  # the dx² of d²y/dx²
            variables += [_variable(reader, part[:-1], node)] * 2
        else:
            variables.append(_variable(reader, part, node))
    if order != str(len(variables)):
        raise UnreadTerm("{} is of no order that can be read, which is the first or second", node)
    term = reader.within(body, node) if body else reader.product()
    return _differentiated(reader, term, variables, node)


def operator(reader: Reader) -> Term | None:
    """∂_w and ∇_w. With no subscript, ∇f(x) is by x."""
    if not (node := reader.take_if("∂", "∇")):
        return None
    below = reader.take_subscript()
    order = 1
    if raised := reader.take_if("^"):
        if node.shows == "∇" or rows.spelt(rows.argument(raised)) != "2":
            raise unread.both_ways(node._replace(end=raised.end), "write it entry by entry")
        order = 2
    if below:
        body = reader.product()
        variable = _variable(reader, below, node)
        return _differentiated(reader, body, [variable] * order, node)
    body = reader.power()
    if node.shows == "∂" or body.operation != "call" or len(body.operands) != 1:
        raise UnreadTerm("{} needs its variable under it", node)
    return Term("gradient", node, (body,))


def _variable(reader: Reader, row: Row, place: Node) -> Term:
    variable = reader.within(row, place)
    symbol = variable.operands[0] if variable.operation == "entry" else variable
    if symbol.operation != "symbol" or symbol.name in ("e", "π"):
        raise UnreadTerm("{} is no symbol, so nothing can vary with it", rows.spanning(row))
    return variable


def _differentiated(reader: Reader, body: Term, variables: list[Term], node: Node) -> Term:
    """`body` differentiated by each variable. One whose effect cannot be followed is refused."""
    in_where = reader.vocabulary.defined
    for variable in variables:
        in_body, in_variable = terms.names(body), terms.names(variable)
        if terms.contains(body, "call") and in_body.isdisjoint(in_variable | in_where):
            message = "nothing here varies with {}; define the function's argument in `where`"
            raise UnreadTerm(message, variable.node)
        others_in_where = (in_body & in_where) - in_variable
        if in_variable & in_where and others_in_where:
            message = "{} is in `where`, so the others there cannot vary with it; make it a symbol"
            raise UnreadTerm(message, variable.node)
        body = Term("derivative", node, (body, variable))
    return _not_too_deep(body)


def integral(reader: Reader) -> Term | None:
    if not (node := reader.take_if("∫")):
        return None
    if rows.spelt(reader.rest[:2]) != "_^":
        raise UnreadTerm("{} has no limits, and so no value; write both, as in _0^1", node)
    *named, below = rows.split(reader.take_subscript(), lambda each: each.shows == "=")
    above = rows.argument(reader.take())
    limits = series.limit(reader, below, node), series.limit(reader, above, node)
    rest = reader.rest
    end = _differential(rest)
    if end is None:
        raise UnreadTerm("{} has no dx to end it", node)
    reader.index += end + 1
    keys = reader.match(reader.symbols)
    variable = keys[0] if keys else shown.key(reader.rest[:1])
    if any(shown.key(each) != variable for each in named):  # as in ∫_{x=a}
        raise UnreadTerm("the limits of {} are for another variable than its own", node)
    reader.index += len(variable)
    # One of the author's symbols keeps its name, so that what `where` defines varies with it.
    if keys and reader.symbols[variable].startswith("#"):
        name = reader.symbols[variable]
        body = reader.within(rest[:end], node)
    else:
        with reader.binding(variable) as name:
            body = reader.within(rest[:end], node)
    return _not_too_deep(Term("∫ over", node, (*limits, body), name))


def _differential(row: Row) -> int | None:
    """The index of the d that ends an integral. The d of any integral within it is passed over."""
    inner = 0
    for index, node in rows.outermost(row):
        if shown.relation(node):
            break
        if node.shows == "∫":
            inner += 1
        elif node.shows == "d" and row[index + 1 :] and rows.unstyled(row[index + 1]).isalpha():
            if not inner:
                return index
            inner -= 1
    return None


def _not_too_deep(term: Term) -> Term:
    def depth(each: Term) -> int:
        below = max(map(depth, each.operands), default=0)
        return below + 1 if each.operation == term.operation else below

    if depth(term) > MAX_DEPTH:
        raise UnreadTerm(f"{{}} is over the limit of {MAX_DEPTH} within each other", term.node)
    return term
