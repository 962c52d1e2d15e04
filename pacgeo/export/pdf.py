"""A manuscript as PDF. A browser prints it twice: the first time finds the page numbers."""

import io
import logging
import re
import tempfile
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path

from pypdf import PdfReader, PdfWriter
from pypdf.generic import Destination, Fit, IndirectObject

from pacgeo.book import fonts
from pacgeo.export import chromium, cover, radicals, templates
from pacgeo.export.errors import Unexportable
from pacgeo.export.manuscript import Heading, Manuscript

PASSES = 4

log = logging.getLogger(__name__)


def make(manuscript: Manuscript) -> bytes:
    with tempfile.TemporaryDirectory(prefix="pacgeo-", ignore_cleanup_errors=True) as folder:
        Path(folder, "images").mkdir()
        files = {"math.woff2": fonts.math_font(), **manuscript.pictures.files}
        for name, data in files.items():
            Path(folder, name).write_bytes(data)
        printed = _settled(manuscript, Path(folder, "book.html"))
    return _bound(printed, manuscript)


def _settled(manuscript: Manuscript, page: Path) -> PdfReader:
    """The first printing whose page numbers are those that it quotes."""
    quoted: dict[str, int] = {}
    for _ in range(PASSES):
        page.write_text(_html(manuscript, quoted), "utf-8")
        printed = PdfReader(io.BytesIO(chromium.print_page(page)))
        if not quoted:
            _require_fonts(printed)
            _warn_of_small_type(printed, manuscript)
        found = {name: number + 1 for name, (number, _) in _places(printed).items()}
        if found == quoted:
            return printed
        quoted = found
    raise Unexportable(f"the page numbers still moved after {PASSES} printings")


def _html(manuscript: Manuscript, pages: Mapping[str, int]) -> str:
    return templates.render(
        "print.html",
        manuscript.language,
        book=manuscript.book,
        manuscript=manuscript,
        cover=cover.draw(manuscript.book),
        styles=templates.styles("print.css"),
        facts={"pages": pages, "lettering": "".join(sorted(manuscript.pictures.lettering))},
    )


def _places(printed: PdfReader) -> dict[str, tuple[int, Destination]]:
    """Where each id that a link leads to has come to stand. Pages count from 0."""
    return {
        name.removeprefix("/"): (printed.get_destination_page_number(place) or 0, place)
        for name, place in printed.named_destinations.items()
    }


def _report(printed: PdfReader) -> str:
    """print.js puts what it finds in the title, as that is all it can send out."""
    return (printed.metadata and printed.metadata.title) or ""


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


def _bound(printed: PdfReader, manuscript: Manuscript) -> bytes:
    """With bookmarks and metadata. Chromium's own bookmarks would know nothing of parts."""
    book, places, writer = manuscript.book, _places(printed), PdfWriter(printed, incremental=True)

    def bookmark(headings: Sequence[Heading], parent: IndirectObject | None) -> None:
        for heading in headings:
            if found := places.get(heading.link.partition("#")[2]):
                number, place = found
                mark = writer.add_outline_item(
                    title=heading.title,
                    page_number=number,
                    parent=parent,
                    fit=Fit.xyz(top=place.top),
                    is_open=heading.kind == "part",
                )
                bookmark(heading.below, mark)

    bookmark(manuscript.contents, None)
    radicals.replace_radicals(writer)
    described = {"/Title": book.title, "/Author": book.author, "/Subject": book.description}
    writer.add_metadata({"/Creator": "pacgeo"} | {k: v for k, v in described.items() if v})
    writer.page_mode = "/UseOutlines"
    writer.write(buffer := io.BytesIO())
    return buffer.getvalue()
