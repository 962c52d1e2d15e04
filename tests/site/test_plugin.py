import json
import re

import pytest
from bs4 import BeautifulSoup
from support import block, command, make_book, page, snapshot, write

INDEX = f"""\
# 共 [8](=k) 种

## 误差 $\\varepsilon^2$ 与 [8](=k) 个点

甲
乙，$x=[8](=k)$，[那 [8](=k) 个](../story/one.md#小节)，[大于](=k>len('"<b>&'))。
![有 [8](=k) 个点](dot.svg)，`[9](=k)`。
• 其一
• 其二

{block("k = 2**3")}
{block("print('<i>raw</i>')", 'html="on"')}
{block("print('**shown**')", 'source="above" title="标题"')}
{block("print([k])", 'result="json"')}
{block("print('## 印出')", 'id="made"')}
"""
FILES = {
    "docs/index.md": INDEX,
    "docs/dot.svg": "<svg/>",
    "docs/english.md": "---\nlang: en\n---\n# English\n",
    "story/one.md": "# 一\n\n## 小节\n\n[回去](../docs/index.md#误差-varepsilon2-与-8-个点)\n",
    "story/canon.py": "",
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    book = make_book(tmp_path_factory.mktemp("book"), FILES, "{reveal: true}")
    result = command("pacgeo build", book)
    assert (result.returncode, result.stderr) == (0, ""), result.stdout
    return book / "site"


def soup(site, name=""):
    return BeautifulSoup((site / name / "index.html").read_text("utf-8"), "html.parser")


def test_ties_are_published_with_their_provenance(built):
    ties = soup(built).select("[data-tie]")
    assert [tie["data-tie"] for tie in ties] == [*"kkkk", """k>len('"<b>&')""", "k"]
    assert (ties[2].name, ties[2].text, ties[2]["data-steps"]) == ("mrow", "8", "k = 2**3")
    assert soup(built).select_one("article img")["alt"] == "有 8 个点"
    assert soup(built).select_one("article code").text == "[9](=k)"


def test_titles_read_properly(built):
    index = soup(built)
    contents = [link.text.strip() for link in index.select(".md-sidebar--secondary a")]
    assert contents == ["误差 ε² 与 8 个点", "印出"]
    assert not re.search("[\U000f0000-\U0010ffff]", str(index))


def test_chinese_line_breaks(built):
    paragraph = str(soup(built).select_one("article p"))
    assert "甲乙" in paragraph
    assert "<br/>• 其一<br/>• 其二" in paragraph


def test_blocks_keep_their_usual_options(built):
    index = soup(built).article
    assert (index.i.text, index.strong.text) == ("raw", "shown")
    assert index.select_one(".filename").text == "标题"
    assert [code.text.strip() for code in index.select("pre code")] == ["print('**shown**')", "[8]"]
    assert index.select_one("#made-印出")


def test_the_story_is_served_and_linked(built):
    assert soup(built).select_one("article p a")["href"] == "story/one/#小节"
    assert soup(built, "story/one").select_one(".pg-story p a")["href"].startswith("../../#误差")
    assert not list(built.rglob("*.py"))


def test_a_page_says_its_language(built):
    assert (soup(built).html["lang"], soup(built, "english").html["lang"]) == ("zh", "en")


def test_the_ledger_leads_to_every_tie(built):
    links = soup(built, "ledger").select(".pg-ledger a")
    assert [link["href"] for link in links] == [
        f"../#{tie['id']}" for tie in soup(built).select("[data-tie]")
    ]
    assert links[1].find_parent("ul").find_previous("p").text == "误差 ε2 与 8 个点"


def test_the_search_index_is_plain_text(built):
    entries = json.loads((built / "search/search_index.json").read_text("utf-8"))["docs"]
    assert entries[1]["text"].startswith("甲乙，x = 8，那 8 个，大于。")


@pytest.mark.parametrize(
    "line", ["pacgeo build", "mkdocs build", "mkdocs build -q", "mkdocs build --strict -q"]
)
def test_a_finding_fails_every_build_and_keeps_the_old_site(tmp_path, line):
    old = {"index.html": b"old", "sitemap.xml": b""}
    make_book(tmp_path, {"docs/index.md": page("\n[1](=n)", "n = 2")})
    write(tmp_path / "site", old)
    result = command(line, tmp_path)
    assert result.returncode == 1
    assert (result.stdout + result.stderr).count("docs/index.md:2:1: stale") == 1
    assert snapshot(tmp_path / "site") == old


@pytest.mark.parametrize("line", ["pacgeo build", "mkdocs build -q"])
def test_what_only_rendering_finds_fails_the_build_at_its_line(tmp_path, line):
    text = "[a](no.md)\n[b](other.md#无)\n[c](#无处)\n![d](no.png)\n"
    text += '<a href="no/">e</a>\n[f](other.md#有)'
    files = {"docs/index.md": text, "docs/other.md": "# 有\n\n" + block(r"print(r'$\bad$')")}
    result = command(line, make_book(tmp_path, files))
    assert result.returncode == 1
    places = re.findall(r"docs/(\w+)\.md:(\d+):\d+: broken", result.stdout + result.stderr)
    assert places == [*(("index", line) for line in "12345"), ("other", "4")]


def test_a_late_failure_leaves_no_trace_and_success_keeps_hidden_files(tmp_path):
    old = {"site/index.html": "old", "site/sitemap.xml": "", "site/.git/HEAD": "mine"}
    before = snapshot(make_book(tmp_path, {"docs/index.md": "[a](no.md)", **old}))
    assert command("pacgeo build", tmp_path).returncode == 1
    assert snapshot(tmp_path) == before
    assert command("pacgeo build", write(tmp_path, {"docs/index.md": "new"})).returncode == 0
    assert (tmp_path / "site/.git/HEAD").read_text() == "mine"


def test_works_beside_the_stacks_own_plugins_and_runs_each_block_once(tmp_path):
    config = (
        "site_name: a\ntheme: material\nplugins: [search, pacgeo, markdown-exec, mkdocs-jupyter]"
    )
    code = "open('runs', 'a').write('x')\nprint('made')"
    cell = {"cell_type": "code", "source": "print(6 * 7)"}
    files = {"docs/index.md": block(code), "docs/lab.ipynb": json.dumps({"cells": [cell]})}
    result = command("mkdocs build --strict", write(tmp_path, {"mkdocs.yml": config, **files}))
    assert result.returncode == 0, result.stderr
    assert (tmp_path / "runs").read_text() == "x"
    assert soup(tmp_path / "site").select_one("article p").text == "made"
    assert soup(tmp_path / "site", "lab").select_one(".pg-output").text == "42"


def test_an_extension_may_be_configured_with_a_function_from_a_hook(tmp_path):
    hook = (
        "def slug(text, sep): return 'mine'\n"
        "def on_config(config): config.mdx_configs['pymdownx.tabbed']['slugify'] = slug\n"
    )
    files = {"hook.py": hook, "docs/index.md": page('=== "页"\n\n    [2](=n)', "n = 2")}
    result = command("pacgeo build", make_book(tmp_path, files, more="hooks: [hook.py]"))
    assert result.returncode == 0, result.stdout + result.stderr
    assert soup(tmp_path / "site").select_one("#mine")


def test_what_a_plugin_adds_last_is_looked_over_too(tmp_path):
    hook = "def on_post_page(html, page, **_): return html + page.markdown"
    files = {"hook.py": hook, "docs/index.md": page("[2](=n)", "n = 2")}
    result = command("pacgeo build", make_book(tmp_path, files, more="hooks: [hook.py]"))
    assert (result.returncode, "docs/index.md:1:1: broken" in result.stdout) == (1, True)
    assert not (tmp_path / "site").exists()
