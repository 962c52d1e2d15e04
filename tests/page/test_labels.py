"""A fix renumbers a caption only if its label is surely its own, and surely wrong."""

import pytest
from support import block, fixed


def captioned(*texts):
    return "\n\n".join(text if "\n" in text else f"/// caption\n{text}\n///" for text in texts)


def mended(check, text):
    return fixed(check(text, allow_untied=True)).removesuffix("\n")


@pytest.mark.parametrize(
    "texts",
    [
        ["Figure 1. A.", "Figure 1 again, on a log scale.", "Figure 2. B."],
        ["Figure 1. A.", "Figure 1's data, sorted.", "Figure 2 shows the rest.", "Figure 3. C."],
        ["Figure 7 of Smith, redrawn.", "Figure 1. A.", "Figure 2. Continued fractions."],
        ["图 1　甲", "图 1 的局部放大", "图 2　中位数"],
        ["Figure 1(a). A.", "Figure 1(b). B.", "Figure 2 (a) A.", "Figure 2 (b) B."],
        ["Figure 1A. A.", "Figure 1B. B.", "Figure 2-a. A.", "Figure 2-b. B."],
        ["图 1（a）甲", "图 1（b）乙", "图 1（续）", "图 2　丙"],
        ["Figure 1a. A.", "Figure 1b. B.", "Figure 1. Both.", "Figure 2b. Only its right half."],
        ["Table 1. A.", "Table 1, continued.", "Table 2. B.", "Table 1 — Cont'd", "Table 3. C."],
        ["Figure 3–1. A.", "Figure 3–2. B.", "图 3—1　甲", "图 3—2　乙"],
        ["Figure 1. A.", "<figcaption><b>Figure 2.</b> B.</figcaption>\n", "Figure 3. C."],
        ["Figure 1. A.", block(r"print('/// caption\nFigure 2. B.\n///')"), "Figure 3. C."],
        ["Figure 1. A.", block("1 / 0"), "Figure 3. C."],
    ],
)
def test_what_is_right_is_left_alone(check, texts):
    assert mended(check, captioned(*texts)) == captioned(*texts)


@pytest.mark.parametrize(
    ("texts", "written", "due"),
    [
        (["Figure {}. A.", "Figure {}a. B.", "Figure {}b. C.", "Figure {}a. D."], "1333", "1223"),
        (["Figure {}. A.", "Figure {}. Contours.", "Figure {} (continued)"], "155", "122"),
        (["Figure {} A box.", "Figure {} A ball.", "Figure 0{}.A cone."], "111", "123"),
        (["图 {}　甲", "图 {}　中位数", "图 {}　续航", "图 {}　loss 曲线"], "1111", "1234"),
        (
            ["Figure {}. A.", block("print('<figcaption>Figure {}</figcaption>')"), "Fig. {}"],
            "122",
            "123",
        ),
    ],
)
def test_what_is_wrong_is_renumbered(check, texts, written, due):
    text = captioned(*texts)
    assert mended(check, text.format(*written)) == text.format(*due)


def test_a_link_to_another_kind_of_caption_has_no_fix(check):
    (finding,) = check("See [Table 2](#box).\n\n/// caption | #box\nFigure 1. A.\n///").findings
    assert (finding.kind, finding.fix, "leads to Figure 1" in finding.message) == (
        "stale",
        None,
        True,
    )


def stated(heads, numbers):
    heads = map(str.format, heads, numbers)
    return "\n\n".join(f'!!! theorem "{head} {{#s{at}}}"\n    So.' for at, head in enumerate(heads))


@pytest.mark.parametrize(
    ("heads", "written", "due"),
    [
        (["Theorem {}", "Theorem {}", "Theorem {} (restated)", "Theorem {}"], "1213", "1213"),
        (["Example {}", "Example {}, continued"], "11", "11"),
        (["Theorem {} (informal)", "Theorem {} (formal)"], "11", "11"),
        (["例 {}", "例 {}（续）", "例 {}（连续）"], "111", "112"),
        (["Example {}", "Example {} (Continued fractions)"], "11", "12"),
        (["Lemma {}", "Lemma {}", "Lemma {} (again)"], "322", "344"),
    ],
)
def test_a_restatement_keeps_its_number(check, heads, written, due):
    assert mended(check, stated(heads, written)) == stated(heads, due)


TARGETS = stated(["Theorem {}"], "1") + "\n\n$$a \\label{e}$$\n\n$$b \\tag{A} \\label{f}$$"


@pytest.mark.parametrize(
    ("link", "right", "wrong", "has_a_fix"),
    [
        ("[{0}][]\n\n[{0}]: #s0", "Theorem 1", "Theorem 9", False),
        ("[{0}] holds.\n\n[{0}]: #s0", "Theorem 1", "Theorem 9", False),
        ("[{0}][it]\n\n[it]: #s0", "Thm. 1", "Thm. 9", True),
        ("[{0}] [it]\n\n[it]: #s0", "Theorem 1", "Theorem 9", True),
        ("[{0}][the\nbound]\n\n[The bound]: #s0", "Theorem 1", "Theorem 9", True),
        ("[{0}][it]\n\n[it]:\n    #s0", "Theorem 1", "Theorem 9", True),
        ("[{0}][it]\n\n> [it]: #s0", "Theorem 1", "Theorem 9", True),
        ("[{0}] [sic]\n\n[{0}]: #s0", "Theorem 1", "Theorem 9", False),
        ("[{0}](?highlight=bound#s0)", "Theorem 1", "Theorem 9", True),
        ("[Figure 1] [{0}](#s0)", "Theorem 1", "Theorem 9", True),
        ("[{0}.](#s0)", "Theorem 1", "Theorem 9", True),
        ("[{0}: Hoeffding](#s0)", "Theorem 1", "Theorem 9", True),
        ("[{0}. A bound](#s0)", "Theorem 1", "Theorem 9", True),
        ("it.\n\n!!! proof\n    By [Theorem\n    {0}](#s0).", "1", "9", True),
        ("it.\n\n> By [Theorem\n> {0}](#s0).", "1", "9", True),
        ("[{0}](#s0)", "定理 1", "Lemma 1", False),
        ("[{0}](#e)", "(1)", "(7a)", True),
        ("[{0}](#f)", "(A)", "(B)", True),
    ],
)
def test_every_form_of_link_is_held_to_its_target(check, link, right, wrong, has_a_fix):
    assert check(f"{TARGETS}\n\nSee {link.format(right)}").findings == []
    (finding,) = check(f"{TARGETS}\n\nSee {link.format(wrong)}").findings
    assert (finding.kind, bool(finding.fix)) == ("stale", has_a_fix)


def test_a_definition_in_a_listing_is_none(check):
    text = "[Theorem 9][it]\n\n[it]: #s0\n\n```markdown\n[it]: #other\n```"
    (finding,) = check(f"{TARGETS}\n\n{text}").findings
    assert finding.kind == "stale"


def test_a_link_in_code_is_none(check):
    text = "`[Theorem 9]`, `[(B)](#f)`, [(B)](#s0) and [so](#f).\n\n[Theorem 9]: #s0"
    assert check(f"{TARGETS}\n\n{text}").findings == []
