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

    def is_input(self, name: str, value: object) -> bool:
        """Whether `value` is a literal assigned to `name`, and not the work of another branch."""
        literals = map(literal, self.assigned.get(name, []))
        return isinstance(value, int | float) and value in literals

    def binds_when_called(self, name: str) -> bool:
        return any(isinstance(part, ast.Global) and name in part.names for part in self.parts)

    def is_constant(self, name: str) -> bool:
        """Whether `name` is only assigned arithmetic on literals, such as `10**6`."""
        parts = [part for value in self.assigned.get(name, []) for part in ast.walk(value)]
        return bool(parts) and all(isinstance(part, _ARITHMETIC) for part in parts)

    def lists(self, name: str, keys: list[ast.expr], value: object) -> bool:
        """Whether it assigns `name` a collection that has `value`, as a literal, at those keys."""
        members: list[ast.expr | None] = [*self.assigned.get(name, [])]
        for key in keys:
            members = [_member(each, literal(key)) for each in members]
        return any(each and _constant(each) == value for each in members)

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


def _member(collection: ast.expr | None, key: object) -> ast.expr | None:
    match collection:
        case ast.List(items) | ast.Tuple(items):
            if isinstance(key, int) and -len(items) <= key < len(items):
                return items[key]
        case ast.Dict(keys, values):
            pairs = zip(keys, values, strict=True)
            return next((value for each, value in pairs if each and literal(each) == key), None)
    return None


def _constant(node: ast.expr) -> object:
    """The value of arithmetic on literals. The page has worked it out already, so it is safe."""
    if not all(isinstance(part, _ARITHMETIC) for part in ast.walk(node)):
        return None
    return eval(compile(ast.Expression(node), "<literal>", "eval"), {})


def literal(node: ast.expr) -> object:
    match node:
        case ast.Constant() | ast.UnaryOp(_, ast.Constant()):
            with contextlib.suppress(ValueError):
                return ast.literal_eval(node)
    return None
