"""A PAC-Bayes certificate for a linear classifier, and real digits to earn one on.

`features` has a row x of unit length for each sample, and `labels` a y of 1 or −1 for each row.
The classifier is randomised: for each input it draws v from Q = N(w, I) and answers with the sign
of v·x. The prior is P = N(`prior`, I), centred on zero unless a centre is given.
"""

import gzip
import math
from collections.abc import Callable
from importlib.resources import files
from typing import NamedTuple

import numpy as np
import scipy
from numpy.typing import ArrayLike, NDArray

from pacgeo.theory._domain import Floats, real, single, whole
from pacgeo.theory.pac_bayes import kl_bound

__all__ = [
    "Certificate",
    "certify",
    "digits",
    "interpolant",
    "randomised_risk",
    "relu_features",
    "training_objective",
    "training_path",
]


class Certificate(NamedTuple):
    """The empirical `risk` of Q, its `kl` from the prior, and the `bound` on its true risk."""

    risk: float
    kl: float
    bound: float


def digits() -> tuple[Floats, NDArray[np.int64]]:
    """1,797 handwritten digits: their 8×8 images, from 0 (paper) to 1 (ink), and their values.

    They were written by 13 people, so a random split tests new digits from the same hands.

    Alpaydin and Kaynak (1998), Optical Recognition of Handwritten Digits, UCI Machine Learning
    Repository, under CC BY 4.0.

    >>> images, values = digits()
    >>> images.shape, values[:5].tolist()
    ((1797, 8, 8), [0, 1, 2, 3, 4])
    """
    packed = files("pacgeo.theory").joinpath("data/digits.csv.gz").read_bytes()
    table = np.loadtxt(gzip.decompress(packed).splitlines(), delimiter=",", dtype=np.int64)
    return table[:, :-1].reshape(-1, 8, 8) / 16, table[:, -1]


def relu_features(images: ArrayLike, count: int, *, seed: int = 0) -> Floats:
    """The outputs of `count` random ReLU units for each image, scaled to unit length.

    Each image is centred on its own mean, so a row depends on its image and the `seed` alone, and
    the features are fixed before the data. `count` is at least 1. An image that wakes no unit, as
    a blank one does, is refused.

    >>> features = relu_features(digits()[0][:3], 2000)
    >>> features.shape, np.linalg.norm(features, axis=1).round(12).tolist()
    ((3, 2000), [1.0, 1.0, 1.0])
    """
    pixels = real("images", images, -math.inf)
    if pixels.ndim < 2 or not pixels.size:
        raise ValueError(f"images must be a list of one or more images, got shape {pixels.shape}")
    pixels = pixels.reshape(len(pixels), -1)
    random = np.random.default_rng(whole("seed", seed))
    units = random.standard_normal((pixels.shape[1], whole("count", count, low=1)))
    outputs = np.maximum((pixels - pixels.mean(axis=1, keepdims=True)) @ units, 0)
    lengths = np.linalg.norm(outputs, axis=1, keepdims=True)
    silent = (np.ptp(pixels, axis=1) == 0) | (lengths[:, 0] == 0)
    if silent.any():
        raise ValueError(f"images must each wake a unit, and image {silent.argmax()} wakes none")
    return np.asarray(outputs / lengths)


def randomised_risk(weights: ArrayLike, features: ArrayLike, labels: ArrayLike) -> float:
    """The error rate of Q = N(`weights`, I) on these samples: exactly the mean of Φ(−y w·x).

    Since x has unit length, y v·x is Gaussian, with mean y w·x and variance 1.

    Langford and Shawe-Taylor (2002), PAC-Bayes & Margins.

    >>> round(randomised_risk([1, 0], [[1, 0], [0, 1]], [1, -1]), 4)  # Φ(−1) and a coin toss
    0.3293
    """
    x, y = _sample(features, labels)
    return _error_rate(y * (x @ _weights("weights", weights, x)))


def certify(
    weights: ArrayLike,
    features: ArrayLike,
    labels: ArrayLike,
    delta: float,
    prior: ArrayLike | None = None,
) -> Certificate:
    """`pac_bayes.kl_bound` for Q = N(`weights`, I), whose KL is ‖`weights` − `prior`‖²/2.

    It holds with probability at least 1 − δ over i.i.d. samples, for all weights at once, so these
    may have been trained on the same samples. The `prior` and the features must not have been.
    `delta` is one number in (0, 1).

    Langford and Shawe-Taylor (2002), PAC-Bayes & Margins, with the constant of Maurer (2004).

    >>> earned = certify([3, 0], [[1, 0]] * 100, [1] * 100, delta=0.05)
    >>> round(earned.risk, 4), earned.kl, round(earned.bound, 3)
    (0.0013, 4.5, 0.106)
    """
    x, y = _sample(features, labels)
    w = _weights("weights", weights, x)
    risk = randomised_risk(w, x, y)
    kl = float(np.sum((w - _centre(prior, x)) ** 2) / 2)
    return Certificate(risk, kl, float(kl_bound(risk, kl, len(y), single("delta", delta, 0, 1))))


def training_objective(
    features: ArrayLike, labels: ArrayLike, delta: float, prior: ArrayLike | None = None
) -> Callable[[Floats], tuple[float, Floats]]:
    """What `training_path` minimises: a function from an array of weights to a bound and its slope.

    The bound is `pac_bayes.quadratic_bound` at the risk and KL that `certify` finds, and the slope
    is its gradient. The arguments are those of `certify`.

    >>> objective = training_objective([[1, 0]] * 100, [1] * 100, delta=0.05)
    >>> bound, slope = objective(np.array([3.0, 0.0]))
    >>> round(bound, 3), slope.round(3).tolist()
    (0.213, [0.051, 0.0])
    """
    x, y = _sample(features, labels)
    centre, n = _centre(prior, x), len(y)
    confidence = math.log(2 * math.sqrt(n)) - math.log(single("delta", delta, 0, 1))

    def bound_and_gradient(w: Floats) -> tuple[float, Floats]:
        margins, moved = y * (x @ w), w - centre
        half = (moved @ moved / 2 + confidence) / (2 * n)  # K/2
        risk_slope = -(y * np.exp(-(margins**2) / 2)) @ x / (n * math.sqrt(2 * math.pi))
        half_slope = moved / (2 * n)
        first, second = math.sqrt(_error_rate(margins) + half), math.sqrt(half)
        slope = (risk_slope + half_slope) / first + half_slope / second
        return (first + second) ** 2, (first + second) * slope

    return bound_and_gradient


def training_path(
    features: ArrayLike, labels: ArrayLike, delta: float, prior: ArrayLike | None = None
) -> Floats:
    """The weights at each step of L-BFGS on `training_objective`, a row a step.

    The first row is the prior's centre, and the last a local minimum. The arguments are those of
    `certify`, which holds for every row.

    Pérez-Ortiz, Rivasplata, Shawe-Taylor and Szepesvári (2021), Tighter risk certificates for
    neural networks, train on this bound.

    >>> path = training_path([[1, 0], [0, 1]] * 100, [1, -1] * 100, delta=0.05)
    >>> path[0].tolist(), path[-1].round(1).tolist()
    ([0.0, 0.0], [2.3, -2.3])
    """
    objective = training_objective(features, labels, delta, prior)
    centre = _centre(prior, np.asarray(features, dtype=float))
    path = [centre]
    scipy.optimize.minimize(
        objective,
        centre,
        jac=True,
        method="L-BFGS-B",
        callback=path.append,
        options={"ftol": 1e-14, "gtol": 1e-10},  # so close that another BLAS ends at the same point
    )
    return np.array(path)


def interpolant(features: ArrayLike, labels: ArrayLike) -> Floats:
    """The shortest weights with w·x = y on every sample: the classifier that learns by rote.

    The rows of `features` must be linearly independent, so there are no more rows than columns.
    It then exists whatever the labels.

    >>> interpolant([[1, 0, 0], [0, 0.6, 0.8]], [1, -1]).round(12).tolist()
    [1.0, -0.6, -0.8]
    """
    x, y = _sample(features, labels)
    try:
        weights = scipy.linalg.cho_solve(scipy.linalg.cho_factor(x @ x.T), y) @ x
    except np.linalg.LinAlgError:
        weights = np.zeros(x.shape[1])
    if not np.allclose(x @ weights, y):  # rounding can hide a singular matrix from Cholesky
        raise ValueError("features must have linearly independent rows")
    return np.asarray(weights)


def _error_rate(margins: Floats) -> float:
    return float(scipy.special.ndtr(-margins).mean())


def _sample(features: ArrayLike, labels: ArrayLike) -> tuple[Floats, Floats]:
    x, y = np.asarray(features, dtype=float), real("labels", labels, -math.inf)
    if x.ndim != 2 or not x.size:
        raise ValueError(f"features must be a table with a row a sample, got shape {x.shape}")
    if not np.allclose(np.einsum("ij,ij->i", x, x), 1):
        raise ValueError("features must have rows of unit length")
    if y.shape != (len(x),) or np.any(abs(y) != 1):
        raise ValueError(f"labels must be 1 or -1, one for each of the {len(x)} samples")
    return x, y


def _weights(name: str, weights: ArrayLike, x: Floats) -> Floats:
    w = real(name, weights, -math.inf)
    if w.shape != x.shape[1:]:
        raise ValueError(f"{name} must have {x.shape[1]} numbers, got shape {w.shape}")
    return w


def _centre(prior: ArrayLike | None, x: Floats) -> Floats:
    return np.zeros(x.shape[1]) if prior is None else _weights("prior", prior, x)
