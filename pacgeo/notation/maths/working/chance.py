"""The value of an expectation, to which every probability and variance has been reduced."""

from collections.abc import Iterator
from functools import partial

from pacgeo.notation.maths import terms
from pacgeo.notation.maths.terms import KINKS, Term, UnreadTerm
from pacgeo.notation.maths.working import code, conditions
from pacgeo.notation.maths.working.code import Amount
from pacgeo.notation.maths.working.distributions import Unsettled
from pacgeo.notation.maths.working.errors import Declined
from pacgeo.notation.maths.working.evaluator import Compiled, Evaluator, Point, Rule, of_operands
from pacgeo.notation.maths.working.outcomes import Outcomes
from pacgeo.notation.maths.working.weighing import Share

_OUTSIDE = "outside"  # in the point of an outcome, the point at which the expectation stands
_ERROR = 1e-12  # of a sum's bulk
_UNSETTLED = "{} does not settle, and may not exist; narrow the ranges, or choose another law"
_NOT_SMOOTH = (
    "{} compares or cuts several continuous symbols, which cannot be worked out exactly; declare "
    "what is compared by its own law, or give the symbols any law, as in Random(of=(0, 1))"
)


def _expectation(evaluator: Evaluator, term: Term) -> Compiled:
    body, test = term.operands
    value, passes = evaluator.compile(body), evaluator.compile(test)
    random = evaluator.declared.chance.sources
    equations = [each.operands for each in _conjuncts(test) if _fixes_a_symbol(evaluator, each)]
    held = [left.name for left, right in equations if right.operation == "outside"]
    pins = {left.name: evaluator.compile(right) for left, right in equations}
    outcomes = Outcomes(evaluator, term, terms.to_draw(body, test) & random.keys(), held, pins)
    if outcomes.has_several and outcomes.continuous & _at_kinks(evaluator, term):
        raise UnreadTerm(_NOT_SMOOTH, term.node)
    # Its value depends on these names alone, so it is remembered by their values.
    needed = terms.to_draw(term) | (terms.names(term) - random.keys())
    needed |= set(evaluator.declared.arguments)

    def visit(outcome: Point) -> Share:
        if not passes(outcome):
            return Share()
        found = value(outcome)
        if isinstance(found, code.ScaledIdentity):
            raise UnreadTerm("{} is of an I whose size nothing gives; write I_n", term.node)
        return Share(1.0, found, abs(found).max() if code.is_array(found) else abs(found))

    def worked(point: Point) -> Amount:
        outer, evaluator.branches = evaluator.branches, []
        try:
            with evaluator.steady():
                chance, total, bulk = outcomes.weighed(point | {_OUTSIDE: point}, visit)
        except Unsettled:
            raise UnreadTerm(_UNSETTLED, term.node) from None
        finally:
            evaluator.branches = outer
        if chance < 1e-280:
            raise Declined("the condition never holds")
        return evaluator.shaken(total / chance, _ERROR * bulk / chance)

    def expectation(point: Point) -> Amount:
        values = (point.get(name) for name in needed)
        key = (id(term), *(id(each) if code.is_array(each) else each for each in values))
        if key not in evaluator.expectations:
            evaluator.expectations[key] = worked(point), point  # which keeps those ids in use
        return evaluator.expectations[key][0]

    return expectation


def _conjuncts(test: Term) -> Iterator[Term]:
    if test.operation == "and" or (test.operation == "or" and len(test.operands) == 1):
        for each in test.operands:
            yield from _conjuncts(each)
    else:
        yield test


def _fixes_a_symbol(evaluator: Evaluator, test: Term) -> bool:
    """Whether `test` is like Y = y, with nothing on the right that is still to be drawn."""
    if not (test.operation == "same" or (test.operation, test.name) == ("compare", "=")):
        return False
    left, right = test.operands
    random = evaluator.declared.chance.sources
    return left.operation == "symbol" and terms.to_draw(right).isdisjoint(random)


def _at_kinks(evaluator: Evaluator, term: Term) -> set[str]:
    """The random symbols that `term` compares or cuts off."""
    operations = (*KINKS, "compare", "max over", "min over")
    kinks = (each for each in terms.walk(term) if each.operation in operations)
    return evaluator.declared.chance.behind(terms.to_draw(*kinks))


def _outside(evaluator: Evaluator, term: Term) -> Compiled:
    value = evaluator.compile(term.operands[0])
    return lambda point: value(point | point[_OUTSIDE])


def _is_same(one: Amount, other: Amount) -> bool:
    return all(map(conditions.is_level, code.entries(one), code.entries(other)))


def _an_outcome(evaluator: Evaluator, term: Term) -> Compiled:
    """A value of a random array, which shows its shape where it has not been drawn."""
    name = term.operands[0].name
    outcomes = Outcomes(evaluator, term, [name])
    return lambda point: (point if name in point else next(outcomes.each(point)))[name]


def _outcomes(evaluator: Evaluator, term: Term) -> Compiled:
    """The values that a discrete quantity can take, for a sum to run over."""
    [quantity] = term.operands
    value, random = evaluator.compile(quantity), evaluator.declared.chance.sources
    outcomes = Outcomes(evaluator, term, terms.to_draw(quantity) & random.keys())
    if outcomes.continuous:
        raise UnreadTerm("{} runs over a continuous symbol; write an integral", term.node)

    def values(point: Point) -> Amount:
        found: dict[str, Amount] = {}

        def visit(outcome: Point) -> Share:
            each = value(outcome)
            if not code.is_number(each):
                raise UnreadTerm("{} runs over the values of an array; index it", term.node)
            found[f"{float(each) + 0.0:.12e}"] = each
            return Share(1.0, 1.0, 1e-20)  # so that an endless law is followed far out

        with evaluator.steady():
            outcomes.weighed(point, visit)
        return sorted(found.values())

    return values


RULES: dict[str, Rule] = {
    "expectation": _expectation,
    "outside": _outside,
    "same": partial(of_operands, _is_same),
    "an outcome": _an_outcome,
    "outcomes": _outcomes,
}
