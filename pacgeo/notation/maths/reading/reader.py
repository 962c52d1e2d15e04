"""Recursive descent, from sums down to atoms. A `Grammar` supplies all that is not arithmetic."""

import contextlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pacgeo.notation.maths import shown
from pacgeo.notation.maths.reading import rows, unread, whole
from pacgeo.notation.maths.shown import Key
from pacgeo.notation.maths.terms import BRACKETS, Term, UnreadTerm
from pacgeo.notation.maths.tree import Node, Row

BIG_OPERATORS = ("∑", "∏")

_FENCES = BRACKETS | {"|": "|", "⌊": "⌋", "⌈": "⌉"}
_ENDS_A_PRODUCT = {*"+-)]}⌋⌉,;.，。；≠∈⊙∘", ""}


@dataclass(frozen=True)
class Vocabulary:
    """What the author declared. `symbols` and `functions` map each piece of TeX to its name."""

    symbols: Mapping[Key, str]
    functions: Mapping[Key, str] = field(default_factory=dict)
    axes: Mapping[str, int] = field(default_factory=dict)  # how many each array has
    wholes: frozenset[str] = frozenset()  # the symbols that are whole numbers
    defined: frozenset[str] = frozenset()  # the symbols that `where` defines
    random: Mapping[str, frozenset[str]] = field(default_factory=dict)  # with what each is made of
    events: frozenset[str] = frozenset()
    continuous: frozenset[str] = frozenset()
    parameters: frozenset[str] = frozenset()  # of the laws


class Grammar(NamedTuple):
    """Each rule reads what it knows and returns it, or else takes nothing and returns None."""

    forms: Sequence[Callable[["Reader"], Term | None]]  # tried before a declared symbol
    atoms: Sequence[Callable[["Reader"], Term | None]]  # tried after one
    postfixes: Sequence[Callable[["Reader", Term], Term | None]]
    ends_a_product: Callable[["Reader"], bool]


@dataclass
class WholeFormula:
    """What the readers of a formula's parts have in common."""

    row: Row
    vocabulary: Vocabulary
    grammar: Grammar
    has_arrays: bool
    free: dict[Key, Term] = field(default_factory=dict)  # undeclared letters, which may be indices
    indices: set[str] = field(default_factory=set)  # the names of the free and the bound indices


class Reader:
    """Reads terms from left to right. Its row has been through `shown`, and is not empty."""

    def __init__(self, row: Row, symbols: Mapping[Key, str], formula: WholeFormula) -> None:
        self.row = [*row, Node("end", "", "", row[-1].end, row[-1].end)]
        self.keys, self.symbols, self.formula = shown.key(row), symbols, formula
        self.vocabulary = formula.vocabulary
        self.index = 0
        self._fences: list[str] = []  # the brackets and bars that are open

    # Moving about.

    @property
    def next(self) -> Node:
        return self.row[self.index]

    @property
    def last(self) -> Node:
        return self.row[self.index - 1]

    @property
    def rest(self) -> Row:
        return self.row[self.index : -1]

    def take(self) -> Node:
        if self.next.kind == "end":
            raise UnreadTerm("something is missing after {}", self.last)
        self.index += 1
        return self.last

    def take_if(self, *signs: str) -> Node | None:
        """Take the next node, if it shows one of `signs`."""
        return self.take() if self.next.shows in signs else None

    def take_bracketed(self) -> Row:
        """Take the next bracket and the one that closes it, and return what stands between."""
        end = rows.closing(self.rest)
        if end is None:
            raise UnreadTerm("{} is never closed", self.next)
        inside = self.rest[1:end]
        self.index += end + 1
        return inside

    def take_subscript(self) -> Row:
        """Take a subscript if one comes next, and return what it holds."""
        return rows.argument(self.take()) if self.next.shows == "_" else ()

    def expect_end(self) -> None:
        if self.next.shows or shown.is_break(self.next):
            raise self._unexpected()

    def _unexpected(self) -> UnreadTerm:
        rest = self.rest
        node = self.take()  # which raises an error of its own at the end of the row
        return unread.thing(rest) or UnreadTerm("{} cannot be read here", node)

    def match(self, table: Mapping[Key, str]) -> list[Key]:
        """The keys of `table` that stand here, the longest first."""
        here = (key for key in table if self.keys[self.index : self.index + len(key)] == key)
        return sorted(here, key=len, reverse=True)

    # Parts of the formula.

    def of(self, row: Row, place: Node) -> "Reader":
        """A reader of another row, with the same symbols. `place` is blamed if that is empty."""
        if not row:
            raise UnreadTerm("{} is empty", place)
        return Reader(row, self.symbols, self.formula)

    def within(self, row: Row, place: Node) -> Term:
        """The term that is the whole of another row."""
        reader = self.of(row, place)
        term = reader.sum()
        reader.expect_end()
        return term

    def inside(self, group: Node) -> Term:
        return self.within(group.parts, group)

    def argument(self, sign: Node) -> Term:
        """The operand of a ^ or _ that was just taken: its own part in TeX, or what follows it."""
        return self.inside(sign.parts[0]) if sign.parts else self.signed()

    @contextlib.contextmanager
    def binding(self, variable: Key) -> Iterator[str]:
        """Make `variable` an index for the time being, and yield a new name for it."""
        outer = self.symbols
        if outer.get(variable) in self.vocabulary.random:
            yield outer[variable]  # it runs over its own outcomes
            return
        depth = sum(each.startswith("index ") for each in outer.values())
        name = f"index {depth}"
        while name in outer.values():
            name += "′"
        # A symbol with the index in it, such as x_k, would have to vary with it.
        kept = {key: each for key, each in outer.items() if not shown.holds(key, variable[0])}
        self.symbols = kept | {variable: name}
        self.formula.indices.add(name)
        try:
            yield name
        finally:
            self.symbols = outer

    # Arithmetic.

    def sum(self) -> Term:
        term = self._entrywise_product()
        while sign := self.take_if("+", "-"):
            term = Term(sign.shows, sign, (term, self._entrywise_product()))
        return term

    def _entrywise_product(self) -> Term:
        term = self.product()
        while self.next.shows == "⊙" or (self.next.shows == "∘" and self.formula.has_arrays):
            term = Term("⊙", self.take(), (term, self.product()))
        return term

    def product(self, until: tuple[str, ...] = ()) -> Term:
        """A run of factors. An operation in `until` ends it, if a ∑ or a ∏ comes next."""
        term = self.signed()
        slash = None  # the sign before the last factor, if it was a /
        while self.next.shows in ("*", "/") or self.factor_follows():
            sign = self.next
            has_sign = sign.shows in ("*", "/")
            operation = sign.shows if has_sign else "times"
            factor = self.row[self.index + 1] if has_sign else self.next
            if operation in until and factor.shows in BIG_OPERATORS:
                break
            if has_sign:
                self.take()
            if slash and (not has_sign or rows.spelt(self.rest[:2]) == "10^"):  # 1/2n, 1/5×10³
                raise unread.both_ways(slash._replace(end=self.next.end), r"use brackets or \frac")
            slash = sign if operation == "/" else None
            term = Term(operation, sign, (term, self.signed()))
        return term

    def factor_follows(self) -> bool:
        """Whether what comes next multiplies what came before, with no sign between."""
        node = self.next
        if node.kind == "number":
            unbraced = self.last.parts and self.last.parts[-1].text.isdecimal()
            if self.last.kind == "number" or (unbraced and self.last.end == node.start):
                message = r"the digits run together in {}; add braces or \cdot"  # x^10
                raise UnreadTerm(message, self.last._replace(end=node.end))
        if self.match(self.symbols):
            return True
        if node.shows == "|":  # which closes the innermost open bar, unless it is a left one
            opens = node.text.startswith(r"\l") or r"\lvert" in node.text
            return opens or self._fences[-1:] != ["|"]
        if node.shows in _ENDS_A_PRODUCT or shown.relation(node) or shown.is_break(node):
            return False
        return not self.formula.grammar.ends_a_product(self)

    def signed(self) -> Term:
        if not (sign := self.take_if("+", "-")):
            return self.power()
        term = self.signed()
        return Term("negative", sign, (term,)) if sign.shows == "-" else term

    def power(self) -> Term:
        first, term = self.next, self.atom()
        while longer := self._with_postfix(term):
            term = longer
        if self.next.shows in ("_", "′", "″"):
            raise unread.undeclared(first._replace(end=self.next.end))
        if sign := self.take_if("^"):
            term = Term("^", sign, (term, self.argument(sign)))
            term = self._with_postfix(term) or term  # {A^{-1}}^⊤
        if sign := self.take_if("!", "%"):
            term = Term(sign.shows, sign, (term,))
            if sign := self.take_if("^"):
                term = Term("^", sign, (term, self.argument(sign)))
        return term

    def _with_postfix(self, term: Term) -> Term | None:
        for rule in self.formula.grammar.postfixes:
            if longer := rule(self, term):
                return longer
        return None

    def atom(self) -> Term:
        if self.next.kind == "end":
            raise self._unexpected()
        grammar = self.formula.grammar
        for rule in (*grammar.forms, Reader.symbol, *grammar.atoms, Reader._arithmetical):
            if term := rule(self):
                return term
        raise unread.error(self.rest)

    def symbol(self) -> Term | None:
        """The longest declared symbol that is a whole term here. ND is not one in ND²."""
        keys, start = self.match(self.symbols), self.index
        for key in keys:
            end = start + len(key)
            if whole.is_whole(self.row[:start], self.row[start:end], self.row[end:-1]):
                self.index = end
                return Term("symbol", rows.spanning(self.row[start:end]), name=self.symbols[key])
        if keys:
            message = "the symbol {} is no whole term of what the reader sees; put it in brackets"
            raise UnreadTerm(message, rows.spanning(self.rest[: len(keys[0])]))
        return None

    def _arithmetical(self) -> Term | None:
        node = self.next
        if node.kind in ("number", "tie"):
            return self._number()
        if node.shows in _FENCES:
            return Term(node.shows, self.take(), self.fenced(node, 1))
        if node.shows in ("frac", "binom", "sqrt") and node.parts:
            if len(node.parts) < 2 and node.shows != "sqrt":
                raise UnreadTerm("something is missing after {}", node)
            return Term(node.shows, self.take(), tuple(map(self.inside, node.parts)))
        if self.take_if("sqrt"):  # as prose writes it: √2
            radicand = self.atom() if self.next.shows in BRACKETS else self.signed()
            return Term("sqrt", node, (radicand,))
        return None

    def _number(self) -> Term:
        """A number or a tie, or a mixed number such as 2½."""
        node = self.take()
        if node.kind == "number" and self.next.shows == "frac":
            digits = [each for part in self.next.parts for each in part.parts]
            if len(digits) == 2 and all(each.text.isdecimal() for each in (node, *digits)):
                both = node._replace(end=self.next.end)
                return Term("mixed", both, (Term("number", node), self.atom()))
        return Term(node.kind, node)

    def fenced(self, opening: Node, most: int) -> tuple[Term, ...]:
        """Up to `most` terms with commas between, and then what closes `opening`."""
        self._fences.append(opening.shows)
        terms = [self.sum()]
        while len(terms) < most and self.take_if(","):
            terms.append(self.sum())
        if not self.take_if(_FENCES[self._fences.pop()]):
            raise self._unexpected()
        return tuple(terms)
