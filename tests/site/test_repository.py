"""The repository is linked where it is known, and a notebook says how to run its download."""

import nbformat
import pytest
from bs4 import BeautifulSoup
from support import make_book, notebook_of, page

from pacgeo.site.commands import build

FILES = {
    "docs/index.md": "# 书",
    "docs/a & b.ipynb": notebook_of("# 本\n\n字。"),
    "docs/script.py": "# ---\n# jupyter: {}\n# ---\n\n# %% [markdown]\n# # 脚本\n",
}


@pytest.mark.parametrize("address", ["https://example.org/a?b&c", ""])
def test_the_repository_comes_from_the_environment(tmp_path, pool, monkeypatch, address):
    monkeypatch.delenv("REPO_URL", raising=False)
    if address:
        monkeypatch.setenv("REPO_URL", address)
    make_book(tmp_path, FILES, more="repo_url: !ENV REPO_URL")
    site, _ = build(tmp_path / "mkdocs.yml", None, pool)
    home, notebook, script = (
        BeautifulSoup((site / name / "index.html").read_text("utf-8"), "html.parser")
        for name in ("", "a & b", "script")
    )
    expected = {address} if address else set()
    assert {link["href"] for link in home.select(".md-source")} == expected
    assert {link["href"] for link in notebook.select(".pg-notebook a:not([download])")} == expected
    assert [each.text for each in notebook.select(".site-only code")] == [
        "pip install jupyterlab",
        'jupyter lab "a & b.ipynb"',
    ]
    assert script.select_one(".site-only code").text == "python script.py"
    assert "要运行" in notebook.text
    assert "要运行" not in (site / "search/search_index.json").read_text("utf-8")


@pytest.mark.parametrize(
    ("project", "address", "line"),
    [
        ("pacgeo", "https://example.org/a/", "git+https://example.org/a jupyterlab PyYAML numpy"),
        ("pacgeo", "", ". jupyterlab PyYAML numpy"),
        ("another", "https://example.org/a", "jupyterlab PyYAML numpy"),
    ],
)
def test_the_page_and_the_file_say_what_to_install(tmp_path, pool, project, address, line):
    code = "import os, yaml\nfrom numpy.linalg import inv\nimport pacgeo.figures as figures"
    files = {
        "docs/index.ipynb": notebook_of(page("---\nlang: en\n---\n\n# A", code)),
        "pyproject.toml": f'[project]\nname = "{project}"',
    }
    make_book(tmp_path, files, more=f"repo_url: {address}" if address else "")
    site, _ = build(tmp_path / "mkdocs.yml", None, pool)
    download = nbformat.read(site / "index.ipynb", 4)
    nbformat.validate(download)
    for text in ((site / "index.html").read_text("utf-8"), download.cells[-2].source):
        assert f"<code>pip install {line}</code>" in text
        assert "pacgeo is not on PyPI" in text
