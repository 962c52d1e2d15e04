"""From a file on disk to a page's source."""

import math
import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import CharsetMatch, CharsetMatches, from_bytes

from pacgeo.page.source.files import is_notebook
from pacgeo.page.source.notebook import cells, markdown
from pacgeo.page.source.notebook.conventions import Conventions
from pacgeo.page.source.spans import File, Source, Span, Unreadable

MAX_PAGE_BYTES = 2_000_000
MAX_NOTEBOOK_BYTES = 50_000_000  # with its stored outputs and pasted images

# In order of preference. The last is named only so that Japanese is not taken for GB18030.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb18030", "shift_jis"]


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
    return source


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
    # No threshold and no `best()`: by either, a short page in UTF-8 can pass for something else.
    matches = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    match = min(matches, key=lambda each: _ENCODINGS.index(each.encoding), default=None)
    if match is None or _is_doubtful(match, matches) or "\0" in str(match):
        raise _undecodable(path, data)
    text = str(match)
    encoding = match.encoding
    if encoding in ("utf_16", "utf_32"):  # a fix must keep the byte order
        encoding += "_le" if data[0] == 0xFF else "_be"
    bom = data.removesuffix(text.encode(encoding))
    return File(path, text, encoding, bom)


def _is_doubtful(match: CharsetMatch, matches: CharsetMatches) -> bool:
    """Whether the encoding may be wrong. Big5, Latin-1 and Japanese often decode as GB18030."""
    if match.encoding.startswith("utf"):
        return False
    if match.encoding != "gb18030" or match.chaos >= 1:
        return True
    return any(each.encoding == "shift_jis" and "Hiragana" in each.alphabets for each in matches)


def _undecodable(path: Path, data: bytes) -> Unreadable:
    """An error that points at the first byte that no page in UTF-8 would hold."""
    good = re.split("[\0\udc80-\udcff]", data.decode("utf-8", "surrogateescape"), maxsplit=1)[0]
    bad_byte = data[len(good.encode()) :][:1]
    source = Source.of(File(path, good))
    return Unreadable(
        source.span(len(source.text)),
        f"cannot decode byte 0x{bad_byte.hex()}: the file is not UTF-8, not "
        "UTF-16 with a byte-order mark, and not clearly GB18030; save it as UTF-8",
    )
