from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacgeo.notation.numerals import english
from pacgeo.notation.numerals.numerals import parse

PHRASES = {
    **{"zero": 0, "Eighteen": 18, "forty-two": 42, "forty two": 42, "FIFTY": 50, "a dozen": 12},
    **{"a hundred and one": 101, "twelve hundred": 1200, "two million three thousand": 2_003_000},
    **{"one trillion": 10**12, "half a million": 500_000, "twelfth": 12, "twenty-fifth": 25},
    **{"two hundredth": 200, "two hundredths": F(1, 50), "a third": F(1, 3), "half": F(1, 2)},
    **{"three-quarters": F(3, 4), "three twenty-fifths": F(3, 25), "thrice": 3, "1,001st": 1001},
    **{"ten per cent": F(1, 10), "2.5bn": 25 * 10**8},
}


@pytest.mark.parametrize(("text", "value"), PHRASES.items())
def test_reads(text, value):
    assert parse(text).value == value


@pytest.mark.parametrize(
    "text",
    ["one two", "twenty twenty", "five and", "two third", "thirds", "million million", "11st", "a"],
)
def test_refuses(text):
    assert parse(text) is None


@given(st.integers(0, 200) | st.integers(0, 10**15 - 1), st.sampled_from(["", "-verbose"]))
def test_reads_what_unicode_writes(number, style):
    assert parse(english.write(number, "numbering" + style)).value == number
    assert english.read(english.write(number, "ordinal" + style), "ordinal") == number
