"""The manual's front page can be read on a phone, and its listings copied."""

OVERFLOWING = """(listings) => listings
  .filter((code) => code.scrollWidth > code.clientWidth)
  .map((code) => code.textContent)"""


def test_no_listing_on_the_front_page_scrolls_sideways(visit):
    listings = visit("manual/").locator("article pre > code")
    assert any("](=stop)" in text for text in listings.all_text_contents())
    assert listings.evaluate_all(OVERFLOWING) == []


def test_a_listing_is_copied_by_its_button(phone):
    page = phone("manual/", permissions=["clipboard-read", "clipboard-write"])
    listing = page.locator("article pre", has_text="pacgeo new my-book")
    listing.get_by_role("button").tap()
    assert page.evaluate("navigator.clipboard.readText()") == "pacgeo new my-book\ncd my-book"
