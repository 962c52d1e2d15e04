import json
import sys

from support import command, make_book

# Takes the port that Jupyter chose for the kernel, as another process may, on its first start.
LOSES_A_PORT = """
import json, pathlib, runpy, socket, sys
started = pathlib.Path(__file__).with_name("started")
if not started.exists():
    started.touch()
    port = json.loads(pathlib.Path(sys.argv[2]).read_text())["shell_port"]
    rival = socket.create_server(("127.0.0.1", port))
runpy.run_module("ipykernel_launcher", run_name="__main__")
"""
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


def test_a_kernel_that_loses_its_port_is_started_again(tmp_path):
    result = checked(tmp_path, LOSES_A_PORT, COUNTS_ITS_RUNS)
    assert result.returncode == 0, result.stdout + result.stderr
    assert (tmp_path / "started").exists()
    assert (tmp_path / "docs/runs.txt").read_text() == "x"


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
