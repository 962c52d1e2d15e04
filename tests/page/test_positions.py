"""Every character that a reader gets knows where it was written."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import make_book

from pacgeo.check import report
from pacgeo.check.checker import check_text
from pacgeo.page.dry_render import EXTENSIONS
from pacgeo.site import commands
from pacgeo.site.building.modes import CheckMode

# The author types each of these. The reader gets, in this order, what stands between « and ».
INLINE = [
    *("«a»", "«a a»", "«字，»", "«12»", "«(a)»", "**«a»**", "*«(»*«a»", "«a.»", r"«a»\«*»"),
    *("`a`«a»", "`$a$`", "<!-- a. $a$ -->«a.»", "[«a»](a.md)«.»", '[«a»](a.md "a.")«.»'),
    *("[«a»][a]«:»", "$«a»$", "$«+»$", r"$«\frac{a}{12}»$", r"\(«a»\)", "«a»[^a]«.»"),
    *('<b title="a.">«a»</b>«.»', "![«a»](a.png)«.»", "«a»<br>«a»", "[«12»](=a)«.»"),
]
BLOCKS = [
    *("x{}", "# x{}", "> x{}\n> x{}", "- x{}\n\n    x{}", "1. x{}\n2. x{}"),
    *(
        '!!! note "«a»"\n\n    x{}',
        "| x{} | x{} |\n|---|---|\n| x{} | «a» |",
        "<!--\n\na $a$\n\n-->",
    ),
    *("```text\na $a$ [a](a.md)\n```", "$$\n«a+»\n«a»\n$$", "<div>«a» $«a»$</div>"),
]


@st.composite
def pages(draw):
    def line():
        return " ".join(["", *draw(st.lists(st.sampled_from(INLINE), min_size=1, max_size=4))])

    shapes = draw(st.lists(st.sampled_from(BLOCKS), min_size=1, max_size=5))
    blocks = [each.replace("x", "«x»").replace("te«x»t", "text") for each in shapes]
    blocks = [each.format(*(line() for _ in range(3))) for each in blocks]
    blocks.insert(draw(st.integers(0, len(blocks))), "[a]: a.md")
    return "\n\n".join(blocks)


def shown_offsets(annotated):
    offsets, shown, offset = [], False, 0
    for character in annotated:
        if character in "«»":
            shown = character == "«"
            continue
        if shown and not character.isspace():
            offsets.append(offset)
        offset += 1
    return offsets


@given(annotated=pages(), note_first=st.booleans())
def test_each_character_of_a_random_page(annotated, note_first):
    note = "[^a]: «(a) 12.»"
    annotated = f"{note}\n\n{annotated}" if note_first else f"{annotated}\n\n{note}"
    page = check_text(annotated.replace("«", "").replace("»", "")).page
    found = [
        page.locate(passage, index, index + 1).end - 1
        for passage in page.passages
        for index, character in enumerate(passage.text)
        if not character.isspace() and character != "↩" and ord(character) < 0xFFF0
    ]
    assert sorted(found) == shown_offsets(annotated)


@pytest.mark.parametrize(
    "annotated",
    [
        "About «10<sup>23</sup>» atoms.",
        "About «5**%»** of them.",
        "Here «(1 + 2) × 3 = 10», sadly.",
        "Here «1 &lt; 0 + 0».",
        "Here «[1](=) + 1 = [3](=)».",
        "<!-- $\\nope$ -->\n\n`$\\nope$` and $x«\\nope»$",
        "<!-- $x\\nope$ --> and $x«\\nope»$",
        "    $x\\nope$\n\nand $x«\\nope»$",
        "> $$\n> x+\n> «\\nope»\n> $$",
        "[a]: b.md (\\frac)\n\n`\\frac` or [\\\\frac](=) or «\\frac»",
        "<!-- n<m and m>k -->\n\nn«<m and m>»k",
        "<!--\n| a | b | c |\n-->\n\n| x | y |\n|---|---|\n«| a | b | c |»",
        "[^n]: Then «42» more.\n\nOnly `42`.[^n]",
    ],
)
def test_a_findings_span_is_what_the_author_wrote(check, annotated):
    text = annotated.replace("«", "").replace("»", "")
    (finding,) = check(text, allow_untied="Here" in text).findings
    assert (finding.span.start, finding.span.end) == (
        annotated.index("«"),
        annotated.index("»") - 1,
    )


def test_digits_serve_where_a_post_would_spoil_an_extensions_keyword(check):
    extensions = {**EXTENSIONS, "pymdownx.smartsymbols": {}}
    (finding,) = check("Sent c/o the 42 of us.", extensions=extensions).findings
    assert finding.span.text == "42"


def spans_in_a_book(folder, pool, files, more=""):
    config = make_book(folder, files, more=more) / "mkdocs.yml"
    findings = json.loads(report.as_json(commands.inspect(config, CheckMode(pool))))["findings"]
    return [
        (
            each["line"],
            (folder / each["path"])
            .read_text()
            .split("\n")[each["line"] - 1][each["column"] - 1 : each["end_column"] - 1],
        )
        for each in findings
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("```text\n[a](gone.md)\n```\n\n`(gone.md)` [a](gone.md)", (5, "gone.md")),
        ("<!-- [a]: gone.md -->\n\n[a]\n\n[a]: gone.md", (5, "gone.md")),
        ("[a](b.md#here)\n\n[b](c.md#here)", (3, "c.md#here")),
        ('`"gone.png"`\n\n<img alt="" src="gone.png">', (3, "gone.png")),
        ("`draft.md`\n\n[a](draft.md)", (3, "draft.md")),
        ("`(#字)`\n\n[a](#字)", (3, "#字")),
    ],
)
def test_a_dead_link(tmp_path, pool, text, expected):
    files = {"docs/index.md": text, "docs/b.md": "# Here", "docs/c.md": "# There"}
    files["docs/draft.md"] = "# Draft"
    assert spans_in_a_book(tmp_path, pool, files, "exclude_docs: draft.md") == [expected]


def test_a_dead_entry_of_the_navigation(tmp_path, pool):
    nav = "# a.md\nnav:\n  - data.md\n  - a.md:\n      - a.md"
    assert spans_in_a_book(tmp_path, pool, {"docs/data.md": "# A"}, nav) == [(7, "a.md")]


def test_a_span_that_ends_in_an_escape_of_a_notebooks(tmp_path, pool):
    cell = {"cell_type": "markdown", "metadata": {}, "source": ["有 3万"]}
    notebook = json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4})
    assert spans_in_a_book(tmp_path, pool, {"docs/a.ipynb": notebook}) == [(1, r"3\u4e07")]
