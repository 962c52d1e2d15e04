"""E, Pr, Var, Cov, SD and Corr.

Each comes to an "expectation", whose operands are a body and the condition that it is given.
"""

from collections.abc import Callable

from pacgeo.notation.maths import shown, terms
from pacgeo.notation.maths.reading import events, rows, unread
from pacgeo.notation.maths.reading.reader import Reader
from pacgeo.notation.maths.terms import BRACKETS, Term, UnreadTerm
from pacgeo.notation.maths.tree import Node, Row

_NAMES = {
    **{"E": "E", "V": "Var", "Var": "Var", "var": "Var", "SD": "SD"},
    **dict.fromkeys(["P", "p", "Pr", "Prob"], "Pr"),
    **{"Cov": "Cov", "cov": "Cov", "Corr": "Corr", "corr": "Corr"},
}
_LONGEST = max(map(len, _NAMES))


def named(reader: Reader) -> Term | None:
    """An operator that is spelt in several letters, any of which might be a symbol too."""
    return operator(reader) if _name(reader)[1] > 1 else None


def begins(reader: Reader) -> bool:
    return bool(_name(reader)[0]) and rows.spelt(reader.rest[1:2]) != "="


def operator(reader: Reader) -> Term | None:
    name, length = _name(reader)
    if not name:
        return None
    node = rows.spanning(reader.rest[:length])
    reader.index += length
    over = _subscript(reader, node)
    power = reader.argument(reader.take()) if reader.next.shows == "^" else None
    if reader.next.shows in BRACKETS:
        row, given = _at_the_bar(reader.take_bracketed())
        node = node._replace(end=reader.last.end)
        parts = _bracketed(reader, name, row, node)
    else:
        given, parts = None, [_unbracketed(reader, name, node)]
    tests = [] if given is None else [events.read(reader, given, node)]
    tests += _held(reader, over, [*parts, *tests], node)
    term = _reduced(name, parts, Term("and", node, tuple(tests)), node)
    return Term("^", node, (term, power)) if power else term


def _name(reader: Reader) -> tuple[str, int]:
    """The operator that comes next, and how many nodes spell it."""
    if not reader.vocabulary.random:
        return "", 0
    rest = reader.rest
    for length in range(min(_LONGEST, len(rest) - 1), 0, -1):
        spelt = rows.spelt_unstyled(rest[:length])
        is_applied = rest[length].shows in (*BRACKETS, "_", "^")
        if spelt in _NAMES and (is_applied or (length == 1 and spelt not in "PpV")):
            return _NAMES[spelt], length
    return "", 0


def _subscript(reader: Reader, node: Node) -> set[str]:
    """The random symbols under an operator. A law after ∼ is passed over, as the card says."""
    vocabulary, names = reader.vocabulary, set[str]()
    below, _ = _at_the_bar(reader.take_subscript())
    if len(below) == 1 and below[0].shows == "substack":
        below = rows.argument(below[0])
    parts = rows.split(below, lambda each: each.shows == "," or each.kind == "newline")
    for part in filter(None, parts):
        part = part[: rows.find(part, lambda each: each.shows == "∼")]
        for each in rows.at_commas(part[1:-1]) if rows.is_bracketed(part) else [part]:
            name = reader.symbols.get(shown.key(each), "")
            if name not in vocabulary.random and name not in vocabulary.parameters:
                message = "{} is no random symbol, nor a parameter of a law; declare it as one"
                raise UnreadTerm(message, rows.spanning(each or [node]))
            names |= vocabulary.random.get(name, set())
    return names


def _at_the_bar(row: Row) -> tuple[Row, Row | None]:
    """`row` before and after the bar that means "given", which no other bar closes."""
    bars = [at for at, node in rows.outermost(row) if node.shows in ("|", "∣")]
    is_open = False
    for count, at in enumerate(bars):
        follows_a_sign = row[at - 1].shows in "+-*/,|≠" or shown.relation(row[at - 1])
        follows_a_term = at > 0 and not follows_a_sign
        follows_a_term |= at - 1 in bars and not is_open
        is_odd_one = follows_a_term and not is_open and (len(bars) - count) % 2 == 1
        if row[at].shows == "∣" or is_odd_one:
            return row[:at], row[at + 1 :]
        is_open = not is_open
    return row, None


def _bracketed(reader: Reader, name: str, row: Row, node: Node) -> list[Term]:
    if name == "Pr":
        event = events.read(reader, row, node)
        outcomes = (each for each in terms.walk(event) if each.operation == "same")
        if terms.names(*outcomes) & reader.vocabulary.continuous:
            raise UnreadTerm("{} is a density; declare it in `functions`", node)
        return [Term("indicator", node, (event,))]
    parts = [reader.within(each, node) for each in rows.at_commas(row)]
    if len(parts) != (2 if name in ("Cov", "Corr") else 1):
        raise UnreadTerm("{} takes one quantity, or two for a covariance", node)
    if name == "E" and reader.next.shows == "^" and parts[0].operation in ("+", "-"):
        raise unread.both_ways(node._replace(end=reader.next.end), "add brackets")  # E(X − μ)²
    return parts


def _unbracketed(reader: Reader, name: str, node: Node) -> Term:
    """The XY of E XY, which ends at the next operator."""
    if name not in ("E", "Var"):
        raise UnreadTerm("{} needs brackets after it", node)
    term = reader.power()
    while reader.factor_follows() and not begins(reader):
        term = Term("times", reader.next, (term, reader.power()))
    return term


def _held(reader: Reader, over: set[str], within: list[Term], node: Node) -> list[Term]:
    """E_X averages over X alone, so the other random symbols keep their values."""
    random = reader.vocabulary.random
    drawn = {each for name in terms.to_draw(*within) & random.keys() for each in random[name]}
    given = terms.to_draw(*within[1:])
    others = sorted(drawn - over - given) if over else []
    return [events.same(Term("symbol", node, name=name)) for name in others]


def _reduced(name: str, parts: list[Term], test: Term, node: Node) -> Term:
    def mean(body: Term) -> Term:
        return Term("expectation", node, (body, test))

    def covariance(one: Term, other: Term) -> Term:
        left, right = (Term("-", node, (each, mean(each))) for each in (one, other))
        if one is other:  # so that its mean is found once
            right = left
        return mean(Term("times", node, (left, Term("transpose", node, (right,)))))

    def deviation(quantity: Term) -> Term:
        return Term("sqrt", node, (covariance(quantity, quantity),))

    def correlation(one: Term, other: Term) -> Term:
        both = Term("times", node, (deviation(one), deviation(other)))
        return Term("/", node, (covariance(one, other), both))

    reductions: dict[str, Callable[..., Term]] = {
        **{"E": mean, "Pr": mean, "Var": lambda quantity: covariance(quantity, quantity)},
        **{"Cov": covariance, "SD": deviation, "Corr": correlation},
    }
    return reductions[name](*parts)


def indicator(reader: Reader) -> Term | None:
    """The indicator of an event, as in I_A and 𝟙[A ∩ B]."""
    node, after = reader.next, reader.rest[1:]
    is_one = rows.unstyled(node) == "I" or (node.parts and rows.unstyled(node) == "1")
    if not (reader.vocabulary.events and is_one and rows.spelt(after[:1]) in (*BRACKETS, "_")):
        return None
    reader.take()
    row = reader.take_subscript() or reader.take_bracketed()
    return Term("indicator", node, (events.read(reader, row, node),))
