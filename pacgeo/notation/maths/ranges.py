"""Values from a symbol's range: spread over it, at its edges, or near another value."""

import itertools
import math
import random
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import Any

from pacgeo.formulas import Numbers

POINTS = 64
SMALLEST = 8  # members of a range that are always tried

_WIDE = 100  # the ratio of ends past which small values need a log scale to be met at all
_JUST_INSIDE = 1e-4  # of an interval's width, or of the end itself if that is less
_NOTABLE = (0, 1, -1, 0.5)


def points(domains: Sequence[Numbers], seed: int = 0) -> list[tuple[Any, ...]]:
    """Where a formula is tried: everywhere if that is few places, else at a seeded sample."""
    counts = (math.inf if isinstance(domain, tuple) else _count(domain) for domain in domains)
    if math.prod(counts) <= POINTS:
        return list(itertools.product(*domains))
    rng = random.Random(seed)
    columns = []
    for domain in domains:
        if isinstance(domain, tuple):
            columns.append(rng.sample(_between(domain[0], domain[1], rng), POINTS))
        else:  # the smallest members of all ranges meet at the first point
            smallest, *others = _among(domain, rng)
            columns.append([smallest, *rng.sample(others, POINTS - 1)])
    return list(zip(*columns, strict=True))


def _count(members: Sequence[Any]) -> int:
    """The length of `members`, even of a range that is too long for `len`."""
    return members.index(members[-1]) + 1 if isinstance(members, range) else len(members)


def _between(low: float, high: float, rng: random.Random) -> list[float]:
    """`POINTS` numbers that are spread over an open interval."""

    def spread(start: float, stop: float, count: int) -> list[float]:
        """A number from each of `count` equal parts."""
        return [
            start + (stop - start) * (i + rng.uniform(0.01, 0.99)) / count for i in range(count)
        ]

    values = spread(low, high, POINTS)
    if low >= 0 and high >= _WIDE * low:
        least = low or high / _WIDE**2
        logarithms = spread(math.log(least), math.log(high), POINTS // 2)
        values[::2] = map(math.exp, logarithms)
    elif low < 0 < high:  # however small one side of zero is, it gets its share
        values[::8] = spread(low, 0, POINTS // 8)
        values[4::8] = spread(0, high, POINTS // 8)
    return [_short(value, (low, high)) for value in values]


def _among(members: Sequence[Any], rng: random.Random) -> list[Any]:
    """`POINTS` of `members`: first the smallest, then the largest, those near zero, and others."""
    if not isinstance(members, range):
        members = sorted(members)
    elif members.step < 0:
        members = members[::-1]
    count = _count(members)
    if count <= POINTS:
        return [members[index % count] for index in range(POINTS)]
    indices = [*range(SMALLEST), count - 1]
    if members[0] < 0 < members[-1]:
        if isinstance(members, range):  # which may be too long to bisect
            zero = -members[0] // members.step
        else:
            zero = bisect_left(members, 0)
        indices += range(max(zero - 2, 0), min(zero + 3, count))
    last = min(count - 1, 10**300)  # which still fits a float
    others = rng.sample(_between(1, last, rng), POINTS - len(indices))
    indices += [min(int(each), count - 1) for each in others]
    return [members[index] for index in indices]


def ends(domain: Numbers) -> tuple[Any, Any]:
    """The least and the greatest value to try. An interval is open, so they lie just inside it."""
    if isinstance(domain, range):
        return min(domain[0], domain[-1]), max(domain[0], domain[-1])
    if isinstance(domain, list):
        return min(domain), max(domain)
    low, high = map(float, domain)

    def inside(end: float, way: int) -> float:
        step = _JUST_INSIDE * min(high - low, abs(end) or math.inf)
        return _short(end + way * step, domain, digits=5)

    return inside(low, 1), inside(high, -1)


def edges(domain: Numbers, printed: Iterable[float]) -> list[Any]:
    """Where a formula is likeliest to turn: the ends, 0, ±1, ½ and the numbers that it prints."""
    notable = [*_NOTABLE, *(sign * each for each in printed for sign in (1, -1))]
    members = (member(domain, each) for each in notable)
    return list(dict.fromkeys([*(each for each in members if each is not None), *ends(domain)]))


def member(domain: Numbers, value: Any) -> Any:
    """`value` as the range would give it, or None if the range lacks it."""
    if isinstance(domain, tuple):
        return float(value) if domain[0] < value < domain[1] else None
    if isinstance(domain, range):
        return int(value) if value % 1 == 0 and int(value) in domain else None
    return next((each for each in domain if each == value), None)


def near(domain: Numbers, value: Any, rng: random.Random) -> Any:
    """Another value, a long or a short step from `value`."""
    if isinstance(domain, list):
        return rng.choice(domain)
    low, high = ends(domain)
    reach = rng.choice([high - low, abs(value) or high - low])
    step = rng.gauss(0, 1) * 10 ** rng.uniform(-2, 0) * min(reach, 10**300)
    if isinstance(domain, range):
        stride = abs(domain.step)
        step = stride * (round(step / stride) or rng.choice((-1, 1)))
        return min(max(value + step, low), high)
    return _short(min(max(value + step, low), high), domain)


def anywhere(domain: Numbers, rng: random.Random, used: set[float]) -> Any:
    """A random value. A real one is short and is not in `used`, so that none agree by chance."""
    if not isinstance(domain, tuple):
        return rng.choice(domain)
    low, high = map(float, domain)
    for digits in range(3, 17):
        value = float(f"{rng.uniform(low, high):.{digits}g}")
        if low < value < high and abs(value) not in used:
            break
    used.add(abs(value))
    return value


def _short(value: float, interval: Numbers, digits: int = 6) -> float:
    """Short decimals make a counterexample easy to try by hand."""
    short = float(f"{value:.{digits}g}")
    return short if interval[0] < short < interval[1] else value
