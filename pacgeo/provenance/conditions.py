"""A guard's comparisons with their values in them, as in 4.978 > 1."""

import ast
import copy
from collections.abc import Iterator
from typing import Any

from pacgeo.provenance import parts
from pacgeo.provenance.hindsight import Hindsight
from pacgeo.provenance.scopes import Scope
from pacgeo.provenance.values import Compared

NOTE = "__pacgeo_note__"

_SIGNS = {ast.Lt: "<", ast.LtE: "≤", ast.Gt: ">", ast.GtE: "≥", ast.Eq: "=", ast.NotEq: "≠"}


class Comparisons:
    """Notes each side as the guard is evaluated, so that none of its code runs twice."""

    def __init__(self, tree: ast.Expression) -> None:
        self._values: dict[int, object] = {}  # by the number of the side
        self._chains: list[tuple[list[int], list[str]]] = []  # each one's sides, and its signs
        self.watched = tree  # to be evaluated in place of the guard
        if not any(_chains(tree.body)):
            return
        self.watched = copy.deepcopy(tree)
        numbers: dict[ast.AST, int] = {}
        for sides, signs in _chains(self.watched.body):
            for side in sides:
                numbers[side] = len(numbers)
            self._chains.append(([numbers[side] for side in sides], signs))
        ast.fix_missing_locations(_Watch(numbers).visit(self.watched))

    @property
    def names(self) -> dict[str, Any]:
        """What `watched` needs besides the page's own names."""
        return {NOTE: self._note} if self._chains else {}

    def _note(self, side: int, value: object) -> object:
        self._values[side] = value
        return value

    def compared(self) -> tuple[Compared, ...]:
        found = (
            _compared([self._values.get(each) for each in sides], signs)
            for sides, signs in self._chains
        )
        return tuple(filter(None, found))


def of_name(page: Scope, tree: ast.expr, hindsight: Hindsight) -> tuple[Compared, ...]:
    """The comparisons behind a name such as `ok`, after `ok = x > 1`, if their sides are known."""
    definition = page.resolve(tree)
    if not definition or len(definition.statements) != 1:
        return ()
    assigned = definition.statements[0].assigned.get(definition.name, [])
    if len(assigned) != 1 or definition.scope.is_hidden(assigned[0]):
        return ()

    def seen(side: ast.expr) -> object:
        if isinstance(side, ast.Constant):
            return side.value
        value = definition.scope.look_up(side)
        is_known = parts.is_number(value) and hindsight.is_as_seen(definition.scope, side)
        return value if is_known else None

    found = (_compared(list(map(seen, sides)), signs) for sides, signs in _chains(assigned[0]))
    return tuple(filter(None, found))


def _chains(node: ast.expr) -> Iterator[tuple[list[ast.expr], list[str]]]:
    """The sides and the signs of each comparison that must hold if `node` does."""
    match node:
        case ast.Compare(left, tests, others) if all(type(each) in _SIGNS for each in tests):
            yield [left, *others], [_SIGNS[type(each)] for each in tests]
        case ast.Call(ast.Name("isclose") | ast.Attribute(attr="isclose"), [left, right, *_]):
            yield [left, right], ["≈"]
        case ast.Call(ast.Name("bool"), [inner]):
            yield from _chains(inner)
        case ast.BoolOp(ast.And(), conditions):
            for each in conditions:
                yield from _chains(each)


def _compared(values: list[object], signs: list[str]) -> Compared | None:
    numbers = (parts.as_number(each, is_input=False) for each in values)
    sides = [each for each in numbers if each]
    return Compared(tuple(sides), tuple(signs)) if len(sides) == len(values) else None


class _Watch(ast.NodeTransformer):
    """Rewrites `x > 1` as `note(0, x) > note(1, 1)`."""

    def __init__(self, sides: dict[ast.AST, int]) -> None:
        self._sides = sides

    def visit(self, node: ast.AST) -> ast.AST:
        if node in self._sides and isinstance(node, ast.expr) and type(node) is not ast.Starred:
            return ast.Call(ast.Name(NOTE, ast.Load()), [ast.Constant(self._sides[node]), node], [])
        return self.generic_visit(node)
