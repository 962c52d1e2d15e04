"""A notebook's cells, whose characters remember their place in the file."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from pacgeo.page.source.notebook import implied
from pacgeo.page.source.notebook.conventions import Conventions
from pacgeo.page.source.spans import Edit, File, Piece, Place, Source, Unreadable, apply_edits

# A string of JSON. With a colon after it, it is a key.
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"(?P<colon>\s*:)?')
# Within a string: one escape, taking a pair of surrogates as one, or a run of plain text.
_RUN = re.compile(r'(?P<escape>\\ud[89ab]..\\ud[c-f]..|\\u....|\\.)|[^"\\]+', re.IGNORECASE)
_JUPYTEXT_HEADER = re.compile(r"(?ms)\A.{0,99}?---\r?$.*?---\r?$")


@dataclass(frozen=True)
class Cell:
    saved: dict[str, Any]  # as nbformat has it
    pieces: list[Piece]
    tags: Collection[str]

    @property
    def kind(self) -> str:
        return str(self.saved["cell_type"])

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)

    @property
    def is_removed(self) -> bool:
        """Whether what the author typed in it must not be published."""
        return "remove-cell" in self.tags or "remove-input" in self.tags


def read(file: File, conventions: Conventions) -> list[Cell]:
    advice = "open the notebook in Jupyter and save it again"
    try:
        saved = _of_json(file) if file.is_json else _of_jupytext(file)
        cells = [Cell(cell, pieces, _tags(file, cell, pieces)) for cell, pieces in saved]
        defaults = implied.quarto_defaults(cells[0].text) if cells else {}
        return [_with_all_tags(cell, conventions, defaults) for cell in cells]
    except Unreadable:
        raise
    except json.JSONDecodeError as error:
        at, message = error.pos, f"invalid JSON ({error.msg}); {advice}"
    except Exception:  # jupytext raises what its parsers do
        at, message = 0, f"this is not a notebook in format 4, or in one of jupytext's; {advice}"
    raise Unreadable(Source.of(file).span(at), message)


def _with_all_tags(cell: Cell, conventions: Conventions, defaults: Mapping[str, Any]) -> Cell:
    tags = [*cell.tags, *implied.tags(cell.saved, cell.text, defaults)]
    return replace(cell, tags=conventions.tags(tags, cell.kind))


def survive(file: File, edits: list[Edit]) -> bool:
    """Whether `edits` change nothing of a notebook but the text of its Markdown cells."""

    def rest(text: str) -> list[object]:
        return [
            (cell.kind, cell.tags, "" if cell.kind == "markdown" else cell.text)
            for cell in read(File(file.path, text), Conventions())
        ]

    try:
        return rest(file.text) == rest(apply_edits(file.text, edits))
    except Unreadable:
        return False


def _tags(file: File, cell: dict[str, Any], pieces: list[Piece]) -> list[str]:
    """The cell's tags. Unreadable ones are refused, since they may mean to keep it private."""
    metadata = cell.get("metadata", {})
    tags = metadata.get("tags", [])
    garbled = metadata.get("incorrectly_encoded_metadata", "")
    if isinstance(tags, list) and "tags" not in garbled:
        return tags
    span = Source(file.path, [*pieces, Piece("", Place(file, 0))]).span(0)
    message = 'this cell\'s tags cannot be read; write them as a list, such as ["remove-cell"]'
    raise Unreadable(span, message)


def _of_json(file: File) -> Iterator[tuple[dict[str, Any], list[Piece]]]:
    cells = json.loads(file.text)["cells"]
    # The same JSON, with each string replaced by its offset, tells where the cells' lines are.
    offsets = _STRING.sub(_key_or_offset, file.text)
    for cell, twin in zip(cells, json.loads(offsets)["cells"], strict=True):
        lines = [twin["source"]] if isinstance(twin["source"], str) else twin["source"]
        yield cell, [piece for offset in lines for piece in _string_at(file, offset)]


def _key_or_offset(string: re.Match[str]) -> str:
    return string[0] if string["colon"] else f'"{string.start()}"'


def _string_at(file: File, offset: object) -> Iterator[Piece]:
    """The pieces of the JSON string that begins at `offset`."""
    string = _STRING.match(file.text, int(offset)) if isinstance(offset, str) else None
    if not string:
        raise TypeError
    for run in _RUN.finditer(file.text, *string.span()):
        if run["escape"]:
            yield Piece(json.loads(f'"{run[0]}"').replace("\r", " "), Place(file, run.start()))
            yield Piece("", Place(file, run.end()))  # an escape is longer than what it stands for
        else:
            yield Piece(run[0], Place(file, run.start()))


def _of_jupytext(file: File) -> Iterator[tuple[dict[str, Any], list[Piece]]]:
    """jupytext gives no places, so each line of a cell is sought in the file, in order.

    It is a whole line there, perhaps after a comment's mark.
    """
    import jupytext  # slow to import

    header = _JUPYTEXT_HEADER.search(file.text)
    at = header.end() if header else 0
    for cell in jupytext.reads(file.text, fmt=file.path.suffix.lower()).cells:
        pieces = []
        for line in cell.source.split("\n"):
            found = re.compile(rf"(?m)^(?:# ?)?({re.escape(line)})\r?$").search(file.text, at)
            start = found.start(1) if found else at
            pieces.append(Piece(f"{line}\n", Place(file, start), verbatim=bool(found)))
            if found and line:
                at = found.end()
        yield cell, pieces
