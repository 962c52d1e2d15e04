"""Findings under `serve`: their marks, their cards and the count that opens to their list."""

import pytest
from playwright.sync_api import expect
from support import make_book, page, serving, write

TEXT = """# Home

We need [335](=m) cats, not [336](=m), and [the 913 dogs](other.md) say [no](=word).

??? note "Folded"
    === "A"
        Nothing.

    === "B"
        Of 619 mice.
"""
CODE = "m, word = 336, '\"><script>throw 1</script><img src=x>'"
INSTANT = "theme: {name: material, features: [navigation.instant]}\nsite_url: http://a.test/"


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    files = {"docs/index.md": page(TEXT, CODE), "docs/other.md": "# Other\n\nOf 500 cats."}
    return make_book(tmp_path_factory.mktemp("book"), files, more=INSTANT)


@pytest.fixture(scope="module")
def base(book):
    with serving(book) as server:
        server.shows("5 findings")
        yield f"http://127.0.0.1:{server.port}/"


def mark(tab, text):
    return tab.locator("[data-findings]", has_text=text)


def card(tab):
    return tab.locator("#pg-finding-card")


def count(tab):
    return tab.locator(".pg-findings summary")


def test_a_tap_shows_the_message_and_the_new_value_in_place_of_the_ties_card(visit):
    tab = visit("", has_touch=True)
    mark(tab, "335").tap()
    expect(card(tab)).to_contain_text("the text says 335, but `m` is 336")
    expect(card(tab).locator("ins")).to_have_text("336")
    expect(card(tab)).to_be_in_viewport(ratio=1)
    expect(tab.locator("#pg-card")).to_be_hidden()
    mark(tab, "335").tap()
    expect(card(tab)).to_be_hidden()
    mark(tab, "no").tap()
    expect(card(tab)).to_contain_text('"><script>throw 1</script><img src=x>')
    assert card(tab).locator("script, img").count() == 0


def test_the_keyboard_reaches_each_mark(visit):
    tab = visit("")
    tab.locator("[data-tie]").focus()
    tab.keyboard.press("Shift+Tab")
    expect(mark(tab, "335")).to_be_focused()
    expect(card(tab)).to_contain_text("335")
    tab.keyboard.press("Escape")
    expect(card(tab)).to_be_hidden()
    tab.keyboard.press("Enter")
    expect(card(tab)).to_be_visible()


def test_a_marked_link_answers_to_a_second_tap_and_the_next_page_has_its_own_list(visit):
    tab = visit("", has_touch=True)
    mark(tab, "913").tap()
    expect(card(tab)).to_contain_text("913 is tied to nothing")
    mark(tab, "913").tap()
    expect(count(tab)).to_have_text("5 findings, 1 on this page")
    mark(tab, "500").tap()
    expect(card(tab)).to_contain_text("500 is tied to nothing")


def test_the_count_opens_to_entries_that_lead_to_their_marks(visit):
    tab = visit("")
    expect(count(tab)).to_have_text("5 findings, 4 on this page")
    assert tab.locator(".pg-findings").bounding_box()["height"] < 50
    count(tab).click()
    for numeral in ("619", "500"):  # in a tab in a fold, and on another page
        tab.get_by_role("link", name=f"{numeral} is tied to nothing").click()
        expect(mark(tab, numeral)).to_be_focused()
        expect(mark(tab, numeral)).to_be_in_viewport()
        expect(card(tab)).to_contain_text(numeral)
        expect(count(tab)).to_be_in_viewport(ratio=1)


def test_the_list_stays_open_or_closed_through_an_edit(visit, book):
    tab = visit("other/")
    for noun, is_open in [("dogs", True), ("cats", False)]:
        count(tab).click()
        write(book, {"docs/other.md": f"# Other\n\nOf 500 {noun}."})
        expect(tab.locator("article")).to_contain_text(noun)
        tab.wait_for_load_state()
        expect(tab.locator(".pg-findings")).to_have_js_property("open", is_open)


def test_a_tab_on_a_missing_page_follows_it_back(browser, tmp_path):
    make_book(tmp_path, {"docs/index.md": "# Home"})  # with no findings, and so no panel
    with serving(tmp_path) as server, browser.new_page() as tab:
        assert tab.goto(f"http://127.0.0.1:{server.port}/other/").status == 404
        write(tmp_path, {"docs/other.md": "# Back"})
        expect(tab.locator("h1")).to_contain_text("Back")


def test_an_open_tab_learns_that_its_numbers_are_out_of_date(browser, tmp_path):
    files = {"docs/index.md": page("Of [10](=N) cats.", "from mine import N"), "mine.py": "N = 10"}
    make_book(tmp_path, files, "{timeout: 86400}")
    with serving(tmp_path) as server, browser.new_page() as tab:
        tab.goto(f"http://127.0.0.1:{server.port}/")
        write(tmp_path, {"mine.py": "while True: pass"})
        expect(count(tab)).to_have_text("Out of date: this page is running")
        expect(tab.locator("[data-tie]")).not_to_have_css("opacity", "1")
        write(tmp_path, {"mine.py": "N = 10"})
        expect(count(tab)).to_have_count(0)
