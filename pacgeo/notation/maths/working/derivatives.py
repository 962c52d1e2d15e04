"""Derivatives, by central differences with two steps of Richardson's, and their errors."""

import contextlib
import functools
from collections.abc import Callable

from pacgeo.notation.maths import terms
from pacgeo.notation.maths.reading import unread
from pacgeo.notation.maths.terms import Term, UnreadTerm
from pacgeo.notation.maths.working import code, series
from pacgeo.notation.maths.working.code import Amount, is_array
from pacgeo.notation.maths.working.errors import Declined, Misfit
from pacgeo.notation.maths.working.evaluator import Compiled, Evaluator, Point, Rule, each_of
from pacgeo.notation.maths.working.scalars import Scalar

MOST_VARIABLES = 100  # entries of an array by which something is differentiated
SETTLED = 1e-8  # an estimate is good enough once its error is this share of it

Curve = Callable[[Scalar], Amount]


def varying(evaluator: Evaluator, name: str, body: Term) -> Callable[[Point, Amount], Amount]:
    """`body` as a function of a point and of another value for the symbol `name`.

    The symbols of `where` are worked out again, since they may depend on that one.
    """
    declared, value = evaluator.declared, evaluator.compile(body)
    dependents: set[str] = set()
    if name in declared.arguments:
        dependents = terms.names(body) & declared.where.keys()

    def at(point: Point, moved: Amount) -> Amount:
        evaluator.spend_sample(body)
        point = point | {name: moved}
        for each in dependents:
            arguments = [point[argument] for argument in declared.arguments]
            point[each] = evaluator.call(declared.where[each], arguments)
        return value(point)

    return at


def slope(evaluator: Evaluator, curve: Curve, x: Scalar) -> Amount:
    """The derivative of `curve` at `x`, by whichever of a few steps leaves the least error."""
    x = evaluator.arithmetic.real(x)
    size = abs(x) or 1
    estimates = []
    with evaluator.steady():
        # The first step is relative to x, so that it stays in the domain of log near 0.
        for step in (size / 200, 0.02, size / 20_000):
            with contextlib.suppress(UnreadTerm, ArithmeticError, ValueError, Declined):
                value, error = _extrapolated(evaluator, curve, x, step)
                estimates.append((value, error))
                if error <= SETTLED * _largest(value):
                    break
        if not estimates:
            curve(x)  # which raises the real cause, if there is no value at x either
            raise Declined("there is no value beside this point")
    value, error = min(estimates, key=lambda estimate: estimate[1])
    return evaluator.shaken(value, error)


def _extrapolated(
    evaluator: Evaluator, curve: Curve, x: Scalar, step: Scalar
) -> tuple[Amount, Scalar]:
    """The derivative at `x` and its error, from differences over `step` and two halvings of it."""
    quotients, height = [], 0
    for h in (step, step / 2, step / 4):
        above, below = curve(x + h), curve(x - h)
        quotients.append((above - below) / (2 * h))
        height = max(height, _largest(above))
    # Richardson's first step cancels the error in h², and his second the error in h⁴.
    wide, middle, narrow = quotients
    coarse = (4 * middle - wide) / 3
    fine = (4 * narrow - middle) / 3
    best = (16 * fine - coarse) / 15
    rounding = max(evaluator.rounding, code.DOUBLE) * height / (step / 4)
    return best, _largest(best - fine) + rounding


def _largest(value: Amount) -> Scalar:
    return max(map(abs, code.entries(value)))


def _along_entry(curve: Curve, array: Amount, place: tuple[int, ...]) -> Curve:
    """`curve`, which takes an array, as a function of the one entry or row at `place`."""

    def along(entry: Amount) -> Amount:
        moved = array.copy()
        moved[place] = entry
        return curve(moved)

    return along


def _gradient(evaluator: Evaluator, curve: Curve, at: Amount, term: Term) -> Amount:
    """The derivative of `curve` by the number `at`, or by each entry of the array `at`."""
    if not is_array(at):
        return slope(evaluator, curve, at)
    import numpy as np

    if at.size > MOST_VARIABLES:
        message = f"{{}} is by an array over the limit of {MOST_VARIABLES} entries"
        raise UnreadTerm(message, term.node)
    gradient = np.empty(at.shape, dtype=object)
    for place in np.ndindex(at.shape):
        partial = slope(evaluator, _along_entry(curve, at, place), at[place])
        if is_array(partial):
            message = "{} is of an array by an array, which is laid out both ways; use indices"
            raise UnreadTerm(message, term.node)
        gradient[place] = partial
    return gradient


def _derivative(evaluator: Evaluator, term: Term) -> Compiled:
    body, variable = term.operands
    symbol, *indices = variable.operands if variable.operation == "entry" else [variable]
    body_at = varying(evaluator, symbol.name, body)
    variable_at = evaluator.compile(variable)
    first = series.first_index(evaluator, symbol)

    def sized_body_at(point: Point, moved: Amount) -> Amount:
        value = body_at(point, moved)
        if isinstance(value, code.ScaledIdentity):
            raise unread.unsized(term.node)
        return value

    def derivative(point: Point) -> Amount:
        at = variable_at(point)  # which checks the indices
        curve: Curve = functools.partial(sized_body_at, point)
        if indices:
            place = tuple(int(evaluator.compile(each)(point)) - first for each in indices)
            curve = _along_entry(curve, point[symbol.name], place)
        return _gradient(evaluator, curve, at, term)

    return derivative


def _of_a_call(evaluator: Evaluator, term: Term) -> Curve:
    """A function, or a derivative of one, as a function of its argument."""
    if term.operation == "call":
        return lambda x: evaluator.call(evaluator.declared.functions[term.name], [x])
    inner = _of_a_call(evaluator, term.operands[0])
    if term.operation == "gradient":
        return lambda x: _gradient(evaluator, inner, x, term)

    def of_a_number(x: Scalar) -> Scalar:
        if is_array(result := slope(evaluator, inner, x)):
            raise Misfit("a prime needs a function from numbers to numbers", term.node)
        return result

    return lambda x: each_of(x, of_a_number)


def _at_its_argument(evaluator: Evaluator, term: Term) -> Compiled:
    call = next(each for each in terms.walk(term) if each.operation == "call")
    curve, argument = _of_a_call(evaluator, term), evaluator.compile(call.operands[0])
    return lambda point: curve(argument(point))


RULES: dict[str, Rule] = {
    "derivative": _derivative,
    "slope": _at_its_argument,
    "gradient": _at_its_argument,
}
