"""A library that is loaded ahead may cost time, and never changes a result."""

import pytest
from support import command, page, write

LIBRARIES = {
    "harmless": "",
    "restyling": "import matplotlib; matplotlib.rcParams['font.size'] = 33",
    "rounding": "import numpy; numpy.set_printoptions(precision=1)",
    "printing": "print('Welcome')",
    "threaded": "import threading; threading.Timer(99, print).start()",
    "unsafe": "import sys; sys.modules['torch'] = sys",
}
STATE = """
import sys, matplotlib, numpy
size, digits = matplotlib.rcParams["font.size"], numpy.get_printoptions()["precision"]
is_loaded = int("{}" in sys.modules)
"""


@pytest.mark.parametrize("kind", LIBRARIES)
def test_only_a_library_that_other_pages_cannot_notice_is_loaded_ahead(tmp_path, kind):
    name = "some_library"
    library = write(tmp_path / "site-packages", {f"{name}.py": LIBRARIES[kind]})
    user = page("Text.", f"if False:\n    import {name}, numpy, matplotlib")
    other = page(
        f"[10](=size) [8](=digits) [{int(kind == 'harmless')}](=is_loaded)", STATE.format(name)
    )
    book = write(tmp_path / "book", {"a.md": user, "b.md": user, "c.md": other})
    result = command("pacgeo check", book, PYTHONPATH=str(library))
    assert result.returncode == 0, result.stdout + result.stderr
