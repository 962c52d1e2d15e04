"""What a formula means: which operation applies to what. What is in doubt is refused."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pacgeo.notation.maths import shown
from pacgeo.notation.maths.shown import Key
from pacgeo.notation.maths.tree import Node, Row

BRACKETS = {"(": ")", "[": "]", "{": "}"}
LOGARITHMS = ("ln", "log", "lg")
TRIGONOMETRIC = ("sin", "cos", "tan", "cot", "sec", "csc", "sinh", "cosh", "tanh", "coth")
INVERSES = ("arcsin", "arccos", "arctan", "arcsinh", "arccosh", "arctanh")

_FUNCTIONS = {*LOGARITHMS, *TRIGONOMETRIC, *INVERSES, "exp", "min", "max"}
_FENCES = BRACKETS | {"|": "|", "⌊": "⌋", "⌈": "⌉"}
_ENDS_A_PRODUCT = {*"+-)]}⌋⌉,;.，。；", ""}


class Term(NamedTuple):
    """An operation is named by its sign, function or opening bracket, or is one of these:

    "number", "tie", "symbol", "negative", "times" (side by side), "mixed" (2½), "frac", "binom".
    """

    operation: str
    node: Node
    operands: tuple["Term", ...] = ()
    name: str = ""  # of a symbol, or of the index of ∑ and ∏


class Link(NamedTuple):
    left: Term
    relation: str
    right: Term
    start: int  # of the left side
    at: int  # the relation's place
    end: int


class UnreadTerm(ValueError):
    def __init__(self, message: str, node: Node) -> None:
        """`message` has {} where the text of `node` goes."""
        super().__init__(message)
        self.node = node


def read(row: Row, symbols: Mapping[Key, str]) -> Term:
    """The term that is the whole of `row`, which has been through `shown` and is not empty."""
    reader = _Reader(row, symbols)
    term = reader.sum()
    reader.expect("")
    return term


def read_links(row: Row, symbols: Mapping[Key, str]) -> Iterator[Link]:
    """Each link of the chains in `row`, which breaks and punctuation set apart."""
    reader = _Reader(row, symbols)
    while reader.skip_punctuation():
        start, left = reader.next.start, reader.sum()
        if not reader.relation():
            if not reader.at_punctuation():
                reader.expect("")
            whole = reader.last._replace(start=start)
            raise UnreadTerm("{} states nothing; ForAll takes =, <, ≤, > or ≥", whole)
        while relation := reader.relation():
            sign = reader.take()
            following, right = reader.next.start, reader.sum()
            yield Link(left, relation, right, start, sign.start, reader.last.end)
            start, left = following, right
        if not reader.at_punctuation():
            reader.expect("")


def is_punctuation(node: Node) -> bool:
    return shown.is_break(node) or node.shows in (*",;.，。；",)


def walk(term: Term) -> Iterator[Term]:
    yield term
    for operand in term.operands:
        yield from walk(operand)


class _Reader:
    """Recursive descent, from sums down to atoms."""

    def __init__(self, row: Row, symbols: Mapping[Key, str]) -> None:
        self.row = [*row, Node("end", "", "", row[-1].end, row[-1].end)]
        self.keys, self.symbols = shown.key(row), symbols
        self.index = 0
        self.fences: list[str] = []

    @property
    def next(self) -> Node:
        return self.row[self.index]

    @property
    def last(self) -> Node:
        return self.row[self.index - 1]

    def take(self) -> Node:
        if self.next.kind == "end":
            raise UnreadTerm("something is missing after {}", self.last)
        self.index += 1
        return self.last

    def expect(self, shows: str) -> None:
        if self.next.shows != shows or shown.is_break(self.next):
            raise UnreadTerm("{} cannot be read here", self.take())
        self.index += bool(shows)

    def relation(self) -> str:
        return shown.relation(self.next).replace("≈", "")

    def at_punctuation(self) -> bool:
        return is_punctuation(self.next)

    def skip_punctuation(self) -> bool:
        """Whether anything is left."""
        while self.at_punctuation():
            self.index += 1
        return self.next.kind != "end"

    def inside(self, group: Node) -> Term:
        if not group.parts:
            raise UnreadTerm("{} is empty", group)
        return read(group.parts, self.symbols)

    def sum(self) -> Term:
        term = self.product()
        while self.next.shows in ("+", "-"):
            sign = self.take()
            term = Term(sign.shows, sign, (term, self.product()))
        return term

    def product(self, until: tuple[str, ...] = ()) -> Term:
        """`until` has the signs, a slash perhaps among them, that end it when ∑ or ∏ follows."""
        term, slash = self.signed(), None
        while (explicit := self.next.shows in ("*", "/")) or self.factor_follows():
            sign = self.next
            operation = sign.shows if explicit else "times"
            if operation in until and self.row[self.index + explicit].shows in ("∑", "∏"):
                break
            self.index += explicit
            if slash and (not explicit or self.power_of_ten_follows()):
                message = r"{} is read both ways; use brackets or \frac"  # 1/2n, 1/5×10³
                raise UnreadTerm(message, slash._replace(end=self.next.end))
            slash = sign if operation == "/" else None
            term = Term(operation, sign, (term, self.signed()))
        return term

    def power_of_ten_follows(self) -> bool:
        return [node.shows for node in self.row[self.index : self.index + 2]] == ["10", "^"]

    def factor_follows(self) -> bool:
        node = self.next
        if node.kind == "number":
            unbraced = self.last.parts and self.last.parts[-1].text.isdecimal()
            if self.last.kind == "number" or (unbraced and self.last.end == node.start):
                message = r"the digits run together in {}; add braces or \cdot"  # x^10
                raise UnreadTerm(message, self.last._replace(end=node.end))
        if self.symbol_length():
            return True
        if node.shows == "|":
            opens = node.text.startswith(r"\l") or r"\lvert" in node.text
            return opens or self.fences[-1:] != ["|"]
        return not (node.shows in _ENDS_A_PRODUCT or shown.relation(node) or shown.is_break(node))

    def signed(self) -> Term:
        if self.next.shows not in ("+", "-"):
            return self.power()
        sign = self.take()
        return Term("negative", sign, (self.signed(),)) if sign.shows == "-" else self.signed()

    def power(self) -> Term:
        first, term = self.next, self.atom()
        if self.next.shows in ("_", "′", "″"):
            raise _undeclared(first._replace(end=self.next.end))
        if self.next.shows == "^":
            sign = self.take()
            term = Term("^", sign, (term, self.argument(sign)))
        if self.next.shows in ("!", "%"):
            sign = self.take()
            term = Term(sign.shows, sign, (term,))
            if self.next.shows == "^":
                term = Term("^", self.next, (term, self.argument(self.take())))
        return term

    def argument(self, sign: Node) -> Term:
        """In TeX a sign has its argument; in prose ^ and √ are followed by theirs."""
        return self.inside(sign.parts[0]) if sign.parts else self.signed()

    def symbol_length(self) -> int:
        here = self.index
        matching = (len(key) for key in self.symbols if self.keys[here : here + len(key)] == key)
        return max(matching, default=0)

    def atom(self) -> Term:
        if length := self.symbol_length():
            first, name = self.next, self.symbols[self.keys[self.index : self.index + length]]
            self.index += length
            return Term("symbol", first._replace(end=self.last.end), name=name)
        node = self.take()
        if node.kind == "number" and self.next.shows == "frac":
            digits = [each for part in self.next.parts for each in part.parts]
            if len(digits) == 2 and all(each.text.isdecimal() for each in (node, *digits)):
                whole = node._replace(end=self.next.end)
                return Term("mixed", whole, (Term("number", node), self.atom()))
        if node.kind in ("number", "tie"):
            return Term(node.kind, node)
        if node.shows in _FENCES:
            return Term(node.shows, node, self.fenced(node, 1))
        if node.shows in ("frac", "binom", "sqrt") and node.parts:
            if len(node.parts) < 2 and node.shows != "sqrt":
                raise UnreadTerm("something is missing after {}", node)
            return Term(node.shows, node, tuple(map(self.inside, node.parts)))
        if node.shows == "sqrt":
            return Term(
                "sqrt", node, (self.atom() if self.next.shows in BRACKETS else self.signed(),)
            )
        if node.shows in _FUNCTIONS:
            return self.function(node)
        if node.shows in ("∑", "∏"):
            return self.series(node)
        if node.shows.isalpha() and node.kind != "environment":
            raise _undeclared(node)
        raise UnreadTerm("{} cannot be read here", node)

    def fenced(self, opening: Node, most: int) -> tuple[Term, ...]:
        self.fences.append(opening.shows)
        terms = [self.sum()]
        while len(terms) < most and self.next.shows == ",":
            self.take()
            terms.append(self.sum())
        self.expect(_FENCES[self.fences.pop()])
        return tuple(terms)

    def function(self, node: Node) -> Term:
        name = node.shows
        if name in ("min", "max"):
            listed = self.next.shows in BRACKETS
            if len(operands := self.fenced(self.take(), len(self.row)) if listed else ()) < 2:
                raise UnreadTerm("{} takes values in brackets, with commas between", node)
            for each in operands:
                if each.operation == "number" and "," in each.node.text.replace("{,}", ""):
                    raise UnreadTerm("{} is one number or two; write {,} or add a space", each.node)
            return Term(name, node, operands)
        base = (self.argument(self.take()),) if (name, self.next.shows) == ("log", "_") else ()
        raised = self.take() if self.next.shows == "^" else None
        if raised and [each.shows for part in raised.parts for each in part.parts] == ["-", "1"]:
            if (name := f"arc{name}") not in INVERSES:
                raise UnreadTerm("{} is read both ways", node._replace(end=raised.end))
            raised = None
        exponent = raised and self.argument(raised)
        term = Term(name, node, (self.operand(node), *base))
        return Term("^", node, (term, exponent)) if exponent else term

    def operand(self, function: Node) -> Term:
        """What is in brackets, or else the numbers and symbols that stand side by side."""
        if self.next.shows in BRACKETS:
            term = self.atom()
            doubtful = self.next.shows in ("^", "!") or (
                self.next.shows == "(" and function.shows in LOGARITHMS
            )
        else:
            term, doubtful = self.signed(), False
            while not doubtful and self.next.shows not in ("*", "/", "∑", "∏", *_FUNCTIONS):
                if not self.factor_follows():
                    break
                doubtful = not self.symbol_length() and self.next.kind != "number"
                term = Term("times", self.next, (term, self.power()))
        if doubtful:
            message = "how far {} reaches is unclear; put its argument, and no more, in brackets"
            raise UnreadTerm(message, function)
        return term

    def series(self, node: Node) -> Term:
        limits = self.row[self.index : self.index + 2]
        below = [each for part in limits[0].parts for each in part.parts]
        equals = [each.shows for each in below[:-1]]
        if [limit.shows for limit in limits] != ["_", "^"] or "=" not in equals[1:]:
            raise UnreadTerm("{} needs both limits, as in _{k=1}^{n}", node)
        self.index += 2
        cut = equals.index("=", 1)
        first, last = read(below[cut + 1 :], self.symbols), self.argument(limits[1])
        index, outer = shown.key(below[:cut]), self.symbols
        name = f"index {sum(name.startswith('index ') for name in outer.values())}"
        # A symbol with the index in it, such as x_k, would have to vary with it.
        self.symbols = {key: each for key, each in outer.items() if not _holds(key, index[0])}
        self.symbols[index] = name
        body = self.product(until=("/",) if node.shows == "∑" else ("/", "*", "times"))
        self.symbols = outer
        return Term(node.shows, node, (first, last, body), name)


def _holds(key: object, part: object) -> bool:
    return key == part or (isinstance(key, tuple) and any(_holds(each, part) for each in key))


def _undeclared(node: Node) -> UnreadTerm:
    return UnreadTerm("{} is not among the symbols, nor a function that can be read", node)
