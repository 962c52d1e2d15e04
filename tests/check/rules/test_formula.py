import random
import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import from_finding

from pacgeo import ForAll, Formula
from pacgeo.check import report
from pacgeo.notation.maths.ranges import points

CODE = """
import math
from pacgeo import ForAll, Formula
two = 2
rounded = ForAll({"x": (1, 2)}, where={"r": lambda x: math.sqrt(x) * (1 + 1e-15)})
double = Formula(lambda x: 2 * x, {"x": (0, 9)})
reals = ForAll({"a": (-5, 5), "b": (-5, 5)})
whole = ForAll({"n": range(9), "x_k": (0, 1)})
"""


@pytest.mark.parametrize(
    "text",
    [
        "$[2x.](=double)$",
        "$[y=2x](=double)$",
        "[$x+x$](=double)",
        "$[[2](=two)x](=double)$",
        r"$[\color{red}\frac{\boxed{4x}}{2}](=double)$",
        r"$\newcommand{\twice}[1]{#1+#1}$ and $[\twice x](=double)$",
        "$$[\\begin{aligned}&x\\\\&+x\\end{aligned}](=double)$$",
        "$$\\begin{align}[a+b&=b+a\\label{x}\\\\&\\le|a|+|b|](=reals)\\end{align}$$",
        r"$[{a+b}b=a+b^2](=reals)$",  # braces hold nothing together on the page
        r"$[2^n\ge n+1](=whole)$",
    ],
)
def test_holds(check, text):
    assert check(text, CODE).findings == []


@pytest.mark.parametrize(
    ("tie", "place", "says"),
    [
        ("[y<2x](=double)", "y", "not among the symbols"),
        ("[2x<3x](=double)", "<", "use ForAll"),
        ("[x+x_1](=double)", "x_1", "`x_1` is not among the symbols"),
        ("[x^10](=double)", "^10", "digits run together"),
        (r"[2\frac12x](=double)", r"2\frac", "read both ways"),
        (r"[\lg x](=double)", r"\lg", "read both ways"),
        (r"[\max(1,100,x)](=double)", "1,100", "one number or two"),
        (r"[{2\atop x}](=double)", r"\atop", "can be read"),
        (r"[\ln(x)^2](=double)", r"\ln", "how far"),
        (r"[\sum_{i=1}^{x}2](=double)", r"\sum", "not whole"),
        (r"[\sum_{i=1}^{10^6}x](=double)", r"\sum", "limit of 20,000"),
        (r"[\sum_{k=1}^n x_k\ge0](=whole)", "x_k", "not among the symbols"),
        (r"[2x\quad\text{if so}](=double)", r"\text", "cannot be read"),
        ("[9^{9^{9^{9}}}](=double)", "[9", "too large"),
        ("[a+b](=reals)", "a+b", "states nothing"),
        (r"[a=a,\ b](=reals)", "b]", "states nothing"),
        (r"[a\approx a](=reals)", r"\approx", "cannot be read"),
        ("[a=](=reals)", "=]", "missing"),
    ],
)
def test_what_is_not_read_is_broken_at_its_place(check, tie, place, says):
    (finding,) = check(f"So ${tie}$.", CODE).findings
    assert (finding.kind, from_finding(finding)[: len(place)]) == ("broken", place)
    assert says in finding.message


def test_a_counterexample_is_at_the_failing_step_and_can_be_tried_by_hand(check):
    text = "> $$\n> [\\begin{aligned}\n> a+12&=12+a\\\\\n> &=13+a\\end{aligned}](=reals)\n> $$"
    (finding,) = check(text, CODE).findings
    assert (finding.kind, finding.line, finding.text, finding.fix) == ("stale", 4, "=13+a", None)
    a = float(finding.message.split()[3].rstrip(","))
    assert f"{a + 12:.12g} = {a + 13:.12g}" in finding.message


@pytest.mark.parametrize(
    "tie",
    [
        r"[10^{-40}=10^{-80}](=reals)",
        r"[e^{-2000}=e^{-4000}](=reals)",
        r"[\sqrt a\ge0](=reals)",
        r"[|\ln a|\ge0](=reals)",
        r"[2^n>n+1](=whole)",  # equal at the range's first members
        r"[2x+10^{-7}](=double)",
        r"[r<\sqrt x](=rounded)",
        r"[r>\sqrt x](=rounded)",
    ],
)
def test_stale(kinds, tie):
    assert kinds(f"${tie}$", CODE) == ["stale"]


@pytest.mark.parametrize(
    ("claim", "says"),
    [
        ('Formula(lambda: 1, {"x": (0, 1)})', "raises TypeError"),
        ('Formula(str, {"x": (0, 1)})', "not a real number"),
        ('Formula(lambda x: math.nan, {"x": (0, 1)})', "refuses 64 of 64"),
        ('Formula(max, {"x": (0, 1), "{x}": (0, 1)})', "the same as another"),
        ('Formula(abs(1), {"x": (0, 1)})', "uncalled"),
        ('Formula(abs, {"x": (1, 0)})', "cannot range over"),
        ('Formula(abs, {"\\theta": (0, 1)})', "raw string"),
    ],
)
def test_faults_of_the_code(check, claim, says):
    (finding,) = check("$[x](=f)$", f"{CODE}f = {claim}").findings
    assert finding.kind == "broken"
    assert says in finding.message


def test_a_symbol_may_be_spelt_with_the_macros_in_force_at_its_formula(kinds):
    code = CODE + r'f = Formula(abs, {r"\bx": (-1, 1)})'
    text = r"$\newcommand{\bx}{\mathbf x}$ $[|\bx|=|\mathbf x|](=f)$ $\renewcommand{\bx}{y}$ "
    assert kinds(text + "$[|y|](=f)$", code) == []
    assert kinds(text + "$[y](=f)$", code) == ["stale"]


def test_a_range_may_run_past_what_a_float_can_hold(kinds):
    code = CODE + 'f = Formula(math.log, {"n": range(2, 2**20000)})'
    assert kinds(r"$[\ln n](=f)$", code) == []
    assert kinds(r"$[\ln\min(n,10^{400})](=f)$", code) == ["stale"]


def test_words_are_no_formula(check):
    (finding,) = check("[twice $x$](=double)", CODE).findings
    assert "the tie's text is not one" in finding.message


def test_the_record_says_what_it_was_held_to_and_the_summary_counts(check):
    code = CODE + 'f = Formula(math.hypot, {r"\\alpha": (0, 1), r"\\hat n": range(2, 100)})'
    verdict = check("$$[\\sqrt{\\alpha^2+\\hat n^2}](=f)$$\n\n$$y$$\n\n$[2x](=double)$", code)
    assert [each.value.shown for each in verdict.evaluations.values()] == [
        "math.hypot(α, n̂); α ∈ (0, 1), n̂ ∈ {2, 3, …, 99}",
        "double(x); x ∈ (0, 9)",
    ]
    assert "1 of 2 displayed formulas tied" in report.summary([verdict])


def test_meaning_is_blind_to_layout_and_names(check):
    code = CODE + 'other = Formula(lambda x: 2 * x, {r"\\text{长}": (0, 9)})'
    text = r"$[4x/2](=double)$ $[\dfrac{4\cdot\text{长}}{2}](=other)$ $[x+x](=double)$"
    first, second, third = (each.value.meaning for each in check(text, code).evaluations.values())
    assert first == second != third


def test_points_have_both_ends_every_scale_and_no_chance_in_them():
    domains = [(1e-9, 1), range(2, 10**30), [3, 5, 7]]
    reals, wholes, listed = zip(*points(domains), strict=True)
    assert 1e-9 < min(reals) < 1e-8 < 0.9 < max(reals) < 1
    assert {2, 10**30 - 1} <= set(wholes)
    assert set(listed) == {3, 5, 7}
    assert points(domains) == points(domains)
    assert points([range(2), [7]]) == [(0, 7), (1, 7)]


def test_importing_the_two_classes_is_light():
    code = "import sys; from pacgeo import ForAll, Formula; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert ForAll.__module__ == Formula.__module__ in loaded
    assert not {"mpmath", "numpy", "markdown", "math_core", "pacgeo.page"} & set(loaded)


PIECES = [
    *"ab12.,(){}|+-/^_=<!& ",
    *[r"\frac", r"\sqrt", r"\ln", r"\sum_{b=1}", r"\max", r"\binom", r"\\", r"\over", r"\sin"],
]


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=12))
def test_any_tex_gets_a_verdict_and_no_python_error(check, pieces):
    findings = check(f"$$[ {' '.join(pieces)} ](=reals)$$", CODE).findings
    assert [finding.message for finding in findings if "raises" in finding.message] == []


MIXED = """
from pacgeo import Array, ForAll, Random
mixed = ForAll({"x": Array(2), "M": Array(2, 2), "A": Random(of=[0, 1]), "X": Random(of=[1, 2])})
"""
FORMS = [
    *["x_{@}", "M_{@,@}", "@^{@}", "@^c", r"@^\top", "@ @", "@+@", "(@)", "|@|", r"\Vert @\Vert"],
    *["P(@)", r"P(@\mid @)", r"P(@\cap @)", "P(@<@)", "E[@]", r"\mathrm{Var}(@)", r"\det @"],
    *[r"\sum_{i=@}^{@} @", r"\max_i @", r"\frac{@}{@}", r"\sqrt{@}", r"\binom{@}{@}", "@!"],
    *[r"\nabla_x @", r"\int_{@}^{@} @ dt", r"\lfloor @\rfloor", r"\ln @", r"@+\cdots+@"],
]


def random_tex(rng, depth):
    if not depth or rng.random() < 0.3:
        return rng.choice([*"xMAXI12i", ""])
    return re.sub("@", lambda _: random_tex(rng, depth - 1), rng.choice(FORMS))


def test_any_tex_of_arrays_and_chance_gets_a_verdict_and_no_python_error(check):
    rng = random.Random(0)
    known = [r"\sum_{i=1}^I x_i", "x_I", "P(^c)", r"E[\int_A^X X dt]"]
    formulas = [*known, *(random_tex(rng, 2) for _ in range(150))]
    text = "\n\n".join(f"$$[{each}=1](=mixed)$$" for each in formulas)
    assert [each.message for each in check(text, MIXED).findings if "raises" in each.message] == []
