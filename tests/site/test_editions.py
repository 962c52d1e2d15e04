"""Each edition has its own frame, and is one tap from the other."""

import pytest
from bs4 import BeautifulSoup
from support import make_book, page

from pacgeo.site import commands, switch
from pacgeo.site.building.modes import CheckMode


def english(original, text):
    return f"---\nlang: en\ntranslates: {original}\n---\n\n{text}\n"


FILES = {
    "docs/index.md": "# 开卷",
    "story/one.md": page("# 一\n\n[6](=n) 页", "n = 6"),
    "docs/notes.md": "---\nexport: false\ntitle: a <b> & c\n---\n字",
    "docs/en/index.md": english("../index.md", "# The Book"),
    "docs/en/one.md": english("../../story/one.md", page("# One\n\n[6](=n) pages", "n = 6")),
}
NAVIGATIONS = {
    "listed": "nav: [index.md, notes.md, 小说: [story/one.md], English: [en/index.md, en/one.md]]",
    "mirrored": "nav: [index.md, notes.md, story/one.md]",
    "automatic": "",
}


@pytest.mark.parametrize("nav", NAVIGATIONS)
def test_navigation_words_and_counterparts(tmp_path, pool, nav):
    make_book(tmp_path, FILES, more=NAVIGATIONS[nav])
    site, _ = commands.build(tmp_path / "mkdocs.yml", None, pool)
    home, ours, theirs = (
        BeautifulSoup((site / name / "index.html").read_text("utf-8"), "html.parser")
        for name in ("", "story/one", "en/one")
    )

    def listed(soup):
        return [link.text.strip() for link in soup.select(".md-nav--primary a.md-nav__link[href]")]

    assert listed(theirs) == ["The Book", "One"]
    assert listed(ours) == ["开卷", "a <b> & c", "一", *["数字账本"] * (nav == "automatic")]
    assert (theirs.title.text, ours.title.text) == ("One - The Book", "一 - Test")
    assert theirs.select_one(".md-search__input")["placeholder"] == "Search"
    assert ours.select_one(".md-search__input")["placeholder"] == "搜索"
    assert theirs.select_one("a.md-logo")["href"] == "../"
    assert home.select_one("link[rel=next]")["href"] == "story/one/"  # past the notes
    assert [link["href"] for link in theirs.select("link[rel=prev], link[rel=next]")] == ["../"]
    taps = [soup.select_one(".md-header .pg-edition") for soup in (ours, theirs)]
    assert [(tap.text, tap["href"]) for tap in taps] == [
        ("English", "../../en/one/"),
        ("中文", "../../story/one/"),
    ]


@pytest.mark.parametrize(
    ("ours", "theirs", "pairs"),
    [
        ("2a 3b 2c", "2x 3y 2z", {"a": "x", "b": "y", "c": "z"}),
        ("2a 3b 2c", "2x 2z 3y", {"a": "x", "c": "z"}),
        ("2a 2b 2c", "2x 2c", {"c": "c"}),
        ("2a 2b", "2b 2a", {"a": "a", "b": "b"}),
    ],
)
def test_sections_are_paired_only_as_far_as_the_outlines_agree(ours, theirs, pairs):
    def html(outline):
        return "".join(f'<h{level} id="{name}"></h{level}>' for level, name in outline.split())

    assert switch.paired_sections(html(ours), html(theirs)) == pairs


def test_a_header_of_the_authors_leaves_the_switch_above_the_text(tmp_path, pool):
    config = (
        "site_name: a\ntheme: {name: material, language: zh, custom_dir: own}\nplugins: [pacgeo]"
    )
    make_book(tmp_path, FILES | {"mkdocs.yml": config, "own/partials/header.html": "<p>Mine</p>"})
    site, _ = commands.build(tmp_path / "mkdocs.yml", None, pool)
    home = BeautifulSoup((site / "index.html").read_text("utf-8"), "html.parser")
    assert home.select_one("article .pg-edition")["href"] == "en/"


def test_a_translation_checked_alone_is_held_to_its_original(tmp_path, pool):
    make_book(tmp_path, FILES | {"story/one.md": page("[7](=n)", "n = 7"), "docs/b.md": "7"})
    (verdict,) = commands.inspect(
        tmp_path / "mkdocs.yml", inspection := CheckMode(pool), [tmp_path / "docs/en/one.md"]
    )
    assert [(finding.rule, finding.line) for finding in verdict.findings] == [("edition", 8)]
    assert len(inspection.checker.verdicts) == 2


@pytest.mark.parametrize(("title", "kinds"), [("小说", []), ("故事", ["broken"])])
def test_sections_can_be_translated(tmp_path, pool, title, kinds):
    home = english(f"../index.md\nnav_translations: {{{title}: A <tale>}}", "# The Book")
    nav = "nav: [index.md, 小说: [story/one.md]]"
    make_book(tmp_path, FILES | {"docs/en/index.md": home}, more=nav)
    verdicts = commands.inspect(tmp_path / "mkdocs.yml", inspection := CheckMode(pool))
    assert [each.kind for verdict in verdicts for each in verdict.findings] == kinds
    titles = [inspection.assembly.book().edition(tag).contents[1].title for tag in ("zh", "en")]
    assert titles == ["小说", "小说" if kinds else "A <tale>"]


def test_a_page_checked_alone_runs_only_the_pages_with_its_equations(tmp_path, pool):
    files = {"docs/a.md": r"By \eqref{b}.", "docs/b.md": r"$$x \label{b}$$", "docs/c.md": "7"}
    make_book(tmp_path, files)
    inspection = CheckMode(pool)
    (verdict,) = commands.inspect(tmp_path / "mkdocs.yml", inspection, [tmp_path / "docs/a.md"])
    assert (verdict.findings, len(inspection.checker.verdicts)) == ([], 2)
