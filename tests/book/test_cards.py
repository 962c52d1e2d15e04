from dataclasses import replace

import pytest
from bs4 import BeautifulSoup

from pacgeo.book import cards
from pacgeo.notation import marks


@pytest.mark.parametrize(
    ("text", "value", "reading"),
    [
        ("336", "672.4497 / 2", "≈ 336.22"),
        ("0.0790", "0.079012345 + 0", "≈ 0.079012"),
        ("14,004", "14003.5123 + 0", "≈ 14,003.51"),
        ("1.2M", "1234567.89 + 0", "≈ 1,234,568"),
        ("20", "1 / 0.05", "20"),
        ("3.1%", "0.0310649 + 0", "≈ 3.106%"),
        ("百分之五", "0.05", "5%"),
        ("0.123456789", "0.123456789", "0.123456789"),
        ("-1.9e-16", "-1.92875e-16 + 0", "≈ −1.929×10⁻¹⁶"),
        ("5.25e22", "5.25e22", "5.25×10²²"),
        ("10^400", "10**400", "10⁴⁰⁰"),
        ("0", "0", "0"),
        ("yes", "1 < 2", ""),
    ],
)
def test_a_value_is_read_at_a_sensible_precision(check, text, value, reading):
    assert cards.reading(check(f"[{text}](=x)", f"x = {value}").evaluations[0]) == reading


def test_a_formulas_ranges_are_read_as_powers_of_ten(check):
    code = "from pacgeo import ForAll\nx = ForAll({'n': (1e-6, 2.5e13)})"
    assert "(10⁻⁶, 2.5×10¹³)" in cards.reading(check("$[n<2n](=x)$", code).evaluations[0])


def published(verdict):
    html = cards.publish(f"{marks.mark(0)}x{marks.CLOSE}", verdict.evaluations)
    return BeautifulSoup(html, "html.parser").span


def test_arithmetic_on_literals_is_an_input_to_a_reader(check):
    assert published(check("[一百万](=n)", "n = 10**6"))["data-origin"] == "input"


def test_a_kept_experiment_is_named(check):
    verdict = check("[1](=n)", "n = 1")
    verdict.evaluations[0] = replace(verdict.evaluations[0], kept=("train", "test"))
    assert published(verdict)["data-kept"] == "train, test"


def test_operands_are_rounded_and_few_and_code_stays_text(check):
    code = 'a = 1 / 3\nb = c = d = e = f = g = 1\nx = 3 * a * b * c * d * e * f * g  # <"&>'
    tie = published(check("[1](=x)", code))
    assert tie["data-operands"].split("\n") == ["a ≈ 0.3333", *(f"{n} = 1" for n in "bcdef"), "…"]
    assert tie["data-steps"] == code
