"""The audit essay's example: a model that must fail on fewer than one query in twenty."""

from functools import cache
from typing import Any

import numpy as np
import scipy.stats

from pacgeo import ForAll, Formula, Random
from pacgeo.theory import audit

target = 0.05
level = 0.95
k1, n1 = 8, 200
k2, n2 = 80, 2000
k3, n3 = 8000, 200_000
rate = k1 / n1

flat = audit.posterior(0, 0)
hump = audit.posterior(k1, n1)
needle = audit.posterior(k2, n2)
point = audit.posterior(k3, n3)

# The price of precision.
sharper = 10
extra = 100
sharper_n = audit.queries_for_std(hump.std / sharper, hump.mean)
a_few_more = audit.posterior(round(rate * (n1 + extra)), n1 + extra)

# Signing off.
credible = hump.interval(level)
confident = audit.clopper_pearson(k1, n1, level)
chance = scipy.special.betainc(hump.a, hump.b, target)
hump_limit = audit.upper_limit(k1, n1, level)
needle_limit = audit.upper_limit(k2, n2, level)

# A model that fails exactly as often as the target, and so should not pass.
passes_once = audit.pass_chances(target, target, [n2], level)[-1]
passes_peeking = audit.pass_chances(target, target, range(1, n2 + 1), level)

# Some audits of that model, with the limit after each query.
reruns = 100
failed = (np.random.default_rng(0).random((reruns, n2)) < target).cumsum(axis=1)
asked = np.arange(1, n2 + 1)
# Many audits pass through the same count, and each limit is costly.
pairs, places = np.unique(failed * (n2 + 1) + asked, return_inverse=True)
so_many, so_far = np.divmod(pairs, n2 + 1)
limits = np.nan_to_num(scipy.special.bdtri(so_many, so_far, 1 - level), nan=1)[places]
dips = int((limits < target).any(axis=1).sum())

# The best of several equal models.
candidates = 20
lucky = 4
one_lucky = scipy.special.bdtr(lucky, n1, rate)
any_lucky = 1 - (1 - one_lucky) ** candidates

# The exercises.
halved_n = audit.queries_for_std(hump.std / 2, hump.mean)
spotless = audit.posterior(0, n1)
spotless_limit = audit.upper_limit(0, n1, level)
spotless_high = audit.clopper_pearson(0, n1, level)[1]
stride = 500
looks = range(stride, n2 + 1, stride)
shared_level = 1 - (1 - level) / len(looks)
passes_unshared = audit.pass_chances(target, target, looks, level)[-1]
passes_shared = audit.pass_chances(target, target, looks, shared_level)[-1]
shared_limit = audit.upper_limit(k2, n2, shared_level)


def quantile(k: int, n: int, share: float) -> float:
    """The θ with this share of the posterior below it. Far from a needle, the density is zero."""
    belief = audit.posterior(k, n)
    return float(scipy.special.betaincinv(belief.a, belief.b, share))


def density_at(k: int, n: int, share: float) -> float:
    return float(audit.posterior(k, n).density(quantile(k, n, share)))


def mean_after(k: int, n: int) -> float:
    return audit.posterior(k, n).mean


def std_after(k: int, n: int) -> float:
    return audit.posterior(k, n).std


def limit_after(k: int, n: int, delta: float) -> float:
    if k == n:
        raise ValueError("when every query fails, no rate is ruled out")
    return audit.upper_limit(k, n, 1 - delta)


# The printed formulas.
counts = {"k": range(k3 + 1), "n": range(n3 + 1)}
signed_counts = {"k": range(k2 + 1), "n": range(20, n2 + 1)}
density = Formula(density_at, {**counts, "q": (0, 1)}, where={r"\theta": quantile})
mean = Formula(mean_after, counts)
width = Formula(std_after, counts, where={r"\mu": mean_after})
at_the_limit = ForAll({**signed_counts, r"\delta": (0.001, 0.5)}, where={"u": limit_after})
limit_of_none = Formula(limit_after, {"k": [0], "n": range(1, 300), r"\delta": (0.001, 0.5)})

# The promises of the interval and of the limit, over every count that an audit can give.
interval = cache(audit.clopper_pearson)
audits: dict[str, Any] = {
    "n": range(1, 30),
    r"\theta": (0, 1),
    r"\delta": [0.01, 0.05, 0.2],
    "k": Random(scipy.stats.binom, "n", r"\theta"),
}
covers = ForAll(
    audits,
    where={
        r"\theta_-": lambda n, _, delta, k: interval(k, n, 1 - delta)[0],
        r"\theta_+": lambda n, _, delta, k: interval(k, n, 1 - delta)[1],
    },
)
limit = cache(audit.upper_limit)
stays_below = ForAll(audits, where={"u": lambda n, _, delta, k: limit(k, n, 1 - delta)})
