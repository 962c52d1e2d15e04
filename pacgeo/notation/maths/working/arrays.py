"""Arithmetic on arrays. A vector is a column, and side by side is the matrix product."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from pacgeo.notation.maths.reading import unread
from pacgeo.notation.maths.terms import Term, UnreadTerm
from pacgeo.notation.maths.working.code import Amount, ScaledIdentity, describe, is_array
from pacgeo.notation.maths.working.errors import Misfit
from pacgeo.notation.maths.working.scalars import Arithmetic, Scalar

MAX_POWER = 1000
_SINGULAR = 1e13  # the condition number past which floats cannot tell a matrix from a singular one


class Broadcast(np.ndarray[Any, Any]):
    """An array that was declared with an axis of size 1, along which alone it is repeated."""


def misfit(term: Term, verb: str, *values: Amount) -> Misfit:
    return Misfit(f"this {verb.format(*map(describe, values))}", term.node)


class Operation(NamedTuple):
    on_numbers: Callable[..., Scalar]
    term: Term
    arithmetic: Arithmetic


def applied(name: str, operation: Operation, operands: Sequence[Amount]) -> Amount:
    """Do the operation `name` on arrays: entry by entry, unless it has a rule of its own."""
    return _OPERATIONS.get(name, _entrywise)(operation, *operands)


def _entrywise(operation: Operation, *operands: Amount) -> Amount:
    fitted = aligned(operation.term, *operands)
    return np.frompyfunc(operation.on_numbers, len(fitted), 1)(*fitted)


def aligned(term: Term, *operands: Amount) -> list[Amount]:
    """The operands with one shape. Only a number, or an axis declared of size 1, is repeated."""
    arrays = [each for each in operands if is_array(each)]
    if any(isinstance(each, ScaledIdentity) for each in operands):
        if not arrays:
            raise unread.unsized(term.node)
        if not is_square(arrays[0]):
            raise misfit(term, "joins {} and {}", *operands)
        operands = tuple(_sized(each, len(arrays[0])) for each in operands)
    if len({each.shape for each in arrays}) <= 1:
        return list(operands)
    try:
        shape = np.broadcast_shapes(*(as_matrix(each).shape for each in arrays))
    except ValueError:
        raise misfit(term, "joins {} and {}", *arrays) from None
    for each in filter(is_array, operands):
        if as_matrix(each).shape != shape and not isinstance(each, Broadcast):
            raise misfit(term, "joins {} and {}", *arrays)
    return [np.broadcast_to(as_matrix(x), shape) if is_array(x) else x for x in operands]


def _sized(value: Amount, size: int) -> Amount:
    return identity(size) * value.scale if isinstance(value, ScaledIdentity) else value


def identity(size: int) -> Amount:
    return np.eye(size, dtype=int).astype(object)


def is_square(value: Amount) -> bool:
    return is_array(value) and value.ndim == 2 and value.shape[0] == value.shape[1]


def as_matrix(array: Amount) -> Amount:
    """`array`, with a vector made a column."""
    return np.asarray(array[:, None] if array.ndim == 1 else array)


def simplest(matrix: Amount) -> Amount:
    """`matrix` as a number if it has one entry, and as a vector if it has one column."""
    if matrix.size == 1:
        return matrix.flat[0]
    return matrix[:, 0] if matrix.shape[1] == 1 else matrix


def as_vector(value: Amount) -> Amount | None:
    """The entries of a vector, a column or a row; None for anything else."""
    is_line = is_array(value) and (value.ndim == 1 or (value.ndim == 2 and 1 in value.shape))
    return np.asarray(value).ravel() if is_line else None


def _product(operation: Operation, left: Amount, right: Amount) -> Amount:
    if isinstance(left, ScaledIdentity):
        return _scaled(right, left.scale)
    if isinstance(right, ScaledIdentity):
        return _scaled(left, right.scale)
    if not (is_array(left) and is_array(right)):
        return _entrywise(operation, left, right)
    first, second = as_matrix(left), as_matrix(right)
    if first.ndim != 2 or second.ndim != 2 or first.shape[1] != second.shape[0]:
        raise misfit(operation.term, "multiplies {} by {}", left, right)
    return simplest(first @ second)


def _scaled(value: Amount, scale: Scalar) -> Amount:
    """The product of `value` with `scale` times I."""
    if is_array(value):
        return value * scale
    if isinstance(value, ScaledIdentity):
        return ScaledIdentity(scale * value.scale)
    return ScaledIdentity(scale * value)


def _product_with_a_sign(operation: Operation, left: Amount, right: Amount) -> Amount:
    """x·y is the inner product, and A×B the matrix product. x×y and A∗B have other meanings too."""
    if is_array(left) and is_array(right):
        is_dot = operation.term.node.text in (r"\cdot", "·", "⋅", r"\cdotp", r"\bullet")
        is_cross = operation.term.node.text in (r"\times", "×")
        if not (is_dot or (is_cross and left.ndim == 2)):
            raise unread.both_ways(operation.term.node, r"write \cdot, \odot or nothing")
        if left.ndim == 1 and as_matrix(right).shape[0] == len(left):
            left = left[None, :]
    return _product(operation, left, right)


def _quotient(operation: Operation, top: Amount, bottom: Amount) -> Amount:
    if isinstance(bottom, ScaledIdentity) or is_square(bottom):
        raise unread.both_ways(operation.term.node, "write an inverse, or divide entry by entry")
    if isinstance(top, ScaledIdentity):
        return ScaledIdentity(operation.on_numbers(top.scale, bottom))
    return _entrywise(operation, top, bottom)


def _sum(operation: Operation, *operands: Amount) -> Amount:
    """A sum, a difference or a negative."""
    if all(isinstance(each, ScaledIdentity) for each in operands):
        return ScaledIdentity(operation.on_numbers(*(each.scale for each in operands)))
    return _entrywise(operation, *operands)


def _absolute(operation: Operation, value: Amount) -> Amount:
    if isinstance(value, ScaledIdentity) or is_square(value):
        raise unread.both_ways(operation.term.node, r"write \det, or take the entries one by one")
    return _entrywise(operation, value)


def _power(operation: Operation, base: Amount, exponent: Amount) -> Amount:
    term = operation.term
    if isinstance(base, ScaledIdentity) and not isinstance(exponent, np.ndarray | ScaledIdentity):
        return ScaledIdentity(operation.on_numbers(base.scale, exponent))
    if not is_array(base) and as_vector(exponent) is not None:
        return _entrywise(operation, base, exponent)
    if as_vector(base) is not None or not is_array(base) or not isinstance(exponent, int):
        raise unread.both_ways(term.node, "write it with indices, a product or a norm")
    if not is_square(base):
        raise misfit(term, "takes a power of {}", base)
    if abs(exponent) > MAX_POWER:
        raise UnreadTerm(f"{{}} is over the limit of {MAX_POWER:,} for a matrix", term.node)
    if exponent < 0:
        base = _inverse(base, operation.arithmetic)
    return np.linalg.matrix_power(base, abs(exponent)) if exponent else identity(len(base))


def _inverse(matrix: Amount, arithmetic: Arithmetic) -> Amount:
    if arithmetic.real is not float:
        precise = arithmetic.library.matrix(matrix.tolist()) ** -1
        return np.array(precise.tolist(), dtype=object)
    floats = matrix.astype(float)
    inverse = np.linalg.inv(floats)  # whose error is a ValueError
    if np.abs(floats).max() * np.abs(inverse).max() > _SINGULAR:
        raise ZeroDivisionError
    return inverse.astype(object)


def determinant(matrix: Amount, arithmetic: Arithmetic) -> Scalar:
    if arithmetic.real is float:
        return float(np.linalg.det(matrix.astype(float)))
    return arithmetic.library.det(arithmetic.library.matrix(matrix.tolist()))


_OPERATIONS: dict[str, Callable[..., Amount]] = {
    "+": _sum,
    "-": _sum,
    "negative": _sum,
    "times": _product,
    "*": _product_with_a_sign,
    "/": _quotient,
    "frac": _quotient,
    "^": _power,
    "|": _absolute,
}
