"""A cell's `text/latex` output, which Jupyter takes for text with maths in it."""

import re
from collections.abc import Iterator
from html import escape

from pacgeo.notation.numerals.chinese import HAN
from pacgeo.page import delimiters

_IN_DOLLARS = re.compile(r"(\$\$?)([^$]+)\1")
_OPENING = re.compile(
    r"(?s)\\\[(?P<square>.*?)(?<!\\)\\\]"
    r"|(?P<environment>\\begin\{(?P<name>[a-zA-Z]+\*?)\})"
    r"|(?P<escaped>\\\$)"
    r"|\$|\\\(|\\(?:eq)?ref\{"  # $, \( or \ref{, which are read as in Markdown
)
_DELIMITER = re.compile(r"(?<!\\)(?:\$|\\[(\[])")
_COMMAND_OR_GROUP = re.compile(r"(?s)\\begin(\{[^{}]*\}).*?\\end\1|\\[A-Za-z]+|\{[^{}]*\}")
# Prose, and no product of symbols: two words in a row, one long word, or a Chinese character.
_WORDS = re.compile(rf"[A-Za-z]{{2}}[,:]? [A-Za-z]{{2}}|[A-Za-z]{{4}}[:\s]|[{HAN}]")


def as_html(latex: str) -> str:
    """The output with its maths marked. A formula that stands alone is always displayed."""
    latex = latex.strip()
    if whole := _IN_DOLLARS.fullmatch(latex):
        return _marked(rf"\[{whole[2]}\]")
    if _is_bare_formula(latex):
        return _marked(rf"\[{latex}\]")
    found = delimiters.formula_at(latex, 0)
    if found and found.end == len(latex):
        return _marked(rf"\[{found.wrapped[2:-2]}\]")
    return f"<div>{''.join(_parts(latex))}</div>"


def _is_bare_formula(latex: str) -> bool:
    """Whether it is a formula with neither delimiters nor words, as `x^2` is."""
    outside = _COMMAND_OR_GROUP.sub("#", latex)
    if _DELIMITER.search(outside) or _WORDS.search(outside):
        return False
    return any(sign in latex for sign in "\\^_=")


def _parts(latex: str) -> Iterator[str]:
    position = 0
    while opening := _OPENING.search(latex, position):
        yield escape(latex[position : opening.start()], quote=False)
        if found := _formula(opening):
            yield _marked(found.wrapped)
            position = found.end
        else:
            yield "$" if opening["escaped"] else escape(opening[0], quote=False)
            position = opening.end()
    yield escape(latex[position:], quote=False)


def _formula(opening: re.Match[str]) -> delimiters.Found | None:
    """The formula that opens here. Unlike Markdown's, a displayed one may share its lines."""
    latex, start = opening.string, opening.start()
    if opening["square"]:
        return delimiters.Found(opening[0], opening.end())
    if opening["environment"]:
        end = _end_of_environment(opening["name"], latex, start)
        return delimiters.Found(rf"\[{latex[start:end]}\]", end)
    return delimiters.formula_at(latex, start)


def _end_of_environment(name: str, latex: str, start: int) -> int:
    """The offset past its `\\end`. An unclosed one takes the rest, and fails to be typeset."""
    depth = 0
    for edge in re.compile(rf"\\(begin|end)\{{{re.escape(name)}\}}").finditer(latex, start):
        depth += 1 if edge[1] == "begin" else -1
        if depth == 0:
            return edge.end()
    return len(latex)


def _marked(wrapped: str) -> str:
    tag = "div" if wrapped.startswith(r"\[") else "span"
    return f'<{tag} class="arithmatex">{escape(wrapped, quote=False)}</{tag}>'
