"""Evaluating a page's ties, among the names that its blocks have bound so far."""

import ast
import contextlib
import difflib
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from pacgeo.experiments import client
from pacgeo.experiments.kept_tracer import KeptTracer
from pacgeo.formulas import ForAll, Formula
from pacgeo.page.glossary import Glossary
from pacgeo.page.scan import Page
from pacgeo.page.ties import SIDES, Tie, parsed
from pacgeo.provenance.bindings import Bindings
from pacgeo.provenance.candidates import SHOWN
from pacgeo.provenance.evaluation import Evaluation
from pacgeo.provenance.inputs import InputFinder, Printed
from pacgeo.provenance.origins import Tracer
from pacgeo.provenance.scopes import Scope
from pacgeo.provenance.statements import Statement, free_names
from pacgeo.provenance.values import Untieable
from pacgeo.run import formulas
from pacgeo.run.outcome import Outcome, Running
from pacgeo.workers.events import Emit, describe
from pacgeo.workers.faults import Fault, is_ours

_VARIANT = re.compile(r"_?[0-9]+|_[A-Za-z]$")  # the 0 of m0, or the _a of loss_a
_CONVERSIONS = {"bool", "float", "int", "round", "str"}  # `round(336.2)` reads no variable
_LOOK_UP = re.compile(r"\w+(?:\[-?[0-9]+\])*")  # as `xs[0]`, which takes no time


class TieEvaluator:
    """Evaluates ties among a page's names as they stand, and adds the results to `outcome`."""

    def __init__(self, page: Page, scope: Scope, outcome: Outcome, emit: Emit) -> None:
        self._page, self._scope, self._outcome, self._emit = page, scope, outcome, emit
        self._bindings, self._namespace = scope.bindings, scope.namespace
        self._glossary = Glossary(page)
        self._tracer = Tracer(scope)
        self._printed: Printed = {}
        self._read_by_functions: set[str] = set()
        self._reported: set[str] = set()  # the reused names that a finding has named already

    def note(self, block: list[Statement]) -> None:
        """A block has run. Drop the cached traces if it bound a name that a function reads."""
        if any(name in self._read_by_functions for each in block for name in each.counts):
            self._tracer = Tracer(self._scope)
        for statement in block:
            names = (node for node in statement.deferred if isinstance(node, ast.Name))
            self._read_by_functions.update(node.id for node in names)

    def evaluate(self, ties: list[int], *, shows_nothing: bool) -> None:
        """Evaluate the ties that are due after one block, or at the page's end.

        After a cell that `shows_nothing`, `_` has no value.
        """
        kept_tracer = KeptTracer(self._scope)
        trees, found = {}, {}
        for index in ties:
            tie = self._page.ties[index]
            if not _LOOK_UP.fullmatch(tie.code):  # emitting takes longer than a look-up
                self._emit(Running(tie.span.start, len(tie.span.text)))
            try:
                with _blamed_on(tie, self._namespace):
                    tree = trees[index] = parsed(tie.code)
                if self._is_clear(tie, free_names(tree), shows_nothing):
                    found[index] = self._evaluation(index, tree, kept_tracer)
            except Untieable as reason:
                self._outcome.failures.append(tie.finding(f"`{tie.expression}` {reason}"))
        # Labels and inputs come last, since one tie's value is another's input.
        finder = InputFinder(self._scope, self._glossary.for_ties(set(ties)), found, self._printed)
        for index, evaluation in found.items():
            self._outcome.evaluations[index] = finder.with_inputs(evaluation, trees[index])

    def _is_clear(self, tie: Tie, names: list[str], shows_nothing: bool) -> bool:
        """Whether the tie's names tell which value is meant.

        A reused name raises at the first tie that has it. Later ones are passed over in silence.
        """
        if all(name in _CONVERSIONS and name not in self._namespace for name in names):
            raise Untieable("has no name in it, so it checks nothing; tie a name")
        reused = {name for name in names if self._bindings.counts[name] > 1 and not tie.moment}
        if unreported := reused - self._reported:
            name = min(unreported)
            self._reported.add(name)
            raise Untieable(_ambiguity(tie, name, self._bindings, self._page))
        if reused:
            return False
        if SHOWN in names and shows_nothing:
            cell = f"the cell {SIDES[tie.moment]}" if tie.moment else "the last cell"
            raise Untieable(f"has no value, as {cell} shows none; tie a name, or mark another cell")
        return True

    def _evaluation(self, index: int, tree: ast.expr, kept_tracer: KeptTracer) -> Evaluation:
        tie = self._page.ties[index]
        earlier = len(client.uses())  # any further use of a kept result is the tie's own
        with _blamed_on(tie, self._namespace):
            result = _result(tree, self._scope)
        with _blamed_on(tie, self._namespace, unless=is_ours):
            if isinstance(result, Formula | ForAll):
                result = formulas.tried(self._page, index, result)
            evaluation = self._tracer.trace(tie, tree, result, self._page.language)
        experiments = [use.name for use in client.uses()[earlier:]]
        experiments += kept_tracer.behind(tree, client.uses()[:earlier])
        return replace(
            evaluation,
            kept=tuple(dict.fromkeys(experiments)),
            shown_by=self._shown_by(tie),
            mark_to_try=self._mark_to_try(tie, tree),
        )

    def _mark_to_try(self, tie: Tie, tree: ast.expr) -> str:
        """The ^ or > with which to retry an unmarked tie, if a later block may change its value."""
        bound = [self._bindings.statements.get(name) for name in free_names(tree)]
        is_settled = isinstance(tree, ast.Name) and bool(bound[0])  # since it is bound only once
        if tie.moment or is_settled:
            return ""
        needed = max((each[0].line for each in bound if each), default=0)
        blocks = self._page.blocks
        for mark, block in self._page.blocks_beside(tie.span.start).items():
            if block < len(blocks) - 1 and needed <= blocks[block].last_line:
                return mark
        return ""

    def _shown_by(self, tie: Tie) -> str:
        """For a tie to `_`, the expression that ends the cell which showed the value."""
        statements = self._bindings.statements.get(SHOWN) if tie.code == SHOWN else None
        last = statements[-1].node if statements and not statements[-1].is_hidden else None
        return ast.unparse(last) if isinstance(last, ast.Expr) else ""


@contextlib.contextmanager
def _blamed_on(
    tie: Tie, namespace: dict[str, Any], unless: Callable[[BaseException], bool] = lambda _: False
) -> Iterator[None]:
    """Turn an exception into the reason why the tie has no value, `unless` it is pacgeo's fault."""
    try:
        yield
    except (Untieable, Fault):
        raise
    except BaseException as error:
        if unless(error) and not isinstance(error, RecursionError):
            raise
        raise Untieable(_error_message(tie, error, namespace)) from None


def _result(tree: ast.expr, page: Scope) -> Any:
    namespace = page.namespace
    if any(isinstance(node, ast.NamedExpr) for node in ast.walk(tree)):
        namespace = dict(namespace)  # or := in one tie could change another
    with contextlib.redirect_stdout(io.StringIO()):
        return page.recorder.evaluate(tree, namespace)


def _ambiguity(tie: Tie, name: str, bindings: Bindings, page: Page) -> str:
    lines = []
    for statement in bindings.statements[name]:
        at = page.source.line_start(statement.line)
        is_in_a_snippet = at.file.path != page.source.path
        lines.append(f"{at.line} of {at.file.path.name}" if is_in_a_snippet else str(at.line))
    place = f"line {lines[0]}" if len(lines) == 1 else f"lines {', '.join(lines)}"
    marks = []
    first_bound = bindings.statements[name][0].line
    for mark, block in page.blocks_beside(tie.span.start).items():
        if first_bound <= page.blocks[block].last_line:
            marks.append(f"(={mark}{tie.code}) for its value after the block {SIDES[mark]}")
    advice = f"write {', or '.join(marks)}" if marks else "give each value its own name"
    return f"is ambiguous: the page binds `{name}` more than once ({place}); {advice}"


def _misspelt(name: str, namespace: dict[str, Any]) -> str | None:
    """The one name that this surely means. `m1` is no slip for `m0`, nor `loss_a` for `loss_b`."""
    known = [each for each in namespace if not each.startswith("__")]
    close = [each for each in known if each.lower() == name.lower()]
    if not close:
        stem = _VARIANT.sub("", name)
        similar = difflib.get_close_matches(name, known, cutoff=0.75)
        close = [each for each in similar if _VARIANT.sub("", each) != stem]
    return close[0] if len(close) == 1 else None


def _error_message(tie: Tie, error: BaseException, namespace: dict[str, Any]) -> str:
    advice = "mend the expression"
    if isinstance(error, NameError) and error.name:
        close = _misspelt(error.name, namespace)
        if close:
            advice = f"did you mean `{close}`?"
        elif tie.moment:
            advice = f"if a later block defines it, move the tie there or drop the {tie.moment}"
        else:
            advice = 'define it in a python exec="on" block'
    return f"raises {describe(error)}; {advice}"
