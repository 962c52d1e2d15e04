"""A library that is loaded ahead may cost time, and never changes a result."""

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
"""


def test_only_a_library_that_other_pages_cannot_notice_is_loaded_ahead(tmp_path):
    modules = {f"{name}.py": code for name, code in LIBRARIES.items()}
    libraries = write(tmp_path / "site-packages", modules)
    user = page("Text.", f"if False:\n    import {', '.join(LIBRARIES)}, numpy, matplotlib")
    loaded = [f"[{int(name == 'harmless')}](=int('{name}' in sys.modules))" for name in LIBRARIES]
    other = page(f"[10](=size) [8](=digits) {' '.join(loaded)}", STATE)
    book = write(tmp_path / "book", {"a.md": user, "b.md": user, "c.md": other})
    result = command("pacgeo check", book, cold=True, PYTHONPATH=str(libraries))
    assert result.returncode == 0, result.stdout + result.stderr
