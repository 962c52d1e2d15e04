"""The VC essay's example: which labellings of a few points a line can produce."""

import math
from bisect import bisect_left
from collections.abc import Sequence

from pacgeo import ForAll, Formula
from pacgeo.theory import bounds, vc

triangle = [(-1, -0.8), (1, -0.8), (0, 1)]
square = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
layouts: dict[str, Sequence[tuple[float, float]]] = {
    "square": square,
    "one inside": [(-1.4, -1.2), (1.4, -1.2), (0, 1.4), (0, -0.3)],
    "three in line": [(-1.3, -1), (1.3, -1), (0, 1.2), (0, -1)],
    "four in line": [(-1.5, 0), (-0.5, 0), (0.5, 0), (1.5, 0)],
}
on_triangle = vc.count_dichotomies(triangle)
on_square = vc.count_dichotomies(square)
on_best_layout = max(vc.count_dichotomies(points) for points in layouts.values())
on_row = vc.count_dichotomies([(0, 0), (1, 0), (2, 0)])

plane = 2
growth = {size: vc.cover_count(size, plane) for size in range(1, 7)}
vc_lines = max(size for size in growth if growth[size] == 2**size)
first_short = min(size for size in growth if growth[size] < 2**size)

# A curve is a hyperplane whose coordinates are the monomials up to its degree.
n = 20
vc_conics = math.comb(2 + plane, plane)
vc_cubics = math.comb(3 + plane, plane)
by_lines = vc.cover_count(n, plane)
by_conics = vc.cover_count(n, vc_conics - 1)
by_cubics = vc.cover_count(n, vc_cubics - 1)

delta = 0.05
target = 0.1


def gap(d: int, size: int, delta: float) -> float:
    return float(bounds.vc_bound(0, d, size, delta))


def samples(d: int) -> int:
    """The fewest samples at which the VC bound keeps the gap within the target."""
    return bisect_left(range(10**6), True, lo=d, key=lambda size: gap(d, size, delta) <= target)


# The exercises.
five = [(x, x * x) for x in range(5)]
on_five = vc.count_dichotomies(five)
sauer_five = vc.sauer_bound(len(five), vc_lines)
on_collinear = vc.count_dichotomies([(x, x) for x in range(5)])
on_centred = vc.count_dichotomies([*square, (0, 0)])
on_repeated = vc.count_dichotomies([*square, square[0]])
tiny = 1e-10
on_tiny = vc.count_dichotomies([(0, 0), (tiny, 0), (0, tiny)])

# The printed formulas.
cover = Formula(vc.cover_count, {"n": range(1, 40), "k": range(1, 10)})
cover_in_plane = Formula(vc.cover_count, {"n": range(1, 200), "k": [plane]})
sauer = Formula(vc.sauer_bound, {"n": range(1, 40), "d": range(1, 10)})
vc_gap = Formula(gap, {"d": range(1, 50), "n": range(50, 10**5), r"\delta": (0.001, 0.5)})
polynomial = ForAll({"n": range(10, 10**5), "d": range(1, 11)}, where={r"\Pi(n)": vc.sauer_bound})
