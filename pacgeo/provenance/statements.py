"""One top-level statement of a page or a module: what it reads, and what it assigns."""

import ast
import contextlib
import textwrap
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from pacgeo.page.fences import Visibility

MAX_STEP_LINES = 6

DEFINITION = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef

_ARITHMETIC = ast.Constant | ast.BinOp | ast.UnaryOp | ast.operator | ast.unaryop
_FUNCTION = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
_SCOPE = _FUNCTION | ast.ClassDef | ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
_UNCONDITIONAL = ast.Assign | ast.AnnAssign | ast.Expr | ast.Import | ast.ImportFrom | DEFINITION


@dataclass(frozen=True, eq=False)
class Statement:
    node: ast.stmt
    text: str
    visibility: Visibility
    counts: Counter[str]  # how often running it may bind each name
    assigned: dict[str, list[ast.expr]]  # what it assigns to each

    @property
    def line(self) -> int:
        return self.node.lineno

    @property
    def is_hidden(self) -> bool:
        return self.visibility == "hidden"

    @property
    def position(self) -> tuple[int, int]:
        return self.node.lineno, self.node.col_offset

    def replaces(self, name: str) -> bool:
        """Whether, once it has run, nothing is left of the value that `name` had before."""
        return isinstance(self.node, _UNCONDITIONAL) and self.counts[name] <= 1

    def binds_when_called(self, name: str) -> bool:
        return any(isinstance(part, ast.Global) and name in part.names for part in self.parts)

    @cached_property
    def parts(self) -> set[ast.AST]:
        return set(ast.walk(self.node))

    @cached_property
    def deferred(self) -> set[ast.AST]:
        """The parts of the functions that it defines, which run at some later time."""
        functions = (part for part in self.parts if isinstance(part, _FUNCTION))
        return {part for function in functions for part in ast.walk(function)}

    @cached_property
    def references(self) -> list[ast.Name | ast.Attribute]:
        return references(self.node)

    @cached_property
    def excerpt(self) -> str:
        lines = textwrap.dedent(self.text).split("\n")
        if len(lines) > MAX_STEP_LINES:
            lines[MAX_STEP_LINES:] = ["    …"]
        return "\n".join(lines)


def free_names(node: ast.AST) -> list[str]:
    """The names that `node` reads from outside itself."""
    return list(dict.fromkeys(name.id for name in _free(node)))


def references(node: ast.AST) -> list[ast.Name | ast.Attribute]:
    """Each `a` and `a.b` that `node` reads from outside itself, in the order of the text."""
    free = set[ast.AST](_free(node))

    def is_free(part: ast.AST) -> bool:
        return is_free(part.value) if isinstance(part, ast.Attribute) else part in free

    parts = (part for part in ast.walk(node) if isinstance(part, ast.Name | ast.Attribute))
    return sorted(filter(is_free, parts), key=lambda part: (part.lineno, part.col_offset))


def _free(code: ast.AST) -> list[ast.Name]:
    """The mentions of names that `code` does not bind. A scope within it keeps its own names.

    An assignment reads before it binds, so the second `x` of `x = x + 1` is free.
    """
    names: list[ast.Name] = []
    bound: set[str] = set()
    queue = [code]
    for node in queue:  # grows as it is read
        if isinstance(node, _SCOPE) and node is not code:
            names += _free(node)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            names.append(node)
        elif isinstance(node, ast.Name):
            bound.add(node.id)
        else:
            bound.update([node.arg] if isinstance(node, ast.arg) else ())
            queue += ast.iter_child_nodes(node)
    if isinstance(code, ast.Assign | ast.AnnAssign):
        return names
    return [name for name in names if name.id not in bound]


def heads(node: ast.AST) -> list[ast.AST]:
    """For `a.b[0]`: itself, then `a.b`, then `a`."""
    found = [node]
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
        found.append(node)
    return found


def root_of(path: ast.AST) -> ast.AST:
    """The `a` of `a.b[0]`, or of `len(a.b)`."""
    match path:
        case ast.Call(ast.Name("len"), [inner]):
            return heads(inner)[-1]
    return heads(path)[-1]


def listed_at(node: ast.expr, keys: list[ast.expr]) -> ast.expr | None:
    """The constant expression that is written at those keys of a literal collection."""
    for key in keys:
        if (member := _member(node, literal(key))) is None:
            return None
        node = member
    return node if is_arithmetic(node) else None


def _member(collection: ast.expr, key: object) -> ast.expr | None:
    match collection:
        case ast.List(items) | ast.Tuple(items):
            if isinstance(key, int) and -len(items) <= key < len(items):
                return items[key]
        case ast.Dict(keys, values):
            pairs = zip(keys, values, strict=True)
            return next((value for each, value in pairs if each and literal(each) == key), None)
    return None


def is_arithmetic(node: ast.expr) -> bool:
    """Whether it is made only of literals and operators, as `10**6` is."""
    return all(isinstance(part, _ARITHMETIC) for part in ast.walk(node))


def literal(node: ast.expr) -> object:
    match node:
        case ast.Constant() | ast.UnaryOp(_, ast.Constant()):
            with contextlib.suppress(ValueError):
                return ast.literal_eval(node)
    return None
