"""Every example in the README and the manual is run, and the manual's limits hold.

A test takes its examples through `@runs`, and the last test here fails for any that no test took.
An example that is a whole page, or a step of a walkthrough, is taken without being named.
"""

import importlib.util
import json
import logging
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import get_args

import pytest
import yaml
from bs4 import BeautifulSoup
from manual_examples import EXAMPLES, MANUAL, PAGES, Reader, example, walkthrough
from mkdocs.utils.yaml import yaml_load
from pypdf import PdfReader
from support import REPOSITORY, article, command, make_book, page, snapshot, text_of, write

from pacgeo.check.rules import RULES
from pacgeo.check.settings import PAGE_TIMEOUT
from pacgeo.figures.explore import MAX_FRAMES
from pacgeo.notation.marks import MAX_TIES
from pacgeo.page.findings import Kind
from pacgeo.page.source.disk import MAX_NOTEBOOK_BYTES, MAX_PAGE_BYTES
from pacgeo.run.outcome import MAX_OUTPUT
from pacgeo.site.commands import build

TAKEN = set()
WORKFLOW = example("publishing", "name: Book")
A4, LETTER = (595, 842), (612, 792)  # in points


def runs(**arguments):
    """Hand each example, or list of examples, to the test as the argument of that name."""
    for given in arguments.values():
        TAKEN.update(given if isinstance(given, list) else [given])
    return pytest.mark.parametrize(list(arguments), [list(arguments.values())], ids=["as shown"])


def built(folder, address=""):
    return (folder / "site" / address / "index.html").read_text("utf-8")


def paper_of(pdf):
    return tuple(round(side) for side in pdf.pages[0].mediabox[2:])


def epub_text(path):
    with zipfile.ZipFile(path) as epub:
        return "".join(epub.read(name).decode() for name in epub.namelist() if ".xhtml" in name)


# The front page and the guides, followed from top to bottom.


@runs(steps=walkthrough("index"))
def test_the_front_page_leads_to_a_site_with_numbers_a_formula_and_a_figure(tmp_path, steps):
    Reader(tmp_path).follow(steps)
    text = BeautifulSoup(article(built(tmp_path / "my-book")), "html.parser")
    assert len(text.select("[data-tie]")) == 5
    assert text.select("math mfrac")
    assert text.select("figure svg")


@runs(steps=walkthrough("adopting"))
def test_adopting_notes_changes_nothing_but_their_ties(tmp_path, steps):
    # From cold, since every other test of `--suggest` starts warm.
    Reader(tmp_path, programs=Path(sys.executable).parent).follow(steps)
    tied = (tmp_path / "my-book/docs/sleep.md").read_text("utf-8")
    assert re.sub(r"\[([\d.]+)\]\(=\S*\)", r"\1", tied) == example("adopting", "# Sleep").text


@runs(steps=walkthrough("reviewing"))
def test_a_review_leaves_the_repository_as_it_was(tmp_path, steps):
    reader = Reader(tmp_path)
    reader.follow(steps)
    assert reader.run("git status --short") == " M sales.md\n"


def workflow_steps(workflow):
    return yaml.safe_load(workflow)["jobs"]["build"]["steps"]


@runs(workflow=WORKFLOW)
def test_the_workflow_is_ours_without_what_only_this_repository_needs(workflow):
    ours = yaml.safe_load((REPOSITORY / workflow.file).read_text("utf-8"))
    del ours["jobs"]["new-book"]
    steps = ours["jobs"]["build"]["steps"]
    steps[steps.index({"run": "pip install ."})] = {"run": "pip install -r requirements.txt"}
    steps[:] = [step for step in steps if "fonts-noto-cjk" not in step.get("run", "")]
    assert yaml.safe_load(workflow.text) == ours


@runs(setting=example("publishing", "repo_url"))
def test_the_workflow_gives_the_site_its_repository(tmp_path, pool, monkeypatch, setting):
    (variable,) = yaml.safe_load(WORKFLOW.text)["jobs"]["build"]["env"]
    monkeypatch.setenv(variable, "https://example.org/fork")
    make_book(tmp_path, {"docs/index.md": "# Home"}, more=setting.text)
    build(tmp_path / "mkdocs.yml", None, pool)
    assert 'href="https://example.org/fork"' in built(tmp_path)


# The reference.


@runs(
    pages=[each for each in EXAMPLES if each.language == "markdown" and not each.file],
    config=example("commands", "site_name"),
)
def test_every_example_page_builds_with_the_example_configuration(
    tmp_path, pool, caplog, pages, config
):
    files = {f"docs/{each.page}-{each.line}.md": each.text for each in pages}
    draft = {"docs/index.md": "# Home", "docs/drafts/a.md": "An untied 37."}
    write(tmp_path, {"mkdocs.yml": config.text, **draft, **files})
    build(tmp_path / "mkdocs.yml", None, pool)
    assert [record.message for record in caplog.records if record.levelno >= logging.WARNING] == []
    assert len(list(tmp_path.glob("site/*-*/index.html"))) == len(pages) >= 10


@runs(report=example("commands", '"findings"'))
def test_the_json_report(tmp_path, report):
    text = page("The area is [3.15](=area).", "from math import pi\narea = pi * 1**2")
    write(tmp_path, {"docs/area.md": text})
    real = json.loads(command("pacgeo check --format json", tmp_path).stdout)
    real["findings"][0]["message"] = "..."
    assert real == json.loads(report.text)


@runs(tasks=example("commands", '"tasks"'))
def test_the_editor_task_matches_each_finding_and_no_other_line(tmp_path, tasks):
    (task,) = json.loads(tasks.text)["tasks"]
    pattern = task["problemMatcher"]["pattern"]
    files = {
        "第一 章.md": page("有 [335](=m) 个，250 个。\n\nSo 12 + 13 = 26.", "m = 336"),
        "a/b.md": page("a.md:10:20: stale: 250 cats", "raise ValueError('a.md:1:2: stale: no')"),
    }
    write(tmp_path, files)
    lines = command(task["command"], tmp_path).stdout.splitlines()
    matches = filter(None, (re.search(pattern["regexp"], line) for line in lines))
    groups = [pattern[name] for name in ("file", "line", "column", "code", "message")]
    findings = json.loads(command("pacgeo check --format json", tmp_path).stdout)["findings"]
    assert {each["kind"] for each in findings} == set(get_args(Kind))
    assert [match.group(*groups) for match in matches] == [
        (f["path"], str(f["line"]), str(f["column"]), f["kind"], f["message"].split("\n")[0])
        for f in findings
    ]


@runs(
    plain=example("experiments", "timeout="),
    listing=example("experiments", "inputs="),
    message=example("experiments", "running again"),
    cache=example("experiments", "actions/cache"),
)
def test_new_data_runs_an_experiment_again_unless_its_inputs_leave_that_out(
    tmp_path, plain, listing, message, cache
):
    calls = "import plain, listing\nplain.accuracy(64, 0)\nlisting.accuracy(32, 0)"
    files = {
        "docs/index.md": page("# Results", calls),
        "plain.py": plain.text,
        "listing.py": f"from pacgeo import experiment\n{listing.text}",
        **dict.fromkeys(["data/raw/a", "data/train/a", "a.h5", "../shared/a/b.csv"], ""),
    }
    first = make_book(tmp_path / "first", files)
    Reader(first).run("pacgeo check")
    # As in CI: a new checkout, with only the cached path carried over.
    second = make_book(tmp_path / "second", files | {"data/train/part-3.parquet": ""})
    step, saving = yaml.safe_load(cache.text)
    assert (saving["if"], saving["with"]["path"]) == ("always()", step["with"]["path"])
    shutil.copytree(first / step["with"]["path"], second / step["with"]["path"])
    printed = Reader(second).run("pacgeo check")
    assert message.text in printed
    assert "width=32" not in printed


@runs(
    front_matter=example("editions", "translates:"),
    titles=example("editions", "nav_translations:"),
    commands=example("exports", "pacgeo export"),
)
def test_a_translation_is_named_navigated_and_exported(
    tmp_path, pool, quick_printer, front_matter, titles, commands
):
    home = "---\nlang: en\ntranslates: ../index.md\n{}---\n# Home"
    config = "site_name: Test\ntheme: {name: material, language: de}\nplugins: [pacgeo]\n"
    files = {
        "mkdocs.yml": f"{config}nav: [随笔: [index.md], 附录: [essays/pac.md]]",
        "docs/index.md": "# Original",
        "docs/essays/pac.md": "# Original essay",
        "docs/en/index.md": home.format(titles.text),
        "docs/en/essays/pac.md": f"{front_matter.text}# Translated essay",
    }
    build(write(tmp_path, files) / "mkdocs.yml", None, pool)
    assert "Essays" in built(tmp_path, "en/essays/pac")
    assert "随笔" in built(tmp_path, "essays/pac")

    # Without the sections, printing needs no Chinese font.
    write(tmp_path, {"mkdocs.yml": config, "docs/en/index.md": home.format("")})
    Reader(tmp_path).follow([commands])
    assert "Translated essay" in epub_text(tmp_path / "book.epub")
    pdf = PdfReader(tmp_path / "book.pdf")
    assert paper_of(pdf) == pytest.approx(LETTER, abs=1)
    assert "Original essay" in "".join(text_of(sheet) for sheet in pdf.pages)


@runs(front_matter=example("exports", "title:"), warning=example("exports", "WARNING"))
def test_an_article_in_the_smallest_book_has_its_title_block_and_warns(
    tmp_path, front_matter, warning
):
    text = f'{front_matter.text}\n<pre class="mermaid">graph LR; a --- b</pre>\n'
    write(tmp_path, {"mkdocs.yml": "site_name: Reports", "docs/charts.md": text})
    assert warning.text in Reader(tmp_path).run("pacgeo export a.epub docs/charts.md")
    shown = epub_text(tmp_path / "a.epub")
    entries = next(yaml.safe_load_all(front_matter.text))
    expected = [entries["title"], *entries["author"], str(entries["date"])]
    assert [each for each in expected if each not in shown] == []


@runs(names=example("reading", "names:"))
def test_labels_from_the_front_matter_reach_the_cards(tmp_path, pool, names):
    code = """
from statistics import linear_regression
eps = 0.05
visits = [10, 12, 17]
fit = linear_regression([1, 2, 3], visits)
most = fit.slope + eps + max(visits)
"""
    text = page("A slope of [3.5](=fit.slope) gives [20.55](=most).", code)
    make_book(tmp_path, {"docs/index.md": f"---\n{names.text}---\n{text}"})
    build(tmp_path / "mkdocs.yml", None, pool)
    labels = yaml.safe_load(names.text)["names"].values()
    assert [label for label in labels if label not in article(built(tmp_path))] == []


@runs(asking=example("privacy", "exclude_docs"), guard=example("privacy", "needs_plugin"))
def test_a_file_that_is_asked_for_is_published(tmp_path, pool, asking, guard):
    files = {"docs/index.md": "# Home", "docs/shapes.json": "[]", "docs/other.json": "[]"}
    make_book(tmp_path, files, more=asking.text + guard.text)
    site, _ = build(tmp_path / "mkdocs.yml", None, pool)
    assert [path.name for path in site.glob("*.json")] == ["shapes.json"]


@runs(diagram=example("architecture", "→ notation"))
def test_the_layers_in_the_architecture_are_the_packages(diagram):
    names = set(re.findall(r"\w+", diagram.text)) - {"mathematics", "generator"}
    assert len(names) >= 9
    assert [name for name in names if not importlib.util.find_spec(f"pacgeo.{name}")] == []


@runs(rule=example("architecture", "def check("))
def test_the_example_rule_reports_a_todo_in_prose_only(check, monkeypatch, rule):
    module = {}
    exec(rule.text, module)
    monkeypatch.setitem(RULES, "todo", module["check"])
    (finding,) = check("A `TODO` in code. <!-- TODO -->\n\nA TODO in prose.").findings
    assert (finding.kind, finding.line, finding.column) == ("broken", 3, 3)


def test_the_stated_limits_are_the_real_ones():
    text = (MANUAL / "commands.md").read_text("utf-8")
    limits = (MAX_PAGE_BYTES, MAX_NOTEBOOK_BYTES, MAX_TIES, MAX_OUTPUT, MAX_FRAMES, PAGE_TIMEOUT)
    assert [limit for limit in limits if f"| {limit:,.0f} " not in text] == []


# What installs packages.


@runs(building=example("README", "pacgeo build"), testing=example("README", "pytest"))
def test_ci_takes_each_step_of_the_readmes_two_commands_in_order(building, testing):
    steps = dict.fromkeys(f"{building.text.strip()} && {testing.text.strip()}".split(" && "))
    lines = (REPOSITORY / ".ci/run").read_text("utf-8").splitlines()
    assert [line for line in lines if line in steps] == list(steps)


@pytest.fixture
def newcomer(tmp_path):
    """A reader in a fresh clone, with Python on the PATH and pacgeo not."""
    listed = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(listed, cwd=REPOSITORY, encoding="utf-8").split("\0")
    files = {name: REPOSITORY / name for name in names if (REPOSITORY / name).is_file()}
    clone = write(tmp_path / "clone", {name: path.read_bytes() for name, path in files.items()})
    reader = Reader(clone, programs=Path(sys.base_prefix, "bin"))
    reader.environment.pop("PYTHONPATH", None)
    reader.run("git init -q && git add . && git commit -q -m all")
    return reader


def assert_that_the_wheel_is_whole(reader):
    """Away from the checkout it has the starter, the theme, and the data that an essay needs."""
    reader.run("pacgeo new fresh && cd fresh && pacgeo build")
    assert "data-tie" in built(reader.folder / "fresh")
    assert (reader.folder / "fresh/site/assets/pacgeo/book.js").is_file()
    reader.run("mkdir ours && cp -R clone/docs clone/story clone/mkdocs.yml ours")
    reader.run("cd ours && pacgeo check docs/essays/certificate.md")


def assert_that_the_report_is_whole(pdf):
    assert paper_of(pdf) == pytest.approx(A4, abs=1)
    text = " ".join(" ".join(text_of(sheet) for sheet in pdf.pages).split())
    parts = ["newsletter team", "1132", "28.3%", "Theorem 1", "Figure 1.", "Wassily Hoeffding"]
    assert [part for part in parts if part not in text] == []


@pytest.mark.install
@runs(
    install=example("index", "pip install"),
    report=[example("reporting", "pip install"), *walkthrough("reporting")],
    requirements=example("publishing", "git+"),
    hook=example("publishing", "repos:"),
)
def test_a_strangers_book_from_installing_to_publishing(
    newcomer, printer, install, report, requirements, hook
):
    clone = newcomer.folder
    commit = newcomer.run("git rev-parse HEAD").strip()
    newcomer.follow([install])
    reader = Reader(newcomer.folder, programs=clone / ".venv/bin")
    reader.environment.pop("PYTHONPATH", None)
    assert_that_the_wheel_is_whole(reader)

    book = reader.folder = write(reader.folder / "book", {".gitignore": "*.pdf\nsite/\n"})
    reader.follow(report)
    assert_that_the_report_is_whole(PdfReader(book / "report.pdf"))
    write(book, {"docs/index.md": "# Reports\n\n"})

    def filled_in(text):
        return text.replace("URL-OF-PACGEO", clone.as_uri()).replace("COMMIT", commit)

    write(book, {each.file: filled_in(each.text) for each in (requirements, hook)})
    reader.run("git init -q && git add . && git commit -q -m first")
    reader.run("git commit -q --allow-empty -m second && pip uninstall -q -y pacgeo")
    for step in workflow_steps(WORKFLOW.text):
        if "run" in step:
            reader.run(step["run"])
    published = workflow_steps(WORKFLOW.text)[-1]["with"]["path"]
    assert {"index.html", "book-en.epub", "book-en.pdf"} <= set(snapshot(book / published))

    reader.run("pip install -q pre-commit")
    reader.environment["PRE_COMMIT_HOME"] = str(clone.parent / "hooks")
    reader.run("pre-commit install && echo 'An untied 37.' >> docs/index.md")
    assert "untied: 37" in reader.run("git commit -a -m third", status=1)


# The manual as a whole.


def test_the_manual_builds_alone_and_has_what_the_readme_links_to(tmp_path, pool):
    shutil.copytree(MANUAL, tmp_path / "docs")
    make_book(tmp_path, {}, options="{allow_untied: ['*']}")
    build(tmp_path / "mkdocs.yml", None, pool)
    pages = {
        name: BeautifulSoup(article(built(tmp_path, name.removesuffix("index"))), "html.parser")
        for name in PAGES.keys() - {"README"}
    }
    addresses = {f"{name}/#{each['id']}" for name in pages for each in pages[name].select("[id]")}
    for name, anchor in re.findall(
        r"manual/(\w+)\.md#([\w-]+)", PAGES["README"].read_text("utf-8")
    ):
        assert f"{name}/#{anchor}" in addresses

    # No listing escapes `EXAMPLES` by being indented, or fenced in some other way.
    del pages["api"]  # whose listings are doctests
    for name, text in pages.items():
        assert len(text.select("pre")) == sum(each.page == name for each in EXAMPLES), name


def test_the_navigation_and_the_readme_list_the_same_pages_in_the_same_order():
    with (REPOSITORY / "mkdocs.yml").open("rb") as config:
        in_navigation = re.findall(r"manual/([\w-]+)\.md", str(yaml_load(config)["nav"]))
    table = PAGES["README"].read_text("utf-8")
    assert re.findall(r"(?m)^\| \[.*?\]\(docs/manual/([\w-]+)\.md\)", table) == in_navigation
    assert sorted(in_navigation) == sorted(PAGES.keys() - {"README"})


def test_every_example_is_run_by_a_test():
    assert [each for each in EXAMPLES if each not in TAKEN] == []
