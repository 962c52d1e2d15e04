"""Which kept results a tie's value rests on, so that its card can say so."""

import ast

from pacgeo.experiments.client import KeptUse
from pacgeo.provenance.scopes import Scope
from pacgeo.provenance.statements import references
from pacgeo.provenance.steps import Mention, Reachable, Step, mentions


class KeptTracer:
    """Finds the kept results that the statements behind a value called for, or read from a list."""

    def __init__(self, page: Scope) -> None:
        self._page = page
        self._uses: list[KeptUse] = []
        self._reachable = Reachable(self._entering)

    def behind(self, tree: ast.expr, uses: list[KeptUse]) -> list[str]:
        """The names of the experiments, among `uses`, on which the expression rests."""
        if not uses:
            return []
        if len(uses) != len(self._uses):  # at the first tie, or after one that called an experiment
            self._uses, self._reachable = uses, Reachable(self._entering)
        read = [(self._page, node) for node in references(tree)]
        found = {*self._held(read), *self._reachable.of(read)}
        return [use.name for use in uses if use.name in found]

    def _entering(self, step: Step) -> list[str]:
        """The experiments whose results enter the page at this statement."""
        scope, statement = step
        called = [use.name for use in self._uses if use.called_by(scope.namespace, statement.node)]
        return called + self._held(mentions([step]))

    def _held(self, read: list[Mention]) -> list[str]:
        values = [scope.look_up(node) for scope, node in read]
        return [use.name for use in self._uses if any(map(use.is_in, values))]
