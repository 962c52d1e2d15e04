"""A page's text, and spans of it. Lines and columns are derived here and nowhere else."""

import contextlib
import json
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple


class Edit(NamedTuple):
    """Replace `text[start:end]`."""

    start: int
    end: int
    replacement: str


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """`text` with non-overlapping edits made."""
    parts, position = [], 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        parts += [text[position : edit.start], edit.replacement]
        position = edit.end
    return "".join([*parts, text[position:]])


@dataclass(frozen=True)
class File:
    """A file as it was saved, with enough to write it back byte for byte."""

    path: Path
    saved: str  # with its own line ends
    encoding: str = "utf-8"
    bom: bytes = b""
    generator: str = ""  # the plugin that made it, if it is on no disk

    @cached_property
    def text(self) -> str:
        return re.sub(r"\r\n?", "\n", self.saved)

    @property
    def is_json(self) -> bool:
        return self.path.suffix.lower() == ".ipynb"

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(end.end() for end in re.finditer("\n", self.text))]

    def spelt(self, text: str) -> str:
        """A page's `text` as this file holds it, which in a notebook's JSON is escaped."""
        return json.dumps(text, ensure_ascii=False)[1:-1] if self.is_json else text

    def rewritten(self, edits: Iterable[Edit] = ()) -> bytes:
        """The file's bytes after `edits` to `text`."""
        starts = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", self.saved))]

        def saved(offset: int) -> int:
            place = Place(self, offset)
            return starts[place.line - 1] + place.column - 1

        moved = [Edit(saved(start), saved(end), new) for start, end, new in edits]
        return self.bom + apply_edits(self.saved, moved).encode(self.encoding)


class Place(NamedTuple):
    """A character of a file's `text`. Lines and columns count from 1."""

    file: File
    offset: int

    @property
    def line(self) -> int:
        return bisect_right(self.file.line_starts, self.offset)

    @property
    def column(self) -> int:
        return self.offset - self.file.line_starts[self.line - 1] + 1

    @property
    def whole_line(self) -> str:
        text = self.file.text
        start = self.file.line_starts[self.line - 1]
        end = text.find("\n", start)
        return text[start:] if end < 0 else text[start:end]


class Piece(NamedTuple):
    """Text that stands at `place`, or that we made up there if it is not `verbatim`."""

    text: str
    place: Place
    verbatim: bool = True

    @property
    def end(self) -> Place:
        if not self.verbatim:
            return self.place
        return Place(self.place.file, self.place.offset + len(self.text))


class Source:
    """A page's Markdown, joined from pieces that remember where they stand."""

    def __init__(self, path: Path, pieces: Iterable[Piece]) -> None:
        self.path, self.pieces = path, list(pieces)
        self.text = "".join(piece.text for piece in self.pieces)
        self._starts = [0]
        for piece in self.pieces[:-1]:
            self._starts.append(self._starts[-1] + len(piece.text))

    @classmethod
    def of(cls, file: File) -> "Source":
        return cls(file.path, [Piece(file.text, Place(file, 0))])

    def place(self, offset: int) -> Place:
        index = bisect_right(self._starts, offset) - 1
        text, start, verbatim = self.pieces[index]
        if not verbatim:
            return start
        within = min(offset - self._starts[index], len(text))
        return Place(start.file, start.offset + within)

    def place_after(self, offset: int) -> Place:
        """Just past the character before `offset`, though the next may stand elsewhere."""
        index = bisect_left(self._starts, offset)
        begins_a_piece = index < len(self._starts) and self._starts[index] == offset
        if begins_a_piece and not self.pieces[index].text:
            return self.pieces[index].place  # which marks the end of an escape
        file, last = self.place(offset - 1)
        return Place(file, last + 1)

    def span(self, start: int, length: int = 0) -> "Span":
        return Span(self, start, start + length)

    def cut(self, start: int, end: int) -> list[Piece]:
        """The pieces of `text[start:end]`: at least one, so that even no text has a place."""
        first = bisect_right(self._starts, start) - 1
        after_last = max(first + 1, bisect_left(self._starts, end))
        pieces = []
        for index in range(first, after_last):
            piece, piece_start = self.pieces[index], self._starts[index]
            begin = max(start, piece_start)
            text = piece.text[begin - piece_start : end - piece_start]
            pieces.append(Piece(text, self.place(begin), piece.verbatim))
        return pieces

    def edited(self, edits: Iterable[Edit]) -> "Source":
        """The same page with some text made up anew. All the rest keeps its places."""
        pieces, done = [], 0
        for start, end, text in sorted(edits):
            pieces += [*self.cut(done, start), Piece(text, self.place(start), verbatim=False)]
            done = end
        return Source(self.path, [*pieces, *self.cut(done, len(self.text))]) if pieces else self

    def line_at(self, offset: int) -> int:
        """The offset's line in `text`, which is also its file's line if nothing is included."""
        return Place(self._as_one_file, offset).line

    def line_start(self, line: int) -> Place:
        """Where that line of `text` was written."""
        starts = self._as_one_file.line_starts
        nearest_line = min(max(line, 1), len(starts))
        return self.place(starts[nearest_line - 1])

    @cached_property
    def _as_one_file(self) -> File:
        return File(self.path, self.text)


@dataclass(frozen=True, slots=True)
class Span:
    """`source.text[start:end]`."""

    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def place(self) -> Place:
        return self.source.place(self.start)

    def is_written_as(self, text: str) -> bool:
        """Whether it begins with `text` itself, and no backslash or entity says "show this"."""
        escaped = self.source.text.endswith("\\", 0, self.start)
        return self.text.startswith(text) and not escaped

    @property
    def extent(self) -> tuple[int, int] | None:
        """Its start and end in its file, if it stands there in one piece and can be replaced."""
        file, start = self.place
        if not all(each.verbatim for each in self.source.cut(self.start, self.end)):
            return None
        if not (file.is_json and self.text):
            is_there = file.text.startswith(self.text, start)
            return (start, start + len(self.text)) if is_there else None
        # In a notebook's JSON, escapes make the text longer than it reads.
        end = self.source.place_after(self.end).offset
        with contextlib.suppress(ValueError):  # if it runs on into the next of a cell's lines
            if json.loads(f'"{file.text[start:end]}"') == self.text:
                return start, end
        return None

    def replaced_by(self, text: str) -> Edit:
        """The edit to its file. It must have an `extent`."""
        assert self.extent
        return Edit(*self.extent, self.place.file.spelt(text))


class Unreadable(Exception):
    """The file cannot be taken as a page at all."""

    def __init__(self, span: Span, message: str) -> None:
        super().__init__(message)
        self.span = span
