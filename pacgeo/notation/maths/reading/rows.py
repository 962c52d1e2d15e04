"""Finding one's way in a row of nodes, in which brackets are signs like any other."""

from collections.abc import Callable, Iterator

from pacgeo.notation.maths.terms import BRACKETS
from pacgeo.notation.maths.tree import Node, Row, nesting

OPENING, CLOSING = set("([{⟨⌊⌈"), set(")]}⟩⌋⌉")
SCRIPTS = ("_", "^", "′", "″")
STYLES = ("mathbf", "boldsymbol", "mathit", "mathcal", "mathsf", "mathbb", "mathfrak", "vec")


def outermost(row: Row) -> Iterator[tuple[int, Node]]:
    """Each node outside all brackets, with its index. Of `(a+b)`, that is only the `(`."""
    depth = 0
    for index, node in enumerate(row):
        if depth == 0:
            yield index, node
        if node.kind == "sign":
            depth = max(depth + nesting(node, OPENING, CLOSING), 0)


def find(row: Row, is_wanted: Callable[[Node], object]) -> int | None:
    """The index of the first node outside all brackets that is wanted."""
    return next((index for index, node in outermost(row) if is_wanted(node)), None)


def closing(row: Row) -> int | None:
    """The index of the bracket that closes the one with which `row` opens."""
    depth = 0
    for index, node in enumerate(row):
        if node.kind == "sign":
            depth += nesting(node, OPENING, CLOSING)
        if depth == 0:
            return index
    return None


def is_bracketed(row: Row) -> bool:
    """Whether `row` opens with a bracket that closes only at its end."""
    return spelt(row[:1]) in BRACKETS and closing(row) == len(row) - 1


def split(row: Row, is_separator: Callable[[Node], bool]) -> list[Row]:
    """`row`, cut at each separator that is outside all brackets."""
    pieces, start = [], 0
    for index, node in outermost(row):
        if is_separator(node):
            pieces.append(row[start:index])
            start = index + 1
    return [*pieces, row[start:]]


def at_commas(row: Row) -> list[Row]:
    return split(row, lambda node: node.shows == ",")


def lines(environment: Node) -> list[Row]:
    """The lines of an environment, but for any that is empty."""
    return [line for line in split(environment.parts, lambda node: node.kind == "newline") if line]


def cells(line: Row) -> list[Row]:
    return split(line, lambda node: node.text == "&")


def argument(command: Node, number: int = 0) -> Row:
    return command.parts[number].parts if number < len(command.parts) else ()


def exponent(node: Node) -> Row:
    """What `node` raises to, if it is a ^, and otherwise nothing."""
    return argument(node) if node.shows == "^" else ()


def spelt(row: Row) -> str:
    return "".join(node.shows for node in row)


def is_letter(node: Node) -> bool:
    return node.kind == "sign" and len(node.shows) == 1 and node.shows.isalpha()


def unstyled(node: Node) -> str:
    """The letter or digit that a node shows, in whatever style; or else nothing."""
    if node.kind == "command" and node.shows in STYLES and len(argument(node)) == 1:
        return unstyled(argument(node)[0])
    return node.shows if is_letter(node) or node.kind == "number" else ""


def spelt_unstyled(row: Row) -> str:
    return "".join(unstyled(node) or node.shows for node in row)


def spanning(row: Row) -> Node:
    """One node that covers all of `row`, for an error to point at."""
    return row[0]._replace(end=row[-1].end)
