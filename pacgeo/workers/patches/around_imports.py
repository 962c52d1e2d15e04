"""Python has no hook that runs both before and after a module is first imported."""

import importlib
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any


def wrap(around: Callable[[str], AbstractContextManager[None]]) -> None:
    """From now on, each module is loaded within `around(name)`."""
    machinery = vars(vars(importlib)["_bootstrap"])
    load = machinery["_find_and_load"]

    def find_and_load(name: str, *more: Any) -> Any:
        with around(name):
            return load(name, *more)

    machinery["_find_and_load"] = find_and_load
