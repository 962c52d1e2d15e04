"""Linear algebra: transposes, norms, inner products, traces, and matrices written out.

Adds "transpose", "T" (a transpose or a power, as its base decides), "norm", "inner", "tr", "det",
"identity", and "matrix", whose operands are each a "row".
"""

from pacgeo.notation.maths.reading import calls, rows, unread
from pacgeo.notation.maths.reading.reader import Reader
from pacgeo.notation.maths.terms import BRACKETS, Term, UnreadTerm
from pacgeo.notation.maths.tree import Node, Row

MATRICES = ("pmatrix", "bmatrix", "Bmatrix", "vmatrix", "matrix", "smallmatrix", "array")

_TRANSPOSES = ("⊤", "⊺", "T", "′")
_FUNCTIONS = {"tr": "tr", "Tr": "tr", "trace": "tr", "det": "det"}
_DOUBLE_BARS = ("‖", "∥")


def transpose(reader: Reader, base: Term) -> Term | None:
    script = reader.next
    if not reader.formula.has_arrays or script.shows not in ("^", "′"):
        return None
    row = rows.argument(script) if script.shows == "^" else [script]
    signs = "".join(rows.unstyled(node) or node.shows for node in row)
    if signs.removeprefix("-") not in _TRANSPOSES:
        return None
    is_number = base.operation == "symbol" and base.name not in reader.formula.vocabulary.axes
    if is_number and signs[-1] in "T′":
        return None  # a power, or another symbol
    reader.take()
    if signs.startswith("-"):
        minus_one = Term("negative", script, (Term("number", script._replace(text="1")),))
        return Term("^", script, (Term("transpose", script, (base,)), minus_one))
    if row[0].text == "T" and (power := reader.symbols.get(("T",))):
        return Term("T", script, (base, Term("symbol", script, name=power)))
    return Term("transpose", script, (base,))


def norm(reader: Reader) -> Term | None:
    opening, rest = reader.next, reader.rest
    if opening.shows in _DOUBLE_BARS:
        bar, width = opening.shows, 1
    elif rows.spelt(rest[:2]) == "||" and reader.formula.has_arrays:
        bar, width = "|", 2
    else:
        return None
    inner = rest[width:]
    end = next((at for at, node in rows.outermost(inner) if node.shows == bar), None)
    if end is None or rows.spelt(inner[end : end + width]) != bar * width:
        return None  # as in ||a| - |b||
    reader.index += end + 2 * width
    node, operands = opening._replace(end=reader.last.end), [reader.within(inner[:end], opening)]
    kind = ""
    if reader.next.shows == "_":
        below = rows.argument(reader.take())
        kind = "".join(rows.unstyled(each) or each.shows for each in below)
        if kind not in ("F", "∞"):
            kind = "p"
            operands.append(reader.within(below, reader.last))
    return Term("norm", node, tuple(operands), kind)


def inner_product(reader: Reader) -> Term | None:
    if (opening := reader.next).shows != "⟨":
        return None
    sides = rows.at_commas(reader.take_bracketed())
    if len(sides) != 2:
        raise UnreadTerm(
            "{} takes two vectors, with a comma", opening._replace(end=reader.last.end)
        )
    return Term("inner", opening, tuple(reader.within(side, opening) for side in sides))


def of_a_matrix(reader: Reader) -> Term | None:
    """tr and det."""
    if not (operation := _FUNCTIONS.get(reader.next.shows)):
        return None
    node = reader.take()
    bracketed = reader.next.shows in BRACKETS
    return Term(operation, node, (reader.atom() if bracketed else calls.operand(reader, node),))


def constant(reader: Reader) -> Term | None:
    """An undeclared I, with its size or with whatever fits; and a zero in bold."""
    node = reader.next
    if not reader.formula.has_arrays:
        return None
    if node.parts and rows.unstyled(node) == "0":
        return Term("number", reader.take()._replace(text="0"))
    if rows.unstyled(node) != "I":
        return None
    reader.take()
    size = (reader.argument(reader.take()),) if reader.next.shows == "_" else ()
    return Term("identity", node, size)


def matrix(reader: Reader) -> Term | None:
    node = reader.next
    if node.kind != "environment" or node.shows not in MATRICES:
        return None
    lines = filter(None, rows.split(reader.take().parts, lambda each: each.kind == "newline"))
    written = tuple(Term("row", node, _cells(reader, line, node)) for line in lines)
    if len({len(row.operands) for row in written}) != 1:
        raise UnreadTerm("the rows of {} are not all of one length", node)
    term = Term("matrix", node, written)
    return Term("det", node, (term,)) if node.shows == "vmatrix" else term


def _cells(reader: Reader, line: Row, place: Node) -> tuple[Term, ...]:
    cells = rows.split(line, lambda each: each.text == "&")
    for cell in cells:
        if rows.spelt(cell) == "…":
            raise unread.error([cell[0]._replace(shows="⋱")])
    return tuple(reader.within(cell, place) for cell in cells)
