"""Where pacgeo's own code lies."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]

_LAYERS = "cli site export book check run experiments provenance page workers notation"
GENERATOR = [PACKAGE / name for name in _LAYERS.split()]  # the rest is for pages to import
