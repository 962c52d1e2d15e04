"""Whether a value that is looked up now is still the one that an earlier statement saw.

Cards are made after the code has run. By then `cfg.n = 1`, `xs.pop()` or `reset()` may have changed
what `ok = cfg.n > 3` read. Nothing records such changes, so the code is read for them.

A statement *handles* a variable if it, or a function that it names, does more than read a number
from it. Variables that one statement handles or binds may share parts from then on, as after
`alias = cfg`. The statement may have changed them all if its code mutates anything, or if one of
them is more than plain data, and so has ways of its own to change.

This cannot see through `globals()`, `exec` or `import *`, nor into a library's function that
changes plain data under a name which `mutations.py` lacks.
"""

import ast
import numbers
from collections.abc import Iterable, Iterator
from itertools import islice
from types import FunctionType, GenericAlias, ModuleType, UnionType
from typing import Any, NamedTuple

from pacgeo.provenance import parts
from pacgeo.provenance.mutations import may_mutate
from pacgeo.provenance.scopes import Definition, Scope
from pacgeo.provenance.statements import DEFINITION, Statement, free_names, heads

_LIBRARY_DATA = ("ndarray", "Series", "DataFrame", "bool", "bool_")  # numpy's and pandas's

_Path = ast.Name | ast.Attribute | ast.Subscript


class _Alteration(NamedTuple):
    """Some code that has run, and the variables that it may have changed."""

    scope: Scope
    statement: Statement | None  # None for a tie
    variables: set[Definition]


class _Reach(NamedTuple):
    """All that some code gets at, itself or through the functions that it names."""

    paths: list[tuple[Scope, _Path, Definition]]  # each where it is written, and its variable
    code: list[ast.AST]


class Hindsight:
    """Serves one page. Each statement is read at most once, when an answer first depends on it."""

    def __init__(self, page: Scope) -> None:
        self._page = page
        self._unread_ties: list[ast.expr] = []
        self._statements_read: dict[Scope, int] = {}
        self._alterations: list[_Alteration] = []
        self._sharing: dict[Definition, set[Definition]] = {}  # each one's group, itself included

    def note_tie(self, tree: ast.expr) -> None:
        """A tie is about to be evaluated. If it calls anything, it too may change a value."""
        if any(isinstance(node, ast.Call) for node in ast.walk(tree)):
            self._unread_ties.append(tree)

    def is_as_seen(self, scope: Scope, path: ast.AST) -> bool:
        """Whether looking up `a`, `a.b` or `a[0]` gives what it was where it is written."""
        if isinstance(path, ast.Name) and scope.bindings.is_rebound_around(path):
            return False
        variable, owners = _split(scope, path)
        if variable is None:
            return False
        is_fixed = _is_scalar(scope.look_up_item(path)) and all(map(_is_frozen, owners))
        if is_fixed and not self._is_set_from_afar(scope, variable):
            return True
        return not self._is_altered_since(scope, path, {variable})

    def would_repeat(self, scope: Scope, code: ast.AST) -> bool:
        """Whether `code`, such as `len(xs)` or `f(2)`, comes to the same now as when it ran."""
        changeable = set()
        for where, _, variable in _reach(scope, code).paths:
            if variable.scope.bindings.counts[variable.name] > 1:
                return False
            if self._is_set_from_afar(where, variable) or _can_change(variable):
                changeable.add(variable)
        return not (changeable and self._is_altered_since(scope, code, changeable))

    def _is_set_from_afar(self, scope: Scope, variable: Definition) -> bool:
        """Whether `global name` or `module.name = …` may give the variable another value."""
        scopes = (self._page, scope, variable.scope)
        return any(variable.name in each.bindings.set_from_afar for each in scopes)

    def _is_altered_since(self, scope: Scope, mention: ast.AST, variables: set[Definition]) -> bool:
        """Whether the statement around `mention`, or any later code, may have changed these."""
        homes = {variable.scope for variable in variables}
        self._catch_up({scope, *homes})
        shared = self._with_sharers(variables)
        reader = scope.bindings.reader_of(mention)

        def is_since(alteration: _Alteration) -> bool:
            if alteration.statement is None:  # a tie, which follows the statements
                return True
            if reader is None:  # the mention is in a tie
                return False
            if alteration.scope is scope:
                return alteration.statement.position >= reader.position
            # A module has run to its end before anything is imported from it.
            return alteration.scope is self._page or alteration.scope not in homes

        return any(is_since(each) for each in self._alterations if each.variables & shared)

    def _catch_up(self, scopes: set[Scope]) -> None:
        """Read whatever has run, in the page and in these modules, since the last call."""
        for scope in {self._page, *scopes}:
            statements = scope.bindings.in_order
            for statement in statements[self._statements_read.get(scope, 0) :]:
                if not isinstance(statement.node, DEFINITION):  # which counts where it is used
                    self._read(scope, statement.node, statement)
            self._statements_read[scope] = len(statements)
        while self._unread_ties:
            self._read(self._page, self._unread_ties.pop(), None)

    def _read(self, scope: Scope, code: ast.AST, statement: Statement | None) -> None:
        """Note what a statement or a tie may have changed, and which variables it has joined."""
        bound = list(statement.counts) if statement else []
        reach = _reach(scope, code, bound)
        assigned, handled = set(), set()
        for where, path, variable in reach.paths:
            if _is_assigned_to(path):
                assigned.add(variable)
            elif _can_change(variable) and not _is_scalar(where.look_up_item(path)):
                handled.add(variable)
        all_are_data = all(map(_holds_data, handled))
        handled |= assigned
        is_mutating = bool(handled) and any(map(may_mutate, reach.code))
        if assigned or is_mutating or not all_are_data:
            self._alterations.append(_Alteration(scope, statement, handled))
        joined = handled | set(filter(_can_change, map(scope.define, bound)))
        group = self._with_sharers(joined)
        self._sharing.update(dict.fromkeys(group, group))

    def _with_sharers(self, variables: set[Definition]) -> set[Definition]:
        """These variables, and all that may share parts with them."""
        return variables.union(*(self._sharing.get(each, ()) for each in variables))


def _reach(scope: Scope, code: ast.AST, bound: Iterable[str] = ()) -> _Reach:
    """`bound` are the variables of `scope` that `code` binds."""
    reach = _Reach([], [])
    followed = set()
    queue = [(scope, code, bound)]
    for scope, code, bound in queue:  # grows as it is read
        names = {*_outer_names(code), *bound}
        reach.code.append(code)
        for path in _paths(code):
            root = heads(path)[-1]
            if not (isinstance(root, ast.Name) and root.id in names):
                continue
            # `x = …` changes no object, and `Bindings` follows it, unless a function does it.
            if path is root and _is_assigned_to(path) and not isinstance(code, DEFINITION):
                continue
            variable, _ = _split(scope, path)
            assert variable
            reach.paths.append((scope, path, variable))
            if variable not in followed:
                followed.add(variable)
                for each in _code_behind(variable):
                    queue.append((variable.scope, each.node, each.counts))
    return reach


def _outer_names(code: ast.AST) -> Iterator[str]:
    """The names that `code` may take from outside, though one part of it may bind the same name."""
    yield from free_names(code)
    for node in ast.walk(code):
        if isinstance(node, ast.ClassDef):
            for method in node.body:
                yield from free_names(method)
        elif isinstance(node, ast.comprehension):
            yield from (each.id for each in ast.walk(node.target) if isinstance(each, ast.Name))
        elif isinstance(node, ast.Lambda):
            yield from (each.arg for each in node.args.args)


def _paths(code: ast.AST) -> Iterator[_Path]:
    """Each whole `a.b[0]` in `code`, without its parts `a.b` and `a`."""
    nodes = list(ast.walk(code))
    inner = {node.value for node in nodes if isinstance(node, ast.Attribute | ast.Subscript)}
    for node in nodes:
        if isinstance(node, _Path) and node not in inner:
            yield node
        elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            yield ast.Name(node.target.id, ast.Load())  # `xs += [1]` reads xs too


def _is_assigned_to(path: _Path) -> bool:
    return not isinstance(path.ctx, ast.Load)


def _split(scope: Scope, path: ast.AST) -> tuple[Definition | None, list[object]]:
    """The variable that a path starts at, and the objects on its way from there.

    For `model.cfg.sizes[0]` they are the `cfg` of `model`, and the objects `sizes` and `cfg`.
    """
    owners: list[object] = []
    for head in heads(path):
        if head is not path:
            owners.append(scope.look_up_item(head))
        if definition := scope.resolve(head):
            return Definition(definition.scope, definition.name), owners
    return None, owners


def _code_behind(variable: Definition) -> list[Statement]:
    """The statements whose code runs when the variable is called."""
    if variable.scope.is_pacgeos:
        return []
    statements = variable.scope.bindings.statements.get(variable.name, [])
    if type(variable.scope.namespace.get(variable.name)) is FunctionType:
        return statements
    return [each for each in statements if _defines(each, variable.name)]


def _defines(statement: Statement, name: str) -> bool:
    return isinstance(statement.node, DEFINITION) and statement.node.name == name


def _can_change(variable: Definition) -> bool:
    """Whether the variable may hold, or have held, an object whose contents can change."""
    scope, name = variable.scope, variable.name
    statements = scope.bindings.statements.get(name, [])
    if name not in scope.namespace:  # a builtin, unless it has been deleted
        return bool(statements)
    value = scope.namespace[name]
    if len(statements) > 1:
        return True
    if callable(value) and (scope.is_pacgeos or not variable.statements):  # a library's
        return False
    if statements and _defines(statements[0], name):  # a class has attributes that can be set
        return isinstance(statements[0].node, ast.ClassDef)
    if type(value) in (GenericAlias, UnionType) or type(value).__module__ == "typing":
        return False  # a name for a type, which annotations use
    if type(value) is FunctionType:
        return value.__closure__ is not None
    if _is_frozen(value):
        return not all(map(_is_scalar, _members(value)))
    return not (_is_scalar(value) or issubclass(type(value), ModuleType))


def _is_scalar(value: object) -> bool:
    """Whether it is a number or a text that cannot change. An array of no dimensions can."""
    return issubclass(type(value), numbers.Number | str | bytes)


def _is_frozen(value: object) -> bool:
    """Whether it is a tuple or a frozen dataclass, whose members cannot be replaced."""
    options = vars(type(value)).get("__dataclass_params__")
    return issubclass(type(value), tuple) or bool(options and options.frozen)


def _holds_data(variable: Definition) -> bool:
    namespace = variable.scope.namespace
    return variable.name in namespace and _is_data(namespace[variable.name])


def _is_data(value: object, depth: int = 3) -> bool:
    """Whether it is numbers, texts and arrays in plain collections, which run no code of theirs."""
    kind = type(value)
    if value is None or _is_scalar(value) or kind is range:
        return True
    if kind in (list, dict, set) or _is_frozen(value):
        if kind.__module__.startswith("pacgeo."):  # such as a `Formula`, which holds functions
            return True
        if depth == 0 or _has_methods(kind):
            return False
        return all(_is_data(each, depth - 1) for each in _members(value))
    return kind.__module__.startswith(("numpy", "pandas")) and kind.__name__ in _LIBRARY_DATA


def _has_methods(kind: type) -> bool:
    """Whether a class has public methods that are written in Python."""
    own = vars(kind).items()
    return any(type(member) is FunctionType and parts.is_public(name) for name, member in own)


def _members(value: Any) -> list[object]:
    """The fields of a dataclass, or the first few members of a collection, which stand for all."""
    if fields := getattr(type(value), "__dataclass_fields__", None):
        return [getattr(value, name, None) for name in fields]
    members = value.values() if isinstance(value, dict) else value
    return list(islice(members, parts.MAX_ITEMS))
