"""The scaling essay's example: GPT-3's budget, spent by the rule of thumb and by two fits."""

import math

from pacgeo import ForAll, Formula
from pacgeo.facts import (
    BESIROGLU_FIT,
    CHINCHILLA,
    GOPHER,
    GPT3,
    HOFFMANN_FIT,
    TEXT_STOCK,
    TOKENS_PER_PARAMETER,
    ScalingFit,
)
from pacgeo.theory import scaling

refit = BESIROGLU_FIT
printed = HOFFMANN_FIT
rule = TOKENS_PER_PARAMETER
tenfold = 10
budgets = [1e18, 1e20, 1e22, 1e24]

budget = GPT3.parameters * GPT3.tokens
chinchilla_budget = CHINCHILLA.parameters * CHINCHILLA.tokens
chinchilla_ratio = CHINCHILLA.tokens / CHINCHILLA.parameters
gopher_size = GOPHER.parameters / CHINCHILLA.parameters
best = scaling.compute_optimal(budget, rule)
by_refit = scaling.fitted_optimal(budget, refit)
by_printed = scaling.fitted_optimal(budget, printed)

model_term = refit.A / GPT3.parameters**refit.alpha
data_term = refit.B / GPT3.tokens**refit.beta
gpt3_loss = scaling.loss(*GPT3, refit)
best_loss = scaling.loss(*best, refit)
chinchilla_loss = scaling.loss(*CHINCHILLA, refit)
ratio_share = (gpt3_loss - best_loss) / (gpt3_loss - chinchilla_loss)


def growth_rate(fit: ScalingFit) -> float:
    """The power of compute by which the model grows along the optimal line."""
    before, after = (scaling.fitted_optimal(c, fit).parameters for c in (1, 10))
    return math.log10(after / before)


def decay_rate(alpha: float, beta: float) -> float:
    """The power of compute by which the reducible loss falls along the optimal line."""
    fit = refit._replace(E=0, alpha=alpha, beta=beta)
    before, after = (scaling.loss(*scaling.fitted_optimal(c, fit), fit) for c in (1, 10))
    return math.log10(before / after)


n_exponent = growth_rate(refit)
printed_exponent = growth_rate(printed)
loss_exponent = decay_rate(refit.alpha, refit.beta)
halving_cost = 2 ** (1 / loss_exponent)

rule_loss = scaling.loss(*best, printed)
lowest_loss = scaling.loss(*by_printed, printed)
printed_gap = rule_loss - lowest_loss
# On the optimal line the reducible loss is a power of compute, which prices any gap.
excess = (rule_loss - printed.E) / (lowest_loss - printed.E)
gap_price = excess ** (1 / (printed.alpha * printed_exponent)) - 1

stock = 1e13
wall = scaling.data_wall(stock, rule)
published_stock = TEXT_STOCK


def fitted_loss(n: float, d: float, *constants: float) -> float:
    return float(scaling.loss(n, d, ScalingFit(*constants)))


def loss_by_scales(
    n: float, d: float, floor: float, n_c: float, d_c: float, alpha: float, beta: float
) -> float:
    return fitted_loss(n, d, floor, n_c**alpha, d_c**beta, alpha, beta)


def optimal_size(compute: float, *constants: float) -> float:
    return float(scaling.fitted_optimal(compute, ScalingFit(0, *constants)).parameters)


def optimal_tokens(compute: float, *constants: float) -> float:
    return float(scaling.fitted_optimal(compute, ScalingFit(0, *constants)).tokens)


sizes = {"N": (1e6, 1e13), "D": (1e6, 1e14)}
exponents = {r"\alpha": (0.1, 0.9), r"\beta": (0.1, 0.9)}
terms = {"A": (10, 5000), "B": (10, 5000), **exponents}
slices = {"C": (1e16, 1e26), **terms}
scales = {"N_c": (1e6, 1e12), "D_c": (1e6, 1e12)}

law_by_scales = Formula(loss_by_scales, {**sizes, r"L_\infty": (1, 3), **scales, **exponents})
law = Formula(fitted_loss, {**sizes, "E": (1, 3), **terms})
best_size = Formula(optimal_size, slices)
balance = ForAll(slices, where={"N": optimal_size, "D": optimal_tokens})
gamma = Formula(decay_rate, exponents)
