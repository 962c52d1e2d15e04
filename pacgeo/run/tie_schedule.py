"""Following a page's run block by block, to evaluate each tie at the moment that it names."""

import contextlib
from collections.abc import Iterator

from pacgeo.page.scan import Page
from pacgeo.page.ties import ABOVE, BELOW
from pacgeo.provenance.candidates import SHOWN, Candidates, Collector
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

    def __init__(self, page: Page, scope: Scope, emit: Emit, suggest: bool) -> None:
        self._scope = scope
        self._outcome = Outcome(candidates=Candidates(thorough=suggest))
        self._collector = Collector(scope, self._outcome.candidates)
        self._evaluator = TieEvaluator(page, scope, self._outcome, emit)
        self._shown: object = None  # by the cell that ran last
        self._is_notebook = False
        self._due: dict[int | None, list[int]] = {}  # the ties of each block, and of the end
        for index, tie in page.ties.items():
            block = page.blocks_beside(tie.span.start).get(tie.moment)
            if tie.moment and block is None:
                self._outcome.failures.append(tie.finding(_NO_BLOCK[tie.moment]))
            elif not tie.exempt:
                self._due.setdefault(block, []).append(index)

    def ran(self, block: int, statements: list[Statement]) -> None:
        """A block has run, and its statements have been added to the scope's bindings."""
        self._evaluator.note(statements)
        with self._with_shown():
            self._evaluate(block)
            self._collector.note(statements)

    def ran_cell(self, block: int, statements: list[Statement], shown: object) -> None:
        """A notebook's cell has run. `shown` is the value that it showed, or None."""
        self._is_notebook, self._shown = True, shown
        if shown is not None and statements:
            self._scope.bindings.bind(SHOWN, statements[-1])
        self.ran(block, statements)

    def finish(self) -> Outcome:
        """The ties' values and failures, once every block has run."""
        with self._with_shown():
            self._evaluate(None)
            self._collector.close()
        for module in filter(None, self._scope.modules.values()):
            self._outcome.module_names |= module.namespace.keys()
        return self._outcome

    def _evaluate(self, block: int | None) -> None:
        if ties := self._due.get(block):
            self._evaluator.evaluate(ties, shows_nothing=self._is_notebook and self._shown is None)

    @contextlib.contextmanager
    def _with_shown(self) -> Iterator[None]:
        """Set `_` to the cell's value meanwhile. IPython stops setting it once a cell binds it."""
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
