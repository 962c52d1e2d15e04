"""pymdownx.snippets works on bare lines. Here it is given lines that remember where they stand.

So its own code decides what is included, and each character can still be traced to its file.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, cast

from markdown import Markdown
from markdown.preprocessors import Preprocessor
from pymdownx.snippets import SnippetExtension, SnippetPreprocessor

from pacgeo.page.source.spans import Piece, Place, Source

APPENDED = "<!-- auto_append is done -->"


class TracedLine(str):
    """Keeps its pieces through what the extension does to a line: cut, join, indent, unescape."""

    pieces: list[Piece]

    def __new__(cls, pieces: Iterable[Piece]) -> "TracedLine":
        pieces = list(pieces)
        line = super().__new__(cls, "".join(piece.text for piece in pieces))
        line.pieces = pieces
        return line

    def cut(self, start: int, end: int) -> "TracedLine":
        place = self.pieces[0].place
        return TracedLine(Source(place.file.path, self.pieces).cut(start, end))

    def __add__(self, after: Any) -> "TracedLine":
        return TracedLine([*self.pieces, *after.pieces])

    def __radd__(self, indent: str) -> "TracedLine":
        if not indent:
            return self
        return TracedLine([Piece(indent, self.pieces[0].place, False), *self.pieces])

    def replace(self, old: str, new: str, count: Any = -1) -> "TracedLine":
        at = self.index(old)  # the extension only ever drops the ; of an escape
        return self.cut(0, at) + self.cut(at + len(old), len(self))


def lines_of(source: Source) -> list[TracedLine]:
    return [TracedLine(source.cut(*line.span())) for line in re.finditer(r"(?m)^.*", source.text)]


class _SectionMarker:
    def __init__(self, match: re.Match[str], line: TracedLine) -> None:
        self._match, self._line = match, line

    def group(self, name: str) -> TracedLine:
        return self._line.cut(*self._match.span(name))


class Includer(SnippetPreprocessor):  # type: ignore[misc]
    """The extension, on traced lines. `at` is the latest line, which is to blame if it raises."""

    at: Place

    def __init__(self, options: Mapping[str, Any], read: Callable[[str, str], Source]) -> None:
        super().__init__(SnippetExtension(**options).getConfigs(), Markdown())
        self._read = read

    def expand(self, source: Source) -> list[TracedLine]:
        self.at = source.place(len(source.text))
        lines: list[Any] = lines_of(source)
        return list(self._traced(self.run(lines)))

    def parse_snippets(self, lines: Iterable[str], *more: Any, **options: Any) -> Any:
        return super().parse_snippets(self._followed(list(self._traced(lines))), *more, **options)

    def get_snippet_path(self, path: str) -> Any:
        """A directory is a fault, though the extension may skip it as it does a missing file."""
        found = super().get_snippet_path(path)
        if not found and any(Path(base, path).is_dir() for base in self.base_path):
            raise IsADirectoryError(f"{path} is a directory")
        return found

    def read_lines(self, path: str) -> list[TracedLine]:
        source = self._read(path, self.encoding)
        return lines_of(source) if source.text else []

    def match_section(self, line: str) -> Any:
        match = super().match_section(line)
        return _SectionMarker(match, line) if match and isinstance(line, TracedLine) else match

    def dedent(self, lines: list[str]) -> list[str]:
        pairs = zip(self._traced(lines), super().dedent(lines), strict=False)
        return [old.cut(len(old) - len(new), len(old)) for old, new in pairs] or [""]

    def _followed(self, lines: list[TracedLine]) -> Iterator[TracedLine]:
        for line in lines:
            self.at = line.pieces[0].place
            yield line

    def _traced(self, lines: Iterable[str]) -> Iterator[TracedLine]:
        """A line that the extension made up or downloaded is placed where it was asked for."""
        for line in lines:
            if isinstance(line, TracedLine):
                yield line
            else:
                yield TracedLine([Piece(line, self.at, False)])


def escaped(text: str) -> str:
    """Text that the extension turns back into `text`."""

    def escape(line: re.Match[str]) -> str:
        whole = line[0]
        for pattern in SnippetPreprocessor.RE_ALL_SNIPPETS, SnippetPreprocessor.RE_SNIPPET_SECTION:
            if notation := pattern.match(whole):
                at = notation.start("escape")
                return f"{whole[:at]};{whole[at:]}"
        return whole

    return re.sub(r"(?m)^.*8<-.*", escape, text)


class AppendOnce(Preprocessor):
    """Holds `auto_append` back from a text that ends in `APPENDED`, and drops that line."""

    def __init__(self, md: Markdown) -> None:
        self._snippets = cast(Any, md.preprocessors["snippet"])
        self._files = self._snippets.auto_append

    def run(self, lines: list[str]) -> list[str]:
        self._snippets.auto_append = [] if APPENDED in lines else self._files
        return [line for line in lines if line != APPENDED]
