"""Whether a condition holds, and the values of `cases` and of indicators."""

import operator
from collections.abc import Callable, Iterable
from functools import partial

from pacgeo.notation.maths.terms import Term, UnreadTerm
from pacgeo.notation.maths.working.code import Amount, is_number
from pacgeo.notation.maths.working.evaluator import Compiled, Evaluator, Point, Rule, of_operands
from pacgeo.notation.maths.working.scalars import Scalar

_LEVEL = 1e-13
_RELATIONS = {
    **{"=": operator.eq, "≠": operator.ne, "<": operator.lt},
    **{"≤": operator.le, ">": operator.gt, "≥": operator.ge},
}


def _joined(join: Callable[[Iterable[bool]], bool], evaluator: Evaluator, term: Term) -> Compiled:
    tests = [evaluator.compile(each) for each in term.operands]
    if len(tests) == 1:
        return tests[0]
    return lambda point: join(test(point) for test in tests)


def _number(evaluator: Evaluator, term: Term) -> Compiled:
    compiled = evaluator.compile(term)

    def number(point: Point) -> Amount:
        value = compiled(point)
        if not is_number(value):
            message = "{} is an array, and a condition compares numbers; index it"
            raise UnreadTerm(message, term.node)
        return value

    return number


def _compare(evaluator: Evaluator, term: Term) -> Compiled:
    left, right = (_number(evaluator, each) for each in term.operands)
    holds, snapped = _RELATIONS[term.name], evaluator.arithmetic.snapped

    def compare(point: Point) -> bool:
        one, other = left(point), right(point)
        if evaluator.branches is None:
            return bool(holds(snapped(one), snapped(other)))
        result = bool(holds(0, 0) if is_level(one, other) else holds(one, other))
        evaluator.branches.append(result)
        return result

    return compare


def is_level(outcome: Scalar, threshold: Scalar) -> bool:
    """Whether only rounding can part the two, as it does 0.6 − 0.5 and 0.1."""
    if isinstance(outcome, int) and isinstance(threshold, int):
        return outcome == threshold
    size = abs(threshold) if outcome and threshold else 1
    return bool(abs(outcome - threshold) <= _LEVEL * size)


def _divisible_by(divisor: int, evaluator: Evaluator, term: Term) -> Compiled:
    number = _number(evaluator, term.operands[0])
    return lambda point: evaluator.arithmetic.snapped(number(point)) % divisor == 0


def _cases(evaluator: Evaluator, term: Term) -> Compiled:
    operands = [evaluator.compile(each) for each in term.operands]

    def first_that_applies(point: Point) -> Amount:
        for test, value in zip(operands[::2], operands[1::2], strict=True):
            if test(point):
                return value(point)
        raise ValueError  # no case applies, so there is no value here

    return first_that_applies


RULES: dict[str, Rule] = {
    "and": partial(_joined, all),
    "or": partial(_joined, any),
    "not": partial(of_operands, operator.not_),
    "compare": _compare,
    "whole": partial(_divisible_by, 1),
    "even": partial(_divisible_by, 2),
    "indicator": partial(of_operands, int),
    "cases": _cases,
}
