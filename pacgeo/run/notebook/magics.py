"""A notebook's cell as plain Python, so that no magic stops the tracing of its statements."""

import ast
import re
from collections.abc import Callable

# These run the author's code in the notebook's own namespace. `%timeit` keeps nothing.
_WRAPPER = "(?:time|prun)"
_CELL_MAGIC = re.compile(r"\s*%%(\w+).*\s*")
# As in `%time f()` or `y = %time f()`, with no options. The group is what stands before the %.
_LINE_MAGIC = re.compile(rf"(?m)^([ \t]*(?:[\w., ]+= *)?)%{_WRAPPER} +(?![- ])")


def lines_skipped(cell: str) -> int:
    """IPython counts from a cell's first line of code, after any blank ones and any cell magic."""
    lead = _CELL_MAGIC.match(cell) or re.match(r"\s*", cell)
    return lead[0].count("\n") if lead else 0


def as_python(cell: str, transform: Callable[[str], str]) -> tuple[str, ast.Module]:
    """The cell's code after its `lines_skipped`, and its tree. `transform` is IPython's own."""
    while magic := _CELL_MAGIC.match(cell):
        is_python = re.fullmatch(f"{_WRAPPER}|capture", magic[1])
        cell = cell[magic.end() :] if is_python else ""
    for written in (_LINE_MAGIC.sub(r"\1", cell), cell):
        try:
            code = transform(written)
            return code, ast.parse(code)
        except SyntaxError:  # as in a cell that is meant to fail
            continue
    return "", ast.parse("")
