"""Statements about chance. Each holds, and each slip in it is caught or is listed as still true."""
# ruff: noqa: E501 (a formula to a line)

import itertools
import math
from fractions import Fraction

import mpmath
import numpy as np
import pytest
from alterations import slips, try_out
from scipy import special, stats

from pacgeo import Array, ForAll, Formula, Random
from pacgeo.notation.maths.agreement import Counterexample
from pacgeo.notation.maths.terms import UnreadTerm
from pacgeo.notation.maths.working.errors import Misfit, Untried

EVENT, UNIT, REAL, POSITIVE = Random(of=[0, 1]), (0, 1), (-2, 2), (0.5, 3)
EVENTS = ForAll({"A": EVENT, "B": EVENT, "C": EVENT})
PAIR = ForAll({"X": Random(), "Y": Random(), "a": REAL, "b": REAL})
COUNTS = ForAll({"X": Random(of=[0, 1, 2]), "Y": Random(of=[1, 2, 3]), "y": [1, 2, 3]})
NORMAL = {r"\mu": REAL, r"\sigma": POSITIVE, "X": Random(stats.norm, r"\mu", r"\sigma")}
CHANCES = Array("k", of=(0.1, 1), then=lambda p: p / p.sum())


def dice_over(n, k):
    rolls = list(itertools.product(range(1, 7), repeat=n))
    return float(Fraction(sum(sum(roll) > k for roll in rolls), len(rolls)))


def normal_mean(function, mu, sigma, *cuts):
    density = lambda x: function(x) * mpmath.npdf(x, mu, sigma)  # noqa: E731
    return float(mpmath.quad(density, [-mpmath.inf, *cuts, mpmath.inf]))


TRUE = {
    # Events
    r"P(A^c)=1-P(A)": EVENTS,
    r"P(\overline{A\cup B})=P(\bar A\cap\bar B)=1-P(A)-P(B)+P(AB)": EVENTS,
    r"\Pr(A\setminus B)=\Pr(A)-\Pr(A,B)": EVENTS,
    r"\mathbb P(A\text{ or }B)=\mathbb P(A)+\mathbb P(A^cB)": EVENTS,
    r"P(ABC)=P(A)P(B|A)P(C|AB)": EVENTS,
    r"P((A\cup B)^c\mid C)=1-P(A\cup B\mid C)": EVENTS,
    r"E[I_A+I_{A\cap B}]=P(A)+P(AB)": EVENTS,
    r"P\left(\bigcup_{i=1}^nA_i\right)=1-\prod_{i=1}^n(1-P(A_i))": ForAll({"A": Random(of=[0, 1], size="n")}),
    r"\Pr[\forall i:X_i\le t]=\Pr[\max_iX_i\le t]=\Pr[X_1\le t]^n": ForAll({"X": Random(size="n"), "t": REAL}),
    # Any law
    r"\operatorname{Var}\left(\sum_iX_i\right)=\sum_i\operatorname{Var}(X_i)=n\operatorname{Var}(X_j)": ForAll({"X": Random(size="n")}),
    r"E(aX+bY)=aE(X)+bE(Y)": PAIR,
    r"Var(X)=E[X^2]-E[X]^2": PAIR,
    r"\text{Cov}(X,Y)=\mathbb EXY-\mathbb EX\,\mathbb EY": PAIR,
    r"SD(aX+b)=|a|SD(X)": PAIR,
    r"E[X-E[X]]=0": PAIR,
    r"E[E[X\mid Y]]+1=E[X]+1": PAIR,
    r"\operatorname{Var}(X)=E[\operatorname{Var}(X|Y)]+\operatorname{Var}(E[X|Y])": PAIR,
    r"E[XY+a\mid Y]=YE[X\mid Y]+a": PAIR,
    r"\mathbb E_Y[\mathbb E_X[X+Y]]=E[X]+E[Y]": PAIR,
    r"E[X]=\sum_xxP(X=x)": PAIR,
    r"P(X)=\sum_YP(X,Y)=\sum_YP(X|Y)P(Y)": PAIR,
    r"E[X\mid Y=y]=\sum_xx\frac{P(X=x,Y=y)}{P(Y=y)}": COUNTS,
    r"P(|X-1|>0|Y=y)=1-P(X=1\,|\,Y=y)": COUNTS,
    r"E[XY]=E[X]E[Y]": ForAll({"X": Random(independent=True), "Y": Random()}),
    r"E[X^2]=\sum_ix_i^2p_i": ForAll({"x": Array("k"), "p": CHANCES, "X": Random("x", "p")}),
    r"\operatorname{Var}(AX)=A\operatorname{Var}(X)A^\top": ForAll({"A": Array("k", "n"), "X": Random(size="n")}),
    r"\Pr\left[\sum_iD_i>k\right]": Formula(dice_over, {"n": [1, 2, 3], "k": range(1, 12), "D": Random(range(1, 7), size="n")}),
    r"E[X]=\frac38": ForAll({"X": Random([0, 0.5], [0.25, 0.75])}),
    # scipy's laws
    r"E[e^{tX}]=e^{\mu t+\sigma^2t^2/2}": ForAll({**NORMAL, "t": REAL}),
    r"E|X-\mu|=\sigma\sqrt{2/\pi}": ForAll(NORMAL),
    r"\mathbb E_{X\sim N}[\max(X,0)]": Formula(lambda mu, sigma: mu * special.ndtr(mu / sigma) + sigma * math.exp(-((mu / sigma) ** 2) / 2) / math.sqrt(2 * math.pi), NORMAL),
    r"P(a<X\le a+1)=\Phi(a+1)-\Phi(a)": ForAll({"a": (-3, 3), "X": Random(stats.norm())}, functions={r"\Phi": special.ndtr}),
    r"P(T>s+t\mid T>s)=e^{-\lambda t}": ForAll({"s": POSITIVE, "t": POSITIVE, r"\lambda": POSITIVE, "T": Random(stats.expon, scale=r"1/\lambda")}),
    r"E[\ln U]=-1": ForAll({"U": Random(stats.uniform)}),
    r"E[\theta\mid K=k]=\frac{k+a}{n+a+b}": ForAll({"a": POSITIVE, "b": POSITIVE, "n": range(4, 9), "k": range(5), r"\theta": Random(stats.beta, "a", "b"), "K": Random(stats.binom, "n", r"\theta")}),
    r"E[X\mid Y=y]=\frac y2": ForAll({"y": REAL, "X": Random(stats.norm), "Y": Random(stats.norm, "X")}),
    r"\operatorname{Var}(\bar X)=\frac{\sigma^2}n": ForAll({r"\sigma": POSITIVE, "X": Random(stats.norm, 1, r"\sigma", size="n")}, where={r"\bar X": lambda _, x: x.mean()}),
    r"E[e^{X+Y}]=e": ForAll({"X": Random(stats.norm), "Y": Random(stats.norm)}),
    r"P(N+M=k)=e^{-(a+b)}\frac{(a+b)^k}{k!}": ForAll({"a": POSITIVE, "b": POSITIVE, "k": range(6), "N": Random(stats.poisson, "a"), "M": Random(stats.poisson, "b")}),
    r"E[N(N-1)]=\lambda^2": ForAll({r"\lambda": (1, 5000), "N": Random(stats.poisson, r"\lambda")}),
    r"\frac d{dt}E[e^{tK}]=E[Ke^{tK}]": ForAll({"t": REAL, "K": Random(stats.binom, 3, 0.3)}),
    r"E\left[\sum_iB_i\right]=\sum_ip_i": ForAll({"p": Array("n", of=UNIT), "B": Random(stats.bernoulli, "p", size="n")}),
}  # fmt: skip

STILL_TRUE = {
    r"\Pr[\forall i:X_i\le t]=\Pr[\max_iX_i\le t]=\Pr[X_2\le t]^n",
    r"SD(aX- b)=|a|SD(X)",
    r"E[e^{X- Y}]=e",
}


def is_caught(tex, claim):
    try:
        try_out(tex, claim)
    except (Counterexample, Misfit, UnreadTerm, Untried):
        return True
    return False


@pytest.mark.parametrize("tex", TRUE)
def test_it_holds_and_each_slip_in_it_is_caught(tex):
    try_out(tex, TRUE[tex])
    assert {slip for slip in slips(tex) if not is_caught(slip, TRUE[tex])} <= STILL_TRUE


@pytest.mark.parametrize(
    ("tex", "claim"),
    [
        (r"E[XY]=E[X]E[Y]", PAIR),
        (r"E[X\mid Y]=E[X]", PAIR),
        (r"E[X^2]\le E[X]^2", PAIR),
        (r"E(X-m)>0", ForAll({"x": Array(3), "X": Random("x")}, where={"m": np.mean})),
        (r"P(A\mid B)=P(B\mid A)", EVENTS),
        (r"P(A\cap B)\le P(A)P(B)+\frac15", EVENTS),
        (r"P(X>\mu+6\sigma)=0", ForAll(NORMAL)),
        (r"X\le\mu+2\sigma", ForAll(NORMAL)),
    ],
)
def test_a_common_mistake_is_refuted(tex, claim):
    with pytest.raises(Counterexample):
        try_out(tex, claim)


def test_a_counterexample_can_be_worked_from_its_table():
    with pytest.raises(Counterexample) as raised:
        try_out(r"E[X^2]=E[X]^2", ForAll({"X": Random()}))
    table = eval(raised.value.point.removeprefix("X ~ "))
    law = {Fraction(str(value)): Fraction(str(chance)) for value, chance in table.items()}
    assert sum(law.values()) == 1
    assert float(raised.value.left) == pytest.approx(sum(x * x * p for x, p in law.items()))
    assert float(raised.value.right) == pytest.approx(sum(x * p for x, p in law.items()) ** 2)


@pytest.mark.parametrize(
    ("tex", "symbols", "says"),
    [
        (r"E[\sum_iX_i]=0", {"n": range(1, 200), "X": Random([-1, 1], size="n")}, "20,000 outcomes"),
        (r"E[\sum_iX_i]=n", {"X": Random(stats.poisson, 1, size="n")}, "20,000 outcomes"),
        (r"P(X<Y)=\frac12", {"X": Random(stats.norm), "Y": Random(stats.norm)}, "several continuous"),
        (r"E[X+Y]=0", {"X": Random(stats.cauchy), "Y": Random(stats.norm)}, "settle"),
        (r"E[X^2]=1", {"X": Random(stats.t, 2)}, "settle"),
        (r"E[1/X]=1", {"X": Random(stats.uniform)}, "settle"),
        (r"E[1/X]=0", {"X": Random(stats.norm)}, "settle"),
        (r"E[2^N]=1", {"N": Random(stats.geom, 0.5)}, "too large"),
        (r"E(X-1)^2=1", {"X": Random()}, "both ways"),
        (r"P(X,Y>0)=1", {"X": Random(), "Y": Random()}, "both ways"),
        (r"E_Q[X]=1", {"X": Random()}, "no random symbol"),
        (r"P(a)=1", {"a": UNIT, "X": Random()}, "no event"),
        (r"p(X)=1", {"X": Random(stats.uniform)}, "density"),
        (r"E[X]=1", {"X": Random(stats.norm, "X")}, "its own symbol"),
        (r"E[X]=1", {"X": Random(stats.norm, "c")}, "declare its symbols"),
        (r"E[X]=1", {"X": Random(stats.binom, 3, 2)}, "no such parameters"),
        (r"E[X]=1", {"x": Array("k"), "p": Array("k"), "X": Random("x", "p")}, "add up to 1"),
        (r"P(X=0\mid X>9)=1", {"X": Random()}, "never holds"),
        (r"\mathbb E[x]=x", {"x": UNIT}, "`Random`"),
    ],
)  # fmt: skip
def test_what_cannot_be_worked_out_says_why(tex, symbols, says):
    with pytest.raises((UnreadTerm, Untried), match=says):
        try_out(tex, ForAll(symbols))


@pytest.mark.parametrize(
    "declare",
    [
        lambda: Random(stats.binom, "n"),
        lambda: Random(stats.norm, of=UNIT),
        lambda: Random(stats.norm, "\theta"),
        lambda: Random([1, 2], 0.5),
        lambda: Random(None, 0.5),
        lambda: Random((0, 1)),
        lambda: Random(stats.rv_discrete(values=([0, 0.5], [0.5, 0.5]))),
        lambda: Random(size=0),
        lambda: Random(off=UNIT),
        lambda: ForAll({"x": UNIT}, tolerance=5),
    ],
)
def test_a_wrong_declaration_is_refused_where_it_is_made(declare):
    with pytest.raises((TypeError, ValueError)):
        declare()


def test_quadrature_agrees_with_mpmath_across_kinks():
    def exact(mu, sigma):
        return normal_mean(lambda x: min(abs(x - 1), 2) * np.cos(float(x)), mu, sigma, -1, 1, 3)

    symbols = {r"\mu": [0.3], r"\sigma": [0.5, 2], "X": NORMAL["X"]}
    try_out(r"E[\min(|X-1|,2)\cos X]", Formula(exact, symbols))
