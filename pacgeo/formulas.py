"""What a printed formula can be tied to: a function, or the claim that it always holds."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Integral, Rational, Real
from typing import Any

_RANGES = "give a finite interval (low, high), or a range or a list of numbers that is not empty"

Numbers = Sequence[Any]  # a tuple (low, high), a range or a list
Function = Callable[..., Any]


@dataclass(frozen=True, init=False)
class Array:
    r"""The range of a symbol that is a vector, a matrix or an array with more axes.

    Each size is a whole number, TeX over the declared symbols, or a new name. A new name is the
    same size wherever it stands, and the formula may use it. The entries range over `of`, and
    `then` may turn the drawn array into another. Indices start at `first`.

        chances = Array("k", of=(0.1, 1), then=lambda p: p / p.sum())
    """

    shape: tuple[int | str, ...]
    of: Numbers
    then: Function | None
    first: int

    def __init__(
        self, *shape: int | str, of: Numbers = (-1, 1), then: Function | None = None, first: int = 1
    ) -> None:
        if not shape or not all(map(_is_size, shape)):
            raise ValueError(f'give each size as a count or as TeX, as in Array("n", 3): {shape!r}')
        if not _is_domain(of):
            raise ValueError(f"entries cannot range over {of!r}; {_RANGES}")
        if not (then is None or callable(then)):
            raise TypeError(f"`then` takes a function, uncalled, not {then!r}")
        if isinstance(first, bool) or not isinstance(first, int):
            raise TypeError(f"`first` is the first index, such as 0 or 1, not {first!r}")
        vars(self).update(shape=shape, of=of, then=then, first=first)  # as the class is frozen


@dataclass(frozen=True, init=False)
class Random:
    """The range of a symbol that is left to chance, for expectations and probabilities.

        Random(stats.binom, "m", "q")  # a law of scipy's; each parameter is a number or TeX
        Random([-1, 1], size="m")      # so many independent draws, each value as likely
        Random("x", "p")               # values and their chances, as arrays or as lists
        Random(of=(0, 1))              # any law on that range
        Random(of=[0, 1])              # an event

    Symbols with any law share a joint table, unless they are `independent` or differ in size.
    """

    law: Any
    parameters: tuple[Any, ...]
    keywords: Mapping[str, float | str]
    of: Numbers
    size: int | str | None
    independent: bool

    def __init__(
        self,
        law: Any = None,
        *parameters: float | str | list[float],
        of: Numbers | None = None,
        size: int | str | None = None,
        independent: bool = False,
        **keywords: float | str,
    ) -> None:
        _validate_law(law, parameters, keywords)
        if of is not None and (law is not None or not _is_domain(of)):
            raise ValueError(f"`of` is the range of a symbol with any law; {_RANGES}, and no law")
        if not (size is None or _is_size(size)):
            raise ValueError(f'give the size as a count or as TeX, as in size="n": {size!r}')
        vars(self).update(law=law, parameters=parameters, keywords=keywords, of=of or (-3, 3))
        vars(self).update(size=size, independent=independent)  # as the class is frozen

    @property
    def is_scipys(self) -> bool:
        return hasattr(self.law, "ppf")

    @property
    def is_event(self) -> bool:
        return self.law is None and not isinstance(self.of, tuple) and list(self.of[:3]) == [0, 1]


Domain = Numbers | Array | Random


@dataclass(frozen=True)
class Formula:
    r"""The tied TeX must have the value of `function`, whose arguments are `symbols`, in order.

    Each symbol is a piece of TeX, and takes its values from an open interval `(low, high)`, a
    `range`, a list or an `Array`. A `Random` symbol is no argument. `where` defines further symbols
    as functions of the same arguments, and `functions` are called on what the TeX gives them. A
    point at which any of these raises ValueError is skipped. `tolerance` is the relative error
    that the function may have, as a solver does.

        area = Formula(lambda r: math.pi * r**2, {"r": (0, 10)})  # for $[\pi r^2](=area)$
    """

    function: Function
    symbols: Mapping[str, Domain]
    where: Mapping[str, Function] = field(default_factory=dict)
    functions: Mapping[str, Function] = field(default_factory=dict)
    tolerance: float | None = None

    def __post_init__(self) -> None:
        if not callable(self.function):
            raise TypeError(f"Formula takes a function first, uncalled, not {self.function!r}")
        _validate(self)


@dataclass(frozen=True)
class ForAll:
    r"""The tied TeX is a chain of =, <, ≤, > and ≥, and each link must hold over `symbols`.

    `symbols`, `where` and `functions` are as for `Formula`. With a `tolerance` a link may be ≈,
    which holds to within that relative error.

        reals = ForAll({"x": (-5, 5)})  # for $[1+x\le e^x](=reals)$
    """

    symbols: Mapping[str, Domain]
    where: Mapping[str, Function] = field(default_factory=dict)
    functions: Mapping[str, Function] = field(default_factory=dict)
    tolerance: float | None = None

    def __post_init__(self) -> None:
        _validate(self)


def _validate(claim: Formula | ForAll) -> None:
    symbols, where = claim.symbols, claim.where
    for table in (symbols, where, claim.functions):
        if not isinstance(table, Mapping) or not all(isinstance(name, str) for name in table):
            raise TypeError(f'symbols go in a dict by their TeX, as in {{"x": (0, 1)}}: {table!r}')
        for name in table:
            if not _may_be_tex(name):
                raise ValueError(f'{name!r} is not TeX; write a backslash in a raw string, r"…"')
    for name, domain in symbols.items():
        if not (isinstance(domain, Array | Random) or _is_domain(domain)):
            raise ValueError(f"{name} cannot range over {domain!r}; {_RANGES}")
    for name, function in where.items():
        if name in symbols or not callable(function):
            raise TypeError(f"in `where`, {name} must be a new symbol, defined by a function")
    for name, function in claim.functions.items():
        if name in symbols or name in where or not callable(function):
            raise TypeError(f"in `functions`, {name} must be a new name, for a function")
    tolerance = claim.tolerance
    if not (tolerance is None or (_is_finite(tolerance) and 0 < tolerance < 1)):
        raise ValueError(f"`tolerance` is a relative error between 0 and 1, not {tolerance!r}")


def _validate_law(law: Any, parameters: Sequence[Any], keywords: Mapping[str, object]) -> None:
    if hasattr(law, "ppf") and not hasattr(getattr(law, "dist", law), "xk"):
        for each in (*parameters, *keywords.values()):
            if not (_may_be_tex(each) if isinstance(each, str) else _is_finite(each)):
                raise ValueError(f'a parameter is a number, or TeX in a raw string, r"…": {each!r}')
        law.support(*[1] * len(parameters), **dict.fromkeys(keywords, 1))  # for its TypeError
        return
    arrays = [] if law is None and not parameters else [law, *parameters]
    if keywords or len(arrays) > 2 or not all(map(_is_listed, arrays)):
        raise TypeError(
            "Random takes a law of scipy.stats and its parameters, or values and perhaps their "
            "chances, each as a list or as the TeX of an array"
        )


def _is_listed(values: object) -> bool:
    if isinstance(values, str):
        return _may_be_tex(values)
    return not isinstance(values, tuple) and _is_domain(values)


def _may_be_tex(text: str) -> bool:
    r"""Without its r, "\theta" begins with a tab, which is not printable."""
    return bool(text.strip()) and text.isprintable()


def _is_size(size: object) -> bool:
    if isinstance(size, str):
        return _may_be_tex(size)
    return isinstance(size, Integral) and not isinstance(size, bool) and int(size) > 0


def _is_domain(domain: object) -> bool:
    if isinstance(domain, range):
        return bool(domain)
    if isinstance(domain, list):
        return bool(domain) and all(map(_is_finite, domain))
    if isinstance(domain, tuple):
        return len(domain) == 2 and all(map(_is_finite, domain)) and domain[0] < domain[1]
    return False


def _is_finite(number: object) -> bool:
    if isinstance(number, Rational):  # which may be too large for `math.isfinite`
        return True
    return isinstance(number, Real) and math.isfinite(number)
