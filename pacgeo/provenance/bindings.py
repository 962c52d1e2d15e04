"""What the top-level statements of a page or a module say about its names."""

import ast
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from operator import attrgetter

from pacgeo.page.fences import HIDE, Visibility
from pacgeo.provenance.statements import Statement

_POSITION = attrgetter("position")


class Bindings:
    """The names that some blocks of code bind, each with the statements that bind it."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()  # how often each name may have been bound
        self.statements: dict[str, list[Statement]] = {}
        self.imports: dict[str, tuple[str, str]] = {}  # name: module, and its name there
        self.stars: list[str] = []  # the modules imported with *
        self.in_order: list[Statement] = []
        self._setters: dict[str, list[Statement]] = {}  # the functions that declare a name global
        self._assigned: dict[str, list[ast.expr]] = {}  # by the statement that is being counted

    def add(
        self, code: str, tree: ast.Module, first_line: int = 1, visibility: Visibility = "unshown"
    ) -> list[Statement]:
        """Take in a block. `tree` is its `code` parsed, with lines numbered from `first_line`."""
        lines = code.split("\n")
        added = []
        for node in tree.body:
            first = node.lineno - first_line
            last = (node.end_lineno or node.lineno) - first_line
            self._assigned = {}  # which counting fills in
            counts = self._count(node)
            text = "\n".join(lines[first : last + 1])
            own = "hidden" if HIDE in text else visibility
            statement = Statement(node, text, own, counts, self._assigned)
            for name, times in counts.items():
                self.bind(name, statement, times)
            added.append(statement)
        self.in_order += added
        return added

    def bind(self, name: str, statement: Statement, times: int = 1) -> None:
        self.counts[name] += times
        self.statements.setdefault(name, []).append(statement)
        if times > 1 and statement.binds_when_called(name):
            self._setters.setdefault(name, []).append(statement)
        if isinstance(statement.node, ast.Assign):
            self.imports.pop(name, None)  # so that a later import counts as a new binding

    def in_force(self, name: str, mention: ast.AST | None = None) -> list[Statement]:
        """The statements that may have given `name` the value that `mention` reads.

        With no mention, or one in a tie, that is the value which the name has now.
        """
        binding = self.statements.get(name, [])
        if len(binding) <= 1:
            return binding
        reader = self._reader_of(mention)
        end = bisect_left(binding, reader.position, key=_POSITION) if reader else len(binding)
        # What came before the last statement that replaces the value outright no longer counts,
        # but for a function that declares the name global, which may be called at any time.
        start = next((at for at in reversed(range(end)) if binding[at].replaces(name)), 0)
        first = binding[start].position
        functions = [each for each in self._setters.get(name, []) if each.position < first]
        if reader and mention in reader.deferred:  # a function may run after any later statement
            return functions + binding[start:]
        return functions + binding[start:end]

    def is_latest(self, mention: ast.Name) -> bool:
        """Whether `mention` read the last value that its name has been given."""
        return self.in_force(mention.id, mention)[-1:] == self.statements.get(mention.id, [])[-1:]

    def may_change_in_a_statement(self, name: str) -> bool:
        """Whether a loop, a `+=` or a function's `global` binds the name."""
        return any(each.counts[name] > 1 for each in self.statements.get(name, []))

    def _reader_of(self, mention: ast.AST | None) -> Statement | None:
        """The statement that `mention` is part of. A tie's expression is part of none."""
        position = getattr(mention, "lineno", 0), getattr(mention, "col_offset", 0)
        at = bisect_right(self.in_order, position, key=_POSITION)
        around = self.in_order[max(at - 1, 0) : at + 1]  # a decorator stands above its statement
        return next((each for each in around if mention in each.parts), None)

    def _count(self, node: ast.AST) -> Counter[str]:
        """How often running `node` may bind each name."""
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                return self._count_definition(node)
            case ast.Import() | ast.ImportFrom():
                return Counter(self._import(node))
            case ast.For() | ast.AsyncFor() | ast.While() | ast.AugAssign():
                once = self._total(ast.iter_child_nodes(node))
                return once + once  # twice stands for any number of times
            case ast.If():
                return self._count(node.test) + (self._total(node.body) | self._total(node.orelse))
            case ast.Try():
                either = self._total(node.body + node.orelse) | self._either(node.handlers)
                return either + self._total(node.finalbody)
            case ast.Match():
                return self._either(node.cases)
            case ast.comprehension():
                return self._total([node.iter, *node.ifs])
            case ast.Lambda() | ast.AnnAssign(value=None):
                return Counter()
            case ast.Name(ctx=ast.Store()):
                return Counter([node.id])
            case ast.MatchAs(name=str(name)):
                return Counter([name])
            case ast.Assign():
                for target in node.targets:
                    self._assign(target, node.value)
            case ast.AnnAssign(value=ast.expr() as value):
                self._assign(node.target, value)
        return self._total(ast.iter_child_nodes(node))

    def _count_definition(
        self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
    ) -> Counter[str]:
        counts = Counter([node.name])
        for part in ast.walk(node):
            if isinstance(part, ast.Global):
                counts.update(dict.fromkeys(part.names, 2))  # it may be called again and again
        return counts

    def _assign(self, target: ast.expr, value: ast.expr) -> None:
        """Give each name its own part of the value: `a, b = 1, 2` assigns 1 to a and 2 to b."""
        match target, value:
            case ast.Name(name), _:
                self._assigned.setdefault(name, []).append(value)
            case ((ast.Tuple(names) | ast.List(names)), (ast.Tuple(values) | ast.List(values))):
                if len(names) == len(values):
                    for part, item in zip(names, values, strict=True):
                        self._assign(part, item)

    def _total(self, nodes: Iterable[ast.AST]) -> Counter[str]:
        total: Counter[str] = Counter()
        for node in nodes:
            total.update(self._count(node))
        return total

    def _either(self, branches: Iterable[ast.AST]) -> Counter[str]:
        most: Counter[str] = Counter()
        for branch in branches:
            most |= self._count(branch)
        return most

    def _import(self, node: ast.Import | ast.ImportFrom) -> Iterator[str]:
        """The names bound, leaving out an import that only repeats an earlier one."""
        for alias in node.names:
            name = alias.asname or alias.name.partition(".")[0]
            if isinstance(node, ast.ImportFrom):
                origin = ("." * node.level + (node.module or ""), alias.name)
            else:
                origin = (alias.name if alias.asname else name, "")
            if name == "*":
                self.stars.append(origin[0])
            elif self.imports.get(name) != origin:
                self.imports[name] = origin
                yield name
