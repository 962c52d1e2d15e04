import pytest


@pytest.mark.parametrize(
    "text",
    [
        "`42` 和 <code>42</code>",
        "<!-- 42 -->",
        "文字\n\n    42\n",
        "```text\n42\n```",
        "[链接](https://example.org/42 '题 42')，<https://example.org/42>，https://example.org/42",
        "[链接][42]\n\n[42]: https://example.org/7",
        '<span data-x="42">字</span> <h3>字</h3> &#42;',
        "## 标题 {#s42}",
        "3. 甲\n4. 乙",
        "1、甲\n（2）乙",
        "注[^12]\n\n[^12]: 脚注",
        "---\nweight: 42\n---\n正文",
        "第 3 章，**图** 2，表 1，式 (8.25)，定理 2，练习 1，Figure 2, Table 1",
        "图 1 天气数据，见定理 2 次模函数，图 3-1，式 (3-1)，附录 A.1",
        r"$3\,x$ $3\;x$",
        "GPT-3、GPT-3.5、L2、x₁、Llama-2-70B、ResNet-50",
        "2020 年，Belkin 等（2019），(Cover, 1965)，[Hoffmann 2022](https://example.org)",
        "十九页，一万五千字",
        r"$6ND$ $3\sqrt{n}$ $x^3$ $x^{-3}$ $(a+b)^3$ $4\cdot n$ $3\ln x$ $5(n+1)$ $4\varepsilon$",
        r"$x\ge 0$ $\frac{1}{2}$ $1/2$ $P(X=1)$ $x_3$ $w_{12}$ $\sqrt[3]{x}$ $y=2x+1$ $2K$",
        r"$3\left(a+b\right)$ $3\lvert H\rvert$ $\text{GPT-3}$",
        r"$y=1$ $0=f(x)$ $\newcommand{\f}[3]{#3}$ $x % 42$",
        r"$i=1,\dots,n$ $t = 0, 1, 2,\,\ldots$ $k=1,...,K$",
        "$$\nx \\tag{3}\n$$",
        "$$\n\\begin{aligned}a&=b\\\\[4pt]&=c\\end{aligned}\n$$",
    ],
)
def test_exempt_without_markup(kinds, text):
    assert kinds(text) == []


@pytest.mark.parametrize(
    ("text", "numeral"),
    [
        ("第 337 个样本", "337"),
        ("这代表 42 个", "42"),
        ("发表 3 篇", "3"),
        ("比例 20", "20"),
        ("For example 500 samples", "500"),
        ("该算法 100 步收敛", "100"),
        ("练习 30 分钟", "30"),
        ("按定义 0.5 是阈值", "0.5"),
        (r"$5\,\mathrm{GB}$", "5"),
        ("$x+[5](=).2$", "2"),
        ("用了 2020 个", "2020"),
        ("1850 年", "1850"),
        ("(n = 2000)", "2000"),
        ("全角３３６", "３３６"),
        ("共 10,000 个", "10,000"),
        ("约 5.25×10²² 次", "5.25×10²²"),
        ("降到 −0.5", "−0.5"),
        ("占 2/3", "2/3"),
        ("有 1750 亿", "1750 亿"),
        ("快 10x", "10"),
        ("# 42 种", "42"),
        ("> - **42** 个", "42"),
        ("![有 42 个点](a.png)", "42"),
        ("[42 个](a.md)", "42"),
        ("<div>有 42 个</div>", "42"),
        ("注[^a]\n\n[^a]: 有 42 个", "42"),
        ('??? note "有 42 个"\n\n    字', "42"),
        ("字\n\n/// caption\n有 42 个\n///", "42"),
        ("答案是\n42. 就是它", "42"),
        ("$x=2$", "2"),
        (r"$r\approx 0$", "0"),
        ("$2=x$", "2"),
        ("$x=-1, y$", "1"),
        (r"$k=5,\dots,n$", "5"),
        (r"$x=2, y_1,\dots,y_n$", "2"),
        ("$n/4$", "4"),
        ("$x+3$", "3"),
        ("$2^3$", "2^3"),
        (r"$3\sqrt{2}$", "3"),
        (r"$3\le x$", "3"),
        (r"$x^{12}$", "12"),
        (r"$\frac{2}{3}$", r"\frac{2}{3}"),
        (r"$x\approx336$", "336"),
        (r"\(5.25\times10^{22}\)", r"5.25\times10^{22}"),
        (r"$\text{共 42 个}$", "42"),
    ],
)
def test_reported_once_at_its_place(check, text, numeral):
    (finding,) = check(text).findings
    assert (finding.kind, finding.text) == ("untied", numeral)
    assert text.split("\n")[finding.line - 1][finding.column - 1 :].startswith(numeral)


def test_the_same_digits_in_code_do_not_move_a_finding(check):
    (finding,) = check("---\na: 42\n---\n`42`\n\n\t42\n\n𠮷 `42` 42").findings
    assert (finding.line, finding.column) == (8, 8)


def test_suggests_the_names_that_match(check):
    (finding,) = check("共 336 个", "m0, other, near = 336.2, 5, 672 / 2").findings
    assert "[336](=near)" in finding.message
    assert "other" not in finding.message
    assert "m0" not in finding.message  # an input must be printed exactly


def test_block_output_is_exempt(kinds):
    assert kinds("正文", "print('42')") == []


@pytest.mark.parametrize(
    ("numeral", "suggested"), [("3", False), ("12", False), ("40", True), ("5%", True)]
)
def test_suggests_no_name_that_matches_by_chance(check, numeral, suggested):
    (finding,) = check(numeral, "seed, mean, n, rate = 3, 37 / 3, 40, 0.05").findings
    assert ("did you mean" in finding.message) == suggested


def test_a_heading_keeps_its_own_number_but_a_paragraph_does_not(kinds):
    assert kinds("## 2.3 Method\n\n2.3 Method") == ["untied"]
