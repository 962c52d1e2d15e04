"""The lists that are published are those that markdown-it-py reads."""

import itertools
import random

import markdown
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from support import fixed, page

from pacgeo.page import lists
from pacgeo.page.dry_render import EXTENSIONS


def published(text):
    options = {"extensions": list(EXTENSIONS), "extension_configs": EXTENSIONS}
    return markdown.markdown(lists.normalised_text(text), **options)


def outline(html):
    """Each word, with the lists around it: their kind, their first number, and which item."""
    soup, numbers = BeautifulSoup(html, "html.parser"), {}
    for number, item in enumerate(soup.select("li, ul, ol")):
        numbers[id(item)] = (item.name, item.get("start", "1"), number)
    return [
        (word, [numbers[id(each)] for each in text.find_parents(["li", "ul", "ol"])])
        for text in soup.strings
        for word in text.split()
    ]


def random_page(seed):
    draw, words = random.Random(seed), (f"w{n}" for n in itertools.count())

    def blocks(depth):
        lines = [next(words)]
        for _ in range(draw.randrange(3) if depth else draw.randrange(2)):
            kind = draw.choice([items, items, items, paragraph, fence, quote] if depth else [fence])
            lines += [""] * (kind is paragraph or draw.random() < 0.5) + kind(depth - 1)
        return lines

    def items(depth):
        marker, lines = draw.choice(["-", "*", "+", "1.", "1)", "10."]), []
        lines += [""] * (marker == "10.")  # which cannot interrupt a paragraph
        gap, loose = draw.choice(" " * 3 + "_").replace("_", "  "), draw.random() < 0.3
        for _ in range(draw.randint(1, 3)):
            first, *others = blocks(depth)
            margin = " " * draw.choice([len(marker + gap), max(4, len(marker + gap))])
            lines += [marker + gap + first, *(margin + each for each in others), *[""] * loose]
        return lines

    def paragraph(_):
        return [next(words), next(words)]

    def fence(_):
        return ["```", f"- {next(words)}", "```"]

    def quote(depth):
        return [f"> {each}" for each in blocks(depth)] + [""]

    return "\n".join(each.rstrip() for each in blocks(3)) + "\n"


def test_on_random_pages():
    for seed in range(300):
        text = random_page(seed)
        assert outline(published(text)) == outline(MarkdownIt().render(text)), text


@pytest.mark.parametrize(
    "text",
    [
        "$$\na\n- b\n+ c\n$$",
        "It is $a\n+ b$ in all.",
        "---\ntags:\n- a\n  - b\n---\nText.",
        "```text\na\n- b\n  - c\n```",
        "- a\n\n    !!! note\n\n        Body.\n\n        - b\n            - c\n\n- d",
        '=== "A"\n\n    1. a\n\n        More.\n\n    2. b',
        "A[^n].\n\n[^n]: A note.\n\n    - a\n    - b",
    ],
)
def test_what_needs_no_change_gets_none(text):
    assert lists.normalised_text(text) == text


def test_a_list_in_an_aside():
    assert "<li>b</li>" in published("!!! note\n    Take:\n    - a\n      - b")


def test_a_finding_and_its_fix_keep_their_places(check):
    text = 'Take:\n- a\n  - [3](=n) cups, or 7\n  ```python exec="on"\n  n = 4\n  ```'
    verdict = check(text)
    assert [(each.line, each.column) for each in verdict.findings] == [(3, 5), (3, 22)]
    assert fixed(verdict) == page(text.replace("[3]", "[4]"))
