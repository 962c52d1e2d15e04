"""Bold marks the best of a table's column or row, and a fix would not move it."""

import re
from fractions import Fraction

from pacgeo.notation.numerals import numerals, quantities
from pacgeo.page.source.spans import Span
from pacgeo.page.tables import Cell
from pacgeo.provenance.values import Number
from pacgeo.run.outcome import Outcome

_BOLD = re.compile(r"\*\*|(?<!\w)__|<(?:b|strong)>|\\(?:math|text)bf\b")
_TAIL = re.compile(r"\]\(=.*")


class Rankings:
    def __init__(self, outcome: Outcome, cells: dict[int, Cell]) -> None:
        self._new: dict[Span, Fraction] = {}  # the value of each cell's first tie
        for index, (grid, row, column) in cells.items():
            value = getattr(outcome.evaluations.get(index), "value", None)
            if isinstance(value, Number):
                self._new.setdefault(grid[row][column], value.amount)

    def would_change(self, cell: Cell) -> bool:
        """Whether a bold cell in line with this one would no longer be the greatest or least."""
        return any(map(self._is_upset, cell.lines))

    def _is_upset(self, line: list[Span]) -> bool:
        old = {cell: number for cell in line if (number := _printed(cell)) is not None}
        new = {cell: self._new.get(cell, number) for cell, number in old.items()}
        bold = [cell for cell in old if _BOLD.search(cell.text)]
        for best in (max, min):
            if bold and all(old[cell] == best(old.values()) for cell in bold):
                return all(new[cell] != best(new.values()) for cell in bold)
        return False


def _printed(cell: Span) -> Fraction | None:
    """The number with which a cell begins."""
    text = numerals.narrow(_TAIL.sub("", _BOLD.sub("", cell.text))).strip(" []{}$*")
    quantity = quantities.parse(text) or quantities.parse(text.partition(" ")[0])
    return quantity.value if quantity else None
