"""Where a value came from: an input, a fact or a computation, and by which statements."""

import ast
from collections.abc import Iterator
from dataclasses import is_dataclass, replace
from itertools import islice, takewhile
from typing import Any

from pacgeo.page.ties import Tie
from pacgeo.provenance import kinds, parts, steps
from pacgeo.provenance.evaluation import Evaluation
from pacgeo.provenance.scopes import Scope
from pacgeo.provenance.statements import is_arithmetic, listed_at, literal, references
from pacgeo.provenance.steps import Mention, Reachable, Step
from pacgeo.provenance.values import Number, Several, source_of, with_origin

MAX_STEPS = 12
MAX_RECORD = 20  # members of a tuple that are searched for facts


class Tracer:
    """Traces the ties of one page."""

    def __init__(self, page: Scope) -> None:
        self._page = page
        self._sources = Reachable(lambda step: _sources_in(step[0], step[1].node))
        self._visibilities = Reachable(lambda step: [step[1].visibility])

    def trace(self, tie: Tie, tree: ast.expr, result: Any, language: str) -> Evaluation:
        """The evaluation of `tie`, whose expression `tree` came to `result`."""
        value = kinds.read(result, tie.printed.text, language)
        if isinstance(value, Several):
            value = self._with_origins(value, tree, result)
        definition = self._page.resolve(tree)
        read = [(self._page, node) for node in references(tree)]
        nearest = list(islice(steps.behind(read), MAX_STEPS))
        listed = Evaluation(
            tie,
            value,
            steps=_listing(nearest),
            shown_steps=_listing([step for step in nearest if step[1].visibility == "shown"]),
            rests_on_hidden_code="hidden" in self._visibilities.of(read),
        )
        if isinstance(value, Number) and not value.unit:
            if source := source_of(result):
                return replace(listed, value=replace(value, origin="cited"), sources=(source,))
            if definition and definition.is_input:
                return replace(listed, value=replace(value, origin="input"))
            if self._is_constant(tree, result):
                return replace(listed, constant=True)
        sources = dict.fromkeys([*_sources_in(self._page, tree), *self._sources.of(read)])
        if definition:  # a name is no operand of its own
            quotable = (each for each in definition.statements if not each.is_hidden)
            read = steps.mentions((definition.scope, each) for each in quotable)
        elif isinstance(tree, ast.Attribute):
            read = [(scope, node) for scope, node in read if node is not tree]
        return replace(listed, sources=tuple(sources), operands=_operands(read))

    def _with_origins(self, several: Several, tree: ast.expr, result: Any) -> Several:
        """In `a, b, *rest`, each of `a` and `b` has the origin that a tie of its own would have."""
        written = tree.elts if isinstance(tree, ast.Tuple | ast.List) else []
        named = takewhile(lambda node: not isinstance(node, ast.Starred), written)
        found = list(several.parts)
        for at, node in enumerate(named):
            number = with_origin(found[at].value, result[at], is_input=self._page.is_input(node))
            found[at] = found[at]._replace(value=number)
        return replace(several, parts=tuple(found))

    def _is_constant(self, tree: ast.expr, result: object) -> bool:
        """Whether the author wrote the value: as `10**6`, or in a literal list, tuple or dict."""
        keys: list[ast.expr] = []
        while isinstance(tree, ast.Subscript):
            keys.insert(0, tree.slice)
            tree = tree.value
        definition = self._page.resolve(tree)
        assigned = definition.assigned if definition else []
        if keys:
            written = filter(None, (listed_at(each, keys) for each in assigned))
            numbers = self._page.recorder.numbers  # which has none from a branch that never ran
            return any(numbers.get(each, literal(each)) == result for each in written)
        return bool(assigned) and all(map(is_arithmetic, assigned))


def _listing(nearest: list[Step]) -> tuple[str, ...]:
    """The nearest statements in the order in which they ran, under the names of their files."""
    lines: list[str] = []
    for scope in reversed(dict.fromkeys(scope for scope, _ in nearest)):
        if scope.file:
            lines.append(f"# {scope.file}")
        elif lines:
            lines.append("")
        own = [statement for where, statement in nearest if where is scope]
        own.sort(key=lambda statement: statement.line)
        lines += dict.fromkeys(statement.excerpt for statement in own)
    return tuple(lines)


def _operands(read: list[Mention]) -> tuple[tuple[str, Number], ...]:
    """The nearest named numbers behind `read`, looking past functions and arrays."""
    operands = []
    for scope, node in read + steps.mentions(steps.behind(read, past_numbers=False)):
        number = parts.as_number(scope.number_read(node), is_input=False)
        if number and not (scope.is_from_a_library(node) or scope.is_hidden(node)):
            operands.append((ast.unparse(node), replace(number, origin="computed")))
    return tuple(dict.fromkeys(operands))


def _sources_in(scope: Scope, code: ast.AST) -> list[str]:
    return list(filter(None, map(source_of, _mentioned(scope, code))))


def _mentioned(scope: Scope, code: ast.AST) -> Iterator[Any]:
    for node in ast.walk(code):
        yield scope.number_read(node)
        if isinstance(node, ast.Call):  # a record of facts, passed whole
            for argument in (*node.args, *(keyword.value for keyword in node.keywords)):
                record = scope.look_up(argument)
                if isinstance(record, tuple):
                    yield from record[:MAX_RECORD]
                elif is_dataclass(record):
                    yield from getattr(record, "__dict__", {}).values()
