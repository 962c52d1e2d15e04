"""`check --against`, in real repositories."""

import json
import subprocess
from pathlib import Path

import pytest
from markdown import markdown
from support import block, command, make_book, notebook_of, snapshot, write

from pacgeo.check.compare import outputs, ties

MODEL = "def cost(n):\n    return n * {}\n"
TABLE = "print('| n | cost |\\n|-|-|')\nfor k in (0, 1):\n    print(f'| {k} | {cost(k)} |')"
FIGURE = "import matplotlib.pyplot as plt\nplt.plot([0, {}, 9000])\nplt.show()"
STEADY = """
import io
buffer = io.StringIO()
plt.figure().gca().plot([1, 2], "o")
plt.savefig(buffer, format="svg")
print(buffer.getvalue()[buffer.getvalue().index("<svg"):], object(), __file__)
"""
BLOCKS = [
    block("from model import cost\ntotal, n, name = cost(1) * 1.0, 12, 'a|<b>'"),
    block(TABLE),
    block(FIGURE.format("total")),
    block(STEADY, 'html="on"'),
]


def git(folder, *arguments):
    who = ["-c", "user.name=a", "-c", "user.email=a@example.com", "-c", "commit.gpgsign=false"]
    subprocess.run(["git", *who, *arguments], cwd=folder, check=True, capture_output=True)


def commit(folder):
    for line in ("init -q", "add -A", "commit -qm then"):
        git(folder, *line.split())


def changes(folder, *more, **environment):
    line = ["pacgeo", "check", "--against", "HEAD", "--format", "json", *more]
    result = command(line, folder, **environment)
    return result.returncode, json.loads(result.stdout)["against"]["changes"]


def test_what_moved_behind_a_clean_check(tmp_path):
    book, paragraphs = tmp_path / "book", ["It costs [1.6K](=total).", "With [12](=n) parts."]
    text = "\n\n".join([*paragraphs, "Call it [a&#124;&lt;b&gt;](=name), [7](=).", *BLOCKS])
    make_book(book, {"docs/index.md": text, "model.py": MODEL.format(1629)})
    commit(tmp_path)
    moved = "\n\n".join(["Call it that, [7](=) or [*8*](=).", *paragraphs[::-1], *BLOCKS])
    write(book, {"docs/index.md": moved, "model.py": MODEL.format(1647)})
    before = snapshot(tmp_path)

    status, found = changes(book)
    assert status == 0
    assert [(each["kind"], each["subject"], each["old"], each["new"]) for each in found] == [
        ("gone", "name", "a|<b>", ""),
        ("exempt", "*8*", "", ""),
        ("value", "total", "1629.0", "1647.0"),
        ("output", "", "", ""),
        ("figure", "", "", ""),
    ]
    assert (found[2]["line"], "hidden" in found[2]["message"]) == (5, True)
    assert found[3]["diff"] == ["- | 1 | 1629", "+ | 1 | 1647"]
    assert snapshot(tmp_path) == before

    summary = tmp_path / "summary.md"
    line = "pacgeo check --against HEAD --format github"
    result = command(line, book, GITHUB_STEP_SUMMARY=str(summary))
    assert "::notice file=book/docs/index.md,line=5," in result.stdout
    html = markdown(summary.read_text("utf-8"), extensions=["tables"])
    assert (html.count("<tr>"), "<b>" in html, "<em>" in html) == (6, False, False)


@pytest.mark.parametrize("installed", ["src", "elsewhere"])
def test_the_old_revision_runs_its_own_package(tmp_path, installed):
    repository, page = tmp_path / "repository", "[1.6K](=total)\n\n" + BLOCKS[0]
    files = {"docs/index.md": page, "docs/lab.ipynb": notebook_of(page)}
    make_book(repository / "book", files)
    write(repository, {"pyproject.toml": "", "src/model.py": MODEL.format(1629)})
    commit(repository)
    today = {"model.py": MODEL.format(1647)}
    folders = {"src": write(repository / "src", today), "elsewhere": write(tmp_path / "x", today)}
    _, found = changes(repository / "book", PYTHONPATH=str(folders[installed]))
    assert [(each["old"], each["new"]) for each in found] == [("1629.0", "1647.0")] * 2


def test_pages_that_came_went_and_failed(tmp_path):
    tied = "[2](=x)\n\n" + block("x = 1 + 1")
    write(tmp_path, {"failed.md": tied + block("1 / 0"), "went.md": tied, "stale.md": tied})
    commit(tmp_path)
    (tmp_path / "went.md").unlink()
    write(tmp_path, {"failed.md": tied, "came.md": "[3](=)", "stale.md": tied.replace("+", "*")})
    status, found = changes(tmp_path)
    assert status == 1
    assert {each["path"]: each["kind"] for each in found} == {
        "came.md": "exempt",
        "failed.md": "not compared",
        "stale.md": "value",
        "went.md": "gone",
    }
    assert [each["path"] for each in changes(tmp_path, "stale.md")[1]] == ["stale.md"]


def test_each_obstacle_is_named(tmp_path):
    make_book(tmp_path / "book", {"docs/index.md": "Text."})

    def refusal(revision, **environment):
        result = command(
            ["pacgeo", "check", "--against", revision], tmp_path / "book", **environment
        )
        assert "Traceback" not in result.stderr
        return result.returncode, result.stdout + result.stderr

    status, said = refusal("HEAD", GIT_CEILING_DIRECTORIES=str(tmp_path))
    assert (status, "needs a git repository" in said) == (2, True)
    write(tmp_path, {".gitignore": "book"})
    commit(tmp_path)
    for revision, environment, expected, says in [
        ("HEAD", {"PATH": ""}, 2, "needs git"),
        ("nowhere", {}, 2, "no revision nowhere"),
        ("--help", {}, 2, "no revision --help"),
        ("HEAD", {}, 0, "did not exist"),
    ]:
        status, said = refusal(revision, **environment)
        assert (status, says in said) == (expected, True), said


def moves(check, then, now):
    verdicts = check(then), check(now)
    found = [*ties.moved(*verdicts), *outputs.moved(*verdicts, (Path("then"), Path("now")))]
    return [(each.kind, each.old, each.new) for each in found]


def reusing(*values):
    return "\n".join(f"{block(f'x = {value}')}\n[{value}](=^x)\n" for value in values)


def formula(tex, body):
    code = f"from pacgeo import Formula\nf = Formula(lambda x: {body}, {{'x': (0, 1)}})"
    return f"$[{tex}](=f)$\n\n{block(code)}"


def printing(text, options=""):
    return block(f"print({text!r})", options)


CHART = '<div class="pg-chart" data-chart="{}"></div>'
TABLED = block("d = {'a': 2}")


@pytest.mark.parametrize(
    ("then", "now", "expected"),
    [
        (reusing(1, 2, 1), reusing(1, 2, 2), [("value", "1", "2")]),
        (reusing(1, 2), reusing(2, 3), [("value", "1", "2"), ("value", "2", "3")]),
        (reusing(1, 2), reusing(2, 1), []),
        (reusing(1, 1), reusing(2, 2), [("value", "1", "2")]),
        (reusing(1, 2), reusing(1), [("gone", "2", "")]),
        (formula("2x", "2 * x"), formula("3x", "3 * x"), [("value", "2x", "3x")]),
        (formula("2x", "2 * x"), formula("2 x", "x + x"), []),
        (f"[2](=d['a'])\n\n{TABLED}", f'[2](=d[ "a" ])\n\n{TABLED}', []),
        (printing("a" * 32), printing("b" * 32), [("output", "", "")]),
        (printing("flag at 0x2F"), printing("flag at 0x30"), [("output", "", "")]),
        (printing("(data: 2 rows)"), printing("(data: 3 rows)"), [("output", "", "")]),
        (printing(f'<p id="{"a" * 32}">x</p>'), printing(f'<p id="{"b" * 32}">x</p>'), []),
        (
            printing(CHART.format("one"), 'html="on"'),
            printing(CHART.format("two"), 'html="on"'),
            [("figure", "", "")],
        ),
    ],
)
def test_what_counts_as_a_move(check, then, now, expected):
    assert moves(check, then, now) == expected


def test_absolute_links_and_paths_and_a_hooks_environment(tmp_path):
    linked = "n = float(open('link.txt').read()) * 1\n"
    linked += f"open({str(tmp_path / 'out')!r}, 'w').write(str(n))"
    direct = f"n = float(open({str(tmp_path / 'data.txt')!r}).read()) * 1"
    files = {
        f"book/{name}.md": f"[1](=n)\n\n{block(code)}"
        for name, code in (("a", linked), ("b", direct))
    }
    write(tmp_path, files | {"data.txt": "1.1"})
    (tmp_path / "book/link.txt").symlink_to(tmp_path / "data.txt")
    commit(tmp_path)
    write(tmp_path, {"data.txt": "1.2"})
    _, found = changes(tmp_path / "book", GIT_DIR=".git", GIT_WORK_TREE=".")
    assert [(each["path"], each["kind"]) for each in found] == [
        ("a.md", "value"),
        ("b.md", "not compared"),
    ]
    assert (tmp_path / "out").read_text() == "1.2"


def test_a_revision_that_cannot_be_checked_out_is_not_compared(tmp_path):
    commit(write(tmp_path, {"a.md": "Text.", ".gitattributes": "*.md filter=lost"}))
    for setting in ("smudge false", "clean cat", "required true"):
        git(tmp_path, "config", *f"filter.lost.{setting}".split())
    result = command("pacgeo check --against HEAD", tmp_path)
    assert (result.returncode, "not compared; git says" in result.stdout) == (0, True)


def test_conclusions_come_first_and_numbers_are_short(tmp_path):
    text = "[0.33](=x), [*t* = 2.2, *p* = .04](=t,p), [A and B](=order), [1.0](=gap)\n\n"
    code = "x, t, p, order, gap = {}"
    commit(write(tmp_path, {"a.md": text + block(code.format("1/3, 2.2, .04, ['A', 'B'], 1"))}))
    write(tmp_path, {"a.md": text + block(code.format("1/3.01, 1.9, .06, ['B', 'A'], -1"))})
    _, found = changes(tmp_path)
    assert [(each["subject"], each["turned"]) for each in found] == [
        ("t,p", True),
        ("order", True),
        ("gap", True),
        ("x", False),
    ]
    assert found[-1]["message"].startswith("`x` was 0.3333, and is 0.3322 (")
