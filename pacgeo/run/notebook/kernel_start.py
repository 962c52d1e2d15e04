"""Starting a kernel again if it dies before its first cell.

Jupyter picks free ports, and only later does the kernel bind them. Another process may take one
in between, most often the kernel of another notebook.
"""

import os
import tempfile
from collections.abc import Callable
from typing import TypeVar

from pacgeo.run.capture.terminal import as_displayed

TRIES = 3
_STDERR = 2
# jupyter_client raises a plain RuntimeError, so only its words tell that no cell has run.
_NO_REPLY = ("Kernel died before replying", "Kernel didn't respond")

T = TypeVar("T")


class NotStarted(Exception):
    """No try started the kernel. The message is the last line that it wrote."""


def retried(run: Callable[[], T]) -> T:
    """Call `run`, which starts a kernel. This takes over the process's standard error for good."""
    with tempfile.TemporaryFile() as chatter:
        os.dup2(chatter.fileno(), _STDERR)  # the author sees it only if the kernel fails
        for _ in range(TRIES):
            try:
                return run()
            except RuntimeError as error:
                if not str(error).startswith(_NO_REPLY):
                    raise
        chatter.seek(0)
        written = as_displayed(chatter.read().decode(errors="replace"))
    last_line = written.strip().rpartition("\n")[2]
    raise NotStarted(last_line or "it gave no reason")
