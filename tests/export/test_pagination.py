"""Where a PDF's lines and pages end, and on what paper."""

import io
import re

import pytest
from pypdf import PdfReader
from support import text_of

from pacgeo.export import pdf
from pacgeo.export.manuscript import Article, Manuscript

CONFIG = """
site_name: Site
site_url: https://example.org/
plugins: [{pacgeo: {allow_untied: ["*"]}}]
"""
PROSE = "the international representatives communicated understandable reservations " * 30
ROWS = "".join(f"| row{number} |\n" for number in range(60))
FIGURE = "![A dot](dot.svg)\n\n/// caption\nThe caption.\n///"
PAGES = {
    "report.md": "---\ntitle: Report\nauthor: [A, B]\n---\n## Method\n\nText.[^a]\n\n[^a]: Note.",
    "prose.md": PROSE,
    "figure.md": f"Text.[^a]\n\n{FIGURE}\n\n[^a]: A note of several words.",
    "dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="40"></svg>',
    "table.md": f"# Long\n\n| Header |\n|-|\n{ROWS}\n/// caption\nThe caption.\n///",
}

pytestmark = pytest.mark.usefixtures("quick_printer")


@pytest.fixture(scope="module")
def book(book_of):
    return book_of({f"docs/{name}": text for name, text in PAGES.items()}, CONFIG)


def printed(book, name):
    chapters = [each for each in book.chapters if each.address.name == name]
    return PdfReader(io.BytesIO(pdf.make(Article(book, chapters))))


def size(sheet):
    return sheet.mediabox.width, sheet.mediabox.height


def test_a_short_report_is_one_sheet_of_a4(book):
    report = printed(book, "report.md")
    (sheet,) = report.pages
    assert size(sheet) == pytest.approx((595, 842), abs=1)
    text = " ".join(text_of(sheet).split())
    assert "Report A, B https://example.org/report/ Method Text." in text
    assert "Note." in text
    assert "1 / 1" in text
    assert (report.metadata.title, report.metadata.author) == ("Report", "A, B")
    assert report.root_object["/Lang"] == "en"
    assert [mark.title for mark in report.outline[1]] == ["Method"]


@pytest.mark.parametrize(("paper", "expected"), [(None, (420, 595)), ("letter", (612, 792))])
def test_a_book_is_on_a5_unless_told_otherwise_and_gives_its_address(book_of, paper, expected):
    manuscript = Manuscript(book_of({"docs/index.md": "Text."}, CONFIG), "en")
    sheets = PdfReader(io.BytesIO(pdf.make(manuscript, paper))).pages
    assert [size(sheet) for sheet in sheets] == [pytest.approx(expected, abs=1.5)] * 4
    assert "https://example.org/" in text_of(sheets[1])


def test_words_are_divided_at_the_ends_of_lines_and_nowhere_else(book):
    text = text_of(printed(book, "prose.md").pages[0])
    assert re.search(r"[a-z]-\n[a-z]", text)
    assert PROSE.strip() in " ".join(text.replace("-\n", "").split())


def test_a_long_captioned_table_begins_under_its_heading_and_repeats_its_header(book):
    texts = [text_of(sheet) for sheet in printed(book, "table.md").pages]
    assert "row0" in texts[0]
    assert all("Header" in text for text in texts)
    assert re.search(r"row59\s+The caption", texts[-1])


def test_notes_after_a_figure_have_the_width_of_the_page(book):
    (sheet,) = printed(book, "figure.md").pages
    assert "A note of several words." in text_of(sheet)
