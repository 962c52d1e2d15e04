"""Ties that say when they are evaluated, on a page and in a notebook alike."""

import json

import jupytext
import nbformat
import pytest
from support import block, fixed, make_book, notebook_of, write

from pacgeo.check import fix
from pacgeo.site import commands
from pacgeo.site.building.modes import CheckMode


def lecture(*parts):
    """Code and prose by turns."""
    return "\n".join(f"{part}\n" if at % 2 else block(part) for at, part in enumerate(parts))


def inputs(evaluation):
    return {name: float(number.amount) for name, number in evaluation.operands}


@pytest.fixture(params=["page", "notebook"])
def either(request, check, check_file):
    if request.param == "page":
        return check
    return lambda text: check_file(notebook_of(text).encode(), name="a.ipynb")


def test_origins_go_by_the_statement_in_force(either):
    text = lecture(
        "from pacgeo import Fact\nrate = 1 / 4\ntwice = 2 * rate",
        "[0.3](=^rate) [0.5](=>rate)",
        "rate = 0.5\nn = 3\nthrice = n * rate\nn = 4",
        "[0.5](=twice) [1.5](=thrice) [7](=>rate)",
        "rate = Fact(7, 'Source')",
    )
    verdict = either(text)
    assert verdict.findings == []
    first, second, twice, thrice, cited = verdict.evaluations.values()
    assert [each.value.origin for each in (first, second, cited)] == ["computed", "input", "cited"]
    assert (first.steps, second.steps) == (("rate = 1 / 4",), ("rate = 0.5",))
    assert (inputs(twice), inputs(thrice)) == ({"rate": 0.25}, {"n": 3, "rate": 0.5})
    assert (twice.steps, twice.sources) == (("rate = 1 / 4", "twice = 2 * rate"), ())


@pytest.mark.parametrize(
    ("code", "steps", "origin"),
    [
        ("x = 1\nx = 2", ["x = 2"], "input"),
        ("x = 1\nx = x + 1", ["x = 1", "x = x + 1"], "computed"),
        ("x = 5\nx = 1\nx += 1", ["x = 1", "x += 1"], "computed"),
        ("x = 2\nif False: x = 3", ["x = 2", "if False: x = 3"], "computed"),
        ("for x in [1, 2]: pass", ["for x in [1, 2]: pass"], "computed"),
    ],
)
def test_a_statement_that_may_keep_the_old_value_keeps_its_history(check, code, steps, origin):
    (evaluation,) = check(lecture(code, "[2](=^x)", "x = 9")).evaluations.values()
    assert (list(evaluation.steps), evaluation.value.origin) == (steps, origin)


def test_a_function_that_reads_a_reused_name_claims_no_value_for_it(check):
    code = "a = 1\ndef f(): return a\ny = f()\na = 2"
    (evaluation,) = check("[1](=y)", code).evaluations.values()
    assert inputs(evaluation) == {}


@pytest.mark.parametrize(
    ("parts", "says"),
    [
        (["x = 1", "[1](=>x)"], "no block runs below"),
        (["y = 1", "[1](=^x)", "x = 1"], "drop the ^"),
        (["y = 1", "[1](=x)", "x = 1", "", "x = 2"], "write (=>x) for"),
        (["x = 1", "[1](=^)"], "SyntaxError"),
        (["x = 1", "[2](=^x)", "1 / 0"], "ZeroDivisionError"),
    ],
)
def test_what_is_broken(check, parts, says):
    (finding,) = check(lecture(*parts)).findings
    assert (finding.kind, says in finding.message) == ("broken", True)


def test_magics_and_the_value_shown(check_file):
    text = lecture(
        "!echo hello\n%precision 3\nfor _ in 'a': pass\nn = 20",
        "[20](=n) [?](=^_)",
        "\n%%time\n\nhalf = n / 2\n%time fifth = half / 2.5\nfifth + 1",
        "[4](=fifth) [5](=^_) [same](=^_==fifth+1) [a](=>own)",
        "%%capture\nown = _\nprint(own)",
    )
    verdict = check_file(notebook_of(text).encode(), name="a.ipynb")
    assert ["the cell above shows none" in each.message for each in verdict.findings] == [True]
    n, fifth, shown, *_ = verdict.evaluations.values()
    assert n.value.origin == "input"
    assert fifth.steps == ("n = 20", "half = n / 2", "fifth = half / 2.5")
    assert (shown.code, inputs(shown)) == ("fifth + 1", {"fifth": 4})


def test_a_notebook_with_no_cell_or_no_run_passes_no_tie(tmp_path, pool):
    files = {
        "docs/a.ipynb": notebook_of("[2](=len('abc'))"),
        "docs/old.ipynb": notebook_of(lecture("x = 1", "[1](=x) [7](=)")),
    }
    make_book(tmp_path, files, "{}\n  - mkdocs-jupyter: {execute_ignore: [old.*]}")
    verdicts = commands.inspect(tmp_path / "mkdocs.yml", CheckMode(pool))
    assert [each.kind for verdict in verdicts for each in verdict.findings] == ["stale", "broken"]


PROSE = '# 题\n\n"𠮷"\t有 $[{}](=^n)$ 个，叫 [{}](=name)。`[1](=code)`'
OLD, NEW = PROSE.format(r"4\times10^{3}", "旧"), PROSE.format(r"5\times10^{3}", r'"新\\"')
PLAIN = '# 题\n\n"𠮷"\t有 $5\\times10^{3}$ 个，叫 "新\\\\"。`[1](=code)`'


def saved(prose, form):
    code = nbformat.v4.new_code_cell("n, name = 2500 * 2, '\"新\\\\\"'", id="a", execution_count=7)
    code.outputs = [nbformat.v4.new_output("stream", text="[4](=n)")]
    kernel = {"name": "python3", "language": "python", "display_name": "P"}
    cells = [code, nbformat.v4.new_markdown_cell(prose, id="b")]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    if form == "ipynb":
        return json.dumps(notebook, indent="\t", ensure_ascii=False).replace("\n", "\r\n")
    return jupytext.writes(notebook, fmt=form)


@pytest.mark.parametrize("form", ["ipynb", "py:percent", "py:light", "md", "md:myst"])
def test_a_fix_changes_only_its_text_and_the_download_has_no_ties(tmp_path, pool, form):
    name = f"a.{form.partition(':')[0]}"
    make_book(tmp_path, {f"docs/{name}": saved(OLD, form)})
    (verdict,) = commands.inspect(tmp_path / "mkdocs.yml", CheckMode(pool))
    (change,) = fix.changes(verdict.findings)
    change.write()
    assert (tmp_path / "docs" / name).read_bytes().decode() == saved(NEW, form)
    site, _ = commands.build(tmp_path / "mkdocs.yml", None, pool)
    assert jupytext.read(site / "a" / name).cells[-1].source == PLAIN
    assert "tie-1" in (site / "ledger/index.html").read_text("utf-8")


def test_a_fix_among_escapes(check_file):
    text = lecture("n = 5 * 1", "𠮷 [４](=n) 个")
    verdict = check_file(notebook_of(text).encode(), name="a.ipynb")
    assert json.loads(fixed(verdict)) == json.loads(notebook_of(text.replace("４", "５")))


def test_a_fix_that_would_end_a_cell_is_refused(check_file):
    script = "# %%\nname = '%% b'\n\n# %% [markdown]\n# [a](=name)\n"
    (change,) = fix.changes(check_file(script.encode(), name="a.py").findings)
    (edit,) = change.edits
    with pytest.raises(fix.Refused, match="cells"):
        fix.Change(change.file, [edit._replace(start=edit.start - 1)]).write()


@pytest.mark.parametrize(
    ("theirs", "first", "kinds"),
    [
        ("[1](=^x) [2](=>x)", 1, []),
        ("[2](=>x) [1](=^x) [1](=^ x)", 1, []),
        ("[1](=^x)", 1, ["stale"]),
        ("[3](=^x) [2](=>x)", 3, ["stale"]),
    ],
)
def test_a_translation_ties_each_value_of_a_reused_name(tmp_path, pool, theirs, first, kinds):
    front = "---\nlang: en\ntranslates: index.md\n---\n\n"
    make_book(tmp_path, {"docs/index.md": lecture("x = 1", "[1](=^x) [2](=>x)", "x = 2")})
    write(tmp_path, {"docs/en.md": front + lecture(f"x = {first}", theirs, "x = 2")})
    verdicts = commands.inspect(tmp_path / "mkdocs.yml", CheckMode(pool))
    assert [each.kind for verdict in verdicts for each in verdict.findings] == kinds
