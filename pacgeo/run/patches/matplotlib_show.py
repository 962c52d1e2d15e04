"""With a backend that has no window, such as Agg, matplotlib's `show` only warns."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

from pacgeo.workers.patches.after_import import once_imported


@contextlib.contextmanager
def redirected(publish: Callable[[Any], object]) -> Iterator[None]:
    """Have `show` call `publish` with each figure. This does not import matplotlib."""

    def show(manager: Any) -> None:
        publish(manager.canvas.figure)
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close(manager.canvas.figure)  # as closing its window would

    with contextlib.ExitStack() as undo:

        def redirect(module: ModuleType) -> None:
            manager = module.FigureManagerBase
            undo.callback(setattr, manager, "show", manager.show)
            manager.show = show

        once_imported("matplotlib.backend_bases", redirect, undo)
        yield
