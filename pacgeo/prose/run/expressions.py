"""Evaluating a page's ties, once its blocks have run."""

import ast
import contextlib
import difflib
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from pacgeo.formulas import ForAll, Formula
from pacgeo.prose.pool.faults import Fault, is_ours
from pacgeo.prose.run import formulas, origins
from pacgeo.prose.run.bindings import Bindings, free_names
from pacgeo.prose.run.experiments import kept, lab
from pacgeo.prose.run.outcome import Emit, Outcome, Running, describe
from pacgeo.prose.run.scopes import Scope
from pacgeo.prose.run.values import Number, Untieable, value_of
from pacgeo.prose.scan.page import Page

_VARIANT = re.compile(r"_?[0-9]+|_[A-Za-z]$")
_CONVERSIONS = {"bool", "float", "int", "round", "str"}  # `round(336.2)` names nothing of ours
_LOOK_UP = re.compile(r"\w+(?:\[-?[0-9]+\])*")  # which takes no time


def evaluate(
    page: Page, namespace: dict[str, Any], bindings: Bindings, outcome: Outcome, emit: Emit
) -> None:
    """Add each tie's evaluation to `outcome`, or else its failure."""
    rebound: set[str] = set()  # names that have been reported once
    scope = Scope(bindings, namespace)
    tracer, stored = origins.Tracer(scope), kept.KeptTracer(scope)
    for index, tie in page.ties.items():
        if tie.exempt:
            continue
        if not _LOOK_UP.fullmatch(tie.expression):  # each report wakes another process
            emit(Running(tie.span.start, len(tie.span.text)))
        try:
            with _blamed_on_the_tie(namespace):
                tree = ast.parse(tie.expression.strip(), "<tie>", "eval")
            names = free_names(tree)
            twice = {name for name in names if bindings.counts[name] > 1}
            if not [name for name in names if name in namespace or name not in _CONVERSIONS]:
                raise Untieable("has no name in it, so it checks nothing; tie a name")
            if fresh := sorted(twice - rebound):
                rebound.add(fresh[0])
                raise Untieable(_rebinding(fresh[0], bindings, page))
            if twice:
                continue
            earlier = len(lab.uses())
            with _blamed_on_the_tie(namespace):
                result = _result(tree, namespace)
            with _blamed_on_the_tie(namespace, unless=is_ours):
                if isinstance(result, Formula | ForAll):
                    result = formulas.tried(page, index, result)
                evaluation = tracer.trace(tie, tree.body, result)
            experiments = [use.name for use in lab.uses()[earlier:]]
            experiments += stored.behind(tree.body, lab.uses()[:earlier])
            outcome.evaluations[index] = replace(evaluation, kept=tuple(dict.fromkeys(experiments)))
        except Untieable as reason:
            outcome.failures.append(tie.finding(f"`{tie.expression}` {reason}"))
    for name, result in namespace.items():
        with contextlib.suppress(Untieable, ArithmeticError, ValueError):
            if bindings.counts[name] <= 1 and isinstance(value := value_of(result), Number):
                given = scope.define(name).is_input
                outcome.names[name] = replace(value, origin="input") if given else value


@contextlib.contextmanager
def _blamed_on_the_tie(
    namespace: dict[str, Any], unless: Callable[[BaseException], bool] = lambda _: False
) -> Iterator[None]:
    try:
        yield
    except (Untieable, Fault):
        raise
    except BaseException as error:
        if unless(error) and not isinstance(error, RecursionError):
            raise
        raise Untieable(_raising(error, namespace)) from None


def _result(tree: ast.Expression, namespace: dict[str, Any]) -> Any:
    if any(isinstance(node, ast.NamedExpr) for node in ast.walk(tree)):
        namespace = dict(namespace)  # or := in one tie could change another
    with contextlib.redirect_stdout(io.StringIO()):
        return eval(compile(tree, "<tie>", "eval"), namespace)


def _rebinding(name: str, bindings: Bindings, page: Page) -> str:
    places = [page.source.line_start(statement.line) for statement in bindings.statements[name]]
    lines = [
        f"{at.line}" + f" of {at.file.path.name}" * (at.file.path != page.source.path)
        for at in places
    ]
    place = f"line {lines[0]}" if len(lines) == 1 else f"lines {', '.join(lines)}"
    return (
        f"is ambiguous: the page binds `{name}` more than once ({place}); "
        "give each value its own name, or move the loop into a function"
    )


def _misspelt(name: str, namespace: dict[str, Any]) -> str | None:
    """The one name that this surely means. `m1` is no slip for `m0`, nor `loss_a` for `loss_b`."""
    known = [each for each in namespace if not each.startswith("__")]
    close = [each for each in known if each.lower() == name.lower()] or [
        each
        for each in difflib.get_close_matches(name, known, cutoff=0.75)
        if _VARIANT.sub("", each) != _VARIANT.sub("", name)
    ]
    return close[0] if len(close) == 1 else None


def _raising(error: BaseException, namespace: dict[str, Any]) -> str:
    advice = "mend the expression"
    if isinstance(error, NameError) and error.name:
        close = _misspelt(error.name, namespace)
        advice = f"did you mean `{close}`?" if close else 'define it in a python exec="on" block'
    return f"raises {describe(error)}; {advice}"
