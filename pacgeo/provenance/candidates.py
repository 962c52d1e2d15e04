"""The numbers that a page holds as it runs, among which an untied numeral may find its tie."""

import ast
import math
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from fractions import Fraction
from operator import attrgetter
from typing import NamedTuple

from pacgeo.provenance import parts
from pacgeo.provenance.scopes import Scope
from pacgeo.provenance.statements import Statement
from pacgeo.provenance.values import Number

SHOWN = "_"  # in a notebook, the value that a cell showed
RECENT = 3  # blocks, within which a name that was used is still in the reader's mind

_AS_FLOAT = attrgetter("as_float")


class Candidate(NamedTuple):
    """A number that the page holds, and the code that reaches it."""

    name: str
    part: str  # such as .slope or [0]; nothing if the name itself holds the number
    value: Number
    as_float: float
    is_recent: bool
    made_from: frozenset[str]  # the names that the statement behind it reads

    @property
    def code(self) -> str:
        return self.name + self.part

    @property
    def is_numbered(self) -> bool:
        """Whether it is an item by its number, as `xs[0]` is."""
        return self.part.strip("[-]").isdecimal()


@dataclass
class Candidates:
    """The numbers that a page held after each block and at its end, sorted by size."""

    thorough: bool = False  # if not, only the plain names at the end are noted
    names: set[str] = field(default_factory=set)  # all that the page has bound
    after: list[list[Candidate]] = field(default_factory=list)  # each block
    at_end: list[Candidate] = field(default_factory=list)


class Collector:
    """Fills in a page's candidates as it runs."""

    def __init__(self, scope: Scope, candidates: Candidates) -> None:
        self._scope, self._candidates = scope, candidates
        self._used: list[set[str]] = []  # the names in each block
        self._idle: dict[str, tuple[object, list[Candidate]]] = {}  # a cache, for names not recent

    def note(self, block: list[Statement]) -> None:
        """A block has just run."""
        if not self._candidates.thorough:
            return
        nodes = (node for statement in block for node in statement.parts)
        self._used.append({node.id for node in nodes if isinstance(node, ast.Name)})
        recent = {SHOWN}.union(*self._used[-RECENT:])
        found = []
        for name, value in list(self._scope.namespace.items()):
            if name in recent:
                self._idle.pop(name, None)
                found += self._candidates_in(name, value, with_parts=True, is_recent=True)
            elif name in self._idle and self._idle[name][0] is value:
                found += self._idle[name][1]
            elif parts.is_number(value):
                own = self._candidates_in(name, value, with_parts=False, is_recent=False)
                self._idle[name] = value, own
                found += own
        self._candidates.after.append(sorted(found, key=_AS_FLOAT))

    def close(self) -> None:
        """The last block has run."""
        found = []
        for name, value in list(self._scope.namespace.items()):
            if name != SHOWN and self._scope.bindings.counts[name] <= 1:
                found += self._candidates_in(
                    name, value, with_parts=self._candidates.thorough, is_recent=False
                )
        self._candidates.names = set(self._scope.namespace)
        self._candidates.at_end = sorted(found, key=_AS_FLOAT)

    def _candidates_in(
        self, name: str, value: object, *, with_parts: bool, is_recent: bool
    ) -> list[Candidate]:
        is_plain = parts.is_number(value)
        if not ((is_plain or with_parts) and _is_authors(name, self._scope)):
            return []
        definition = self._scope.definition_of(name)
        read = [node for each in definition.statements for node in each.references]
        made_from = frozenset(node.id for node in read if isinstance(node, ast.Name))
        is_input = is_plain and definition.is_input
        members = [("", value)] if is_plain else parts.of(value)
        found = []
        for part, member in members:
            if number := parts.as_number(member, is_input=is_input):
                found.append(
                    Candidate(name, part, number, roughly(number.amount), is_recent, made_from)
                )
        return found


def between(listed: list[Candidate], low: float, high: float) -> list[Candidate]:
    start = bisect_left(listed, low, key=_AS_FLOAT)
    return listed[start : bisect_right(listed, high, key=_AS_FLOAT)]


def roughly(amount: Fraction) -> float:
    try:
        return float(amount)
    except OverflowError:
        return math.inf if amount > 0 else -math.inf


def _is_authors(name: str, scope: Scope) -> bool:
    """Whether the author bound the name, and not IPython or `from numpy import *`."""
    if name == SHOWN:
        statements = scope.bindings.statements.get(name)
        return bool(statements and isinstance(statements[-1].node, ast.Expr))
    if not parts.is_public(name):
        return False
    return bool(scope.definition_of(name).statements) or name in scope.bindings.imports
