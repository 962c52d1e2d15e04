import json
import re

import pytest
from bs4 import BeautifulSoup
from mkdocs.exceptions import ConfigurationError
from support import from_finding, make_book, snapshot, write

from pacgeo.site import commands
from pacgeo.site.building.modes import CheckMode, Failed


def notebook(*cells):
    listed = [{"cell_type": kind, "source": text.splitlines(True)} for kind, text in cells]
    return json.dumps({"cells": listed}, indent=1).encode()


def test_cells_run_and_an_edit_to_a_module_shows(checker, tmp_path):
    code = "import warnings, mine\nwarnings.warn('careful')\nprint('<b>', mine.N, mine.__file__)"
    write(tmp_path, {"lab.ipynb": notebook(("code", code), ("code", "%xmode Plain\n6 * 7"))})
    book, paths = checker(), [tmp_path / "lab.ipynb"]
    for value in (1, 2):
        write(tmp_path, {"mine.py": f"N = {value}"})
        first, second = book.check(paths)[0].outputs
        assert first == f'<pre class="pg-output"><code>&lt;b&gt; {value} mine.py</code></pre>'
        assert "42" in second
    assert book.outdated(paths) == []


@pytest.mark.parametrize(
    ("code", "place"),
    [
        ("x = 1\n1 / 0", "1 / 0"),
        ("\n\nx = 1\n1 / 0", "1 / 0"),
        ("import os; os._exit(0)", "import os"),
        ("import sys; sys.exit(0)", "import sys"),
    ],
)
def test_a_failing_cell_is_found_at_its_line(check_file, code, place):
    cells = [("code", each) for each in ("%%capture\ny = 1", code, "z = 1")]
    (finding,) = check_file(notebook(*cells), name="lab.ipynb").findings
    assert finding.kind == "broken"
    assert from_finding(finding).startswith(place)


def test_markdown_cells_are_scanned(check_file):
    cell = ("markdown", '# 题\n\n"𠮷" 有 42 个，[1](=n)。See the attachment: here')
    untied, tie = check_file(notebook(cell), name="lab.ipynb").findings
    assert (untied.kind, tie.kind) == ("untied", "broken")
    assert from_finding(untied).startswith("42")


@pytest.mark.parametrize(
    "data", [b"{\n", b"[]", b'{"cells": [{"cell_type": "code", "source": [1]}]}']
)
def test_a_damaged_notebook_is_broken(check_file, data):
    assert [f.kind for f in check_file(data, name="lab.ipynb").findings] == ["broken"]


def cell(source, *tags, kind="code", **more):
    ran = {"outputs": [], "execution_count": None} if kind == "code" else {}
    return {"cell_type": kind, "source": source, "metadata": {"tags": tags}, **ran, **more}


def saved(*cells):
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells})


def printed(text):
    return {"outputs": [{"output_type": "stream", "name": "stdout", "text": text}]}


def pasted(data, text="![a](attachment:image.png)"):
    attachments = {"image.png": {"image/png": data}}
    return cell(text, kind="markdown", attachments=attachments)


SCRIPT = """\
# ---
# jupyter:
#   jupytext:
#     text_representation: {extension: .py, format_name: percent}
# ---

# %% [markdown]
# # Script
#
# It has {} cells.

# %% tags=["remove-cell"]
base = len("secret")

# %%
base * 7
"""


def build(folder, pool, files, options="{}"):
    make_book(folder, {"docs/index.md": "字", **files}, f"{{}}\n  - mkdocs-jupyter: {options}")
    site, _ = commands.build(folder / "mkdocs.yml", None, pool)
    return site


def read(site, name):
    return BeautifulSoup((site / name / "index.html").read_text("utf-8"), "html.parser").article


def test_tags_images_maths_and_errors(tmp_path, pool):
    cells = [
        cell("secret 42", "remove-cell", kind="markdown"),
        cell("secret 42", "remove-input", kind="markdown"),
        cell("x = len('secret')\nprint('secret')", "remove-cell"),
        cell("print(x * 7) # secret", "remove_input"),
        cell("print('SECRET'.lower())", "remove-output", **printed("stale" * 500_000)),
        cell("print('secret')", "mine"),
        cell("print('folded code')", "hide-input"),
        cell("print('folded' + ' output')", "hide-output"),
        cell("print('folded cell')", "hide-cell"),
        cell("raise SystemExit", "skip-execution"),
        pasted("AAAA"),
        pasted("BBBB", 'An attachment: <img src="attachment:image.png">'),
        cell("from IPython.display import Markdown\nMarkdown('$x^2$ for $5 or $6')"),
        cell("import sys\nprint('NOISE'.lower(), file=sys.stderr)\n1 / 0", "raises-exception"),
    ]
    options = "{include_source: true, remove_tag_config: {remove_cell_tags: [other, mine]}}"
    site = build(tmp_path, pool, {"docs/lab.ipynb": saved(*cells)}, options)
    lab = read(site, "lab")
    outputs = [
        "42",
        "folded code",
        "folded output",
        "folded cell",
        "ZeroDivisionError: division by zero",
    ]
    assert [output.text for output in lab.select(".pg-output")] == outputs
    assert [len(fold.select("pre")) for fold in lab.select("details")] == [1, 1, 2]
    assert [image["src"][-4:] for image in lab.select("img[src^='data:image/png']")] == [
        "AAAA",
        "BBBB",
    ]
    assert (len(lab.select("msup")), "for $5 or $6" in lab.text) == (1, True)
    assert (
        len(json.loads((site / "lab/lab.ipynb").read_bytes())["cells"]) == len(cells) - 5 + 1
    )  # how to run it
    for name, data in snapshot(site).items():
        assert name.startswith("assets") or not re.search(b"secret|stalestale|noise", data), name


def test_stored_outputs_are_marked_and_ignored_files_are_no_pages(tmp_path, pool):
    never = saved(cell("Prose.", kind="markdown"), cell("1 / 0", **printed("from before")))
    files = {"docs/old/a.ipynb": never, "docs/skip.ipynb": never, "docs/helper.py": "1 / 0"}
    options = "{execute_ignore: [old/*], ignore: [skip.*], include_source: false, no_input: true}"
    site = build(tmp_path, pool, files, options)
    page = read(site, "old/a")
    assert [each.text for each in page.select("pre")] == ["from before"]
    assert "Prose." in page.text
    assert (len(page.select(".warning")), page.select("[download]")) == (1, [])
    assert not [path for path in ("skip", "helper", "old/a/a.ipynb") if (site / path).exists()]


def displayed(forms):
    return {"outputs": [{"output_type": "display_data", "data": forms, "metadata": {}}]}


def test_stored_outputs_are_judged_at_their_cells(tmp_path, pool):
    chunks = [("stdout", "0%\r12\x1b["), ("stderr", "careful"), ("stdout", ["1m", "34\n"])]
    streams = [{"output_type": "stream", "name": name, "text": text} for name, text in chunks]
    pdf = displayed({"application/pdf": "AAAA", "text/plain": ["<Figure>"]})
    lost = [cell("a", outputs=streams), cell("b", "remove-output", **pdf), cell("lost", **pdf)]
    tex = r"So $a<\nosuch$"
    faulty = [cell(name, **displayed({"text/latex": tex})) for name in ("first", "second")]
    files = {
        "docs/a.ipynb": saved(*lost),
        "docs/b.ipynb": saved(cell("c", **printed(tex)), *faulty),
    }
    make_book(tmp_path, files, "{}\n  - mkdocs-jupyter: {execute: false}")
    a, b = commands.inspect(tmp_path / "mkdocs.yml", CheckMode(pool))
    assert a.outputs == ['<pre class="pg-output"><code>1234</code></pre>', "", ""]
    places = [from_finding(each).partition('"')[0] for each in a.findings + b.findings]
    assert places == ["lost", "first", "second"]


def test_jupytext_files(tmp_path, pool, check_file):
    (finding,) = check_file(SCRIPT.replace("{} cells", "2 cells").encode(), name="a.py").findings
    assert (finding.kind, finding.line, from_finding(finding)) == ("untied", 10, "2 cells.")
    text = "---\njupyter:\n  kernelspec: {name: python3, language: python, display_name: P}\n---\n"
    files = {
        "docs/a.py": SCRIPT.replace("{} cells", "cells"),
        "docs/b.md": f"{text}\n```python\n6 * 8\n```\n",
    }
    site = build(tmp_path, pool, files)
    assert [read(site, name).select_one(".pg-output").text for name in "ab"] == ["42", "48"]
    assert ["secret" in (site / name).read_text() for name in ("a.py", "a/a.py")] == [False, False]


def test_a_script_saved_on_windows_is_found_at_its_line(check_file):
    script = SCRIPT.partition("# %% tags")[0].replace("{}", "2").replace("\n", "\r\n")
    (finding,) = check_file(script.encode(), name="a.py").findings
    assert (finding.line, from_finding(finding)[:7]) == (10, "2 cells")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", SCRIPT.replace('["remove-cell"]', "[remove-cell]")),
        ("a.ipynb", saved(cell("secret", metadata={"tags": "remove-cell"}))),
    ],
    ids=["script", "json"],
)
def test_tags_that_cannot_be_read_do_not_publish_the_cell(check_file, name, text):
    (finding,) = check_file(text.encode(), name=name).findings
    assert (finding.kind, "tags" in finding.message) == ("broken", True)


def test_what_cannot_be_honoured_is_an_error(tmp_path, pool):
    files = {"docs/a.ipynb": saved(cell("1"))}
    with pytest.raises(Failed, match="no kernel named absent"):
        build(tmp_path, pool, files, "{kernel_name: absent}")
    with pytest.raises(ConfigurationError, match="option theme"):
        build(tmp_path, pool, files, "{theme: dark}")


def test_front_matter_may_stand_in_a_raw_cell(check_file):
    cells = [cell("---\nauthor: A\n---", kind="raw"), cell("Text.", kind="markdown")]
    verdict = check_file(saved(*cells).encode(), name="a.ipynb")
    assert verdict.page.front_matter.meta == {"author": "A"}


@pytest.mark.parametrize("kind", ["raw", "markdown"])
def test_front_matter_counts_in_a_cell_that_is_removed(check_file, kind):
    front = cell("---\nlang: en\n---", kind=kind) | {"metadata": {"tags": ["remove-cell"]}}
    verdict = check_file(saved(front, cell("Text.", kind="markdown")).encode(), name="a.ipynb")
    assert verdict.page.front_matter.meta == {"lang": "en"}
