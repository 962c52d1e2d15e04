"""Each fails when what its patch leans on has moved."""

import inspect
import io
import subprocess
import sys

import markdown
import pytest
from support import write

from pacgeo.page.patches import fence_header, table_rows
from pacgeo.run.patches import (
    jupyter_html,
    matplotlib_figures,
    plotly_html,
    plotly_show,
    source_lines,
)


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


def test_source_lines():
    source_lines.show("nowhere.md", ["\n", "def f(): pass\n"])
    scope = {"__name__": "__main__"}
    exec(compile("\ndef f(): pass", "nowhere.md", "exec"), scope)
    assert inspect.getsource(scope["f"]) == "def f(): pass\n"


def test_jupyter_html(tmp_path):
    from mkdocs_jupyter import nbconvert2
    from mkdocs_jupyter.convert import nb2html
    from nbformat import v4, writes

    printed = [v4.new_output("stream", text=text) for text in ("dropped", "a\n", "<b>\n")]
    printed.append(v4.new_output("display_data", {"text/latex": "x"}))
    book = v4.new_notebook(cells=[v4.new_code_cell("", outputs=printed)])
    with jupyter_html.amended(nbconvert2, lambda outputs: outputs[1:]):
        html = nb2html(str(write(tmp_path, {"a.ipynb": writes(book)}) / "a.ipynb"))
    (output,) = jupyter_html.outputs(html, lambda latex: latex.strip().upper())
    assert output == '<pre class="pg-output"><code>a\n&lt;b&gt;</code></pre>X'


def test_matplotlib_figures():
    from matplotlib.figure import Figure

    made, saved = [], []
    with matplotlib_figures.observed(made.append, saved.append):
        first, second = Figure(), Figure()
        second.savefig(io.BytesIO())
    Figure().savefig(io.BytesIO())
    assert (made, saved) == ([first, second], [second])


def python(code, folder):
    """These two patches cannot be undone, so they get a process."""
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
