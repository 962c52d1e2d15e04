"""Whether one link holds at one point. Floats settle most; the rest are worked to more digits.

Slack is given only for rounding that the code's floats, or our calculus, can have suffered. To
find how much that is, the formula is worked a few more times with each step shaken.
"""

import contextlib
from enum import IntEnum
from functools import cache, partial
from typing import NamedTuple

from pacgeo.notation.maths import terms
from pacgeo.notation.maths.pairs import Pair, paired
from pacgeo.notation.maths.points import Indices
from pacgeo.notation.maths.reading.line import RESULT
from pacgeo.notation.maths.terms import Link, Term
from pacgeo.notation.maths.working import code, table
from pacgeo.notation.maths.working.code import DOUBLE, Amount, Sample
from pacgeo.notation.maths.working.errors import Untried
from pacgeo.notation.maths.working.evaluator import Declared, Evaluator, Point
from pacgeo.notation.maths.working.scalars import Arithmetic, Scalar

TOLERANCE = 1e-9  # of the code's doubles, which may come from a solver
OF_CALCULUS = 1e-6
ROUGH, FINE = 40, 400  # digits

_OF_FLOATS = 1e-13  # what our own floats can vouch for
_NOISE = 1e-6  # below which a side may differ from 0 only by rounding
_SHAKINGS = 4
_SAFETY = 16  # the slack is so many times the most that a shaking moved the sides
_AGAINST_ZERO = 4096  # the same where a side is zero, so that no share of it can be allowed
# Below these, the code's floats have lost their digits.
_UNDERFLOW = {code.HALF: 1e-4, code.SINGLE: 1e-37, DOUBLE: 1e-300}


class Ruling(IntEnum):
    """Of several rulings at one point, the greatest stands."""

    BLIND = 1  # the point could not have shown an error
    HOLDS = 2
    LEVEL = 3  # the sides of a strict inequality are too close to tell apart
    FAILS = 4


class Judgement(NamedTuple):
    ruling: Ruling
    pair: Pair = Pair(None, None)  # the entries that fail, or that are level


class _NoValue(Exception):
    """A side has no real value at the point, or has one that is too large."""

    def __init__(self, pair: Pair, *, overflowed: bool) -> None:
        self.pair, self.overflowed = pair, overflowed


class LinkJudge:
    def __init__(self, link: Link, declared: Declared) -> None:
        self._link, self._declared = link, declared
        self._names = terms.names(link.left, link.right)
        self._needed = {*self._names, *declared.arguments, *declared.chance.parameters}
        self._is_strict = link.relation in "<>"
        self._has_calculus = table.has_calculus(link)
        self._is_numerical = self._has_calculus or table.has_chance(link)  # and so never exact
        self._has_a_constant_side = not (terms.names(link.left) and terms.names(link.right))
        self.evaluator = cache(partial(table.evaluator_of, declared))
        # Of the point in hand:
        self._sample: Sample = {}
        self._indices: Indices = {}
        self._rounding = 0.0  # the roughest among the code's values
        self.in_floats: list[Pair] = []  # the sides, if floats can give them
        self._absorbed = False  # whether the last evaluation lost a part too small for its digits

    def rule(self, sample: Sample, indices: Indices, *, audit: bool) -> Judgement:
        """Judge the link at one point, in floats if they settle it, and else with more care.

        With `audit`, floats alone cannot pass an identity that should be exact, or an equation
        with zero. So an error too small for floats is still found at the audited points.
        """
        self._sample = {name: each for name, each in sample.items() if name in self._needed}
        self._indices, self.in_floats = indices, []
        roundings = (sample[name].rounding for name in self._names & sample.keys())
        self._rounding = max(roundings, default=0)
        with contextlib.suppress(_NoValue, OverflowError):
            pairs = self.in_floats = self._pairs(self.evaluator())
            trusted = not (self.is_exact and audit)
            if self._plainly_holds(pairs, self._tolerance(pairs), trusted=trusted):
                return Judgement(Ruling.HOLDS)
            if self._rounding and not audit and self._is_zero_but_for_rounding(pairs):
                return Judgement(Ruling.HOLDS)
        try:
            return self._numerically() if self._is_numerical else self._with_more_digits()
        except _NoValue as none:
            if none.overflowed:
                message = "the formula grows too large to work out; narrow the ranges"
                raise Untried(message) from None
            return Judgement(Ruling.FAILS, none.pair)

    @property
    def is_exact(self) -> bool:
        """Whether the point in hand has no float from the code, and none of our quadrature."""
        return not (self._rounding or self._is_numerical)

    def _tolerance(self, pairs: list[Pair]) -> float:
        """The share of their size by which the sides may differ with no closer look."""
        if self._is_numerical:
            return max(OF_CALCULUS if self._has_calculus else TOLERANCE, _SAFETY * self._rounding)
        if self._rounding > DOUBLE:
            return _SAFETY * self._rounding
        # Floats that are whole, as 2.0**n - 1 is, come from no solver.
        is_whole = all(0 < abs(pair.right) < 2**53 and pair.right % 1 == 0 for pair in pairs)
        if self._rounding and not is_whole:
            return TOLERANCE
        return _OF_FLOATS

    def _plainly_holds(self, pairs: list[Pair], tolerance: Scalar, *, trusted: bool = True) -> bool:
        """Whether each pair holds by a clear margin or, if `trusted`, to within `tolerance`."""
        largest = max(pair.size for pair in pairs)
        for pair in pairs:
            excess = pair.excess(self._link)
            if pair.is_whole:
                is_clear, is_level = excess < 0, excess == 0
            else:
                slack = tolerance * max(pair.size, largest / 10_000)
                could_be_noise = not (pair.left and pair.right) and pair.size < _NOISE
                is_clear = excess < -slack and not (self._is_strict and could_be_noise)
                # Not <=, since with no slack at all both sides may have underflowed.
                is_level = trusted and (excess < slack or (self._is_numerical and excess == 0))
            if not (is_clear or (is_level and not self._is_strict)):
                return False
        return True

    def _is_zero_but_for_rounding(self, pairs: list[Pair]) -> bool:
        """Whether a side that has no symbols, such as 0, is met to within the code's rounding.

        A tolerance is a share of the sides, so against 0 no point holds plainly. Shaking the floats
        is far quicker than working every point to more digits.
        """
        if self._is_numerical or not self._has_a_constant_side:
            return False
        shaking = self.evaluator(tremor=self._rounding)
        return self._within_rounding(pairs, pairs, shaking).ruling is Ruling.HOLDS

    def _with_more_digits(self) -> Judgement:
        """Work the sides to ROUGH digits and, if that leaves a doubt, to FINE digits."""
        rough = self._pairs(self.evaluator(ROUGH))
        tolerance = self._tolerance(rough) if self._rounding else 10.0 ** (10 - ROUGH)
        if self._plainly_holds(rough, tolerance):
            return Judgement(Ruling.HOLDS)
        fine = self._pairs(self.evaluator(FINE, careful=True))
        fine = list(map(_without_noise, fine, rough))
        if not self._rounding:
            return self._exactly(fine)
        if self._plainly_holds(fine, tolerance):
            return Judgement(Ruling.HOLDS)
        return self._within_rounding(fine, rough, self.evaluator(ROUGH, self._rounding))

    def _exactly(self, fine: list[Pair]) -> Judgement:
        """Judge a link that has no floats from the code, and so no slack but for our own digits."""
        ten = Arithmetic.of_digits(FINE).real(10)
        absorbed = self._absorbed  # as `fine` left it
        # How far the sides move when shaken at ROUGH digits shows how many the formula loses.
        try:
            shaken = self._pairs(self.evaluator(ROUGH, 10.0 ** (1 - ROUGH)))
        except _NoValue:  # the point is on an edge of the formula's domain
            shaken = self._pairs(self.evaluator(ROUGH))
        for pair, other in zip(fine, shaken, strict=True):
            excess = pair.excess(self._link)
            moved = abs(pair.left - other.left) + abs(pair.right - other.right)
            scale = abs(pair.left) + moved * ten**ROUGH
            slack = 0 if pair.is_whole else scale * ten ** (10 - FINE)
            if excess > slack:
                return Judgement(Ruling.FAILS, pair)
            if self._is_strict and abs(excess) <= slack:
                return Judgement(Ruling.BLIND if absorbed else Ruling.FAILS, pair)
        return Judgement(Ruling.HOLDS)

    def _numerically(self) -> Judgement:
        digits = 0
        try:
            pairs = self._pairs(self.evaluator(careful=True))
        except _NoValue:  # perhaps only for floats, as e^x is far out in an integral
            digits = ROUGH // 2
            pairs = self._pairs(self.evaluator(digits))
            if not self._plainly_holds(pairs, self._tolerance(pairs)):
                pairs = self._pairs(self.evaluator(digits, careful=True))
        if self._plainly_holds(pairs, self._tolerance(pairs)):
            return Judgement(Ruling.HOLDS)
        shaking = self.evaluator(digits, max(self._rounding, 4 * DOUBLE), careful=True)
        return self._within_rounding(pairs, pairs, shaking)

    def _within_rounding(
        self, pairs: list[Pair], unshaken: list[Pair], shaking: Evaluator
    ) -> Judgement:
        """Judge `pairs`, with slack for how far `shaking` moves the sides from `unshaken`."""
        try:
            shakings = [self._pairs(shaking) for _ in range(_SHAKINGS)]
        except _NoValue:  # the point is on an edge of the formula's domain
            shakings = [unshaken]
        largest = max(pair.size for pair in pairs)
        judgements = []
        for pair, still, *shaken in zip(pairs, unshaken, *shakings, strict=True):
            moves = Pair(
                max(abs(each.left - still.left) for each in shaken),
                max(abs(each.right - still.right) for each in shaken),
            )
            judgements.append(Judgement(self._ruling(pair, moves, largest), pair))
        return max(judgements, key=lambda each: each.ruling)

    def _ruling(self, pair: Pair, moves: Pair, largest: Scalar) -> Ruling:
        """Judge one pair. `moves` has how far shaking moved each of its sides."""
        left_is_zero = pair.left == moves.left == 0
        # A zero from the code may be an underflow, and so says less than a printed one.
        right_is_zero = pair.right == moves.right == 0 and RESULT not in self._names
        is_zero = left_is_zero or right_is_zero
        spread = moves.left + moves.right
        factor = _AGAINST_ZERO if is_zero and not self._is_numerical else _SAFETY
        slack = factor * spread + _SAFETY * self._rounding * largest
        if is_zero and self._has_a_constant_side:  # the code's arguments may have cancelled
            slack += _AGAINST_ZERO * self._rounding * self._size_of_arguments()
        slack += _UNDERFLOW[self._rounding or DOUBLE]
        if self._rounding <= DOUBLE:  # a solver's error passes on as rounding does, within reason
            passed_on = spread * self._tolerance([pair]) / DOUBLE
            slack = max(slack, min(passed_on, pair.size * OF_CALCULUS))
        excess = pair.excess(self._link)
        if excess > slack:
            return Ruling.FAILS
        if self._is_strict and excess >= -slack:
            # Sides that are just equal at whole numbers are so in truth, and not by rounding.
            arguments = (self._sample[name].value for name in self._declared.arguments)
            is_whole = all(isinstance(each, int) for each in arguments)
            return Ruling.FAILS if excess == 0 and is_whole else Ruling.LEVEL
        could_show_an_error = is_zero or excess < -slack or 2 * slack < pair.size
        return Ruling.HOLDS if could_show_an_error else Ruling.BLIND

    def _size_of_arguments(self) -> float:
        """The size of the largest number that the code was given."""
        values = (self._sample[name].value for name in self._declared.arguments)
        sizes = (abs(each) for value in values for each in code.entries(value))
        return float(max(sizes, default=0))

    def _pairs(self, evaluator: Evaluator) -> list[Pair]:
        """Work out both sides at the point in hand. Raises _NoValue if one has no value."""
        point = evaluator.point(self._sample) | dict(self._indices)
        self._absorbed = False
        left = self._side(evaluator, self._link.left, point)
        right = self._side(evaluator, self._link.right, point)
        if isinstance(left, Exception) or isinstance(right, Exception):
            overflowed = OverflowError in (type(left), type(right))
            raise _NoValue(Pair(_first_entry(left), _first_entry(right)), overflowed=overflowed)
        return paired(self._link, left, right, evaluator.arithmetic)

    def _side(self, evaluator: Evaluator, side: Term, point: Point) -> Amount:
        """The value of `side`, or the exception that says why it has none."""
        try:
            value = evaluator.value(side, point)
        except (ArithmeticError, ValueError) as error:
            return error
        self._rounding = max(self._rounding, evaluator.rounding)
        self._absorbed |= evaluator.absorbed
        return value


def _first_entry(side: Amount) -> Scalar:
    return None if isinstance(side, Exception) else code.entries(side)[0]


def _without_noise(fine: Pair, rough: Pair) -> Pair:
    """`fine`, with 0 for a side that only shrank with more digits, as sin π does."""
    left = 0 if abs(fine.left) * 10**200 < abs(rough.left) else fine.left
    right = 0 if abs(fine.right) * 10**200 < abs(rough.right) else fine.right
    return Pair(left, right, fine.place)
