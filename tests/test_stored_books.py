"""Books in each earlier format, with their options and imports, build as they stand."""

import io
import json
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest
from support import REPOSITORY, article, command

SHOWN = {
    "index.html": ["<math", "pg-figure", "pg-explorer", 'href="story/one/"'],
    "story/one/index.html": ['class="whiteboard"', "0.1514"],
    "loose/index.html": ["Here 42"],
    "lab/index.html": ["337", 'href="lab.ipynb"'],
    "ledger/index.html": ["全部的数", "某次测量"],
}


def test_a_small_one_in_format_1_builds_and_reports_as_it_did(tmp_path):
    book = shutil.copytree(Path(__file__).with_name("format1"), tmp_path / "book")
    result = command("pacgeo build", book)
    assert (result.returncode, result.stderr) == (0, ""), result.stdout
    for name, texts in SHOWN.items():
        html = article((book / "site" / name).read_text("utf-8"))
        assert [text for text in texts if text not in html] == []
    report = json.loads(command("pacgeo check docs/index.md story --format json", book).stdout)
    assert [(n["line"], n["text"], n["origin"]) for n in report["numbers"]] == [
        (16, "0.05", "input"),
        (16, "5%", "input"),
        (16, "一百万", "computed"),
        (16, "10^6", "computed"),
        (16, "336", "computed"),
        (17, "不到一千", "guard"),
        (17, "8848.86", "cited"),
        (17, "70B", "cited"),
        (3, "六", "input"),
        (3, "Ubuntu 14.04", "exempt"),
        (8, "0.0790", "computed"),
        (11, "0.1514", "computed"),
    ]


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("commit", "summary"),
    [
        ("23fb2b3", "471 ties (237 computed, 154 input, 59 guard, 19 cited, 2 exempt)"),
        ("6e2201e", "1336 ties (646 computed, 356 input, 164 guard, 116 formula, 48 cited, 6 ex"),
    ],
    ids=["format 1", "format 2"],
)
def test_our_own_book_as_it_stood_builds_unchanged(tmp_path, commit, summary):
    line = ["git", "archive", commit, "docs", "story", "mkdocs.yml"]
    archive = subprocess.run(line, cwd=REPOSITORY, capture_output=True)
    if archive.returncode:
        pytest.skip("this copy lacks the repository's history")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(tmp_path, filter="data")
    result = command("pacgeo build", tmp_path)
    assert result.returncode == 0, result.stdout + result.stderr
    assert summary in result.stdout
