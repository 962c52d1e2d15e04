"""Under `serve`, each finding is marked at the very text that it is about."""

import re
from html import unescape
from urllib.parse import quote

import pytest
from support import article, command, make_book, notebook_of, page, serving, snapshot, write

from pacgeo.site.live.panel import MAX_ELSEWHERE

CODE = """
from pacgeo import ForAll
m, word = 336, '"><script>alert(1)</script>'
reals = ForAll({"a": (1, 2), "b": (1, 2)})
"""
CONFIG = "markdown_extensions: [pymdownx.snippets, pymdownx.smartsymbols, {toc: {permalink: true}}]"

# Markdown, and part of what the reader then sees, with each mark in ⟦ ⟧.
CASES = {
    "stale": ("Not [335](=m) but [336](=m).", "Not ⟦335⟧ but 336."),
    "broken": ("Some [77](=nope) cats.", "Some ⟦77⟧ cats."),
    "guard": ("It is [**far** too few](=m<3).", "It is ⟦far too few⟧."),
    "equal": ("[250](=), `250`, <!-- 250 -->250 and [250](=).", "250, 250, ⟦250⟧ and 250."),
    "printed": (page("", "print('Of 250 cats')") + "\nOf 250 cats", "cats Of ⟦250⟧ cats"),
    "heading": ("## Of 412 cats", "Of ⟦412⟧ cats"),
    "table": ("| a | b |\n|-|-|\n| [431](=) | 431 |", "431 ⟦431⟧"),
    "list": ("1. Then 55.5% &amp; more", "Then ⟦55.5%⟧ & more"),
    "footnote": ("A[^n] [777](=).\n\n[^n]: Of 777 cats.", "Of ⟦777⟧ cats."),
    "prices": ("From $15 to $25.", "From $⟦15⟧ to $⟦25⟧."),
    "html": ("<div><b>Of</b> 640 cats</div>", "Of ⟦640⟧ cats"),
    "chinese": ("共有\n１２８个，\n不是 [128](=) 个。", "共有⟦１２８⟧个，不是 128 个。"),
    "in-formula": ("So $x=0.37y$.", "x=⟦0.37⟧y"),
    "twice-in-formula": ("So $0.41a+0.41b$, $0.41a+0.41b$.", "⟦0.41⟧a+⟦0.41⟧b, ⟦0.41⟧a+⟦0.41⟧b"),
    "tie-in-formula": ("So $[12](=m//28)+[12](=m)$.", "12+⟦12⟧"),
    "formula": ("$$[(a+b)^2=a^2+b^2](=reals)$$", "⟦(a+b)2=a2+b2⟧"),
    "link": ("See [the 913 cats](index.md).", "See the ⟦913⟧ cats."),
    "alt": ("A ![of 916 cats](data:,) here.", "A ⟦⟧ here."),
    "snippet": ('Of [812](=) cats.\n\n--8<-- "part.md"', "Of 812 cats. Of ⟦812⟧ cats."),
    "第一 章": ("Of 818 cats.", "Of ⟦818⟧ cats."),
    "script": ('A ["><script>alert(2)</script>x](=word).', 'A ⟦">alert(2)x⟧.'),
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    files = {
        f"docs/{name}.md": page(f"# A\n\n{text}", CODE if re.search(r"\(=\w", text) else None)
        for name, (text, _) in CASES.items()
    }
    files |= {
        "docs/index.md": "# Home",
        "docs/listed.md": "Of [914 cats], see [this](gone.md).\n\n[914 cats]: index.md",
        "part.md": "Of 812 cats.",
        "docs/lab.ipynb": notebook_of(page("# Lab", "print('Of 620 cats')") + "\nOf 620 cats"),
        "docs/nowhere.md": page("---\ndescription: '[3](=m)'\n---\n# A", "raise ValueError('<b>')"),
        "docs/zz.md": "# Many\n\n" + "Of 500 cats.\n\n" * (MAX_ELSEWHERE + 1),
    }
    with serving(make_book(tmp_path_factory.mktemp("book"), files, more=CONFIG)) as running:
        running.shows("pg-findings")
        yield running


def seen(html):
    mark = r"<img data-findings[^>]*>|<(\w+) data-findings=[^>]*>(.*?)</\1>"
    text = re.sub(mark, r"⟦\2⟧", article(html), flags=re.DOTALL)
    text = re.sub(r"</(?:p|td)>", " ", text)
    return " ".join(unescape(re.sub(r"<[^>]*>", "", text)).split())


def entries(html):
    """The numbers of those on this page, which have no address until the script gives one."""
    return set(re.findall(r'<a id="pg-entry-(\d+)">', html))


def marks(html):
    return set(" ".join(re.findall(r' data-findings="([\d ]+)"', article(html))).split())


@pytest.mark.parametrize("name", CASES)
def test_a_finding_is_marked_where_it_is(server, name):
    html = server.get(f"/{quote(name)}/")
    expected = CASES[name][1]
    assert expected in seen(html)
    assert seen(html).count("⟦") == expected.count("⟦")
    assert marks(html) == entries(html)


def test_a_notebooks_text_is_marked_and_not_its_output(server):
    assert seen(server.get("/lab/")).endswith("Of 620 cats Of ⟦620⟧ cats")


def test_a_mark_leaves_ids_titles_and_links_alone(server):
    html = server.get("/heading/")
    assert '<h2 id="of-412-cats">' in html
    assert html.count('data-findings="') == article(html).count('data-findings="') == 1
    assert re.search(r'<a href="\.\./">914 cats</a>', server.get("/listed/"))
    assert "data-findings" not in server.get("/search/search_index.json")


def test_what_has_no_place_stays_in_the_list(server):
    html = server.get("/nowhere/")
    assert (len(entries(html)), marks(html)) == (2, set())
    assert (len(entries(server.get("/listed/"))), marks(server.get("/listed/"))) == (2, set())
    assert "ValueError: &lt;b&gt;" in html


def test_every_finding_is_counted_and_leads_to_a_page_that_lists_it(server):
    html = server.get()
    total = int(re.search(r"<summary>(\d+) findings, 0 on this page", html)[1])
    (rest,) = re.findall(r'<a href="/zz/">docs/zz.md: (\d+) more', html)
    others = sum(map(int, re.findall(r"md: (\d+) more</a>", html)))
    assert html.count('<a id="pg-entry-') == MAX_ELSEWHERE == total - others
    assert len(marks(server.get("/zz/"))) == MAX_ELSEWHERE + 1 > int(rest)


def test_an_authors_text_stays_text_in_the_list(server):
    listed = server.get("/script/").partition("</article>")[2]
    assert "&lt;script&gt;alert(1)" in listed
    assert "<script>alert" not in listed


def test_marks_go_with_their_findings_and_are_never_built(tmp_path):
    book = make_book(tmp_path, {"docs/index.md": page("# A\n\nOf [335](=m) cats.", CODE)})
    with serving(book) as server:
        assert "Of ⟦335⟧ cats." in seen(server.shows("pg-findings"))
        write(book, {"docs/index.md": page("# A\n\nOf [336](=m) dogs.", CODE)})
        assert "findings" not in server.shows("dogs")
    assert command("pacgeo build", book).returncode == 0
    assert not [name for name, data in snapshot(book / "site").items() if b"data-findings" in data]
