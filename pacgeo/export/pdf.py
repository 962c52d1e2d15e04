"""A manuscript as PDF. A browser prints it several times: the first finds the page numbers."""

import io
import logging
import re
import tempfile
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pypdf import PdfReader, PdfWriter
from pypdf.generic import Fit, IndirectObject, NameObject, TextStringObject

from pacgeo.book import fonts
from pacgeo.export import chromium, cover, hyphens, radicals, templates
from pacgeo.export.errors import Unexportable
from pacgeo.export.manuscript import Heading, Leaf, Manuscript
from pacgeo.export.papers import PAPERS, Paper
from pacgeo.export.steps import typography

PASSES = 4

log = logging.getLogger(__name__)


class Place(NamedTuple):
    page: int  # from 0
    top: float  # in points


def make(manuscript: Manuscript, paper: str | None = None) -> bytes:
    """`paper` is a key of `PAPERS`. Without it, a book is on A5 and an article on A4."""
    usual = "a4" if manuscript.is_article else "a5"
    with tempfile.TemporaryDirectory(prefix="pacgeo-", ignore_cleanup_errors=True) as folder:
        Path(folder, "images").mkdir()
        files = {"math.woff2": fonts.math_font(), **manuscript.pictures.files}
        for name, data in files.items():
            Path(folder, name).write_bytes(data)
        printed = _settled(_Press(manuscript, PAPERS[paper or usual], Path(folder, "book.html")))
    return _finished(printed, manuscript)


class _Press:
    """Prints one manuscript on one paper, by way of the file `page`."""

    def __init__(self, manuscript: Manuscript, paper: Paper, page: Path) -> None:
        self.manuscript, self.paper, self._page = manuscript, paper, page
        self.leaves = [
            replace(leaf, body=hyphens.hyphenated(leaf.body, leaf.language))
            for leaf in manuscript.leaves
        ]
        for leaf in self.leaves:
            typography.bind(leaf.body)
        self._cover = "" if manuscript.is_article else cover.draw(manuscript.book)

    def print(self, quoted: Mapping[str, int]) -> PdfReader:
        """`quoted` has the page numbers that the contents and the ledger are to show, by id."""
        facts = {
            "pages": quoted,
            "lettering": "".join(sorted(self.manuscript.pictures.lettering)),
            "textHeight": self.paper.text_height,
        }
        html = templates.render(
            "print.html",
            self.manuscript.language,
            book=self.manuscript.book,
            manuscript=self.manuscript,
            leaves=self.leaves,
            paper=self.paper,
            cover=self._cover,
            styles=templates.styles("print.css"),
            facts=facts,
        )
        self._page.write_text(html, "utf-8")
        return PdfReader(io.BytesIO(chromium.print_page(self._page)))


def _settled(press: _Press) -> PdfReader:
    """The first printing whose page numbers are those that it quotes."""
    printed = press.print(quoted={})
    _require_fonts(printed)
    _warn_of_small_type(printed, press.manuscript)
    if press.manuscript.is_article and not any(map(_quotes_pages, press.leaves)):
        return printed
    # Numbers take room, so quoting them may move what they point at.
    for _ in range(PASSES - 1):
        quoted = _page_numbers(printed)
        printed = press.print(quoted)
        if _page_numbers(printed) == quoted:
            return printed
    raise Unexportable(f"the page numbers still moved after {PASSES} printings")


def _quotes_pages(leaf: Leaf) -> bool:
    return leaf.body.select_one(".pg-entry") is not None


def _page_numbers(printed: PdfReader) -> dict[str, int]:
    return {name: place.page + 1 for name, place in _places(printed).items()}


def _places(printed: PdfReader) -> dict[str, Place]:
    """Where each id that a link leads to has come to stand."""
    return {
        name.removeprefix("/"): Place(
            printed.get_destination_page_number(place) or 0, float(place.top or 0)
        )
        for name, place in printed.named_destinations.items()
    }


def _report(printed: PdfReader) -> str:
    """What print.js found, such as `found 20013 c3:table`: missing characters, then small type.

    It comes in the title, which is all that a script can send out with a PDF.
    """
    metadata = printed.metadata
    return metadata.title if metadata and metadata.title else ""


def _warn_of_small_type(printed: PdfReader, manuscript: Manuscript) -> None:
    for leaf, kind in re.findall(r"(c\d+):(table|formula|block)", _report(printed)):
        log.warning(
            "%s: in the PDF, a %s is set too small to read; make it narrower",
            manuscript.sources[leaf],
            kind,
        )


def _require_fonts(printed: PdfReader) -> None:
    missing = [chr(int(code)) for code in _report(printed).split() if code.isdecimal()]
    if letters := [char for char in missing if char.isalpha()]:
        raise Unexportable(
            f"this machine has no font for {_named(letters)}; install one, such as a Noto font "
            "for that script (fonts-noto-cjk for Chinese, on Debian and Ubuntu)"
        )
    if missing:
        log.warning("the PDF lacks %s; install a font that has it", _named(missing))


def _named(chars: Sequence[str]) -> str:
    others = f" and {len(chars) - 1} more" if len(chars) > 1 else ""
    return f"{chars[0]} ({unicodedata.name(chars[0], 'unnamed')}){others}"


def _finished(printed: PdfReader, manuscript: Manuscript) -> bytes:
    """The PDF with bookmarks and metadata. Chromium's own bookmarks would know nothing of parts."""
    book = manuscript.book
    places = _places(printed)
    writer = PdfWriter(printed, incremental=True)

    def bookmark(headings: Sequence[Heading], parent: IndirectObject | None) -> None:
        for heading in headings:
            if place := places.get(heading.link.partition("#")[2]):
                mark = writer.add_outline_item(
                    title=heading.title,
                    page_number=place.page,
                    parent=parent,
                    fit=Fit.xyz(top=place.top),
                    is_open=heading.kind == "part" or manuscript.is_article,
                )
                bookmark(heading.below, mark)

    bookmark(manuscript.contents, None)
    radicals.replace_radicals(writer)
    described = {"/Title": book.title, "/Author": book.author, "/Subject": book.description}
    known = {key: text for key, text in described.items() if text}
    writer.add_metadata({"/Creator": "pacgeo", **known})
    writer.root_object[NameObject("/Lang")] = TextStringObject(manuscript.language)
    if not manuscript.is_article:
        writer.page_mode = "/UseOutlines"
    buffer = io.BytesIO()
    writer.write(buffer)
    return buffer.getvalue()
