import io
import re

import matplotlib
import pytest
from pypdf import PdfReader
from support import text_of, write

from pacgeo.export import pdf
from pacgeo.export.errors import Unexportable
from pacgeo.export.manuscript import Manuscript

RIGHT_MARGIN = (148 - 18) / 25.4 * 72  # points

pytestmark = pytest.mark.usefixtures("quick_printer")


@pytest.fixture(scope="module")
def printed(awkward):
    return PdfReader(io.BytesIO(pdf.make(Manuscript(awkward, "en"))))


@pytest.fixture(scope="module")
def texts(printed):
    return [" ".join(text_of(page).split()) for page in printed.pages]


def test_contents_bookmarks_and_page_numbers_agree(printed, texts):
    marks = [mark for mark in printed.outline if not isinstance(mark, list)]
    assert [mark.title for mark in marks] == [
        "Home & away",
        "Maths & <more>",
        "Raw",
        "Lab",
        "Ledger",
    ]
    for mark in marks:
        index = printed.get_destination_page_number(mark)
        assert mark.title in texts[index]
        assert f"{mark.title} {index + 1}" in texts[2]
    assert str(len(texts)) in texts[-1]
    assert re.search(r"336 Input ?4", texts[-1])  # the ledger gives a number's page


def test_the_title_stays_text(printed, texts, awkward):
    assert (printed.metadata.title, printed.metadata.author) == (awkward.title, awkward.author)
    assert all("</style>" in texts[index] for index in (0, 1, 3))  # cover, title page and foot


def test_chinese_is_copied_as_characters_and_not_as_radicals(texts):
    assert "一二人长民门韦页风飞" in "".join(texts).replace(" ", "")


def test_each_picture_is_on_its_captions_page(printed, texts):
    captioned = [index for index, text in enumerate(texts) if "The caption of" in text]
    assert [len(printed.pages[index].images) for index in captioned] == [1] * 4


def test_what_is_too_wide_fits_and_shrinks_nothing_else(printed, texts):
    for last in ("unbroken", "displayed", "inline", "Rightmost", "Overhanging"):
        assert last in " ".join(texts)
    ends = [float(link.get_object()["/Rect"][2]) for link in printed.pages[2].annotations]
    assert max(ends) == pytest.approx(RIGHT_MARGIN, abs=2)


def test_what_is_shrunk_past_reading_is_named_with_its_page(book_of, caplog):
    def table(columns):
        return f"<table><tr>{'<td>Column' * columns}</table>"

    files = {"docs/index.md": table(9), "docs/wide.md": table(30)}
    pdf.make(Manuscript(book_of(files), "en"))
    assert caplog.messages == [
        "wide.md: in the PDF, a table is set too small to read; make it narrower"
    ]


def test_every_font_is_embedded(printed):
    for page in printed.pages:
        embedded, unembedded = page._get_fonts()
        assert embedded
        assert not unembedded


def test_a_script_with_no_font_is_named(book_of, monkeypatch, tmp_path):
    latin = f"<fontconfig><dir>{matplotlib.get_data_path()}/fonts/ttf</dir></fontconfig>"
    monkeypatch.setenv(
        "FONTCONFIG_FILE", str(write(tmp_path, {"fonts.conf": latin}) / "fonts.conf")
    )
    manuscript = Manuscript(book_of({"docs/index.md": "Café ε 孔乙己"}), "en")
    with pytest.raises(Unexportable, match=r"no font for 孔 .* and 2 more"):
        pdf.make(manuscript)
