"""What the whiteboards' formulas have in common: their symbols, and the margin s."""

from collections.abc import Callable
from typing import Any

from pacgeo import Formula
from pacgeo.theory import bounds
from story.canon import DELTA, SAMPLES

SIZES = range(100, 1_000_000)
SAMPLING: dict[str, Any] = {"n": SIZES, r"\delta": (0.001, 0.5)}


def margin(n: int, delta: float) -> float:
    """Hoeffding's margin for one model that was fixed before the data."""
    return float(bounds.hoeffding_bound(0, 1, n, delta))


def bound_formula(bound: Callable[..., Any], charge: dict[str, Any], risk: str = "r") -> Formula:
    """The formula of `bound(risk, charge, n, delta)`, in which s stands for the margin."""
    return Formula(
        bound,
        {risk: (0, 1), **charge, **SAMPLING},
        where={"s": lambda _risk, _charge, n, delta: margin(n, delta)},
    )


s = margin(SAMPLES, DELTA)
s_formula = Formula(margin, SAMPLING)
