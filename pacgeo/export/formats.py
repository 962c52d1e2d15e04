"""What the `pacgeo` command asks for: an edition as a file, or in every format."""

import tempfile
from pathlib import Path

from pacgeo.book.book import Book
from pacgeo.export import epub, pdf
from pacgeo.export.errors import Unexportable
from pacgeo.export.manuscript import Manuscript

MAKERS = {".epub": epub.make, ".pdf": pdf.make}


def write(book: Book, language: str | None, file: Path) -> None:
    """All or nothing: an earlier file stays until the new one is whole."""
    data = MAKERS[file.suffix.lower()](Manuscript(book, _edition(book, language)))
    file = file.resolve()
    file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".pacgeo-", dir=file.parent) as folder:
        (draft := Path(folder, file.name)).write_bytes(data)
        draft.replace(file)


def every_format(book: Book, tag: str) -> dict[str, bytes]:
    """An edition's files, by their suffixes."""
    manuscript = Manuscript(book, tag)
    return {suffix: make(manuscript) for suffix, make in MAKERS.items()}


def _edition(book: Book, language: str | None) -> str:
    for tag in book.editions:
        if language is None or language.lower() == tag.lower():
            return tag
    known = " or ".join(book.editions)
    raise Unexportable(f"the book has no edition in {language!r}; --lang takes {known}")
