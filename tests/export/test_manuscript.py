import pytest
from support import block, page

from pacgeo.export.errors import Unexportable
from pacgeo.export.manuscript import Manuscript


@pytest.fixture(scope="module")
def manuscript(awkward):
    return Manuscript(awkward, "en")


def body(manuscript, title):
    return next(leaf.body for leaf in manuscript.leaves if leaf.title.startswith(title))


def words(tag):
    return " ".join(tag.get_text(" ").split())


def tree(headings):
    return [(each.title, tree(each.below)) if each.below else each.title for each in headings]


def test_the_contents_follow_the_navigation_and_the_ledger_closes_them(manuscript):
    deeper = ("Deeper", [("第一 章", ["Proof"])])
    assert tree(manuscript.contents) == [
        "Home & away",
        ("Maths & <more>", [deeper, "Wide"]),
        "Raw",
        "Lab",
        "Ledger",
    ]


def test_what_the_site_hides_is_shown_and_what_only_it_needs_is_not(manuscript):
    home = body(manuscript, "Home")
    shown = "Folded What was hidden. First In the first tab. Second In the second tab. ☑ done ☐ not"
    assert shown in words(home)
    assert not home.select("details, input, label")
    assert [image["alt"] for image in home.select("img")] == ["A photo", "Modern", "Plotted"]
    assert "Tap a number" not in words(home)
    assert "Download" not in words(body(manuscript, "Lab"))
    assert "JupyterLab" not in words(body(manuscript, "Lab"))


def test_an_explorer_is_its_starting_picture(book_of, caplog):
    code = """
from pacgeo.figures import Frame, Slider, canvas, explorer
frame = lambda n: Frame([], {"Square": str(n * n)})
print(explorer(canvas()[1], frame, Slider("Side", [1, 2, 3], start=3), alt="Axes"))
"""
    manuscript = Manuscript(book_of({"docs/index.md": block(code, 'html="on"')}), "en")
    (shown,) = manuscript.leaves[0].body.select(".pg-explorer")
    assert (shown.img["alt"], words(shown)) == ("Axes", "Side 3 Square 9")
    assert b"pg-marks" in manuscript.pictures.files[shown.img["src"]]
    assert caplog.messages == []


def test_only_the_pages_that_lose_something_are_named(awkward, caplog):
    Manuscript(awkward, "en")
    assert [message.replace(" in the export,", "") for message in caplog.messages] == [
        "index.md: an image on another host is only linked",
        "raw.md: what a script draws or writes, such as a chart, is left out",
        "raw.md: a video is left out, or only linked",
        "raw.md: what a frame shows is left out, or only linked",
    ]


def test_raw_html_keeps_its_words(manuscript):
    assert words(body(manuscript, "Raw")).startswith(
        "Raw Centred and red typed Unclosed bold both italic © A block in a span Overhanging Stray "
        "One Two Alone Only a meaning Only a term Head Cell Before Between After In a widget "
        "x Go Nowhere A film"
    )


def test_a_link_leads_into_the_file_or_else_to_the_site(manuscript):
    links = {words(link): link["href"] for link in body(manuscript, "Home").select("a")}
    assert body(manuscript, "第一").find(id=links["the proof"].partition("#")[2]).text == "Proof"
    assert links["an aside"] == "https://example.org/book/aside/#more"
    assert links["the data"] == "https://example.org/book/data.csv"
    assert links["the web"] == "https://example.org/a%20b?q=%E4%B8%AD%7C%E6%96%87&r=100%25"


def test_with_no_site_a_link_to_a_page_left_out_is_its_text(book_of):
    files = {"docs/index.md": "See [b](b.md).", "docs/b.md": "---\nexport: false\n---\nB"}
    (leaf,) = Manuscript(book_of(files), "en").leaves  # and with no tie there is no ledger
    assert (leaf.body.p.text, leaf.body.a) == ("See b.", None)


def test_the_ledger_has_each_value_once_and_leads_to_it(manuscript):
    ledger = body(manuscript, "Ledger")
    assert list(map(words, ledger.select("li"))) == [
        "336 Input",
        "more than a few Holds 336 > 3",
    ]
    assert body(manuscript, "Home").find(id=ledger.a["href"].partition("#")[2]).text == "336"


def test_an_edition_has_its_own_pages_and_a_ledger_in_its_language(book_of):
    code = "from pacgeo.facts import Fact\nm = Fact(336, 'A <paper>')"
    files = {
        "docs/index.md": page("# 书\n\n[336](=m) 个。", code),
        "docs/en/index.md": "---\nlang: en\ntranslates: ../index.md\n---\n"
        + page("# The book\n\n[336](=m) samples.", code),
    }
    book = book_of(files, "site_name: 书\ntheme: {name: material, language: zh}")
    assert tree(Manuscript(book, "zh").contents) == ["书", "数字账本"]
    english = Manuscript(book, "en")
    assert tree(english.contents) == ["The book", "Ledger"]
    assert words(english.leaves[-1].body).endswith("Cited [1] Sources [1] A <paper>")


@pytest.mark.parametrize("translated", [False, True])
def test_export_false_on_the_ledger_leaves_it_out_of_every_edition(book_of, translated):
    files = {
        "docs/index.md": page("# 书\n\n[336](=m) 个。", "m = 336"),
        "docs/en.md": "---\nlang: en\ntranslates: index.md\n---\n"
        + page("# The book\n\n[336](=m) samples.", "m = 336"),
        "docs/ledger.md": "---\nexport: false\n---\n# 账本",
    }
    if translated:
        files["docs/accounts.md"] = "---\nlang: en\ntranslates: ledger.md\n---\n# Accounts"
    book = book_of(files, "site_name: 书\ntheme: {name: material, language: zh}")
    assert tree(Manuscript(book, "zh").contents) == ["书"]
    assert tree(Manuscript(book, "en").contents) == ["The book"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("![a](a.png)", "index.md: cannot read the image a.png"),
        ("---\nexport: false\n---\n", "nav"),
    ],
)
def test_a_book_that_cannot_be_exported_is_told_why(book_of, text, cause):
    with pytest.raises(Unexportable, match=cause):
        Manuscript(book_of({"docs/index.md": text, "docs/a.png": "no picture"}), "en")
