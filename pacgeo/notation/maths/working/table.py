"""The table that joins the rules of working, by the operation that each is for."""

from pacgeo.notation.maths.working import conditions, derivatives, evaluator, integrals, series
from pacgeo.notation.maths.working.evaluator import Rule

# Those that are worked only to about a millionth.
CALCULUS = {*derivatives.RULES, *integrals.RULES}


def rules(*, with_arrays: bool) -> dict[str, Rule]:
    table: dict[str, Rule] = {
        "symbol": evaluator.symbol,
        "number": evaluator.number,
        "call": evaluator.call,
        **series.RULES,
        **conditions.RULES,
        **derivatives.RULES,
        **integrals.RULES,
    }
    if with_arrays:
        from pacgeo.notation.maths.working import algebra  # which imports numpy

        table |= algebra.RULES
    return table


def needs_arrays(operation: str) -> bool:
    """Whether an operation is one of `algebra`'s, told without importing that."""
    return operation in ("entry", "transpose", "⊙", "norm", "inner", "tr", "det", "matrix")
