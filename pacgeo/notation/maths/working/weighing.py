"""Weighted sums over one law: of listed values, without end, or by quadrature. None is sampled."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from pacgeo.notation.maths.working.code import Amount
from pacgeo.notation.maths.working.distributions import Distribution, Unsettled

MAX_CUTS = 40

_NEGLIGIBLE = 1e-17
_SETTLED = 1e-7  # between a step and twice it; the finer rule's error is about the square of this
_STEPS = (1 / 8, 1 / 16, 1 / 32, 1 / 64)
_NEAR = 200  # outcomes between a law's least and its median, up to which a sum starts at the least


class Share(NamedTuple):
    """Sums over the outcomes that meet the condition, each weighted by its chance."""

    chance: float = 0.0
    total: Amount = 0.0
    bulk: float = 0.0  # the total with no sign, by which its error is measured


Visit = Callable[[Any], Share]
Branches = list[object]


def summed(shares: Iterable[tuple[Share, float]]) -> Share:
    chance = total = bulk = 0.0
    for share, weight in shares:
        if share.chance:
            chance += weight * share.chance
            total = total + weight * share.total
            bulk += weight * share.bulk
    return Share(chance, total, bulk)


def differ(one: Share, other: Share, by: float, scale: Share) -> bool:
    gap = abs(one.total - other.total)
    gap = gap.max() if hasattr(gap, "max") else gap
    return not (gap <= by * scale.bulk and abs(one.chance - other.chance) <= by * scale.chance)


def discrete(law: Distribution, visit: Visit) -> Share:
    """Each outcome in turn, until the tail can add nothing."""

    def outward(start: float, step: int) -> Iterator[tuple[Share, float]]:
        chance = bulk = 0.0
        for value, weight in law.atoms(start, step):
            is_past_the_median = (value - law.median) * step > 0
            if weight:
                share = visit(value)
                yield share, weight
                chance, bulk = chance + weight * share.chance, bulk + weight * share.bulk
                last = weight * max(share.bulk, 1)
                if is_past_the_median and last <= _NEGLIGIBLE * min(chance, bulk):
                    return
            elif is_past_the_median:
                return

    if law.median - law.low <= _NEAR:
        return summed(outward(law.low, 1))
    return summed([*outward(law.median, 1), *outward(law.median - 1, -1)])


def continuous(law: Distribution, visit: Visit, branches: Branches) -> Share:
    """Tanh-sinh over the quantiles, cut wherever `visit` adds other `branches` than it did."""

    def traced(value: float) -> tuple[Share, Branches]:
        start = len(branches)
        share, taken = visit(value), branches[start:]
        del branches[start:]
        return share, taken

    pending = [(law.low, law.median, 0), (law.median, law.high, 0)]
    pieces: list[tuple[tuple[float, float, int], _Piece]] = []
    for _ in range(MAX_CUTS * len(_STEPS)):
        if not pending:
            whole = summed((piece.fine, 1) for _, piece in pieces)
            pending = [(a, b, level + 1) for (a, b, level), each in pieces if each.is_rough(whole)]
            pieces = [(bounds, each) for bounds, each in pieces if not each.is_rough(whole)]
            if not pending:
                return whole
        low, high, level = pending.pop()
        if level == len(_STEPS):
            break
        values, weights = (each.tolist() for each in law.nodes(low, high, _STEPS[level]))
        visited = {value: traced(value) for value, w in zip(values, weights, strict=True) if w}
        if (cut := _first_turn(visited, low, high, traced)) is not None:
            pending += [(low, cut, level), (cut, high, level)]
        elif visited:
            shares = [visited[v][0] if w else Share() for v, w in zip(values, weights, strict=True)]
            pieces.append(((low, high, level), _Piece.of(list(zip(shares, weights, strict=True)))))
    raise Unsettled


class _Piece(NamedTuple):
    fine: Share
    coarse: Share  # with twice the step
    tail: float  # what the outermost node adds, which is nothing if the integral exists

    @classmethod
    def of(cls, nodes: list[tuple[Share, float]]) -> "_Piece":
        coarse = summed((share, 2 * weight) for share, weight in nodes[::2])
        tail = next(weight * share.bulk for share, weight in nodes if weight)
        return cls(summed(nodes), coarse, tail)

    def is_rough(self, whole: Share) -> bool:
        return differ(self.fine, self.coarse, _SETTLED, whole) or self.tail > 1e-11 * whole.bulk


def _first_turn(
    visited: dict[float, tuple[Share, Branches]],
    low: float,
    high: float,
    traced: Callable[[float], tuple[Share, Branches]],
) -> float | None:
    """A value at which the branches change, by bisection. One at an end is a cut already made."""

    def is_same(one: Branches, other: Branches) -> bool:
        return all(a == b for a, b in zip(one, other, strict=False))

    def is_apart(one: float, other: float) -> bool:
        return abs(one - other) > 1e-12 * (min(abs(one), abs(other)) or 1)

    inner = sorted(each for each in visited if is_apart(each, low) and is_apart(each, high))
    for left, right in pairwise(inner):
        taken = visited[left][1]
        if not is_same(taken, visited[right][1]):
            for _ in range(52):
                middle = (left + right) / 2
                _, taken_there = traced(middle)
                left, right = (middle, right) if is_same(taken, taken_there) else (left, middle)
            return right
    return None
