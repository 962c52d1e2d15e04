import pytest

from pacgeo.notation import marks
from pacgeo.notation.numerals import claims


def found(text, **options):
    return [text[start:end] for start, end in claims.in_prose(text, **options)]


@pytest.mark.parametrize(
    "text",
    [
        "on 2024-03-05, 2024/3/5, 05.03.2024 and 2024-03-05T10:30:00Z",
        "March 5, 2024; 5 March 2024; the 5th of March; Sept. 2019; May 3–5",
        "2024 年 3 月 5 日 10:30，3 月 5 至 7 日，下午 3 点 20 分",
        "at 10:30, by 5 pm, 09:15, 14:00 UTC",
        "the 1990s, the '80s, the 19th century，20 世纪 90 年代",
        "In 1984 Valiant asked. Since 2000, and from 1990 to 2010, in mid-2019, in 2019–20",
        "In 2000 the field moved. By 1763 it was known. The 2016 election, his 1984 paper",
        "贝叶斯于 1763 年，2010 至 2018 年",
        "(Bayes, 1763; Belkin et al., 2020a, 2021) and Vapnik (1995, p. 12), 周志华（2016）",
        "[@smith2020], [@smith:2020, pp. 3–5; -@2021lee], as @Lee_2021a says",
        "Valiant, L. (1984). Communications of the ACM, 27(11), 1134–1142.",
        "NeurIPS 2017. Springer, 2011. arXiv:1810.04805, 2018. ISBN 978-0-262-03940-6",
        "12th USENIX Symposium, volume 45, number 4, issue 2, perma.cc/8BTA-N3YB, © 2021, ’14",
        "客户端 1 和用户 2，0-1 背包，公元前 360 年",
        "Round 1, PR #4, (#238), C++11, powers of 2，以 10 为底，第 347 期",
        "21、2048 年的事",
        "three aims:\n    1.  speed\n    2.  size",
        "64. Minimum Path Sum",
        f"1.2 前置知识{marks.LINK_END}",
        "与图 2.10 类似，Table 1 GPUs",
        "see [12], [3, 4] and [7–9]，文献[2]",
        "page 12, pp. 10-12，第 12 页，第 2、3 章，第 2 步",
        "Figures 2, 3a and 4 show; Sections 4–5; Eqs. (3) and (4); Table 2 lists；图 2、3 和 5",
        "Step 1 gives, step 2, axis 0, line 40，步骤 3",
        "由（7.77）得, by (3.2)",
        "3D, 2-D, O(1), O(n^3 log n), 3-SAT, 0-1 loss, between 0 and 1, in [0, 1]",
        "v1.2.3, 1.2.3, version 2.4, Python 3.11, WMT'14, RFC 2119",
        "Step 2 samples a batch, Step 3 times the loop, the earlier section 4 describes it",
        "the Table 2 results, the version 2 models, line 336 runs, No. 5 shows, Python 3 users",
        "Python 3 runs it, Windows 11 users, Exercise 120 asks, shows that section 4 settles it",
        "two aims: (1) speed, and (2) size；有：1）甲；2）乙",
    ],
)
def test_no_claims(text):
    assert found(text) == []


@pytest.mark.parametrize(
    ("text", "numerals"),
    [
        ("In 2000 trials, in 1984 runs, in 2000 independent runs", "2000 1984 2000"),
        ("it rose by 2000, from 1500 to 2000, after 2000 SGD steps", "2000 1500 2000 2000"),
        ("in 1900 ms, the 2012 samples, a width of 2048.", "1900 2012 2048"),
        ("大于 2000，等于1984，增加到 2012 个", "2000 1984 2012"),
        ("Beta(81, 1921), N(μ, 2000), range(2000), (n = 1984)", "81 1921 2000 2000 1984"),
        ("RMB500, USD 20, 30EUR", "500 20 30"),
        ("in March 5 people left, and 3 may stay", "5 3"),
        ("a ratio of 10:30，用了 3 个月", "10 30 3"),
        ("Figure 2, 300 samples; the table 40% full", "300 40%"),
        ("at step 300, step size 3, Step 1 of 12", "300 3 12"),
        ("the range [1, 100], in [0, 5], [0.5]", "1 100 0 5 0.5"),
        ("准确率（0.95），得分（85.2）, accuracy (3.11)", "0.95 85.2 3.11"),
        ("0 to 1.5, 0 or 1 errors, 1.000.000", "0 1.5 0 1 1.000.000"),
        ("(the mean, 3) is low; 300 pages 20 times", "3 300 20"),
        ("1、2、3 个，以 10 个为一组", "1 2 3 10"),
        ("3-5 个够吗？", "3 5"),
        ("It is no. 336 samples do. No. 12 runs failed", "336 12"),
        (
            "In the second part 12 runs failed; in this section 40 models, each line 3 words",
            "12 40 3",
        ),
        ("In Part 336 samples fell，定义 336 条规则", "336 336"),
        (
            "in Python 3 times, on Ubuntu 20 hours, in Section 12 people, in NumPy 14 tests",
            "3 20 12 14",
        ),
    ],
)
def test_claims_that_resemble_them(text, numerals):
    assert found(text) == numerals.split()


@pytest.mark.parametrize(
    ("heading", "numerals"),
    [
        ("2.3 Method", []),
        ("2.3 参数的选择", []),
        ("2 Results", []),
        ("1. Why 42 runs", ["42"]),
        ("42 种", ["42"]),
        ("10 ways to fail", ["10"]),
        ("2.5 times faster", ["2.5"]),
        ("99.9% Uptime", ["99.9%"]),
    ],
)
def test_a_heading_has_a_number_of_its_own(heading, numerals):
    assert found(heading, heading=True) == numerals
