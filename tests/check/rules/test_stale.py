import re

import markdown
import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from support import fixed, page


@pytest.mark.parametrize(
    ("old", "value", "new"),
    [
        ("Eighteen", "105", "One hundred five"),
        ("three hundred and five", "406", "four hundred and six"),
        ("a million", "2e6", "two million"),
        ("half a million", "6e5", "six hundred thousand"),
        ("three", "0.25", "0.3"),
        ("five percent", "0.21", "twenty-one percent"),
        ("two thirds", "1/3", "one third"),
        ("Two-thirds", "0.75", "Three-quarters"),
        ("half", "0.2", "one fifth"),
        ("twice", "3.1", "three times"),
        ("tenth", "100", "hundredth"),
        ("22nd", "112", "112th"),
        ("third", "1/3", None),
        ("1.5k", "2460", "2.5k"),
        (".5", "0.71", ".7"),
        ("100 000", "1234567", "1 234 567"),
        ("1万5千", "26400", "2万6千"),
        ("1万5千", "30000", "3万"),
        ("3 千人", "4000", "4 千人"),
        ("3 千克", "4", "4 千克"),
        ("第三", "2", "第二"),
        ("三页", "12", "十二页"),
        ("512MB", "256", "256MB"),
        ("$1.2M", "3.44e6", "$3.4M"),
        ("-€5", "-7", "-€7"),
        ("USD 3 million", "4e6", "USD 4 million"),
        ("3 million people", "4e6", "4 million people"),
        ("9.8 m/s²", "9.7", "9.7 m/s²"),
        ("**12** ms", "14", "**14** ms"),
        (r"$12\,\mathrm{ms}$", "14", r"$14\,\mathrm{ms}$"),
        ("?", "1/3", "0.333"),
        ("?", "12345.6", "12346"),
        ("?", "9.996", "10.0"),
        ("?", "99.96", "100"),
        ("?", "-0.0012345", "-0.00123"),
        ("?", "14/2", "7"),
        ("?", "0", "0"),
        ("?", "4.321e-9", "4.32×10⁻⁹"),
        ("$?$", "5.251e22", r"$5.25\times10^{22}$"),
        ("?%", "0.12345", "12.3%"),
        ("€? million", "2.5e6", "€2.50 million"),
        ("？ ms", "12.34", "12.3 ms"),
    ],
)
def test_a_fix_keeps_the_spelling(check, old, value, new):
    code = f"x = 1 * {value}"
    verdict = check(f"[{old}](=x)", code)
    assert [finding.kind for finding in verdict.findings] == ["stale"]
    assert fixed(verdict) == page(f"[{new or old}](=x)", code)
    assert not new or check(f"[{new}](=x)", code).findings == []


def test_an_input_is_filled_in_exactly(check):
    assert fixed(check("[?](=x)", "x = 0.12345")) == page("[0.12345](=x)", "x = 0.12345")


@pytest.mark.parametrize(
    "text",
    [
        *("3 or 4", "3–4", "3 dozen", "3 and a half", "3 squared", "3 millions", "3π", r"$3\pi$"),
        *(
            "三个半",
            "三成",
            "3 万多",
            "一致",
            "3 out of four",
            "3 个左右上下以上以下",
            "3th",
        ),
    ],
)
def test_what_would_change_the_number_is_no_unit(kinds, text):
    assert kinds(f"[{text}](=x)", "x = 3") == ["broken"]


@pytest.mark.parametrize(
    ("bound", "holds"),
    [
        *[("≥ 95%", False), ("< 95%", True), ("> 0.9", True), ("<= 0.9496", True)],
        *[("&lt; 0.9496", False), (r"$\le 1$", True), ("> −1", True), ("＜ 1 ms", True)],
    ],
)
def test_a_bound_is_true_of_the_unrounded_value(check, bound, holds):
    findings = check(f"p [{bound}](=x)", "x = 1 * 0.9496").findings
    assert [(each.kind, each.fix) for each in findings] == ([] if holds else [("stale", None)])


def test_a_value_on_a_half_may_be_rounded_either_way(check):
    [off] = check("[0.812](=x), [0.813](=x), [0.811](=x)", "x = 13 / 16").findings
    assert "0.811" in off.message


@pytest.mark.parametrize(
    ("old", "new"),
    [("?", "k_nn"), ("**SVM**", "**k_nn**"), ("`SVM`", "`k_nn`")],
)
def test_a_text_keeps_its_layout(check, old, new):
    assert fixed(check(f"[{old}](=x)", "x = 'k_nn'")) == page(f"[{new}](=x)", "x = 'k_nn'")


def test_a_text_in_a_formula(check):
    assert fixed(check("$f=[?](=x)$", "x = 'k-NN'")) == page(r"$f=[\text{k-NN}](=x)$", "x = 'k-NN'")


@settings(max_examples=60)
@given(st.lists(st.sampled_from([*"a1 *_`[]()<>&$\\|#!{}=", "<b>", "&lt;", "](=x)"]), min_size=1))
def test_a_fixed_text_stays_text(check, parts):
    value = "z" + "".join(parts)
    after = check(fixed(check("[?](=x)", f"x = {value!r}")))
    assert after.findings == []
    (written,) = (each.tie.text for each in after.evaluations.values())
    seen = BeautifulSoup(markdown.markdown(written), "html.parser").get_text()
    assert seen == re.sub(" +", " ", value).strip()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[1 s](=a) + [5 ms](=b) = [1005 ms](=a*1000+b)", []),
        ("1 + 1 = 2 [< 9](=b), and 1/3 + [< 9](=b) = 2", []),
        ("the [5th](=b) = 3 + 4", []),
        ("[one](=a) + [five](=b) = 7", ["arithmetic"]),
    ],
)
def test_arithmetic_through_ties(kinds, text, expected):
    assert kinds(text, "a, b = 1, 5", allow_untied=True) == expected
