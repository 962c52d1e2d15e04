"""What other plugins add to a book is checked too, or reported."""

import pytest
from support import make_book, write

from pacgeo.check import fix, report
from pacgeo.site import commands
from pacgeo.site.building.modes import CheckMode, Failed

GENERATOR = """
import mkdocs_gen_files
with mkdocs_gen_files.open("made/a.md", "w") as page:
    print("# A\\n\\n[{}](=n) and [home](../index.md)\\n", file=page)
    print('```python exec="on"\\nn = 1 + 2\\n```', file=page)
with mkdocs_gen_files.open("index.md", "a") as page:
    print("{}", file=page)
"""
HOOK = """
from mkdocs.structure.files import File
def on_files(files, config):
    files.append(File.generated(config, "hooked.md", content="Only 42."))
"""


def book(folder, plugin, files, more=""):
    config = f"site_name: a\ntheme: material\n{more}\nplugins:\n  - pacgeo\n  - {plugin}\n"
    return (
        write(folder, {"mkdocs.yml": config, "docs/index.md": "# Home\n\n", **files}) / "mkdocs.yml"
    )


def test_a_generated_page_is_checked_counted_and_published(tmp_path, pool):
    config = book(
        tmp_path, "gen-files: {scripts: [make.py]}", {"make.py": GENERATOR.format(3, "More.")}
    )
    _, verdicts = commands.build(config, None, pool)
    assert report.summary(verdicts).startswith("2 pages, 1 tie")
    assert 'data-origin="input"' in (tmp_path / "site/made/a/index.html").read_text("utf-8")
    assert "More." in (tmp_path / "site/index.html").read_text("utf-8")


def test_its_findings_name_the_plugin_and_are_never_fixed(tmp_path, pool):
    files = {"make.py": GENERATOR.format(4, "Only 41."), "hook.py": HOOK}
    config = book(tmp_path, "gen-files: {scripts: [make.py]}", files, "hooks: [hook.py]")
    findings = report.findings_of(commands.inspect(config, CheckMode(pool)))
    places = {
        (f.span.place.file.path.relative_to(tmp_path).as_posix(), f.line, f.kind) for f in findings
    }
    assert places == {
        ("docs/index.md", 3, "untied"),
        ("docs/made/a.md", 3, "stale"),
        ("docs/hooked.md", 1, "untied"),
    }
    assert fix.changes(findings) == []
    with pytest.raises(Failed, match="mkdocs-gen-files generates this page"):
        commands.build(config, None, pool)


def test_a_citation_with_an_unknown_key(tmp_path, pool):
    files = {
        "refs.bib": "@book{known, author={A. Author}, title={T}, year={2001}, publisher={P}}",
        "docs/index.md": "A claim [@known].\n\n<!-- [@later] -->\n\nAnother [@known; @unknown].\n",
    }
    config = book(tmp_path, "bibtex: {bib_file: refs.bib}", files)
    (finding,) = report.findings_of(commands.inspect(config, CheckMode(pool)))
    assert (finding.kind, finding.line, finding.span.text) == ("broken", 5, "@unknown")


def test_without_mkdocstrings_its_options_do_reach_the_reader(tmp_path, pool):
    files = {"docs/index.md": "::: a.b\n    options:\n      heading_level: 3\n"}
    verdicts = commands.inspect(make_book(tmp_path, files) / "mkdocs.yml", CheckMode(pool))
    assert [finding.text for finding in report.findings_of(verdicts)] == ["3"]
