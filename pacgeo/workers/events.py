"""How a job reports as it goes, in messages of a bounded length."""

import contextlib
from collections.abc import Callable
from typing import Any

MAX_MESSAGE = 500

Emit = Callable[[object], Any]


def clip(text: str) -> str:
    text = text.encode("utf-8", "backslashreplace").decode()
    return text if len(text) <= MAX_MESSAGE else text[:MAX_MESSAGE] + "…"


def describe(error: BaseException) -> str:
    reason = ""
    with contextlib.suppress(Exception):  # an exception's own __str__ may fail
        reason = error.msg if isinstance(error, SyntaxError) else " ".join(str(error).split())
    return clip(f"{type(error).__name__}: {reason}".removesuffix(": "))
