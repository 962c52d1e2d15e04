"""Holding TeX to a `Formula` or a `ForAll`, point by point."""

import math
import re
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from numbers import Integral
from typing import Any

from pacgeo import formulas
from pacgeo.formulas import ForAll, Formula, Function
from pacgeo.notation.maths import shown, terms, tree
from pacgeo.notation.maths.evaluation import Evaluator, Point, Scalar
from pacgeo.notation.maths.shown import Key
from pacgeo.notation.maths.terms import Link, Term, UnreadTerm
from pacgeo.notation.maths.tree import Node, Row

TOLERANCE = 1e-9
MAX_NODES = 2000
UNDEFINED = "undefined"

_SMALLEST = 1e-300  # below this a function's float has lost its digits
_DIGITS = 400
_RESULT = "result"


class Counterexample(Exception):
    """The link that fails, where, and what its sides come to there."""

    def __init__(self, link: Link, point: str, left: str, right: str) -> None:
        self.link, self.point, self.left, self.right = link, point, left, right


class Untried(Exception):
    """The code, not the TeX, keeps the formula from being tried."""


def hold(links: list[Link], claim: Formula | ForAll) -> None:
    """Raise Counterexample, UnreadTerm or Untried, unless each link is true at each point."""
    judge, points = _Judge(), list(_points(claim))
    for link in links:
        # Floats from `where` differ in their last digits, which alone must not bear out a <.
        equation = link._replace(relation="=")
        suspect = link.relation in "<>" and claim.where
        level = suspect and not any(judge.disagreement(equation, point) for point in points)
        for point in points:
            if sides := judge.shown(link, point) if level else judge.disagreement(link, point):
                values = (f"{name} = {point[f'#{i}']}" for i, name in enumerate(claim.symbols))
                raise Counterexample(link, ", ".join(values), *sides)


def meaning(links: list[Link]) -> str:
    """What the links say, spelt the same whatever their layout and the names of their symbols."""
    return "; ".join(f"{_spelt(link.left)} {link.relation} {_spelt(link.right)}" for link in links)


def read(row: Row, claim: Formula | ForAll) -> list[Link]:
    """What `row` claims. A `Formula` is one link, from the TeX to the function's result."""
    whole = Node("group", "", "", row[0].start, row[-1].end)
    if len(list(tree.walk(row))) > MAX_NODES:
        raise Untried(f"the formula is over the limit of {MAX_NODES:,} signs; tie it in parts")
    nodes, symbols = shown.unbroken(shown.shown(list(_untied(row)))), _symbols(claim)
    inner = [index for index, node in enumerate(nodes) if not terms.is_punctuation(node)]
    if not inner:
        raise UnreadTerm("{} is empty", whole)
    nodes = nodes[inner[0] : inner[-1] + 1]
    if isinstance(claim, ForAll):
        return list(terms.read_links(nodes, symbols))
    try:
        term = terms.read(nodes, symbols)
    except UnreadTerm as error:
        sign = next(filter(shown.relation, nodes), None)
        if sign and error.node.start <= sign.start:
            message = "a Formula is one side of {}; tie only that side, or use ForAll"
            raise UnreadTerm(message, sign) from None
        raise
    result = Term("symbol", whole, name=_RESULT)
    return [Link(term, "=", result, whole.start, whole.start, whole.end)]


def _untied(row: Row) -> Iterator[Node]:
    """A number that has a tie of its own is read as it is printed."""
    for node in row:
        parts = tuple(_untied(node.parts))
        yield node._replace(kind="group" if node.kind == "tie" else node.kind, parts=parts)


def _symbols(claim: Formula | ForAll) -> dict[Key, str]:
    declared: dict[Key, str] = {}
    for index, name in enumerate([*claim.symbols, *claim.where]):
        key = shown.key(shown.shown(tree.parse(name)))
        if not key or key in declared:
            raise Untried(f"the symbol {name} shows nothing, or the same as another; rename it")
        declared[key] = f"#{index}"
    return {("e",): "e", ("π",): "π"} | declared


def _points(claim: Formula | ForAll) -> Iterator[Point]:
    functions = {f"#{i}": each for i, each in enumerate(claim.where.values(), len(claim.symbols))}
    if isinstance(claim, Formula):
        functions = {_RESULT: claim.function} | functions
    sample = formulas.points(list(claim.symbols.values()))
    refusals = []
    for arguments in sample:
        try:
            defined = {name: _call(function, arguments) for name, function in functions.items()}
        except ValueError as error:
            refusals.append(error)
        else:
            yield {f"#{i}": _number(each) for i, each in enumerate(arguments)} | defined
    if 2 * len(refusals) > len(sample):
        raise Untried(
            f"the code refuses {len(refusals)} of {len(sample)} points ({refusals[0]}); "
            "give the symbols ranges that it accepts"
        )


def _call(function: Function, arguments: tuple[Any, ...]) -> Scalar:
    call = f"{getattr(function, '__name__', 'the function')}({', '.join(map(str, arguments))})"
    try:
        result = function(*arguments)
    except ValueError:
        raise
    except Exception as error:
        raise Untried(f"{call} raises {type(error).__name__}: {error}") from None
    try:
        number = _number(result)
    except TypeError:
        raise Untried(f"{call} gives {result!r:.60}, which is not a real number") from None
    if isinstance(number, float) and not math.isfinite(number):
        raise ValueError(f"{call} is {number}")  # as scipy refuses
    return number


def _number(value: Any) -> Scalar:
    value = value.item() if getattr(value, "shape", None) == () else value  # numpy's scalars
    if isinstance(value, bool | str | bytes) or hasattr(value, "__len__"):
        raise TypeError
    return int(value) if isinstance(value, Integral) else float(value)


class _Judge:
    """Floats settle most points. What they cannot confirm is worked again with more digits."""

    def __init__(self) -> None:
        self._floats = Evaluator.of_floats()

    @cached_property
    def _rough(self) -> Evaluator:
        return Evaluator.of_digits(_DIGITS // 10)

    @cached_property
    def _fine(self) -> Evaluator:
        return Evaluator.of_digits(_DIGITS)

    def shown(self, link: Link, point: Point) -> tuple[str, str]:
        left, right = _sides(self._rough, link, point)
        return _show(left), _show(right)

    def disagreement(self, link: Link, point: Point) -> tuple[str, str] | None:
        """What the two sides come to, if `link` is false at `point`."""
        if _plainly_holds(self._floats, link, point) or _plainly_holds(self._rough, link, point):
            return None
        rough, (left, right) = _sides(self._rough, link, point), _sides(self._fine, link, point)
        if left is None or right is None or None in rough:
            return self.shown(link, point)
        # What changes with the precision is noise, as all of sin π is.
        noise = abs(left - rough[0]) + abs(right - rough[1])
        slack = _slack(self._fine, link, self._fine.point(point)) + noise
        slack += _SMALLEST * (link.right.name == _RESULT)
        excess = _excess(left, link.relation, right)
        finest = (abs(left) + noise * 10 ** (_DIGITS // 10)) / self._fine.real(10) ** (_DIGITS - 10)
        level = link.relation in "<>" and abs(excess) <= finest
        return self.shown(link, point) if level or excess > slack else None


def _plainly_holds(evaluator: Evaluator, link: Link, values: Point) -> bool:
    point = evaluator.point(values)
    try:
        left, right = evaluator.value(link.left, point), evaluator.value(link.right, point)
        excess = _excess(left, link.relation, right)
        slack = evaluator.real(max(abs(left), abs(right))) * TOLERANCE
        if link.relation in "<>":
            return bool(excess < -slack)
        if isinstance(excess, int) or (not excess and link.right.name == _RESULT):
            return bool(excess <= 0)
        # Strictly less, since with no slack at all both sides may have underflowed.
        return bool(excess < slack or excess < _slack(evaluator, link, point))
    except (ArithmeticError, ValueError):
        return False


def _excess(left: Scalar, relation: str, right: Scalar) -> Scalar:
    """By how much the relation fails."""
    return (
        abs(left - right) if relation == "=" else left - right if relation in "<≤" else right - left
    )


def _slack(evaluator: Evaluator, link: Link, point: Point) -> Scalar:
    sizes = evaluator.size(link.left, point), evaluator.size(link.right, point)
    return evaluator.real(max(sizes)) * TOLERANCE


def _sides(evaluator: Evaluator, link: Link, values: Point) -> list[Scalar | None]:
    sides: list[Scalar | None] = []
    for side in (link.left, link.right):
        try:
            sides.append(evaluator.value(side, evaluator.point(values)))
        except UnreadTerm:
            raise
        except OverflowError:
            raise Untried("the formula grows too large to work out; narrow the ranges") from None
        except (ArithmeticError, ValueError):
            sides.append(None)
    return sides


def _show(value: Scalar | None) -> str:
    if value is None:
        return UNDEFINED
    if isinstance(value, int):
        return f"{Decimal(value):.12g}"
    return re.sub(r"\.0(?=e|$)", "", value.context.nstr(value, 12))


def _spelt(term: Term) -> str:
    if term.operation == "number":
        return str(Fraction(term.node.text.replace("{,}", "").replace(",", "")))
    operands = ", ".join(map(_spelt, term.operands))
    if term.operation in ("symbol", *terms.BRACKETS):
        return term.name or operands
    operation = {"times": "*", "frac": "/", "ln": "log"}.get(term.operation, term.operation)
    return f"{operation}({operands})"
