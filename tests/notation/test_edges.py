"""What the edges, the search and the endless dots must catch, and must not take for a fault."""

import itertools
import math

import numpy as np
import pytest
from alterations import try_out
from scipy import optimize

from pacgeo import Array, ForAll, Formula
from pacgeo.notation.maths.agreement import Counterexample
from pacgeo.notation.maths.terms import UnreadTerm

REAL, SMALL = {"x": (-3, 3)}, {"x": (-0.9, 0.9), "a": (1, 2)}


def determinant(a):
    def sign(order):
        return math.prod(-1 for i, j in itertools.combinations(order, 2) if i > j)

    orders = itertools.permutations(range(len(a)))
    return sum(sign(order) * math.prod(a[range(len(a)), order]) for order in orders)


def cube_root(x):
    return optimize.brentq(lambda y: y**3 + y - x, -3, 3.1, xtol=1e-11)


@pytest.mark.parametrize(
    ("tex", "claim"),
    [
        (r"\frac{\sin\pi x}{\pi x}", Formula(np.sinc, REAL)),
        (r"\frac1x", Formula(lambda x: 1 / x, REAL)),
        (r"\frac d{dx}\max(x,0)=\mathbb 1[x>0]", ForAll(REAL)),
        (r"y^3+y=x", ForAll(REAL, where={"y": cube_root})),
        (r"\det A", Formula(determinant, {"A": Array("n", "n")})),
        (r"\frac{a^2-x^2}{a-x}=a+x", ForAll({**REAL, "a": (-3, 3)})),
        (r"a+ax+ax^2+\cdots=\frac a{1-x}", ForAll(SMALL)),
        (r"1+2x+3x^2+\dots=(1-x)^{-2}", ForAll(SMALL)),
        (r"\sin x=x-\frac{x^3}{3!}+\frac{x^5}{5!}-\cdots", ForAll(REAL)),
        (r"\ln(1+x)=x-\frac{x^2}2+\frac{x^3}3-\cdots", ForAll(SMALL)),
        (r"\begin{aligned}2x&=x+x\\\implies x&=2x-x\end{aligned}", ForAll(REAL)),
        (r"x+x=2x~~~~~~a~=~2a-a", ForAll(SMALL)),
        (r"(x-a)^2>0,\quad x\ne a", ForAll({**REAL, "a": (-3, 3)})),
        (r"\sum_{\text{all }i}y_i^0=ab", ForAll({"a": [2], "b": [3], "y": Array("ab")})),
        (r"\to y=2x", Formula(lambda x: 2 * x, REAL)),
        (r"y\approx2x", Formula(lambda x: 2.001 * x, REAL, tolerance=0.001)),
        (r"\inf_ix_i=-\sup_i(-x_i)", ForAll({"x": Array("n")})),
        (r"\sum_ip_i\log\frac1{p_i}=0", ForAll({"p": Array("n", of=[0, 1])})),
    ],
)
def test_no_false_alarm(tex, claim):
    try_out(tex, claim)


@pytest.mark.parametrize(
    ("tex", "claim"),
    [
        (r"(x-1.2345)^2\ge10^{-5}", ForAll(REAL)),
        (r"x\le x^2+0.2499", ForAll({"x": (0.1, 3)})),
        (r"\frac1n\sum_ix_i<\max_ix_i", ForAll({"x": Array("n")})),
        (r"\sum_ix_i\le12", ForAll({"x": Array("n", of=(0.5, 1))})),
        (r"1+x+x^2+\cdots=\frac1{1+x}", ForAll(SMALL)),
        (r"\sin x\approx x", ForAll({"x": (0, 0.25)}, tolerance=0.01)),
        (r"\sin n\pi>0", ForAll({"n": [1, 3]})),
        (r"y=0", ForAll(REAL, where={"y": lambda x: 1e-9 * x})),
    ],
)
def test_what_is_false_in_a_small_place_is_found(tex, claim):
    with pytest.raises(Counterexample):
        try_out(tex, claim)


@pytest.mark.parametrize(
    ("tex", "says", "points_at"),
    [
        (r"e^x=1+x+\frac{x^2}2+\frac{x^3}6+\cdots", "equal steps", r"\cdots"),
        (r"2=1+\frac12+\frac14+\frac18+\cdots", "equal steps", r"\cdots"),
        (r"x=\sigma_g", "not among the symbols", r"\sigma_g"),
        (r"x>1\implies x^2>1", "no relation between numbers", r"\implies"),
        (r"\ln x e^x=0", "put its argument", r"\ln"),
        (r"\begin{aligned}x&\sim N\end{aligned}", "`Random`", r"\sim"),
        (r"x=x,\quad0\le x\ne1\le2", "both ways", r"0\le x\ne1\le2"),
        (r"x=A(x)", r"write \\cdot", "A"),
    ],
)
def test_a_refusal_names_the_place_and_the_way_out(tex, says, points_at):
    with pytest.raises(UnreadTerm, match=says) as raised:
        try_out(tex, ForAll(REAL, where={"A": lambda _: 1}))
    assert tex[raised.value.node.start : raised.value.node.end] == points_at
