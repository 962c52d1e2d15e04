"""The values of what `reading/algebra.py` reads, and of an array's entries."""

from collections.abc import Callable
from functools import partial, reduce

import numpy as np

from pacgeo.notation.maths import terms
from pacgeo.notation.maths.reading import unread
from pacgeo.notation.maths.terms import Term, UnreadTerm
from pacgeo.notation.maths.working import arrays, series
from pacgeo.notation.maths.working.arrays import misfit
from pacgeo.notation.maths.working.code import MAX_ENTRIES, Amount, ScaledIdentity, is_array
from pacgeo.notation.maths.working.errors import Misfit, OutOfRange
from pacgeo.notation.maths.working.evaluator import Compiled, Evaluator, Point, Rule, of_operands


def _entry(evaluator: Evaluator, term: Term) -> Compiled:
    array, *indices = map(evaluator.compile, term.operands)
    first = series.first_index(evaluator, term.operands[0])

    def entry(point: Point) -> Amount:
        value = whole = array(point)
        for axis, index in enumerate(indices):
            if not is_array(value):
                raise misfit(term, f"gives {len(indices)} indices to {{}}", whole)
            place = index(point)
            if not isinstance(place, int):
                place = series.whole(evaluator, place, term, "an index of {} is not whole")
            if not first <= place < first + len(value):
                last = first + len(value) - 1
                message = f"this asks for entry {place} of {first} to {last}"
                raise OutOfRange(message, term.node, terms.names(term.operands[axis + 1]))
            value = value[place - first]
        return value

    return entry


def _of_values(function: Callable[..., Amount]) -> Rule:
    """The rule for an operation that needs only the values of its operands."""
    return lambda evaluator, term: of_operands(partial(function, evaluator, term), evaluator, term)


def _transpose(evaluator: Evaluator, term: Term, value: Amount) -> Amount:
    if not is_array(value):
        return value
    if value.ndim > 2:
        raise misfit(term, "transposes {}", value)
    return arrays.simplest(arrays.as_matrix(value).T)


def _transpose_or_power(evaluator: Evaluator, term: Term, base: Amount, exponent: Amount) -> Amount:
    if arrays.is_square(base):
        raise unread.both_ways(term.node, r"write ^\top for a transpose, or rename T")
    if is_array(base):
        return _transpose(evaluator, term, base)
    return evaluator.operation(term, "^")(base, exponent)


def _entrywise_product(evaluator: Evaluator, term: Term, left: Amount, right: Amount) -> Amount:
    left, right = arrays.aligned(term, left, right)
    return evaluator.shaken(left * right)


def _norm(evaluator: Evaluator, term: Term, value: Amount, order: Amount = 2) -> Amount:
    if isinstance(value, ScaledIdentity) or is_array(order):
        raise UnreadTerm("{} cannot be worked out; give each I its size, as in I_n", term.node)
    if not is_array(value):
        return abs(value)
    if arrays.as_vector(value) is None and term.name != "F":
        raise unread.both_ways(term.node, "of a matrix, only the norm with _F is read")
    sizes = [abs(each) for each in value.flat]
    if term.name == "∞":
        return max(sizes)
    if order == 0:
        return sum(1 for size in sizes if size)
    power, add = evaluator.operation(term, "^"), evaluator.operation(term, "+")
    total = reduce(add, (power(size, order) for size in sizes))
    return total if order == 1 else evaluator.operation(term, "sqrt")(order, total)


def _inner(evaluator: Evaluator, term: Term, left: Amount, right: Amount) -> Amount:
    if np.shape(left) != np.shape(right) or ScaledIdentity in (type(left), type(right)):
        raise misfit(term, "takes the inner product of {} and {}", left, right)
    return evaluator.shaken(np.sum(left * right) if is_array(left) else left * right)


def _trace_or_determinant(evaluator: Evaluator, term: Term, value: Amount) -> Amount:
    if isinstance(value, ScaledIdentity):
        raise unread.unsized(term.node)
    if not is_array(value):
        return value
    if not arrays.is_square(value):
        raise misfit(term, "needs a square matrix, and has {}", value)
    if term.operation == "tr":
        return evaluator.shaken(sum(value.diagonal()))
    return evaluator.shaken(arrays.determinant(value, evaluator.arithmetic))


def _identity(evaluator: Evaluator, term: Term, *sizes: Amount) -> Amount:
    if not sizes:
        return ScaledIdentity(1)
    size = series.whole(evaluator, sizes[0], term, "the size of {} is not whole")
    if not 0 < size * size <= MAX_ENTRIES:
        raise UnreadTerm(f"{{}} is empty, or over the limit of {MAX_ENTRIES:,} entries", term.node)
    return arrays.identity(size)


def _row(evaluator: Evaluator, term: Term, *cells: Amount) -> Amount:
    """The blocks in one row of a matrix. A number is a block of one entry."""
    if any(isinstance(cell, ScaledIdentity) for cell in cells):
        raise unread.unsized(term.node)
    return [
        arrays.as_matrix(cell) if is_array(cell) else np.array([[cell]], dtype=object)
        for cell in cells
    ]


def _matrix(evaluator: Evaluator, term: Term, *rows: Amount) -> Amount:
    try:
        return arrays.simplest(np.block(list(rows)))
    except ValueError:
        raise Misfit("the blocks of this matrix do not fit", term.node) from None


RULES: dict[str, Rule] = {
    "entry": _entry,
    "transpose": _of_values(_transpose),
    "T": _of_values(_transpose_or_power),
    "⊙": _of_values(_entrywise_product),
    "norm": _of_values(_norm),
    "inner": _of_values(_inner),
    "tr": _of_values(_trace_or_determinant),
    "det": _of_values(_trace_or_determinant),
    "identity": _of_values(_identity),
    "row": _of_values(_row),
    "matrix": _of_values(_matrix),
}
