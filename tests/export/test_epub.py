import io
import zipfile
from xml.etree import ElementTree

import pytest

from pacgeo.export import epub
from pacgeo.export.manuscript import Manuscript
from pacgeo.export.steps import xhtml

TITLE = 'Q&A: <b> "tags" & 中文 \\ </style>'


@pytest.fixture(scope="module")
def made(awkward):
    return epub.make(Manuscript(awkward, "en"))


@pytest.fixture(scope="module")
def files(made):
    with zipfile.ZipFile(io.BytesIO(made)) as archive:
        return {name.removeprefix("book/"): archive.read(name) for name in archive.namelist()}


def test_an_awkward_book_is_valid(made, epubcheck):
    epubcheck(made)


def test_the_metadata_is_the_books(files):
    package = ElementTree.fromstring(files["package.opf"])
    told = [package.findtext(f".//{{*}}{name}") for name in ("title", "creator", "description")]
    assert told == [TITLE, "A. N. O'Nymous", "About <i> & more"]
    assert package.find(".//{*}item[@properties='cover-image']").get("href") == "cover.svg"


def test_a_footnote_is_marked_as_one_and_leads_back(files):
    page = xhtml.parse(files["c1.xhtml"].decode())
    mark = page.find(attrs={"epub:type": "noteref"})
    note = page.find(id=mark["href"].partition("#")[2])
    assert (note["epub:type"], note.text.split(",")[0].strip()) == ("endnote", "A note")
    assert page.find(id=note.a["href"].partition("#")[2]) is mark.parent
