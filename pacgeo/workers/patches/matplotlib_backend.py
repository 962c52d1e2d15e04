"""matplotlib takes its backend from MPLBACKEND, which child processes inherit.

One in another environment could not import IPython's.
"""

import os
import sys
from functools import partial
from types import ModuleType

from pacgeo.workers.patches.after_import import AfterImport

_EVERYWHERE = "agg"


def keep_to_this_process() -> None:
    """Leave in the environment a backend that every matplotlib has."""
    if (backend := os.environ.get("MPLBACKEND", "")).startswith("module://"):
        os.environ["MPLBACKEND"] = _EVERYWHERE
        if "matplotlib" not in sys.modules:  # which is slow to import, and most pages never do
            sys.meta_path.insert(0, AfterImport("matplotlib", partial(_choose, backend)))


def _choose(backend: str, matplotlib: ModuleType) -> None:
    if os.environ.get("MPLBACKEND") == _EVERYWHERE:  # unless the page chose another
        matplotlib.rcParams["backend"] = backend
