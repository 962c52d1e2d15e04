import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacgeo.notation.maths.arithmetic import false_equations


@pytest.mark.parametrize(
    "text",
    [
        "所以1+1=3个",
        "so 1 + 1 = 3 here",
        "3 = 1 + 1。",
        "变成 1400 / 70 = 21 成立",
        "其余 1400/70=21",
        "a total of 1400 / 70 = 21",
        "（1+1=3）",
        "１＋１＝３",
        "1/3 = 0.35",
        "1/3 = 50%",
        "10⁶ = 1000",
        "2^10 = 1000",
        "√16 = 5",
        "6 ÷ 2 · 3 = 1",
        "175B × 20 = 3600B",
        "-3 + 5 = 3",
        "100 ÷ 8 ≈ 14",
        "1000/3 ≈ 300",
        "x ≤ 2 × 3 = 7",
        "1 + 1 = 2\n2 + 2 = 5",
        "1 + 1 =\n3",
        "**1 + 1** = 3",
        "2<sup>3</sup> = 9",
        r"$\ln 2 = 0.75$",
        r"$\exp(1)\approx 2.9$",
        r"$2\sqrt{2}=3$",
        r"$\frac12+\frac12=2$",
        r"$m=\left(1+2\right)\times 3=10$",
        r"$2(3+4)=15$",
        "$$\n\\begin{aligned}x &= 2+2 \\\\\n &= 5\\end{aligned}\n$$",
        "[1](=) + [1](=) = [3](=)",
        "2 × 3 <= 5",
        "5! = 100 种",
        r"$2^{10}\le 1000$",
        r"$\frac{1}{2}<\frac{2}{4}$",
        r"$\sqrt[3]{27}=9$",
        r"$\lfloor 7/2\rfloor=4$",
        r"$|2-5|=-3$",
        r"${5\choose 2}=20$",
        r"$\boxed{6\times7=48}$",
        r"$175B\times 20=3600B$",
        r"$7/2=4$",
        r"$1/2+1/3=1/5$",
    ],
)
def test_false(kinds, text):
    assert kinds(text, allow_untied=True) == ["arithmetic"]


@pytest.mark.parametrize(
    "text",
    [
        "1/3 = 33%",
        "20 × (13.8 + 3.0) = 337",
        "2/3 ≈ 0.66，2/3 ≈ 0.67，-2/3 ≈ -0.66",
        "2¹⁰ ≈ 1000，2¹⁰ ≈ 10³",
        "175B × 300B ≈ 5×10²²",
        "-2^2 = -4，2^3^2 = 512",
        "1 = 100 厘米",
        "1 + 1 = 2\n-1 + 3 = 2",
        "$$\\begin{aligned}1+2 &= 3 \\\\ -1+5 &= 4\\end{aligned}$$",
        "1024 × 1024 = 1 MB，32 × 1024 = 32K，1 - 0.95 = 5 个百分点，1/2 = 5 成",
        "2/3 = 0.666...，3：4 = 3/4，Layer 2 = 3 × 4，half of 4 + 4 = 4，10% of 20 + 1 = 3",
        "总数 - 20 = 5 × 2",
        "x 加 1 + 2 = 5",
        "3 x 4 + 1 = 13",
        "log 100 / 2 = 1",
        "f(2) + 1 = 5",
        "1:2 = 1/2，1 : 2 = 1/2",
        "7 ÷ 2 = 3 余 1，7 ÷ 2 = 3……1",
        "2 × 500 = 1 千，2 × 500 = 1 thousand，3 × 5000 = 15k",
        "1 + 2 + … + 100 = 5050",
        "1 + 1 != 3，1 + 1 <= 3，1 + 1 == 3",
        "1 + 1 = 2 (3)",
        "1/0 = 5，√(-1) = 2",
        "$x$ + 1 + 1 = 3",
        "`1 + 1 = 3`",
        "[1 + 1 = 3](=)",
        r"$P(X=1)=1/2$",
        r"$[1+1=3](=)$",
        r"$1/3>0.33$ $1/3<0.33$ $2\le1+1$ $3>5$ $1+1 != 3$ $1+1\not=3$ $1+1\overset{?}{=}3$",
        "2 + 2 = 4! 1 << 2 + 1 = 8，2020-01-02 < 2020-03-01，0101 + 1 = 0110，1/6 = 0.1(6)",
        r"$(123)^{-1}=(132)$ $(12)(13)=(132)$ $\left(\frac{2}{7}\right)=1$ $[7/2]=3$",
        r"$1/3=0.(3)$ $1/3=0.\dot3$ $\frac{5}{4}=1$ $-7/2=-3$ $\lg 8=3$ $\sin 30=1/2$",
        r"$2+3=1\text{ mod }4$ $2\times500=1\text{ thousand}$ $\text{log}(4+4)+1=4$",
        r"$e+1\approx 9$ $e^2=4$ $\lfloor\log_2 8\rfloor=3$ $\lceil\sqrt{16}\rceil=4$",
        r"$\sum_{i=1}^n 1+1=3$",
        r"$2+3=1 \pmod 4$",
        r"$2\times3=3!$",
        r"$1\frac{1}{2}=1.5$",
        r"$\sqrt[3]{8}=2$",
        r"$\log_2 8 + 1=4$",
        r"$\ln 10^6\approx 13.8$，$\ln 2/0.05=13.86$，$\sqrt{4}=2$，$4^{1/2}=2$",
        r"$\exp(1000)=1$，$2^{100000}=1$",
        "$$\n\\begin{aligned}x &= 2+2 \\\\ y &= 5\\end{aligned}\n$$",
    ],
)
def test_true_or_not_for_us_to_say(kinds, text):
    assert kinds(text, allow_untied=True) == []


def test_a_computed_tie_may_be_rounded(kinds):
    assert kinds("[336](=m) × [2](=k) = [673](=m*k)", "m, k = 672.9 / 2, 2") == []


def test_a_stale_tie_is_not_also_false_arithmetic(kinds):
    assert kinds("[1](=a) + [1](=a) = [3](=a+a)", "a = 1") == ["stale"]


def test_points_at_the_equation_and_gives_the_value(check):
    (finding,) = check("首行\n于是 1400 / 70 = 21。", allow_untied=True).findings
    assert (finding.line, finding.column, finding.text) == (2, 4, "1400 / 70 = 21")
    assert "is 20," in finding.message


sums = st.recursive(
    st.integers(1, 999).map(str),
    lambda inner: st.tuples(inner, st.sampled_from("+-*"), inner).map(
        "({0[0]} {0[1]} {0[2]})".format
    ),
    max_leaves=8,
)


@given(sums, st.integers(-1, 1))
def test_agrees_with_python(side, error):
    text = f"得 {side} + 1 = {eval(side) + 1 + error} 个"
    assert len(list(false_equations(text, {}, tex=False))) == abs(error)


PIECES = [*"0199.()[]{}+-*/^=≈√²&x 个\n%", r"\frac", r"\sqrt", r"\ln", r"\exp", "\\\\", "e99999"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=30), st.booleans())
def test_no_text_crashes_or_stalls_it(pieces, tex):
    text = "".join(pieces)
    assert all(0 <= a < b <= len(text) for a, b, _ in false_equations(text, {}, tex=tex))


@pytest.mark.parametrize("unit", ["(1)", "9^", "-", r"\sqrt", "1+", "9"])
def test_huge_sides_are_skipped(unit):
    assert list(false_equations(unit * 20_000 + "9=1+1", {}, tex=True)) == []
