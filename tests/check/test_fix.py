import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import fixed, page

from pacgeo.check import fix

# Each with its size, near which the value drifts.
SPELLINGS = {"7": 7, "0.70": 0.7, "７": 7, "1,000": 1000, "7%": 0.07, "7.0e3": 7000, "7K": 7000}
SPELLINGS |= {"七": 7, "7.0×10³": 7000, "7 亿": 7e8}


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(st.sampled_from(list(SPELLINGS)), st.integers(2, 99)), min_size=1, max_size=5
    )
)
def test_fixing_is_idempotent_and_touches_only_stale_ties(check, ties):
    def text(spellings):
        return "`[7](=x0)` 7 [7.0](=ok)\t " + "，".join(
            f"[{s}](=x{n})" for n, s in enumerate(spellings)
        )

    code = "ok = 7\n" + "\n".join(
        f"x{n} = {SPELLINGS[s]} * {top} / 8" for n, (s, top) in enumerate(ties)
    )
    before = check(text(spelling for spelling, _ in ties), code)
    stale = {finding.column for finding in before.findings if finding.kind == "stale"}
    after = check(fixed(before).removesuffix("\n"))

    assert [finding.kind for finding in after.findings] == ["untied"]
    assert fixed(after) == fixed(before)
    old, new = list(before.evaluations.values())[1:], list(after.evaluations.values())[1:]
    assert [a.tie.text != b.tie.text for a, b in zip(old, new, strict=True)] == [
        a.tie.span.place.column in stale for a in old
    ]
    assert fixed(after) == page(text(each.tie.text for each in new), code)


def test_keeps_the_mode_and_the_link(checker, tmp_path):
    real, link = tmp_path / "real.md", tmp_path / "link.md"
    real.write_text(page("[$1$](=n)", "n = 2"))
    real.chmod(0o640)
    link.symlink_to(real)
    (change,) = fix.changes(checker().check([link])[0].findings)
    change.write()
    assert link.is_symlink()
    assert real.read_text() == page("[$2$](=n)", "n = 2")
    assert real.stat().st_mode & 0o777 == 0o640
    assert sorted(tmp_path.iterdir()) == [link, real]


def test_refuses_a_file_that_changed_meanwhile(check_file):
    verdict = check_file("[1](=n)", "n = 2")
    verdict.path.write_text("newer")
    with pytest.raises(fix.Refused, match="changed"):
        fix.changes(verdict.findings)[0].write()
    assert verdict.path.read_text() == "newer"


def test_shows_each_changed_sentence(check):
    verdict = check("前一句。有 [9](=n) 个。又有 [11](=n) 个。后一句。", "n = 100")
    sentences = [
        entry.split("\n")[1].strip() for entry in fix.changes(verdict.findings)[0].sentences()
    ]
    assert sentences == ["有 [100](=n) 个。", "又有 [100](=n) 个。"]


@pytest.mark.parametrize(
    ("text", "new"),
    [
        ("[5](=rate)%", "[5](=rate)%"),
        ("[1.4](=tokens) 万亿", "[1.4](=tokens) 万亿"),
        ("[4](=rate*100)%", "[5](=rate*100)%"),
        ("第[三](=k)次，[三](=k)次", "第[二](=k)次，[两](=k)次"),
    ],
)
def test_a_fix_does_not_falsify_its_sentence(check, text, new):
    code = "rate, tokens, k = 0.05, 1.4e12, 2"
    assert fixed(check(text, code)) == page(new, code)


def test_keeps_hard_links(check_file, tmp_path):
    verdict = check_file("[10](=n)", "n = 2")
    (twin := tmp_path / "twin.txt").hardlink_to(verdict.path)
    fix.changes(verdict.findings)[0].write()
    assert twin.samefile(verdict.path)
    assert twin.read_text() == page("[2](=n)", "n = 2")
