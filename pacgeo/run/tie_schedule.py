"""Following a page's run block by block, to evaluate each tie at the moment that it names."""

import ast
import contextlib
from collections.abc import Iterator
from typing import Any

from pacgeo.page.fences import Visibility
from pacgeo.page.glossary import Glossary
from pacgeo.page.scan import Page
from pacgeo.page.ties import ABOVE, BELOW
from pacgeo.provenance.bindings import Bindings
from pacgeo.provenance.candidates import SHOWN, Candidates, Collector
from pacgeo.provenance.inputs import Printed
from pacgeo.provenance.origins import Tracer
from pacgeo.provenance.recorder import Recorder
from pacgeo.provenance.scopes import Scope
from pacgeo.provenance.statements import Statement
from pacgeo.run.outcome import Outcome
from pacgeo.run.tie_evaluator import TieEvaluator
from pacgeo.workers.events import Emit

_NO_BLOCK = {
    ABOVE: f"no block runs above this tie; drop the {ABOVE}, or write {BELOW} for the block below",
    BELOW: f"no block runs below this tie; drop the {BELOW}, or write {ABOVE} for the block above",
}


class TieSchedule:
    """A worker or a kernel runs the blocks, calls `ran` after each, and then `finish`."""

    def __init__(
        self, page: Page, namespace: dict[str, Any], recorder: Recorder, emit: Emit, suggest: bool
    ) -> None:
        self._page, self._emit = page, emit
        self._scope = Scope(Bindings(), namespace, recorder)
        self._outcome = Outcome(candidates=Candidates(thorough=suggest))
        self._collector = Collector(self._scope, self._outcome.candidates)
        self._glossary = Glossary(page)
        self._tracer = Tracer(self._scope)
        self._printed: Printed = {}
        self._read_by_functions: set[str] = set()
        self._shown: object = None  # by the cell that ran last
        self._is_notebook = False
        self._due: dict[int | None, list[int]] = {}  # the ties of each block, and of the end
        for index, tie in page.ties.items():
            block = page.blocks_beside(tie.span.start).get(tie.moment)
            if tie.moment and block is None:
                self._outcome.failures.append(tie.finding(_NO_BLOCK[tie.moment]))
            elif not tie.exempt:
                self._due.setdefault(block, []).append(index)

    def ran(self, block: int, code: str, tree: ast.Module, first_line: int) -> None:
        """A block has run. `tree` is its `code`, with the lines numbered from `first_line`."""
        visibility = self._page.blocks[block].visibility
        self._after(block, self._scope.bindings.add(code, tree, first_line, visibility))

    def ran_cell(
        self,
        block: int,
        code: str,
        tree: ast.Module,
        first_line: int,
        visibility: Visibility,
        shown: object,
    ) -> None:
        """A notebook's cell has run. `shown` is the value that it showed, or None."""
        self._is_notebook, self._shown = True, shown
        statements = self._scope.bindings.add(code, tree, first_line, visibility)
        if shown is not None and statements:
            self._scope.bindings.bind(SHOWN, statements[-1])
        self._after(block, statements)

    def finish(self) -> Outcome:
        """The ties' values and failures, once every block has run."""
        with self._with_shown():
            self._evaluate(None)
            self._collector.close()
        for module in filter(None, self._scope.modules.values()):
            self._outcome.module_names |= module.namespace.keys()
        return self._outcome

    def _after(self, block: int, statements: list[Statement]) -> None:
        # What has been traced holds, unless a function now has a new value to read.
        if any(name in self._read_by_functions for each in statements for name in each.counts):
            self._tracer = Tracer(self._scope)
        for statement in statements:
            names = (node for node in statement.deferred if isinstance(node, ast.Name))
            self._read_by_functions.update(node.id for node in names)
        with self._with_shown():
            self._evaluate(block)
            self._collector.note(statements)

    def _evaluate(self, block: int | None) -> None:
        if ties := self._due.get(block):
            shows_nothing = self._is_notebook and self._shown is None
            labels = self._glossary.for_ties(set(ties))
            evaluator = TieEvaluator(
                self._page, self._scope, labels, shows_nothing, self._tracer, self._printed
            )
            evaluator.evaluate(ties, self._outcome, self._emit)

    @contextlib.contextmanager
    def _with_shown(self) -> Iterator[None]:
        """Lend `_` the value shown. IPython stops doing so once a cell has, say, `for _ in …`."""
        namespace = self._scope.namespace
        if not self._is_notebook:
            yield
            return
        own = namespace.get(SHOWN, "")
        namespace[SHOWN] = self._shown
        try:
            yield
        finally:
            namespace[SHOWN] = own
