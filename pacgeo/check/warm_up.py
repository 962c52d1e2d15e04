"""A pool for pages, started on their slow imports as early as possible. It is light to import."""

import contextlib
import importlib
import io
import os
import pickle
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any

from pacgeo.experiments.decorator import FRESH
from pacgeo.page.source.files import is_notebook
from pacgeo.workers import libraries
from pacgeo.workers.layout import PACKAGE
from pacgeo.workers.pool import START_METHOD, Pool
from pacgeo.workers.process import MODULES

SAMPLE_BYTES = 200_000
MOST_SAMPLED = 100

# `import a, b` or `from a import b`: indented, in a quotation, or in a string of a notebook's JSON.
_IMPORT = re.compile(
    r'(?m)^[ >"]*+(?:from (?P<module>\w[\w.]*) )?import (?P<members>[\w., ]{0,200})'
)

# A little of everything that pages commonly hold.
_SAMPLE = r"""
# a

*b* `c` $x=[0.5](=d)$ [e](f) <b>3</b> [0.5](=d) [50%](=d/1) [half](=d) [六](=g[0]) [h](=d<1)
[6 页](=g[0]) [1/2](=d) 1 + 1 = 2, in 1984 (a, 2001).
$\hat x_1^2 = \frac{\ln 2}{3 n}, \text{i}\ y=1$

$$
\begin{aligned} [2x](=j) &\le \left(\sum_{i=1}^n x_i\right) \\ &= 2 \cdot 3 \end{aligned}
$$

| a |
|---|
| [Figure 1](#k) |

/// caption | #k
图 1 a
///

```python exec="on" html="on"
from pacgeo import Formula

d, g = 1 / 2, [6]
j = Formula(lambda x: 2 * x, {"x": (0, 1)})
```
"""


def page_pool(
    *, fresh: bool = False, start_method: str = START_METHOD, modules: Iterable[Path] = ()
) -> Pool:
    one_thread = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
    fixed = {
        "MPLBACKEND": "agg",
        "PYTHONHASHSEED": "0",  # sets print in the same order on every build
        "PYTHONOPTIMIZE": "",  # a page's asserts always run
        "PYTHONUTF8": "1",
        FRESH: "1" if fresh else "",
        MODULES: os.pathsep.join(map(str, modules)),
    }
    return Pool({**one_thread, **os.environ, **fixed}, start_method)


def for_pages(pool: Pool, paths: Iterable[Path], root: Path, *, least: int = 2) -> None:
    """Have the pool load the libraries that `least` pages of a sample seem to import.

    A wrong guess costs only time. A command guesses before it knows the book's pages, and the
    checker again when it does. Given absolute paths, the second call reads only the new pages.
    """
    pool.prepare(load_checker)
    sample = list(islice(paths, MOST_SAMPLED))
    users = Counter(name for path in sample for name in _libraries(path, root))
    users["mpmath"] += users["pacgeo.ForAll"]
    folders = {root, *(path.parent for path in sample)}
    shared = [name for name, count in users.items() if count >= least and _may_load(name, folders)]
    # numpy and pandas come first, so that a change to their settings is seen.
    for name in sorted(shared, key=lambda name: (name != "numpy", name != "pandas", name)):
        pool.prepare(partial(libraries.load, name))
    if "matplotlib" in shared:
        pool.prepare(draw_once)
    if sum(map(is_notebook, sample)) >= least:
        pool.prepare(load_notebook_runner)


def _may_load(module: str, folders: set[Path]) -> bool:
    """Whether it is a library's, and no module of the book's in these folders has its name."""
    package = module.partition(".")[0]
    if package in {"pacgeo", *libraries.UNSAFE_TO_FORK} or not _is_installed(package):
        return False
    return not any(file.exists() for each in folders for file in _possible_files(package, each))


_is_installed = cache(libraries.is_installed)


@cache
def _libraries(page: Path, root: Path) -> frozenset[str]:
    """The modules and packages that a page imports, also through the book's and pacgeo's own."""
    names: set[str] = set()
    queue = [page]
    for file in queue:  # which grows meanwhile
        for name in _imports(file) - names:
            names.add(name)
            queue += [*_possible_files(name, root), *_possible_files(name, page.parent)]
    packages = {name.partition(".")[0] for name in names}
    return frozenset(names | packages)


def _possible_files(module: str, root: Path) -> Iterator[Path]:
    folders = [root, PACKAGE.parent] if module.startswith("pacgeo.") else [root]
    for folder in folders:
        stem = folder.joinpath(*module.split("."))
        yield Path(f"{stem}.py")
        yield stem / "__init__.py"


@cache
def _imports(path: Path) -> frozenset[str]:
    """The names in a file's imports that may be modules: `from a import b` gives a and a.b."""
    text = ""
    with contextlib.suppress(OSError), path.open("rb") as file:
        size = -1 if path.suffix == ".ipynb" else SAMPLE_BYTES  # its pictures lie between its cells
        text = file.read(size).decode(errors="ignore")
    if "import " not in text:  # far quicker than the pattern
        return frozenset()
    names = set()
    for module, written in _IMPORT.findall(text):
        members = re.findall(r"\w[\w.]*", written)
        if module:
            names.add(module)
            names.update(f"{module}.{member}" for member in members)
        else:
            names.update(members)
    return frozenset(names)


def load_checker() -> None:
    for name in ("check.checker", "run.notebook.runner"):  # a job is pickled with parts of each
        importlib.import_module(f"pacgeo.{name}")


def scan_once(extensions: Mapping[str, Mapping[str, Any]]) -> None:
    """Check a sample page, so that no worker has to import an extension or compile a pattern."""
    from pacgeo.check.settings import Settings
    from pacgeo.check.verdict import check
    from pacgeo.page.source.disk import decode
    from pacgeo.page.source.spans import Source

    source = Source.of(decode(Path("sample.md"), _SAMPLE.encode()))
    with contextlib.suppress(Exception):  # a page will meet the same fault, and report it
        pickle.dumps(check(source, Settings(extensions=extensions), lambda _: None))


def load_notebook_runner() -> None:
    importlib.import_module("pacgeo.run.notebook.runner").warm_up()


def draw_once() -> None:
    """Draw a figure, since matplotlib loads its fonts and its SVG backend only on first use."""
    with contextlib.suppress(Exception):
        pyplot = importlib.import_module("matplotlib.pyplot")
        figure, axes = pyplot.subplots(layout="constrained")
        axes.plot([0, 1])
        figure.savefig(io.StringIO(), format="svg")
        pyplot.close(figure)
