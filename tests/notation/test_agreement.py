"""Other people's mathematics, each formula against scipy, mpmath or brute force."""
# ruff: noqa: E501 (a formula to a line)

import itertools
import math

import mpmath
import numpy as np
import pytest
from alterations import reversals, slips, try_out
from scipy import constants, integrate, optimize, special, stats

from pacgeo import ForAll, Formula
from pacgeo.notation.maths.agreement import Counterexample
from pacgeo.notation.maths.terms import UnreadTerm
from pacgeo.notation.maths.working.errors import Misfit

UNIT, REAL, POSITIVE, SMALL = (0, 1), (-3, 3), (0.5, 5), range(1, 12)


def binomial_cdf(k, n, p):
    return stats.binom.cdf(k, n, p)


def derangements(n):
    return sum(all(i != x for i, x in enumerate(p)) for p in itertools.permutations(range(n)))


def halvings(n):
    return 0 if n == 1 else 1 + halvings((n + 1) // 2)


def area(a, b, c):
    x = (a * a + b * b - c * c) / (2 * a)
    return abs(np.linalg.det([[a, 0], [x, math.sqrt(b * b - x * x)]])) / 2


def root(f, low, high):
    return optimize.brentq(f, low, high, xtol=1e-15)


def integral(f, low, high):
    return integrate.quad(f, low, high)[0]


FORMULAS = {
    # Statistics
    r"\frac{1}{\sigma\sqrt{2\pi}}e^{-\frac{(x-\mu)^2}{2\sigma^2}}": Formula(stats.norm.pdf, {"x": REAL, r"\mu": REAL, r"\sigma": POSITIVE}),
    r"-\tfrac12\log(2\pi\sigma^2)-\dfrac{(x-\mu)^2}{2\sigma^2}": Formula(stats.norm.logpdf, {"x": REAL, "μ": REAL, "σ": POSITIVE}),
    r"\binom{n}{k}p^k(1-p)^{n-k}": Formula(stats.binom.pmf, {"k": range(20), "n": range(20, 2000), "p": UNIT}),
    r"\sum_{i=0}^{k}{n\choose i}p^i(1-p)^{n-i}": Formula(binomial_cdf, {"k": range(30), "n": range(30, 90), "p": UNIT}),
    r"\frac{\lambda^k e^{-\lambda}}{k!}": Formula(stats.poisson.pmf, {"k": range(300), r"\lambda": (0.1, 300)}),
    r"(1-p)^{k-1}\,p": Formula(stats.geom.pmf, {"k": range(1, 50), "p": UNIT}),
    r"\frac{\binom{K}{k}\binom{N-K}{n-k}}{\binom{N}{n}}": Formula(stats.hypergeom.pmf, {"k": range(6), "N": range(40, 90), "K": range(6, 30), "n": range(6, 20)}),
    r"\binom{k+r-1}{k}(1-p)^kp^r": Formula(stats.nbinom.pmf, {"k": range(20), "r": SMALL, "p": UNIT}),
    r"1-\mathrm{e}^{-\lambda x}": Formula(lambda x, rate: stats.expon.cdf(x, scale=1 / rate), {"x": (0, 5), r"\lambda": POSITIVE}),
    r"\frac{1}{2b}\exp\left(-\frac{|x-\mu|}{b}\right)": Formula(stats.laplace.pdf, {"x": REAL, r"\mu": REAL, "b": POSITIVE}),
    r"\frac{1}{\pi}\arctan\Bigl(\frac{x-x_0}{\gamma}\Bigr)+\frac{1}{2}": Formula(stats.cauchy.cdf, {"x": REAL, "x_0": REAL, r"\gamma": POSITIVE}),
    r"\frac{x^{\alpha-1}(1-x)^{\beta-1}}{\mathrm{B}(\alpha,\beta)}": Formula(stats.beta.pdf, {"x": UNIT, r"\alpha": POSITIVE, r"\beta": POSITIVE}, where={r"\mathrm B(\alpha, \beta)": lambda _, a, b: special.beta(a, b)}),
    r"\frac{\alpha\beta}{(\alpha+\beta)^2(\alpha+\beta+1)}": Formula(stats.beta.var, {r"\alpha": POSITIVE, r"\beta": POSITIVE}),
    r"\frac{x^{k-1}e^{-x}}{(k-1)!}": Formula(stats.gamma.pdf, {"x": (0, 20), "k": POSITIVE}),
    r"kx^{k-1}e^{-x^k}": Formula(stats.weibull_min.pdf, {"x": (0, 2), "k": POSITIVE}),
    r"\exp\{-\exp(-x)\}": Formula(stats.gumbel_r.cdf, {"x": REAL}),
    r"\left[\exp(\sigma^2)-1\right]\exp(\sigma^2)": Formula(stats.lognorm.var, {r"\sigma": (0.1, 2)}),
    r"-p\log_2 p-(1-p)\log_2(1-p)": Formula(lambda p: stats.entropy([p, 1 - p], base=2), {"p": UNIT}),
    r"p\ln\frac pq+(1-p)\ln\frac{1-p}{1-q}": Formula(lambda p, q: stats.entropy([p, 1 - p], [q, 1 - q]), {"p": UNIT, "q": UNIT}),
    r"\frac12\ln(2\pi e\sigma^2)": Formula(lambda s: stats.norm.entropy(0, s), {r"\sigma": POSITIVE}),
    r"\frac{\bar x_1-\bar x_2}{\sqrt{s_1^2/n_1+s^2_2/n_2}}": Formula(lambda *a: stats.ttest_ind_from_stats(*a, equal_var=False).statistic, {r"\bar{x}_1": REAL, "s_1": POSITIVE, "n_1": range(2, 99), r"\overline x_2": REAL, "s_2": POSITIVE, "n_2": range(2, 99)}),
    r"\frac{1}{1+e^{-z}}": Formula(special.expit, {"z": (-800, 800)}),
    # Physics
    r"\frac{2h\nu^3}{c^2}\frac{1}{e^{h\nu/(k_BT)}-1}": Formula(lambda nu, t, h, c, k: 2 * nu**2 * k * t / c**2 / special.exprel(h * nu / k / t), {r"\nu": (1e9, 1e15), "T": (300, 9000), "h": [constants.h], "c": [constants.c], "k_B": [constants.k]}),
    r"\frac{2\pi^5k^4}{15h^3c^2}": Formula(lambda *_: constants.sigma, {"k": [constants.k], "h": [constants.h], "c": [constants.c]}),
    r"\frac{e^2}{4\pi\varepsilon_0\hbar c}": Formula(lambda *_: constants.alpha, {"e": [constants.e], r"\varepsilon_0": [constants.epsilon_0], r"\hbar": [constants.hbar], "c": [constants.c]}),
    r"\frac{1}{\sqrt{1-v^2/c^2}}": Formula(lambda v, c: mpmath.cosh(mpmath.atanh(v / c)), {"v": (0, 2.9e8), "c": [constants.c]}),
    r"\frac{u+v}{1+uv}": Formula(lambda u, v: mpmath.tanh(mpmath.atanh(u) + mpmath.atanh(v)), {"u": (-1, 1), "v": (-1, 1)}),
    r"\sqrt{\frac{2}{\pi}}\,\frac{v^2}{a^3}\exp\!\left(\frac{-v^2}{2a^2}\right)": Formula(lambda v, a: stats.maxwell.pdf(v, scale=a), {"v": (0, 9), "a": POSITIVE}),
    r"\frac{1}{e^{(E-\mu)/T}+1}": Formula(lambda e, mu, t: special.expit((mu - e) / t), {"E": (0, 9), r"\mu": (0, 9), "T": POSITIVE}),
    r"\left(\frac{\sin\pi x}{\pi x}\right)^2": Formula(lambda x: mpmath.sincpi(x) ** 2, {"x": REAL}),
    r"\sin^{-1}\left(\frac{n_1}{n_2}\sin\theta\right)": Formula(lambda a, b, t: root(lambda x: b * math.sin(x) - a * math.sin(t), 0, math.pi / 2), {"n_1": (1, 1.3), "n_2": (1.3, 2), r"\theta": (0.1, 1.5)}),
    r"\frac{v_0^2\sin 2\theta}{g}": Formula(lambda v, a, g: v * math.cos(a) * root(lambda t: v * math.sin(a) - g * t / 2, 0, 99), {"v_0": POSITIVE, r"\theta": (0.1, 1.5), "g": (1, 10)}),
    r"v_e\ln\frac{m_0}{m_f}": Formula(lambda v, full, empty: integral(lambda m: v / m, empty, full), {"v_e": (1e3, 4e3), "m_0": (5, 9), "m_f": (1, 5)}),
    r"\coth x-\frac1x": Formula(lambda x: integral(lambda c: c * math.exp(x * c), -1, 1) / integral(lambda c: math.exp(x * c), -1, 1), {"x": POSITIVE}),
    r"\frac{1}{\sqrt{R^2+(\omega L-1/(\omega C))^2}}": Formula(lambda r, w, h, c: abs(1 / (r + 1j * w * h + 1 / (1j * w * c))), {"R": POSITIVE, r"\omega": POSITIVE, "L": POSITIVE, "C": POSITIVE}),
    # Algorithms and counting
    r"\frac{n(n+1)(2n+1)}{6}": Formula(lambda n: sum(k * k for k in range(n + 1)), {"n": range(500)}),
    r"\sum_{k=1}^n\frac1k": Formula(mpmath.harmonic, {"n": range(1, 300)}),
    r"\left\lfloor\frac{\varphi^n}{\sqrt5}+\frac12\right\rfloor": Formula(lambda n, _: mpmath.fib(n), {"n": range(50), r"\varphi": [constants.golden]}),
    r"\prod_{k=2}^{n}\frac{n+k}{k}": Formula(lambda n: special.comb(2 * n, n, exact=True) // (n + 1), {"n": range(60)}),
    r"n!\sum_{i=0}^n\frac{(-1)^i}{i!}": Formula(derangements, {"n": range(7)}),
    r"\frac{1}{k!}\sum\limits_{j=0}^{k}(-1)^{k-j}\binom kj j^n": Formula(lambda n, k: special.stirling2(n, k, exact=True), {"n": range(1, 25), "k": SMALL}),
    r"\sum_{k=0}^{n}\sum_{j=0}^{k}\frac{(-1)^{k-j}j^n}{j!\,(k-j)!}": Formula(mpmath.bell, {"n": SMALL}),
    r"\lceil\log_2 n\rceil": Formula(halvings, {"n": [1, 2, 3, 8, 9, 2**29, 2**29 + 1, 2**31]}),
    r"\lfloor\log_{10}n\rfloor+1": Formula(lambda n: len(str(n)), {"n": [1, 9, 10, 999, 1000, 10**15]}),
    r"1-\prod_{i=0}^{n-1}\left(1-\frac{i}{d}\right)": Formula(lambda n, d: 1 - mpmath.ff(d, n) / mpmath.mpf(d) ** n, {"n": range(2, 60), "d": range(60, 999)}),
    r"\sum_{k=0}^{\lfloor n/2\rfloor}\binom{n-k}{k}": Formula(lambda n: mpmath.fib(n + 1), {"n": range(60)}),
    r"\frac{-b+\sqrt{b^2-4ac}}{2a}": Formula(lambda *abc: max(np.roots(abc)), {"a": POSITIVE, "b": REAL, "c": (-5, -1)}),
    r"\sqrt{s(s-a)(s-b)(s-c)}": Formula(area, {"a": (2, 3), "b": (2, 3), "c": (2, 3)}, where={"s": lambda *sides: sum(sides) / 2}),
    r"\min\{\max(x,0),\,1\}": Formula(lambda x: np.clip(x, 0, 1), {"x": REAL}),
    r"\sqrt[3]{x}": Formula(special.cbrt, {"x": REAL}),
}  # fmt: skip

TRUTHS = {
    r"\sin^2x+\cos^2x-1=0": {"x": REAL},
    r"\sin n\pi=0": {"n": SMALL},
    r"\sin(a+b)=\sin a\cos b+\cos a\sin b": {"a": REAL, "b": REAL},
    r"\frac{x}{1+x}<\ln(1+x)<x": {"x": (1e-12, 1e6)},
    r"\tanh x<1": {"x": (0, 200)},
    r"\bigl||a|-|b|\bigr|\le|a-b|": {"a": REAL, "b": REAL},
    r"\sqrt{ab}\leqslant\frac{a+b}2,\qquad 2ab\le a^2+b^2.": {"a": POSITIVE, "b": POSITIVE},
    r"\sqrt{2\pi n}\left(\frac ne\right)^n<n!": {"n": range(1, 10**6)},
    r"e^{-2000x}<e^{-1000x}": {"x": (1, 2)},
    r"\begin{aligned}(a+b)^3&\overset{(a)}{=}a^3+3a^2b\\&\quad+3ab^2+b^3\\-a&\le|a|\end{aligned}": {"a": REAL, "b": REAL},
}  # fmt: skip


def caught(tex, claim):
    try:
        try_out(tex, claim)
    except (Counterexample, Misfit, UnreadTerm):
        return True
    return False


# These alterations are as true as their originals.
HARMLESS = {
    r"\left\lfloor\frac{\varphi^n}{\sqrt5}+\frac13\right\rfloor",
    r"\frac{1}{k!}\sum\limits_{j=1}^{k}(-1)^{k-j}\binom kj j^n",
    r"\frac{1}{k!}\sum\limits_{j=0}^{k}(-1)^{k+ j}\binom kj j^n",
    r"\sum_{k=1}^{n}\sum_{j=0}^{k}\frac{(-1)^{k-j}j^n}{j!\,(k-j)!}",
    r"\sum_{k=0}^{n}\sum_{j=1}^{k}\frac{(-1)^{k-j}j^n}{j!\,(k-j)!}",
    r"\sum_{k=0}^{n}\sum_{j=0}^{k}\frac{(-1)^{k+ j}j^n}{j!\,(k-j)!}",
    r"1-\prod_{i=1}^{n-1}\left(1-\frac{i}{d}\right)",
}


@pytest.mark.parametrize("tex", FORMULAS)
def test_a_formula_agrees_and_each_slip_in_it_is_caught(tex):
    try_out(tex, FORMULAS[tex])
    missed = {slip for slip in slips(tex) if not caught(slip, FORMULAS[tex])}
    assert missed <= HARMLESS


@pytest.mark.parametrize("tex", TRUTHS)
def test_a_truth_holds_and_fails_with_any_link_turned_round(tex):
    claim = ForAll(TRUTHS[tex])
    try_out(tex, claim)
    for wrong in reversals(tex):
        with pytest.raises(Counterexample):
            try_out(wrong, claim)
