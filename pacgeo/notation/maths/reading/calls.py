"""Functions: those that TeX has names for, and the author's own.

Adds "call", whose name is the function's, and "slope", the derivative of a call by its argument.
"""

from collections.abc import Iterator

from pacgeo.notation.maths import shown, tree
from pacgeo.notation.maths.reading import rows, unread
from pacgeo.notation.maths.reading.reader import BIG_OPERATORS, Reader, Vocabulary
from pacgeo.notation.maths.shown import Key
from pacgeo.notation.maths.terms import BRACKETS, FUNCTIONS, INVERSES, LOGARITHMS, Term, UnreadTerm
from pacgeo.notation.maths.tree import Node, Row

BUILT_IN = {*FUNCTIONS, "min", "max"}

_PRIMES = {"′": 1, "″": 2}
_BY_CUSTOM = ("f", "g", "F", "Γ", "Φ")
_MOVE_IT = (
    r"{} would multiply its bracket; if that is meant write \cdot, and if not move it from `where` "
    "to `functions`"
)
_UNCLEAR_REACH = "how far {} reaches is unclear; put its argument, and no more, in brackets"
_ENDS_AN_ARGUMENT = ("*", "/", *BIG_OPERATORS, *BUILT_IN)


def declared(reader: Reader) -> Term | None:
    """f(a, b), f(x; θ) and f′(x), unless a longer symbol, such as f(x) in `where`, stands here."""
    functions = reader.vocabulary.functions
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


def refuse_functions_in_where(reader: Reader) -> None:
    """Refuse a symbol of `where` that is used as a function: L(w) would be read as L times w."""
    vocabulary, whole = reader.vocabulary, reader.formula.row
    all_rows = [whole, *(node.parts for node in tree.walk(whole) if node.parts)]
    for key, name in vocabulary.symbols.items():
        if name not in vocabulary.defined:
            continue
        uses = [use for row in all_rows for use in _uses(key, row, vocabulary)]
        if _is_a_function_by_custom(key) and uses and all(bracketed for _, bracketed in uses):
            first_place, _ = uses[0]
            raise UnreadTerm(_MOVE_IT, first_place)
        if name in vocabulary.axes:
            continue  # an array's bracket holds its indices
        for place, bracketed in uses:
            if all(shown.key(each) in vocabulary.symbols for each in _arguments(bracketed)):
                raise UnreadTerm(_MOVE_IT + ", or declare it with its bracket", place)


def _is_a_function_by_custom(key: Key) -> bool:
    """Whether a symbol is a letter such as f or Γ, or an upright word."""
    match key:
        case (str(sign),):
            return sign in _BY_CUSTOM or len(sign) > 1
    return False


def _uses(key: Key, row: Row, vocabulary: Vocabulary) -> Iterator[tuple[Node, Row]]:
    """Each place of a symbol, outside any longer symbol, with what a bracket after it holds."""
    keys, at = shown.key(row), 0
    while at < len(row):
        here = [each for each in vocabulary.symbols if keys[at : at + len(each)] == each]
        if not here:
            at += 1
            continue
        longest = max(here, key=len)
        end = at + len(longest)
        if longest == key:
            is_bracket = rows.spelt(row[end : end + 1]) in BRACKETS
            closing = rows.closing(row[end:]) if is_bracket else None
            bracketed = row[end + 1 : end + closing] if closing else ()
            yield rows.spanning(row[at:end]), bracketed
        at = end


def _primes(reader: Reader) -> int:
    """Take the primes after a function's name, and count them."""
    count = 0
    while True:
        signs = rows.argument(reader.next) if reader.next.shows == "^" else [reader.next]
        if not signs or any(sign.shows not in _PRIMES for sign in signs):
            return count
        count += sum(_PRIMES[sign.shows] for sign in signs)
        reader.take()


def _arguments(row: Row) -> list[Row]:
    """`row` cut at commas and semicolons, and at a bar with no partner, as in p(x | θ)."""
    signs = [node.shows for _, node in rows.outermost(row)]
    lone_bars = [bar for bar in ("|", "‖", "∥") if signs.count(bar) == 1]
    separators = {",", ";", "∣", *lone_bars}
    return rows.split(row, lambda node: node.shows in separators)


def built_in(reader: Reader) -> Term | None:
    """sin x, log₂ n, sin² x, sin⁻¹ x and max(a, b)."""
    if reader.next.shows not in BUILT_IN:
        return None
    node = reader.take()
    name = node.shows
    if name in ("min", "max"):
        return _extreme(reader, node)
    base = exponent = None
    if name == "log" and (lowered := reader.take_if("_")):
        base = reader.argument(lowered)
    if raised := reader.take_if("^"):
        if rows.spelt(rows.argument(raised)) != "-1":
            exponent = reader.argument(raised)
        elif f"arc{name}" in INVERSES:
            name = f"arc{name}"
        else:
            raise unread.both_ways(node._replace(end=raised.end))
    argument = operand(reader, node)
    term = Term(name, node, (argument, base) if base else (argument,))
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
    """A function's argument: what is in brackets, or the numbers and symbols side by side."""
    if reader.next.shows in BRACKETS:
        term = reader.atom()
        after = reader.next.shows
        if after in ("^", "!") or (after == "(" and function.shows in LOGARITHMS):
            raise UnreadTerm(_UNCLEAR_REACH, function)  # sin(x)², and ln(a)(b)
        return term
    term = reader.signed()
    while reader.next.shows not in _ENDS_AN_ARGUMENT and reader.factor_follows():
        is_plain = reader.match(reader.symbols) or rows.unstyled(reader.next)
        is_a_call = reader.match(reader.vocabulary.functions)
        node, factor = reader.next, reader.power()
        is_exponential = factor.operation == "^" and factor.operands[0].name == "e"
        if is_a_call or is_exponential or not is_plain:
            raise UnreadTerm(_UNCLEAR_REACH, function)  # sin x f(x), ln x eˣ and ln x (1 + y)
        term = Term("times", node, (term, factor))
    return term
