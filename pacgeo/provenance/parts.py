"""The numbers within an object, found without running any of the author's code.

So no property is read, and no `__getattr__`, `__getitem__` or `__len__` of theirs is called. Even
`isinstance` may call some, which is why types are compared here.
"""

import ast
import contextlib
import inspect
import keyword
import re
import sys
from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from types import FunctionType, GetSetDescriptorType, MemberDescriptorType, ModuleType
from typing import Any

from pacgeo.provenance.values import Number, Untieable, value_of, with_origin

MAX_ITEMS = 12  # a longer sequence is data, in which some item matches any number by chance
MAX_NAMED = 100

Member = tuple[str, object]  # what is written after the object's name, and the value

_NO_NUMBER = object()
# Such a key reads well in a tie, and no Markdown around the tie can mistake it.
_PLAIN_KEY = re.compile(r"[\w .%/+-]{1,40}")


def is_number(value: object) -> bool:
    kind = type(value)
    if issubclass(kind, bool):
        return False
    if issubclass(kind, int | float) or kind in (Fraction, Decimal):
        return True
    if _is_exactly(value, "numpy", "ndarray"):
        array: Any = value
        return bool(array.ndim == 0 and array.dtype.kind in "iuf")
    numpy = sys.modules.get("numpy")
    return bool(numpy and issubclass(kind, numpy.integer | numpy.floating))


def as_number(value: object, *, is_input: bool) -> Number | None:
    """`value` as a `Number`, with the origin that a tie to it would have; or None."""
    with contextlib.suppress(Untieable, ArithmeticError, ValueError):
        if is_number(value) and isinstance(number := value_of(value), Number):
            return with_origin(number, value, is_input=is_input)
    return None


def frozen(number: Any) -> object:
    """The number in an immutable form: an array of no dimensions becomes a scalar."""
    return number[()] if _is_exactly(number, "numpy", "ndarray") else number


def at(path: ast.AST, namespace: Mapping[str, object]) -> Any:
    """What `a`, `a.b.c`, `a[0]` or `len(a)` is now, or None if there is no such thing.

    An item or a length that only the author's code could give is `_NO_NUMBER`.
    """
    match path:
        case ast.Name(name):
            return namespace.get(name)
        case ast.Attribute(head, name):
            owner = at(head, namespace)
            if issubclass(type(owner), tuple) and name in getattr(type(owner), "_fields", ()):
                return getattr(owner, name)
            return None if owner is None else _stored(owner, name)
        case ast.Subscript(head, key) if (owner := at(head, namespace)) is not None:
            return dict(_items(owner)).get(f"[{ast.unparse(key)}]", _NO_NUMBER)
        case ast.Call(ast.Name("len"), [head]) if (owner := at(head, namespace)) is not None:
            is_plain = type(owner) in (list, tuple, range, dict, set) and "len" not in namespace
            return len(owner) if is_plain else _NO_NUMBER
    return None


def is_public(name: str) -> bool:
    return name.isidentifier() and not name.startswith("_") and not keyword.iskeyword(name)


def of(value: object) -> list[Member]:
    """The attributes, keys and items of `value` that are numbers."""
    if issubclass(type(value), type | ModuleType | FunctionType):
        return []
    parts = (*_items(value), *islice(_attributes(value), MAX_NAMED))
    return [(written, part) for written, part in parts if is_number(part)]


def _items(value: Any) -> Iterator[Member]:
    kind = type(value)
    if _looks_up_as(kind, dict):
        yield from _keyed(list(islice(dict.items(value), MAX_NAMED)))
    elif _looks_up_as(kind, tuple) and tuple.__len__(value) <= MAX_ITEMS:
        fields = inspect.getattr_static(kind, "_fields", ())
        for index, item in enumerate(tuple.__iter__(value)):
            written = f".{fields[index]}" if index < len(fields) else f"[{index}]"
            yield written, item
    elif kind is list or (_is_exactly(value, "numpy", "ndarray") and value.ndim == 1):
        if len(value) <= MAX_ITEMS:
            yield from ((f"[{index}]", item) for index, item in enumerate(value))
        else:  # the last item is often a result, such as the final loss
            yield "[-1]", value[-1]
    elif _is_exactly(value, "pandas", "Series") and _is_a_short_table(value):
        yield from _keyed(list(value.items()))


def _is_a_short_table(series: Any) -> bool:
    return len(series) <= MAX_ITEMS and bool(series.index.is_unique)


def _keyed(items: list[tuple[Any, object]]) -> Iterator[Member]:
    for key, item in items:
        if type(key) is str and _PLAIN_KEY.fullmatch(key):
            yield f"['{key}']", item
        elif type(key) is int and len(items) <= MAX_ITEMS:
            yield f"[{key}]", item


def _attributes(value: object) -> Iterator[Member]:
    kind = type(value)
    reader = inspect.getattr_static(kind, "__getattribute__", None)
    if type(reader) is FunctionType:  # the author's code decides what each attribute is
        return
    stored: Any = inspect.getattr_static(value, "__dict__", None)
    is_pythons = type(stored) in (GetSetDescriptorType, MemberDescriptorType)
    own = stored.__get__(value) if is_pythons else {}
    slots = [name for name, each in vars(kind).items() if type(each) is MemberDescriptorType]
    for name in [*islice(own, MAX_NAMED), *slots]:
        if type(name) is str and is_public(name):
            yield f".{name}", _stored(value, name)


def _stored(value: object, name: str) -> object:
    found = inspect.getattr_static(value, name, None)  # a property stays a property
    try:
        return found.__get__(value) if type(found) is MemberDescriptorType else found
    except AttributeError:  # an empty slot
        return None


def _looks_up_as(kind: type, builtin: type) -> bool:
    """Whether `kind` is `builtin`, or a subclass that leaves its `__getitem__` alone."""
    if not issubclass(kind, builtin):
        return False
    return inspect.getattr_static(kind, "__getitem__") is vars(builtin)["__getitem__"]


def _is_exactly(value: object, module: str, name: str) -> bool:
    """Whether `value` is of that very class. This does not import the module."""
    return module in sys.modules and type(value) is getattr(sys.modules[module], name, None)
