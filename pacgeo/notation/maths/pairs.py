"""The two sides of a link, entry against entry."""

import re
from typing import NamedTuple

from pacgeo.notation.maths import terms
from pacgeo.notation.maths.reading.line import RESULT
from pacgeo.notation.maths.terms import Link, Term
from pacgeo.notation.maths.working.code import Amount, ScaledIdentity, describe, is_number, shown
from pacgeo.notation.maths.working.errors import Misfit
from pacgeo.notation.maths.working.scalars import Arithmetic, Scalar

UNDEFINED = "undefined"

LARGEST_FLOAT = 1e300


class Pair(NamedTuple):
    """An entry of the left side, and the same of the right. None stands for no real value."""

    left: Scalar
    right: Scalar
    place: tuple[int, ...] = ()

    @property
    def size(self) -> Scalar:
        return max(abs(self.left), abs(self.right))

    @property
    def is_whole(self) -> bool:
        return isinstance(self.left, int) and isinstance(self.right, int)

    def excess(self, link: Link) -> Scalar:
        """By how much the link fails."""
        if link.relation == "=":
            return abs(self.left - self.right)
        if link.relation == "≈":
            return abs(self.left - self.right) - link.tolerance * self.size
        return self.left - self.right if link.relation in "<≤" else self.right - self.left


def paired(link: Link, left: Amount, right: Amount, arithmetic: Arithmetic) -> list[Pair]:
    """Each entry of `left` with the same entry of `right`. Raises Misfit if their shapes differ."""
    if is_number(left) and is_number(right):
        pairs = [Pair(left, right)]
    else:
        pairs = _of_arrays(link, left, right)
    if all(pair.is_whole for pair in pairs):
        return pairs

    def mixable(number: Scalar) -> Scalar:
        """A whole number past the range of floats cannot be multiplied by one."""
        return arithmetic.real(number) if abs(number) > LARGEST_FLOAT else number

    return [Pair(mixable(pair.left), mixable(pair.right), pair.place) for pair in pairs]


def _of_arrays(link: Link, left: Amount, right: Amount) -> list[Pair]:
    import numpy as np

    from pacgeo.notation.maths.working import arrays

    is_result = link.right.name == RESULT
    if is_result:
        wording = "the formula is {}, but the code gives {}"
    else:
        wording = "this compares {} with {}"
    misfit = Misfit(wording.format(describe(left), describe(right)), link.node)
    if is_result and not isinstance(left, ScaledIdentity) and not is_number(right):
        left, right = np.squeeze(left), np.squeeze(right)  # numpy's vectors are no rows or columns
        if left.shape != right.shape:
            raise misfit
    # A printed number, such as 0, may equal a whole array. A number that symbols give may not.
    has_worked_number = _is_worked_number(left, link.left) or _is_worked_number(right, link.right)
    if has_worked_number and not link.is_inequality and max(np.size(left), np.size(right)) > 1:
        raise misfit
    try:
        left, right = np.broadcast_arrays(*arrays.aligned(link.left, left, right))
    except Misfit:
        raise misfit from None
    return [Pair(left.item(index), right.item(index), index) for index in np.ndindex(left.shape)]


def _is_worked_number(side: Amount, term: Term) -> bool:
    return is_number(side) and bool(terms.names(term))


def written(value: Scalar) -> str:
    """`value` as a message shows it, to 12 digits unless it is whole."""
    if value is None:
        return UNDEFINED
    if isinstance(value, int):
        return shown(value)
    text = f"{value:.12g}" if isinstance(value, float) else value.context.nstr(value, 12)
    return re.sub(r"\.0(?=e|$)", "", text)
