"""A pool for pages, started on their slow imports as early as possible. It is light to import."""

import contextlib
import importlib
import io
import os
import re
from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from pacgeo.experiments import FRESH
from pacgeo.prose.pool.pool import Pool

SAMPLE_BYTES = 200_000
MOST_SAMPLED = 100

# A little of everything that pages commonly hold.
_SAMPLE = """\
# a

*b* `c` $x=[0.5](=d)$ [e](f) <b>3</b> [0.5](=d) [50%](=d/1) [half](=d) [六](=g[0]) [h](=d<1)

```python exec="on" html="on"
d, g = 1 / 2, [6]
```
"""


def page_pool(*, fresh: bool = False) -> Pool:
    one_thread = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
    fixed = {
        "MPLBACKEND": "module://pacgeo.prose.run.surroundings.pyplot",
        "PYTHONHASHSEED": "0",  # sets print in the same order on every build
        "PYTHONOPTIMIZE": "",  # a page's asserts always run
        "PYTHONUTF8": "1",
        FRESH: "1" * fresh,
    }
    return Pool({**one_thread, **os.environ, **fixed})


def for_pages(pool: Pool, paths: Iterable[Path], root: Path) -> None:
    """A guess from the words of some pages and their modules: a wrong one costs only time."""
    pool.prepare(load_checker)
    texts = [_with_modules(_sample(path), root) for path in islice(paths, MOST_SAMPLED)]
    if any(re.search(rb"matplotlib|import.*figures|figures.*import", text) for text in texts):
        pool.prepare(load_pyplot)
        if len(texts) > 1:
            pool.prepare(draw_once)
    if sum(bool(re.search(rb"scipy|theory.*import", text)) for text in texts) > 1:
        pool.prepare(load_scipy)


def _with_modules(text: bytes, root: Path) -> bytes:
    names = set(re.findall(r"(?m)^ *(?:from|import) ([\w.]+)", text.decode(errors="ignore")))
    return b"\n".join([text, *(_sample(root / f"{name.replace('.', '/')}.py") for name in names)])


def _sample(path: Path) -> bytes:
    with contextlib.suppress(OSError), path.open("rb") as file:
        return b"\n".join(line[:200] for line in file.read(SAMPLE_BYTES).split(b"\n"))
    return b""


def load_checker() -> None:
    importlib.import_module("pacgeo.prose.verdict")


def scan_once(extensions: Mapping[str, Mapping[str, Any]]) -> None:
    """So that no worker has to import an extension or compile a pattern."""
    from pacgeo.prose.settings import Settings
    from pacgeo.prose.verdict import check_text

    check_text(_SAMPLE, Settings(extensions=extensions))


def load_pyplot() -> None:
    with contextlib.suppress(Exception):
        importlib.import_module("matplotlib.pyplot")


def draw_once() -> None:
    """Fonts and the SVG backend load on first use."""
    with contextlib.suppress(Exception):
        pyplot = importlib.import_module("matplotlib.pyplot")
        figure, axes = pyplot.subplots(layout="constrained")
        axes.plot([0, 1])
        figure.savefig(io.StringIO(), format="svg")
        pyplot.close(figure)


def load_scipy() -> None:
    with contextlib.suppress(Exception):
        importlib.import_module("scipy.optimize")
