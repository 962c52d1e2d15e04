"""The numbers that a page's code really read, noted as it runs.

`y = 2 * w[0]` runs as `y = note(2 * note(note(w)[0]))`. The bodies of functions and loops are left
alone, since noting would slow them. Instead, each variable that they read is looked up between
statements. Its number is dropped if it changes while that function or loop may still run.
"""

import ast
import builtins
import contextlib
import copy
import os
import sys
from collections.abc import Iterator
from importlib.util import decode_source
from types import CodeType
from typing import Any, NamedTuple, TypeVar

from pacgeo.provenance import parts
from pacgeo.provenance.statements import DEFINITION, references, root_of
from pacgeo.workers.layout import PACKAGE
from pacgeo.workers.patches import bytecode

_NOTE, _BEGIN = "__pacgeo_note__", "__pacgeo_begin__"  # among the builtins

_NOTED = ast.Name | ast.Attribute | ast.Subscript | ast.Call | ast.BinOp | ast.UnaryOp
_RUNS_LATER = DEFINITION | ast.Lambda | ast.GeneratorExp
_REPEATS = ast.For | ast.AsyncFor | ast.While | ast.ListComp | ast.SetComp | ast.DictComp

_Node = TypeVar("_Node", bound=ast.AST)


class _Watch(NamedTuple):
    """A variable, or a part of one, that a function or a loop reads."""

    path: ast.AST
    lasts: bool  # beyond its own statement


class Recorder:
    def __init__(self) -> None:
        self.numbers: dict[ast.AST, object] = {}  # by the expression that gave each
        self.watched: set[ast.AST] = set()  # the expressions that were only looked up
        self.modules: dict[str, tuple[str, ast.Module]] = {}  # by path, their code and tree
        self._noted: list[ast.AST] = []  # by the index that the running code gives
        self._planned: list[list[_Watch]] = []  # for each statement
        self._watches: list[tuple[_Watch, dict[str, Any]]] = []  # each with its namespace

    @contextlib.contextmanager
    def installed(self) -> Iterator[None]:
        """Let rewritten code run, and rewrite the book's modules as they are imported."""
        vars(builtins).update({_NOTE: self._note, _BEGIN: self._begin})
        with bytecode.compiled_by(self._compile_module):
            yield

    def rewritten(self, tree: ast.Module) -> ast.Module:
        """A copy of `tree` that records. The numbers are filed under the nodes of `tree` itself."""
        return ast.Module([new for old in tree.body for new in self.statements_for(old)], [])

    def statements_for(self, statement: ast.stmt) -> list[ast.stmt]:
        match statement:
            case ast.ImportFrom("__future__") | ast.Expr(ast.Constant()):  # may have to come first
                return [statement]
        begin, rewritten = self._planned_for(statement)
        return [ast.copy_location(ast.Expr(begin), statement), rewritten]

    def evaluate(self, tie: ast.expr, namespace: dict[str, Any]) -> Any:
        begin, rewritten = self._planned_for(tie)
        both = ast.copy_location(ast.Tuple([begin, rewritten], ast.Load()), tie)
        try:
            return eval(compile(ast.Expression(both), "<tie>", "eval"), namespace)[1]
        finally:
            self._update_watches(ended=namespace)

    def _compile_module(self, source: bytes, path: str) -> CodeType | None:
        if path.startswith(f"{PACKAGE}{os.sep}"):  # to a reader, a library
            return None
        with contextlib.suppress(RecursionError):  # deeper than Python can take as a tree
            tree = ast.parse(source, path)
            code = compile(self.rewritten(tree), path, "exec", dont_inherit=True)
            self.modules[path] = decode_source(source), tree
            return code
        return None

    def _planned_for(self, code: _Node) -> tuple[ast.expr, _Node]:
        """A call that announces `code`, and a copy of it that notes what it reads."""
        left_alone: list[ast.AST] = []
        rewritten = self._noting(code, left_alone)
        self._planned.append(list(_watches(code, left_alone)))
        return _call(_BEGIN, len(self._planned) - 1, at=code), rewritten

    def _noting(self, node: Any, left_alone: list[ast.AST]) -> Any:
        match node:
            case list():
                return [self._noting(each, left_alone) for each in node]
            case ast.Constant() | ast.UnaryOp(_, ast.Constant()) | ast.pattern():
                return node
            case _ if isinstance(node, _RUNS_LATER | _REPEATS):
                left_alone.append(node)
                return node
            case ast.Expr(ast.Call() as call):  # not noted, or its result would count as used
                return ast.copy_location(ast.Expr(self._with_parts_noted(call, left_alone)), node)
            case _ if not (isinstance(node, ast.AST) and node._fields):
                return node
        twin = self._with_parts_noted(node, left_alone)
        if not isinstance(node, _NOTED) or type(getattr(node, "ctx", None)) in (ast.Store, ast.Del):
            return twin
        self._noted.append(node)
        return _call(_NOTE, len(self._noted) - 1, twin, at=node)

    def _with_parts_noted(self, node: ast.AST, left_alone: list[ast.AST]) -> Any:
        twin = copy.copy(node)
        for field, value in ast.iter_fields(node):
            if field != "annotation":  # which may be kept as text
                setattr(twin, field, self._noting(value, left_alone))
        return twin

    def _note(self, index: int, value: object) -> object:
        if parts.is_number(value):
            self.numbers[self._noted[index]] = parts.frozen(value)
        return value

    def _begin(self, index: int) -> None:
        """A statement or a tie is about to run, so the last one in its namespace has ended."""
        namespace = sys._getframe(1).f_globals
        self._update_watches(ended=namespace)
        for watch in self._planned[index]:
            self.watched.add(watch.path)
            if self._update(watch, namespace):
                self._watches.append((watch, namespace))

    def _update_watches(self, ended: dict[str, Any]) -> None:
        self._watches = [
            (watch, namespace)
            for watch, namespace in self._watches
            if self._update(watch, namespace) and (watch.lasts or namespace is not ended)
        ]

    def _update(self, watch: _Watch, namespace: dict[str, Any]) -> bool:
        """Record a path's number, or drop it if it changed. Say whether to keep watching."""
        now, before = parts.at(watch.path, namespace), self.numbers.get(watch.path)
        if now is None and before is None:
            return watch.lasts
        if parts.is_number(now) and (before is None or before == now):
            self.numbers[watch.path] = parts.frozen(now)
            return True
        self.numbers.pop(watch.path, None)
        return False


def _watches(code: ast.AST, left_alone: list[ast.AST]) -> Iterator[_Watch]:
    """What the functions and loops within `code` take from outside it."""
    free = set[ast.AST](references(code)) if left_alone else set()
    for body in left_alone:
        nodes = list(ast.walk(body))
        lasts = any(isinstance(node, _RUNS_LATER) for node in nodes)
        for node in nodes:
            root = root_of(node)
            if root in free and getattr(root, "id", "") not in vars(builtins):
                yield _Watch(node, lasts)


def _call(name: str, index: int, *arguments: ast.expr, at: ast.AST) -> ast.expr:
    """It has the place of the author's own code, so that a traceback points there."""
    function, constant = ast.Name(name, ast.Load()), ast.Constant(index)
    call = ast.Call(function, [constant, *arguments], [])
    for node in (function, constant, call):
        ast.copy_location(node, at)
    return call
