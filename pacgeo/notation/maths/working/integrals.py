"""Definite integrals, by scipy's quadrature, and their errors."""

import math
from collections.abc import Callable, Iterable
from itertools import pairwise
from numbers import Real

from pacgeo.notation.maths.terms import Term, UnreadTerm
from pacgeo.notation.maths.working import derivatives
from pacgeo.notation.maths.working.code import Amount, is_number
from pacgeo.notation.maths.working.evaluator import Compiled, Evaluator, Point, Rule
from pacgeo.notation.maths.working.scalars import Scalar

SETTLED = 1e-6

_UNSETTLED = "{} does not settle; narrow the ranges, or name it in `where`"
_FAINT = 1e-12
_SCALES = [10.0**power for power in range(-4, 3)]

Integrand = Callable[[float], float]


def _integral(evaluator: Evaluator, term: Term) -> Compiled:
    *limits, body = term.operands
    ends = [evaluator.compile(each) for each in limits]
    at = derivatives.varying(evaluator, term.name, body)
    real = evaluator.arithmetic.real

    def integral(point: Point) -> Amount:
        def integrand(x: float) -> float:
            return _as_float(at(point, real(x)), term)

        with evaluator.steady():
            low, high = (_as_float(end(point), term) for end in ends)
            sign = 1 if low <= high else -1
            low, high = sorted((low, high))
            # One piece is quick, but may step over a narrow bump and so find next to nothing.
            found = None if evaluator.careful else _over_pieces(integrand, [low, high])
            if found is None or abs(found[0]) < _FAINT:
                found = _over_pieces(integrand, _cuts(low, high, point.values()))
        if found is None:
            raise UnreadTerm(_UNSETTLED, term.node)
        value, error = found
        if value == error == 0 and math.isinf(high - low):  # as for a bump that no sample met
            raise UnreadTerm(_UNSETTLED, term.node)
        return evaluator.shaken(real(sign * value), error)

    return integral


def _as_float(value: Amount, term: Term) -> float:
    if not is_number(value):
        raise UnreadTerm("{} must be of a number, between numbers; use indices", term.node)
    return float(value)


def _over_pieces(integrand: Integrand, cuts: list[float]) -> tuple[float, float] | None:
    """The integral over the pieces between `cuts`, and its error; None if it does not settle."""
    from scipy.integrate import quad

    values, errors, parts, divergent = [], [], [], []
    for low, high in pairwise(cuts):
        value, error, details, *warning = quad(
            integrand, low, high, epsabs=1e-30, epsrel=1e-9, limit=100, full_output=True
        )
        values.append(value)
        errors.append(error)
        parts += list(details["rlist"][: details["last"]])  # the integrals over its subintervals
        # quad extrapolates ∫ 1/x² from 0 to a finite value with a small error, but warns of it.
        if "divergent" in str(warning):
            divergent.append(value)
    value, error = math.fsum(values), math.fsum(errors)
    size = sum(map(abs, parts))  # the error is held to this, since the parts may cancel
    diverges = any(abs(each) > _FAINT * size for each in divergent)
    is_settled = math.isfinite(value) and error <= SETTLED * size and not diverges
    return (value, error) if is_settled else None


def _cuts(low: float, high: float, values: Iterable[Scalar]) -> list[float]:
    """Where to cut an interval: ever nearer to 0 and to each symbol's value, where bumps lie."""
    centres = {0.0, *(float(each) for each in values if isinstance(each, Real))}
    centres -= {math.e, math.pi}  # which every point has
    near = (centre + way * scale for centre in centres for scale in _SCALES for way in (-1, 1))
    inner = {cut for cut in (*centres, *near) if low < cut < high}
    return [low, *sorted(inner), high]


def _infinity(evaluator: Evaluator, term: Term) -> Compiled:
    return lambda _: math.inf


RULES: dict[str, Rule] = {"∫ over": _integral, "∞": _infinity}
