"""What a value rests on, in the page's own terms: the nearest values that it labels or prints."""

import ast
import contextlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

from pacgeo.page.ties import parsed
from pacgeo.provenance import conditions, parts
from pacgeo.provenance.evaluation import Compared, DefaultInput, Evaluation, RevealedInput
from pacgeo.provenance.scopes import Scope
from pacgeo.provenance.statements import heads, literal, references
from pacgeo.provenance.steps import Mention, Reachable, Step
from pacgeo.provenance.values import Number

_LABELLED = ast.Name | ast.Attribute | ast.Subscript | ast.Call | ast.BinOp

T = TypeVar("T")


class Expression(NamedTuple):
    """An expression with its scope, since another module may use the same name."""

    scope: Scope | None  # that defines its first name
    code: str


Printed = dict[tuple[Expression, Fraction], int]  # the first tie to each value of each expression


class _Reads(NamedTuple):
    """What one statement or tie reads."""

    found: list[str]  # by their keys in the search
    further: list[Mention]  # what the search looks behind


class _Search(Generic[T]):
    """Searches back from a tie. Each path ends at the first expression that `describe` knows.

    `describe` is given an expression, its scope, and whether it stands in a hidden statement.
    """

    def __init__(self, describe: Callable[[Scope, ast.AST, bool], T | None]) -> None:
        self._describe = describe
        self._found: dict[str, T] = {}
        self._reads: dict[Step, _Reads] = {}
        self._reachable = Reachable(
            lambda step: self._of_step(step).found, lambda step: self._of_step(step).further
        )

    def behind(self, page: Scope, tie: ast.expr) -> tuple[T, ...]:
        near = self._read(page, tie, references(tie), is_hidden=False)
        keys = dict.fromkeys([*near.found, *self._reachable.of(near.further)])
        return tuple(self._found[key] for key in keys)

    def _of_step(self, step: Step) -> _Reads:
        if step not in self._reads:
            scope, each = step
            self._reads[step] = self._read(scope, each.node, each.references, each.is_hidden)
        return self._reads[step]

    def _read(
        self, scope: Scope, code: ast.AST, free: list[ast.Name | ast.Attribute], is_hidden: bool
    ) -> _Reads:
        """`free` is what `code` takes from outside itself."""
        reads = _Reads([], [])
        outside = set[ast.AST](free)

        def visit(node: ast.AST) -> None:
            may_count = (
                node is not code and isinstance(node, _LABELLED) and _first_name(node) in outside
            )
            if may_count and (found := self._describe(scope, node, is_hidden)):
                key = repr(found)
                self._found[key] = found
                reads.found.append(key)
                return
            if node in outside and isinstance(node, ast.Name | ast.Attribute):
                reads.further.append((scope, node))
            for child in ast.iter_child_nodes(node):
                visit(child)

        visit(code)
        return reads


class InputFinder:
    """Finds the inputs of the ties that are due after one block, or at the page's end."""

    def __init__(
        self,
        page: Scope,
        glossary: Mapping[str, str],
        evaluations: Mapping[int, Evaluation],
        printed: Printed,
    ) -> None:
        """Adds these ties to `printed`, which holds the earlier ones."""
        self._printed = printed
        self._page, self._evaluations = page, evaluations
        self._keys: dict[ast.AST, Expression] = {}
        self._labels: dict[Expression, str] = {}
        for code, label in glossary.items():
            with contextlib.suppress(SyntaxError, ValueError):
                self._labels[self._key(page, parsed(code))] = label
        self._ties: dict[Expression, int] = {}  # the first to each expression
        for index, each in evaluations.items():
            key = self._key(page, parsed(each.tie.code))
            self._ties.setdefault(key, index)
            if isinstance(each.value, Number) and not each.value.unit:
                printed.setdefault((key, each.value.amount), index)
        self._revealed = _Search(self._revealed_input)
        self._default = _Search(self._default_input)

    def with_inputs(self, evaluation: Evaluation, tree: ast.expr) -> Evaluation:
        """The evaluation with its label and, unless it was chosen or cited, its inputs."""
        evaluation = replace(evaluation, label=self._label(self._page, tree))
        if evaluation.constant or evaluation.value.origin in ("input", "cited", "formula"):
            return evaluation
        return replace(
            evaluation,
            revealed_inputs=self._revealed.behind(self._page, tree) if self._labels else (),
            default_inputs=self._default.behind(self._page, tree),
            compared=tuple(self._compared(tree)) if evaluation.value.origin == "guard" else (),
        )

    def _compared(self, guard: ast.expr) -> Iterator[Compared]:
        """The comparisons in which each side has a number that the card may show."""
        for scope, sides, signs in conditions.of_guard(self._page, guard):
            named = tuple(self._side(scope, side) for side in sides)
            if all(each.value for each in named):
                yield Compared(named, tuple(signs))

    def _side(self, scope: Scope, node: ast.expr) -> RevealedInput:
        if (written := literal(node)) is not None:
            return RevealedInput("", parts.as_number(written, is_input=True), "")
        if not self._labels and isinstance(node, ast.Name | ast.Attribute):  # a plain name will do
            return RevealedInput("", self._number_read(scope, node), "")
        return self._revealed_input(scope, node, is_hidden=False) or RevealedInput("", None, "")

    def _revealed_input(self, scope: Scope, node: ast.AST, is_hidden: bool) -> RevealedInput | None:
        if not (label := self._label(scope, node)) or scope.is_from_a_library(node):
            return None
        tied = self._tied(scope, node)
        number = None if is_hidden or scope.is_hidden(node) else self._number_read(scope, node)
        return RevealedInput(label, number, tied.tie.text if tied and number else "")

    def _default_input(self, scope: Scope, node: ast.AST, _is_hidden: bool) -> DefaultInput | None:
        number = self._number_read(scope, node)
        tie = self._printed.get((self._key(scope, node), number.amount)) if number else None
        label = self._label(scope, node)
        is_known = (label or tie is not None) and not scope.is_from_a_library(node)
        return DefaultInput(label, tie) if is_known else None

    def _number_read(self, scope: Scope, node: ast.AST) -> Number | None:
        return parts.as_number(scope.number_read(node), is_input=scope.is_input(node))

    def _tied(self, scope: Scope, node: ast.AST) -> Evaluation | None:
        index = self._ties.get(self._key(scope, node))
        return None if index is None else self._evaluations[index]

    def _label(self, scope: Scope, node: ast.AST) -> str:
        """A label may also name a module's variable that the page does not import."""
        key = self._key(scope, node)
        return self._labels.get(key) or self._labels.get(Expression(None, key.code), "")

    def _key(self, scope: Scope, node: ast.AST) -> Expression:
        if node not in self._keys:
            self._keys[node] = _expression(scope, node)
        return self._keys[node]


def _expression(scope: Scope, node: ast.AST) -> Expression:
    """An expression's key. Aliases of a variable, such as `rate` and `model.rate`, share one."""
    code = ast.unparse(node)
    for head in heads(node):
        definition = scope.resolve(head)
        if definition and definition.name in definition.scope.namespace:
            rest = code.removeprefix(ast.unparse(head))
            return Expression(definition.scope, definition.name + rest)
    return Expression(None, code)


def _first_name(node: ast.AST) -> ast.AST | None:
    return next((each for each in ast.walk(node) if isinstance(each, ast.Name)), None)
