import json

import pytest
from bs4 import BeautifulSoup
from markdown import markdown
from support import command, make_book, page, snapshot, write

STALE = page("# 题\n\n需要 [335](=m) 个。", "m = 672 / 2")


def test_text_report_on_plain_markdown(tmp_path):
    write(tmp_path, {"a.md": STALE, "notes/b.md": "有 7 个", ".hidden/c.md": "7"})
    result = command("pacgeo check", tmp_path)
    lines = result.stdout.splitlines()
    assert result.returncode == 1
    assert lines[0].startswith("a.md:3:4: stale: ")
    assert lines[1:3] == ["    需要 [335](=m) 个。", "         ^"]
    assert lines[3].startswith("notes/b.md:1:3: untied: ")
    assert lines[-1] == "2 pages, 1 tie (1 computed), 2 findings (1 stale, 1 untied)"
    assert command("pacgeo check notes --allow-untied", tmp_path).returncode == 0


def test_json_report_is_all_of_standard_output(tmp_path):
    write(tmp_path, {"a.md": STALE.replace("m = ", "import os; os.system('echo noise'); m = ")})
    report = json.loads(command("pacgeo check a.md --format json", tmp_path).stdout)
    place = {"path": "a.md", "line": 3, "column": 4, "text": "335"}
    assert report["findings"][0].items() > (place | {"kind": "stale"}).items()
    number = {"expression": "m", "value": "336.0", "origin": "computed", "sources": []}
    assert report["numbers"] == [place | number]


def test_annotations_keep_an_authors_text_as_text(tmp_path):
    write(tmp_path, {"a,b.md": page("有 5%", "raise ValueError('\\n::warning::x')")})
    result = command("pacgeo check --format github", tmp_path, GITHUB_STEP_SUMMARY="")
    first, second, _ = result.stdout.splitlines()
    assert first.startswith("::error file=a%2Cb.md,line=1,col=3,title=untied::5%25 is")
    assert second.startswith("::error file=a%2Cb.md,line=4,")


def test_a_workflow_gets_paths_from_the_root_and_every_finding_in_its_summary(tmp_path):
    line = "有 7 个 `<b>` ![图](a.md) <kbd>键</kbd>"
    write(tmp_path, {".git/HEAD": "", "book/a.md": f"{line}\n\n" * 12, "summary": "- before"})
    summary = tmp_path / "summary"
    result = command("pacgeo check --format github", tmp_path / "book", GITHUB_STEP_SUMMARY=summary)
    assert result.stdout.count("::error file=book/a.md,") == 12
    shown = BeautifulSoup(markdown(summary.read_text("utf-8")), "html.parser")
    assert [tag.name for tag in shown.find_all()] == ["ul", "li", "h3", "p", "pre", "code"]
    assert shown.pre.text.count(line) == 12


def test_diff_previews_what_fix_writes(tmp_path):
    write(tmp_path, {"a.md": STALE})
    preview = command("pacgeo check --diff", tmp_path)
    assert preview.returncode == 1
    assert "-需要 [335](=m) 个。\n+需要 [336](=m) 个。" in preview.stdout
    assert snapshot(tmp_path) == {"a.md": STALE.encode()}
    fixed = command("pacgeo check --fix", tmp_path)
    assert fixed.returncode == 0
    assert "需要 [336](=m) 个。" in fixed.stdout
    assert snapshot(tmp_path) == {"a.md": STALE.replace("335", "336").encode()}


def test_asserts_run_under_optimisation(tmp_path):
    write(tmp_path, {"a.md": page("字", "assert False")})
    assert "AssertionError" in command("pacgeo check", tmp_path, PYTHONOPTIMIZE="2").stdout


def test_a_bare_locale_and_odd_names_give_the_same_site(tmp_path):
    text = STALE.replace("335", "336")
    clean = make_book(tmp_path / "clean", {"docs/第一 章.md": text})
    odd = make_book(
        tmp_path / "我的 书", {"docs/第一 章.MD": text.replace("\n", "\r\n").encode("gb18030")}
    )
    bare = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert command("pacgeo build", clean).returncode == 0
    assert command("pacgeo build", odd, **bare).returncode == 0
    assert snapshot(odd / "site") == snapshot(clean / "site")
    write(odd, {"docs/第一 章.MD": STALE})
    assert command("pacgeo check", odd, **bare).stdout.startswith("docs/第一 章.MD:3:4: stale")


@pytest.mark.parametrize(
    ("line", "files", "cause"),
    [
        ("check missing.md", {}, "missing.md"),
        ("check", {}, "no page"),
        ("check a.txt", {"a.txt": ""}, "a.txt"),
        ("check --fix --diff", {"a.md": ""}, "--diff"),
        ("check --timeout 0", {"a.md": ""}, "--timeout"),
        ("build", {}, "no mkdocs.yml"),
        ("build", {"mkdocs.yml": "site_name: ["}, "mkdocs.yml"),
        ("build", {"mkdocs.yml": "site_name: a", "docs/index.md": ""}, "- pacgeo"),
        ("check", {"mkdocs.yml": "site_name: a"}, "docs_dir"),
        ("new .", {"docs/index.md": "mine"}, "exists"),
    ],
)
def test_wrong_usage_exits_2_and_changes_nothing(tmp_path, line, files, cause):
    before = snapshot(write(tmp_path, files))
    result = command(f"pacgeo {line}", tmp_path)
    assert result.returncode == 2
    assert cause in result.stderr
    assert "Traceback" not in result.stderr
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize(
    ("options", "cause"), [("{timeuot: 5}", "timeuot"), ("{timeout: -1}", "seconds")]
)
def test_a_bad_option_is_named(tmp_path, options, cause):
    result = command("pacgeo check", make_book(tmp_path, {"docs/index.md": "字"}, options))
    assert (result.returncode, cause in result.stderr) == (2, True)


def test_never_replaces_a_folder_that_is_no_site(tmp_path):
    before = snapshot(make_book(tmp_path, {"docs/index.md": "字", "code/mine.py": "x = 1"}))
    result = command("pacgeo build -d code", tmp_path)
    assert (result.returncode, "code" in result.stderr) == (2, True)
    assert snapshot(tmp_path) == before


def test_options_of_the_book_apply_from_another_folder(tmp_path):
    files = {"docs/manual/a.md": "7", "docs/b.md": page("7", "import time; time.sleep(60)")}
    make_book(tmp_path / "book", files, "{allow_untied: [manual/*], timeout: 1.5}")
    report = json.loads(command("pacgeo check -f book/mkdocs.yml --format json", tmp_path).stdout)
    found = [(each["path"], each["kind"]) for each in report["findings"]]
    assert found == [("book/docs/b.md", "untied"), ("book/docs/b.md", "broken")]


def test_the_book_is_found_from_a_folder_below_it_or_by_a_page_of_it(tmp_path):
    files = {"docs/index.md": "Only 42.", "docs/a.md": "[a](gone.md)", "notes/n.md": "Only 43."}
    book = make_book(tmp_path / "book", files, "{allow_untied: ['*']}")
    assert command("pacgeo check index.md", book / "docs").returncode == 0
    assert command("pacgeo check book/docs/index.md", tmp_path).returncode == 0
    assert command("pacgeo check", book / "docs").stdout.startswith("a.md:1:5: broken")
    # Pages that are none of the book's are checked by themselves.
    assert command("pacgeo check", book / "notes").stdout.startswith("n.md:1:6: untied")


@pytest.mark.parametrize("make", [write, make_book])
def test_a_link_to_a_folder_above_it_adds_no_page(tmp_path, make):
    make(tmp_path, {"docs/index.md": "Home", "docs/a/b.md": "More", "shared/c.md": "Linked"})
    (tmp_path / "docs/a/up").symlink_to("..")
    (tmp_path / "docs/a/shared").symlink_to("../../shared")
    line = "pacgeo check" if make is make_book else "pacgeo check docs"
    assert command(line, tmp_path).stdout.startswith("3 pages")
