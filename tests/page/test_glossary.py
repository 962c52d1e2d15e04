import pytest
from support import block


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("With n = [6](=x) of them", "n"),
        ("取 n=[6](=x)。", "n"),
        ("It is a d = [6](=x) problem", "d"),
        ("So w × h = [6](=x)", ""),
        ("So 2 n = [6](=x)", ""),
        ("So w h = [6](=x)", ""),
        ("So ln n ≈ [6](=x)", ""),
        ("So n = [6](=x) × k", ""),
    ],
)
def test_a_letter_labels_a_tie_only_if_each_is_a_whole_side(check, text, label):
    assert check(text, "x = 6").evaluations[0].label == label


def test_a_reused_name_has_the_symbol_of_its_moment(check):
    parts = [block("x = 0.3"), "α = [0.3](=^x)", block("x = 40"), "N = [40](=^x)"]
    verdict = check("\n\n".join([*parts, block("x = 7"), "Then [7](=^x)."]))
    assert [each.label for each in verdict.evaluations.values()] == ["α", "N", ""]
