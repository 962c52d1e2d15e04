"""The values of sums, products and extremes over an index, and of terms with dots between."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce

from pacgeo.notation.maths import terms
from pacgeo.notation.maths.terms import Term, UnreadTerm
from pacgeo.notation.maths.working import endless
from pacgeo.notation.maths.working.code import Amount, is_array, is_number
from pacgeo.notation.maths.working.errors import Misfit
from pacgeo.notation.maths.working.evaluator import Compiled, Evaluator, Point, Rule

_NOT_WHOLE = "the limits of {} are not whole; give its symbols a range"
_NOT_IN_STEP = r"{} does not lead from the one term to the other in whole steps; write a \sum"
_NO_PATTERN = r"the terms before {} do not go by equal steps; write a \sum"


def whole(evaluator: Evaluator, value: Amount, term: Term, complaint: str) -> int:
    """`value` as an int. If it is not one, `term` is refused with `complaint`."""
    if is_number(value):
        value = evaluator.arithmetic.snapped(value)
    if evaluator.tremor and is_number(value):
        value = round(value)  # which was found whole before it was shaken
    if not isinstance(value, int):
        raise UnreadTerm(complaint, term.node)
    return value


def first_index(evaluator: Evaluator, array: Term) -> int:
    """Where an array's indices start. An undeclared one starts as all others do, or else at 1."""
    firsts = evaluator.declared.firsts
    if array.operation == "symbol" and array.name in firsts:
        return firsts[array.name]
    common = set(firsts.values())
    return common.pop() if len(common) == 1 else 1


def along(evaluator: Evaluator, name: str, *within: Term) -> Callable[[Point], range]:
    """The values of an index: those of each axis that it selects, which must be the same."""
    random = evaluator.declared.chance.sources
    uses = [
        (Term("an outcome", array.node, (array,)) if array.name in random else array, axis)
        for array, axis in terms.index_uses(name, *within)
    ]

    def ranges(point: Point) -> Iterator[tuple[range, Term]]:
        for array, axis in uses:
            with contextlib.suppress(KeyError):  # this array waits for an index further in
                shape = getattr(evaluator.compile(array)(point), "shape", ())
                if axis >= len(shape):
                    raise Misfit("this has more indices than axes", array.node)
                first = first_index(evaluator, array)
                yield range(first, first + shape[axis]), array

    def values(point: Point) -> range:
        found = list(ranges(point))
        if not found:
            raise UnreadTerm("nothing says how far the index of {} runs", uses[0][0].node)
        first, _ = found[0]
        for other, array in found:
            if other != first:
                spans = (f"{each.start} to {each.stop - 1}" for each in (first, other))
                raise Misfit("one index runs from {}, and here from {}".format(*spans), array.node)
        return first

    return values


def _index_values(evaluator: Evaluator, term: Term) -> Callable[[Point], Sequence[Amount]]:
    values, _, body = term.operands
    if values.operation == "outcomes":
        return evaluator.compile(values)
    ends = [evaluator.compile(each) for each in values.operands]
    axes = along(evaluator, term.name, body) if values.operation == "along" else None

    def indices(point: Point) -> range:
        limits = [whole(evaluator, end(point), term, _NOT_WHOLE) for end in ends]
        if axes:
            found = axes(point)
            # A limit that is stated must be the last index of the axis, or its length.
            if limits and limits[0] not in (found.stop - 1, len(found)):
                raise Misfit(f"this runs to {limits[0]}, along an axis of {len(found)}", term.node)
        else:
            found = range(limits[0], limits[1] + 1)
        evaluator.spend_terms(max(found.stop - found.start, 0), term)
        return found

    return indices


def _over(evaluator: Evaluator, term: Term) -> Compiled:
    values, test, body = term.operands
    if terms.contains(values, "∞"):
        return _endless(evaluator, term)
    indices = _index_values(evaluator, term)
    passes, value = evaluator.compile(test), evaluator.compile(body)
    kind, name = term.operation.removesuffix(" over"), term.name

    def series(point: Point) -> Amount:
        inner, found = dict(point), {}
        for index in indices(point):
            inner[name] = index
            if passes(inner):
                found[index] = value(inner)
                if kind == "∃" and found[index]:
                    return True
        if kind == "∃":
            return False
        if kind in ("∑", "∏"):
            return _combined(evaluator, term, "+" if kind == "∑" else "*", found.values())
        if any(map(is_array, found.values())):
            raise UnreadTerm("{} must compare numbers, and these are arrays", term.node)
        extreme = max if kind.endswith("max") else min
        best = extreme(found, key=lambda index: found[index])
        evaluator.note_branch(best)
        return best if kind.startswith("arg") else found[best]

    return series


def _combined(evaluator: Evaluator, term: Term, sign: str, values: Iterable[Amount]) -> Amount:
    """The sum of `values` if `sign` is "+", and their product if it is "*"."""
    values = list(values)
    if not values:
        return 0 if sign == "+" else 1
    return reduce(evaluator.operation(term, "+" if sign == "+" else "times"), values)


def _endless(evaluator: Evaluator, term: Term) -> Compiled:
    values, test, body = term.operands
    first, last = values.operands
    has_first, has_last = not terms.contains(first, "∞"), not terms.contains(last, "∞")
    if term.operation != "∑ over" or last.operation == "negative" or first.operation == "∞":
        message = "{} cannot run without end; only a sum can, from its lower limit"
        raise UnreadTerm(message, term.node)
    passes, value = evaluator.compile(test), evaluator.compile(body)

    def one_way(point: Point, start: int, step: int) -> Amount:
        def at(count: int) -> Amount:
            evaluator.spend_sample(term)
            inner = point | {term.name: start + step * count}
            return value(inner) if passes(inner) else 0

        return evaluator.shaken(*endless.total(at, term, evaluator.arithmetic))

    def series(point: Point) -> Amount:
        if not (has_first or has_last):
            return one_way(point, 0, 1) + one_way(point, -1, -1)
        finite_end, step = (first, 1) if has_first else (last, -1)
        start = whole(evaluator, evaluator.compile(finite_end)(point), term, _NOT_WHOLE)
        return one_way(point, start, step)

    return series


def _dots(evaluator: Evaluator, term: Term) -> Compiled:
    body, *places = term.operands
    value = evaluator.compile(body)

    def series(point: Point) -> Amount:
        columns = [_progression(evaluator, place, point) for place in places]
        if len({len(column) for column in columns}) > 1:
            raise UnreadTerm(_NOT_IN_STEP, term.node)
        evaluator.spend_terms(len(columns[0]), term)
        names = [place.name for place in places]
        points = (point | dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True))
        return _combined(evaluator, term, term.name, map(value, points))

    return series


def _foretold(evaluator: Evaluator, term: Term) -> Compiled:
    """Dots with no end. The pattern of the last two terms must also give the one before them."""
    rest, printed, foretold = map(evaluator.compile, term.operands)

    def series(point: Point) -> Amount:
        with evaluator.steady():
            try:
                one, other = printed(point), foretold(point)
            except (UnreadTerm, ArithmeticError, ValueError):
                raise UnreadTerm(_NO_PATTERN, term.node) from None
        if is_array(one) or abs(one - other) > 1e-9 * abs(one):
            raise UnreadTerm(_NO_PATTERN, term.node)
        return rest(point)

    return series


def _progression(evaluator: Evaluator, place: Term, point: Point) -> Sequence[int]:
    values = (evaluator.compile(each)(point) for each in place.operands)
    first, last, *steps = (whole(evaluator, each, place, _NOT_IN_STEP) for each in values)
    if len(set(steps)) > 1 or not steps[0] or (last - first) % steps[0]:
        raise UnreadTerm(_NOT_IN_STEP, place.node)
    return range(first, last + steps[0], steps[0])


RULES: dict[str, Rule] = {
    **{f"{kind} over": _over for kind in ("∑", "∏", "max", "min", "argmax", "argmin", "∃")},
    "dots over": _dots,
    "foretold": _foretold,
}
