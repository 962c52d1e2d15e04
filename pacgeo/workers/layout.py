"""Where pacgeo's own code lies."""

import os
from pathlib import Path

PACKAGE = Path(__file__).parents[1]

_LAYERS = "cli site export book check run experiments provenance page workers notation"
GENERATOR = [PACKAGE / name for name in _LAYERS.split()]  # the rest is for pages to import

_PREFIXES = tuple(f"{folder}{os.sep}" for folder in GENERATOR)


def is_generators(file: str) -> bool:
    return file.startswith(_PREFIXES)
