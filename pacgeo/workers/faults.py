"""A failure of pacgeo's own, which must never be laid at a page's door."""

import os
import traceback
from pathlib import Path

from pacgeo.workers.layout import PACKAGE

_PYTHON = Path(os.__file__).parent


class Fault(Exception):
    """Its argument says what happened, most often as a traceback from another process."""

    @classmethod
    def of(cls, error: BaseException) -> "Fault":
        if isinstance(error, cls):
            return error
        return cls("".join(traceback.format_exception(error)).rstrip())

    def __str__(self) -> str:
        return (
            f"{self.args[0]}\n"
            "pacgeo itself failed. This is no fault of your pages; please report it, with the above"
        )


def is_ours(error: BaseException) -> bool:
    """Whether pacgeo raised it, or Python on its behalf; and not a library or an author's code."""
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if not _is_pythons(frame.filename):
            return Path(frame.filename).is_relative_to(PACKAGE)
    return False


def _is_pythons(filename: str) -> bool:
    path = Path(filename)
    in_its_library = path.is_relative_to(_PYTHON) and "site-packages" not in path.parts
    return in_its_library or filename.startswith("<frozen ")
