"""Plotly's `show` opens a browser, or sends what only Jupyter can draw.

Its setting for another renderer is not enough, since a page may name one of its own.
"""

import contextlib
import functools
import sys
from collections.abc import Callable, Iterator
from importlib import import_module
from types import ModuleType
from typing import Any

from pacgeo.workers.patches.after_import import once_imported

_MODULE = "plotly.io._renderers"
_OPTIONS = ("config", "auto_play", "post_script", "animation_opts")
_STILL = {"png", "jpeg", "jpg", "svg"}


@contextlib.contextmanager
def redirected(publish: Callable[[str], object], *, but_pictures: bool = False) -> Iterator[None]:
    """Have `show` call `publish` with the figure's HTML. This does not import Plotly.

    With `but_pictures`, a renderer that makes a picture is left to do so.
    """
    with contextlib.ExitStack() as undo:

        def redirect(module: ModuleType) -> None:
            own = module.show

            @functools.wraps(own)
            def show(fig: Any, renderer: Any = None, validate: bool = True, **more: Any) -> None:
                asked = str(renderer or module.renderers.default).split("+")
                if but_pictures and _STILL.issuperset(asked):
                    own(fig, renderer, validate, **more)
                else:
                    publish(_as_html(fig, validate, more))

            vars(module)["show"] = show
            undo.callback(setattr, module, "show", own)

        once_imported(_MODULE, redirect, undo)
        yield


def _as_html(figure: Any, validate: bool, asked: dict[str, Any]) -> str:
    options = {"auto_play": False} | {name: asked[name] for name in _OPTIONS if name in asked}
    if size := {side: asked[side] for side in ("width", "height") if asked.get(side)}:
        figure = import_module("plotly.graph_objects").Figure(figure).update_layout(size)
    html: str = sys.modules["plotly.io"].to_html(
        figure, include_plotlyjs="cdn", full_html=False, validate=validate, **options
    )
    return html
