"""A whole line as it is printed: a name, chains of relations, and the conditions after them."""

from collections.abc import Iterator
from itertools import takewhile

from pacgeo.notation.maths import shown, terms
from pacgeo.notation.maths.reading import calls, conditions, dots, grammar, names, rows, unread
from pacgeo.notation.maths.reading.reader import Reader, Vocabulary
from pacgeo.notation.maths.terms import Link, Term, UnreadTerm
from pacgeo.notation.maths.tree import Node, Row

RESULT = "result"  # the name of what a Formula's function gives

_DEFINING = ("≡", "≜", "≔")
_THEREFORE = ("∴", "→", "⟶", "⇒", "⟹", "⇔", "⟺")  # at the start of a line they claim nothing
_SAYS_LESS = "each side of a Formula has its function's value, and {} says less; use ForAll"


def of_formula(row: Row, vocabulary: Vocabulary, tolerance: float) -> list[Link]:
    """A link from each side to the function's result."""
    if tolerance:  # which then holds for = and ≈ alike
        row = [node._replace(shows="=") if node.shows == "≈" else node for node in row]
    reader = _reader(row, vocabulary)
    name = names.take(reader)
    start = reader.next.start
    side = reader.sum()
    sides = [(side, start, reader.last.end)]
    while relation := shown.exact_relation(reader.next):
        if relation != "=":
            raise UnreadTerm(_SAYS_LESS, reader.next)
        start = reader.take().start
        side = reader.sum()
        sides.append((side, start, reader.last.end))
    _expect_end_of_chain(reader)
    _skip_punctuation(reader)
    narrowing = (conditions.read(reader, of_a_line=True),) if reader.rest else ()
    result = Term("symbol", row[0], name=RESULT)
    relation = "≈" if tolerance else "="
    links = [Link(side, relation, result, a, b, narrowing, (), tolerance) for side, a, b in sides]
    return _finished(links, reader, name)


def of_statements(row: Row, vocabulary: Vocabulary, tolerance: float) -> list[Link]:
    """Each link of the chains in `row`, which breaks and punctuation set apart."""
    reader, links = _reader(row, vocabulary), []
    while _skip_punctuation(reader):
        chain = list(_chain(reader, tolerance))
        _expect_end_of_chain(reader)
        narrowing = tuple(_conditions(reader))
        links += [link._replace(conditions=narrowing) for link in chain]
    return _finished(links, reader, ())


def _reader(row: Row, vocabulary: Vocabulary) -> Reader:
    """A reader of `row`, in which :=, ≡ and the other ways to say "is defined as" show as =."""
    nodes: list[Node] = []
    for node in row:
        if node.shows in _THEREFORE and _at_a_line_start(nodes) and len(row) > 1:
            continue
        if node.shows == "=" and nodes and nodes[-1].shows == ":":
            node = node._replace(start=nodes.pop().start)
        nodes.append(node._replace(shows="=") if node.shows in _DEFINING else node)
    reader = grammar.reader_of(conditions.trimmed(shown.unbroken(nodes)) or row, vocabulary)
    calls.refuse_functions_in_where(reader)
    return reader


def _at_a_line_start(before: Row) -> bool:
    gap = list(takewhile(shown.is_break, reversed(before)))
    return len(gap) == len(before) or any(node.kind == "newline" for node in gap)


def _chain(reader: Reader, tolerance: float) -> Iterator[Link]:
    relation_at = shown.relation if tolerance else shown.exact_relation
    start, left = reader.next.start, reader.sum()
    if not relation_at(reader.next):
        if not conditions.is_punctuation(reader.next):
            reader.expect_end()
        whole = reader.last._replace(start=start)
        if _skip_punctuation(reader) and (error := unread.thing(reader.rest)):
            raise error
        raise UnreadTerm("{} states nothing; ForAll takes =, <, ≤, > or ≥", whole)
    while relation := relation_at(reader.next):
        sign, right = reader.take(), reader.sum()
        allowed = tolerance if relation == "≈" else 0
        yield Link(left, relation, right, sign.start, reader.last.end, tolerance=allowed)
        left = right


def _expect_end_of_chain(reader: Reader) -> None:
    if not (conditions.is_punctuation(reader.next) or conditions.begins(reader)):
        reader.expect_end()


def _skip_punctuation(reader: Reader) -> bool:
    """Take any punctuation that comes next, and say whether anything is left after it."""
    while conditions.is_punctuation(reader.next):
        reader.take()
    return bool(reader.rest)


def _conditions(reader: Reader) -> Iterator[Term]:
    """The conditions after a chain. Brackets, words or ≠ mark them; x > 0 is one more claim."""
    while _skip_punctuation(reader):
        if conditions.word(reader.next) == "and":  # and one more claim
            reader.take()
            return
        rest = reader.rest
        line_end = rows.find(rest, lambda node: node.kind == "newline")
        row = rest[:line_end]
        if not conditions.begins(reader):
            if not (_is_counting(row) or any(node.shows == "≠" for node in row)):
                return
        elif reader.next.shows == "(":
            closing = rows.closing(rest)
            row = rest[: closing + 1] if closing else rest
        reader.index += len(row)
        yield conditions.read(reader.of(row, rest[0]), of_a_line=True)


def _is_counting(row: Row) -> bool:
    """Whether `row` is like i = 1, …, n, which is a condition even with no word before it."""
    return any(rows.spelt(part) == "…" for part in rows.at_commas(row))


def _finished(links: list[Link], reader: Reader, name: Row) -> list[Link]:
    """`links` with their dots made series, and each with the free indices that it has."""
    free = names.in_order(reader.formula.free, name)
    finished = []
    for link in links:
        left, right, *narrowing = map(dots.resolved, link.terms)
        unbound = terms.unbound(left, right)
        for letter in free:
            is_stray = letter.name in unbound and not _is_an_index(letter, left, right)
            is_ever_an_index = any(_is_an_index(letter, each.left, each.right) for each in links)
            if is_stray or not is_ever_an_index:
                raise _not_an_index(letter, left, right)
        own = tuple(letter.name for letter in free if letter.name in unbound)
        # A condition on an index that this link lacks says nothing about it.
        lacking = {letter.name for letter in free} - unbound
        kept = tuple(each for each in narrowing if lacking.isdisjoint(terms.unbound(each)))
        finished.append(link._replace(left=left, right=right, conditions=kept, free=own))
    names.require_same_indices(name, reader)
    return finished


def _is_an_index(letter: Term, *sides: Term) -> bool:
    return any(terms.index_uses(letter.name, *sides))


def _not_an_index(letter: Term, *sides: Term) -> UnreadTerm:
    entries = (each for each in terms.walk(*sides) if each.operation == "entry")
    if any(letter.name in terms.names(*each.operands[1:]) for each in entries):
        message = "nothing says how far the index {} runs; declare it, or use it alone as an index"
        return UnreadTerm(message, letter.node)
    return unread.undeclared(letter.node)
