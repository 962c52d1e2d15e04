"""The PAC essay's example: a spam filter chosen from a million rules."""

import math
from typing import Any

import numpy as np
from scipy import stats

from pacgeo import Array, ForAll, Formula, Random
from pacgeo.theory import pac

eps = 0.05
delta = 0.05
hypotheses = 10**6

m0 = pac.sample_size(eps, delta, hypotheses)
needed = pac.samples_needed(eps, delta, hypotheses)
class_cost = math.log(hypotheses)
confidence_cost = math.log(1 / delta)
ln2 = math.log(2)

# Moving about the plane.
m_half_eps = pac.sample_size(eps / 2, delta, hypotheses)
m_half_delta = pac.sample_size(eps, delta / 2, hypotheses)
m_quarter_delta = pac.sample_size(eps, delta / 4, hypotheses)
strict_delta = delta / 10
traded_eps = pac.error_bound(needed, strict_delta, hypotheses)

# How much the bound wastes.
unrelaxed = math.ceil(math.log(delta / hypotheses) / math.log1p(-eps))
fewer = 250
survives_needed = pac.survival_chance(eps, needed, hypotheses)
survives_fewer = pac.survival_chance(eps, fewer, hypotheses)

# The same million rules, on fresh samples. Only those that last longest are drawn.
redraws, lanes = 200, 16


def longest_lives(rng: np.random.Generator) -> np.ndarray:
    """How many messages each gets right, from the least of as many uniforms as there are rules."""
    sums = rng.exponential(size=lanes).cumsum()
    least = sums / (sums[-1] + rng.gamma(hypotheses + 1 - lanes))
    return rng.permutation(np.floor(np.log(least) / math.log1p(-eps)))


lives = np.array([longest_lives(rng) for rng in np.random.default_rng(0).spawn(redraws)])
fooled = int((lives >= needed).any(axis=1).sum())

# When no rule is perfect.
margin = 0.1
one_strays = pac.deviation_bound(margin, needed)
any_strays = pac.deviation_bound(margin, needed, hypotheses)
m_agnostic = pac.agnostic_sample_size(eps, delta, hypotheses)
m_agnostic_half_eps = pac.agnostic_sample_size(eps / 2, delta, hypotheses)


def failure_bound(eps: float, m: int, hypotheses: int) -> float:
    """The δ that m samples guarantee."""
    return hypotheses * math.exp(-eps * m)


# The exercises.
more_hypotheses = hypotheses**2
m_more = pac.samples_needed(eps, delta, more_hypotheses)
budget = 1000
budget_eps = pac.error_bound(budget, delta, hypotheses)
budget_delta = failure_bound(eps, budget, hypotheses)
weights = 100
bits = 32
m_floats = pac.samples_needed(eps, delta, 2 ** (weights * bits))

# The printed formulas.
errors = (0.01, 0.5)
counts = range(1, budget + 1)
classes = range(2, more_hypotheses + 1)
demands: dict[str, Any] = {r"\varepsilon": errors, r"\delta": (1e-16, 0.5), "|H|": classes}
size = Formula(pac.sample_size, demands)
agnostic_size = Formula(pac.agnostic_sample_size, demands)
relaxing = ForAll({r"\varepsilon": (0, 1), "m": counts})
enough = ForAll(demands, where={"m": pac.samples_needed})
on_the_surface = Formula(failure_bound, {r"\varepsilon": errors, "m": counts, "|H|": classes})
halving = ForAll(
    demands,
    where={
        r"m(\varepsilon,\delta)": pac.sample_size,
        r"m(\varepsilon,\delta/2)": lambda e, d, rules: pac.sample_size(e, d / 2, rules),
    },
)
# The chance is nearly 0 or 1 at most points. Lists this short are tried in full, example and all.
survival = Formula(
    pac.survival_chance,
    {
        r"\varepsilon": [0.01, 0.03, eps, 0.2],
        "m": [20, 100, fewer, needed],
        "|H|": [2, 10, 1000, hypotheses],
    },
)
hoeffding = Formula(pac.deviation_bound, {"t": (0.01, 0.2), "m": counts})
uniform = Formula(pac.deviation_bound, {**hoeffding.symbols, "|H|": classes})

# The statements about chance, on cases so small that every sample can be listed.


def bad_survivors(errs: np.ndarray, mail: np.ndarray, eps: float, sample: np.ndarray) -> Any:
    """`errs` has a row for each rule, and a column for each kind of message that `mail` weighs."""
    return (errs @ mail > eps) & ~errs[:, sample].any(axis=1)


union = ForAll(
    {
        "L": Array("|H|", 3, of=[0, 1]),
        "p": Array(3, of=(0.05, 1), then=lambda weights: weights / weights.sum()),
        r"\varepsilon": (0, 1),
        "S": Random([0, 1, 2], "p", size="m"),
    },
    where={"B": bad_survivors},
)
one_rule = ForAll(
    {"m": range(1, 60), "R": (0, 1), "t": (0, 1), "k": Random(stats.binom, "m", "R")},
    where={"r": lambda m, _risk, _t, errors: errors / m},
)
all_rules = ForAll(
    {
        "m": range(1, 9),
        "|H|": [2, 3],
        "R": Array("|H|", of=(0, 1)),
        "t": (0, 1),
        "k": Random(stats.binom, "m", "R", size="|H|"),
    },
    where={"r": lambda m, _rules, _risks, _t, errors: errors / m},
)
