import json
import sys
from pathlib import Path

import psutil
from support import command, eventually, make_book, notebook_of, page

WORKS = "import runpy; runpy.run_module('ipykernel_launcher', run_name='__main__')"
COUNTS_ITS_RUNS = "with open('runs.txt', 'a') as runs: runs.write('x')"


def checked(folder, launcher, code):
    argv = [sys.executable, str(folder / "launcher.py"), "-f", "{connection_file}"]
    cells = [{"cell_type": "code", "source": code}]
    files = {
        "launcher.py": launcher,
        "kernels/own/kernel.json": json.dumps({"argv": argv, "language": "python"}),
        "docs/lab.ipynb": json.dumps({"cells": cells}),
    }
    make_book(folder, files, options="{}\n  - mkdocs-jupyter: {kernel_name: own}")
    return command("pacgeo check", folder, JUPYTER_PATH=str(folder))


def test_a_kernel_that_never_starts_is_reported_with_its_last_words(tmp_path):
    result = checked(tmp_path, "import absent_module", "1")
    assert result.returncode == 1
    assert "docs/lab.ipynb:1:" in result.stdout
    assert (
        "own did not start (ModuleNotFoundError: No module named 'absent_module')" in result.stdout
    )


def test_a_kernel_that_dies_in_a_cell_is_not_started_again(tmp_path):
    result = checked(tmp_path, WORKS, f"{COUNTS_ITS_RUNS}\nimport os; os._exit(0)")
    assert "crashed in this cell" in result.stdout
    assert (tmp_path / "docs/runs.txt").read_text() == "x"


def test_a_kernel_has_no_port_for_cells_and_leaves_nothing_when_its_time_is_up(tmp_path):
    folder = "t" * 120  # too long for a socket's path
    code = """
import os, psutil
ports = len(psutil.Process().net_connections("inet"))
open("seen", "w").write(f"{os.getpid()} {ports} {os.environ['PACGEO_SCRATCH']}")
while True: pass
"""
    make_book(tmp_path, {"docs/a.ipynb": notebook_of(page("Text.", code)), f"{folder}/.keep": ""})
    result = command("pacgeo check --timeout 5", tmp_path, TMPDIR=str(tmp_path / folder))
    assert "time limit" in result.stdout
    pid, ports, scratch = (tmp_path / "docs/seen").read_text().split(maxsplit=2)
    pid = int(pid)
    eventually(lambda: not psutil.pid_exists(pid) or psutil.Process(pid).status() == "zombie")
    assert int(ports) <= 1  # on which ipykernel takes what forked children print, and gives nothing
    assert list(tmp_path.glob("t*/[!.]*")) == []
    assert not Path(scratch).exists()


def test_widgets_and_pictures(check_file):
    code = """
import ipywidgets, matplotlib.pyplot as plt
from IPython.display import Image
display(Image(b"\\x89PNG", format="png", alt="A <dot>", width=30))
@ipywidgets.interact(size=(1, 9))
def draw(size):
    plt.title(f"Size {size}")
    plt.show()
"""
    verdict = check_file(notebook_of(page("Text.", code)).encode(), name="a.ipynb")
    assert verdict.findings == []
    wanted = ['alt="A &lt;dot&gt;"', 'width="30"', "size: 5", 'alt="Size 5"']
    assert [each for each in wanted if each not in verdict.outputs[0]] == []
