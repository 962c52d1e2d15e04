"""Python-Markdown drops a row's surplus cells inside a private method, and tells nobody."""

from typing import Any, NamedTuple

from markdown import Markdown

ROW = "pacgeo-row"  # the attribute by which a <tr> gives its index in the list


class TableRow(NamedTuple):
    text: str
    cells: list[str]
    columns: int  # of its table


def watch(md: Markdown) -> list[TableRow]:
    """A list that gains each table row that `md` goes on to build."""
    table: Any = md.parser.blockprocessors["table"]
    build_row, rows = table._build_row, []

    def watched(row: str, parent: Any, columns: list[Any]) -> None:
        rows.append(TableRow(row, table._split_row(row), len(columns)))
        build_row(row, parent, columns)
        parent[-1].set(ROW, str(len(rows) - 1))

    table._build_row = watched
    return rows
