"""The environment variables that an experiment reads. A kept result holds only their digests."""

import hashlib
import os
import sys
from collections.abc import Mapping
from typing import Any, NamedTuple

from pacgeo.experiments.digests import ABSENT
from pacgeo.workers import layout
from pacgeo.workers.events import Emit
from pacgeo.workers.process import is_editable

_MAPPING = (os.__name__, "collections.abc", "_collections_abc")  # the modules behind `os.environ`


class Variable(NamedTuple):
    """The event that this variable was read."""

    name: str


def digest(name: str, environment: Mapping[str, str]) -> str:
    value = environment.get(name)
    return ABSENT if value is None else hashlib.sha256(os.fsencode(name + value)).hexdigest()


def watch(emit: Emit) -> None:
    """Report each variable that this process reads from now on."""
    read, seen, owner = type(os.environ).__getitem__, set(), os.getpid()

    def noted(environment: Any, key: str) -> Any:
        name = os.fsdecode(key)
        if name not in seen and os.getpid() == owner and _counts():
            seen.add(name)
            emit(Variable(name))
        return read(environment, key)

    type(os.environ).__getitem__ = noted  # type: ignore[method-assign]


def _counts() -> bool:
    """Whether the reader is the author's code, or a library that asks for one variable by name.

    Libraries copy the whole environment for a child, and parts of it differ in every CI job.
    """
    frame: Any = sys._getframe(2)
    is_by_name = True
    while frame.f_globals.get("__name__") in _MAPPING:
        is_by_name &= frame.f_code.co_name not in ("copy", "__iter__", "__or__")
        frame = frame.f_back
    file = frame.f_code.co_filename
    return not layout.is_generators(file) and (is_editable(file) or is_by_name)
