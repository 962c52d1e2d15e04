"""A page with its snippets (`--8<-- "file"`) in place, as pieces that stay in their own files."""

import codecs
import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pacgeo.page.source.disk import MAX_PAGE_BYTES, read_file
from pacgeo.page.source.snippet_lines import Includer, TracedLine
from pacgeo.page.source.spans import File, Piece, Source, Unreadable


@dataclass(frozen=True)
class Snippets:
    """How the book sets up pymdownx.snippets."""

    bases: tuple[Path | None, ...]  # where to look; None is the folder of the page
    options: dict[str, Any] = field(default_factory=dict)  # all but `base_path`

    def include(self, source: Source, reading: Callable[[Path], object]) -> Source:
        """The page with its snippets in place. `reading` is told of each file before it is read."""
        if "8<-" not in source.text and not self.options.get("auto_append"):
            return source

        def read(name: str, encoding: str) -> Source:
            path = Path(os.path.abspath(name))
            reading(path)
            if codecs.lookup(encoding).name == "utf-8" and path.is_file():
                return Source.of(read_file(path))
            return Source.of(File(path, path.read_bytes().decode(encoding), encoding))

        bases = [base or source.path.parent for base in self.bases]
        includer = Includer(self.options | {"base_path": bases}, read)
        try:
            lines = includer.expand(source)
        except Unreadable:
            raise
        except Exception as error:
            file, offset = includer.at
            message = f"this snippet cannot be included ({error}); mend it or its name"
            raise Unreadable(Source.of(file).span(offset), message) from None
        whole = Source(source.path, _merged(_joined(lines, source)))
        if len(whole.text) > MAX_PAGE_BYTES:
            message = f"with its snippets, the page is over the limit of {MAX_PAGE_BYTES:,} bytes"
            raise Unreadable(source.span(0), f"{message}; split it")
        return whole


def _joined(lines: list[TracedLine], page: Source) -> Iterator[Piece]:
    # The top of a snippet is never front matter, and must not come to look like it.
    top = page.place(0)
    begins_with_a_snippet = lines and lines[0].pieces[0].place != top
    yield Piece("\n" if begins_with_a_snippet else "", top, verbatim=False)
    for count, line in enumerate(lines, 1):
        yield from line.pieces
        last = line.pieces[-1]
        end = last.end
        is_written = last.verbatim and end.file.text.startswith("\n", end.offset)
        yield Piece("\n" if count < len(lines) else "", end, is_written)


def _merged(pieces: Iterable[Piece]) -> list[Piece]:
    """One piece for each stretch of a file, not for each line."""
    runs: list[list[Piece]] = []
    for piece in pieces:
        last = runs[-1][-1] if runs else None
        if last and last.verbatim and piece.verbatim and last.end == piece.place:
            runs[-1].append(piece)
        elif piece.text or not runs:
            runs.append([piece])
    return [run[0]._replace(text="".join(piece.text for piece in run)) for run in runs]
