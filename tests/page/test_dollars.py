import pytest
from support import from_finding


def formulas(verdict):
    """Each formula, a displayed one in brackets."""
    found = (passage for passage in verdict.page.passages if passage.tex)
    return [f"[{each.text.strip()}]" if each.display else each.text.strip() for each in found]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"$ x $，$\alpha $ 和 $ n_a + m_b $", ["x", r"\alpha", "n_a + m_b"]),
        (r"$a$$b$ and $`c_1`$ and \(d\)", ["a", "b", "c_1", "d"]),
        (r"$\text{if $x$}$", [r"\text{if $x$}"]),
        (r"It costs $5 and $\alpha$.", [r"\alpha"]),
        ("where $$n$$ is", ["n"]),
        ("so $$\na\n$$ holds", ["[a]"]),
        ("$$\na\n+ b\n=\n- c\n$$", ["[a\n+ b\n=\n- c]"]),
        ("> > $$\n> > a\n> > >b\n> > $$", ["[a\n>b]"]),
        ("1. $$\n   a\n   $$", ["[a]"]),
        ("!!! note\n\n    $$\n    a\n\n    b\n    $$", ["[a\n\nb]"]),
        ("\\begin{aligned}a&b;\n\n\\end{aligned}", ["[\\begin{aligned}a&b;\n\n\\end{aligned}]"]),
        ("```math\na<b\n```", ["[a<b]"]),
        ("<div>$a&lt;b$ <code>$c$</code></div>", ["a<b"]),
        ("![$a$ 图](a.png)", ["a"]),
        ("$5-$10\n\n5$-10$\n\n$5和$10\n\n($) or ($)\n\n$PATH:$HOME", []),
        (r"\$a\$, a $ or two $", []),
        ("`$$` and\n\n`$$`, \\[1\\]\n\n<!-- $$ -->", []),
        ("    $$\n    a\n    $$\n\n```text\n$a$\n```", []),
    ],
)
def test_finds(check, text, expected):
    verdict = check(text, allow_untied=True)
    assert (formulas(verdict), verdict.findings) == (expected, [])


def test_an_unclosed_display_does_not_swallow_the_text_up_to_the_next(check):
    verdict = check("$$\n\\alpha\n\nSome text.\n\n$$\n\\beta\n$$")
    assert formulas(verdict) == [r"[\beta]"]
    assert [finding.line for finding in verdict.findings] == [1]


def test_a_number_in_a_math_fence_is_checked(kinds):
    assert kinds("```math\nx=[3](=n)+42\n```", "n = 4") == ["stale", "untied"]


@pytest.mark.parametrize(
    ("tex", "place", "says"),
    [
        (r"\newcommand{\f}{\bad} 1+\f", r"\f$", "Unknown command"),
        (r"\def\a{\a\a} x\a", r"\a$", "without end"),
        (r"\newcommand{\c}[2]{x}\c a", r"\c a", "lacks an argument"),
        (r"a\label{x}$$" "\n\n" r"$$b\label{x}", r"\label", "another equation"),
        ("{" * 3000, "{{{", "limit of 2,000"),
        ("a+" + "(" * 40, "(((", "never closed"),
    ],
    ids=lambda value: value[:20],
)
def test_invalid_tex_is_placed(check, tex, place, says):
    (finding,) = check(f"$${tex}$$").findings
    assert from_finding(finding).startswith(place)
    assert says in finding.message
