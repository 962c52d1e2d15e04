"""Finding one's way in a row of nodes, in which brackets are signs like any other."""

from collections.abc import Callable, Iterator

from pacgeo.notation.maths.tree import Node, Row

OPENING, CLOSING = set("([{⟨⌊⌈"), set(")]}⟩⌋⌉")
SCRIPTS = ("_", "^", "′", "″")
STYLES = ("mathbf", "boldsymbol", "mathit", "mathcal", "mathsf", "mathbb", "mathfrak", "vec")


def outermost(row: Row) -> Iterator[tuple[int, Node]]:
    """The nodes outside all brackets, with each pair's opening one standing for what it holds."""
    depth = 0
    for index, node in enumerate(row):
        if depth <= 0:
            yield index, node
        if node.kind == "sign":
            depth = max(depth, 0) + nesting(node)


def nesting(node: Node) -> int:
    return 1 if node.shows in OPENING else -1 if node.shows in CLOSING else 0


def closing(row: Row, opening: int) -> int | None:
    """The index of the bracket that closes the one at `opening`."""
    depth = 0
    for index in range(opening, len(row)):
        if row[index].kind == "sign":
            depth += nesting(row[index])
        if depth == 0:
            return index
    return None


def split(row: Row, parts_it: Callable[[Node], bool]) -> list[Row]:
    """The stretches between the outermost nodes that part it."""
    cuts = [index for index, node in outermost(row) if parts_it(node)]
    return [row[start + 1 : end] for start, end in zip([-1, *cuts], [*cuts, len(row)], strict=True)]


def at_commas(row: Row) -> list[Row]:
    return split(row, lambda node: node.shows == ",")


def argument(command: Node, number: int = 0) -> Row:
    return command.parts[number].parts if number < len(command.parts) else ()


def spelt(row: Row) -> str:
    return "".join(node.shows for node in row)


def is_letter(node: Node) -> bool:
    return node.kind == "sign" and len(node.shows) == 1 and node.shows.isalpha()


def unstyled(node: Node) -> str:
    """The letter or digit that a node shows, in whatever style; or else nothing."""
    if node.kind == "command" and node.shows in STYLES and len(argument(node)) == 1:
        return unstyled(argument(node)[0])
    return node.shows if is_letter(node) or node.kind == "number" else ""


def spanning(row: Row) -> Node:
    """A node that stands for all of them, to point at."""
    return row[0]._replace(end=row[-1].end)
