"""Linear algebra: transposes, norms, inner products, traces, and matrices written out.

Adds "transpose", "T" (a transpose or a power, as its base decides), "norm", "inner", "tr", "det",
"identity", and "matrix", whose operands are each a "row".
"""

from pacgeo.notation.maths.reading import calls, rows, unread
from pacgeo.notation.maths.reading.reader import Reader
from pacgeo.notation.maths.terms import BRACKETS, Term, UnreadTerm, implied_one
from pacgeo.notation.maths.tree import Node, Row

MATRICES = ("pmatrix", "bmatrix", "Bmatrix", "vmatrix", "matrix", "smallmatrix", "array")

_TRANSPOSES = ("⊤", "⊺", "T", "′")
_FUNCTIONS = {"tr": "tr", "Tr": "tr", "trace": "tr", "det": "det"}
_DOUBLE_BARS = ("‖", "∥")


def transpose(reader: Reader, base: Term) -> Term | None:
    """A^⊤, A^T, A′ and A^{-⊤}."""
    script = reader.next
    if not reader.formula.has_arrays or script.shows not in ("^", "′"):
        return None
    row = rows.argument(script) if script.shows == "^" else [script]
    signs = rows.spelt_unstyled(row)
    if signs.removeprefix("-") not in _TRANSPOSES:
        return None
    is_number = base.operation == "symbol" and base.name not in reader.vocabulary.axes
    if is_number and signs[-1] in "T′":
        return None  # a power, or another symbol
    reader.take()
    if signs.startswith("-"):
        minus_one = Term("negative", script, (implied_one(script),))
        return Term("^", script, (Term("transpose", script, (base,)), minus_one))
    if row[0].text == "T" and (power := reader.symbols.get(("T",))):
        return Term("T", script, (base, Term("symbol", script, name=power)))
    return Term("transpose", script, (base,))


def norm(reader: Reader) -> Term | None:
    """‖x‖ or ||x||, perhaps with a subscript. The term's name is "F", "∞", "p" or empty."""
    opening, rest = reader.next, reader.rest
    if opening.shows in _DOUBLE_BARS:
        bars = opening.shows
    elif rows.spelt(rest[:2]) == "||" and reader.formula.has_arrays:
        bars = "||"
    else:
        return None
    width = len(bars)
    inner = rest[width:]
    end = rows.find(inner, lambda node: node.shows == bars[0])
    if end is None or rows.spelt(inner[end : end + width]) != bars:
        return None  # as in ||a| - |b||
    reader.index += end + 2 * width
    node = opening._replace(end=reader.last.end)
    operand = reader.within(inner[:end], opening)
    if reader.next.shows != "_":
        return Term("norm", node, (operand,))
    below = reader.take_subscript()
    kind = rows.spelt_unstyled(below)
    if kind in ("F", "∞"):
        return Term("norm", node, (operand,), kind)
    return Term("norm", node, (operand, reader.within(below, reader.last)), "p")


def inner_product(reader: Reader) -> Term | None:
    if (opening := reader.next).shows != "⟨":
        return None
    sides = rows.at_commas(reader.take_bracketed())
    if len(sides) != 2:
        place = opening._replace(end=reader.last.end)
        raise UnreadTerm("{} takes two vectors, with a comma", place)
    return Term("inner", opening, tuple(reader.within(side, opening) for side in sides))


def of_a_matrix(reader: Reader) -> Term | None:
    """A trace or a determinant: tr A, det(A)."""
    if not (operation := _FUNCTIONS.get(reader.next.shows)):
        return None
    node = reader.take()
    operand = reader.atom() if reader.next.shows in BRACKETS else calls.operand(reader, node)
    return Term(operation, node, (operand,))


def constant(reader: Reader) -> Term | None:
    """An undeclared I, whose size is its subscript or else whatever fits, or a zero in bold."""
    node = reader.next
    if not reader.formula.has_arrays:
        return None
    if node.parts and rows.unstyled(node) == "0":
        return Term("number", reader.take()._replace(text="0"))
    if rows.unstyled(node) != "I":
        return None
    reader.take()
    if script := reader.take_if("_"):
        return Term("identity", node, (reader.argument(script),))
    return Term("identity", node)


def matrix(reader: Reader) -> Term | None:
    node = reader.next
    if node.kind != "environment" or node.shows not in MATRICES:
        return None
    lines = rows.lines(reader.take())
    written = tuple(Term("row", node, _cells(reader, line, node)) for line in lines)
    if len({len(row.operands) for row in written}) != 1:
        raise UnreadTerm("the rows of {} are not all of one length", node)
    term = Term("matrix", node, written)
    return Term("det", node, (term,)) if node.shows == "vmatrix" else term


def _cells(reader: Reader, line: Row, place: Node) -> tuple[Term, ...]:
    cells = rows.cells(line)
    for cell in cells:
        if rows.spelt(cell) == "…":
            raise unread.error([cell[0]._replace(shows="⋱")])
    return tuple(reader.within(cell, place) for cell in cells)
