"""One of scipy's laws with its parameters, as values and their weights."""

import functools
import itertools
import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pacgeo.notation.maths.working.errors import Declined

Floats = NDArray[np.float64]
Atoms = list[tuple[Any, float]]  # values, each with its chance

_CHUNK = 256  # chances to ask scipy for at once
_TINY = 1e-280  # scipy overflows on a parameter that is nearer to 0
_FURTHEST = 6  # of tanh-sinh's variable, where the weights near 1e-275
_NEAREST = 3.25  # the same at a cut, where they pass the rounding of the rest


class Unsettled(Exception):
    """A sum or an integral over a law has no limit that can be found."""


class Distribution:
    def __init__(self, family: Any, values: tuple[Any, ...], keywords: tuple[str, ...]) -> None:
        count = len(values) - len(keywords)
        self._family, self._positional = family, values[:count]
        self._named = dict(zip(keywords, values[count:], strict=True))
        self.low, self.high = map(float, self.call("support"))
        if math.isnan(self.low):
            raise Declined(f"a law has no such parameters as {values}")
        self._chunk = functools.cache(self._chances_from)
        self.gauss = functools.cache(self._gauss)

    def call(self, method: str, *arguments: Any) -> Any:
        """Freezing a law would cost more than all that is asked of it."""
        return getattr(self._family, method)(*arguments, *self._positional, **self._named)

    @functools.cached_property
    def median(self) -> float:
        return float(self.call("ppf", 0.5))

    def weight(self, value: float) -> float:
        return float(self.call("pmf" if hasattr(self._family, "pmf") else "pdf", value))

    def atoms(self, start: float, step: int) -> Iterator[tuple[Any, float]]:
        """The values of a discrete law, from `start` to the end that `step` leads to."""
        start = int(start) if start % 1 == 0 else start
        for first in itertools.count(start, step * _CHUNK):
            for value, chance in self._chunk(first, step):
                if not self.low <= value <= self.high:
                    return
                yield value, chance

    def all_atoms(self) -> Atoms:
        return [each for each in self.atoms(self.low, 1) if each[1]]

    def _chances_from(self, first: Any, step: int) -> Atoms:
        count = int(min(_CHUNK, self.high - self.low + 2))
        values = [first + step * each for each in range(count)]
        return list(zip(values, self.call("pmf", values).tolist(), strict=True))

    def nodes(self, low: float, high: float, step: float) -> tuple[Floats, Floats]:
        """Tanh-sinh's values and weights between two on one side of the median, outermost first.

        The variable is the quantile, counted from the nearer tail so that it keeps its digits.
        Every other node, from the first, is a rule with twice the step.
        """
        is_upper = low >= self.median
        ends = self.call("sf", [high, low]) if is_upper else self.call("cdf", [low, high])
        outer, inner = map(float, ends)
        furthest = _NEAREST if outer else _FURTHEST
        t = np.arange(-furthest / step, _NEAREST / step + 1) * step
        share = 1 / (1 + np.exp(-np.pi * np.sinh(t)))
        rest = 1 / (1 + np.exp(np.pi * np.sinh(t)))
        weights = (inner - outer) * step * np.pi * np.cosh(t) * share * rest
        values = self.call("isf" if is_upper else "ppf", outer + (inner - outer) * share)
        weights[~np.isfinite(values)] = 0
        inside = np.nextafter(low + _TINY, high), np.nextafter(high - _TINY, low)
        return np.clip(values, *inside), weights

    def _gauss(self, order: int) -> Atoms:
        """The rule that is exact for polynomials below twice its order, by Golub and Welsch."""
        halves = [(self.low, self.median), (self.median, self.high)]
        pieces = [self.nodes(low, high, 1 / 16) for low, high in halves]
        x, w = (np.concatenate(each) for each in zip(*pieces, strict=True))
        x, w = x[w > 0], w[w > 0]
        moments = w * (x - self.median) ** (2 * order)
        if not moments[[x.argmin(), x.argmax()]].sum() < 1e-12 * moments.sum():
            raise Unsettled  # the law lacks the moments that the rule is made of
        jacobi = np.zeros((order + 1, order + 1))
        earlier, polynomial = np.zeros_like(x), np.sqrt(w / w.sum())
        for k in range(order):
            jacobi[k, k] = polynomial @ (x * polynomial)
            following = (x - jacobi[k, k]) * polynomial - jacobi[k, k - 1] * earlier
            jacobi[k + 1, k] = np.linalg.norm(following)
            earlier, polynomial = polynomial, following / jacobi[k + 1, k]
        values, vectors = np.linalg.eigh(jacobi[:order, :order])
        return list(zip(values.tolist(), (vectors[0] ** 2).tolist(), strict=True))


of = functools.lru_cache(maxsize=1024)(Distribution)
