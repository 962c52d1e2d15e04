"""A term, compiled into a function of a point. Rules supply all that is not arithmetic."""

import contextlib
import operator
import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from pacgeo.formulas import Function
from pacgeo.notation.maths import terms
from pacgeo.notation.maths.reading import unread
from pacgeo.notation.maths.terms import BRACKETS, KINKS, LOGARITHMS, Term, UnreadTerm
from pacgeo.notation.maths.working import code
from pacgeo.notation.maths.working.code import Amount, Given, ScaledIdentity, is_array
from pacgeo.notation.maths.working.scalars import Arithmetic, Scalar

MAX_TERMS = 20_000  # of the sums and products at one point
MAX_SAMPLES = 200_000  # of the integrands and of what is differentiated, at one point

_WORK_OF_A_CALL = 5  # in terms

Point = dict[str, Amount]
Compiled = Callable[[Point], Amount]
Rule = Callable[["Evaluator", Term], Compiled]


class Law(NamedTuple):
    """How some random symbols are drawn together, once or `size` times independently.

    With no `family` of scipy's it is a table: an array of values for each name, and perhaps one
    of chances, with a cell for each way of choosing from those.
    """

    names: tuple[str, ...]
    size: Term | None
    parameters: tuple[Term, ...]
    family: Any = None
    keywords: tuple[str, ...] = ()  # the names of the last parameters

    @property
    def reads(self) -> set[str]:
        """The names in its parameters and its size."""
        return terms.names(*self.parameters, *([self.size] if self.size else []))

    @property
    def is_continuous(self) -> bool:
        return self.family is not None and not hasattr(self.family, "pmf")


@dataclass(frozen=True)
class Chance:
    """What a claim leaves to chance."""

    laws: Sequence[Law]  # each after those that its parameters depend on
    statistics: Mapping[str, Function]  # the functions in `where` that take random symbols
    arguments: Sequence[str]  # the symbols that those functions take, in order

    @property
    def parameters(self) -> frozenset[str]:
        return frozenset(name for law in self.laws for name in law.reads)

    @cached_property
    def sources(self) -> dict[str, frozenset[str]]:
        """For each name with a random value, the symbols that must be drawn to know it."""
        drawn = {name: frozenset([name]) for law in self.laws for name in law.names}
        return drawn | dict.fromkeys(self.statistics, frozenset(drawn))

    def behind(self, used: Iterable[str]) -> set[str]:
        """The symbols that must be drawn to know these names."""
        return {each for name in used for each in self.sources.get(name, ())}

    def laws_behind(self, used: Iterable[str]) -> list[Law]:
        """The laws that must be drawn to know these names, and those that they depend on."""
        wanted = self.behind(used)
        found: list[Law] = []
        for law in reversed(self.laws):
            if wanted.intersection(law.names):
                found.insert(0, law)
                wanted |= law.reads
        return found


@dataclass(frozen=True)
class Declared:
    """What the author's code gives a formula, under the names that its terms use."""

    arguments: Sequence[str]  # the symbols, in order
    where: Mapping[str, Function]
    functions: Mapping[str, Function]
    firsts: Mapping[str, int]  # each array's first index
    has_arrays: bool
    chance: Chance


class Evaluator:
    """Works out terms in one arithmetic.

    With a `tremor`, each result is shaken by about that share of itself, as rounding would do. A
    `careful` one cuts its integrals finer, and notes when a small part is lost in a large one.
    """

    def __init__(
        self,
        arithmetic: Arithmetic,
        rule_for: Callable[[str], Rule | None],
        declared: Declared,
        tremor: float,
        careful: bool,
    ) -> None:
        self.arithmetic, self.declared, self.careful = arithmetic, declared, careful
        self.tremor = tremor
        self._trembles = bool(tremor)  # even while `steady` has put the tremor aside
        self._rule_for = rule_for
        self._compiled: dict[int, tuple[Term, Compiled]] = {}
        self._rng = random.Random(0)
        self._terms = self._samples = 0
        self.rounding = 0.0  # the roughest that the author's functions gave, in the last value
        self.absorbed = False  # whether a part too small for its digits was lost in the last value
        self.work = 0  # every term and sample so far
        self.branches: list[object] | None = None  # which way each kink went, in an expectation
        self.expectations: dict[object, tuple[Amount, Point]] = {}  # found for the last value
        self.statistics: dict[object, Point] = {}  # their values so far, at each outcome

    def value(self, term: Term, point: Point) -> Amount:
        self._terms = self._samples = 0
        self.expectations.clear()
        self.statistics.clear()
        self.rounding, self.absorbed = 0.0, False
        value = self.compile(term)(point)
        for each in code.entries(value):
            self.arithmetic.finite(each)
        return value

    def test(self, condition: Term, point: Point) -> bool:
        self._terms = self._samples = 0
        return bool(self.compile(condition)(point))

    def point(self, values: Mapping[str, Given]) -> Point:
        """The code's `values` in this arithmetic, with e and π."""
        # The + turns mpmath's lazy constants into numbers.
        constants = {"e": +self.arithmetic.library.e, "π": +self.arithmetic.library.pi}
        return constants | {name: self.taken(each) for name, each in values.items()}

    def taken(self, given: Given) -> Amount:
        """One of the code's values, in this arithmetic."""
        if self.arithmetic.real is float:
            return self.shaken(given.value)
        return self.shaken(each_of(given.value, self.arithmetic.number))

    def call(self, function: Function, arguments: Sequence[Amount]) -> Amount:
        given = code.call(function, arguments)
        self.work += _WORK_OF_A_CALL
        self.rounding = max(self.rounding, given.rounding)
        return self.taken(given)

    def shaken(self, value: Amount, error: Scalar = 0) -> Amount:
        """`value`, moved at random by the tremor, and by about `error`, its own uncertainty."""
        if not self.tremor:
            return value

        def shake(number: Scalar) -> Scalar:
            if isinstance(number, int) and abs(number) < 1 / self.tremor:
                return number
            by = self._rng.uniform(0.5, 1.5) * self._rng.choice((-1, 1))
            real = self.arithmetic.real(number)
            return real + by * (abs(real) * self.tremor + error)

        return each_of(value, shake)

    @contextlib.contextmanager
    def steady(self) -> Iterator[None]:
        """Put the tremor aside for a while, for calculus, which estimates its own error."""
        tremor, self.tremor = self.tremor, 0
        try:
            yield
        finally:
            self.tremor = tremor

    def spend_terms(self, count: int, term: Term) -> None:
        self._terms += count
        self.work += count
        if self._terms > MAX_TERMS:
            message = f"{{}} runs past the limit of {MAX_TERMS:,} terms; narrow the ranges"
            raise UnreadTerm(message, term.node)

    def spend_sample(self, term: Term) -> None:
        """Count a sample of an integrand or the like. Each may use the whole limit on terms."""
        self._samples += 1
        self.work += 1
        self._terms = 0
        if self._samples > MAX_SAMPLES:
            message = f"{{}} runs past the limit of {MAX_SAMPLES:,} samples; tie it in parts"
            raise UnreadTerm(message, term.node)

    def compile(self, term: Term) -> Compiled:
        if id(term) not in self._compiled:
            rule: Rule = _arithmetical
            if term.operation not in self.arithmetic.operations:
                rule = self._rule_for(term.operation) or _arithmetical
            # The term is kept too, so that no other can be given its id.
            self._compiled[id(term)] = term, rule(self, term)
        return self._compiled[id(term)][1]

    def operation(self, term: Term, name: str = "") -> Callable[..., Amount]:
        """What `term`, or else the operation `name`, does to the values of its operands."""
        name = name or term.operation
        if name not in self.arithmetic.operations:  # 2½, or lg to base 2 or 10
            raise unread.both_ways(term.node)
        apply = self.arithmetic.operations[name]
        if name in BRACKETS:
            return lambda value: value
        if self.arithmetic.real is not float and name in ("+", "-", "tanh", "coth"):
            apply = self._noting_absorption(apply)
        if self.declared.chance.laws and name in KINKS:
            apply = self._noting_branches(apply, name)
        if self.declared.has_arrays:
            apply = self._for_arrays_too(apply, name, term)
        if self._trembles:
            return lambda *operands: self.shaken(apply(*operands))
        return apply

    def _for_arrays_too(
        self, apply: Callable[..., Scalar], name: str, term: Term
    ) -> Callable[..., Amount]:
        def applied(*operands: Amount) -> Amount:
            if all(map(code.is_number, operands)):
                return apply(*operands)
            from pacgeo.notation.maths.working import arrays  # which imports numpy

            return arrays.applied(name, arrays.Operation(apply, term, self.arithmetic), operands)

        return applied

    def note_branch(self, branch: object) -> None:
        if self.branches is not None:
            self.branches.append(branch)

    def _noting_branches(self, apply: Callable[..., Scalar], name: str) -> Callable[..., Scalar]:
        def applied(*operands: Scalar) -> Scalar:
            result = apply(*operands)
            self.note_branch(result if name in "⌊⌈" else [each == result for each in operands])
            return result

        return applied

    def _noting_absorption(self, apply: Callable[..., Scalar]) -> Callable[..., Scalar]:
        """`apply`, noting when a small part is lost, as in 1 + 10⁻⁹⁰⁰ and tanh 1000.

        After such a loss nothing can tell < from =.
        """
        smallest = self.arithmetic.real(10) ** (20 - self.arithmetic.digits)

        def applied(*operands: Scalar) -> Scalar:
            result = apply(*operands)
            if self.careful and not isinstance(result, int):
                if len(operands) == 2:
                    part = min(map(abs, operands))
                else:  # tanh and coth are never just ±1, so if they seem so, the rest was lost
                    part = abs(1 - abs(result)) or smallest / 2
                self.absorbed |= 0 < part < abs(result) * smallest
            return result

        return applied


def each_of(value: Amount, change: Callable[[Scalar], Scalar]) -> Amount:
    """`value` with `change` done to each number in it."""
    if code.is_number(value):
        return change(value)
    if isinstance(value, ScaledIdentity):
        return ScaledIdentity(change(value.scale))
    changed = value.copy()
    changed.flat = [change(each) for each in value.flat]
    return changed


def _symbol(evaluator: Evaluator, term: Term) -> Compiled:
    return operator.itemgetter(term.name)


def _number(evaluator: Evaluator, term: Term) -> Compiled:
    text = terms.digits(term)
    value = evaluator.arithmetic.real(text) if "." in text else int(text)
    return lambda _: value


def _call(evaluator: Evaluator, term: Term) -> Compiled:
    function = evaluator.declared.functions[term.name]
    return of_operands(lambda *values: evaluator.call(function, values), evaluator, term)


def _arithmetical(evaluator: Evaluator, term: Term) -> Compiled:
    apply = evaluator.operation(term)
    operands = [evaluator.compile(operand) for operand in term.operands]
    is_a_product = term.operation in ("times", "*")
    if is_a_product and terms.unbracketed(term.operands[1]).operation in LOGARITHMS:
        return _times_a_logarithm(apply, *operands)
    return _applied(apply, operands)


def of_operands(function: Callable[..., Amount], evaluator: Evaluator, term: Term) -> Compiled:
    """`function`, given the values of the operands of `term`."""
    return _applied(function, [evaluator.compile(operand) for operand in term.operands])


def _applied(apply: Callable[..., Amount], operands: list[Compiled]) -> Compiled:
    match operands:  # the usual counts are spelt out for speed
        case [only]:
            return lambda point: apply(only(point))
        case [left, right]:
            return lambda point: apply(left(point), right(point))
    return lambda point: apply(*(operand(point) for operand in operands))


def _times_a_logarithm(
    multiply: Callable[..., Amount], factor: Compiled, logarithm: Compiled
) -> Compiled:
    """0 ln 0 is 0, as it is in every entropy."""

    def product(point: Point) -> Amount:
        value = factor(point)
        try:
            return multiply(value, logarithm(point))
        except (ZeroDivisionError, ValueError):
            if is_array(value) or value != 0:
                raise
            return 0

    return product


RULES: dict[str, Rule] = {"symbol": _symbol, "number": _number, "call": _call}
