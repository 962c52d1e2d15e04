"""What the top-level statements of a page or a module say about its names."""

import ast
import numbers
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from pacgeo.page.fences import HIDE, Visibility
from pacgeo.provenance.statements import Statement


class Bindings:
    """The names that some blocks of code bind, each with the statements that bind it."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()  # how often each name may have been bound
        self.statements: dict[str, list[Statement]] = {}
        self.imports: dict[str, tuple[str, str]] = {}  # name: module, and its name there
        self.stars: list[str] = []  # the modules imported with *
        self.in_order: list[Statement] = []
        self.set_from_afar: set[str] = set()  # by `global name` or by `something.name = …`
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
        if isinstance(statement.node, ast.Assign):
            self.imports.pop(name, None)  # so that to import it again is no mere repeat

    def remember(self, block: list[Statement], namespace: Mapping[str, object]) -> None:
        """Note the numbers that a block has just left, since a later one may reuse their names."""
        for name in {name for statement in block for name in statement.counts}:
            value = namespace.get(name)
            if issubclass(type(value), numbers.Number):
                self.statements[name][-1].left[name] = value

    def in_force(self, name: str, mention: ast.AST | None = None) -> list[Statement]:
        """The statements that may have given `name` the value that `mention` reads.

        With no mention, or one in a tie, that is the value which the name has now.
        """
        binding = self.statements.get(name, [])
        if len(binding) <= 1:
            return binding
        reader = self.reader_of(mention)
        earlier = [each for each in binding if not reader or each.position < reader.position]
        # What came before the last statement that replaces the value outright no longer counts,
        # but for a function that declares the name global, which may be called at any time.
        start = max((at for at, each in enumerate(earlier) if each.replaces(name)), default=0)
        functions = [each for each in earlier[:start] if each.binds_when_called(name)]
        if reader and mention in reader.deferred:  # a function may run after any later statement
            return functions + binding[start:]
        return functions + earlier[start:]

    def value_read(self, mention: ast.Name, namespace: Mapping[str, object]) -> object:
        """What a name held where it was read, or None if it has been reused and that is lost."""
        name = mention.id
        binding = self.statements.get(name, [])
        if len(binding) <= 1 or not (reader := self.reader_of(mention)):
            return namespace.get(name)
        in_force = self.in_force(name, mention)
        is_doubtful = mention in reader.deferred and len(in_force) > 1
        if is_doubtful or not in_force or not isinstance(mention.ctx, ast.Load):
            return None
        if in_force[-1] is binding[-1]:
            return namespace.get(name)
        return in_force[-1].number_left(name)

    def is_rebound_around(self, mention: ast.Name) -> bool:
        """Whether the name changes, as in a loop, within a statement during which it is read."""
        name = mention.id
        if self.counts[name] <= 1 or not (reader := self.reader_of(mention)):
            return False
        if mention not in reader.deferred:
            return name in reader.counts
        later = (each for each in self.statements[name] if each.position >= reader.position)
        return any(each.counts[name] > 1 for each in later)

    def reader_of(self, mention: ast.AST | None) -> Statement | None:
        """The statement that `mention` is part of. A tie's expression is part of none."""
        line = getattr(mention, "lineno", 0)
        for each in self.in_order:
            if each.line <= line <= (each.node.end_lineno or 0) and mention in each.parts:
                return each
        return None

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
            case ast.Attribute(ctx=ast.Store()):
                self.set_from_afar.add(node.attr)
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
                self.set_from_afar.update(part.names)
            elif isinstance(part, ast.Attribute) and isinstance(part.ctx, ast.Store):
                self.set_from_afar.add(part.attr)
        return counts

    def _assign(self, target: ast.expr, value: ast.expr) -> None:
        for name, part in _assignments(target, value):
            self._assigned.setdefault(name, []).append(part)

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


def _assignments(target: ast.expr, value: ast.expr) -> Iterator[tuple[str, ast.expr]]:
    """Each name with its own part of the value: `a, b = 1, 2` assigns 1 to a and 2 to b."""
    match target, value:
        case ast.Name(), _:
            yield target.id, value
        case ((ast.Tuple(names) | ast.List(names)), (ast.Tuple(values) | ast.List(values))):
            if len(names) == len(values):
                for name, item in zip(names, values, strict=True):
                    yield from _assignments(name, item)
