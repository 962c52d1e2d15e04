"""matplotlib tells nobody when a figure is made, unless pyplot makes it, nor when one is saved."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

from pacgeo.workers.patches.after_import import once_imported

_MODULE = "matplotlib.figure"

Observer = Callable[[Any], None]


@contextlib.contextmanager
def observed(on_made: Observer, on_saved: Observer) -> Iterator[None]:
    """Tell the observers of each figure that is made or saved, without importing matplotlib."""
    with contextlib.ExitStack() as undo:

        def observe(module: ModuleType) -> None:
            canvas = module.FigureCanvasBase
            undo.enter_context(_followed(module.Figure, "__init__", on_made))
            undo.enter_context(_followed(canvas, "print_figure", lambda it: on_saved(it.figure)))

        once_imported(_MODULE, observe, undo)
        yield


@contextlib.contextmanager
def _followed(owner: type, name: str, observer: Observer) -> Iterator[None]:
    """After each call of the method, the observer gets the instance."""
    method = getattr(owner, name)

    @functools.wraps(method)
    def followed(instance: Any, *args: Any, **kwargs: Any) -> Any:
        result = method(instance, *args, **kwargs)
        observer(instance)
        return result

    setattr(owner, name, followed)
    try:
        yield
    finally:
        setattr(owner, name, method)
