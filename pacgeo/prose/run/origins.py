"""Where a value came from: an input, a fact or a computation, and by which statements."""

import ast
import contextlib
import numbers
from collections.abc import Callable, Iterator
from dataclasses import is_dataclass, replace
from typing import Any

from pacgeo.prose.run.bindings import Statement, references
from pacgeo.prose.run.outcome import Evaluation
from pacgeo.prose.run.scopes import Scope
from pacgeo.prose.run.values import Number, Untieable, value_of
from pacgeo.prose.scan.ties import Tie

MAX_STEPS = 12

Step = tuple[Scope, Statement]
Mention = tuple[Scope, ast.Name | ast.Attribute]


def trace(tie: Tie, tree: ast.expr, result: Any, page: Scope) -> Evaluation:
    """The evaluation of `tie`, whose expression `tree` came to `result`."""
    value, definition = value_of(result), page.resolve(tree)
    read = [(page, node) for node in references(tree)]
    steps = steps_behind(read)
    if isinstance(value, Number):
        if source := _source_of(result):
            return Evaluation(tie, replace(value, origin="cited"), _listing(steps), (source,))
        if definition and definition.is_input:
            return Evaluation(tie, replace(value, origin="input"), _listing(steps))
        if definition and definition.is_constant:
            return Evaluation(tie, value, _listing(steps), constant=True)
    code = [(page, tree), *((scope, statement.node) for scope, statement in steps)]
    sources = filter(None, (_source_of(each) for pair in code for each in _mentioned(*pair)))
    if definition:  # a name is no operand of its own
        read = _reads([(definition.scope, each) for each in definition.statements])
    elif isinstance(tree, ast.Attribute):
        read = [(scope, node) for scope, node in read if node is not tree]
    return Evaluation(tie, value, _listing(steps), tuple(dict.fromkeys(sources)), _operands(read))


def _reads(steps: list[Step]) -> list[Mention]:
    return [(scope, node) for scope, statement in steps for node in statement.references]


def steps_behind(
    read: list[Mention], stop: Callable[[Any], object] = lambda _: False
) -> list[Step]:
    """The statements behind what is read, the nearest first, short of the values that `stop`."""
    found: dict[Step, None] = {}
    queue = list(read)
    for scope, node in queue:  # grows as it is read, so this is breadth first
        definition = None if stop(scope.look_up(node)) else scope.resolve(node)
        if definition and not _is_ours(definition.scope):
            fresh = [(definition.scope, each) for each in definition.statements]
            queue += _reads([step for step in fresh if step not in found])
            found |= dict.fromkeys(fresh)
    return list(found)


def _is_ours(scope: Scope) -> bool:
    """To a reader pacgeo is a library, whose insides explain no number of the book's."""
    return scope.file.startswith("pacgeo/")


def _listing(steps: list[Step]) -> tuple[str, ...]:
    """The nearest statements in the order in which they ran, under the names of their files."""
    nearest, lines = steps[:MAX_STEPS], list[str]()
    for scope in reversed(dict.fromkeys(scope for scope, _ in nearest)):
        own = sorted((each for where, each in nearest if where is scope), key=lambda s: s.line)
        lines += [f"# {scope.file}"] if scope.file else [""] * bool(lines)
        lines += dict.fromkeys(statement.excerpt for statement in own)
    return tuple(lines)


def _operands(read: list[Mention]) -> tuple[tuple[str, Number], ...]:
    """The first named numbers on each way back, through whatever functions and arrays."""
    reached = read + _reads(steps_behind(read, stop=_number))
    named = {ast.unparse(node): _number(scope.look_up(node)) for scope, node in reached}
    return tuple((name, number) for name, number in named.items() if number)


def _number(value: object) -> Number | None:
    with contextlib.suppress(Untieable, ArithmeticError, ValueError):
        if isinstance(value, numbers.Number) and isinstance(number := value_of(value), Number):
            return number
    return None


def _source_of(value: object) -> str | None:
    """A fact is any number with a `source`, so the checker need not know the class."""
    source = getattr(value, "source", None) if isinstance(value, numbers.Number) else None
    return source if isinstance(source, str) else None


def _mentioned(scope: Scope, code: ast.AST) -> Iterator[Any]:
    for node in ast.walk(code):
        yield scope.look_up(node)
        if isinstance(node, ast.Call):  # a record of facts, passed whole
            for argument in (*node.args, *(keyword.value for keyword in node.keywords)):
                record = scope.look_up(argument)
                if isinstance(record, tuple):
                    yield from record[:20]
                elif is_dataclass(record):
                    yield from getattr(record, "__dict__", {}).values()
