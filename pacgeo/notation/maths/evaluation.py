"""The value of a term at a point, in floats or to any number of digits."""

import math
import operator
from collections.abc import Callable
from typing import Any

from pacgeo.notation.maths.terms import BRACKETS, INVERSES, TRIGONOMETRIC, Term, UnreadTerm

MAX_TERMS = 20_000  # of the sums and products at one point
_MAX_EXACT = 5000  # past this a factorial or power is rounded, since exact would be slow
_MAX_EXPONENT = 1e15

Scalar = Any  # an int where it is exact, and else a real of the library in use
Point = dict[str, Scalar]
Compiled = Callable[[Point], Scalar]

_RECIPROCALS = {"cot": "tan", "sec": "cos", "csc": "sin", "coth": "tanh"}


class Evaluator:
    """Raises ArithmeticError or ValueError where a term has no real value, or none in range."""

    def __init__(self, library: Any, real: Callable[[Any], Scalar], noise: Scalar) -> None:
        self._library, self.real, self._noise = library, real, noise
        self._compiled: dict[int, Compiled] = {}
        self._spent = 0
        self._operations: dict[str, Callable[..., Scalar]] = {
            "+": operator.add,
            "-": operator.sub,
            "negative": operator.neg,
            "*": operator.mul,
            "times": operator.mul,
            "/": self._quotient,
            "frac": self._quotient,
            "^": self._power,
            "sqrt": self._root,
            "ln": self._logarithm,
            "log": self._logarithm,
            "min": min,
            "max": max,
            "!": self._factorial,
            "binom": self._binomial,
            "|": abs,
            "%": lambda x: real(x) / 100,
            "⌊": lambda x: self._whole(library.floor(self._snapped(x))),
            "⌈": lambda x: self._whole(library.ceil(self._snapped(x))),
        }
        self._operations.update(dict.fromkeys(BRACKETS, operator.pos))
        for name in ("exp", *TRIGONOMETRIC, *INVERSES):
            self._operations[name] = self._function(name)

    @classmethod
    def of_floats(cls) -> "Evaluator":
        return cls(math, float, 1e-14)

    @classmethod
    def of_digits(cls, digits: int) -> "Evaluator":
        import mpmath  # slow to import, and needed only where floats leave a doubt

        context = mpmath.mp.clone()
        context.dps = digits
        return cls(context, context.mpf, context.mpf(10) ** (10 - digits))

    def point(self, values: Point) -> Point:
        reals = {name: x if isinstance(x, int) else self.real(x) for name, x in values.items()}
        return {"e": +self._library.e, "π": +self._library.pi} | reals

    def value(self, term: Term, point: Point) -> Scalar:
        if id(term) not in self._compiled:
            self._compiled[id(term)] = self._compile(term)
        self._spent = 0
        value = self._compiled[id(term)](point)
        if not isinstance(value, int) and not self._library.isfinite(self._checked(value)):
            raise OverflowError
        return value

    def size(self, term: Term, point: Point) -> Scalar:
        """The largest term that is added in `term`, to which its rounding error is relative."""
        operation, operands = term.operation, term.operands
        if operation in ("+", "-", "negative", "|", *BRACKETS):
            return max(self.size(operand, point) for operand in operands)
        if operation in ("*", "times"):
            return self.size(operands[0], point) * self.size(operands[1], point)
        if operation in ("/", "frac"):
            return self.real(self.size(operands[0], point)) / abs(self.value(operands[1], point))
        if operation == "∑":
            indices = self._indices(term, *(self.value(limit, point) for limit in operands[:2]))
            return max((self.size(operands[2], point | {term.name: i}) for i in indices), default=0)
        return abs(self.value(term, point))

    def _compile(self, term: Term) -> Compiled:
        if term.operation == "symbol":
            return operator.itemgetter(term.name)
        if term.operation == "number":
            digits = term.node.text.replace("{,}", "").replace(",", "")
            number = self.real(digits) if "." in digits else int(digits)
            return lambda _: number
        operands = [self._compile(operand) for operand in term.operands]
        if term.operation in ("∑", "∏"):
            return self._series(term, *operands)
        if term.operation not in self._operations:  # 2½, or lg to base 2 or 10
            raise UnreadTerm("{} is read both ways; write it another way", term.node)
        apply = self._operations[term.operation]
        match operands:
            case [only]:
                return lambda point: apply(only(point))
            case [left, right]:
                return lambda point: apply(left(point), right(point))
        return lambda point: apply(*(operand(point) for operand in operands))

    def _series(self, term: Term, first: Compiled, last: Compiled, body: Compiled) -> Compiled:
        combine: Callable[..., Scalar] = sum if term.operation == "∑" else math.prod

        def series(point: Point) -> Scalar:
            indices = self._indices(term, first(point), last(point))
            return combine(body(point | {term.name: index}) for index in indices)

        return series

    def _indices(self, term: Term, first: Scalar, last: Scalar) -> range:
        first, last = self._snapped(first), self._snapped(last)
        if not isinstance(first, int) or not isinstance(last, int):
            raise UnreadTerm("the limits of {} are not whole; give its symbols a range", term.node)
        self._spent += max(0, last + 1 - first)
        if self._spent > MAX_TERMS:
            message = f"{{}} runs past the limit of {MAX_TERMS:,} terms; narrow the ranges"
            raise UnreadTerm(message, term.node)
        return range(first, last + 1)

    def _checked(self, value: Scalar) -> Scalar:
        if hasattr(value, "_mpc_") or isinstance(value, complex):
            raise ValueError
        return value

    def _function(self, name: str) -> Callable[[Scalar], Scalar]:
        function = getattr(self._library, _RECIPROCALS.get(name, name.replace("arc", "a")))

        def applied(x: Scalar) -> Scalar:
            if abs(x) > _MAX_EXPONENT and name not in INVERSES:
                raise OverflowError
            return 1 / function(x) if name in _RECIPROCALS else self._checked(function(x))

        return applied

    def _quotient(self, top: Scalar, bottom: Scalar) -> Scalar:
        return self.real(top) / bottom

    def _logarithm(self, x: Scalar, *base: Scalar) -> Scalar:
        if min((x, *base)) <= 0:
            raise ValueError
        return self._library.log(x, *base)

    def _whole(self, x: Scalar) -> Scalar:
        return int(x) if abs(x) < _MAX_EXPONENT else x

    def _snapped(self, x: Scalar) -> Scalar:
        """`x`, as an int if only rounding can have kept it from being one."""
        if isinstance(x, int) or abs(self._checked(x)) > _MAX_EXPONENT:
            return x
        nearest = int(self._library.floor(x + 0.5))
        return nearest if abs(x - nearest) <= self._noise * abs(x) else x

    def _power(self, base: Scalar, exponent: Scalar) -> Scalar:
        whole = isinstance(base, int) and isinstance(exponent, int) and exponent >= 0
        if whole and exponent * base.bit_length() <= _MAX_EXACT:
            return base**exponent
        if abs(exponent) > _MAX_EXPONENT:
            raise OverflowError
        return self._checked(self.real(base) ** exponent)

    def _root(self, *operands: Scalar) -> Scalar:
        *index, x = operands
        if not index:
            return self._checked(self._library.sqrt(x))
        sign = -1 if x < 0 and index[0] % 2 == 1 else 1
        return sign * self._power(sign * x, self.real(1) / index[0])

    def _factorial(self, x: Scalar) -> Scalar:
        if isinstance(x, int) and x <= _MAX_EXACT:
            return math.factorial(x)
        if x > _MAX_EXPONENT:
            raise OverflowError
        return self._library.gamma(x + 1)

    def _binomial(self, n: Scalar, k: Scalar) -> Scalar:
        if isinstance(k, int) and k < 0:
            return 0
        if isinstance(n, int) and isinstance(k, int):
            if n < 0:
                return (-1) ** k * self._binomial(k - n - 1, k)
            if min(k, n - k) <= _MAX_EXACT:
                return math.comb(n, k)
        return self.real(self._factorial(n)) / self._factorial(k) / self._factorial(n - k)
