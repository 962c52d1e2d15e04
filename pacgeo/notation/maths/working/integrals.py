"""Definite integrals, by scipy's quadrature, and their errors."""

import math
from collections.abc import Callable, Iterable
from itertools import pairwise

from pacgeo.notation.maths.terms import Term, UnreadTerm
from pacgeo.notation.maths.working import derivatives
from pacgeo.notation.maths.working.code import Amount, is_array, is_number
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
    at, real = derivatives.varying(evaluator, term.name, body), evaluator.arithmetic.real

    def integral(point: Point) -> Amount:
        def integrand(x: float) -> float:
            return _as_float(at(point, real(x)), term)

        with evaluator.steady():
            low, high = (_as_float(end(point), term) for end in ends)
            sign = 1 if low <= high else -1
            low, high = sorted((low, high))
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
    """The integral and its error, unless it does not settle."""
    from scipy.integrate import quad

    pieces = [
        quad(integrand, low, high, epsabs=1e-30, epsrel=1e-9, limit=100, full_output=True)
        for low, high in pairwise(cuts)
    ]
    value, error = (math.fsum(piece[part] for piece in pieces) for part in range(2))
    size = sum(abs(part) for piece in pieces for part in piece[2]["rlist"][: piece[2]["last"]])
    # quad extrapolates ∫ 1/x² from 0 to a finite value with a small error, but says that it did.
    diverges = any(
        "divergent" in str(piece[3:]) and abs(piece[0]) > _FAINT * size for piece in pieces
    )
    settled = math.isfinite(value) and error <= SETTLED * size and not diverges
    return (value, error) if settled else None


def _cuts(low: float, high: float, values: Iterable[Scalar]) -> list[float]:
    """A narrow bump or a kink most often lies at a symbol's value, so cut ever nearer to each."""
    centres = {0.0, *(float(each) for each in values if not is_array(each))} - {math.e, math.pi}
    near = (centre + way * scale for centre in centres for scale in _SCALES for way in (-1, 1))
    return [low, *sorted({cut for cut in (*centres, *near) if low < cut < high}), high]


def _infinity(evaluator: Evaluator, term: Term) -> Compiled:
    return lambda _: math.inf


RULES: dict[str, Rule] = {"∫ over": _integral, "∞": _infinity}
