from pacgeo import ForAll, Formula, experiment
from pacgeo.theory import pac


@experiment(keep=True)
def survival(error: float, messages: int) -> float:
    return (1 - error) ** messages


eps, m = 0.05, 100
alive = survival(eps, m)
ranges = {r"\varepsilon": (0.001, 0.5), r"\delta": (0.001, 0.5), "|H|": range(1, 10**9)}
enough = Formula(pac.sample_size, ranges)
decay = ForAll({r"\varepsilon": (0, 1), "m": range(1, 500)})
