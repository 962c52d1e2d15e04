import pytest

from pacgeo.site.backmatter import stems


@pytest.mark.parametrize(
    ("tag", "text", "stem", "endings"),
    [
        ("en-GB", "Shatter, SHATTERED, shatters.", "shatter", "ed s"),
        ("en", "A theory, two theories.", "theori", "-y es"),
        ("zh-Hant", "三条lemmas都对", "lemma", "s"),
        ("de", "Katzen", "katz", "en"),
        ("en", "", "λ", "-lambda -lambdas"),
        ("tlh", "lemmas", "lemma", "s"),
    ],
)
def test_each_language_has_its_own_stems(tag, text, stem, endings):
    assert stems.table([(tag, text)])[stem] == endings


def test_bare_stems_and_data_add_nothing():
    assert stems.table([("en", "lemma 引理 " + "acgt" * 20 + "s")]) == stems.table([])
