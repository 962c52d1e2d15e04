"""A child that multiprocessing spawns runs `__main__` again to find its functions.

A page cannot be run so. The child would die, and a pool would replace it for ever.
"""

import contextlib
import multiprocessing
from collections.abc import Iterator
from importlib.machinery import ModuleSpec
from multiprocessing.context import get_spawning_popen
from multiprocessing.reduction import ForkingPickler
from types import FunctionType, ModuleType
from typing import Any

_AFRESH = ("spawn", "forkserver")


class OutOfReach(RuntimeError):
    """A child was to be sent something that only the page defines."""


@contextlib.contextmanager
def kept_from(page: ModuleType) -> Iterator[None]:
    """Such children leave `page` alone, and sending them a part of it fails in the sender."""

    def refuse(_: object, sent: Any) -> Any:
        named = isinstance(sent, FunctionType | type) and sent.__module__ == page.__name__
        if named and _has_fresh_children():
            raise OutOfReach(
                f"`{sent.__name__}` is defined on the page, which a spawn or forkserver process "
                "cannot import; move it to a module beside mkdocs.yml"
            )
        return NotImplemented

    page.__spec__ = ModuleSpec("__main__", None)  # as that of a folder run with `python folder`
    ForkingPickler.reducer_override = refuse  # type: ignore[method-assign]
    try:
        yield
    finally:
        with contextlib.suppress(AttributeError):  # a page may have checked another
            del ForkingPickler.reducer_override


def _has_fresh_children() -> bool:
    default = multiprocessing.get_start_method(allow_none=True)
    children: list[Any] = multiprocessing.active_children()
    methods = (child._start_method or default for child in children)
    return get_spawning_popen() is not None or any(method in _AFRESH for method in methods)
