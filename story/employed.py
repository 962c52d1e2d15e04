"""Chapter 4's whiteboard: how often the old line is false, and what privacy gives."""

import math

import numpy as np
import scipy.stats

from pacgeo import Array, ForAll, Formula, Random
from pacgeo.theory import bounds
from story.canon import DELTA, RISK, SAMPLES
from story.notation import bound_formula
from story.notation import margin as margin_for

# The line is false whenever the sample has fewer errors than expected.
most_errors = math.ceil(SAMPLES * RISK) - 1
fails = scipy.special.bdtr(most_errors, SAMPLES, RISK)

# The same with a model and a sample that can be worked by hand.
coin_risk, coin_samples = 0.5, 2
all_right = scipy.special.bdtr(0, coin_samples, coin_risk)

repaired_formula = bound_formula(
    bounds.expected_rademacher_bound, {r"\text{complexity}": (0, 1)}, risk=r"\hat R_S(h_S)"
)
# With one candidate the complexity is zero, and the repair adds only the margin.
margin = bounds.expected_rademacher_bound(RISK, 0, SAMPLES, DELTA) - RISK

epsilon = 0.1
stability = bounds.privacy_stability(epsilon)
privacy_formula = Formula(bounds.privacy_stability, {r"\varepsilon": (0.001, 5)})

# The learner keeps whichever of two rules errs less on the sample.
picking = ForAll(
    {
        "n": range(1, 11),
        r"\delta": (0.01, 0.99),
        "p": Array(2, of=(0, 1)),
        "k": Random(scipy.stats.binom, "n", "p", size=2),
    },
    where={
        "R(h_S)": lambda _n, _delta, risks, errors: risks[np.argmin(errors)],
        r"\hat R_S(h_S)": lambda n, _delta, _risks, errors: errors.min() / n,
        r"\text{complexity}": lambda n, _delta, risks: math.sqrt(math.log(len(risks)) / (2 * n)),
        "s": lambda n, delta, _risks: margin_for(n, delta),
    },
)


def guessing_error(share: float, chance: float) -> float:
    """The error of guessing heads in this `share` of tosses, if heads have this `chance`."""
    return share * (1 - chance) + (1 - share) * chance


# The learner guesses heads as often as it saw them, so one toss moves its loss by at most 1/n.
guessing = ForAll(
    {"n": range(1, 30), "p": (0, 1), "k": Random(scipy.stats.binom, "n", "p")},
    where={
        "R(h_S)": lambda n, chance, heads: guessing_error(heads / n, chance),
        r"\hat R_S(h_S)": lambda n, _chance, heads: guessing_error(heads / n, heads / n),
        r"\beta": lambda n, _chance: 1 / n,
    },
)
