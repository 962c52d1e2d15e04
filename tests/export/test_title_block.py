"""Articles, before they are printed."""

import pytest
from support import notebook_of, page

from pacgeo.export.manuscript import Article

CONFIG = """
site_name: Site
site_author: The lab
site_url: https://example.org/lab
nav: [Label: headed.md]
plugins: [{pacgeo: {allow_untied: ["*"]}}]
"""
PAGES = {
    "index.md": "Text.",
    "headed.md": "# Heading {#top}\n\nText.",
    "same.md": "---\ntitle: R&D <b>\nauthor: A <i>\ndate: 2026-03-05\n---\n# R&D &lt;b>\n\nText.",
    "other.md": "---\ntitle: Title\nauthor: [A, {name: B}]\ndate: Spring\n---\n# Heading\n\nText.",
    "signs.md": "---\ntitle: C++\n---\n# C\n\nText.",
    "quoted.md": '---\ntitle: "It\'s *so*"\n---\n# It’s *so*\n\nText.',
    "late.md": "## Aside\n\n# Heading\n\nText.",
    "zh.md": "---\nlang: zh\nauthors: [甲, 乙]\nexport: false\n---\n# 题\n\n字。",
    "lab.ipynb": notebook_of("---\ntitle: Lab\nauthor: A\n---\n# Lab\n\nText."),
    "links.md": page("[In](headed.md#top) [out](other.md) [336](=m)", "m = 336"),
    "ledger.md": "# Accounts",
}


@pytest.fixture(scope="module")
def article(book_of):
    book = book_of({f"docs/{name}": text for name, text in PAGES.items()}, CONFIG)
    chapters = {each.address.name: each for each in book.chapters}
    return lambda *names: Article(book, [chapters[name] for name in names])


@pytest.mark.parametrize(
    ("name", "block", "rest"),
    [
        ("index.md", ["Home", "The lab"], "Text."),
        ("headed.md", ["Heading", "The lab"], "Text."),
        ("same.md", ["R&D <b>", "A <i>", "2026-03-05"], "Text."),
        ("other.md", ["Title", "A, B", "Spring"], "Heading Text."),
        ("signs.md", ["C++", "The lab"], "C Text."),
        ("quoted.md", ["It’s so", "The lab"], "Text."),
        ("late.md", ["Heading", "The lab"], "Aside Text."),
        ("zh.md", ["题", "甲、乙"], "字。"),
        ("lab.ipynb", ["Lab", "A"], "Text."),
    ],
)
def test_the_block_has_the_title_once_and_the_authors_and_the_date(article, name, block, rest):
    (leaf,) = article(name).leaves
    *lines, address = (each.text for each in leaf.body.select_one(".pg-title-block").extract())
    assert lines == block
    assert address == "https://example.org/lab/" + f"{name.split('.')[0]}/".removeprefix("index/")
    assert " ".join(leaf.body.text.split()) == rest


def test_the_first_page_gives_the_file_its_title_author_and_language(article):
    made = article("zh.md", "other.md")
    assert (made.book.title, made.book.author, made.language) == ("题", "甲、乙", "zh")
    assert [leaf.language for leaf in made.leaves] == ["zh", "en"]


def test_a_link_leads_into_the_article_or_else_to_the_site(article):
    first, second = article("headed.md", "links.md").leaves  # and no ledger
    inner, outer = (link["href"] for link in second.body.select("a[href]"))
    assert first.body.find(id=inner.partition("#")[2]).text == "Heading"
    assert outer == "https://example.org/lab/other/"


def test_a_ledger_that_is_named_lists_the_ties_of_the_other_pages(article):
    _, ledger = article("links.md", "ledger.md").leaves
    assert [entry.text for entry in ledger.body.select(".pg-entry")] == ["336"]


def test_affiliations_and_the_abstract_are_printed(book_of):
    authors = "[{name: A, affiliation: X}, {name: B, affiliations: [X, {name: Y}]}]"
    text = f"---\ntitle: T\nauthor: {authors}\nabstract: |\n  One <b>.\n\n  Two.\n---\nText."
    book = book_of({"docs/index.md": text})
    (leaf,) = Article(book, book.chapters[:1]).leaves
    lines = [each.text.strip() for each in leaf.body.select(".pg-title-block p")]
    assert lines == ["A, B", "X", "Y (B)", "One <b>.", "Two."]
