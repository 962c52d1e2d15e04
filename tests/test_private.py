"""A marker in each hidden place of random pages and notebooks is in nothing that is published."""

import json
import random
import re

import pytest
from support import article, block, command, eventually, everything_in, make_book, serving, write

from pacgeo.export import formats
from pacgeo.site import commands

HIDE = "# markdown-exec: hide"
# In these, @ is a fresh marker, ~ is a number that only the code knows, and NAME is a fresh name.
COMMENTS = [
    "Text <!-- @ --> goes on.",
    "<!--\n@\n\n@ [12](=@)\n-->",
    "## A heading <!-- @ -->",
    "- An item <!-- @ -->\n- Another",
    "| A |\n|---|\n| cell <!-- @ --> |",
    "!!! note\n\n    <!-- @ -->\n    Aside.",
    "<div><!-- @ <!-- @ --></div>",
    "<!--\n\n```python\n@\n```\n\n-->",
    f'```python exec="off"\nshown = 1\nkey = "@"  {HIDE}\n```',
]
TIES = "It is [over 1 million](=NAME), [large](=NAME>5) and [small](=NAME_ok)."
HIDDEN_CODE = f"""
NAME_key = ~  {HIDE} @
NAME = 2e6 + NAME_key % 7
NAME_ok = NAME_key > 5
NAME_too = "@"  {HIDE}
"""
UNSHOWN_CODE = """
from store import fetch
@ = NAME_key = ~
NAME = fetch(NAME_key) + 0.5
NAME_ok = NAME < 1e9
"""
REMOVED = [
    ({"tags": ["remove-cell"]}, ""),
    ({"tags": ["remove_input"]}, ""),
    ({}, "#| include: false\n"),
    ({}, "# | echo: false\n"),
]


class Author:
    def __init__(self, seed, reveal):
        self.random, self.reveal = random.Random(seed), reveal

    def filled(self, text):
        text = re.sub("NAME", f"n{self.random.randrange(10**6)}", text)
        text = re.sub("@", lambda _: f"SECRET{self.random.randrange(10**6)}", text)
        return re.sub("~", lambda _: f"8675309 + {self.random.randrange(9)}", text)

    def shuffled(self, parts):
        return [self.filled(each) for each in self.random.sample(parts, len(parts))]

    def page(self):
        options = ["", 'source="above"', 'source="console"', 'source="tabbed-left"']
        parts = [f"{TIES}\n\n{block(HIDDEN_CODE, each)}" for each in options]
        parts.append(block('print("Printed <!-- @ -->")'))
        if not self.reveal:
            parts.append(
                f"{TIES} It is [9 million](=NAME), [so](=NAME_key>0).\n\n{block(UNSHOWN_CODE)}"
            )
        return "\n\n".join(["# Page", *self.shuffled([*parts, *COMMENTS])])

    def notebook(self):
        def cell(kind, source, metadata=()):
            own = {"metadata": {"editor": "@", **dict(metadata)}}
            return {"cell_type": kind, "source": source, **own}

        stored = {"outputs": [{"output_type": "stream", "name": "stdout", "text": "@"}]}
        plain = HIDDEN_CODE.replace(HIDE, "#")
        groups = [
            [cell("code", lead + plain, tags), cell("markdown", TIES)] for tags, lead in REMOVED
        ]
        for tags in ([], ["hide-input"], ["hide-cell"]):
            groups.append(
                [cell("code", HIDDEN_CODE, {"tags": tags}) | stored, cell("markdown", TIES)]
            )
        groups += [[cell("markdown", text)] for text in COMMENTS]
        groups += [
            [cell("raw", "@")],
            [cell("markdown", "@", {"tags": ["remove-cell"]})],
            [cell("markdown", "Text.") | {"attachments": {"old.png": {"image/png": "@"}}}],
            [cell("code", f"key = '@'  {HIDE}\npass", {"tags": ["skip-execution"]})],
        ]
        cells = [
            each
            for text in self.shuffled(list(map(json.dumps, groups)))
            for each in json.loads(text)
        ]
        metadata = {"kernelspec": {"name": "python3"}, "authors": [self.filled("@")]}
        return json.dumps(
            {"cells": [cell("markdown", "# Lab") | {"metadata": {}}, *cells], "metadata": metadata}
        )

    def book(self):
        script = "# ---\n# jupyter:\n#   authors: [name: @]\n# ---\n\n# %% [raw]\n# @\n\n"
        script += f'# %% note="@"\nkey = "@"  {HIDE}\nshown = 1\n'
        others = {
            "store.py": "def fetch(key):\n    return key if '@' else 0",
            "docs/script.py": script,
            "docs/later.md": "---\ndraft: true\n---\n# @\n\n[Data](later.csv)",
            "docs/later-lab.ipynb": json.dumps(
                {
                    "cells": [
                        {"cell_type": "raw", "source": "---\ndraft: true\n---"},
                        {"cell_type": "markdown", "source": "@"},
                    ]
                }
            ),
            **dict.fromkeys(
                ["docs/later.csv", "docs/a/b.json", "docs/index.md~", "story/c.txt"], "@"
            ),
        }
        pages = {"docs/index.md": self.page(), "docs/lab.ipynb": self.notebook()}
        return pages | {name: self.filled(text) for name, text in others.items()}


@pytest.mark.parametrize("reveal", [False, True])
def test_nothing_hidden_is_in_the_site_the_epub_or_the_pdf(tmp_path, pool, quick_printer, reveal):
    options = json.dumps({"reveal": reveal, "allow_untied": ["*"]})
    make_book(tmp_path, Author(seed=reveal, reveal=reveal).book(), options)
    write(tmp_path, {"mkdocs.yml": (tmp_path / "mkdocs.yml").read_text().replace("zh", "en")})
    site, _ = commands.build(tmp_path / "mkdocs.yml", None, pool, formats.every_format)
    published = everything_in(site)
    leaks = re.finditer("SECRET|8,?675,?3", published)
    assert [published[max(each.start() - 60, 0) : each.end() + 20] for each in leaks] == []
    assert {"lab/lab.ipynb", "script.py", "book-en.pdf", "book-en.epub"} <= set(published.split())
    assert ("data-value" in article((site / "index.html").read_text())) is reveal


def test_a_build_says_in_one_line_what_it_left_out(tmp_path):
    files = {"docs/index.md": "# Home", "docs/next.md": "---\ndraft: true\n---\n", "docs/a.csv": ""}
    result = command("pacgeo build", make_book(tmp_path, files))
    assert result.stderr == "Left out as drafts: next.md; and as no page links to them: a.csv\n"


def test_the_preview_has_drafts_and_only_linked_files(tmp_path):
    draft = "---\ndraft: true\n---\n# Unfinished"
    files = {"docs/index.md": "# Home", "docs/next.md": draft, "docs/a.csv": "the rows"}
    with serving(make_book(tmp_path, files)) as server:
        assert "Unfinished" in server.get("/next/")
        assert "the rows" not in server.get("/a.csv")
        write(tmp_path, {"docs/index.md": "# Home\n\n[Data](a.csv) and [more](next.md)"})
        server.shows("docs/index.md:3:26: broken: next.md is a draft")
        assert server.get("/a.csv") == "the rows"
        write(tmp_path, {"docs/next.md": draft.replace("true", "false")})
        eventually(lambda: "is a draft" not in server.get())


def test_a_builder_without_the_plugin_stops(tmp_path):
    assert command("pacgeo new book", tmp_path).returncode == 0
    config = tmp_path / "book/mkdocs.yml"
    config.write_text(re.sub(r"(?s)plugins:.*?\n\n", "", config.read_text()))
    result = command("mkdocs build", config.parent)
    assert result.returncode != 0
    assert "pacgeo's plugin is not at work" in result.stderr
    assert not (config.parent / "site/index.html").exists()
