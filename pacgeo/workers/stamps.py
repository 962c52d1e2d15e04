"""How to tell that a file has changed."""

import os
import stat
from pathlib import Path

Stamp = tuple[int | str, ...] | None


def stamp(path: str | Path) -> Stamp:
    """Something that changes when the file does, or when the folder's entries do."""
    try:
        status = os.stat(path)
        if stat.S_ISDIR(status.st_mode):
            return tuple(sorted(name for name in os.listdir(path) if not is_scratch(name)))
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def is_scratch(name: str) -> bool:
    """Whether a file is hidden, or left by an editor or by Python."""
    return name.startswith((".", "#")) or name.endswith("~") or name == "__pycache__"
