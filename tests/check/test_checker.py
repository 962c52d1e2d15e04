import contextlib
from functools import partial

from support import block, page, write

from pacgeo.check.checker import MAX_RESTLESS_RUNS, Checker
from pacgeo.check.settings import Settings
from pacgeo.check.warm_up import page_pool
from pacgeo.page.dry_render import EXTENSIONS
from pacgeo.run.notebook.runner import NotebookRunner


def test_only_what_a_page_read_outdates_it(checker, tmp_path):
    files = {
        "a.md": page("[1](=N)", "from mine import N\nopen('log.txt', 'a').write('ran')"),
        "b.md": page("[1](=n)", "n = int(open('data').read())"),
        "c.md": page("[1](=N)", "from later import N"),
        "d.md": page("[0](=n)", "import glob\nn = len(glob.glob('runs/*'))"),
        "e.md": page("[0](=n)", "import os\nn = int(os.path.exists('flag'))"),
    }
    write(tmp_path, files | {"mine.py": "N = 1", "data": "1", "log.txt": "", "runs/.keep": ""})
    a, b, c, d, e = paths = [tmp_path / name for name in files]
    book = checker()
    book.check(paths)
    assert book.outdated(paths) == []
    for name, affected in {"mine.py": a, "data": b, "later.py": c, "runs/x": d, "flag": e}.items():
        write(tmp_path, {name: "N = 2" if name.endswith(".py") else "2"})
        assert book.outdated(paths) == [affected]
        assert [f.kind for f in book.check([affected])[0].findings] == ["stale"]


def test_a_page_that_changes_its_own_data_does_not_run_for_ever(checker, tmp_path):
    write(tmp_path, {"a.md": block("open('data', 'r+').write('x')"), "data": ""})
    book, paths = checker(), [tmp_path / "a.md"]
    for _ in range(MAX_RESTLESS_RUNS):
        book.check(paths)
    assert book.outdated(paths) == []
    write(tmp_path, {"data": "edited"})
    assert book.outdated(paths) == paths


def test_an_included_file_is_scanned_and_watched(checker, tmp_path):
    write(tmp_path, {"a.md": '--8<-- "part.txt"', "part.txt": "有 42 个"})
    book = checker(extensions={**EXTENSIONS, "pymdownx.snippets": {}})
    paths = [tmp_path / "a.md"]
    assert [f.text for f in book.check(paths)[0].findings] == ["42"]
    write(tmp_path, {"part.txt": "没有"})
    assert book.check(paths)[0].findings == []


def test_judging_is_under_the_time_limit_too(check_file):
    code = "from pacgeo.check import rules\nrules.RULES['stale'] = lambda *_: any(iter(int, 1))"
    (finding,) = check_file("字", code, timeout=2).findings
    assert "time limit" in finding.message


def test_pages_are_checked_alike_when_their_workers_are_spawned(tmp_path):
    files = {
        "a.md": page(
            "[3](=n) [4](=n)", "import os\nfrom lab import slow\nn = slow(1)\nos.system('echo a')"
        ),
        "b.md": page("Hello", "import os\nos._exit(0)"),
        "c.md": "Only 42, and $x$.",
        "d.md": "Only 43.",
    }
    lab = "from pacgeo import experiment\n@experiment\ndef slow(x): return x + 2"
    write(tmp_path, files | {"lab.py": lab})
    with contextlib.closing(page_pool(start_method="spawn")) as pool:
        verdicts = Checker(Settings(tmp_path), pool).check([tmp_path / name for name in files])
    kinds = [[finding.kind for finding in verdict.findings] for verdict in verdicts]
    assert kinds == [["stale"], ["broken"], ["untied"], ["untied"]]
    assert verdicts[0].outputs == ["a\n"]


def test_no_page_follows_one_that_ran_code(checker, tmp_path):
    spoils = page("[0](=n)", "import sys\nn = getattr(sys, 'n', 0)\nsys.n = 1")
    files = {f"{count}.md": spoils if count % 3 == 0 else "Hello" for count in range(18)}
    verdicts = checker().check([write(tmp_path, files) / name for name in files])
    assert [finding for verdict in verdicts for finding in verdict.findings] == []


def test_a_worker_imports_nothing_after_its_fork(tmp_path):
    text = "# A\n\n字 [3](=n), $[2x](=f)$, 1 + 1 = 2 and 42.\n\n$$\\frac12$$"
    code = "from pacgeo import Formula\nn, f = 3, Formula(lambda x: 2 * x, {'x': (0, 1)})"
    write(tmp_path, {"a.md": page(text, code)})
    spy = (
        "import os, sys\nforker = os.getpid()\n"
        "def hear(event, arguments):\n"
        "    if event == 'import' and os.getpid() != forker:\n"
        f"        os.mkdir(os.path.join({str(tmp_path)!r}, 'imported ' + arguments[0]))\n"
        "sys.addaudithook(hear)"
    )
    with contextlib.closing(page_pool()) as pool:
        pool.prepare(partial(exec, spy, {}))
        settings = Settings(tmp_path, run_notebook=NotebookRunner())
        (verdict,) = Checker(settings, pool).check([tmp_path / "a.md"])
    assert [finding.text for finding in verdict.findings] == ["1", "1", "2", "42"]
    assert list(tmp_path.glob("imported *")) == []


def test_a_folder_that_is_only_named_like_a_librarys_is_the_authors(pool, tmp_path):
    root = write(
        tmp_path / "my-site-packages",
        {"a.md": page("[1](=N)", "from mine import N"), "mine.py": "N = 1"},
    )
    book = Checker(Settings(root), pool)
    (verdict,) = book.check([root / "a.md"])
    assert verdict.evaluations[0].value.origin == "input"
    write(root, {"mine.py": "N = 22"})
    assert book.outdated([root / "a.md"]) == [root / "a.md"]
