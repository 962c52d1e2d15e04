"""Repeats a Ctrl-C that lands in a finalizer, where Python prints an exception and drops it."""

import _thread
import sys
import threading

DELAY = 0.05  # seconds; sent at once, it would land in the hook and be dropped again


def repeat_if_dropped() -> None:
    if sys.unraisablehook is sys.__unraisablehook__:
        sys.unraisablehook = _repeat


def _repeat(dropped: "sys.UnraisableHookArgs") -> None:
    if issubclass(dropped.exc_type, KeyboardInterrupt):
        threading.Timer(DELAY, _thread.interrupt_main).start()
    else:
        sys.__unraisablehook__(dropped)
