"""The double-descent essay's examples: least squares on Gaussian features, and a fitted curve."""

import numpy as np
from numpy.typing import NDArray

from pacgeo import Formula
from pacgeo.theory import double_descent as dd

n = 40
features = 80
decay = 0.7
noise = 0.1
beta = dd.power_law_coefficients(features, decay)
every_p = np.arange(features + 1)
risk = np.asarray(dd.exact_risk(every_p, n, beta, noise))

trials = 200
spread = 0.8
runs = dd.simulate_risk(every_p, n, beta, noise, trials=trials, seed=0)
valley = np.argmin(risk[:n])
peak = np.argmax(np.median(runs, axis=0))
s_valley = noise**2 + np.sum(beta[valley:] ** 2)
u_all = np.sum(beta**2)

clean_risk = dd.exact_risk(features, n, beta, noise=0)
noise_cost = risk[features] - clean_risk
loud = 0.5
loud_risk = dd.exact_risk(features, n, beta, loud)
s_clean = np.sum(beta[n:] ** 2)

ridge_p = every_p[::4]
ridges = dd.optimal_ridge(ridge_p, beta, noise)
ridge_runs = dd.simulate_risk(ridge_p, n, beta, noise, trials=trials, seed=0, ridge=ridges)
ridge_risk = ridge_runs.mean(axis=0)
ridge_at_peak = dd.optimal_ridge(n, beta, noise)
tamed_peak = ridge_risk[ridge_p == n].item()

steep = 2
steep_beta = dd.power_law_coefficients(features, steep)
steep_risk = dd.exact_risk(every_p, n, steep_beta, noise)
steep_ridges = dd.optimal_ridge(ridge_p, steep_beta, noise)
steep_ridge_risk = dd.simulate_risk(
    ridge_p, n, steep_beta, noise, trials=trials, seed=0, ridge=steep_ridges
).mean(axis=0)
steep_ridge_low, steep_ridge_end = steep_ridge_risk.min(), steep_ridge_risk[-1]

# Three solutions that all fit the sample, averaged over fresh samples.


def three_solutions(rng: np.random.Generator) -> NDArray[np.float64]:
    """The shortest, and the same with the unseen part of β added and taken away."""
    inputs = rng.normal(size=(n, features))
    inverse = np.linalg.pinv(inputs)
    shortest = inverse @ (inputs @ beta + noise * rng.normal(size=n))
    dark = beta - inverse @ inputs @ beta
    return np.array([shortest, shortest + dark, shortest - dark])


solutions = np.array([three_solutions(rng) for rng in np.random.default_rng(0).spawn(trials)])
shortest_norm, longer_norm, _ = np.linalg.norm(solutions, axis=2).mean(axis=0)
shortest_risk, added_risk, removed_risk = noise**2 + np.square(solutions - beta).sum(2).mean(0)

fixed_p = 60
more_n = 55
ample_n = 100
more_risk = dd.exact_risk(fixed_p, more_n, beta, noise)
ample_risk = dd.exact_risk(fixed_p, ample_n, beta, noise)


def problem(p: int, u: float, s: float) -> tuple[NDArray[np.float64], float]:
    """Coefficients and a noise. The first p carry u; one more and the noise share s."""
    used = np.sqrt(np.full(p, u) / max(p, 1))
    half = np.sqrt(s / 2)
    return np.append(used, half), half


def risk_under(p: int, n: int, u: float, s: float) -> float:
    if p > n - 2:
        raise ValueError("p is not left of the threshold")
    return float(dd.exact_risk(p, n, *problem(p, u, s)))


def risk_over(p: int, n: int, u: float, s: float) -> float:
    if p < n + 2:
        raise ValueError("p is not right of the threshold")
    return float(dd.exact_risk(p, n, *problem(p, u, s)))


def ridge_by_parts(p: int, u: float, s: float) -> float:
    return float(dd.optimal_ridge(p, *problem(p, u, s)))


parts = {"u": (0.01, 10), "s": (0.001, 10)}
left = {"p": range(fixed_p + 1), "n": range(n, ample_n + 1)}
right = {"p": range(n + 2, 200), "n": range(1, more_n + 1)}
under = Formula(risk_under, {**left, **parts})
over = Formula(risk_over, {**right, **parts})
unseen = Formula(lambda p, n, u: risk_over(p, n, u, s=0), {**right, "u": parts["u"]})
best_ridge = Formula(ridge_by_parts, {"p": range(1, 200), **parts})


def truth(x: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.sin(np.pi * x)


points = 20
few = 6
many = 60
x = np.linspace(-1, 1, points)
y = truth(x) + np.random.default_rng(0).normal(0, 0.2, points)
fresh = np.linspace(-1, 1, 2001)


def error(p: int) -> float:
    return float(np.mean((dd.legendre_fit(x, y, p)(fresh) - truth(fresh)) ** 2))


def norm(p: int) -> float:
    return float(np.linalg.norm(dd.legendre_fit(x, y, p).coef))


def interpolates(p: int) -> bool:
    return np.allclose(dd.legendre_fit(x, y, p)(x), y)
