"""Patterns for passes over HTML, which must step over tags and over what is verbatim."""

import re
from collections.abc import Callable

COMMENT = r"<!--(?:[^<-]++|<(?!!--)|-(?!->))*+-->"
ATTRIBUTES = r"""(?:"[^"]*"|'[^']*'|[^'"<>])*+"""  # between a tag's name and its >

CODE = ("pre", "code")
FOREIGN = ("script", "style", "svg", "math", "textarea")  # whose content is not HTML's text


def elements(*names: str, even_unclosed: bool = False) -> str:
    """A pattern for any of the named elements, from its start tag to its end tag."""
    patterns = []
    for name in names:
        content = rf"(?:[^<]++|<(?!/{name}\s*>))*+"
        end_tag = rf"(?:</{name}\s*>)"
        if even_unclosed:
            end_tag += "?"
        patterns.append(rf"<{name}\b{content}{end_tag}")
    return "|".join(patterns)


VERBATIM = elements(*CODE, *FOREIGN)
RAW_TEXT = elements("script", "style", "textarea")  # in which nothing is a tag


def tokenizer(**pieces: str) -> re.Pattern[str]:
    """Finds comments, tags, and `pieces`, which are patterns for what a pass takes whole.

    A piece is in the group of its name. A tag's name is in `tag`, and an end tag has `closes`.
    """
    groups = [f"(?P<{name}>{pattern})" for name, pattern in pieces.items()]
    tag = rf"<(?P<closes>/?)(?P<tag>[A-Za-z][\w-]*){ATTRIBUTES}>"
    return re.compile("|".join([COMMENT, *groups, tag]), re.DOTALL)


# What a browser takes as one piece. `tag` is the name in a start tag that is not verbatim text.
TOKEN = re.compile(
    rf"(?s)(?P<comment><!(?=--).*?--!?>)|<!--.*|{RAW_TEXT}"
    rf"|<(?P<tag>[A-Za-z][\w-]*+)(?P<attributes>{ATTRIBUTES})>"
)


def with_tags(html: str, name: str, rewrite: Callable[[str], str]) -> str:
    """`html` with each start tag of that name rewritten."""
    if f"<{name}" not in html:
        return html
    return TOKEN.sub(lambda token: rewrite(token[0]) if token["tag"] == name else token[0], html)


def without_comments(html: str) -> str:
    if "<!--" not in html:
        return html
    return TOKEN.sub(lambda token: "" if token["comment"] else token[0], html)
