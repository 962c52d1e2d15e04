"""Functions: those that TeX has names for, and the author's own.

Adds "call", whose name is the function's, and "slope", the derivative of a call by its argument.
"""

from collections.abc import Iterator

from pacgeo.notation.maths import shown, tree
from pacgeo.notation.maths.reading import rows, unread
from pacgeo.notation.maths.reading.reader import BIG_OPERATORS, Reader, Vocabulary
from pacgeo.notation.maths.shown import Key
from pacgeo.notation.maths.terms import (
    BRACKETS,
    INVERSES,
    LOGARITHMS,
    TRIGONOMETRIC,
    Term,
    UnreadTerm,
)
from pacgeo.notation.maths.tree import Node, Row

BUILT_IN = {*LOGARITHMS, *TRIGONOMETRIC, *INVERSES, "exp", "min", "max"}

_PRIMES = {"′": 1, "″": 2}
_BY_CUSTOM = ("f", "g", "F", "Γ", "Φ")
_MOVE_IT = "{} would multiply its bracket; move it from `where` to `functions`"


def declared(reader: Reader) -> Term | None:
    """f(a, b), f(x; θ) and f′(x). A longer symbol, such as f(x) in `where`, comes first."""
    functions = reader.formula.vocabulary.functions
    keys, symbols = reader.match(functions), reader.match(reader.symbols)
    if not keys or (symbols and len(symbols[0]) >= len(keys[0])):
        return None
    node = rows.spanning(reader.rest[: len(keys[0])])
    reader.index += len(keys[0])
    order = _primes(reader)
    if reader.next.shows not in BRACKETS:
        raise UnreadTerm("{} is a function, so its arguments must follow it in brackets", node)
    arguments = tuple(reader.within(each, node) for each in _arguments(reader.take_bracketed()))
    if reader.last.shows == "]" and reader.next.shows == "^":  # E[X]²
        raise unread.both_ways(node._replace(end=reader.next.end), "add brackets")
    if order and (order > 2 or len(arguments) > 1):
        raise UnreadTerm("{} can have two primes at most, and only with one argument", node)
    term = Term("call", node, arguments, functions[keys[0]])
    for _ in range(order):
        term = Term("slope", node, (term,))
    return term


def refuse_those_in_where(reader: Reader) -> None:
    """With Γ or L in `where`, Γ(2x) and L(w) would be read as products."""
    vocabulary, whole = reader.formula.vocabulary, reader.formula.row
    all_rows = [whole, *(node.parts for node in tree.walk(whole) if node.parts)]
    for key, name in vocabulary.symbols.items():
        if name not in vocabulary.defined:
            continue
        uses = [use for row in all_rows for use in _uses(key, row, vocabulary)]
        sign = key[0] if len(key) == 1 and isinstance(key[0], str) else ""
        is_by_custom = sign in _BY_CUSTOM or len(sign) > 1
        if is_by_custom and uses and all(bracketed for _, bracketed in uses):
            raise UnreadTerm(_MOVE_IT, uses[0][0])
        for node, bracketed in uses:
            parts = [shown.key(each) for each in _arguments(bracketed)]
            if name not in vocabulary.axes and all(part in vocabulary.symbols for part in parts):
                raise UnreadTerm(_MOVE_IT + ", or declare it with its bracket", node)


def _uses(key: Key, row: Row, vocabulary: Vocabulary) -> Iterator[tuple[Node, Row]]:
    """Each place of a symbol that is in no longer one, and what a bracket after it holds."""
    keys, at = shown.key(row), 0
    while at < len(row):
        here = [each for each in vocabulary.symbols if keys[at : at + len(each)] == each]
        longest = max(here, key=len, default=None)
        end = at + len(longest or [None])
        if longest == key:
            is_bracket = rows.spelt(row[end : end + 1]) in BRACKETS
            closing = rows.closing(row, end) if is_bracket else None
            yield rows.spanning(row[at:end]), row[end + 1 : closing] if closing else ()
        at = end


def _primes(reader: Reader) -> int:
    count = 0
    while True:
        signs = rows.argument(reader.next) if reader.next.shows == "^" else [reader.next]
        if not signs or any(sign.shows not in _PRIMES for sign in signs):
            return count
        count += sum(_PRIMES[sign.shows] for sign in signs)
        reader.take()


def _arguments(row: Row) -> list[Row]:
    """A bar parts them too, as in p(x | θ), if it has no fellow."""
    signs = [node.shows for _, node in rows.outermost(row)]
    partings = {",", ";", "∣", *(bar for bar in ("|", "‖", "∥") if signs.count(bar) == 1)}
    return rows.split(row, lambda node: node.shows in partings)


def built_in(reader: Reader) -> Term | None:
    if reader.next.shows not in BUILT_IN:
        return None
    node = reader.take()
    name = node.shows
    if name in ("min", "max"):
        return _extreme(reader, node)
    base = (reader.argument(reader.take()),) if (name, reader.next.shows) == ("log", "_") else ()
    raised = reader.take() if reader.next.shows == "^" else None
    if raised and rows.spelt(rows.argument(raised)) == "-1":
        if (name := f"arc{name}") not in INVERSES:
            raise unread.both_ways(node._replace(end=raised.end))
        raised = None
    exponent = raised and reader.argument(raised)
    term = Term(name, node, (operand(reader, node), *base))
    return Term("^", node, (term, exponent)) if exponent else term


def _extreme(reader: Reader, node: Node) -> Term:
    listed = reader.next.shows in BRACKETS
    operands = reader.fenced(reader.take(), len(reader.row)) if listed else ()
    if len(operands) < 2:
        raise UnreadTerm("{} takes values in brackets, with commas between", node)
    for each in operands:
        if each.operation == "number" and "," in each.node.text.replace("{,}", ""):
            raise UnreadTerm("{} is one number or two; write {,} or add a space", each.node)
    return Term(node.shows, node, operands)


def operand(reader: Reader, function: Node) -> Term:
    """What is in brackets, or else the numbers and symbols that stand side by side."""
    if reader.next.shows in BRACKETS:
        term = reader.atom()
        doubtful = reader.next.shows in ("^", "!") or (
            reader.next.shows == "(" and function.shows in LOGARITHMS
        )
    else:
        term, doubtful = reader.signed(), False
        while not doubtful and reader.next.shows not in ("*", "/", *BIG_OPERATORS, *BUILT_IN):
            if not reader.factor_follows():
                break
            is_plain = reader.match(reader.symbols) or rows.unstyled(reader.next)
            doubtful = not is_plain or bool(reader.match(reader.formula.vocabulary.functions))
            term = Term("times", reader.next, (term, reader.power()))
    if doubtful:
        message = "how far {} reaches is unclear; put its argument, and no more, in brackets"
        raise UnreadTerm(message, function)
    return term
