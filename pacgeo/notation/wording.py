"""A tie's text as the words that the reader gets, and words as Markdown that stays text."""

import html
import re

MAX_LENGTH = 1000

# Emphasis around the whole, then perhaps code or TeX's text, within which nothing is markup.
_LAYOUT = re.compile(
    r"(?s)\s*(?P<emphasis>[*_]{0,3})"
    r"(?:(?P<ticks>`+)(?P<code>.+?)(?P=ticks)"
    r"|(?P<dollar>\$?)\\(?:text\w*|mathrm)\{(?P<tex>[^{}]*)\}(?P=dollar)|(?P<prose>.*?))"
    r"(?<!\\)(?P=emphasis)\s*|(?P<rest>.*)"
)
_MARKUP = re.compile(r"\\([\\`*_{}\[\]()>#+.!|$-])|(\*+)(?=\S)([^*\\]+)(?<=\S)\2|&#?\w+;")
_ESCAPED = re.compile(r"[\\`*\[\]{}]|(?<![^\W_])_|_(?![^\W_])")
# Markdown has no backslash for these, or its extensions give them a meaning.
_ENCODED = re.compile(r"[<>$|~^【】［］]|&(?=#?\w+;)|(?<==)=|(?<=\+)\+|:(?=[\w+-]+:)")


def read(text: str) -> str:
    kind, start, end = _words(text)
    words = text[start:end]
    if kind != "code":
        words = _MARKUP.sub(lambda part: part[1] or part[3] or html.unescape(part[0]), words)
    return " ".join(words.split())


def respell(text: str, value: str, *, tex: bool) -> str | None:
    """`value` laid out like `text`; None if it would not read back as itself."""
    kind, start, end = _words(text)
    words = value = " ".join(value.split())
    if tex or kind == "tex":
        if not re.fullmatch(r"(?:[^\W_]|[ .,:;()+/-])+", value):
            return None
        words = value if kind == "tex" else rf"\text{{{value}}}"
    elif kind != "code":
        words = _ESCAPED.sub(r"\\\g<0>", _ENCODED.sub(_entity, value))
    elif re.search(r"[`\[\]|]", value):
        return None
    new = text[:start] + words + text[end:]
    return (
        new if 0 < len(new) <= MAX_LENGTH and value.isprintable() and read(new) == value else None
    )


def _words(text: str) -> tuple[str, int, int]:
    layout = _LAYOUT.fullmatch(text)
    assert layout  # its last choice takes anything
    kind = next(name for name in ("code", "tex", "prose", "rest") if layout[name] is not None)
    return kind, *layout.span(kind)


def _entity(char: re.Match[str]) -> str:
    return html.escape(char[0]) if char[0] in "<>&" else f"&#{ord(char[0])};"
