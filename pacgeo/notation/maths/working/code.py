"""Calling the author's functions: what goes in, what comes out, and how roughly it is rounded."""

import math
import struct
from collections.abc import Callable, Sequence
from decimal import Decimal
from numbers import Integral
from typing import Any, NamedTuple

from pacgeo.notation.maths.working.errors import Declined, Untried

DOUBLE, SINGLE, HALF = 2.0**-52, 2.0**-23, 2.0**-10
MAX_ENTRIES = 2500  # of one array

Amount = Any  # a number, a numpy array of Python's or mpmath's numbers, or a `ScaledIdentity`


class ScaledIdentity(NamedTuple):
    """A multiple of an I whose size is whatever fits."""

    scale: Any


class Given(NamedTuple):
    """A value, and the relative rounding of its type. Whole numbers have none."""

    value: Amount
    rounding: float = 0


Sample = dict[str, Given]  # a point, as the author's code sees it


def is_array(value: object) -> bool:
    return getattr(value, "ndim", 0) > 0


def is_number(value: object) -> bool:
    return not (isinstance(value, ScaledIdentity) or is_array(value))


def entries(value: Amount) -> list[Any]:
    if isinstance(value, ScaledIdentity):
        return [value.scale]
    return list(value.flat) if is_array(value) else [value]


def call(function: Callable[..., Any], arguments: Sequence[Amount]) -> Given:
    """Call the author's `function`. Raises Declined if it refuses, and Untried if it fails."""

    def written() -> str:
        name = getattr(function, "__name__", "the function")
        return f"{name}({', '.join(map(shown, arguments))})"

    try:
        result = function(*map(_for_the_code, arguments))
    except ValueError as error:
        raise Declined(str(error)) from None
    except Exception as error:
        raise Untried(f"{written()} raises {type(error).__name__}: {error}") from None
    try:
        value, rounding = given(result)
    except (TypeError, ValueError):
        raise Untried(f"{written()} gives {result!r:.60}, which is not a real number") from None
    if rounding and not all(map(math.isfinite, entries(value))):
        raise Declined(f"{written()} is {shown(value)}")  # as scipy refuses
    return Given(value, rounding)


def given(result: Any) -> Given:
    """`result` with its rounding. Raises TypeError unless it is real, or an array of reals."""
    if isinstance(result, float):  # as numpy's doubles are too
        return Given(float(result), DOUBLE)
    if isinstance(result, str | bytes | complex | None):
        raise TypeError
    if isinstance(result, Integral):
        return Given(int(result))
    if hasattr(result, "__len__") or hasattr(result, "dtype"):
        return _given_as_an_array(result)
    return Given(float(result), DOUBLE)


def gives_truth(function: Callable[..., Any], arguments: Sequence[Amount]) -> bool:
    """Whether a function that accepts `arguments` gives True or False, or an array of them."""
    result = function(*map(_for_the_code, arguments))
    return isinstance(result, bool) or getattr(result, "dtype", None) == "bool"


def member(value: Any) -> Given:
    """A member of a range. A short decimal is exact, and a long one, such as π, is rounded."""
    value, rounding = given(value)
    if rounding and float(f"{value:.12g}") == value:
        return Given(value)
    return Given(value, rounding)


def array_of(members: Sequence[Any], shape: tuple[int, ...] = (-1,)) -> Given:
    import numpy as np

    each = list(map(member, members))
    array = np.array([value for value, _ in each], dtype=object).reshape(shape)
    return Given(array, max(rounding for _, rounding in each))


def _given_as_an_array(result: Any) -> Given:
    import numpy as np

    array = np.asarray(result)
    if array.size > MAX_ENTRIES:
        raise Untried(f"an array is over the limit of {MAX_ENTRIES:,} entries; try smaller ones")
    if array.dtype == object and not all(isinstance(each, Integral) for each in array.flat):
        array = array.astype(float)
    rounding = 0.0
    if array.dtype.kind == "f":
        rounding = {2: HALF, 4: SINGLE}.get(array.dtype.itemsize, DOUBLE)
        array = array.astype(float)
    elif array.dtype == bool:
        array = array.astype(int)
    elif array.dtype.kind not in "iuO":
        raise TypeError
    # As objects the entries are Python's numbers, and [()] unwraps an array that has no axes.
    return Given(array.astype(object)[()], rounding)


def _for_the_code(value: Amount) -> Any:
    """`value` in ints or floats. An array is a copy, so that no function can change another's."""
    if not is_array(value):
        return value if isinstance(value, int) else float(value)
    import numpy as np

    is_whole = all(isinstance(each, int) for each in value.flat)
    return np.array(value, dtype=int if is_whole else float)


def look_single(values: Sequence[Amount]) -> bool:
    """Whether these floats were worked in single precision, and then handed over as doubles."""
    floats = [each for value in values for each in entries(value) if isinstance(each, float)]
    if not all(abs(each) < 1e38 and _as_single(each) == each for each in floats):
        return False
    # Doubles such as 3.0 and 0.25 fit single precision too, so one must need nearly all its bits.
    return any(not each.is_integer() and _needs_over_20_bits(each) for each in floats)


def _needs_over_20_bits(number: float) -> bool:
    mantissa, _ = math.frexp(number)
    return not (mantissa * 2**20).is_integer()


def _as_single(number: float) -> float:
    return float(struct.unpack("f", struct.pack("f", number))[0])


def describe(value: Amount) -> str:
    if isinstance(value, ScaledIdentity):
        return "a square matrix"
    if not is_array(value):
        return "a number"
    if value.ndim == 1:
        return f"a vector of {len(value)}"
    kind = "matrix" if value.ndim == 2 else "array"
    return f"a {'×'.join(map(str, value.shape))} {kind}"


def shown(value: Amount) -> str:
    """`value` as one would type it, to try a point by hand."""
    if isinstance(value, int):
        return str(value) if abs(value) < 10**24 else f"{Decimal(value):.24g}"
    if not is_array(value):
        return str(float(value))
    if value.size > 30:
        return "an array of " + "×".join(map(str, value.shape))
    parts = (shown(each) if is_array(each) else f"{float(each):.6g}" for each in value)
    return f"[{', '.join(parts)}]"
