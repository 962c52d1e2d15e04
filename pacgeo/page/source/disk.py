"""From a file on disk to a page's source."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import chardet

from pacgeo.page.source.files import is_notebook
from pacgeo.page.source.notebook import cells, dialect, markdown
from pacgeo.page.source.notebook.conventions import Conventions
from pacgeo.page.source.spans import File, Source, Span, Unreadable

MAX_PAGE_BYTES = 2_000_000
MAX_NOTEBOOK_BYTES = 50_000_000  # with its stored outputs and pasted images

_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_ENCODINGS = [*_UNICODE, "gb18030", "cp1252", "big5", "euc-kr", "shift_jis"]


class Generated(NamedTuple):
    """A page that a plugin made."""

    plugin: str
    content: bytes


def read(path: Path, conventions: Conventions | None = None) -> Source:
    file = read_file(path)
    if not is_notebook(path):
        return Source.of(file)
    source = markdown.of(file, cells.read(file, conventions or Conventions()))
    if len(source.text.encode(errors="replace")) > MAX_PAGE_BYTES:
        raise _too_large(path, "what its cells say", MAX_PAGE_BYTES, "split it")
    return dialect.translated(source)


def read_generated(path: Path, page: Generated) -> Source:
    if len(page.content) > MAX_PAGE_BYTES:
        raise _too_large(path, "the page", MAX_PAGE_BYTES, "split it into several pages")
    return Source.of(replace(decode(path, page.content), generator=page.plugin))


def read_file(path: Path) -> File:
    is_json = path.suffix.lower() == ".ipynb"
    limit = MAX_NOTEBOOK_BYTES if is_json else MAX_PAGE_BYTES
    try:
        with path.open("rb") as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        message = f"cannot read the file ({error.strerror}); restore it"
        raise Unreadable(start_of(path), message) from None
    if len(data) > limit:
        advice = "clear its outputs" if is_json else "split it into several pages"
        raise _too_large(path, "the page", limit, advice)
    return decode(path, data)


def _too_large(path: Path, what: str, limit: int, advice: str) -> Unreadable:
    return Unreadable(start_of(path), f"{what} is over the limit of {limit:,} bytes; {advice}")


def start_of(path: Path) -> Span:
    """Where to report what concerns a whole file."""
    return Source.of(File(path, "")).span(0)


def decode(path: Path, data: bytes) -> File:
    guess = chardet.detect(
        data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1, no_match_encoding="utf-8"
    )
    encoding = ((guess["confidence"] and guess["encoding"]) or "ascii").replace("ascii", "utf-8")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise _undecodable(path, data, error.start) from None
    if "\0" in text:
        raise _undecodable(path, data, data.index(0))
    if encoding in ("UTF-16", "UTF-32"):  # a fix must keep the byte order
        encoding += "-LE" if data[0] == 0xFF else "-BE"
        return File(path, text, encoding, bom=data.removesuffix(text.encode(encoding)))
    return File(path, text, encoding)


def _undecodable(path: Path, data: bytes, at: int) -> Unreadable:
    good = Source.of(File(path, data[:at].decode(errors="replace")))
    message = f"cannot decode byte {data[at]:#04x}, nor tell the file's encoding; save it as UTF-8"
    return Unreadable(good.span(len(good.text)), message)
