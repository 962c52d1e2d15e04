"""A whole line as it is printed: a name, chains of relations, and the conditions after them."""

from collections.abc import Iterator
from itertools import pairwise

from pacgeo.notation.maths import shown, terms, tree
from pacgeo.notation.maths.reading import calls, conditions, dots, grammar, indices, rows, unread
from pacgeo.notation.maths.reading.reader import Reader, Vocabulary
from pacgeo.notation.maths.shown import Key
from pacgeo.notation.maths.terms import Link, Term, UnreadTerm
from pacgeo.notation.maths.tree import Node, Row

RESULT = "result"  # the name of what a Formula's function gives

_DEFINING = ("≡", "≜", "≔")
_ARROWS = ("←", "⟵")
_BY_CUSTOM = ("f", "g", "F", "Γ", "Φ")


def of_formula(row: Row, vocabulary: Vocabulary) -> list[Link]:
    """A link from each side to the function's result."""
    reader = _reader(row, vocabulary)
    name = _name(reader)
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
    narrowing = (conditions.read(reader),) if reader.rest else ()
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
    return grammar.reader_of(shown.unbroken(nodes), vocabulary)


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
        yield conditions.read(reader.of(rest[:end], rest[0]))


def _counts(row: Row) -> bool:
    """i = 1, …, n"""
    return any(rows.spelt(part) == "…" for part in rows.at_commas(row))


def _name(reader: Reader) -> Row:
    """Take the name with which a Formula may begin, and its sign."""
    for cut, node in rows.outermost(reader.rest):
        if node.shows in _ARROWS or (shown.relation(node) == "=" and _is_name(reader, cut)):
            name = reader.rest[:cut]
            reader.index += cut + 1
            return name
        if shown.relation(node):
            break
    return ()


def _is_name(reader: Reader, length: int) -> bool:
    """One undeclared symbol, with any scripts and bracketed arguments."""
    outer = [node for _, node in rows.outermost(reader.rest[:length])]
    letters = next((at for at, node in enumerate(outer) if not rows.is_letter(node)), len(outer))
    head, tail = outer[: max(letters, 1)], outer[max(letters, 1) :]
    if not head or any(node.shows not in (*rows.SCRIPTS, *terms.BRACKETS) for node in tail):
        return False
    if head[0].shows in (*calls.BUILT_IN, "frac", "sqrt", "binom", "tr", "det"):
        return False
    if not (head[0].shows.isalpha() or head[0].kind == "text") or head[0].kind == "environment":
        return False
    vocabulary, scripted = reader.formula.vocabulary, rows.spelt(tail[:1])
    if reader.match(vocabulary.functions) or indices.aliased(reader):
        return False
    if len(head) > 1:  # MSE, unless it is a product
        return not any(shown.key([node]) in vocabulary.symbols for node in head)
    for key in reader.match(vocabulary.symbols)[:1]:
        name = vocabulary.symbols[key]
        if name in ("e", "π"):
            return scripted != "^"
        # Where x is a number, x₁ and x′ are other symbols.
        return name not in vocabulary.axes and reader.rest[len(key)].shows in ("_", "′")
    return True


def _finished(links: list[Link], reader: Reader, name: Row) -> list[Link]:
    _refuse_functions_in_where(reader)
    free = _in_order(reader.formula.free, name)
    finished = []
    for link in links:
        left, right, *narrowing = map(dots.resolved, link.terms)
        unbound = terms.unbound(left, right)
        own = [term for term in free if term.name in unbound]
        for term in free:
            indexes = any(terms.index_uses(term.name, left, right))
            if (term in own and not indexes) or not _is_ever_used(term, links):
                raise unread.undeclared(term.node)
        # A condition on an index that this link lacks says nothing about it.
        others = {term.name for term in free if term not in own}
        narrowing = [each for each in narrowing if others.isdisjoint(terms.unbound(each))]
        names = tuple(term.name for term in own)
        finished.append(
            link._replace(left=left, right=right, conditions=tuple(narrowing), free=names)
        )
    return finished


def _is_ever_used(letter: Term, links: list[Link]) -> bool:
    return any(any(terms.index_uses(letter.name, link.left, link.right)) for link in links)


def _in_order(free: dict[Key, Term], name: Row) -> list[Term]:
    """As the name has them, with x^{(i)}_j's i first; and then as they come."""
    scripts = sorted(name, key=lambda node: node.shows != "^")
    letters = [shown.key([node]) for node in tree.walk(scripts)]
    return [free[key] for key in dict.fromkeys([*letters, *free]) if key in free]


def _refuse_functions_in_where(reader: Reader) -> None:
    """Γ(2x) would be read as Γ times 2x."""
    vocabulary, row = reader.formula.vocabulary, reader.formula.row
    all_rows = [row, *(node.parts for node in tree.walk(row) if node.parts)]
    for key, name in vocabulary.symbols.items():
        sign = key[0] if len(key) == 1 and isinstance(key[0], str) else ""
        if name in vocabulary.defined and (sign in _BY_CUSTOM or len(sign) > 1):
            pairs = (pair for each in all_rows for pair in pairwise([*each, None]))
            uses = [(node, after) for node, after in pairs if node and node.shows == sign]
            if uses and all(after and after.shows in terms.BRACKETS for _, after in uses):
                message = "{} would multiply its bracket; move it from `where` to `functions`"
                raise UnreadTerm(message, uses[0][0])
