"""Each kind of match, and what must not pass for one, in a book of one sentence a page."""

import pytest
from playwright.sync_api import expect
from support import page

from pacgeo.site.backmatter import search

SENTENCES = [
    "Probabilities, probabilities, probabilities.",
    "A tier, a tier, a tier.",
    "They tied.",
    "One tie.",
    "KL 50, then 15% and 7.5%.",
    "Then 0.05.",
    "Only 5%.",
    "Just 104.",
    "Take $n = 10^4$.",
    "The colour at the centre was analysed.",
    "A gray catalog is modeled for optimization.",
    "We filed it for later.",
    "We study how to run.",
    "A non-vacuous bound on i.i.d. data.",
    "你好吗？我很好。",
    "A `<img src=x>` walrus.",
    "A minimum, a hypothesis, a criterion, a matrix and a radius.",
    "Spectra, axes, phenomena, vertices and corpora.",
    "A mini comma.",
    r"Within $2\varepsilon$ of $\Lambda$.",
    "A theta.",
]
FILES = {f"docs/p{n:03}.md": "# Page\n\nEverywhere." for n in range(search.PART)}
FILES |= {f"docs/q{n:02}.md": f"# Page\n\n{each}" for n, each in enumerate(SENTENCES)}
FILES["docs/index.md"] = page("# Home\n\n𝑥 owes [nineteen](=n), not nineteen.", "n = 19")
FILES["docs/z.md"] = "---\nexport: false\n---\n# Manual\n\nEverywhere."
FILES["docs/y.md"] = "---\nexport: false\nsearch: {boost: 1}\n---\n# Ledger\n\nEverywhere."
CONFIG = "site_name: Kinds\ntheme: material\nplugins: [pacgeo: {allow_untied: [docs/*]}]"


@pytest.fixture(scope="module")
def base(host, small_book):
    return host(small_book(FILES, CONFIG))


@pytest.mark.parametrize(
    ("query", "marks"),
    [
        ("104", ["104"]),
        ("1e4", ["10⁴"]),
        ("19", ["nineteen"]),
        ("color center analyze", ["colour", "centre", "analysed"]),
        ("grey catalogue modelled optimise", ["gray", "catalog", "modeled", "optimization"]),
        ("studies running", ["study", "run"]),
        ("nonvacuous iid", ["non-vacuous", "i.i.d"]),
        ("你好吗我很好", ["你好吗？我很好"]),
        ("minima hypotheses", ["minimum", "hypothesis"]),
        ("criteria matrices radii", ["criterion", "matrix", "radius"]),
        ("phenomenon axis spectrum", ["Spectra", "axes", "phenomena"]),
        ("vertex corpus", ["vertices", "corpora"]),
        ("epsilon lambdas", ["ε", "Λ"]),
        ("θ", ["theta"]),
        ("<img src", ["img src"]),
    ],
)
def test_what_is_marked(visit, query, marks):
    page = visit("", width=1400)
    page.fill(".md-search__input", query)
    expect(page.locator(".md-search-result__meta")).to_have_text("1 matching document")
    expect(page.locator(".md-search-result mark")).to_have_text(marks)


@pytest.mark.parametrize(
    ("query", "order"),
    [("tie", [3, 2, 1, 0]), ("5%", [6, 5, 4])]
    + [(query, []) for query in ("four", "filled", "minus", "common")],
)
def test_whole_words_and_numbers_come_first(visit, query, order):
    page = visit("", width=1400)
    page.fill(".md-search__input", query)
    expect(page.locator(".md-search-result__meta")).to_contain_text(f"{len(order) or 'No'} match")
    expect(page.locator(".md-search-result p")).to_have_text([SENTENCES[at] for at in order])


def test_a_manual_in_the_last_part_comes_first_from_itself_even_before_a_ledger(visit):
    page = visit("z/", width=1400)
    page.fill(".md-search__input", "everywhere")
    expect(page.locator(".md-search-result h1").first).to_have_text("Manual")
