"""Python has no hook for the moment when a module has been imported."""

import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType


def once_imported(name: str, then: Callable[[ModuleType], None], undo: ExitStack) -> None:
    """Call `then` with the module: now if it is imported, or else when it is, until `undo` ends."""
    if name in sys.modules:
        then(sys.modules[name])
    else:
        finder = AfterImport(name, then)
        sys.meta_path.insert(0, finder)
        undo.callback(sys.meta_path.remove, finder)


class AfterImport:
    """First on `sys.meta_path`, this calls `then` with the module `name` once that has run."""

    def __init__(self, name: str, then: Callable[[ModuleType], None]) -> None:
        self._name, self._then = name, then

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == self._name else None
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def exec_module(module: ModuleType) -> None:
                execute(module)
                self._then(module)

            spec.loader.exec_module = exec_module  # type: ignore[method-assign]
        return spec
