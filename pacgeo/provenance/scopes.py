"""Following a name through imports, to the page or the book's module that defines it."""

import ast
import contextlib
import sys
from dataclasses import dataclass, field
from importlib.util import decode_source, resolve_name
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from pacgeo.provenance import parts
from pacgeo.provenance.bindings import Bindings
from pacgeo.provenance.recorder import Recorder
from pacgeo.provenance.statements import Statement, heads, literal, root_of
from pacgeo.workers.process import is_editable


@dataclass(eq=False)
class Scope:
    """A page or a module that has run."""

    bindings: Bindings
    namespace: dict[str, Any]
    recorder: Recorder
    file: str = ""  # a module's, from the folder that it was imported from
    modules: dict[ModuleType, "Scope | None"] = field(default_factory=dict)  # each is read once

    @property
    def is_in_pacgeo(self) -> bool:
        return self.file.startswith("pacgeo/")

    def look_up(self, node: ast.AST) -> Any:
        """The object that is now behind `a` or `a.b.c`, unless the name has been reused since."""
        root = heads(node)[-1]
        is_current = isinstance(root, ast.Name) and self.bindings.is_latest(root)
        return parts.at(node, self.namespace) if is_current else None

    def number_read(self, node: ast.AST) -> object:
        """The number that an expression came to when it ran, or None."""
        name = getattr(root_of(node), "id", "")
        if node in self.recorder.watched and self.bindings.may_change_in_a_statement(name):
            return None  # it changed within a statement, where the recorder does not look
        return self.recorder.numbers.get(node)

    def is_from_a_library(self, node: ast.AST) -> bool:
        """Whether `a` or `a.b` is taken straight from an installed module, as `np.pi` is."""
        if isinstance(node, ast.Attribute):
            owner = self.look_up(node.value)
            return issubclass(type(owner), ModuleType) and not self._enter(owner)
        if not (isinstance(node, ast.Name) and node.id in self.namespace):
            return False
        definition = self.definition_of(node.id, node)
        bindings = definition.scope.bindings
        is_imported = definition.name in bindings.imports or bool(bindings.stars)
        return is_imported and not definition.statements

    def is_input(self, node: ast.AST) -> bool:
        definition = self.resolve(node)
        return bool(definition and definition.is_input)

    def is_hidden(self, code: ast.AST) -> bool:
        """Whether `code` reads a variable to which a hidden statement gave its value."""
        definitions = filter(None, map(self.resolve, ast.walk(code)))
        return any(each.is_hidden for definition in definitions for each in definition.statements)

    def resolve(self, node: ast.AST) -> "Definition | None":
        """Where `a` or `module.a` is defined."""
        if isinstance(node, ast.Name):
            return self.definition_of(node.id, node)
        if isinstance(node, ast.Attribute) and (owner := self._enter(self.look_up(node.value))):
            return owner.definition_of(node.attr)
        return None

    def definition_of(self, name: str, mention: ast.Name | None = None) -> "Definition":
        """Where `name` got the value that it has now, or that it had where `mention` read it."""
        way = [Definition(self, name, mention)]
        while True:
            latest = way[-1]
            earlier = latest.scope._exporter(latest)
            if earlier is None or earlier in way:  # modules may import each other
                return latest
            way.append(earlier)

    def _exporter(self, ours: "Definition") -> "Definition | None":
        """The name in one of the book's modules from which this one was imported."""
        name = ours.name
        if self.bindings.counts[name] == 0:
            imports = [(module, name) for module in reversed(self.bindings.stars)]
        elif name in self.bindings.imports and not ours.statements:
            imports = [self.bindings.imports[name]]
        else:
            return None
        for module, theirs in imports:
            with contextlib.suppress(ImportError, KeyError):
                full_name = resolve_name(module, self.namespace["__package__"])
                scope = self._enter(sys.modules[full_name])
                if scope and scope.namespace[theirs] is self.namespace[name]:
                    return Definition(scope, theirs)
        return None

    def _enter(self, module: object) -> "Scope | None":
        """The scope of one of the book's modules. A library, or any other object, has none."""
        if not isinstance(module, ModuleType):
            return None
        if module not in self.modules:
            self.modules[module] = None
            with contextlib.suppress(OSError, SyntaxError, ValueError):
                self.modules[module] = self._read(module)
        return self.modules[module]

    def _read(self, module: ModuleType) -> "Scope | None":
        file = vars(module).get("__file__")
        if not file or not is_editable(file):
            return None
        bindings = Bindings()
        if file in self.recorder.modules:
            bindings.add(*self.recorder.modules[file])
        else:
            code = decode_source(Path(file).read_bytes())
            bindings.add(code, ast.parse(code))
        depth = len(module.__name__.split("."))
        if "__path__" in vars(module):  # a package, whose file is the __init__.py within it
            depth += 1
        short_name = "/".join(Path(file).parts[-depth:])
        return Scope(bindings, vars(module), self.recorder, short_name, self.modules)


class Definition(NamedTuple):
    """A variable, in the page or the module that gave it its value."""

    scope: Scope
    name: str
    mention: ast.Name | None = None  # which tells what value is meant, if the name is reused

    @property
    def statements(self) -> list[Statement]:
        """The statements that gave the variable its value, leaving out imports."""
        binding = self.scope.bindings.in_force(self.name, self.mention)
        return [each for each in binding if not isinstance(each.node, ast.Import | ast.ImportFrom)]

    @property
    def is_input(self) -> bool:
        """Whether its value equals a literal number that some branch assigns to it."""
        value = self.scope.namespace.get(self.name)
        return isinstance(value, int | float) and value in map(literal, self.assigned)

    @property
    def assigned(self) -> list[ast.expr]:
        """What was assigned to it in each branch, if one statement alone made its value."""
        bindings = self.scope.bindings
        in_force = bindings.in_force(self.name, self.mention)
        is_reused_by_a_module = self.scope.file and bindings.counts[self.name] > 1
        if len(in_force) != 1 or in_force[0].counts[self.name] != 1 or is_reused_by_a_module:
            return []
        return in_force[0].assigned.get(self.name, [])
