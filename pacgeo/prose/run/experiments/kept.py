"""Which kept results a tie's value rests on, so that its card can say so."""

import ast

from pacgeo.prose.run.bindings import references
from pacgeo.prose.run.experiments.lab import KeptUse
from pacgeo.prose.run.origins import steps_behind
from pacgeo.prose.run.scopes import Scope


def behind(tree: ast.expr, page: Scope, uses: list[KeptUse]) -> list[str]:
    """Those that a statement behind the value called for, or that a collection behind it holds."""
    if not uses:
        return []
    read = [(page, node) for node in references(tree)]
    steps = steps_behind(read)
    read += [(scope, node) for scope, statement in steps for node in statement.references]
    values = [scope.look_up(node) for scope, node in read]
    return [
        use.name
        for use in uses
        if any(use.fed(scope.namespace, statement.node) for scope, statement in steps)
        or any(map(use.is_in, values))
    ]
