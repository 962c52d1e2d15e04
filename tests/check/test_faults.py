"""A failure of pacgeo's own is never laid at a page's door."""

import pytest
from support import command, make_book, page, write

from pacgeo.workers.faults import Fault

# Python loads this in each process, and it spoils a function of pacgeo's from within.
SABOTAGE = """
import importlib
module = importlib.import_module("pacgeo.{module}")
module.{name} = None
"""


@pytest.mark.parametrize(
    ("module", "name"),
    [
        ("page.scan", "_keep_ties"),
        ("run.capture.output", "_flush"),
        ("provenance.bindings", "Statement"),
        ("provenance.origins", "_listing"),
        ("check.rules.untied", "_covered"),
        ("workers.forker", "_Worker"),
        ("book.weave", "number_folds"),
    ],
)
def test_it_says_so_with_its_traceback_and_status_2(tmp_path, module, name):
    make = make_book if module.startswith("book") else write  # a lone page is quicker
    make(tmp_path, {"docs/index.md": page("[3](=n)", "n = 1 + 2")})
    write(tmp_path, {"spoiler/sitecustomize.py": SABOTAGE.format(module=module, name=name)})
    result = command("pacgeo check", tmp_path, cold=True, PYTHONPATH=str(tmp_path / "spoiler"))
    assert (result.returncode, result.stdout) == (2, "")
    assert "Traceback" in result.stderr
    assert "'NoneType' object is not callable" in result.stderr
    assert "pacgeo itself failed" in result.stderr


def test_a_crash_before_any_code_has_run_is_not_the_pages(check_file, tmp_path):
    write(tmp_path, {"crash.py": "import os\ndef makeExtension(): os._exit(1)"})
    with pytest.raises(Fault, match=r"page\.md crashed, in none of the page's code"):
        check_file("Hello", extensions={"crash": {}})


def test_a_hooks_failure_is_not_called_ours(tmp_path):
    files = {"docs/index.md": "Hello", "hook.py": "def on_nav(nav, **_): 1 / 0"}
    result = command("pacgeo check", make_book(tmp_path, files, more="hooks: [hook.py]"))
    assert (result.returncode, "hook.py" in result.stderr) == (2, True)
    assert "pacgeo itself" not in result.stderr
