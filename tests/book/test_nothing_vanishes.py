"""Outside maths and ties, a page is published as plain Python-Markdown publishes it."""

import re

import markdown
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from support import REPOSITORY

from pacgeo.book import weave
from pacgeo.book.chapter import Address, Chapter
from pacgeo.check.checker import check_text
from pacgeo.check.settings import Settings
from pacgeo.page import dollars
from pacgeo.page.dry_render import EXTENSIONS

PLAIN = {name: options for name, options in EXTENSIONS.items() if name != dollars.__name__}
CODE = [
    *("`$x$`", "`$$x$$`", "`$`", "`$$`", "``$`x`$``", r"`\(x\)`", r"`\[x\]`", "`[3](=n)`", "`a`"),
    *("`$ a`", "`a $`", r"`\begin{align}`", r"`\end{align}`", "`$$\nx\n$$`", "`` ` ``", "`<b>`"),
    *("<code>$$</code>", "`[`", "`](=)`", "`甲\n乙`"),
]
WORDS = [
    *(
        "word",
        "*two words*",
        "**bold**",
        "字",
        "[link](https://example.org/a_b)",
        "$5 or $6",
        "a_b",
    ),
    *("<b>raw</b>", "<!-- $$ -->", "&amp;", r"\*", "[bracketed]", "(aside)", "a & b", "x[^n]"),
]
# Plain Markdown is given nothing in their place.
OURS = ["$x_1$", "$a*b*c$", "$`x`$", r"\(x\)", "$$x$$", "[3](=)", "$[3](=)$"]
BLOCKS = [
    *("a {}", "# a {}", "> a {}", "- a {}\n- a {}", "!!! note\n    a {}", "    a {}"),
    *("```text\n$$\na {}\n```", "a {}\na {}", '<div markdown="1">\na {}\n</div>'),
]


@st.composite
def pages(draw):
    """The page, and the same without its maths and ties."""
    ours, plain = ["[^n]: A note."], ["[^n]: A note."]
    for shape in draw(st.lists(st.sampled_from(BLOCKS), min_size=1, max_size=4)):
        pieces = [each for each in CODE + WORDS + OURS if "\n" not in each or shape == "a {}"]
        lines = [draw(st.lists(st.sampled_from(pieces), min_size=1, max_size=5)) for _ in range(2)]
        is_code = shape.startswith(("    ", "```"))
        kept = [[each if is_code or each not in OURS else "" for each in line] for line in lines]
        ours += ["Next.", shape.format(*(" and ".join(line) for line in lines))]
        plain += ["Next.", shape.format(*(" and ".join(line) for line in kept))]
    return "\n\n".join(ours), "\n\n".join(plain)


def rendered(text, extensions):
    return markdown.markdown(text, extensions=list(extensions), extension_configs=extensions)


def published(text):
    verdict = check_text(text, Settings(allow_untied=["*"]))
    html = rendered(weave.to_markdown(verdict), EXTENSIONS)
    return Chapter.of(Address("a.md", "a/", "a/index.html"), "", "en", {}, verdict, html).html


def code_and_words(html):
    page = BeautifulSoup(html, "html.parser")
    for each in page.select(".pg-math, [data-tie], .headerlink"):
        each.extract()
    code = [each.get_text() for each in page.select("code")]
    return code, page.get_text().split()


@given(pages())
def test_a_random_page(page):
    ours, plain = page
    assert code_and_words(published(ours)) == code_and_words(rendered(plain, PLAIN))


@pytest.mark.parametrize(
    "path",
    [path for path in sorted(REPOSITORY.glob("docs/manual/*.md")) if path.stem != "api"],
    ids=lambda path: path.stem,
)
def test_a_page_of_the_manual(path):
    """It shows maths and ties only as code. The API's page is all printed by a block."""
    text = re.sub(r"(?s)\A---\n.*?\n---\n", "", path.read_text("utf-8"))
    assert code_and_words(published(text)) == code_and_words(rendered(text, PLAIN))
