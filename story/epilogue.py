"""The epilogue's whiteboard: whether the newcomer's gain was real."""

from pacgeo import Formula
from pacgeo.theory import bounds, pac
from story.canon import DELTA, SAMPLES


def lucky_lead(gain: float, n: int) -> float:
    """One tail of Hoeffding's inequality, for differences that span twice the unit interval."""
    return float(pac.deviation_bound(gain / 2, n)) / 2


gain = 0.003
needed = bounds.paired_samples_needed(gain, DELTA)
luck = lucky_lead(gain, needed)
luck_one_short = lucky_lead(gain, needed - 1)
luck_formula = Formula(lucky_lead, {"g": (0.001, 0.1), "n": range(100, needed + 1)})
size_formula = Formula(bounds.paired_samples_needed, {"g": (0.001, 1), r"\delta": (0.001, 0.5)})

few_fixed, few_broken = 65, 35
few_gain = (few_fixed - few_broken) / SAMPLES
p_few = bounds.sign_test(few_fixed, few_broken)

many_fixed, many_broken = 265, 235
many_gain = (many_fixed - many_broken) / SAMPLES
p_many = bounds.sign_test(many_fixed, many_broken)
