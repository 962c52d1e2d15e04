"""The outcomes of some random symbols at a point, each with its chance."""

import itertools
import math
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

import numpy as np

from pacgeo.notation.maths.terms import Term, UnreadTerm
from pacgeo.notation.maths.working import code, distributions, series, weighing
from pacgeo.notation.maths.working.distributions import Atoms, Distribution, Unsettled
from pacgeo.notation.maths.working.errors import Declined, Untried
from pacgeo.notation.maths.working.evaluator import Compiled, Evaluator, Law, Point
from pacgeo.notation.maths.working.weighing import Share

MAX_OUTCOMES = 20_000  # of one expectation at one point

_ORDERS = (2, 3, 5, 8, 13, 21, 34)  # of the Gauss rules, until two agree
_QUANTILES = [0.001, 0.1, 0.37, 0.62, 0.9, 0.999]  # which stand for all of a large law's outcomes
_FEW = 64  # outcomes of a discrete law, up to which each stands for itself
_TOO_MANY = (
    f"{{}} is over the limit of {MAX_OUTCOMES:,} outcomes; narrow the ranges, or declare a sum of "
    'draws by its own law, as in Random(stats.binom, "m", "q")'
)


class Outcomes:
    """The outcomes of `names`, but for those that are `held` at the point's values.

    `pins` gives the value of each symbol that a condition such as Y = y fixes.
    """

    def __init__(
        self,
        evaluator: Evaluator,
        term: Term,
        names: Collection[str],
        held: Collection[str] = (),
        pins: Mapping[str, Compiled] | None = None,
    ) -> None:
        self._evaluator, self._term, self._pins = evaluator, term, pins or {}
        chance = evaluator.declared.chance
        self._statistics = [name for name in chance.statistics if name in names]
        self._laws = chance.laws_behind(names)
        fixed: set[str] = set()  # held, with all that they depend on
        for law in self._laws:
            parents = law.reads & chance.sources.keys()
            if set(law.names) <= set(held) and parents <= fixed:
                fixed.update(law.names)
        self._laws = [law for law in self._laws if not fixed.issuperset(law.names)]
        smooth = [law for law in self._laws if law.is_continuous and not self._pin(law)]
        self.continuous = {law.names[0] for law in smooth}
        self.has_several = len(smooth) > 1 or any(law.size for law in smooth)
        self._order = self._count = 0

    def weighed(self, point: Point, visit: Callable[[Point], Share]) -> Share:
        """The sum of `visit` over the outcomes. May raise Unsettled."""
        earlier = None
        for order in _ORDERS if self.has_several else [0]:
            self._order, self._count = order, 0
            share = self._weighed(0, point, visit)
            if not order or (earlier and not weighing.differ(share, earlier, 1e-11, share)):
                return share
            earlier = share
        raise Unsettled

    def each(self, point: Point, level: int = 0) -> Iterator[Point]:
        """`point` with each outcome, or with a few from across a law that has many."""
        if level == len(self._laws):
            yield self._finished(point)
            return
        for values, _ in self._listed(self._laws[level], point, _spread):
            yield from self.each(point | values, level + 1)

    def _finished(self, point: Point) -> Point:
        chance = self._evaluator.declared.chance
        if not self._statistics:
            return point
        arguments = [point[each] for each in chance.arguments]
        outcome = tuple(tuple(each.flat) if code.is_array(each) else each for each in arguments)
        known = self._evaluator.statistics.setdefault(outcome, {})
        for name in self._statistics:
            if name not in known:
                known[name] = self._evaluator.call(chance.statistics[name], arguments)
        return point | known

    def _weighed(self, level: int, point: Point, visit: Callable[[Point], Share]) -> Share:
        if level == len(self._laws):
            self._count += 1
            self._require_few(self._count)
            self._evaluator.spend_sample(self._term)
            return visit(self._finished(point))
        law = self._laws[level]

        def at(value: Any) -> Share:
            return self._weighed(level + 1, point | {law.names[0]: value}, visit)

        if pin := self._pin(law):
            value = pin(point)
            weight = self._distributions(law, point)[0].weight(float(value))
            return weighing.summed([(at(value), weight)] if weight else [])
        if law.family is None or law.size or (law.is_continuous and self._order):
            listed = self._listed(law, point, lambda each: self._atoms(law, each))
            return weighing.summed(
                (self._weighed(level + 1, point | values, visit), chance)
                for values, chance in listed
            )
        [distribution] = self._distributions(law, point)
        if law.is_continuous:
            assert self._evaluator.branches is not None
            return weighing.continuous(distribution, at, self._evaluator.branches)
        return weighing.discrete(distribution, at)

    def _pin(self, law: Law) -> Compiled | None:
        return self._pins.get(law.names[0]) if law.family and not law.size else None

    def _listed(
        self, law: Law, point: Point, atoms_of: Callable[[Distribution], Atoms]
    ) -> Iterator[tuple[Point, float]]:
        """Each way that the law's draws can fall."""
        if law.family:
            listed = map(atoms_of, self._distributions(law, point))
            draws = [[((value,), chance) for value, chance in atoms] for atoms in listed]
        else:
            draws = [self._cells(law, point)] * self._size(law, point)
        self._require_few(math.prod(map(len, draws)))
        for outcome in itertools.product(*draws):
            rows, chances = zip(*outcome, strict=True)
            values = np.array(rows, dtype=object).T if law.size else rows[0]
            yield dict(zip(law.names, values, strict=True)), math.prod(chances)

    def _atoms(self, law: Law, distribution: Distribution) -> Atoms:
        if law.is_continuous:
            return distribution.gauss(self._order)
        self._require_few(distribution.high - distribution.low)
        return distribution.all_atoms()

    def _cells(self, law: Law, point: Point) -> list[tuple[tuple[Any, ...], float]]:
        arrays = [code.entries(self._evaluator.compile(each)(point)) for each in law.parameters]
        rows = list(itertools.product(*arrays[: len(law.names)]))
        chances = arrays[-1] if len(arrays) > len(law.names) else [1 / len(rows)] * len(rows)
        if len(chances) != len(rows) or min(chances) < 0 or abs(sum(chances) - 1) > 1e-6:
            raise Untried("a law needs one chance for each value, and they must add up to 1")
        return [(row, float(each)) for row, each in zip(rows, chances, strict=True) if each]

    def _distributions(self, law: Law, point: Point) -> list[Distribution]:
        """One for each draw. A parameter that is an array has an entry for each."""
        size = self._size(law, point)
        columns = [code.entries(self._evaluator.compile(each)(point)) for each in law.parameters]
        if any(len(column) not in (1, size) for column in columns):
            raise Untried("a law's parameter must be a number, or have an entry for each draw")
        rows = ([each[draw % len(each)] for each in columns] for draw in range(size))
        return [distributions.of(law.family, tuple(map(float, row)), law.keywords) for row in rows]

    def _size(self, law: Law, point: Point) -> int:
        if not law.size:
            return 1
        value = self._evaluator.compile(law.size)(point)
        size = series.whole(self._evaluator, value, self._term, "the size in {} is not whole")
        if size < 1:
            raise Declined("a law has no draws")
        self._require_few(size)
        return size

    def _require_few(self, count: float) -> None:
        if count > MAX_OUTCOMES:
            raise UnreadTerm(_TOO_MANY, self._term.node)


def _spread(distribution: Distribution) -> Atoms:
    values = distribution.call("ppf", _QUANTILES).tolist()
    if any(value % 1 for value in values):
        return [(float(f"{value:.6g}"), 1) for value in values]
    if distribution.high - distribution.low < _FEW:
        return distribution.all_atoms()
    return [(int(value), 1) for value in dict.fromkeys(values)]
