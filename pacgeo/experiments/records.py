"""Reading and writing the store's files, which other processes use at the same time."""

import json
import os
from pathlib import Path
from typing import Any


def read_table(file: Path) -> dict[str, Any]:
    """A JSON object, which is empty if the file is missing or damaged."""
    try:
        return dict(json.loads(file.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def write_whole(file: Path, data: bytes) -> None:
    """Write so that no other process can read half of it."""
    draft = file.with_name(f"{file.name}.{os.getpid()}.draft")
    draft.write_bytes(data)
    draft.replace(file)
