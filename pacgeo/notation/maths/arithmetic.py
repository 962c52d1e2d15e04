"""Equations and inequalities whose two sides are wholly numeric, and false.

When unsure, stay silent: a notation with several readings is false only if it is false in each.
"""

import itertools
import math
import operator
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Context, Decimal
from fractions import Fraction

from pacgeo.notation import marks
from pacgeo.notation.maths import chains, intervals, plain, shown, terms, tree
from pacgeo.notation.maths.intervals import Interval
from pacgeo.notation.maths.reading import grammar
from pacgeo.notation.maths.reading.reader import Vocabulary
from pacgeo.notation.maths.terms import BRACKETS, Term, UnreadTerm
from pacgeo.notation.maths.tree import Node, Row
from pacgeo.notation.numerals import numerals

MAX_NODES = 200
LOOSE = Fraction(1, 20)  # how near "≈" must be where no last digit says so: 2¹⁰ ≈ 1000

_RELATION = re.compile(r"[=＝≈<>≤≥]|\\(?:approx|[lg][et])")
_NEARLY = re.compile(r"≈|\\approx")
_NUMBER = re.compile(rf"[\d{numerals.SUPERSCRIPTS}{marks.OPEN}]")
_BINARY = {"K": Fraction(1024, 1000), "M": Fraction(1024, 1000) ** 2}
_E = Interval(Fraction("2.718281828459"), Fraction("2.718281828460"))
_BASES = (_E, Interval.spanning(Fraction(2)), Interval.spanning(Fraction(10)))
_OPERATIONS: dict[str, Callable[..., Interval]] = {
    **{"+": operator.add, "-": operator.sub, "negative": operator.neg, "|": abs},
    **{"*": operator.mul, "times": operator.mul, "^": operator.pow},
    **{"/": operator.truediv, "frac": operator.truediv, "⌊": intervals.floor},
    **{"sqrt": intervals.root, "!": intervals.factorial, "binom": intervals.binomial},
    **dict.fromkeys(BRACKETS, lambda x: x),
    "⌈": lambda x: -intervals.floor(-x),
    "ln": lambda x: x.map(math.log),
    "log": lambda x, base: x.map(math.log) / base.map(math.log),
    "exp": lambda x: x.map(math.exp),
}


@dataclass(frozen=True)
class Side:
    text: str
    range: Interval  # what it may come to, since its numerals may have been rounded
    printed: Fraction  # about what it comes to with every numeral taken as printed
    has_operator: bool


def false_equations(
    text: str, rounded: Mapping[int, bool], *, tex: bool
) -> Iterator[tuple[int, int, str]]:
    """The span of each false equation or inequality in `text`, and why.

    `rounded` says of each tie that can be trusted whether it may have been rounded.
    """
    text = numerals.narrow(text)
    top = plain.from_tex(shown.shown(tree.parse(text)), text) if tex else plain.parse(text)
    for row in _rows(top):
        for before, relation, after in chains.links(row):
            if not tex and after and after[-1].shows == "!":
                continue  # an exclamation, or a factorial
            try:
                reason = _fault(before, relation.shows, after, text, rounded)
            except (UnreadTerm, ArithmeticError, ValueError, RecursionError):
                continue
            if reason:
                yield before[0].start, after[-1].end, reason


def may_compare_numbers(text: str) -> bool:
    """Whether a number stands on each side of some relation. Beside ≈, one side may be e^e."""
    numbers = [each.start() for each in _NUMBER.finditer(text)]
    if not numbers:
        return False
    return bool(_RELATION.search(text, numbers[0], numbers[-1]) or _NEARLY.search(text))


def _rows(row: Row) -> Iterator[Row]:
    """`row` and the rows within it, except in a tie, which answers for all that it holds."""
    yield row
    for node in row:
        if node.parts and node.kind != "tie":
            yield from _rows(node.parts)


def _fault(before: Row, relation: str, after: Row, text: str, rounded: Mapping[int, bool]) -> str:
    """Why the relation between two sides is false; "" if it holds in any reading."""
    if not all(0 < len(list(tree.walk(row))) <= MAX_NODES for row in (before, after)):
        return ""
    symbols: dict[shown.Key, str] = {("e",): "e"} if relation == "≈" else {}
    left_term = grammar.read(before, Vocabulary(symbols))
    right_term = grammar.read(after, Vocabulary(symbols))
    if any(_looks_like_something_else(term, text) for term in (left_term, right_term)):
        return ""
    reasons = []
    for base, mixed in itertools.product(_BASES, (operator.add, operator.mul)):
        reading = _Reading(text, rounded, base, mixed)
        left, right = reading.side(before, left_term), reading.side(after, right_term)
        if _holds(left, relation, right):
            return ""
        if relation == "=" and _is_integer_division(left_term, left, right):
            return ""
        reasons.append(_reason(left, relation, right))
    return reasons[0]


def _reason(left: Side, relation: str, right: Side) -> str:
    if relation in "=≈":
        worked, other = (left, right) if left.has_operator else (right, left)
        return f"{worked.text} is {_show(worked.printed)}, not {other.text}"
    return f"this comes to {_show(left.printed)} {relation} {_show(right.printed)}, which is false"


def _looks_like_something_else(whole: Term, text: str) -> bool:
    """Whether a side is in a notation that reads as arithmetic, and is not."""
    if whole.operation in BRACKETS:
        return True  # a Legendre symbol, [7/2] for the floor, the argument of a name
    bases = [term.operands[0] for term in terms.walk(whole) if term.operation == "^"]
    for term in terms.walk(whole):
        node = term.node
        if term.operation == "symbol" and not any(term is base for base in bases):
            return True  # e is Euler's only as a base
        if term.operation == "number" and re.match("0[0-9]", node.text):
            return True  # a date, a time, or bits
        if term.operation == "times" and any(map(_is_bracketed_number, term.operands)):
            return True  # the permutation (12)(23), and the repeating decimal 0.1(6)
        if term.operation == "^" and _is_bracketed_number(term.operands[0]):
            return True  # the permutation (123)²
        if term.operation == "times" and (
            node.kind in ("number", "tie")
            or node.text in ("（", "[", "{", "|")
            or text[node.start - 1 : node.end] == " ("
        ):
            return True  # a remark or a citation, as in "= 20 (3)"
    return False


def _is_bracketed_number(term: Term) -> bool:
    return term.operation == "(" and term.operands[0].operation == "number"


def _is_integer_division(left_term: Term, left: Side, right: Side) -> bool:
    """Whether the equation is true of division with the remainder dropped: 7/2 = 3."""
    if left_term.operation not in ("/", "frac"):
        return False
    numbers = (each for each in terms.walk(left_term) if each.operation == "number")
    if not all(number.node.text.isdecimal() for number in numbers):
        return False
    if right.has_operator or not right.text.lstrip("-").isdecimal():
        return False
    return right.printed in (math.floor(left.printed), math.trunc(left.printed))


@dataclass(frozen=True)
class _Reading:
    """One way to take the numbers of `text`."""

    text: str
    rounded: Mapping[int, bool]
    base: Interval  # of a bare log
    mixed: Callable[[Interval, Interval], Interval]  # what joins the 2 and the ½ of 2½

    def side(self, row: Row, term: Term) -> Side:
        typed = marks.unmarked(self.text[row[0].start : row[-1].end])
        numeral = numerals.parse(typed)
        is_bare = all(each.operation in ("negative", "number", "tie") for each in terms.walk(term))
        # A tied 2/3 or 10⁶ is one node, but an operator shows in it.
        has_operator = not is_bare or (numeral is not None and numeral.step is None)
        printed = self._value(term, lambda node: Interval.spanning(self._numeral(node).value))
        middle = (printed.low + printed.high) / 2
        return Side(typed, self._value(term, self._range), middle, has_operator)

    def _value(self, term: Term, number: Callable[[Node], Interval]) -> Interval:
        """What `term` comes to, if `number` gives the interval of each of its numerals."""
        if not term.operands:
            return _E if term.operation == "symbol" else number(term.node)
        operands = [self._value(operand, number) for operand in term.operands]
        if term.operation in ("log", "lg") and len(operands) == 1:
            return _OPERATIONS["log"](*operands, self.base)
        operation = self.mixed if term.operation == "mixed" else _OPERATIONS.get(term.operation)
        if operation is None:
            raise ValueError
        return operation(*operands)

    def _numeral(self, node: Node) -> numerals.Numeral:
        typed = node.text
        if node.kind == "tie":
            if marks.index_of(node.text) not in self.rounded:
                raise ValueError  # the tie has a finding of its own
            typed = self.text[node.start + 1 : node.end - 1].strip()
        numeral = numerals.parse(typed)
        if numeral is None or numeral.ordinal:
            raise ValueError
        return numeral

    def _range(self, node: Node) -> Interval:
        """The values that the numeral at `node` may stand for."""
        numeral = self._numeral(node)
        if node.kind == "tie":
            may_be_rounded = self.rounded[marks.index_of(node.text)]
        else:
            may_be_rounded = "." in node.text or (numeral.step or 1) < 1
        half = numeral.step / 2 if numeral.step and may_be_rounded else 0
        binary = _BINARY.get(node.text[-1], 1)  # 32K may be 32 × 1024
        return Interval.spanning(numeral.value - half, (numeral.value + half) * binary)


def _holds(left: Side, relation: str, right: Side) -> bool:
    if not (left.has_operator or right.has_operator):
        return True  # with nothing to work out, it is no sum: 1 = 100 may be a scale
    if relation in "<≤>≥":
        small, large = (left, right) if relation in "<≤" else (right, left)
        compare = operator.lt if relation in "<>" else operator.le
        return bool(compare(small.range.low, large.range.high))
    if left.range.meets(right.range):
        return True
    return relation == "≈" and (_approximates(left, right) or _approximates(right, left))


def _approximates(side: Side, other: Side) -> bool:
    """Whether `side` is `other` rounded or cut short, or, if both are worked out, is near it."""
    near = abs(side.printed - other.printed) <= LOOSE * abs(other.printed)
    numeral = numerals.parse(side.text)
    if numeral is None or numeral.step is None:
        return near and other.has_operator
    value, step = numeral.value, numeral.step
    while near and value and "." not in side.text and value % (step * 10) == 0:
        step *= 10  # the zeros that end a whole number may only be holding places
    away = step if value >= 0 else -step  # one step away from zero
    truncated = value + away * Fraction(999_999, 1_000_000)
    return Interval.spanning(value - away / 2, truncated).meets(other.range)


def _show(value: Fraction) -> str:
    quotient = Context(prec=10).divide(Decimal(value.numerator), Decimal(value.denominator))
    return f"{quotient:g}"
