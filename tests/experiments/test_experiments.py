"""An experiment runs once a build, and a kept one only when something that it rested on changes."""

import contextlib
import json
import os
import signal
import subprocess

import psutil
import pytest
from support import command, eventually, make_book, page, program, serving, write

from pacgeo import experiment
from pacgeo.check import report, shared_files
from pacgeo.check.checker import Checker
from pacgeo.check.settings import Settings
from pacgeo.check.warm_up import page_pool
from pacgeo.run.notebook.runner import NotebookRunner

LAB = """
import os, time
from pacgeo import experiment

def note(name):
    with open("runs", "a") as log:
        log.write(name + " ")

@experiment(keep=True)
def inner(n, offset=0):
    note("inner")
    from helper import factor
    return n * factor + float(open("data").read()) + offset

@experiment(keep=True)
def outer():
    note("outer")
    return inner(1) + 1

@experiment
def total(values):
    note("total")
    return float(values.sum())

@experiment(keep=True)
def failing():
    note("failing")
    raise KeyError("lost")

@experiment(keep=True, timeout=1)
def endless():
    time.sleep(600)

@experiment(keep=True)
def gated():
    note("gated")
    open("pid", "w").write(str(os.getpid()))
    while os.system("test -e .gate"):
        time.sleep(0.05)
    return 5
"""


def calling(text, code):
    return page(text, f"from lab import *\n{code}")


@pytest.fixture
def book(tmp_path):
    return make_book(tmp_path, {"lab.py": LAB, "helper.py": "factor = 2", "data": "1", "runs": ""})


def runs(book):
    names = sorted((book / "runs").read_text().split())
    write(book, {"runs": ""})
    return names


@pytest.fixture
def build(book):
    """Checks pages with a new pool, which remembers nothing, as a new command would."""

    def verdicts(*pages, fresh=False, **options):
        files = {
            f"docs/{n}.{'ipynb' if text[0] == '{' else 'md'}": text for n, text in enumerate(pages)
        }
        write(book, files)
        with contextlib.closing(page_pool(fresh=fresh)) as pool:
            checker = Checker(Settings(book, run_notebook=NotebookRunner(), **options), pool)
            return shared_files.judge(checker.check([book / name for name in files]))

    return verdicts


def messages(verdicts):
    return [finding.message for finding in report.findings_of(verdicts)]


def test_outside_pacgeo_it_is_the_plain_function():
    seen = []
    append = experiment(keep=True)(seen.append)
    append(1), append(1)
    assert seen == [1, 1]


def test_once_a_build_for_equal_arguments_and_nothing_is_stored_without_keep(book, build):
    calls = ["np.arange(4)", "values=np.array([0, 1, 2, 3])", "np.arange(8)[:4]", "np.arange(4.0)"]
    pages = [calling("[6](=x)", f"import numpy as np\nx = total({call})") for call in calls]
    cell = {"cell_type": "code", "source": "import lab, numpy\nlab.total(numpy.arange(4))"}
    assert messages(build(*pages, json.dumps({"cells": [cell]}))) == []
    assert runs(book) == ["total", "total"]  # whole numbers, and floats
    assert not (book / ".pacgeo").exists()


def test_a_kept_result_lasts_until_anything_behind_it_changes(
    book, build, monkeypatch, tmp_path_factory
):
    def again(value, **options):
        pages = (
            calling(f"[{value + 1}](=x)", "x = outer()"),
            calling(f"[{value}](=inner(1,offset=0))", ""),
        )
        verdicts = build(*pages, **options)
        assert messages(verdicts) == []
        return runs(book), "2 kept results" in report.summary(verdicts)

    libraries = tmp_path_factory.mktemp("site-packages")
    write(libraries, {"lib-1.dist-info/METADATA": "Name: lib\nVersion: 1"})
    monkeypatch.setenv("PYTHONPATH", f"{libraries}{os.pathsep}{os.environ.get('PYTHONPATH', '')}")
    both = (["inner", "outer"], False)
    assert again(3) == both
    write(book, {"unrelated.py": "", "helper.py": "factor = 2"})
    assert again(3) == ([], True)

    write(book, {"helper.py": "factor = 3"})
    assert again(4) == both
    before = (book / "data").stat()
    write(book, {"data": "2"})
    os.utime(book / "data", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert again(5) == both
    write(libraries, {"lib-1.dist-info/METADATA": "Name: lib\nVersion: 2"})
    assert again(5) == both
    assert again(5, fresh=True) == both
    for damage, path in enumerate(book.glob(".pacgeo/*.result")):
        path.write_bytes(path.read_bytes()[:-3] + b"abc" if damage else b"")
    assert again(5) == both
    assert again(5) == ([], True)


def test_only_a_value_that_rests_on_a_kept_result_says_so(build):
    code = (
        "x = inner(1)\ny = 2 * x\nother = 6 / 2\nfound = []\nfor n in [2]: found.append(inner(n))"
    )
    text = calling("[6](=y) [3](=other) [5](=sum(found)) [4](=outer())", code)
    for expected in ([(), (), ()], [("inner",), (), ("inner",), ("outer",)]):
        kept = [each.kept for each in build(text)[0].evaluations.values()]
        assert kept[: len(expected)] == expected


def test_a_failure_reaches_every_caller_and_is_never_stored(book, build):
    caught = calling("", "try: failing()\nexcept KeyError: print('caught')")
    for _ in range(2):
        failed, careful = build(calling("", "failing()"), caught)
        (finding,) = failed.findings
        assert ("KeyError" in finding.message, 'File "lab.py"' in finding.detail) == (True, True)
        assert (careful.outputs, runs(book)) == (["caught\n"], ["failing"])


def test_what_cannot_be_an_experiment_says_why(book, build):
    module = "from pacgeo import experiment\n@experiment\ndef f(x): return x()\n"
    write(
        book,
        {
            "odd.py": module
            + "@experiment\ndef loop(): return loop()\ndef lazy(): return (_ for _ in '')"
        },
    )
    causes = {
        "endless()": "time limit of 1 s",
        "from pacgeo import experiment\n@experiment\ndef f(): pass\nf()": "book's modules",
        "from odd import f\nf(lambda: 1)": "carry the arguments",
        "from odd import f\ndef mine(): pass\nf(mine)": "only the page defines",
        "from odd import *\nf(lazy)": "carry the result",
        "from odd import *\nimport os\nf(os.abort)": "crashed",
        "from odd import *\nexperiment(lazy)()": "above `def lazy`",
        "from odd import *\nloop()": "waits for itself",
    }
    found = messages(build(*(calling("", code) for code in causes)))
    assert [c for c, message in zip(causes.values(), found, strict=True) if c not in message] == []
    assert not list(book.glob(".pacgeo/*.result"))


def test_a_module_may_call_its_own_experiments_and_waiting_is_off_the_clock(book, build):
    slow = "@experiment\ndef slow(n):\n    note('slow')\n    time.sleep(2)\n    return n\n"
    write(book, {"lab.py": f"{LAB}{slow}a = slow(1)\nb = slow(2)"})
    assert messages(build(*[calling("[3](=a+b)", "")] * 4, timeout=3.5)) == []
    assert runs(book) == ["slow", "slow"]


def test_two_builds_at_once_share_a_run_and_ctrl_c_leaves_nothing(book):
    write(book, {"docs/index.md": calling("[5](=x)", "x = gated()")})

    def start():
        return subprocess.Popen(
            [program("pacgeo"), "check"],
            cwd=book,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    first = start()
    pid = int(eventually(lambda: (book / "pid").exists() and (book / "pid").read_text()))
    first.send_signal(signal.SIGINT)
    assert "gated(): running" in first.communicate()[0]
    assert (psutil.pid_exists(pid), runs(book)) == (False, ["gated"])
    assert not list(book.glob(".pacgeo/*.result"))

    pair = [start(), start()]
    # Each has a forker, a page and an experiment, one of which waits for the other's lock.
    eventually(lambda: all(len(psutil.Process(p.pid).children(True)) >= 3 for p in pair))
    write(book, {".gate": ""})
    assert sorted("1 kept result" in each.communicate()[0] for each in pair) == [False, True]
    assert ([each.returncode for each in pair], runs(book)) == ([0, 0], ["gated"])


def test_under_serve_prose_shows_while_one_runs(book):
    waiting = calling("first [5](=x)", "x = gated()")
    write(book, {f"docs/{name}.md": waiting for name in ("index", "a", "b")} | {"docs/c.md": "c"})
    with serving(book) as server:
        assert "waiting for the experiment gated()" in server.shows("first")
        write(book, {"docs/c.md": "edited", "docs/index.md": waiting.replace("first", "second")})
        server.shows("edited", "/c/")
        server.shows("second")
        write(book, {".gate": ""})
        eventually(lambda: "pg-findings" not in server.shows("data-tie"))
        assert runs(book) == ["gated"]
        write(book, {"lab.py": LAB.replace("return 5", "return 6")})
        server.shows("stale")


def test_a_file_passed_between_pages_is_broken(book):
    writer = page("", "open('results.txt', 'w').write('5')\nopen('runs', 'a').write('x')")
    reader = page(
        "[5](=x)", "open('runs', 'a').write('x')\nx = int(open('results.txt').read() or 5)"
    )
    write(book, {"docs/a.md": writer, "docs/b.md": reader, "results.txt": "5"})
    (finding,) = json.loads(command("pacgeo check --format json", book).stdout)["findings"]
    assert (finding["path"], finding["line"], finding["kind"]) == ("docs/b.md", 3, "broken")
    assert ("docs/a.md" in finding["message"], "@experiment" in finding["message"]) == (True, True)


FILES = """
import os, pathlib, subprocess
from lab import experiment, note

TABLE = pathlib.Path("table.txt")

@experiment(keep=True)
def listed():
    note("listed")
    return int(subprocess.check_output(["head", "-n1", "listed.txt"]))

@experiment(keep=True)
def variable():
    note("variable")
    return int(subprocess.check_output(["cat", TABLE]))

@experiment(keep=True)
def fetched():
    note("fetched")
    if not os.path.exists("download"):
        pathlib.Path("download").write_text("1")
    return int(pathlib.Path("download").read_text())

@experiment(keep=True)
def simulated():
    note("simulated")
    subprocess.run(["cp", "listed.txt", "out.txt"])
    return int(open("out.txt").read())
"""


def test_files_that_a_child_process_uses_or_that_it_writes_itself(book, build):
    names = ["fetched", "listed", "simulated", "variable"]

    def again(value):
        text = page(" ".join(f"[{value}](={name}())" for name in names), "from files import *")
        assert messages(build(text, text)) == []
        return runs(book)

    write(book, {"files.py": FILES, "listed.txt": "1", "table.txt": "1"})
    assert again(1) == names
    assert again(1) == []
    write(book, dict.fromkeys(["listed.txt", "table.txt", "download"], "2"))
    assert again(2) == names


def test_a_module_is_found_where_its_caller_found_it(book, build):
    module = "from pacgeo import experiment\n@experiment(keep=True)\ndef f(): return {}"
    write(book, {f"{folder}/m.py": module.format(n) for n, folder in enumerate([".", "a", "b"])})
    pages = [
        page(f"[{n}](=f())", f"import sys\nsys.path.insert(0, {folder!r})\nfrom m import f")
        for n, folder in enumerate([".", "a", "b"])
    ]
    assert messages(build(*pages)) == []


def test_data_that_is_edited_during_a_run_is_read_again(book, build):
    body = "n = int(open('n.txt').read()); os.system('grep -q 2 n.txt || echo 2 > n.txt'); return n"
    write(book, {"lab.py": f"{LAB}@experiment(keep=True)\ndef late(): {body}", "n.txt": "1"})
    assert messages(build(calling("[2](=late())", ""))) == []
