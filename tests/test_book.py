"""The real book: it is clean, and it cannot drift."""

import gzip
import json
import operator
import re
import shutil
from collections import defaultdict

import nbformat
import pytest
from alterations import reversals, slips, try_out
from bs4 import BeautifulSoup
from mkdocs.utils.meta import get_data
from support import REPOSITORY, book_pages, command, snapshot

from pacgeo.check import second_run
from pacgeo.notation.maths import tree
from pacgeo.notation.maths.agreement import Counterexample
from pacgeo.notation.numerals import numerals, quantities
from pacgeo.notation.numerals.chinese import HAN
from pacgeo.page.scan import scan
from pacgeo.page.source.disk import read
from pacgeo.page.source.spans import Edit, apply_edits
from pacgeo.provenance.values import Number

PAGES = book_pages()
TIED = [
    path
    for path in PAGES
    if path.suffix == ".md"
    and re.search(r"\]\(=[^)]", path.read_text("utf-8"))
    and path.parent.name != "manual"
]
ESSAYS = sorted(REPOSITORY.glob("docs/essays/*.md"))
CHAPTERS = sorted(REPOSITORY.glob("story/*.md"))
OFFER = re.compile(rb'\n<hr><p class="pg-downloads">.*?</p>|<div class="pg-downloads .*?</div>')


def name(path):
    return path.stem


@pytest.fixture
def copy(tmp_path):
    for folder in ("docs", "story", "pacgeo"):
        shutil.copytree(REPOSITORY / folder, tmp_path / folder)
    shutil.copy(REPOSITORY / "mkdocs.yml", tmp_path)
    return tmp_path


def replace_in(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")
    return line_of(text, old)


def line_of(text, part):
    return text[: text.index(part)].count("\n") + 1


def altered(printed):
    """The nearest other number in the same spelling. A bound is made one step tighter."""
    quantity = quantities.parse(printed)
    numeral = quantity.numeral
    if quantity.bound in (operator.le, operator.lt):
        nearby = [numeral.value - numeral.step]
    elif numeral.step:
        nearby = [numeral.value + numeral.step]
    else:
        nearby = [numeral.value * k for k in (2, 10)]
    body = next(filter(None, (numerals.respell(quantity.body, value) for value in nearby)))
    return quantity.head + body + quantity.unit


def ties_by_origin(path, site):
    """A page's ties under the origins that its cards give, so that it need not be run for them."""
    address = re.sub(r"^docs/|index$", "", path.relative_to(REPOSITORY).with_suffix("").as_posix())
    html = (site / address / "index.html").read_text("utf-8")
    origins = dict(re.findall(r'id="tie-(\d+)"(?: tabindex="0")? data-origin="(\w+)"', html))
    ties = defaultdict(list)
    for count, tie in enumerate(scan(read(path)).ties.values(), 1):
        ties[origins[str(count)]].append(tie)
    return ties


def wrong_formulas(tie):
    tex = " ".join(re.sub(r"\[([^][]*)\]\(=[^)]*\)", r"\1", tie.text).strip("$").split())
    # A slip in an inequality may only weaken it, so there the links are turned round.
    is_an_equation = {"<", "≤", ">", "≥"}.isdisjoint(n.shows for n in tree.walk(tree.parse(tex)))
    alterations = [*reversals(tex), *(slips(tex) if is_an_equation else [])]
    # One that has nothing to slip on, such as `ab`, is doubled.
    return [f"$$[{each}](={tie.expression})$$" for each in alterations or [f"2({tex})"]]


@pytest.mark.sweep
def test_altering_any_numeric_tie_or_tied_formula_is_caught(site, copy, checker, monkeypatch):
    monkeypatch.setattr(second_run, "marks_to_try", lambda _: ())  # which only decides on fixes
    wrong, tried, lengths = {}, set(), {}
    for original in TIED:
        path, ties = copy / original.relative_to(REPOSITORY), ties_by_origin(original, site)
        # A translation has its original's code, so the formulas that they share are altered once.
        own = [(path.name, each) for tie in ties["formula"] for each in wrong_formulas(tie)]
        wrong[path] = [each[1] for each in own if each not in tried]
        tried.update(own)
        printed = [tie.printed for origin in ("computed", "input", "cited") for tie in ties[origin]]
        printed = [span for span in printed if quantities.parse(span.text)]
        text = path.read_text("utf-8")
        edits = [Edit(span.start, span.end, altered(span.text)) for span in printed]
        # The build has tried the true formulas, so here they are exempt.
        edits += [Edit(tie.close, tie.span.end, "](=)") for tie in ties["formula"]]
        path.write_text("\n\n".join([apply_edits(text, edits), *wrong[path]]), "utf-8")
        lengths[path] = text.count("\n") + 1

    for drifted in checker(timeout=120).check(list(wrong)):
        path, last_line = drifted.path, lengths[drifted.path]
        numeric = [each for each in drifted.evaluations.values() if isinstance(each.value, Number)]
        places = [at for each in numeric if (at := each.tie.span.place).line <= last_line]
        numbers = [(f.kind, f.line, f.column) for f in drifted.findings if f.line <= last_line]
        assert numbers == [("stale", at.line, at.column) for at in places] != [], path
        caught = {f.span.place.whole_line for f in drifted.findings if f.rule == "formula"}
        assert caught == set(wrong[path]), path
    assert len(tried) > 5 * len(wrong)


@pytest.mark.parametrize(
    "line",
    [
        "pacgeo check docs/essays/pac.md",
        pytest.param("mkdocs build -q", marks=pytest.mark.sweep),
    ],
)
def test_a_changed_number_a_changed_formula_and_a_bare_number_fail(copy, line):
    essay = copy / "docs/essays/pac.md"
    for other in set(PAGES) - {REPOSITORY / "docs/essays/pac.md"}:
        (copy / other.relative_to(REPOSITORY)).unlink()
    # With the other pages gone, its links would be dead.
    alone = re.sub(r"\[([^][]*)\]\([^=)][^)]*\)", r"\1", essay.read_text("utf-8"))
    essay.write_text(alone, "utf-8")
    changed = replace_in(essay, "[337](=needed)", "[400](=needed)")
    untied = replace_in(essay, "## 小结", "## 小结 42")
    with (copy / "pacgeo/theory/pac.py").open("a") as module:
        module.write("\n_right = agnostic_sample_size\n")
        module.write("agnostic_sample_size = lambda *a, **k: _right(*a, **k) + 1\n")
    formula, number = (line_of(alone, f"](={name})") for name in ("agnostic_size", "m_agnostic"))
    result = command(line, copy)
    found = re.findall(r"essays/pac\.md:(\d+):\d+: (\w+)", result.stdout + result.stderr)
    stale = [changed, formula, number, number]  # that number's line has a guard too
    expected = [*((str(at), "stale") for at in stale), (str(untied), "untied")]
    assert (result.returncode, found) == (1, expected)


def test_the_cvs_length_is_defined_once(copy):
    replace_in(copy / "story/canon.py", "CV_PAGES: int = 6", "CV_PAGES: int = 8")
    report = json.loads(command("pacgeo check story --format json", copy).stdout)
    mentions = [
        (f"story/{path.name}", number)
        for path in CHAPTERS
        for number, line in enumerate(path.read_text("utf-8").split("\n"), 1)
        for _ in re.findall(r"(?<!十)六(?:\]\(=\w+\))?页", line)
    ]
    assert len(mentions) > 1
    assert [(each["path"], each["line"]) for each in report["findings"]] == mentions


@pytest.mark.sweep
def test_a_second_build_differs_only_by_its_valid_exports(site, tmp_path, printer, epubcheck):
    result = command(["pacgeo", "build", "--exports", "-d", tmp_path / "site"], REPOSITORY)
    assert (result.returncode, result.stderr) == (0, "")
    first, second = snapshot(site), snapshot(tmp_path / "site")
    for edition in ("zh", "en"):
        epubcheck(second.pop(f"book-{edition}.epub"))
        assert second.pop(f"book-{edition}.pdf").startswith(b"%PDF")
    assert first.keys() == second.keys()
    differing = [file for file in first if first[file] != OFFER.sub(b"", second[file])]
    assert [file for file in differing if "sitemap" not in file] == []


def test_pages_are_light_and_name_no_local_path(site):
    for folder, limit in (("essays", 150_000), ("lab", 200_000)):
        sizes = [len(gzip.compress(path.read_bytes())) for path in site.glob(f"{folder}/*/*.html")]
        assert 0 < max(sizes) <= limit
    for path in site.rglob("*.html"):
        assert not re.search(f"{REPOSITORY}/|site-packages|Warning:", path.read_text("utf-8"))


def test_essays_exempt_almost_nothing(site):
    html = "".join(path.read_text("utf-8") for path in site.glob("essays/*/index.html"))
    assert html.count('data-origin="exempt"') < 0.03 * html.count("data-origin=")


@pytest.mark.parametrize("path", CHAPTERS, ids=name)
def test_a_chapter_has_its_length_and_a_whiteboard_that_leads_to_an_essay(path):
    text, _ = get_data(path.read_text("utf-8"))
    narrative, whiteboard = text.split("??? whiteboard")
    assert 900 <= len(re.findall(f"[{HAN}]", narrative)) <= 1600
    assert "```" not in narrative
    assert "](../docs/essays/" in whiteboard


@pytest.mark.parametrize("path", ESSAYS, ids=name)
def test_an_essay_numbers_its_figures_and_leads_to_its_scene(path):
    text = path.read_text("utf-8")
    numbers = re.findall(r"/// caption.*\n\s*图 (\d+)", text)
    assert numbers == [str(n + 1) for n in range(len(re.findall(r'html="on"', text)))]
    assert "](../../story/" in text


@pytest.mark.parametrize(("lab", "words"), [("lab", "要 337 个"), ("en/lab", "comes to 337")])
def test_the_notebook_is_stored_without_outputs_and_can_be_downloaded(site, lab, words):
    stored = (REPOSITORY / "docs" / lab / "headlines.ipynb").read_bytes()
    assert not any(cell.get("outputs") for cell in json.loads(stored)["cells"])
    offered = nbformat.read(site / lab / "headlines/headlines.ipynb", as_version=4)
    nbformat.validate(offered)
    assert (b"](=" in stored, "](=" in str(offered.cells)) == (True, False)
    assert "pip install" in offered.cells[1].source
    assert words in offered.cells[3].source
    assert 'href="headlines.ipynb"' in (site / lab / "headlines/index.html").read_text("utf-8")


def test_kong_yijis_own_line_is_refuted():
    from story.employed import picking

    with pytest.raises(Counterexample) as raised:
        try_out(r"E[R(h_S)]\le\hat R_S(h_S)+\text{complexity}", picking)
    assert re.fullmatch(r"n = \d+, .*, k = \[\d+, \d+\]", raised.value.point)
    assert float(raised.value.left) > float(raised.value.right)


@pytest.mark.parametrize("edition", ["en", "."])
def test_every_number_has_a_label_that_stands_alone_and_the_ledger_no_python(site, edition):
    for path in (site / edition).glob("[els]*/*/index.html"):
        page = BeautifulSoup(path.read_text("utf-8"), "html.parser")
        for tie in page.select("[data-origin=computed], [data-origin=input]"):
            assert not re.match(r"$|(the same|its?)\b|同上|它", tie.get("data-label", "")), tie
    ledger = BeautifulSoup((site / edition / "ledger/index.html").read_text("utf-8"), "html.parser")
    entries = [each.text for each in ledger.select(".pg-ledger ul li")]
    assert len(entries) > 500
    assert [each for each in entries if re.search(r"\w_\w|\*\*|_\(", each)] == []
