"""Arithmetic on single numbers, in floats or to any number of digits."""

import functools
import math
import operator
from collections.abc import Callable
from typing import Any

from pacgeo.notation.maths.terms import BRACKETS, INVERSES, TRIGONOMETRIC

_MAX_EXACT = 5000  # past this a factorial or power is rounded, since exact would be slow
_MAX_EXPONENT = 1e15

Scalar = Any  # an int where it is exact, and else a real of the library in use

_RECIPROCALS = {"cot": "tan", "sec": "cos", "csc": "sin", "coth": "tanh"}


class Arithmetic:
    """The operations on numbers of one `library`, which is `math` or a context of mpmath's.

    They raise ArithmeticError or ValueError where there is no real value, or none in range.
    """

    def __init__(self, library: Any, real: Callable[[Any], Scalar], digits: int) -> None:
        self.library, self.real, self.digits = library, real, digits
        self._noise = real(10) ** (10 - digits) if library is not math else 1e-14
        self.operations: dict[str, Callable[..., Scalar]] = {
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
            "⌊": lambda x: self._whole(library.floor(self.snapped(x))),
            "⌈": lambda x: self._whole(library.ceil(self.snapped(x))),
        }
        self.operations.update(dict.fromkeys(BRACKETS, operator.pos))
        for name in ("exp", *TRIGONOMETRIC, *INVERSES):
            self.operations[name] = self._function(name)

    @classmethod
    @functools.cache
    def of_floats(cls) -> "Arithmetic":
        return cls(math, float, 15)

    @classmethod
    @functools.cache
    def of_digits(cls, digits: int) -> "Arithmetic":
        import mpmath  # slow to import, and most books have no formula to try

        context = mpmath.mp.clone()
        context.dps = digits
        return cls(context, context.mpf, digits)

    def number(self, value: int | float) -> Scalar:
        """`value` in this arithmetic. A float counts as its shortest decimal, as it was typed."""
        return value if isinstance(value, int) else self.real(repr(value))

    def finite(self, value: Scalar) -> Scalar:
        if not isinstance(value, int) and not self.library.isfinite(self._if_real(value)):
            raise OverflowError
        return value

    def _if_real(self, value: Scalar) -> Scalar:
        if hasattr(value, "_mpc_") or isinstance(value, complex):
            raise ValueError
        return value

    def _function(self, name: str) -> Callable[[Scalar], Scalar]:
        function = getattr(self.library, _RECIPROCALS.get(name, name.replace("arc", "a")))

        def applied(x: Scalar) -> Scalar:
            if abs(x) > _MAX_EXPONENT and name not in INVERSES:
                raise OverflowError
            return 1 / function(x) if name in _RECIPROCALS else self._if_real(function(x))

        return applied

    def _quotient(self, top: Scalar, bottom: Scalar) -> Scalar:
        return self.real(top) / bottom

    def _logarithm(self, x: Scalar, *base: Scalar) -> Scalar:
        if min((x, *base)) <= 0:
            raise ValueError
        return self.library.log(x, *base)

    def _whole(self, x: Scalar) -> Scalar:
        return int(x) if abs(x) < _MAX_EXPONENT else x

    def snapped(self, x: Scalar) -> Scalar:
        """`x`, as an int if only rounding can have kept it from being one."""
        if isinstance(x, int) or abs(self._if_real(x)) > _MAX_EXPONENT:
            return x
        nearest = int(self.library.floor(x + 0.5))
        return nearest if abs(x - nearest) <= self._noise * abs(x) else x

    def _power(self, base: Scalar, exponent: Scalar) -> Scalar:
        whole = isinstance(base, int) and isinstance(exponent, int) and exponent >= 0
        if whole and exponent * base.bit_length() <= _MAX_EXACT:
            return base**exponent
        if abs(exponent) > _MAX_EXPONENT:
            raise OverflowError
        return self._if_real(self.real(base) ** exponent)

    def _root(self, *operands: Scalar) -> Scalar:
        *index, x = operands
        if not index:
            return self._if_real(self.library.sqrt(x))
        sign = -1 if x < 0 and index[0] % 2 == 1 else 1  # an odd root of a negative number is real
        return sign * self._power(sign * x, self.real(1) / index[0])

    def _factorial(self, x: Scalar) -> Scalar:
        if isinstance(x, int) and x <= _MAX_EXACT:
            return math.factorial(x)
        if x > _MAX_EXPONENT:
            raise OverflowError
        return self.library.gamma(x + 1)

    def _binomial(self, n: Scalar, k: Scalar) -> Scalar:
        if isinstance(k, int) and k < 0:
            return 0
        if isinstance(n, int) and isinstance(k, int):
            if n < 0:
                return (-1) ** k * self._binomial(k - n - 1, k)
            if min(k, n - k) <= _MAX_EXACT:
                return math.comb(n, k)
        return self.real(self._factorial(n)) / self._factorial(k) / self._factorial(n - k)
