"""One call of an experiment: its key, and all that another process needs to run it."""

import hashlib
import inspect
import io
import os
import pickle
import reprlib
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pacgeo.experiments.decorator import Experiment
from pacgeo.workers.events import describe
from pacgeo.workers.process import is_editable


class ExperimentError(Exception):
    """An experiment cannot be run, or did not finish."""


@dataclass(frozen=True)
class Call:
    folder: str  # from which its module was imported, if that is not the book's own
    module: str
    function: str
    arguments: bytes
    shown: str  # accuracy(width=64, seed=0)
    inputs: tuple[str, ...] | None

    @property
    def key(self) -> str:
        name = f"{self.folder}:{self.module}:{self.function}:"
        return hashlib.sha256(os.fsencode(name) + self.arguments).hexdigest()[:32]

    @classmethod
    def of(
        cls, declared: Experiment, args: tuple[Any, ...], kwargs: dict[str, Any], root: Path
    ) -> "Call":
        function = declared.function
        name = getattr(function, "__qualname__", "<unnamed>")
        if function.__module__ == "__main__" or "<" in name:
            raise ExperimentError(
                f"the experiment {name} must stand at the top level of one of the book's modules"
            )
        bound = inspect.signature(function).bind(*args, **kwargs)
        shown = ", ".join(f"{key}={_brief(value)}" for key, value in bound.arguments.items())
        _drop_defaults(bound)
        try:
            arguments = _by_value((bound.args, dict(sorted(bound.kwargs.items()))))
        except Exception as error:
            message = f"pickle cannot carry the arguments of {name} ({describe(error)})"
            raise ExperimentError(f"{message}; pass plain data") from None
        module = function.__module__
        folder = _folder_of(module, root)
        return cls(folder, module, name, arguments, f"{name}({shown})", declared.inputs)


def _folder_of(module: str, root: Path) -> str:
    """The folder that `module` was imported from, or nothing if that is `root` or a library's.

    A notebook imports from its own folder, and a page from any that it adds to `sys.path`.
    """
    file = getattr(sys.modules.get(module), "__file__", None)
    if not file or not is_editable(file):
        return ""
    path = Path(os.path.abspath(file))
    if path.stem == "__init__":
        path = path.parent
    folder = path.parents[module.count(".")]
    return "" if folder == root else os.path.relpath(folder, root)


def _drop_defaults(bound: inspect.BoundArguments) -> None:
    """f(8), f(width=8) and f(8, seed=0) are one call, if 0 is the default."""
    given = [bound.signature.parameters[name] for name in bound.arguments]
    if any(each.kind == each.VAR_POSITIONAL for each in given):  # which go by their position
        return
    for each in given:
        if each.kind != each.POSITIONAL_ONLY and _same(bound.arguments[each.name], each.default):
            del bound.arguments[each.name]


def _same(value: object, default: object) -> bool:
    plain = type(value) is type(default) and isinstance(value, int | float | str)
    return value is default or (plain and repr(value) == repr(default))


def _by_value(arguments: object) -> bytes:
    """Pickle so that equal arguments give equal bytes, whether or not they share objects."""
    buffer = io.BytesIO()
    pickler = pickle.Pickler(buffer, protocol=4)
    pickler.fast = True  # which writes an object again where it would refer back to it
    pickler.dump(arguments)
    return buffer.getvalue()


def _brief(value: object) -> str:
    return " ".join(reprlib.repr(value).split())
