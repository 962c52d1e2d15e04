"""Whether one link holds at one point. Floats settle most; the rest are worked to more digits.

Slack is given only for rounding that the code's floats, or our calculus, can have suffered. To
find how much that is, the formula is worked a few more times with each step shaken.
"""

import contextlib
from collections.abc import Iterator, Mapping
from enum import Enum
from functools import cache
from typing import NamedTuple

from pacgeo.notation.maths import terms
from pacgeo.notation.maths.reading.line import RESULT
from pacgeo.notation.maths.samples import Sample
from pacgeo.notation.maths.terms import Link, UnreadTerm
from pacgeo.notation.maths.working import code, table
from pacgeo.notation.maths.working.code import DOUBLE, Value, is_array
from pacgeo.notation.maths.working.errors import Misfit, Untried
from pacgeo.notation.maths.working.evaluator import Declared, Evaluator, Point
from pacgeo.notation.maths.working.scalars import Arithmetic, Scalar

TOLERANCE = 1e-9  # of the code's doubles, which may come from a solver
OF_CALCULUS = 1e-6
ROUGH, FINE = 40, 400  # digits

_OF_FLOATS = 1e-13  # what our own floats can vouch for
_SHAKINGS = 4
_SAFETY = 16  # times the most that a shaking moved the sides apart
_AGAINST_ZERO = 4096  # the same where a side is zero, and no share of the result can be allowed

Indices = Mapping[str, int]  # the value of each free one


class Ruling(Enum):
    HOLDS = 1
    FAILS = 2
    BLIND = 3  # the point could not have shown an error
    LEVEL = 4  # the same, because the sides of a strict inequality are too close to tell


class Pair(NamedTuple):
    """An entry of the left side, and the same of the right. None has no real value."""

    left: Scalar | None
    right: Scalar | None
    place: tuple[int, ...] = ()


class Judgement(NamedTuple):
    ruling: Ruling
    pair: Pair = Pair(None, None)  # which fails


class Judge:
    def __init__(self, link: Link, declared: Declared) -> None:
        self._link, self._names = link, terms.names(link.left, link.right)
        self._has_calculus = has_calculus(link)
        rules = table.rules(with_arrays=declared.has_arrays)

        @cache
        def evaluator(digits: int = 0, tremor: float = 0, careful: bool = False) -> Evaluator:
            arithmetic = Arithmetic.of_digits(digits) if digits else Arithmetic.of_floats()
            return Evaluator(arithmetic, rules, declared, tremor, careful=careful)

        self.evaluator = evaluator
        self._rounding = 0.0  # of the code's values at the point in hand
        self._absorbed = False  # whether its last evaluation lost a part too small for its digits

    def rule(self, sample: Sample, indices: Indices, *, audit: bool) -> Judgement:
        """With `audit`, what floats show is not enough for an identity that should be exact."""
        sample = {
            name: each for name, each in sample.items() if name in self._names or name[0] == "#"
        }
        self._rounding = max(
            (sample[name].rounding for name in self._names & sample.keys()), default=0
        )
        with contextlib.suppress(_NoValue, OverflowError):
            pairs = self._pairs(self.evaluator(), sample, indices)
            is_exact = not (self._rounding or self._has_calculus)
            if self._plainly_holds(pairs, self._tolerance(pairs), trusted=not (is_exact and audit)):
                return Judgement(Ruling.HOLDS)
        try:
            if self._has_calculus:
                return self._with_calculus(sample, indices)
            return self._with_more_digits(sample, indices)
        except _NoValue as none:
            if none.overflowed:
                raise Untried(
                    "the formula grows too large to work out; narrow the ranges"
                ) from None
            return Judgement(Ruling.FAILS, none.pair)

    def _tolerance(self, pairs: list[Pair]) -> float:
        if self._has_calculus:
            return max(OF_CALCULUS, _SAFETY * self._rounding)
        if self._rounding > DOUBLE:
            return _SAFETY * self._rounding
        # Floats that are whole, as 2.0**n - 1 is, come from no solver.
        is_whole = all(0 < abs(right) < 2**53 and right % 1 == 0 for _, right, _ in pairs)
        return TOLERANCE if self._rounding and not is_whole else _OF_FLOATS

    def _plainly_holds(self, pairs: list[Pair], tolerance: Scalar, *, trusted: bool = True) -> bool:
        largest = max(max(abs(left), abs(right)) for left, right, _ in pairs)
        for left, right, _ in pairs:
            excess = _excess(left, self._link.relation, right)
            if isinstance(excess, int):
                holds = excess < 0 or (excess == 0 and not self._is_strict)
            else:
                slack = tolerance * max(abs(left), abs(right), largest / 10_000)
                # With no slack at all, both sides may have underflowed.
                holds = excess < -slack or (trusted and excess < slack and not self._is_strict)
            if not holds:
                return False
        return True

    @property
    def _is_strict(self) -> bool:
        return self._link.relation in "<>"

    def _with_more_digits(self, sample: Sample, indices: Indices) -> Judgement:
        rough = self._pairs(self.evaluator(ROUGH), sample, indices)
        tolerance = self._tolerance(rough) if self._rounding else 10.0 ** (10 - ROUGH)
        if self._plainly_holds(rough, tolerance):
            return Judgement(Ruling.HOLDS)
        fine = self._pairs(self.evaluator(FINE, careful=True), sample, indices)
        # What shrinks with more digits is noise, as all of sin π is.
        fine = [
            Pair(*map(_without_noise, one[:2], other[:2]), one.place)
            for one, other in zip(fine, rough, strict=True)
        ]
        if not self._rounding:
            return self._exactly(fine, sample, indices)
        if self._plainly_holds(fine, tolerance):
            return Judgement(Ruling.HOLDS)
        return self._within_rounding(
            fine, rough, self.evaluator(ROUGH, self._rounding), sample, indices
        )

    def _exactly(self, fine: list[Pair], sample: Sample, indices: Indices) -> Judgement:
        """Shaken at ROUGH digits, the sides show how many digits the formula loses."""
        ten, absorbed = Arithmetic.of_digits(FINE).real(10), self._absorbed
        try:
            shaken = self._pairs(self.evaluator(ROUGH, 10.0 ** (1 - ROUGH)), sample, indices)
        except _NoValue:  # the point is on an edge of the formula's domain
            shaken = self._pairs(self.evaluator(ROUGH), sample, indices)
        for pair, other in zip(fine, shaken, strict=True):
            excess = _excess(pair.left, self._link.relation, pair.right)
            noise = (abs(pair.left - other.left) + abs(pair.right - other.right)) * ten**ROUGH
            finest = 0 if isinstance(excess, int) else (abs(pair.left) + noise) * ten ** (10 - FINE)
            if excess > finest:
                return Judgement(Ruling.FAILS, pair)
            if self._is_strict and abs(excess) <= finest:
                return Judgement(Ruling.BLIND if absorbed else Ruling.FAILS, pair)
        return Judgement(Ruling.HOLDS)

    def _with_calculus(self, sample: Sample, indices: Indices) -> Judgement:
        digits = 0
        try:
            pairs = self._pairs(self.evaluator(careful=True), sample, indices)
        except _NoValue:  # perhaps only for floats, as e^x is far out in an integral
            digits = ROUGH // 2
            pairs = self._pairs(self.evaluator(digits), sample, indices)
            if not self._plainly_holds(pairs, self._tolerance(pairs)):
                pairs = self._pairs(self.evaluator(digits, careful=True), sample, indices)
        if self._plainly_holds(pairs, self._tolerance(pairs)):
            return Judgement(Ruling.HOLDS)
        shaking = self.evaluator(digits, max(self._rounding, 4 * DOUBLE), careful=True)
        return self._within_rounding(pairs, pairs, shaking, sample, indices)

    def _within_rounding(
        self,
        pairs: list[Pair],
        unshaken: list[Pair],
        shaking: Evaluator,
        sample: Sample,
        indices: Indices,
    ) -> Judgement:
        try:
            shaken = [self._pairs(shaking, sample, indices) for _ in range(_SHAKINGS)]
        except _NoValue:  # the point is on an edge of the formula's domain
            shaken = []
        largest = max(max(abs(left), abs(right)) for left, right, _ in pairs)
        rulings = []
        for number, pair in enumerate(pairs):
            moves = [
                max(
                    (abs(each[number][side] - unshaken[number][side]) for each in shaken), default=0
                )
                for side in range(2)
            ]
            rulings.append(self._ruling(pair, moves, largest, sample))
            if rulings[-1] is Ruling.FAILS:
                return Judgement(Ruling.FAILS, pair)
        if Ruling.LEVEL in rulings:
            return Judgement(Ruling.LEVEL, pairs[rulings.index(Ruling.LEVEL)])
        return Judgement(Ruling.HOLDS if Ruling.HOLDS in rulings else Ruling.BLIND)

    def _ruling(self, pair: Pair, moves: list[Scalar], largest: Scalar, sample: Sample) -> Ruling:
        """`moves` is how far shaking moved each side."""
        left, right, _ = pair
        spread, size = sum(moves), max(abs(left), abs(right))
        is_given = [False, RESULT in self._names]
        is_zero = any(
            value == 0 and not move and not given
            for value, move, given in zip((left, right), moves, is_given, strict=True)
        )
        factor = _AGAINST_ZERO if is_zero and not self._has_calculus else _SAFETY
        slack = factor * spread + _SAFETY * self._rounding * largest + _underflow(self._rounding)
        if self._rounding <= DOUBLE:  # a solver's error passes on as rounding does, within reason
            slack = max(slack, min(spread * self._tolerance([pair]) / DOUBLE, size * OF_CALCULUS))
        excess = _excess(left, self._link.relation, right)
        if excess > slack:
            return Ruling.FAILS
        if self._is_strict and excess >= -slack:
            is_whole = all(
                not each.rounding and isinstance(each.value, int)
                for name, each in sample.items()
                if name in self.evaluator().declared.arguments
            )
            return Ruling.FAILS if excess == 0 and is_whole else Ruling.LEVEL
        return Ruling.HOLDS if is_zero or excess < -slack or 2 * slack < size else Ruling.BLIND

    def _pairs(self, evaluator: Evaluator, sample: Sample, indices: Indices) -> list[Pair]:
        point = evaluator.point(sample) | dict(indices)
        self._absorbed = False
        left, right = (
            self._side(evaluator, side, point) for side in (self._link.left, self._link.right)
        )
        if isinstance(left, Exception) or isinstance(right, Exception):
            sides = [None if isinstance(each, Exception) else each for each in (left, right)]
            numbers = [
                each if each is None or not is_array(each) else each.flat[0] for each in sides
            ]
            raise _NoValue(Pair(*numbers[:2]), OverflowError in (type(left), type(right)))
        pairs = list(_paired(self._link, left, right))
        if all(isinstance(side, int) for pair in pairs for side in pair[:2]):
            return pairs
        # A whole number past the range of floats cannot be mixed with one.
        real = evaluator.arithmetic.real
        return [
            Pair(*(real(side) if abs(side) > 1e300 else side for side in pair[:2]), pair.place)
            for pair in pairs
        ]

    def _side(self, evaluator: Evaluator, side: terms.Term, point: Point) -> Value:
        """Its value, or why it has none."""
        try:
            value = evaluator.value(side, point)
        except UnreadTerm:
            raise
        except (ArithmeticError, ValueError) as error:
            return error
        self._rounding = max(self._rounding, evaluator.rounding)
        self._absorbed |= evaluator.absorbed
        return value


class _NoValue(Exception):
    def __init__(self, pair: Pair, overflowed: bool) -> None:
        self.pair, self.overflowed = pair, overflowed


def has_calculus(link: Link) -> bool:
    return any(term.operation in table.CALCULUS for term in terms.walk(*link.terms))


def _paired(link: Link, left: Value, right: Value) -> Iterator[Pair]:
    if not any(is_array(side) or isinstance(side, tuple) for side in (left, right)):
        yield Pair(left, right)
        return
    import numpy as np

    from pacgeo.notation.maths.working import arrays

    sides = f"{arrays.describe(left)} {{}} {arrays.describe(right)}"
    place = link.left.node._replace(start=link.at, end=link.end)
    is_result = link.right.name == RESULT
    wrong = Misfit(
        "the formula is " + sides.format("but the code gives")
        if is_result
        else "this compares " + sides.format("with"),
        place,
    )
    if is_result and is_array(right) and not isinstance(left, tuple):  # numpy has no rows
        flat = [np.squeeze(side) for side in (left, right)]
        if flat[0].shape != flat[1].shape:
            raise wrong
        left, right = flat
    # An array is compared with a number only if that is written out, as in x = 0, or a bound.
    for side, term in ((left, link.left), (right, link.right)):
        is_number = not (is_array(side) or isinstance(side, tuple))
        if (
            is_number
            and link.relation == "="
            and terms.names(term)
            and max(np.size(left), np.size(right)) > 1
        ):
            raise wrong
    try:
        left, right = np.broadcast_arrays(*arrays.aligned(link.left, left, right))
    except Misfit:
        raise wrong from None
    for index in np.ndindex(left.shape):
        yield Pair(left.item(index), right.item(index), index)


def _excess(left: Scalar, relation: str, right: Scalar) -> Scalar:
    """By how much the relation fails."""
    if relation == "=":
        return abs(left - right)
    return left - right if relation in "<≤" else right - left


def _without_noise(fine: Scalar, rough: Scalar) -> Scalar:
    return 0 if abs(fine) < abs(rough) * 1e-200 else fine


def _underflow(rounding: float) -> float:
    """Below this, the code's floats have lost their digits."""
    return {code.HALF: 1e-4, code.SINGLE: 1e-37}.get(rounding, 1e-300)
