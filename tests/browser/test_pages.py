import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from support import REPOSITORY, book_pages

URLS = [
    re.sub(r"^docs/|index/$", "", f"{path.relative_to(REPOSITORY).with_suffix('').as_posix()}/")
    for path in book_pages()
]
EVERY_CARD, EVERY_LANDING, GRAVE_VIOLATIONS, QUICKEN_AXE = (
    Path(__file__).with_name(f"{name}.js").read_text("utf-8")
    for name in ("every_card", "every_landing", "grave_violations", "quicken_axe")
)
DARKEN = "document.body.dataset.mdColorScheme = 'slate'"
UNFOLD = "document.querySelectorAll('details').forEach((fold) => (fold.open = true))"
THIN_LEDGER = "document.querySelectorAll('.pg-ledger > :nth-child(n+4)').forEach((n) => n.remove())"
PROSE = """() => {
  const body = document.body.cloneNode(true);
  body.querySelectorAll('code, pre, script, style').forEach((node) => node.remove());
  return document.title + body.textContent;
}"""
SMALLEST_LABEL = """() => Math.min(99, ...[...document.querySelectorAll('.pg-figure text')].map(
  (text) => parseFloat(getComputedStyle(text).fontSize) * text.ownerSVGElement.getScreenCTM().a))"""


@pytest.mark.parametrize("url", URLS)
def test_page_on_a_phone(visit, url):
    """Loading is the cost, so one visit holds all that is asked of every page."""
    page = visit(url, reduced_motion="reduce")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.evaluate(THIN_LEDGER)
    assert page.evaluate(EVERY_LANDING) == []
    page.evaluate(UNFOLD)
    assert page.evaluate(EVERY_CARD) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert (
        re.findall(r"\\[a-zA-Z(\[]+|\$|\]\(=|\*\*|[\U000f0000-\U0010ffff]", page.evaluate(PROSE))
        == []
    )
    assert page.evaluate(SMALLEST_LABEL) >= 10
    assert page.get_attribute("html", "lang") == (
        "en" if url.startswith(("manual", "en/")) else "zh"
    )
    assert grave_violations(page) == []
    page.evaluate(DARKEN)
    assert grave_violations(page, ["color-contrast", "link-in-text-block"]) == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_desktop_frame_and_an_open_card(visit, scheme):
    page = visit("essays/pac/", width=1400, color_scheme=scheme)
    shown = page.get_attribute("body", "data-md-color-scheme")
    assert shown == {"light": "default", "dark": "slate"}[scheme]
    page.locator("[data-tie]").first.click()
    assert grave_violations(page) == []
    measure = "(p) => p.clientWidth / parseFloat(getComputedStyle(p).fontSize)"
    assert 30 <= page.locator("article > p:not([class])").first.evaluate(measure) <= 40


def test_one_faint_word_is_a_violation_in_its_own_scheme(visit):
    page = visit("story/01-educated/", reduced_motion="reduce")
    word = "<span style='color: #444'>faint</span>"
    page.locator("article > p").last.evaluate("(p, word) => (p.innerHTML += word)", word)
    assert grave_violations(page) == []
    page.evaluate(DARKEN)
    assert [rule for rule, *_ in grave_violations(page)] == ["color-contrast"]


def grave_violations(page, rules=None):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
        page.evaluate(QUICKEN_AXE)
    return page.evaluate(GRAVE_VIOLATIONS, rules)
