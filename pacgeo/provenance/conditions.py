"""A guard's comparisons with their values in them, as in 4.978 > 1."""

import ast
from collections.abc import Iterator

from pacgeo.provenance import parts
from pacgeo.provenance.scopes import Scope
from pacgeo.provenance.statements import literal
from pacgeo.provenance.values import Compared

_SIGNS = {ast.Lt: "<", ast.LtE: "≤", ast.Gt: ">", ast.GtE: "≥", ast.Eq: "=", ast.NotEq: "≠"}


def of_guard(page: Scope, tree: ast.expr) -> tuple[Compared, ...]:
    """The comparisons in a guard, or those behind a name such as `ok`, after `ok = x > 1`."""
    if page.is_hidden(tree):
        return ()
    definition = page.resolve(tree)
    if not definition:
        return tuple(_compared(page, tree))
    assigned = [
        value for each in definition.statements for value in each.assigned.get(definition.name, [])
    ]
    if len(definition.statements) != 1 or len(assigned) != 1:
        return ()
    is_hidden = definition.scope.is_hidden(assigned[0])
    return () if is_hidden else tuple(_compared(definition.scope, assigned[0]))


def _compared(scope: Scope, condition: ast.expr) -> Iterator[Compared]:
    """Each chain of comparisons whose sides are all known numbers."""
    for sides, signs in _chains(condition):
        values = (
            scope.number_read(side) if literal(side) is None else literal(side) for side in sides
        )
        numbers = tuple(filter(None, (parts.as_number(each, is_input=False) for each in values)))
        if len(numbers) == len(sides):
            yield Compared(numbers, tuple(signs))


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
