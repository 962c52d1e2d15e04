"""Indices: x_i, A_{ij}, x^{(i)} and Q(h).

Adds "entry", whose operands are an array and then its indices.
"""

from pacgeo.notation.maths import shown, terms
from pacgeo.notation.maths.reading import rows, unread
from pacgeo.notation.maths.reading.reader import Reader
from pacgeo.notation.maths.shown import Key
from pacgeo.notation.maths.terms import BRACKETS, Term
from pacgeo.notation.maths.tree import Node, Row

_INDEXABLE = (*BRACKETS, "call", "slope", "matrix")


def alias(reader: Reader) -> Term | None:
    """An indexed letter stands for the one array that is that letter in another style or case."""
    if not (name := aliased(reader)):
        return None
    return Term("symbol", reader.take(), name=name)


def under_a_superscript(reader: Reader) -> Term | None:
    """The array w^t in w^t_n. The reader is left at the subscript."""
    at, row = reader.index, reader.row
    if [node.shows for node in row[at + 1 : at + 3]] != ["_", "^"]:
        return None
    name = reader.symbols.get(shown.key([row[at], row[at + 2]]), "")
    is_declared_whole = any(len(key) > 2 for key in reader.match(reader.symbols))
    if name not in reader.vocabulary.axes or is_declared_whole:
        return None
    row[at + 1], row[at + 2] = row[at + 2], row[at + 1]  # `shown` had put the subscript first
    reader.index += 2
    return Term("symbol", row[at], name=name)


def aliased(reader: Reader) -> str | None:
    """The name of the array that the next letter stands for, as a_{ij} may for A; or None."""
    node, axes = reader.next, reader.vocabulary.axes
    letter = rows.unstyled(node).casefold()
    if not (letter.isalpha() and _is_index(reader.row[reader.index + 1])):
        return None
    if any(len(key) > 1 or reader.symbols[key] in axes for key in reader.match(reader.symbols)):
        return None
    arrays = [
        name for key, name in reader.symbols.items() if name in axes and _letter_of(key) == letter
    ]
    return arrays[0] if len(arrays) == 1 else None


def free_letter(reader: Reader) -> Term | None:
    """Any other letter may be an index. `line.py` refuses one that turns out to index nothing."""
    formula, node = reader.formula, reader.next
    if not (formula.vocabulary.axes and rows.is_letter(node)) or unread.thing(reader.rest):
        return None
    key = shown.key([node])
    if key not in formula.free:
        formula.free[key] = Term("symbol", node, name=f"free {len(formula.free)}")
        formula.indices.add(formula.free[key].name)
    return formula.free[key]._replace(node=reader.take())


def entry(reader: Reader, array: Term) -> Term | None:
    """`array` with the indices that follow it, if it can have any and some do."""
    axes = reader.vocabulary.axes.get(array.name) if array.operation == "symbol" else None
    if not (axes or (array.operation in _INDEXABLE and reader.formula.has_arrays)):
        return None
    start = reader.index
    below = reader.take_subscript() if reader.next.shows == "_" else None
    # What is above comes first: x^{(i)}_j is entry j of sample i.
    indices = _above(reader) if axes else []
    if below is not None:
        room = axes - len(indices) if axes else 2
        indices += [reader.within(each, reader.last) for each in _parted(below, room)]
    if axes and not indices:
        indices = _in_brackets(reader)
    if not indices:
        reader.index = start
        return None
    node = array.node._replace(end=reader.last.end)
    exponent = rows.spelt(rows.exponent(reader.next))
    if len(indices) == 2 and exponent in ("-1", "T", "⊤"):  # of the matrix, or of its entry
        raise unread.both_ways(node._replace(end=reader.next.end), "add brackets")
    return Term("entry", node, (array, *indices))


def _is_index(script: Node) -> bool:
    return script.shows == "_" or rows.spelt(rows.exponent(script)[:1]) == "("


def _letter_of(key: Key) -> str:
    """The letter, in lower case, of a symbol that is one letter in any style; otherwise nothing."""
    match key:
        case (str(letter),):
            return letter.casefold()
        case ((style, ((_, tuple(inner)),)),) if style in rows.STYLES:
            return _letter_of(inner)
    return ""


def _above(reader: Reader) -> list[Term]:
    """Take the index (i) of x^{(i)}. What follows it, as the T of x^{(i)T}, stays an exponent."""
    script = reader.next
    row = rows.exponent(script)
    end = rows.closing(row) if rows.spelt(row[:1]) == "(" else None
    if not end:
        return []
    if rest := row[end + 1 :]:
        group = script.parts[0]._replace(parts=tuple(rest))
        reader.row[reader.index] = script._replace(parts=(group,))
    else:
        reader.take()
    return [reader.within(each, script) for each in rows.at_commas(row[1:end])]


def _parted(row: Row, room: int) -> list[Row]:
    """A subscript's indices. With no commas, `ij` and `12` are two if the array has room."""
    if len(parts := rows.at_commas(row)) > 1 or room < 2:
        return parts
    parts = []
    for node in row:
        if node.kind == "number" and node.text.isdecimal():
            parts += [[node._replace(text=digit, shows=digit)] for digit in node.text]
        elif node.shows in rows.SCRIPTS and parts:
            parts[-1] = [*parts[-1], node]
        elif rows.is_letter(node):
            parts.append([node])
        else:
            return [row]
    return parts if 0 < len(parts) <= room else [row]


def _in_brackets(reader: Reader) -> list[Term]:
    """The indices in a bracket after an array: Q(h) is an entry, but X(w + b) is a product."""
    if reader.next.shows not in ("(", "[") or rows.closing(reader.rest) is None:
        return []
    opening, formula = reader.next, reader.formula
    indices = [reader.within(each, opening) for each in rows.at_commas(reader.take_bracketed())]
    if len(indices) > 1 or indices[0].operation == "number":
        return indices
    names = terms.names(*indices)
    is_whole = names <= (formula.indices | formula.vocabulary.wholes)
    is_plain = all(
        each.operation in ("symbol", "number", "+", "-") for each in terms.walk(*indices)
    )
    selects = bool(names & formula.indices) or indices[0].operation == "symbol"
    return indices if is_whole and is_plain and selects else []
