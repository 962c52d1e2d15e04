"""Chapter 4's whiteboard: how often the old line is false, and what privacy gives."""

import math

import scipy

from pacgeo import Formula
from pacgeo.theory import bounds
from story.canon import DELTA, RISK, SAMPLES
from story.notation import bound_formula

# The line is false whenever the sample has fewer errors than expected.
most_errors = math.ceil(SAMPLES * RISK) - 1
fails = scipy.special.bdtr(most_errors, SAMPLES, RISK)

repaired_formula = bound_formula(
    bounds.expected_rademacher_bound, {r"\text{complexity}": (0, 1)}, risk=r"\hat R_S(h_S)"
)
# With one candidate the complexity is zero, and the repair adds only the margin.
margin = bounds.expected_rademacher_bound(RISK, 0, SAMPLES, DELTA) - RISK

epsilon = 0.1
stability = bounds.privacy_stability(epsilon)
privacy_formula = Formula(bounds.privacy_stability, {r"\varepsilon": (0.001, 5)})
