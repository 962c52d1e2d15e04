"""The certificate essay's example: telling even digits from odd, with a guarantee."""

from functools import cache
from itertools import pairwise

import numpy as np
import scipy
from numpy.typing import NDArray

from pacgeo import Array, Formula
from pacgeo.facts import Fact
from pacgeo.theory import audit, bounds, certificate, pac_bayes

Floats = NDArray[np.float64]

n = 1200
width = 2000
delta = 0.05
writers = Fact(13, "Alpaydin and Kaynak 1998, Optical Recognition of Handwritten Digits, UCI")

images, values = certificate.digits()
order = np.random.default_rng(0).permutation(len(images))
train, held = order[:n], order[n:]
x = certificate.relu_features(images, width, seed=1)
x_train, x_held = x[train], x[held]
y = np.where(values % 2 == 0, 1.0, -1.0)


def held_risk(weights: Floats, labels: Floats) -> float:
    return certificate.randomised_risk(weights, x_held, labels[held])


def held_error(weights: Floats, labels: Floats) -> float:
    return float(np.mean(np.sign(x_held @ weights) != labels[held]))


def scrambled(share: float) -> Floats:
    """The labels, with about this share of them replaced by coin tosses."""
    chosen, tossed = np.random.default_rng(2).random((2, len(y)))
    return np.where(chosen < share, np.sign(tossed - 0.5), y)


def trained(labels: Floats) -> tuple[Floats, certificate.Certificate]:
    weights = certificate.training_path(x_train, labels[train], delta)[-1]
    return weights, certificate.certify(weights, x_train, labels[train], delta)


@cache
def outcome(share: float) -> tuple[Floats, certificate.Certificate, float]:
    """The training margins, the certificate and the held-out risk, on labels so scrambled."""
    labels = scrambled(share)
    weights, earned = trained(labels)
    return labels[train] * (x_train @ weights), earned, held_risk(weights, labels)


coins = scrambled(1)
rote = certificate.interpolant(x_train, y[train])
rote_coins = certificate.interpolant(x_train, coins[train])
rote_earned = certificate.certify(rote, x_train, y[train], delta)
norm_ratio = np.linalg.norm(rote_coins) / np.linalg.norm(rote)
vc_bound = bounds.vc_bound(0, width, n, delta)

path = certificate.training_path(x_train, y[train], delta)
w = path[-1]
earned = certificate.certify(w, x_train, y[train], delta)
earned_by_step = [certificate.certify(each, x_train, y[train], delta) for each in path]
held_by_step = [held_risk(each, y) for each in path]
w_coins, refused = trained(coins)
doubled = certificate.certify(2 * w, x_train, y[train], delta)

# Along the explorer: the margins shrink, until the weights give one answer for every image.
fading, swamped = 0.8, 0.9
shares = [tenths / 10 for tenths in range(11)]
margin_sizes = [np.abs(outcome(share)[0]).mean() for share in shares if share <= fading]
margins_shrink = all(before > after for before, after in pairwise(margin_sizes))


def answers_with_the_majority(share: float) -> bool:
    """Whether every training image gets the label that is the commoner among them."""
    labels = scrambled(share)[train]
    answers = np.sign(outcome(share)[0] * labels)
    return bool(np.all(answers == np.sign(labels.sum())))


one_answer = all(answers_with_the_majority(share) for share in shares if share >= swamped)
margin_gap = min(np.abs(outcome(share)[0]).min() for share in shares if share >= swamped)

# A prior learnt on one half, and a bound on the other. Each stretch tried pays its share of δ.
first, second = np.split(train, 2)
guess = certificate.interpolant(x[first], y[first])
stretches = [1, 3, 10]


def informed_by(prior: Floats) -> certificate.Certificate:
    share = delta / len(stretches)
    weights = certificate.training_path(x[second], y[second], share, prior)[-1]
    return certificate.certify(weights, x[second], y[second], share, prior)


informed = min((informed_by(k * guess) for k in stretches), key=lambda each: each.bound)
guess_failures = int(np.sum(np.sign(x[second] @ guess) != y[second]))
guess_audited = audit.upper_limit(guess_failures, len(second), 1 - delta)
peeked = max(stretches) * rote_coins
forged = certificate.certify(peeked, x_train, coins[train], delta, prior=peeked)

# Each bound is worked out again from its risk and its KL, as the page explains it.
earned_bound = pac_bayes.kl_bound(earned.risk, earned.kl, n, delta)
refused_bound = pac_bayes.kl_bound(refused.risk, refused.kl, n, delta)
doubled_bound = pac_bayes.kl_bound(doubled.risk, doubled.kl, n, delta)
informed_bound = pac_bayes.kl_bound(informed.risk, informed.kl, len(second), delta / len(stretches))
np.testing.assert_allclose(
    np.array([earned_bound, refused_bound, doubled_bound, informed_bound]),
    [each.bound for each in (earned, refused, doubled, informed)],
)

rote_failures = round(held_error(rote, y) * len(held))
audited = audit.upper_limit(rote_failures, len(held), 1 - delta)
tenfold = 10
with_more = pac_bayes.kl_bound(earned.risk, earned.kl, tenfold * n, delta)


def kl_of(length: float) -> float:
    """The KL that `certify` charges for weights of this length."""
    return certificate.certify([length], [[1]], [1], delta).kl


def budget_of(length: float, n: int, delta: float) -> float:
    return float(pac_bayes.kl_budget(kl_of(length), n, delta))


def risk_of(weights: Floats, features: Floats, labels: Floats) -> float:
    return certificate.certify(weights, features, labels, delta).risk


def unit_rows(table: Floats) -> Floats:
    return np.asarray(table / np.linalg.norm(table, axis=1, keepdims=True))


def best_scaled(weights: Floats, labels: Floats) -> tuple[float, float]:
    """The least certificate that any multiple of these weights earns, and that multiple."""

    def bound(log_scale: float) -> float:
        return certificate.certify(10**log_scale * weights, x_train, labels[train], delta).bound

    best = scipy.optimize.minimize_scalar(bound, bounds=(-6, 0))
    return float(best.fun), float(10**best.x)


# What the certificate leaves unexplained.
rote_best, rote_scale = best_scaled(rote, y)
rote_coins_best, rote_coins_scale = best_scaled(rote_coins, coins)
training_error = np.mean(np.sign(x_train @ w) != y[train])
shades = images[train].reshape(n, -1)
pixels = unit_rows(shades - shades.mean(axis=1, keepdims=True))
pixel_count = pixels.shape[1]
pixel_weights = certificate.training_path(pixels, y[train], delta)[-1]
on_pixels = certificate.certify(pixel_weights, pixels, y[train], delta)

# A margin needs only the part of x that lies along w, so two features can stand for them all.
along = x_train @ w / np.linalg.norm(w)
flattened = np.column_stack([along, np.sqrt(1 - along**2)])


def resized(length: float, n: int) -> tuple[Floats, Floats, Floats]:
    """The trained weights at this length, with n training samples, repeated if need be."""
    rows = np.arange(n) % len(train)
    return np.array([length, 0.0]), flattened[rows], y[train][rows]


def risk_at(length: float, n: int, _delta: float) -> float:
    return risk_of(*resized(length, n))


def objective(length: float, n: int, delta: float) -> float:
    """The value that training is given to minimise."""
    weights, features, labels = resized(length, n)
    bound, _slope = certificate.training_objective(features, labels, delta)(weights)
    return bound


# The printed formulas.
lengths = {r"\lVert w\rVert": (0, 1000)}
moving = Formula(kl_of, lengths)
empirical_risk = Formula(
    risk_of,
    {
        "w": Array("d", of=(-5, 5)),
        "x": Array("n", "d", then=unit_rows),
        "y": Array("n", of=[-1, 1]),
    },
    functions={r"\Phi": scipy.special.ndtr},
)
charge = Formula(budget_of, {**lengths, "n": range(10, 10**5), r"\delta": (0.001, 0.5)})
quadratic = Formula(objective, charge.symbols, where={"r": risk_at, "K": budget_of})
