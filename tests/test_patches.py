"""Each fails when what its patch leans on has moved."""

import contextlib
import importlib
import inspect
import multiprocessing
import subprocess
import sys
from types import ModuleType

import markdown
import pytest
from support import REPOSITORY, write

from pacgeo.page.patches import fence_header, footnote_definitions, table_rows
from pacgeo.run.patches import (
    jupyter_html,
    matplotlib_show,
    plotly_html,
    plotly_show,
    source_lines,
    spawned_children,
)
from pacgeo.workers.patches import after_import


@pytest.mark.parametrize(
    ("header", "read"),
    [
        ('```python exec="on" flag', ("python", {"exec": "on", "flag": "flag"})),
        ('~~~{.py #a exec="1"}', ("py", {"id": "a", "exec": "1"})),
        ("```python exec=“on”", None),
    ],
)
def test_fence_header(header, read):
    assert fence_header.read(header) == read


def test_table_rows():
    md = markdown.Markdown(extensions=["tables"])
    rows = table_rows.watch(md)
    assert "lost" not in md.convert("a|b\n-|-\nc|d|lost")
    assert rows[1] == ("c|d|lost", ["c", "d", "lost"], 2)


def test_footnote_definitions():
    md = markdown.Markdown(extensions=["footnotes"])
    definitions = footnote_definitions.watch(md)
    assert "lost" not in md.convert("a[^n]\n\n[^n]: lost\n\n[^n]: kept")
    assert definitions == [("n", "lost"), ("n", "kept")]


def test_after_import(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(write(tmp_path, {"latecomer.py": "n = 1"}))
    seen = []
    with contextlib.ExitStack() as undo:
        after_import.once_imported("latecomer", lambda module: seen.append(module.n), undo)
        assert seen == []
        importlib.import_module("latecomer")
    assert seen == [1]


def test_spawned_children():
    def own(): ...

    own.__module__ = "the_page"
    child = multiprocessing.get_context("spawn").Process(target=own)
    page = ModuleType("the_page")
    with spawned_children.kept_from(page), pytest.raises(spawned_children.OutOfReach):
        child.start()
    assert hasattr(child, "_start_method")


def test_source_lines():
    source_lines.show("nowhere.md", ["\n", "def f(): pass\n"])
    scope = {"__name__": "__main__"}
    exec(compile("\ndef f(): pass", "nowhere.md", "exec"), scope)
    assert inspect.getsource(scope["f"]) == "def f(): pass\n"


def test_jupyter_html(tmp_path):
    from nbformat import v4, writes

    printed = [v4.new_output("stream", text=text) for text in ("a\n", "<b>\n")]
    printed.append(v4.new_output("display_data", {"text/latex": "x"}))
    book = v4.new_notebook(cells=[v4.new_code_cell("", outputs=printed)])
    html = jupyter_html.converted(write(tmp_path, {"a.ipynb": writes(book)}) / "a.ipynb")
    (output,) = jupyter_html.outputs(html, lambda latex: latex.strip().upper())
    assert output == '<pre class="pg-output"><code>a\n&lt;b&gt;</code></pre>X'


def python(code, folder):
    """These patches cannot be undone, so they get a process."""
    line = [
        sys.executable,
        "-c",
        f"from pacgeo.workers.patches import bytecode, stat_events\n{code}",
    ]
    return subprocess.run(line, cwd=folder, capture_output=True, text=True, check=True).stdout


def test_bytecode(tmp_path):
    (tmp_path / "m.py").write_text("n = 1")
    edit = "py_compile.compile('m.py', invalidation_mode=py_compile.PycInvalidationMode(3))"
    python(f"import py_compile; {edit}", tmp_path)
    (tmp_path / "m.py").write_text("n = 2")
    assert python("import m; print(m.n)", tmp_path) == "1\n"
    assert python("bytecode.ignore(bool); import m; print(m.n)", tmp_path) == "2\n"


def test_matplotlib_backend(tmp_path):
    code = """
import os
from pacgeo.workers.patches import matplotlib_backend
os.environ["MPLBACKEND"] = "module://own"
matplotlib_backend.keep_to_this_process()
import matplotlib
print(os.environ["MPLBACKEND"], matplotlib.get_backend(auto_select=False))
"""
    assert python(code, tmp_path) == "agg module://own\n"


def test_start_method(tmp_path):
    code = """
import multiprocessing as mp
from pacgeo.workers.patches import start_method
mp.set_start_method("spawn")
start_method.leave_open()
print(mp.get_start_method(allow_none=True), mp.get_start_method())
start_method.leave_open()
mp.set_start_method("spawn")
"""
    assert python(code, tmp_path) == "None spawn\n"


def test_matplotlib_show():
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    published = []
    with matplotlib_show.redirected(published.append):
        FigureCanvasAgg.new_manager(figure := Figure(), 99).show()
    assert published == [figure]


def test_shell_commands(tmp_path):
    code = """
from ipykernel.zmqshell import ZMQInteractiveShell
from pacgeo.run.patches import shell_commands
shell_commands.report_failures(print)
ZMQInteractiveShell().system("exit 3")
"""
    assert python(code, tmp_path) == "exit 3 3\n"


def test_around_imports(tmp_path):
    code = """
import contextlib
from pacgeo.workers.patches import around_imports
around_imports.wrap(lambda name: print(name) or contextlib.nullcontext())
import colorsys, colorsys
"""
    assert python(code, tmp_path) == "colorsys\n"


def test_stat_events(tmp_path):
    hook = "sys.addaudithook(lambda event, args: event == 'os.stat' and print(*args))"
    looks = "os.path.exists('a'); pathlib.Path('b').is_file()"
    assert (
        python(f"import os, sys, pathlib; stat_events.install(); {hook}; {looks}", tmp_path)
        == "a\nb\n"
    )


def test_plotly_show_and_html():
    import plotly.graph_objects as go

    published = []
    with plotly_show.redirected(published.append):
        go.Figure(go.Bar(y=[1])).show(renderer="json")
    (html,) = published
    assert plotly_html.replaced(html, lambda chart, _: chart["data"][0]["type"]) == "bar"


def test_every_patch_has_a_test():
    tests = "".join(path.read_text("utf-8") for path in REPOSITORY.glob("tests/**/test_patches.py"))
    patches = [path.stem for path in REPOSITORY.glob("pacgeo/*/patches/[!_]*.py")]
    assert [name for name in patches if f"{name}." not in tests] == [] != patches
