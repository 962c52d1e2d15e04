"""Small pages, and what pacgeo must do with them. Each file in `cases/` lists some.

A page is `text`, a blank line, then `code` in a block that runs.

| Key | Meaning |
|---|---|
| `findings` | The kinds that `pacgeo check` reports, in any order. None by default. |
| `wrong`, `unread` | Other texts for the same code. Each must be only `stale`, or only `broken`. |
| `prelude` | At the top of a file: code that comes before each case's. |
| `at`, `says` | `path:line` of the first finding, and words of its message. |
| `fixed` | `text` after `--fix`. `false` means that no byte changes. |
| `allow_untied` | Run with untied numerals allowed. |
| `shows`, `hides` | Text that the published article has, or lacks. White space is ignored. |
| `html` | Regular expressions that the published article's HTML matches. |
| `frame` | The same for the whole page, with its header and footer. |
| `private`, `public` | Text that no file of the site or the EPUB has, or that the site has. |
| `files`, `config`, `options` | More files, more lines of `mkdocs.yml`, and the plugin's options. |
| `plugins` | Another entry under `plugins:`. |
| `notebook` | The page is `docs/index.ipynb`: blocks are code cells, and the rest Markdown cells. |
| `page` | The page to look at, if not `docs/index.md`. |

A case with any key from `shows` on, or with `at`, is a book of its own. Others need no process.
Each of those is also read as a notebook, unless its text has front matter or a fence of its own.
"""

import json
import re
import tomllib
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from support import article, everything_in, fixed, make_book, notebook_of, page, write

from pacgeo.check import report
from pacgeo.check.checker import check_source
from pacgeo.check.settings import Settings
from pacgeo.export import epub
from pacgeo.export.manuscript import Manuscript
from pacgeo.page.source.disk import read
from pacgeo.site import commands
from pacgeo.site.building.modes import CheckMode, Failed


def cases():
    for file in sorted(Path(__file__).with_name("cases").glob("*.toml")):
        listed = tomllib.loads(file.read_text("utf-8"))
        for case in listed["case"]:
            name = f"{file.stem}: {case['name']}"
            if "prelude" in listed:
                case["code"] = f"{listed['prelude']}\n{case.get('code', '')}"
            yield name, {"findings": []} | case
            setting = {key: case[key] for key in SETTING if key in case}
            for key, kind in (("wrong", "stale"), ("unread", "broken")):
                for count, text in enumerate(case.get(key, []), 1):
                    yield f"{name}, {key} {count}", setting | {"text": text, "only": kind}


SETTING = ("code", "allow_untied", "files", "config", "options", "notebook")
CASES = dict(cases())
PUBLISHED = {"shows", "hides", "html", "frame", "private", "public"}
OF_A_BOOK = {"at", "files", "config", "options", "notebook", *PUBLISHED}


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_case(case, check, request):
    if OF_A_BOOK & case.keys():
        folder, pool = map(request.getfixturevalue, ("tmp_path", "pool"))
        verdicts = as_a_book(case, folder, pool)
        verdict = next(
            each for each in verdicts if each.path.with_suffix("") == folder / "docs/index"
        )
    else:
        verdict = check(
            case["text"], case.get("code"), allow_untied=case.get("allow_untied", False)
        )
        verdicts = [verdict]
    findings = report.findings_of(verdicts)
    assert_findings(case, verdicts)
    if "at" in case:
        path = findings[0].span.place.file.path.relative_to(folder)
        assert f"{path.as_posix()}:{findings[0].line}" == case["at"]
    if "fixed" in case:
        expected = page(case["fixed"] or case["text"], case.get("code"))
        assert fixed(verdict) == (notebook_of(expected) if case.get("notebook") else expected)
    if PUBLISHED & case.keys():
        whole = (folder / "site" / case.get("page", "") / "index.html").read_text("utf-8")
        html = article(whole)
        assert [each for each in case.get("frame", []) if not re.search(each, whole)] == []
        text = squeezed(BeautifulSoup(html, "html.parser").get_text())
        assert [each for each in case.get("shows", []) if squeezed(each) not in text] == [], text
        assert [each for each in case.get("hides", []) if squeezed(each) in text] == [], text
        assert [each for each in case.get("html", []) if not re.search(each, html)] == [], html
    if {"private", "public"} & case.keys():
        site = everything_in(folder / "site")
        assert [each for each in case.get("private", []) if each in site] == []
        assert [each for each in case.get("public", []) if each not in site] == []


def is_portable(case):
    has_markup_of_a_file = re.search(r"\A\W*--|\A\w+:|```|~~~", case["text"])
    return not (OF_A_BOOK & case.keys() or has_markup_of_a_file)


PORTABLE = {name: case for name, case in CASES.items() if is_portable(case)}


@pytest.mark.parametrize("case", PORTABLE.values(), ids=PORTABLE)
def test_case_as_a_notebook(case, tmp_path):
    """Its cells are read, judged and fixed as a notebook's. For speed, no kernel runs them."""
    path = (
        write(tmp_path, {"a.ipynb": notebook_of(page(case["text"], case.get("code")))}) / "a.ipynb"
    )
    settings = Settings(allow_untied=["*"] * case.get("allow_untied", False))
    verdict = check_source(read(path), settings)
    assert_findings(case, [verdict])
    if case.get("fixed") not in (None, False, case["text"]):
        expected = notebook_of(page(case["fixed"], case.get("code")))
        assert json.loads(fixed(verdict)) == json.loads(expected)
    elif "fixed" in case:
        assert not any(finding.fix for finding in verdict.findings)


def assert_findings(case, verdicts):
    findings = report.findings_of(verdicts)
    kinds = sorted(finding.kind for finding in findings)
    if "only" in case:
        assert set(kinds) == {case["only"]}, report.as_text(verdicts)
    else:
        assert kinds == sorted(case["findings"]), report.as_text(verdicts)
    if "says" in case:
        assert case["says"] in findings[0].message


def as_a_book(case, folder, pool):
    """The verdicts of `build` if the case looks at the site, or else of `check`."""
    options = case.get("options", {}) | ({"allow_untied": ["*"]} if "allow_untied" in case else {})
    files = {"docs/index.md": page(case["text"], case.get("code")), **case.get("files", {})}
    if case.get("notebook"):
        files["docs/index.ipynb"] = notebook_of(files.pop("docs/index.md"))
    plugins = "\n  - ".join(filter(None, [json.dumps(options), case.get("plugins")]))
    config = make_book(folder, files, plugins, case.get("config", "")) / "mkdocs.yml"
    if PUBLISHED & case.keys():
        try:
            return commands.build(config, None, pool, as_epub if "private" in case else None)[1]
        except Failed as failure:
            pytest.fail(failure.message)
    return commands.inspect(config, CheckMode(pool))


def as_epub(book, tag):
    return {".epub": epub.make(Manuscript(book, tag))}


def squeezed(text):
    return "".join(text.split())
