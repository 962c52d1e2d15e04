"""The comparisons that a guard is made of."""

import ast
from collections.abc import Iterator

from pacgeo.provenance.scopes import Scope

_SIGNS = {ast.Lt: "<", ast.LtE: "≤", ast.Gt: ">", ast.GtE: "≥", ast.Eq: "=", ast.NotEq: "≠"}


def of_guard(page: Scope, tree: ast.expr) -> Iterator[tuple[Scope, list[ast.expr], list[str]]]:
    """A guard's comparisons. For the guard `ok`, after `ok = x > 1`, that is `x > 1`."""
    scope, condition = page, tree
    if definition := page.resolve(tree):
        statements, name = definition.statements, definition.name
        assigned = [value for each in statements for value in each.assigned.get(name, [])]
        if len(statements) != 1 or len(assigned) != 1:
            return
        scope, [condition] = definition.scope, assigned
    if not (page.is_hidden(tree) or scope.is_hidden(condition)):
        yield from ((scope, sides, signs) for sides, signs in _chains(condition))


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
