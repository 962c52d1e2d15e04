"""`os.stat`, and so `exists()` and `getsize()`, raise no audit event."""

import inspect
import os
import sys
from collections.abc import Callable
from typing import Any


def install() -> None:
    """From now on they raise `os.stat`, with the path."""
    stat, os.stat = os.stat, _audited(os.stat)
    for supported in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
        if stat in supported:
            supported.add(os.stat)
    # On Windows, from Python 3.12, these ask the system themselves.
    for name in ("exists", "isfile", "isdir"):
        if inspect.isbuiltin(test := getattr(os.path, name)):
            setattr(os.path, name, _audited(test))


def _audited(function: Callable[..., Any]) -> Callable[..., Any]:
    def audited(path: Any, **options: Any) -> Any:
        if isinstance(path, str | os.PathLike):
            sys.audit("os.stat", path)
        return function(path, **options)

    return audited
