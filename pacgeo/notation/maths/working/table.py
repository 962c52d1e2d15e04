"""The table that joins the rules of working, by the operation that each is for."""

from pacgeo.notation.maths import terms
from pacgeo.notation.maths.terms import Link
from pacgeo.notation.maths.working import conditions, derivatives, evaluator, integrals, series
from pacgeo.notation.maths.working.evaluator import Declared, Evaluator, Rule
from pacgeo.notation.maths.working.scalars import Arithmetic

_CALCULUS = derivatives.RULES | integrals.RULES
_RULES = evaluator.RULES | series.RULES | conditions.RULES | _CALCULUS


def evaluator_of(
    declared: Declared, digits: int = 0, tremor: float = 0, *, careful: bool = False
) -> Evaluator:
    """An evaluator with every rule. It works in floats, unless it is given `digits`."""
    arithmetic = Arithmetic.of_digits(digits) if digits else Arithmetic.of_floats()
    return Evaluator(arithmetic, _rule_for, declared, tremor, careful)


def _rule_for(operation: str) -> Rule | None:
    if operation in _RULES:
        return _RULES[operation]
    from pacgeo.notation.maths.working import algebra, chance  # which import numpy

    return (algebra.RULES | chance.RULES).get(operation)


def has_calculus(link: Link) -> bool:
    """Whether `link` has a derivative or an integral, and so is known only to about a millionth."""
    return any(term.operation in _CALCULUS for term in terms.walk(*link.terms))


def has_chance(link: Link) -> bool:
    return any(terms.contains(term, "expectation") for term in link.terms)
