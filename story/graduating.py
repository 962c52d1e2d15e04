"""Chapter 3's whiteboard: a bound that is tight and useless, and his only experiment."""

import math

import numpy as np

from pacgeo import Formula
from pacgeo.facts import GPT3
from pacgeo.theory import bounds, double_descent
from story.canon import DELTA, RISK, TOY_SAMPLES
from story.notation import SAMPLING

dimension, tokens = int(GPT3.parameters), int(GPT3.tokens)
large = bounds.vc_bound(RISK, dimension, tokens, DELTA)
# The formula is stated for d ≤ n.
sizes = {"d": range(1, dimension + 1), "n": range(dimension, tokens + 1)}
vc_formula = Formula(bounds.vc_bound, {"r": (0, 1), **sizes, r"\delta": SAMPLING[r"\delta"]})
without_log = math.sqrt(2 * GPT3.parameters / GPT3.tokens)

features = 80
decay = 0.7
noise = 0.1
coefficients = double_descent.power_law_coefficients(features, decay)
risks = np.array(double_descent.exact_risk(range(features + 1), TOY_SAMPLES, coefficients, noise))

start = risks[0]
best = risks[:TOY_SAMPLES].argmin()
first = risks[best]
diverges = math.isinf(risks[TOY_SAMPLES])
second = risks[features]
