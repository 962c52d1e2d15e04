"""The PAC-Bayes essay's example: two equally trained models, in a wide and a sharp basin."""

import math
from bisect import bisect_left
from typing import Any

import numpy as np
import scipy.stats
from numpy.typing import NDArray

from pacgeo import Array, ForAll, Formula, Random
from pacgeo.theory import pac_bayes

n = 10_000
risk = 0.05
delta = 0.05


def evenly(good: int, settings: int) -> list[float]:
    """The distribution that is even over `good` of a dial's settings, about the middle."""
    first = (settings - good + 1) // 2
    return [1 / good if first <= each < first + good else 0 for each in range(settings)]


def dial_kl(good: int, settings: int) -> float:
    return pac_bayes.discrete_kl(evenly(good, settings), evenly(settings, settings))


# A model that is one dial, and then many.
settings = 16
good_settings = 8
dial_prior = evenly(settings, settings)
dial_wide = evenly(good_settings, settings)
dial_sharp = evenly(1, settings)
kl_dial_wide = dial_kl(good_settings, settings)
kl_dial_sharp = dial_kl(1, settings)
dials = 100
root_dials_wide = pac_bayes.mcallester_bound(risk, dials * kl_dial_wide, n, delta)
root_dials_sharp = pac_bayes.mcallester_bound(risk, dials * kl_dial_sharp, n, delta)

# Gaussian clouds over real weights.
kl_wide = 50
kl_sharp = 500
dimension = 100
distance = 6
centre = distance / math.sqrt(dimension)
moving = pac_bayes.gaussian_kl(1, distance, dimension)
sigma_wide = pac_bayes.gaussian_sigma(kl_wide, distance, dimension)
sigma_sharp = pac_bayes.gaussian_sigma(kl_sharp, distance, dimension)
sigma_per_width = pac_bayes.basin_sigma(risk, width=1)
width_wide = sigma_wide / sigma_per_width
width_sharp = sigma_sharp / sigma_per_width

# Each σ was solved for, and is put back into the formula that the page prints.
kl_cloud_wide = pac_bayes.gaussian_kl(sigma_wide, distance, dimension)
kl_cloud_sharp = pac_bayes.gaussian_kl(sigma_sharp, distance, dimension)
risk_in_basin = pac_bayes.basin_risk(sigma_per_width, width=1)

root_wide = pac_bayes.mcallester_bound(risk, kl_wide, n, delta)
root_sharp = pac_bayes.mcallester_bound(risk, kl_sharp, n, delta)
quad_wide = pac_bayes.quadratic_bound(risk, kl_wide, n, delta)
quad_sharp = pac_bayes.quadratic_bound(risk, kl_sharp, n, delta)
tight_wide = pac_bayes.kl_bound(risk, kl_wide, n, delta)
tight_sharp = pac_bayes.kl_bound(risk, kl_sharp, n, delta)

# Dividing the coordinates by σ makes the posterior the standard normal.
kl_reversed = pac_bayes.gaussian_kl(1 / sigma_wide, distance / sigma_wide, dimension)

# The exercises.
kl_halved = pac_bayes.gaussian_kl(sigma_sharp / 2, distance, dimension)


def catches_up(size: int) -> bool:
    return bool(pac_bayes.kl_bound(risk, kl_sharp, size, delta) <= tight_wide)


n_sharp = bisect_left(range(100 * n), True, lo=n, key=catches_up)

stake = 0.5
elsewhere = (1 - stake) / (settings - 1)
kl_guessed = pac_bayes.discrete_kl([1, 0], [stake, 1 - stake])
kl_missed = pac_bayes.discrete_kl([1, 0], [elsewhere, 1 - elsewhere])


def normalised(weights: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(weights / weights.sum())


def rope_length(risk: float, true_risk: float) -> float:
    """The K at which the kl bound reaches this true risk: kl(r‖R), as the bound works it out."""
    if true_risk < risk:  # the bound only looks upwards, so count tails instead of heads
        return rope_length(1 - risk, 1 - true_risk)

    def overshoot(length: float) -> float:
        return float(pac_bayes.kl_inverse(risk, length)) - true_risk

    return float(scipy.optimize.brentq(overshoot, 0, 50, xtol=1e-18))


# The printed formulas.
chances = Array(settings, of=(0, 1), then=normalised)
divergence = Formula(pac_bayes.discrete_kl, {"Q": chances, "P": chances})
dial_divergence = Formula(dial_kl, {"k": range(1, 16), "|H|": range(16, 100)})
charges: dict[str, Any] = {
    r"\mathrm{KL}(Q\Vert P)": (0, 2 * kl_sharp),
    "n": range(100, 10**5),
    r"\delta": (0.001, 0.5),
}
budget = Formula(pac_bayes.kl_budget, charges)
with_budget = {"K": lambda _risk, *charged: pac_bayes.kl_budget(*charged)}
root_bound = Formula(pac_bayes.mcallester_bound, {"r": (0, 0.5), **charges}, where=with_budget)
quadratic_bound = Formula(pac_bayes.quadratic_bound, {"r": (0, 0.5), **charges}, where=with_budget)
cloud_divergence = Formula(
    pac_bayes.gaussian_kl, {r"\sigma": (0.001, 3), r"\lVert w^*\rVert": (0, 20), "d": range(1, 200)}
)
basin = Formula(pac_bayes.basin_risk, {r"\sigma": [0], "s": (0.01, 2), "u": (-3, 3)})
coins = {"r": (0, 1), "R": (0, 1)}
coin_divergence = Formula(rope_length, coins)
pinsker = ForAll(coins, where={r"\mathrm{kl}(r\Vert R)": rope_length})

# The theorem, on two rules and an even prior. Each row is a cloud: one rule, a blend, the other.
clouds = np.array([[1, 0], [0.5, 0.5], [0, 1]])
cloud_kls = np.array([pac_bayes.discrete_kl(cloud, [0.5, 0.5]) for cloud in clouds])
theorem = ForAll(
    {
        "n": range(8, 13),
        r"\delta": (0.05, 0.95),
        "p": Array(2, of=(0, 1)),
        "k": Random(scipy.stats.binom, "n", "p", size=2),
    },
    where={
        "R": lambda _n, _delta, risks: clouds @ risks,
        "K": lambda n, delta, _risks: pac_bayes.kl_budget(cloud_kls, n, delta),
        "r": lambda n, _delta, _risks, errors: clouds @ errors / n,
    },
    functions={r"\mathrm{kl}": lambda r, q: scipy.special.rel_entr([r, 1 - r], [q, 1 - q]).sum()},
)
