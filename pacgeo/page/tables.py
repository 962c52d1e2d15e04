"""A page's Markdown tables as grids of cells, read from its source."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pacgeo.page.scan import Page
from pacgeo.page.source.spans import Edit, Span, apply_edits

_TABLE = re.compile(r"(?m)^.*\|.*\n(?=.*-)[> \t]*[|:-][|: \t-]*(?:\n.*\|.*)+")
_CELL = re.compile(r"(?:\\.|`[^`\n]*`|[^|\n])+")

Grid = list[list[Span]]  # by row, with the header first


class Cell(NamedTuple):
    grid: Grid
    row: int
    column: int

    @property
    def headings(self) -> list[Span]:
        """The head of its column, and the first cell of its row."""
        own = self.grid[self.row][self.column]
        heads = [*self.grid[0][self.column : self.column + 1], self.grid[self.row][0]]
        return [each for each in heads if each != own]

    @property
    def lines(self) -> list[list[Span]]:
        """The cells of its column, and those of its row."""
        column = [row[self.column] for row in self.grid[1:] if self.column < len(row)]
        return [column, self.grid[self.row]]


def cells_of_ties(page: Page) -> dict[int, Cell]:
    """The cell in which each tie stands, if it does."""
    ties = sorted(page.ties.items(), key=lambda each: -each[1].span.start)
    found = {}
    for grid in _grids(page):
        for row, cells in enumerate(grid):
            for column, cell in enumerate(cells):
                while ties and ties[-1][1].span.start < cell.end:
                    index, tie = ties.pop()
                    if tie.span.start >= cell.start:
                        found[index] = Cell(grid, row, column)
    return found


def _grids(page: Page) -> Iterator[Grid]:
    tails = [(tie.close, tie.span.end) for tie in page.ties.values()]  # which may have bars
    text = apply_edits(page.source.text, [Edit(a, b, "]" * (b - a)) for a, b in tails])
    for table in _TABLE.finditer(text):
        header, _rule, *body = re.compile(r"(?m)^[> \t]*(.*\S)").finditer(text, *table.span())
        rows = (_CELL.finditer(text, *line.span(1)) for line in (header, *body))
        yield [[Span(page.source, *cell.span()) for cell in row] for row in rows]
