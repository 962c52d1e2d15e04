import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import block

from pacgeo.check.checker import check_text
from pacgeo.check.settings import Settings
from pacgeo.run.outcome import Outcome

PLACES = [
    "文 {} 字",
    "# 题 {}",
    "**{}**",
    "好!{}",
    "$x={}$",
    r"\(x^{{{}}}\)",
    r"$\text{{共 {} 个}}$",
    "$$\na\n={}\n$$",
    "写着：\n\\[\na={}\n\\]\n他点头。",
    "| 甲 |\n|---|\n| {} |",
    "[那 {} 个](a.md)",
    "![那 {} 个](a.png)",
    '!!! note "有 {} 个"\n\n    字',
    "<figure><figcaption>{}</figcaption></figure>",
    "字\n\n/// caption\n{}\n///",
    "注[^a]\n\n[^a]: {}",
    "[有 {} 个之多](=n>0)",
]


@pytest.mark.parametrize("place", PLACES)
def test_a_tie_is_checked_wherever_it_stands(check, kinds, place):
    assert kinds(place.format("[42](=n)"), "n = 42") == []
    text = place.format("[41](=n)")
    (finding,) = check(text, "n = 42").findings
    assert finding.kind == "stale"
    assert text.split("\n")[finding.line - 1][finding.column - 1 :].startswith("[41]")


@pytest.mark.parametrize(
    "text",
    [
        "[3](=len([(1), ')', 2]))",
        "| 甲 |\n|---|\n| [3](=n|1) |",
        "[**3**](=n) [$3$](=n) [ 3 ](= n ) [$1+1=3$](=)",
        r"$[300%](=n)$ $[3,000](=n*1000)$ $[3 亿](=n*1e8)$ $[三](=n)$",
        "[折\n行](=n>0)",
        "[$x<y$ 成立](=n>0)",
        "[在 $(0,1]$ 内](=n>0)，[在 $[0,1)$ 内](=n>0)",
        "| 甲 | 乙 |\n|---|---|\n| $a$ | $b$ |\n| \\$a | `$|$` |",
        "$$\\begin{split}a&=b\\end{split}\\tag{1}\\label{x}$$",
        r"$$\sum_{\substack{i\\j}} x \text{ if $x>0$}$$",
        "区间 [甲, 乙] (= 全部)",
        "<!-- [9](=nothing) -->\n\n    [9]（=nothing）",
    ],
)
def test_ties_that_hold(kinds, text):
    assert kinds(text, "n = 3") == []


@pytest.mark.parametrize(
    "text",
    [
        "[3](＝n)",
        "【3】(=n)",
        "【3】（＝n）",
        "［3］(=n)",
        "[3](=n）",
        "[3] (=n)",
        "[3]( =n)",
        "[3]{=n}",
        "[3](=n",
        "[3](=int(n)",
        "$x=[3]（=n）$",
        "$5和$",
        "$x$ 与 $5%$",
        r"$\nonsense$",
        "| 甲 | 乙 | 丙 |\n|---|---|---|\n| $P(a|b)$ | 丁 |",
        "当 n<m 时要 50 个，而 m>n 时不要",
        "If n<k we need 50 samples; if k>n, none.",
        "按 <kbd>Ctrl<kbd> 键\n\n共 [4](=n) 个",
        "---\ntitle: 共 [3](=n) 个\n---\n字",
        "[3](=round(3.2))",
        "| $|H|$ | 乙 |\n|---|---|\n| 丙 | 丁 |",
        "| 甲 | 乙 |\n|---|---|\n| [丙 | 丁](=n>0) |",
        "\U000f0000",
    ],
)
def test_near_misses_give_one_finding(kinds, text):
    assert kinds(text, "n = 3", allow_untied="5" in text) == ["broken"]


@pytest.mark.parametrize(
    ("header", "hint"),
    [
        ('```python exec="flase"', '"on" or "off"'),
        ('```pyhton exec="on"', "pyhton"),
        ('```bash exec="on"', "only python"),
        ("```python exec=on", 'exec="on"'),
        ('```python exec＝"on"', "＝"),
        ('```python Exec="on"', "write exec="),
        ('```python exec="on" htlm="on"', "write html="),
        ('```python exec="on" source="top"', "above"),
        ('```python html="on"', 'needs exec="on"'),
        ('```{.python exce="on"}', "write exec="),
        ('``python exec="on"', "backticks"),
        ('\u3000```python exec="on"', "backticks"),
        ('···python exec="on"', "backticks"),
    ],
)
def test_a_bad_fence_is_the_only_finding(check, header, hint):
    (finding,) = check(f"[3](=n)\n\n{header}\nn = 3\n```").findings
    assert (finding.kind, finding.line) == ("broken", 3)
    assert hint in finding.message


def test_an_unclosed_fence_is_found_even_if_a_later_one_closes(check):
    (finding,) = check("```text\n甲\n", "n = 3").findings
    assert (finding.line, "never closed" in finding.message) == (1, True)


@pytest.mark.parametrize(
    "fence",
    [
        '~~~py exec="true"\nn = 3\n~~~',
        '```{.python exec="1"}\nn = 3\n```',
        '> ```python exec="on"\n> if True:\n>\n>     n = 3\n> ```',
        '- 项\n\n    ```python exec="on" session="a"\n    n = 3\n    ```',
        '??? note\n\n\t```python exec="on"\n\tn = 3\n\t```',
    ],
)
def test_blocks_that_run(kinds, fence):
    assert kinds(f"[3](=n)\n\n{fence}") == []


@pytest.mark.parametrize("wrap", ["````md\n{}````", "<!--\n{}-->"])
def test_a_block_shown_or_commented_out_does_not_run(kinds, wrap):
    assert kinds(wrap.format(block("raise ValueError"))) == []


def test_invalid_tex_is_found_at_its_own_line(check):
    text = "`$\\bad$` 与 $x$\n\n$$\na\n+\\bad\n$$\n\n又 $\\bad$，再 $\\bad$"
    assert [(f.line, f.column) for f in check(text).findings] == [(5, 2), (8, 4), (8, 13)]


PIECES = [
    *"[]()=$`\\|*_#>-<{}^!1 \n\t个（％",
    *[
        "](=n)",
        "```",
        '```python exec="on"\n',
        "\n\n",
        "    ",
        "<!--",
        "-->",
        "|---|",
        "$$",
        "!!! a",
    ],
    *[r"\frac", r"\text{", "[^1]", "[^1]: ", "---\n", "<div>", "/// caption\n", "&#49;"],
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40))
def test_no_text_crashes_the_scanner(pieces):
    verdict = check_text("".join(pieces), Settings(run_markdown=lambda *_: Outcome()))
    for finding in verdict.findings:
        assert 1 <= finding.column <= len(finding.span.place.whole_line) + 1
        assert "Markdown fails" not in finding.message


@pytest.mark.parametrize("unit", ["[", "](=", "[a](=(", "$", "`", "1 ", "> ", "$x$ ", "\\", "a-"])
def test_no_repetition_stalls_the_scanner(check_file, unit):
    findings = check_file(unit * 5000).findings
    assert not any("time limit" in finding.message for finding in findings)
