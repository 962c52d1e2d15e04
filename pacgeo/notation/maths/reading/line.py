"""A whole line as it is printed: a name, chains of relations, and the conditions after them."""

from collections.abc import Iterator

from pacgeo.notation.maths import shown, terms
from pacgeo.notation.maths.reading import calls, conditions, dots, grammar, names, rows, unread
from pacgeo.notation.maths.reading.reader import Reader, Vocabulary
from pacgeo.notation.maths.terms import Link, Term, UnreadTerm
from pacgeo.notation.maths.tree import Node, Row

RESULT = "result"  # the name of what a Formula's function gives

_DEFINING = ("≡", "≜", "≔")


def of_formula(row: Row, vocabulary: Vocabulary) -> list[Link]:
    """A link from each side to the function's result."""
    reader = _reader(row, vocabulary)
    name = names.take(reader)
    start = reader.next.start
    sides = [(start, reader.sum(), reader.last.end)]
    while _relation(reader):
        if _relation(reader) != "=":
            message = (
                "each side of a Formula has its function's value, and {} says less; use ForAll"
            )
            raise UnreadTerm(message, reader.next)
        sides.append((reader.take().start, reader.sum(), reader.last.end))
    if not _at_an_end(reader):
        reader.expect("")
    _skip_punctuation(reader)
    narrowing = (conditions.read(reader, of_a_line=True),) if reader.rest else ()
    result = Term("symbol", row[0], name=RESULT)
    links = [Link(side, "=", result, at, end, narrowing) for at, side, end in sides]
    return _finished(links, reader, name)


def of_statements(row: Row, vocabulary: Vocabulary) -> list[Link]:
    """Each link of the chains in `row`, which breaks and punctuation set apart."""
    reader, links = _reader(row, vocabulary), []
    while _skip_punctuation(reader):
        chain = list(_chain(reader))
        if not _at_an_end(reader):
            reader.expect("")
        narrowing = tuple(_conditions(reader))
        links += [link._replace(conditions=narrowing) for link in chain]
    return _finished(links, reader, ())


def _reader(row: Row, vocabulary: Vocabulary) -> Reader:
    """With each way to write "is defined as" made an = that keeps its text."""
    nodes: list[Node] = []
    for node in row:
        if node.shows == "=" and nodes and nodes[-1].shows == ":":
            node = node._replace(start=nodes.pop().start)
        nodes.append(node._replace(shows="=") if node.shows in _DEFINING else node)
    reader = grammar.reader_of(shown.unbroken(nodes), vocabulary)
    calls.refuse_those_in_where(reader)
    return reader


def _relation(reader: Reader) -> str:
    return shown.relation(reader.next).replace("≈", "")


def _chain(reader: Reader) -> Iterator[Link]:
    start, left = reader.next.start, reader.sum()
    if not _relation(reader):
        if not conditions.is_punctuation(reader.next):
            reader.expect("")
        whole = reader.last._replace(start=start)
        raise UnreadTerm("{} states nothing; ForAll takes =, <, ≤, > or ≥", whole)
    while relation := _relation(reader):
        sign, right = reader.take(), reader.sum()
        yield Link(left, relation, right, sign.start, reader.last.end)
        left = right


def _at_an_end(reader: Reader) -> bool:
    return conditions.is_punctuation(reader.next) or conditions.begins(reader)


def _skip_punctuation(reader: Reader) -> bool:
    """Whether anything is left."""
    while conditions.is_punctuation(reader.next):
        reader.take()
    return bool(reader.rest)


def _conditions(reader: Reader) -> Iterator[Term]:
    """What brackets or words make a condition. A bare x > 0 is one more claim."""
    while _skip_punctuation(reader):
        rest = reader.rest
        end = next((at for at, node in rows.outermost(rest) if node.kind == "newline"), len(rest))
        if conditions.word(reader.next) == "and":  # and one more claim
            reader.take()
            return
        if reader.next.shows == "(" and conditions.begins(reader):
            end = (rows.closing(rest, 0) or len(rest)) + 1
        elif not (conditions.begins(reader) or _counts(rest[:end])):
            return
        reader.index += len(rest[:end])
        yield conditions.read(reader.of(rest[:end], rest[0]), of_a_line=True)


def _counts(row: Row) -> bool:
    """i = 1, …, n"""
    return any(rows.spelt(part) == "…" for part in rows.at_commas(row))


def _finished(links: list[Link], reader: Reader, name: Row) -> list[Link]:
    free = names.in_order(reader.formula.free, name)
    finished = []
    for link in links:
        left, right, *narrowing = map(dots.resolved, link.terms)
        unbound = terms.unbound(left, right)
        own = [term for term in free if term.name in unbound]
        for term in free:
            indexes = any(terms.index_uses(term.name, left, right))
            if (term in own and not indexes) or not _is_ever_used(term, links):
                raise _not_an_index(term, left, right)
        # A condition on an index that this link lacks says nothing about it.
        others = {term.name for term in free if term not in own}
        narrowing = [each for each in narrowing if others.isdisjoint(terms.unbound(each))]
        link = link._replace(left=left, right=right, conditions=tuple(narrowing))
        finished.append(link._replace(free=tuple(term.name for term in own)))
    names.require_same_indices(name, reader)
    return finished


def _is_ever_used(letter: Term, links: list[Link]) -> bool:
    return any(any(terms.index_uses(letter.name, link.left, link.right)) for link in links)


def _not_an_index(letter: Term, *sides: Term) -> UnreadTerm:
    entries = (each for each in terms.walk(*sides) if each.operation == "entry")
    if any(letter.name in terms.names(*each.operands[1:]) for each in entries):
        message = "nothing says how far the index {} runs; declare it, or use it alone as an index"
        return UnreadTerm(message, letter.node)
    return unread.undeclared(letter.node)
