"""Chapter 5's whiteboard: the PAC-Bayes bound, near the prior and far from it."""

from docs.examples.pac_bayes import rope_length
from pacgeo import Formula
from pacgeo.theory import pac_bayes
from story.canon import DELTA, RISK, SAMPLES
from story.notation import SAMPLING

budget_formula = Formula(pac_bayes.kl_budget, {r"\mathrm{KL}(Q\Vert P)": (1, 1000), **SAMPLING})
coins_formula = Formula(rope_length, {"a": (0, 1), "b": (0, 1)})

near = 50
near_bound = pac_bayes.kl_bound(RISK, near, SAMPLES, DELTA)

far = 500
far_bound = pac_bayes.kl_bound(RISK, far, SAMPLES, DELTA)
