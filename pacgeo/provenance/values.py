"""What a tie's expression can come to."""

import numbers
from dataclasses import dataclass, replace
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from typing import Any, ClassVar, Literal, NamedTuple

from pacgeo.notation import wording
from pacgeo.notation.numerals import comma, numerals, quantities
from pacgeo.notation.numerals.quantities import Quantity
from pacgeo.page.findings import Finding

MAX_MEMBERS = 24

# The relative error that a float may carry, by its width in bytes.
_NOISE = {2: 1e-3, 4: 1e-6}
_LEAST_NOISE = 1e-12
_OUT_OF_RANGE = "is too large or too small to compare; tie its logarithm"


class Untieable(Exception):
    """A value that no tie can print."""


@dataclass(frozen=True, slots=True)
class Number:
    amount: Fraction
    shown: str
    origin: Literal["computed", "input", "cited"] = "computed"
    noise: float = 0  # the relative error that its type may carry
    unit: str = ""  # of `amount`, if it was converted; `shown` keeps the original unit

    @property
    def exact(self) -> bool:
        return self.origin != "computed"

    def is_level_with(self, other: "Number") -> bool:
        """Whether the two differ by no more than their types' rounding."""
        noise = Fraction(max(self.noise, other.noise))
        return abs(self.amount - other.amount) <= abs(other.amount) * noise

    def agreeing(self, printed: str, decimal_comma: bool) -> Quantity | None:
        """The reading of `printed` that is true of this number, if one is."""
        spellings = [comma.as_english(printed), printed] if decimal_comma else [printed]
        for text in spellings:
            quantity = quantities.parse(text)
            if quantity and quantity.holds(self.amount, exact=self.exact, noise=self.noise):
                return quantity
        return None


@dataclass(frozen=True)
class Text:
    shown: str
    meaning: str = ""  # the same in any language, as a date has
    origin: ClassVar[str] = "text"

    def matches(self, written: str) -> bool:
        return wording.read(written) == " ".join(self.shown.split())


class Part(NamedTuple):
    """One of a tie's several numbers, and where its numeral stands in the tie's printed text."""

    start: int
    end: int
    value: Number


@dataclass(frozen=True)
class Several:
    parts: tuple[Part, ...]
    is_uncertain: bool = False  # whether the second is the first's uncertainty
    measure: str = ""  # the whole, if it has converted itself to the printed unit

    @property
    def shown(self) -> str:
        return self.measure or ", ".join(part.value.shown for part in self.parts)

    @property
    def origin(self) -> str:
        origins = {part.value.origin for part in self.parts}
        return origins.pop() if len(origins) == 1 else "computed"


@dataclass(frozen=True)
class Misfit:
    """A value that cannot be expressed in the printed unit."""

    shown: str
    reason: str
    origin: ClassVar[str] = "computed"


@dataclass(frozen=True)
class Guard:
    holds: bool
    origin: ClassVar[str] = "guard"

    @property
    def shown(self) -> str:
        return str(self.holds)


@dataclass(frozen=True)
class Exempt:
    """The value of `(=)`: the author says that this is no claim."""

    origin: ClassVar[str] = "exempt"
    shown: ClassVar[str] = ""


class Sampled(NamedTuple):
    """The values that a formula's symbol was tried at."""

    symbol: str
    kind: str  # a key of a language's words, such as "interval" or "any law"
    values: tuple[str, ...] = ()  # its two ends, its members, or a law's name and parameters


class Method(NamedTuple):
    """What a tied formula was compared with."""

    is_a_statement: bool  # a `ForAll`, whose sides were compared with each other
    is_one_side: bool  # of an inequality, which was not tested
    sampled: tuple[Sampled, ...]
    supplied: tuple[str, ...]  # the symbols whose values came from the code
    tolerance: float = 0
    has_chance: bool = False
    has_a_printed_law: bool = False  # after ∼, where it is not checked


@dataclass(frozen=True)
class Tried:
    """The result of trying a tie's TeX against a `Formula` or `ForAll`."""

    shown: str  # the function and the ranges
    meaning: str  # the same for any layout of the TeX and any names of its symbols
    fault: Finding | None = None
    method: Method | None = None
    origin: ClassVar[str] = "formula"


Value = Tried | Number | Several | Misfit | Text | Guard | Exempt


def value_of(result: Any) -> Value:
    """A Python object as a value. A float is taken exactly, at its shortest decimal."""
    if isinstance(result, Tried):
        return result
    if isinstance(result, str):
        return Text(str.__str__(result).encode(errors="backslashreplace").decode())
    kind = type(result).__name__
    width = 8
    if type(result).__module__ == "numpy" and getattr(result, "shape", None) == ():
        width = result.itemsize
        # `item()` would widen a float32, and so give it digits that it never had.
        result = result[()] if result.dtype.kind == "f" else result.item()
    elif type(result).__module__.startswith("sympy"):
        result = _of_sympy(result)
    elif getattr(result, "shape", None) == () and hasattr(result, "item"):  # as a tensor is
        width, result = getattr(result, "itemsize", width), result.item()
    if isinstance(result, bool):
        return Guard(result)
    if isinstance(result, numbers.Rational):
        amount = Fraction(int(result.numerator), int(result.denominator))
        return Number(amount, _show(amount))
    if not isinstance(result, numbers.Real | Decimal):
        raise Untieable(
            f"is of type {kind}, which no text can print; tie a number, a string or a bool"
        )
    shown = float.__repr__(result) if isinstance(result, float) else str(result)
    if not Decimal(shown, Context(traps=[])).is_finite():
        raise Untieable(f"is {result}, which no numeral can print; mend the computation")
    if abs(Decimal(shown).adjusted()) > numerals.MAX_BITS // 4:  # a digit takes under four bits
        raise Untieable(_OUT_OF_RANGE)
    return Number(Fraction(Decimal(shown)), shown, noise=_NOISE.get(width, _LEAST_NOISE))


def _of_sympy(result: Any) -> Any:
    if getattr(result, "is_Boolean", False) and not result.free_symbols:
        return bool(result)
    if getattr(result, "is_Rational", False):
        return Fraction(result.p, result.q)
    is_real = getattr(result, "is_number", False) and result.is_real
    return Decimal(str(result.evalf(30))) if is_real else result


def members_of(result: Any) -> list[Any] | None:
    """The members of a tuple, a list, or an array or a Series with one axis."""
    is_flat = isinstance(result, tuple | list) or getattr(result, "ndim", None) == 1
    if is_flat and len(result) > MAX_MEMBERS:
        raise Untieable(f"has over {MAX_MEMBERS} values; tie some of them, or print a table")
    return list(result) if is_flat else None


def as_python(result: Any, kind: str) -> Any:
    """numpy's `datetime64` or `timedelta64` as Python's own. Anything else stays as it is."""
    return result.astype(f"{kind}[us]").item() if type(result).__name__ == kind else result


def source_of(value: object) -> str | None:
    """The source of a fact. Any number with a `source` is one, whatever its class."""
    source = getattr(value, "source", None) if isinstance(value, numbers.Number) else None
    return source if isinstance(source, str) else None


def with_origin(number: Number, value: object, *, is_input: bool) -> Number:
    """`number`, which was read from `value`, as cited if that is a fact, or else as an input."""
    if source_of(value):
        return replace(number, origin="cited")
    return replace(number, origin="input") if is_input else number


def _show(amount: Fraction) -> str:
    if max(amount.numerator.bit_length(), amount.denominator.bit_length()) > numerals.MAX_BITS:
        raise Untieable(_OUT_OF_RANGE)
    if max(abs(amount.numerator), amount.denominator) < 10**100:
        return str(amount)
    context = Context(prec=17, Emax=MAX_EMAX, Emin=MIN_EMIN)
    return f"{context.divide(Decimal(amount.numerator), Decimal(amount.denominator)):e}"
