"""After a fix, the phrase read as a whole equals the value, or no byte changed."""

import re
from decimal import Decimal
from fractions import Fraction as F

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import fixed, page

# Each phrase, and what a reader multiplies its number by.
PHRASES = {
    **dict.fromkeys(["about {} people", "{} 页", "x = {}", "$n={}$", "> {} left", "a → {}"], 1),
    **dict.fromkeys(["{} million", "**{}** million", "${}$ million", "{}\nmillion", "${}M"], 10**6),
    **dict.fromkeys(
        ["{} to [9](=) million", "a {}-million deal", "{}&nbsp;million", "{}e6"], 10**6
    ),
    **dict.fromkeys(["{}%", "{} ％", "{} percent", "{} per cent", r"${}\,\%$"], F(1, 100)),
    **dict.fromkeys(["百分之{}", "{}–[9%](=)", "{}, [8](=) or [9%](=)", "{}～[9%](=)"], F(1, 100)),
    **dict.fromkeys(["百分之[一](=)到{}", "{} ± [1%](=)", "{} 个百分点"], F(1, 100)),
    **dict.fromkeys(["{} 万", "{}万人", "{} 到 [9 万](=)", r"${}\text{ 万}$"], 10**4),
    **dict.fromkeys(["{}k", "{} thousand", "{}千人"], 1000),
    **dict.fromkeys(["{}×10²²", r"${}\times10^{22}$", r"{}$\cdot 10^{22}$"], 10**22),
    **dict.fromkeys(["{} × 10<sup>22</sup>", r"$({}\pm[1](=))\times 10^{22}$"], 10**22),
    **{"{} 亿": 10**8, "{}bn": 10**9, "{}‰": F(1, 1000), "千分之{}": F(1, 1000)},
    **dict.fromkeys(["−{}", "$x=-{}$", "minus {}", "负{}"], -1),
}


def tied(phrase, text):
    return phrase.replace("{}", f"[{text}](=x)", 1)


@pytest.mark.parametrize(("phrase", "factor"), PHRASES.items())
@settings(max_examples=8)
@given(
    old=st.decimals(1, 999, places=1),
    drift=st.fractions(F(1, 3), 3, max_denominator=50),
    sign=st.sampled_from([1, 1, -1]),
    blank=st.booleans(),
)
def test_a_fix_says_the_value_or_writes_nothing(check, phrase, factor, old, drift, sign, blank):
    value = F(old) * drift * factor * (sign if factor > 0 else 1)
    text = tied(phrase, "?" if blank else old)
    code = f"from fractions import Fraction\nx = Fraction({value.numerator}, {value.denominator})"
    after = fixed(check(text, code, allow_untied=True))
    new = Decimal(re.search(r"\[([^\[\]]*)\]\(=x\)", after)[1].replace("?", "0"))
    if after != page(text, code):
        assert after == page(tied(phrase, new), code)
        assert abs(F(new) - value / factor) <= F(10) ** new.as_tuple().exponent / 2
    elif factor == 1 and value > 0:  # or else refusing everything would pass
        assert abs(F(new) - value) <= F(1, 20)


@pytest.mark.parametrize("phrase", [each for each, factor in PHRASES.items() if factor > 0])
def test_a_value_that_leaves_the_scale_out_is_fixed(check, phrase):
    verdict = check(tied(phrase, "3"), "x = 8 / 2", allow_untied=True)
    assert fixed(verdict) == page(tied(phrase, "4"), "x = 8 / 2")


@pytest.mark.parametrize(
    ("text", "value", "advice"),
    [
        ("[3](=x) million", "4e6", "move million inside"),
        ("[three](=x) hundred", "400", "move hundred inside"),
        ("[5](=x)%", "0.9", "move % inside"),
        ("[0](=x)%", "0.04", "move % inside"),
        ("[3](=x)–[5%](=)", "0.04", "repeat % inside"),
        ("[7 B](=x)", "8e9", "same scale and unit"),
        ("[512 MB](=x)", "2**29", "same scale and unit"),
        ("[12](=x) ms", "0.014", "same scale and unit"),
        ("[10](=x)⁶", "2e6", "whole power"),
        ("$10^{[6](=x)}$", "1e7", "whole power"),
        ("[2](=x)/3", "1/3", "whole fraction"),
        ("[two](=x) thirds", "1/3", "whole fraction"),
        ("三分之[二](=x)", "1/3", "whole fraction"),
        (r"$\frac{[2](=x)}{3}$", "1/3", "whole fraction"),
        ("[5](=x).2", "6.3", "whole numeral"),
        ("[5](=x),000", "6000", "whole numeral"),
        ("0.[5](=x)", "0.6", "whole numeral"),
        ("[twenty](=x)-one", "22", "whole numeral"),
        ("two hundred and [five](=x)", "206", "whole numeral"),
        ("a [hundred](=x)", "200", "whole numeral"),
        ("十[五](=x)", "16", "whole numeral"),
        ("[3](=x) and a half", "4.5", "whole numeral"),
        ("the [1](=x)st", "2", "move st inside"),
        ("e < [0.001](=x)", "4e-7", "move < inside"),
        ("e &lt; *[0.001](=x)*", "4e-7", "move < inside"),
        (r"$e\le[0.001](=x)$", "4e-7", r"move \le inside"),
        ("$e<$ [0.001](=x)", "4e-7", "move < inside"),
        ("e ≥ [?](=x)", "0.3", "move ≥ inside"),
        ("fewer than [10](=x)", "7", "a bound"),
        ("[10](=x) runs or more", "17", "a bound"),
        ("不到 [10](=x) 个", "7", "a bound"),
        ("[10](=x) 个以上", "17", "a bound"),
        ("−[0.5](=x)", "-0.6", "move the sign inside"),
        ("it fell to [−2](=x)", "3", "the sign has changed"),
    ],
)
def test_a_refused_fix_says_what_to_do(check, text, value, advice):
    (finding,) = check(text, f"x = 1 * {value}", allow_untied=True).findings
    assert (finding.kind, finding.fix) == ("stale", None)
    assert advice in finding.message


@pytest.mark.parametrize(
    ("phrase", "code"),
    [
        ("p < {}", "x = 5"),  # a threshold that was set
        ("the {}th", "x = 10 / 2"),
        ("{}/10 right", "x = 10 / 2"),
        ("{} members", "x = 10 / 2"),
        ("$2^{{}}$", "x = 10 / 2"),
        ("$n-{}$", "x = 10 / 2"),
        ("x -> {}", "x = 10 / 2"),
        ("<b>{}</b>", "x = 10 / 2"),
    ],
)
def test_harmless_neighbours(check, phrase, code):
    assert fixed(check(tied(phrase, 4), code, allow_untied=True)) == page(tied(phrase, 5), code)
