"""pacgeo as a user gets it: from a wheel, away from the checkout."""

import os
import shutil
import subprocess
import sys

import pytest
from support import REPOSITORY, program

pytestmark = pytest.mark.install


def run(*arguments, cwd):
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    result = subprocess.run(arguments, cwd=cwd, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def test_installed_it_builds_a_new_book_and_runs_the_essay_that_needs_its_data(tmp_path):
    uv, source, book = program("uv"), tmp_path / "source", tmp_path / "this"
    for folder, names in {
        source: "pacgeo pyproject.toml README.md .gitignore",
        book: "docs story mkdocs.yml",
    }.items():
        folder.mkdir()
        for name in names.split():
            (shutil.copytree if (REPOSITORY / name).is_dir() else shutil.copy)(
                REPOSITORY / name, folder / name
            )
    run(uv, "build", "--wheel", cwd=source)
    (package,) = source.glob("dist/*.whl")
    run(uv, "venv", "--python", sys.executable, "venv", cwd=tmp_path)
    run(uv, "pip", "install", "--python", "venv", package, cwd=tmp_path)
    shutil.rmtree(source)

    pacgeo = tmp_path / "venv/bin/pacgeo"
    run(pacgeo, "new", "fresh", cwd=tmp_path)
    run(pacgeo, "build", cwd=tmp_path / "fresh")
    run(pacgeo, "check", "docs/essays/certificate.md", cwd=book)
    assert "data-tie" in (tmp_path / "fresh/site/index.html").read_text("utf-8")
    assert (tmp_path / "fresh/site/assets/pacgeo/book.js").is_file()
