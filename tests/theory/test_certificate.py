import math

import mpmath
import numpy as np
import pytest
import scipy

from pacgeo.theory import certificate, pac_bayes

DELTA = 0.05


def circle(n, seed, flipped=0.0):
    """Points on the unit circle, labelled by their side of the vertical axis."""
    random = np.random.default_rng(seed)
    angles = random.uniform(0, 2 * math.pi, n)
    labels = np.sign(np.cos(angles)) * np.where(random.random(n) < flipped, -1, 1)
    return np.column_stack([np.cos(angles), np.sin(angles)]), labels


def test_the_digits_are_those_that_uci_describes():
    images, values = certificate.digits()
    assert np.bincount(values).tolist() == [178, 182, 177, 183, 181, 182, 181, 179, 174, 180]
    assert np.unique(16 * images).tolist() == list(range(17))
    zero, one = (images[values == digit].mean(axis=0) for digit in (0, 1))
    assert zero[3:5, 3:5].mean() < 0.2 < 0.7 < one[3:5, 3:5].mean()


def test_many_features_approach_the_arc_cosine_kernel():
    images = certificate.digits()[0][:6]
    cosines = np.corrcoef(images.reshape(6, -1)).clip(-1, 1)
    kernel = (np.sqrt(1 - cosines**2) + (math.pi - np.arccos(cosines)) * cosines) / math.pi
    features = certificate.relu_features(images, 40_000)
    assert features @ features.T == pytest.approx(kernel, abs=0.015)


def test_an_images_features_depend_on_the_seed_and_on_no_other_image():
    images = certificate.digits()[0]
    alone = certificate.relu_features(images[:1], 50, seed=3)[0]
    assert certificate.relu_features(images, 50, seed=3)[0] == pytest.approx(alone)
    assert certificate.relu_features(images, 50, seed=4)[0] != pytest.approx(alone)


def test_the_risk_is_how_often_drawn_classifiers_err():
    features, labels = circle(50, seed=0, flipped=0.1)
    drawn = np.random.default_rng(1).normal([1.5, -0.5], 1, (100_000, 2))
    errors = np.mean(np.sign(drawn @ features.T) != labels)
    assert certificate.randomised_risk([1.5, -0.5], features, labels) == pytest.approx(errors, 0.01)


def test_the_certificate_solves_the_theorem_in_high_precision():
    features, labels = circle(80, seed=0)
    risk = sum(mpmath.ncdf(-y * (4 * a + b)) for (a, b), y in zip(features, labels, strict=True))
    risk, kl = risk / 80, (3**2 + 2**2) / 2
    budget = (kl + mpmath.log(2 * mpmath.sqrt(80) / DELTA)) / 80

    def excess(q):
        return risk * mpmath.log(risk / q) + (1 - risk) * mpmath.log((1 - risk) / (1 - q)) - budget

    bound = mpmath.findroot(excess, (risk, 0.99), solver="anderson")
    earned = certificate.certify([4, 1], features, labels, DELTA, prior=[1, -1])
    assert earned == pytest.approx([float(risk), kl, float(bound)], rel=1e-10)


@pytest.mark.parametrize("prior", [None, [1.0, 2.0]])
def test_training_descends_to_the_minimum_that_a_search_without_gradients_finds(prior):
    features, labels = circle(300, seed=2, flipped=0.05)

    def objective(weights):
        risk, kl, _ = certificate.certify(weights, features, labels, DELTA, prior)
        return pac_bayes.quadratic_bound(risk, kl, 300, DELTA)

    path = certificate.training_path(features, labels, DELTA, prior)
    best = scipy.optimize.minimize(objective, [1, 1], method="Nelder-Mead", tol=1e-7)
    assert path[0].tolist() == (prior or [0, 0])
    assert np.all(np.diff([objective(weights) for weights in path]) < 1e-15)
    assert path[-1] == pytest.approx(best.x, abs=1e-4)


def test_on_coin_tosses_it_overfits_and_still_never_vouches():
    random = np.random.default_rng(0)
    for _ in range(20):
        features, labels = np.eye(30), random.choice([-1, 1], 30)
        rote = certificate.interpolant(features, labels)
        trained = certificate.training_path(features, labels, DELTA)[-1]
        for weights in trained, rote, 3 * rote:
            earned = certificate.certify(weights, features, labels, DELTA)
            assert earned.risk < 0.5 < earned.bound


def test_real_digits_earn_a_certificate_that_unseen_ones_bear_out():
    images, values = certificate.digits()
    features, labels = certificate.relu_features(images, 500), np.where(values % 2, -1, 1)
    weights = certificate.training_path(features[::2], labels[::2], DELTA)[-1]
    earned = certificate.certify(weights, features[::2], labels[::2], DELTA)
    assert certificate.randomised_risk(weights, features[1::2], labels[1::2]) < earned.bound < 0.4


def test_the_interpolant_is_the_pseudoinverse_fit():
    images, values = certificate.digits()
    features, labels = certificate.relu_features(images[:40], 90), np.where(values[:40] % 2, -1, 1)
    expected = np.linalg.pinv(features) @ labels
    assert certificate.interpolant(features, labels) == pytest.approx(expected)


GOOD = {"weights": [1, 0], "features": [[1, 0], [0, 1]], "labels": [1, -1], "delta": DELTA}


@pytest.mark.parametrize(
    ("name", "bad"),
    [
        *[("weights", bad) for bad in ([1], [[1, 0]], [math.nan, 0])],
        *[("features", bad) for bad in ([], [1, 0], [[2, 0], [0, 1]], [[math.nan, 0], [0, 1]])],
        *[("labels", bad) for bad in ([0, 1], [1], [[1, -1]], "ab")],
        *[("delta", bad) for bad in (0, 1, [0.1, 0.2])],
        *[("prior", bad) for bad in (0, [0, 0, 0], [math.inf, 0])],
    ],
)
def test_a_bad_argument_is_named(name, bad):
    with pytest.raises(ValueError, match=f"^{name} must"):
        certificate.certify(**{**GOOD, name: bad})


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("images", lambda: certificate.relu_features([1, 2], 5)),
        ("images", lambda: certificate.relu_features([[0, 1, 0], [0.1, 0.1, 0.1]], 50)),
        ("count", lambda: certificate.relu_features([[0, 1]], 0)),
        ("delta", lambda: certificate.training_path([[1]], [1], 0)),
        ("features", lambda: certificate.interpolant([[1, 0], [1, 0]], [1, -1])),
        ("features", lambda: certificate.interpolant(*circle(20, seed=0))),
    ],
)
def test_other_arguments_outside_the_domain_are_named(name, call):
    with pytest.raises(ValueError, match=f"^{name} must"):
        call()


def test_the_training_objective_is_the_quadratic_bound_with_its_gradient():
    random = np.random.default_rng(0)
    x = random.standard_normal((30, 4))
    x /= np.linalg.norm(x, axis=1, keepdims=True)
    y = random.choice([-1, 1], 30)
    w, prior = random.standard_normal((2, 4))
    objective = certificate.training_objective(x, y, 0.05, prior)
    earned = certificate.certify(w, x, y, 0.05, prior)

    bound, slope = objective(w)
    assert bound == pytest.approx(pac_bayes.quadratic_bound(earned.risk, earned.kl, 30, 0.05))
    steps = 1e-6 * np.eye(4)
    rises = [objective(w + step)[0] - objective(w - step)[0] for step in steps]
    assert slope == pytest.approx(np.array(rises) / 2e-6, rel=1e-5)
