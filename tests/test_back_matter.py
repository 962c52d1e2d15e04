"""The book's references and its notebooks, and what its pages say in print."""

import json
import re
import unicodedata

import pytest
from support import REPOSITORY

EDITIONS = {
    "docs/references.md": ["docs/index.md", "docs/essays/*.md", "story/*.md"],
    "docs/en/references.md": ["docs/en/index.md", "docs/en/essays/*.md", "docs/en/story/*.md"],
}
LINK = re.compile(r"\[([^\[\]]+)\]\(([^()]*references\.md)#([\w-]+)\)")
# A surname, perhaps "et al.", then a year in or before a closing bracket.
CITATION = re.compile(r"[A-Z][a-zé]+(?: 等| et al\.)?(?:[（，]|,? \(?)(?:19|20)\d\d[)）;；]")
NOTEBOOKS = ["docs/lab/headlines.ipynb", "docs/en/lab/headlines.ipynb"]


def shown(notebook, kind):
    """The cells of this kind that a reader gets, on the page or in the download."""
    return [
        "".join(cell["source"])
        for cell in json.loads((REPOSITORY / notebook).read_text("utf-8"))["cells"]
        if cell["cell_type"] == kind and "remove-cell" not in cell["metadata"].get("tags", [])
    ]


def entries(references):
    """Each entry's authors and year, by its anchor."""
    lines = re.findall(r"^- \*\*(.+?)\*\*\{#(.+?)\}", read(REPOSITORY / references), re.MULTILINE)
    return {anchor: heading for heading, anchor in lines}


def pages(references):
    return [path for pattern in EDITIONS[references] for path in REPOSITORY.glob(pattern)]


def read(path):
    return re.sub(r"```.*?```", "", path.read_text("utf-8"), flags=re.DOTALL)


@pytest.mark.parametrize("references", EDITIONS)
def test_every_citation_links_to_the_entry_that_it_names(references):
    known = entries(references)
    for path in pages(references):
        assert CITATION.findall(LINK.sub("", read(path))) == [], path
        for text, target, anchor in LINK.findall(read(path)):
            assert (path.parent / target).resolve() == REPOSITORY / references, (path, text)
            named = re.findall(r"[A-Z][a-zé]+|\d{4}", text)
            assert [word for word in named if word not in known[anchor]] == [], (path, text)


@pytest.mark.parametrize("references", EDITIONS)
def test_every_entry_is_cited(references):
    cited = {anchor for path in pages(references) for *_, anchor in LINK.findall(read(path))}
    assert cited == entries(references).keys()


def test_both_editions_list_the_same_works_under_surname_and_year():
    chinese, english = map(entries, EDITIONS)
    assert list(chinese) == list(english)
    for anchor, heading in english.items():
        plain = unicodedata.normalize("NFD", heading).encode("ascii", "ignore").decode()
        assert anchor == "-".join(re.match(r"([\w-]+).*\((\d{4})\)", plain).groups()).lower()


@pytest.mark.parametrize("number", range(1, len(shown(NOTEBOOKS[0], "code")) - 1))
def test_a_notebook_cell_needs_only_the_imports_and_agrees_in_both_editions(number, capsys):
    """The last cell only declares a formula, and prints nothing."""
    printed = []
    for notebook in NOTEBOOKS:
        cells = shown(notebook, "code")
        exec(f"{cells[0]}\n{cells[number]}", {})
        printed.append(re.findall(r"\d+(?:\.\d+)?", capsys.readouterr().out))
    assert printed[0] == printed[1] != []


def test_the_english_notebook_is_whole_and_shows_no_chinese_or_front_matter():
    chinese, english = NOTEBOOKS
    for kind in ("markdown", "code", "raw"):
        assert len(shown(english, kind)) == len(shown(chinese, kind))
        assert re.findall(r"[一-鿿，：]|translates:", "".join(shown(english, kind))) == []


@pytest.mark.parametrize("references", EDITIONS)
def test_print_speaks_of_nothing_that_only_the_site_has(references):
    for path in [*pages(references), REPOSITORY / references]:
        printed = re.sub(r".+\n\{ \.site-only \}", "", read(path))
        assert re.findall(r"(?i)slider|download|ledger|滑块|下载|账本", printed) == [], path
