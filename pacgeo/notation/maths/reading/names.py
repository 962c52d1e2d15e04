"""The name with which a Formula may begin, such as the ŷ_j of ŷ_j = …. It has no value to check."""

from itertools import takewhile

from pacgeo.notation.maths import shown, tree
from pacgeo.notation.maths.reading import calls, chance, indices, rows, unread
from pacgeo.notation.maths.reading.reader import Reader
from pacgeo.notation.maths.shown import Key
from pacgeo.notation.maths.terms import BRACKETS, Term, UnreadTerm
from pacgeo.notation.maths.tree import Node, Row

_ARROWS = ("←", "⟵")
_OPERATIONS = (*calls.BUILT_IN, "frac", "sqrt", "binom", "tr", "det")


def take(reader: Reader) -> Row:
    """Take the name and the = or ← after it, if the formula has one, and return the name."""
    for cut, node in rows.outermost(reader.rest):
        if node.shows in _ARROWS or (shown.relation(node) == "=" and _is_name(reader, cut)):
            name = reader.rest[:cut]
            reader.index += cut + 1
            return name
        if shown.relation(node) == "≈":
            raise unread.error([node])
        if shown.relation(node):
            break
    return ()


def in_order(free: dict[Key, Term], name: Row) -> list[Term]:
    """The free indices in the order of the name, and then any that the name lacks."""
    superscripts_first = sorted(name, key=lambda node: node.shows != "^")  # x^{(i)}_j has i first
    letters = [shown.key([node]) for node in tree.walk(superscripts_first)]
    return [free[key] for key in dict.fromkeys([*letters, *free]) if key in free]


def require_same_indices(name: Row, reader: Reader) -> None:
    """Refuse y_{i+1} = 2x_i and y_j = 2x_i, which do not say what the function's entry i is."""
    free = reader.formula.free.keys()
    not_in_the_name = free - {shown.key([node]) for node in tree.walk(name)}
    for script in (node for node in name if node.shows == "_"):
        below = rows.argument(script)
        letters = {shown.key([node]) for node in below if rows.is_letter(node)}
        is_shifted = letters & free and any(node.shows in shown.SIGNS for node in below)
        unknown = letters - free - reader.symbols.keys()
        is_another = len(below) == 1 and unknown and not_in_the_name
        if is_shifted or is_another:
            message = "the index of {} is not the one that the formula leaves free; make them one"
            raise UnreadTerm(message, rows.spanning(name))


def _is_name(reader: Reader, length: int) -> bool:
    """Whether the next `length` nodes are one undeclared symbol, with any scripts and arguments."""
    outer = [node for _, node in rows.outermost(reader.rest[:length])]
    head = list(takewhile(rows.is_letter, outer)) or outer[:1]
    tail = outer[len(head) :]
    if not head or any(node.shows not in (*rows.SCRIPTS, *BRACKETS) for node in tail):
        return False
    if head[0].shows in _OPERATIONS or head[0].kind == "environment":
        return False
    if not (head[0].shows.isalpha() or head[0].kind == "text"):
        return False
    if len(head) == 1 and any(_is_next_step(script, reader) for script in tail):
        return True
    vocabulary = reader.vocabulary
    if reader.match(vocabulary.functions) or indices.aliased(reader) or chance.begins(reader):
        return False
    if len(head) > 1:  # MSE, unless it is a product
        return not any(shown.key([node]) in vocabulary.symbols for node in head)
    declared = reader.match(vocabulary.symbols)
    if not declared:
        return True
    longest = declared[0]
    name = vocabulary.symbols[longest]
    if name in ("e", "π"):  # e = … names something, and e^x = … does not
        return rows.spelt(tail[:1]) != "^"
    # Where x is a number, x₁ and x′ are other symbols.
    return name not in vocabulary.axes and reader.rest[len(longest)].shows in ("_", "′")


def _is_next_step(script: Node, reader: Reader) -> bool:
    """Whether `script` is the (t+1) of an update, where x^{(t)} is a symbol and t is not."""
    above = rows.exponent(script)
    if len(above) != 5 or rows.spelt([above[0], *above[2:]]) != "(+1)":
        return False
    step = shown.key([above[1]])
    if step in reader.symbols or any(len(key) > 1 for key in reader.match(reader.symbols)):
        return False
    return any(shown.holds(key, step[0]) for key in reader.symbols)
