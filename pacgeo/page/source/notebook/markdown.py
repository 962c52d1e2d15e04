"""Cells as one page: Markdown as it is, and code as blocks, as far as their tags let them show."""

import re
from collections.abc import Iterator

from pacgeo.page.source.notebook import dialect
from pacgeo.page.source.notebook.cells import Cell
from pacgeo.page.source.spans import File, Piece, Place, Source

ATTACHMENT = "attachment:"
FOLD = '<details class="pg-cell" markdown="1"><summary>…</summary>'

_FRONT_MATTER = re.compile(r"(?s)---\n[\w-]+:.*\n---\s*")  # which Quarto keeps in a raw cell

_Part = str | list[Piece]  # text that we make up, or the author's own


def of(file: File, cells: list[Cell]) -> Source:
    pieces = [Piece("", Place(file, 0))]
    for number, cell in enumerate(cells):
        parts = _parts(number, cell)
        if not parts:
            continue
        beside = cell.pieces[0].place  # where what we make up is reported
        for part in parts:
            pieces += [Piece(part, beside, verbatim=False)] if isinstance(part, str) else part
            beside = pieces[-1].place
    return Source(file.path, pieces)


def _parts(number: int, cell: Cell) -> list[_Part]:
    if number == 0 and cell.kind != "code" and _FRONT_MATTER.fullmatch(cell.text):
        return [cell.pieces, "\n\n"]  # it counts even where it is removed
    if cell.kind not in ("markdown", "code") or not cell.text.strip():
        return []
    parts = list(_code(number, cell) if cell.kind == "code" else _prose(number, cell))
    if parts and "hide-cell" in cell.tags and "remove-cell" not in cell.tags:
        return _folded(parts)
    return parts


def _folded(parts: list[_Part]) -> list[_Part]:
    return [f"{FOLD}\n\n", *parts, "</details>\n\n"]


def _prose(number: int, cell: Cell) -> Iterator[_Part]:
    if cell.is_removed:
        return
    closing = dialect.closing_tags(cell.text)
    end = f"\n\n{closing}\n\n" if closing else "\n\n"
    if not cell.saved.get("attachments"):
        yield from (cell.pieces, end)
        return
    # Each cell has its own attachments, and most are called image.png. So each name gets the
    # cell's number before it, as in attachment:3/image.png.
    for text, (file, offset), verbatim in cell.pieces:
        for index, part in enumerate(re.split(rf"(?<={ATTACHMENT})(?!\s)", text)):
            yield f"{number}/" if index else ""
            yield [Piece(part, Place(file, offset), verbatim)]
            offset += len(part)
    yield end


def _code(number: int, cell: Cell) -> Iterator[_Part]:
    longest_run = max(map(len, re.findall("`+", cell.text)), default=0)
    ticks = "`" * max(3, longest_run + 1)
    closing = f"{ticks}\n\n" if cell.text.endswith("\n") else f"\n{ticks}\n\n"

    def fence(options: str) -> list[_Part]:
        return [f"{ticks}python{options}\n", cell.pieces, closing]

    shown = not cell.is_removed
    if shown and "hide-input" in cell.tags:
        yield from _folded(fence(' exec="off"'))
        shown = False
    if "skip-execution" not in cell.tags:
        # By its session the kernel's runner finds the cell again.
        options = f' exec="on" html="on" session="{number}"'
        if shown:
            options += ' source="above"'
        yield from fence(options)
    elif shown:
        yield from fence(' exec="off"')
