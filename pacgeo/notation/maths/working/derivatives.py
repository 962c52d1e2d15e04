"""Derivatives, by central differences with two steps of Richardson's, and their errors."""

import contextlib
from collections.abc import Callable

from pacgeo.notation.maths import terms
from pacgeo.notation.maths.terms import Term, UnreadTerm
from pacgeo.notation.maths.working import code, series
from pacgeo.notation.maths.working.code import Amount, is_array
from pacgeo.notation.maths.working.errors import Declined, Misfit
from pacgeo.notation.maths.working.evaluator import Compiled, Evaluator, Point, Rule, each_of
from pacgeo.notation.maths.working.scalars import Scalar

MOST_VARIABLES = 100  # entries of an array by which something is differentiated
SETTLED = 1e-8

Curve = Callable[[Scalar], Amount]


def varying(evaluator: Evaluator, name: str, body: Term) -> Callable[[Point, Amount], Amount]:
    """`body` with another value for the symbol `name`. What `where` defines moves with it."""
    declared, value = evaluator.declared, evaluator.compile(body)
    moving = terms.names(body) & declared.where.keys() if name in declared.arguments else set()

    def at(point: Point, moved: Amount) -> Amount:
        evaluator.spend_sample(body)
        point = point | {name: moved}
        for each in moving:
            arguments = [point[argument] for argument in declared.arguments]
            point[each] = evaluator.call(declared.where[each], arguments)
        return value(point)

    return at


def slope(evaluator: Evaluator, curve: Curve, x: Scalar) -> Amount:
    """A step relative to x stays in the domain of log near 0. Others are tried if it is unsure."""
    x = evaluator.arithmetic.real(x)
    size = abs(x) or 1
    estimates = []
    with evaluator.steady():
        for step in (size / 200, 0.02, size / 20_000):
            with contextlib.suppress(ArithmeticError, ValueError, Declined):
                estimates.append(_extrapolated(evaluator, curve, x, step))
                if estimates[-1][1] <= SETTLED * _largest(estimates[-1][0]):
                    break
        if not estimates:
            curve(x)  # which says why, if the fault is not only beside x
            raise Declined("there is no value beside this point")
    return evaluator.shaken(*min(estimates, key=lambda each: each[1]))


def _extrapolated(
    evaluator: Evaluator, curve: Curve, x: Scalar, step: Scalar
) -> tuple[Amount, Scalar]:
    quotients, height = [], 0
    for h in (step, step / 2, step / 4):
        above, below = curve(x + h), curve(x - h)
        quotients.append((above - below) / (2 * h))
        height = max(height, _largest(above))
    coarse, fine = ((4 * quotients[n + 1] - quotients[n]) / 3 for n in range(2))
    best = (16 * fine - coarse) / 15
    rounding = max(evaluator.rounding, code.DOUBLE) * height / (step / 4)
    return best, _largest(best - fine) + rounding


def _largest(value: Amount) -> Scalar:
    return max(map(abs, code.entries(value)))


def _by_entry(evaluator: Evaluator, curve: Curve, array: Amount, place: tuple[int, ...]) -> Amount:
    def along(entry: Scalar) -> Amount:
        moved = array.copy()
        moved[place] = entry
        return curve(moved)

    return slope(evaluator, along, array[place])


def _gradient(evaluator: Evaluator, curve: Curve, at: Amount, term: Term) -> Amount:
    """By a number, or of a number by each entry of an array."""
    if not is_array(at):
        return slope(evaluator, curve, at)
    import numpy as np

    if at.size > MOST_VARIABLES:
        raise UnreadTerm(
            f"{{}} is by an array over the limit of {MOST_VARIABLES} entries", term.node
        )
    gradient = np.empty(at.shape, dtype=object)
    for place in np.ndindex(at.shape):
        if is_array(partial := _by_entry(evaluator, curve, at, place)):
            message = "{} is of an array by an array, which is laid out both ways; use indices"
            raise UnreadTerm(message, term.node)
        gradient[place] = partial
    return gradient


def _derivative(evaluator: Evaluator, term: Term) -> Compiled:
    body, variable = term.operands
    symbol, *indices = variable.operands if variable.operation == "entry" else (variable,)
    at, chosen = varying(evaluator, symbol.name, body), evaluator.compile(variable)
    first = series.first_index(evaluator, symbol)

    def derivative(point: Point) -> Amount:
        part = chosen(point)  # which checks the indices
        place = tuple(int(evaluator.compile(each)(point)) - first for each in indices)

        def curve(moved: Amount) -> Amount:
            if not place:
                return at(point, moved)
            array = point[symbol.name].copy()
            array[place] = moved
            return at(point, array)

        return _gradient(evaluator, curve, part, term)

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
