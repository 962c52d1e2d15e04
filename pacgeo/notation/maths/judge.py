"""Whether one link holds at one point. Floats settle most; the rest are worked to more digits.

Slack is given only for rounding that the code's floats, or our calculus, can have suffered. To
find how much that is, the formula is worked a few more times with each step shaken.
"""

import contextlib
from enum import Enum
from functools import cache
from typing import NamedTuple

from pacgeo.notation.maths import terms
from pacgeo.notation.maths.pairs import Pair, paired
from pacgeo.notation.maths.reading.line import RESULT
from pacgeo.notation.maths.samples import Sample
from pacgeo.notation.maths.supply import Indices
from pacgeo.notation.maths.terms import Link, Term, UnreadTerm
from pacgeo.notation.maths.working import code, table
from pacgeo.notation.maths.working.code import DOUBLE, Amount
from pacgeo.notation.maths.working.errors import Untried
from pacgeo.notation.maths.working.evaluator import Declared, Evaluator, Point
from pacgeo.notation.maths.working.scalars import Arithmetic, Scalar

TOLERANCE = 1e-9  # of the code's doubles, which may come from a solver
OF_CALCULUS = 1e-6
ROUGH, FINE = 40, 400  # digits

_OF_FLOATS = 1e-13  # what our own floats can vouch for
_SHAKINGS = 4
_SAFETY = 16  # times the most that a shaking moved the sides apart
_AGAINST_ZERO = 4096  # the same where a side is zero, and no share of the result can be allowed
# Below these, the code's floats have lost their digits.
_UNDERFLOW = {code.HALF: 1e-4, code.SINGLE: 1e-37, DOUBLE: 1e-300}


class Ruling(Enum):
    HOLDS = 1
    FAILS = 2
    BLIND = 3  # the point could not have shown an error
    LEVEL = 4  # the same, because the sides of a strict inequality are too close to tell


class Judgement(NamedTuple):
    ruling: Ruling
    pair: Pair = Pair(None, None)  # which fails


class _NoValue(Exception):
    def __init__(self, pair: Pair, *, overflowed: bool) -> None:
        self.pair, self.overflowed = pair, overflowed


class LinkJudge:
    def __init__(self, link: Link, declared: Declared) -> None:
        self._link, self._declared = link, declared
        self._names = terms.names(link.left, link.right)
        self._is_strict = link.relation in "<>"
        self._has_calculus = table.has_calculus(link)

        @cache
        def evaluator(digits: int = 0, tremor: float = 0, careful: bool = False) -> Evaluator:
            arithmetic = Arithmetic.of_digits(digits) if digits else Arithmetic.of_floats()
            return Evaluator(arithmetic, table.rule_for, declared, tremor, careful=careful)

        self.evaluator = evaluator
        # Of the point in hand:
        self._sample: Sample = {}
        self._indices: Indices = {}
        self._rounding = 0.0  # the roughest among the code's values
        self._absorbed = False  # whether the last evaluation lost a part too small for its digits

    def rule(self, sample: Sample, indices: Indices, *, audit: bool) -> Judgement:
        """With `audit`, what floats show is not enough for an identity that should be exact."""
        needed = {*self._names, *self._declared.arguments}
        self._sample = {name: each for name, each in sample.items() if name in needed}
        self._indices = indices
        roundings = (sample[name].rounding for name in self._names & sample.keys())
        self._rounding = max(roundings, default=0)
        with contextlib.suppress(_NoValue, OverflowError):
            pairs = self._pairs(self.evaluator())
            is_exact = not (self._rounding or self._has_calculus)
            if self._plainly_holds(pairs, self._tolerance(pairs), trusted=not (is_exact and audit)):
                return Judgement(Ruling.HOLDS)
            if self._rounding and not audit and self._is_zero_but_for_rounding(pairs):
                return Judgement(Ruling.HOLDS)
        try:
            return self._with_calculus() if self._has_calculus else self._with_more_digits()
        except _NoValue as none:
            if none.overflowed:
                message = "the formula grows too large to work out; narrow the ranges"
                raise Untried(message) from None
            return Judgement(Ruling.FAILS, none.pair)

    def _tolerance(self, pairs: list[Pair]) -> float:
        if self._has_calculus:
            return max(OF_CALCULUS, _SAFETY * self._rounding)
        if self._rounding > DOUBLE:
            return _SAFETY * self._rounding
        # Floats that are whole, as 2.0**n - 1 is, come from no solver.
        is_whole = all(0 < abs(pair.right) < 2**53 and pair.right % 1 == 0 for pair in pairs)
        return TOLERANCE if self._rounding and not is_whole else _OF_FLOATS

    def _plainly_holds(self, pairs: list[Pair], tolerance: Scalar, *, trusted: bool = True) -> bool:
        largest = max(pair.size for pair in pairs)
        for pair in pairs:
            excess = pair.excess(self._link.relation)
            if pair.is_whole:
                holds = excess < 0 or (excess == 0 and not self._is_strict)
            else:
                slack = tolerance * max(pair.size, largest / 10_000)
                # With no slack at all, both sides may have underflowed.
                holds = excess < -slack or (trusted and excess < slack and not self._is_strict)
            if not holds:
                return False
        return True

    def _is_zero_but_for_rounding(self, pairs: list[Pair]) -> bool:
        """Against a printed 0 no point holds plainly, and more digits at each would be slow."""
        sides = self._link.left, self._link.right
        if self._has_calculus or all(terms.names(side) for side in sides):
            return False
        shaking = self.evaluator(tremor=self._rounding)
        return self._within_rounding(pairs, pairs, shaking).ruling is Ruling.HOLDS

    def _with_more_digits(self) -> Judgement:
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
        """Shaken at ROUGH digits, the sides show how many digits the formula loses."""
        ten, absorbed = Arithmetic.of_digits(FINE).real(10), self._absorbed
        try:
            shaken = self._pairs(self.evaluator(ROUGH, 10.0 ** (1 - ROUGH)))
        except _NoValue:  # the point is on an edge of the formula's domain
            shaken = self._pairs(self.evaluator(ROUGH))
        for pair, other in zip(fine, shaken, strict=True):
            excess = pair.excess(self._link.relation)
            noise = (abs(pair.left - other.left) + abs(pair.right - other.right)) * ten**ROUGH
            finest = 0 if pair.is_whole else (abs(pair.left) + noise) * ten ** (10 - FINE)
            if excess > finest:
                return Judgement(Ruling.FAILS, pair)
            if self._is_strict and abs(excess) <= finest:
                return Judgement(Ruling.BLIND if absorbed else Ruling.FAILS, pair)
        return Judgement(Ruling.HOLDS)

    def _with_calculus(self) -> Judgement:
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
        try:
            shakings = [self._pairs(shaking) for _ in range(_SHAKINGS)]
        except _NoValue:  # the point is on an edge of the formula's domain
            shakings = [unshaken]
        largest = max(pair.size for pair in pairs)
        rulings = []
        for pair, still, *shaken in zip(pairs, unshaken, *shakings, strict=True):
            moves = Pair(
                max(abs(each.left - still.left) for each in shaken),
                max(abs(each.right - still.right) for each in shaken),
            )
            rulings.append(self._ruling(pair, moves, largest))
            if rulings[-1] is Ruling.FAILS:
                return Judgement(Ruling.FAILS, pair)
        if Ruling.LEVEL in rulings:
            return Judgement(Ruling.LEVEL, pairs[rulings.index(Ruling.LEVEL)])
        return Judgement(Ruling.HOLDS if Ruling.HOLDS in rulings else Ruling.BLIND)

    def _ruling(self, pair: Pair, moves: Pair, largest: Scalar) -> Ruling:
        """`moves` has how far shaking moved each side."""
        spread = moves.left + moves.right
        # A zero from the code may be an underflow, and so says less than a printed one.
        is_zero = pair.left == moves.left == 0 or (
            pair.right == moves.right == 0 and RESULT not in self._names
        )
        factor = _AGAINST_ZERO if is_zero and not self._has_calculus else _SAFETY
        slack = factor * spread + _SAFETY * self._rounding * largest
        slack += _UNDERFLOW[self._rounding or DOUBLE]
        if self._rounding <= DOUBLE:  # a solver's error passes on as rounding does, within reason
            passed_on = spread * self._tolerance([pair]) / DOUBLE
            slack = max(slack, min(passed_on, pair.size * OF_CALCULUS))
        excess = pair.excess(self._link.relation)
        if excess > slack:
            return Ruling.FAILS
        if self._is_strict and excess >= -slack:
            arguments = (self._sample[name].value for name in self._declared.arguments)
            is_whole = all(isinstance(each, int) for each in arguments)
            return Ruling.FAILS if excess == 0 and is_whole else Ruling.LEVEL
        is_telling = is_zero or excess < -slack or 2 * slack < pair.size
        return Ruling.HOLDS if is_telling else Ruling.BLIND

    def _pairs(self, evaluator: Evaluator) -> list[Pair]:
        point = evaluator.point(self._sample) | dict(self._indices)
        self._absorbed = False
        left = self._side(evaluator, self._link.left, point)
        right = self._side(evaluator, self._link.right, point)
        if isinstance(left, Exception) or isinstance(right, Exception):
            overflowed = OverflowError in (type(left), type(right))
            raise _NoValue(Pair(_first_entry(left), _first_entry(right)), overflowed=overflowed)
        return paired(self._link, left, right, evaluator.arithmetic)

    def _side(self, evaluator: Evaluator, side: Term, point: Point) -> Amount:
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


def _first_entry(side: Amount) -> Scalar:
    return None if isinstance(side, Exception) else code.entries(side)[0]


def _without_noise(fine: Pair, rough: Pair) -> Pair:
    """What shrinks with more digits is noise, as all of sin π is."""
    left = 0 if abs(fine.left) < abs(rough.left) * 1e-200 else fine.left
    right = 0 if abs(fine.right) < abs(rough.right) * 1e-200 else fine.right
    return Pair(left, right, fine.place)
