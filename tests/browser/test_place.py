"""A reader keeps their place, sees what scrolls, and meets no dead end."""

import re

import pytest
from playwright.sync_api import expect
from support import block, notebook_of

EXPLORER = """
from pacgeo.figures import canvas
from pacgeo.figures.explore import Dots, Frame, Slider, explorer
figure, axes = canvas()
frame = lambda x: Frame([Dots(x, x)], {"at": "far" if x else "near"})
print(explorer(axes, frame, Slider("x", [0, 1], start=0), alt="a dot"))
"""
WIDE = "+".join("abcdefghijklmnopqrstuvw")
FOLD = '??? note "More"\n\n' + "    Folded.\n\n" * 20
LEDGER = "\n\n".join(f"[7](=n) {'walruses lie about here, ' * 12}and there." for _ in range(40))


def essay(headings, line):
    sections = (
        f"## {heading}\n\n" + "".join(f"{heading} {letter}. {line}\n\n" for letter in "abcdefghij")
        for heading in headings
    )
    return f"# Essay\n\n{FOLD}{''.join(sections)}[Onward](index.md)\n\n"


def english(original, text):
    return f"---\nlang: en\ntranslates: ../{original}\n---\n{text}"


FILES = {
    "docs/index.md": "# 首页\n\n[Essay](essay.md)",
    "docs/essay.md": essay(["甲", "乙", "丙", "丁"], "海象。") + block(EXPLORER, 'html="on"'),
    "docs/wide.md": f"# Wide\n\n$${WIDE}$$\n\n$$x$$\n\nIn ${WIDE}$ too.\n\n"
    + f"|{'Walruses|' * 9}\n|{'-|' * 9}\n|{'Seals|' * 9}\n",
    "docs/lab.ipynb": notebook_of("# Lab\n\nProse."),
    **{
        f"docs/ties/{letter}.md": f"# {letter}\n\n{LEDGER}\n\n" + block("n = 7")
        for letter in "abcd"
    },
    "docs/en/index.md": english("index.md", "# The <i>Book</i> &lt;b&gt;"),
    "docs/en/essay.md": english("essay.md", essay(["A", "B", "C", "D"], "A walrus. " * 20)),
}
PAIRED = ("index.md", "essay.md")
CONFIG = """
site_name: 一本名字很长很长很长很长的书
repo_url: https://github.com/someone/book
theme: {name: material, language: zh, features: [FEATURES]}
plugins: [pacgeo]
"""
FRAMES = """async () => {
  await document.fonts.ready;
  for (let count = 0; count < 10; count++) await new Promise(requestAnimationFrame);
}"""
TO_TOP = "(node) => scrollBy(0, node.getBoundingClientRect().top - 45)"
TOP = "(node) => node.getBoundingClientRect().top"


@pytest.fixture(scope="module")
def base(small_book, host):
    return host(small_book(FILES, CONFIG.replace("FEATURES", "")))


def scroll_to(target):
    """Twice, since the ledger is laid out only as it comes near."""
    for _ in range(2):
        target.evaluate(TO_TOP)
        target.page.evaluate(FRAMES)


def settled_top(target):
    target.page.evaluate(FRAMES)
    return target.evaluate(TOP)


def leave_and_come_back(page):
    page.click("article summary")
    page.get_by_role("slider").press("End")
    link = page.get_by_role("link", name="Onward")
    link.scroll_into_view_if_needed()
    before = settled_top(link)
    link.click()
    expect(page.locator("article h1")).to_contain_text("首页")
    page.go_back()
    expect(page.locator("article details")).to_have_attribute("open", "")
    expect(page.locator(".pg-explorer dd")).to_have_text("far")
    assert settled_top(link) == pytest.approx(before, abs=2)


@pytest.mark.parametrize("width", [320, 1400])
def test_the_language_switch_stays_in_reach_and_keeps_the_paragraph(visit, base, width):
    page = visit("essay/", width=width)
    page.click("article summary")
    scroll_to(page.get_by_text("丙 d."))
    expect(page.locator("header .pg-edition")).to_be_in_viewport(ratio=1)
    page.click(".pg-edition")
    page.wait_for_url(f"{base}en/essay/#c")
    assert 0 < settled_top(page.get_by_text("C d.")) < 60
    expect(page.locator("article details")).to_have_attribute("open", "")


def test_the_language_switch_needs_no_script(visit, base):
    page = visit("essay/", java_script_enabled=False)
    page.click("header .pg-edition")
    expect(page).to_have_url(f"{base}en/essay/")


def test_back_keeps_folds_sliders_and_the_place_but_a_new_visit_starts_afresh(visit):
    page = visit("essay/")
    leave_and_come_back(page)
    page.go_forward()
    page.click("article p a")
    expect(page.locator(".pg-explorer dd")).to_have_text("near")
    expect(page.locator("article details")).not_to_have_attribute("open", "")


@pytest.fixture(scope="module")
def instant(small_book, host):
    config = CONFIG.replace("FEATURES", "navigation.instant") + "site_url: https://example.org/"
    site = small_book({name: FILES[name] for name in FILES if name.endswith(PAIRED)}, config)
    address, sitemap = host(site), site / "sitemap.xml"
    sitemap.write_text(sitemap.read_text().replace("https://example.org/", address))
    return address


def test_back_and_the_switch_follow_instant_navigation(browser, instant):
    with browser.new_context(viewport={"width": 375, "height": 667}) as context:
        page = context.new_page()
        page.goto(instant, wait_until="networkidle")  # it waits for the sitemap
        page.evaluate("window.stayed = true")
        page.click("article p a")
        leave_and_come_back(page)
        assert page.evaluate("window.stayed")
        page.click(".pg-edition")
        expect(page).to_have_url(f"{instant}en/essay/#d")


def open_search(page):
    """By a bare tap, since Playwright's own would first scroll the header's button into view."""
    button = page.locator('.md-header__button[for="__search"]').bounding_box()
    page.touchscreen.tap(button["x"] + 10, button["y"] + 10)
    expect(page.locator("body")).to_have_attribute("data-md-scrolllock", "")


def choose(page, query):
    open_search(page)
    page.keyboard.insert_text(query)
    page.locator(".md-search-result__link").first.tap()
    expect(page.locator("body")).not_to_have_attribute("data-md-scrolllock", "")


def test_a_phone_keeps_its_place_behind_the_search_box(phone):
    page = phone("en/essay/")
    scroll_to(line := page.get_by_text("D h."))
    before = line.evaluate(TOP)
    open_search(page)
    page.tap('.md-search__icon[for="__search"]')
    expect(page.locator("body")).not_to_have_attribute("data-md-scrolllock", "")
    assert settled_top(line) == pytest.approx(before, abs=2)


def test_a_phone_lands_far_down_the_same_page(phone):
    page = phone("en/essay/")
    scroll_to(page.get_by_text("B d."))
    choose(page, "C h")
    page.wait_for_function("!document.getAnimations().length")
    assert 48 < settled_top(page.locator(".md-content mark")) < 667


def test_a_phone_comes_back_from_a_result_to_its_place(phone, base):
    page = phone("en/essay/")
    scroll_to(line := page.get_by_text("B d."))
    before = line.evaluate(TOP)
    choose(page, "book")
    page.wait_for_url(f"{base}en/")
    page.go_back()
    assert settled_top(line) == pytest.approx(before, abs=2)


def test_a_reload_keeps_the_place_far_down_the_ledger(visit):
    page = visit("ledger/")
    line = page.locator(".pg-ledger > li").nth(110)
    scroll_to(line)
    before = line.evaluate(TOP)
    page.reload()
    assert settled_top(line) == pytest.approx(before, abs=2)


@pytest.mark.parametrize("scheme", ["default", "slate"])
@pytest.mark.parametrize("selector", ["div.pg-math", ".pg-long", ".md-typeset__scrollwrap"])
def test_what_scrolls_shows_an_arrow_until_its_end(visit, selector, scheme):
    page = visit("wide/", width=320)
    page.evaluate("(scheme) => (document.body.dataset.mdColorScheme = scheme)", scheme)
    box, arrow = page.locator(selector).first, re.compile("conic-gradient")
    expect(box).to_have_css("background-image", arrow)
    expect(page.locator("div.pg-math").last).to_have_css("background-image", "none")
    box.evaluate("(box) => (box.scrollLeft = 1e4)")
    expect(box).to_have_css("background-image", re.compile("^none, none, linear-gradient"))
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


@pytest.mark.parametrize("width", [375, 1100])
def test_the_keyboard_enters_leaves_and_closes_the_drawer(visit, width):
    page = visit("ties/a/", width=width, reduced_motion="reduce")
    button, toggle = page.locator('.md-header [for="__drawer"]'), page.locator("#__drawer")
    button.press("Enter")
    page.keyboard.press("Escape")
    expect(toggle).not_to_be_checked()
    expect(button).to_be_focused()

    button.press("Enter")
    expect(page.locator('.md-sidebar--primary a[href$="/b/"]')).to_be_in_viewport()
    stops = []
    for _ in range(6):
        page.keyboard.press("Tab")
        stops.append(page.evaluate("document.activeElement.textContent.trim()"))
    assert stops == ["Ties", "a", "b", "c", "d", "目录"]
    expect(toggle).not_to_be_checked()

    button.press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")  # out of the section, to the whole book's list
    page.keyboard.press("Tab")
    expect(toggle).to_be_checked()
    expect(page.locator(".md-sidebar--primary :focus")).to_be_in_viewport()


def test_the_repository_is_linked_and_its_host_is_not_asked(visit):
    page = visit("lab/", width=1400)
    page.wait_for_load_state("networkidle")
    for link in (".md-header .md-source", ".pg-notebook a:not([download])"):
        expect(page.locator(link)).to_be_in_viewport()
        expect(page.locator(link)).to_have_attribute("href", "https://github.com/someone/book")


@pytest.mark.parametrize(
    ("address", "reader", "languages"),
    [
        ("en/no/such/", "en-GB", ["en"]),
        ("en/nothing", "zh-CN", ["en", "zh"]),
        ("ties/nothing/", "zh-CN", ["zh"]),
        ("ties/nothing/", "en-GB", ["zh", "en"]),
        ("ties/nothing/", "fr", ["zh", "en"]),
        ("nothing/", "en-GB", ["en", "zh"]),
    ],
)
def test_a_wrong_address_is_answered_in_its_language_and_the_readers(
    browser, base, address, reader, languages
):
    headings = {"zh": "没有这一页", "en": "There is no such page"}
    homes = {"zh": base, "en": f"{base}en/"}
    with browser.new_context(locale=reader) as context:
        page = context.new_page()
        page.goto(base + address)
        expect(page.get_by_role("link").first).to_have_attribute("href", homes[languages[0]])
        expect(page.locator("h1")).to_have_text([headings[tag] for tag in languages])
        assert page.title().startswith(headings[languages[0]])
        expect(page.locator("main b")).to_have_count(0)  # a title stays text
