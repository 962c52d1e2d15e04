"""Building never loses a file."""

import itertools
import signal
import subprocess
import sys

import pytest
from support import command, make_book, snapshot, write

from pacgeo.site.building.staging import Staging

OLD = {"index.html": b"old", "a/index.html": b"old", ".git/HEAD": b"mine"}
NEW = {"index.html": b"new", "b/index.html": b"new", ".git/HEAD": b"mine"}
INTERRUPTED = """
import os, pathlib, signal, sys
from pacgeo.site.building.staging import Staging

signal.signal(signal.SIGINT, signal.default_int_handler)
staging = Staging(pathlib.Path("site").resolve())
for page in ("index.html", "b/index.html"):
    (staging.folder / page).parent.mkdir(exist_ok=True)
    (staging.folder / page).write_text("new")
number, left = map(int, sys.argv[1:])

def interrupt(event, _):
    global left
    if event == "os.rename" and (left := left - 1) == 0:
        os.kill(os.getpid(), number)

sys.addaudithook(interrupt)
staging.publish()
staging.discard()
"""


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_at_any_step_leaves_one_whole_site(tmp_path, number):
    for step in itertools.count(1):
        site = write(tmp_path / str(step) / "site", OLD)
        line = [sys.executable, "-c", INTERRUPTED, str(number), str(step)]
        status = subprocess.run(line, cwd=site.parent, capture_output=True).returncode
        if number != signal.SIGKILL:  # which cannot be held: the next build mends the site
            assert snapshot(site) == NEW
        Staging(site).discard()
        assert snapshot(site) in (OLD, NEW)
        assert list(site.parent.iterdir()) == [site]
        if status == 0:
            break
    assert step > 4


def test_only_abandoned_scratch_folders_are_cleared_away(tmp_path):
    write(tmp_path, {".site-abcd1234/new/a": "", ".site-my_notes/a": "mine"})
    working = Staging(tmp_path / "site")
    write(working.folder, {"index.html": "new"})
    Staging(tmp_path / "site").discard()
    working.publish()
    working.discard()
    assert snapshot(tmp_path) == {"site/index.html": b"new", ".site-my_notes/a": b"mine"}


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("mkdocs build", "[a](no.md)"),
        ("mkdocs build --strict", "<!-- warn -->"),
    ],
)
def test_mkdocs_keeps_the_old_site_when_it_fails_late(tmp_path, line, text):
    hook = "import logging\ndef on_post_build(config): logging.getLogger('mkdocs').warning('late')"
    make_book(tmp_path, {"docs/index.md": text, "hook.py": hook}, more="hooks: [hook.py]")
    write(tmp_path / "site", OLD)
    assert command(line, tmp_path).returncode == 1
    assert snapshot(tmp_path / "site") == OLD
    assert not list(tmp_path.glob(".site-*"))


def test_a_named_folder_must_be_empty_configured_or_built_by_mkdocs(tmp_path):
    mine = {"www/index.html": "mine", "www/sitemap.xml": "", "public/left": ""}
    before = snapshot(make_book(tmp_path, {"docs/index.md": "字", **mine}, more="site_dir: public"))
    refused = command("pacgeo build -d www", tmp_path)
    assert (refused.returncode, "www" in refused.stderr) == (2, True)
    assert snapshot(tmp_path) == before
    for folder in ("public", "fresh", "fresh"):
        assert command(f"pacgeo build -d {folder}", tmp_path).returncode == 0
    assert snapshot(tmp_path / "public") == snapshot(tmp_path / "fresh")
