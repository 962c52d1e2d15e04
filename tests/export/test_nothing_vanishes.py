"""Each word of a page is in both files, whatever HTML holds it."""

import io
import re
import zipfile

import pytest
from export.random_pages import HOLDERS, LEAVES, STYLES, WORD, Writer
from pypdf import PdfReader
from support import text_of

from pacgeo.export import epub, pdf
from pacgeo.export.manuscript import Manuscript
from pacgeo.export.steps import xhtml

CONFIG = 'site_name: Test\nplugins: [{pacgeo: {allow_untied: ["*"]}}]'


@pytest.fixture(scope="module")
def pages():
    writer = Writer(seed=1)
    return {f"docs/p{number}.md": writer.page() for number in range(10)}


@pytest.fixture(scope="module")
def words(pages):
    return set(WORD.findall("".join(pages.values())))


@pytest.fixture(scope="module")
def manuscript(book_of, pages):
    return Manuscript(book_of(pages, CONFIG), "en")


def test_the_pages_try_every_pattern_and_style(pages):
    written = "".join(pages.values())
    openings = [re.split("[@^&]", pattern)[0] for pattern in LEAVES + HOLDERS]
    assert [each for each in openings + STYLES if each not in written] == []


def test_each_word_is_in_a_valid_epub(manuscript, words, epubcheck):
    made = epub.make(manuscript)
    with zipfile.ZipFile(io.BytesIO(made)) as archive:
        names = [f"book/{leaf.name}.xhtml" for leaf in manuscript.leaves]
        text = "".join(xhtml.parse(archive.read(name).decode()).text for name in names)
    assert set(WORD.findall(text)) == words
    epubcheck(made)


@pytest.mark.usefixtures("quick_printer")
def test_each_word_is_in_the_pdf_at_a_size_to_read(manuscript, words, caplog):
    printed = PdfReader(io.BytesIO(pdf.make(manuscript)))
    text = "".join(text_of(page) for page in printed.pages)
    assert set(WORD.findall("".join(text.split()))) == words
    assert caplog.messages == []
