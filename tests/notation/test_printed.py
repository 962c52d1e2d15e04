"""Arrays and calculus, each formula against scipy, mpmath or brute force."""
# ruff: noqa: E501 (a formula to a line)

import math
import subprocess
import sys

import mpmath
import numpy as np
import pytest
from alterations import slips, slips_in_arrays, try_out
from hypothesis import given
from hypothesis import strategies as st
from scipy import linalg, special, stats
from scipy.spatial import distance

from pacgeo import Array, ForAll, Formula
from pacgeo.notation.maths.agreement import Counterexample
from pacgeo.notation.maths.terms import UnreadTerm
from pacgeo.notation.maths.working.errors import Misfit, Untried

REAL, POSITIVE = (-3, 3), (0.5, 5)
VECTOR, SQUARE = Array("n"), Array("n", "n")
DEFINITE = Array("n", "n", then=lambda a: a @ a.T + np.eye(len(a)))
CHANCES = Array("n", of=(0.1, 1), then=lambda p: p / p.sum())
REGRESSION = {"X": Array("d+3", "d"), "y": Array("d+3"), "d": range(2, 4)}


def ridge(x, y, d, penalty):
    return linalg.lstsq(np.vstack([x, math.sqrt(penalty) * np.eye(d)]), np.r_[y, np.zeros(d)])[0]


def logistic_loss(w, x, y):
    return -special.log_expit(y * (x @ w)).sum()


CLAIMS = {
    r"r=\frac{\sum_i(x_i-\bar x)(y_i-\bar y)}{\sqrt{\sum_i(x_i-\bar x)^2\sum_i(y_i-\bar y)^2}}": Formula(lambda x, y: stats.pearsonr(x, y)[0], {"x": VECTOR, "y": VECTOR}, where={r"\bar x": lambda x, _: x.mean(), r"\bar y": lambda _, y: y.mean()}),
    r"G=\left(\prod_{i=1}^nx_i\right)^{1/n}": Formula(stats.gmean, {"x": Array("n", of=POSITIVE)}),
    r"H(p)=-\sum_{i=1}^np_i\log_2p_i": Formula(lambda p: stats.entropy(p, base=2), {"p": CHANCES}),
    r"\ln\sum_ie^{x_i}": Formula(special.logsumexp, {"x": VECTOR}),
    r"d=\max_i|x_i-y_i|": Formula(distance.chebyshev, {"x": VECTOR, "y": VECTOR}),
    r"1-\frac{\langle x,y\rangle}{\|x\|\,\|y\|_2}": Formula(distance.cosine, {"x": VECTOR, "y": VECTOR}),
    r"\frac{\exp(-\frac12(x-\mu)^\top\Sigma^{-1}(x-\mu))}{\sqrt{(2\pi)^n\det\Sigma}}": Formula(stats.multivariate_normal.pdf, {"x": VECTOR, r"\mu": VECTOR, r"\Sigma": DEFINITE}),
    r"\hat w=(X^\top X+\lambda I)^{-1}X^\top y": Formula(ridge, REGRESSION | {r"\lambda": POSITIVE}),
    r"C_{ij}=\sum_kA_{ik}B_{kj}": Formula(np.matmul, {"A": Array("m", "n"), "B": Array("n", "p")}),
    r"\|A\|_F^2=\operatorname{tr}(A^\top A)=\sum_{i,j}a_{ij}^2": ForAll({"A": Array("m", "n")}),
    r"(A+uv^\top)^{-1}=A^{-1}-\frac{A^{-1}uv^\top A^{-1}}{1+v^\top A^{-1}u}": ForAll({"A": SQUARE, "u": VECTOR, "v": VECTOR}),
    r"\begin{pmatrix}\cos t&-\sin t\\\sin t&\cos t\end{pmatrix}": Formula(lambda t: linalg.expm([[0, -t], [t, 0]]), {"t": REAL}),
    r"\frac{d}{dx}\Phi(x)=\frac{e^{-x^2/2}}{\sqrt{2\pi}}": ForAll({"x": REAL}, functions={r"\Phi": special.ndtr}),
    r"\frac{d^2}{dx^2}\ln\Gamma(x)": Formula(lambda x: mpmath.psi(1, x), {"x": POSITIVE}, functions={r"\Gamma": math.gamma}),
    r"\nabla_wL=-\sum_{i=1}^n\frac{y_ix_i}{1+\exp(y_iw^\top x_i)}": ForAll({"w": Array("d"), "x": Array("n", "d"), "y": Array("n", of=[-1, 1])}, where={"L": logistic_loss}),
    r"\nabla_x\,x^\top Ax=(A+A^\top)x": ForAll({"x": VECTOR, "A": SQUARE}),
    r"\Gamma(z)=\int_0^\infty t^{z-1}e^{-t}\,dt": Formula(special.gamma, {"z": POSITIVE}),
    r"\frac{2}{\sqrt\pi}\int_0^xe^{-t^2}dt": Formula(mpmath.erf, {"x": REAL}),
    r"\zeta(s)=\sum_{n=1}^\infty\frac1{n^s}": Formula(mpmath.zeta, {"s": (2, 6)}),
    r"\sum_{k=0}^\infty\frac{(-1)^kx^{2k}}{(2k)!}": Formula(math.cos, {"x": REAL}),
}  # fmt: skip

# These alterations are as true as their originals.
HARMLESS = {
    r"r=\frac{\sum_i(x_i+ \bar x)(y_i-\bar y)}{\sqrt{\sum_i(x_i-\bar x)^2\sum_i(y_i-\bar y)^2}}",
    r"r=\frac{\sum_i(x_i-\bar x)(y_i+ \bar y)}{\sqrt{\sum_i(x_i-\bar x)^2\sum_i(y_i-\bar y)^2}}",
    r"\|A\|_F^2=\operatorname{tr}(A^\top A)=\sum_{i,j}a_{ji}^2",
}


def passes(tex, claim):
    try:
        try_out(tex, claim)
    except (Counterexample, Misfit, UnreadTerm, Untried):
        return False
    return True


@pytest.mark.parametrize("tex", CLAIMS)
def test_a_formula_agrees_and_each_slip_in_it_is_caught(tex):
    try_out(tex, CLAIMS[tex])
    altered = [*slips(tex), *slips_in_arrays(tex)]
    assert {each for each in altered if passes(each, CLAIMS[tex])} <= HARMLESS


def square(x):
    return x @ x


@pytest.mark.parametrize(
    ("right", "wrong", "claim"),
    [
        (r"\sum_nw^t_n", r"\sum_nw^t_1", Formula(np.sum, {"w^t": VECTOR})),
        (r"\Sigma_{i=1}^{n}x_i", r"\Pi_{i=1}^{n}x_i", Formula(np.sum, {"x": VECTOR})),
        (r"x\circ y", r"x\circ x", Formula(np.multiply, {"x": VECTOR, "y": VECTOR})),
        (r"{A^{-1}}^\top A^\top=I", r"{A^{-1}}^\top A=I", ForAll({"A": SQUARE})),
        (r"\int_{x=0}^a2x\,dx=a^2", r"\int_{y=0}^a2x\,dx=a^2", ForAll({"a": POSITIVE})),
        (r"\hat{\boldsymbol\beta}=\boldsymbol{\hat\beta}", r"\hat\beta=\boldsymbol{\hat\beta}", ForAll({r"\boldsymbol{\hat\beta}": REAL})),
        (r"1+\cdots+1{,}000=500{,}500", r"1{,}000+\cdots+2=500{,}500", ForAll({"x": REAL})),
        ("y_i=2x_i", "y_{i+1}=2x_i", Formula(lambda x: 2 * x, {"x": VECTOR})),
        ("y_i=2x_i", "y_j=2x_i", Formula(lambda x: 2 * x, {"x": VECTOR})),
        (r"\sum_i(x_i-m)=0", r"\sum_i(x_i-m)=10^{-9}", ForAll({"x": VECTOR}, where={"m": np.mean})),
        (r"x^{(t+1)}=x^{(t)}-\nabla_xf(x^{(t)})", r"x^{(t+1)}=x^{(t)}+\nabla_xf(x^{(t)})", Formula(np.negative, {"x": VECTOR}, where={"x^{(t)}": np.array}, functions={"f": square})),
    ],
)  # fmt: skip
def test_other_ways_that_books_write_things(right, wrong, claim):
    try_out(right, claim)
    assert not passes(wrong, claim)


@pytest.mark.parametrize(
    ("tex", "claim", "says"),
    [
        ("L(w)=w^3", ForAll({"w": POSITIVE}, where={"L": lambda w: w * w}), "would multiply"),
        (r"\begin{cases}1&\text{if }c\\2&\text{otherwise}\end{cases}", Formula(lambda _: 1, {"c": [0, 1]}), "no condition"),
        (r"u-5\nabla_xf(u)", Formula(lambda u, _: u, {"u": VECTOR, "x": VECTOR}, functions={"f": square}), "nothing here varies"),
        ("E[x]^2", Formula(lambda x: x.mean() ** 2, {"x": VECTOR}, functions={"E": np.mean}), "both ways"),
        (r"y\approx2x", Formula(lambda x: 2 * x, {"x": REAL}), "tolerance="),
        ("2x_{i+1}", Formula(lambda x: 2 * x[1:], {"x": VECTOR}), "how far the index"),
    ],
)  # fmt: skip
def test_what_would_pass_if_it_were_misread_is_refused(tex, claim, says):
    with pytest.raises(UnreadTerm, match=says):
        try_out(tex, claim)


def test_the_derivative_of_an_identity_needs_its_size():
    claim = ForAll({"a": POSITIVE, "x": VECTOR})
    try_out(r"\frac{d}{da}(aI_n)=I", claim)
    with pytest.raises(UnreadTerm, match="write I_n"):
        try_out(r"\frac{d}{da}(aI)=I", claim)


def test_a_narrow_bump_far_from_zero_is_found():
    density = r"\int_{-\infty}^\infty\frac1{\sigma\sqrt{2\pi}}e^{-\frac{(x-\mu)^2}{2\sigma^2}}dx="
    claim = ForAll({r"\mu": (900, 1000), r"\sigma": (0.01, 0.1)})
    assert passes(f"{density}1", claim)
    assert not passes(f"{density}0", claim)


@pytest.mark.parametrize(
    ("tex", "says"),
    [
        (r"\sum_{k=0}^\infty2^k=-1", "does not settle|too large"),
        (r"\sum_{k=0}^\infty(-1)^k=\frac12", "does not settle"),
        (r"\sum_{k=1}^\infty\frac1k=x", "does not settle"),
        (r"\int_0^1\frac1{t^2}dt=-1", "does not settle"),
        (r"\int_0^1\int_0^1\int_0^1abc\,da\,db\,dc=\frac18", "limit of 2"),
        (r"\int t\,dt=x", "no limits"),
        (r"\begin{cases}x&x>0\\&\end{cases}=x", "no condition"),
        (r"\mathbb E[x]=x", "an expectation"),
        (r"\lim_{t\to0}x=x", "a limit"),
    ],
)
def test_what_has_no_value_that_can_be_found_is_refused(tex, says):
    with pytest.raises((UnreadTerm, Untried), match=says):
        try_out(tex, ForAll({"x": POSITIVE}))


@pytest.mark.parametrize(
    ("tex", "array", "says"),
    [
        ("A=A", Array(10**6, 10**6), "limit of 2,500 entries"),
        (r"\nabla_A\|A\|_F^2=2A", Array(20, 20), "limit of 100 entries"),
        ("A^{9999}=A", Array(2, 2), "limit of 1,000"),
        (r"\operatorname{tr}I_{999}=A_1", Array(2), "limit of 2,500 entries"),
    ],
)
def test_what_is_too_large_is_refused(tex, array, says):
    with pytest.raises((UnreadTerm, Untried), match=says):
        try_out(tex, ForAll({"A": array}))


def test_a_finding_has_the_smallest_point_and_the_first_entry_that_differs():
    claim = Formula(lambda x: np.r_[x[0], -x[1:]], {"x": VECTOR})
    with pytest.raises(Counterexample) as raised:
        try_out("y_i=x_i", claim)
    assert (raised.value.point[:6], raised.value.entry) == ("n = 2,", "2")
    assert float(raised.value.left) == -float(raised.value.right)


def test_a_formula_of_numbers_imports_no_library_of_arrays():
    code = (
        "import math, sys\nfrom pacgeo import ForAll\n"
        "from pacgeo.notation.maths import agreement, tree\n"
        "claim = ForAll({'x': (1, 2)}, functions={'g': math.exp})\n"
        'agreement.Trial(tree.parse("g\'(x)=g(x)"), claim).hold()\nprint(*sys.modules)'
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "pacgeo.notation.maths.working.derivatives" in loaded
    assert not {"numpy", "scipy"} & set(loaded)


PIECES = [
    *"Axxaiijn12I,()|+-=<'",
    *["_i", "_j", "_{ij}", "^{-1}", "^2", r"^\top", "^{(i)}", "f(", r"\sum_i", r"\max_j", r"\|"],
    *[r"\cdot", r"\cdots", r"\odot", r"\det", r"\nabla_x", r"\frac{d}{da}", r"\int_0^1", "da"],
    *[r"\quad", r"\text{if}", r"\in", r"\langle", r"\rangle", r"\ln", r"\sum_{i=1}^\infty"],
    *[r"\begin{pmatrix}a&x\end{pmatrix}", r"\begin{cases}x&a>1\end{cases}", r"\mathbf 1"],
]
SOME = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map(" ".join)


@given(SOME, st.sampled_from(["x", "A", "a", "x_i"]))
def test_nothing_equals_a_thing_and_that_thing_plus_one(left, right):
    """And whatever the TeX is, it raises no error but those that make a finding."""
    claim = ForAll({"A": SQUARE, "x": VECTOR, "a": POSITIVE}, functions={"f": np.tanh})
    assert not (passes(f"{left}={right}", claim) and passes(f"{left}={right}+1", claim))
