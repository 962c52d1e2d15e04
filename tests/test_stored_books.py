"""A small book in each format builds as it stands. None of them is ever edited."""

import json
import shutil
from pathlib import Path

import pytest
from support import article, command, snapshot

SHOWN = {
    "format1": {
        "index.html": ["<math", "pg-figure", "pg-explorer", 'href="story/one/"'],
        "story/one/index.html": ['class="whiteboard"', "0.1514"],
        "loose/index.html": ["Here 42"],
        "lab/index.html": ["337", 'href="lab.ipynb"'],
        "ledger/index.html": ["全部的数", "某次测量"],
    },
    "format2": {
        "index.html": ["0.59%", 'data-origin="formula"', "消息的条数", 'id="eq-decay"'],
        "en/index.html": ["0.59%", 'data-origin="formula"'],
    },
    "format3": {
        "index.html": [">10%<", ">5%<", 'id="cauchy"', "pg-statement", "(2.1)"],
        "lab/index.html": [">3<", "the readings", "(2.1)"],
    },
}


def copy_of(name, tmp_path):
    return shutil.copytree(Path(__file__).with_name(name), tmp_path / "book")


@pytest.mark.parametrize("name", SHOWN)
def test_it_builds(tmp_path, name):
    book = copy_of(name, tmp_path)
    result = command("pacgeo build", book, cold=True)
    assert (result.returncode, "WARNING" in result.stderr) == (0, False), result.stdout
    for page, texts in SHOWN[name].items():
        html = article((book / "site" / page).read_text("utf-8"))
        assert [text for text in texts if text not in html] == []


def test_mkdocs_builds_the_same_site_even_strictly(tmp_path):
    book = copy_of("format1", tmp_path)
    assert command("pacgeo build -d ../ours", book).returncode == 0
    assert command("mkdocs build --strict -d ../theirs", book).returncode == 0
    assert snapshot(tmp_path / "ours") == snapshot(tmp_path / "theirs")


def test_the_report_is_as_it_was(tmp_path):
    result = command("pacgeo check docs/index.md story --format json", copy_of("format1", tmp_path))
    assert [(n["line"], n["text"], n["origin"]) for n in json.loads(result.stdout)["numbers"]] == [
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
