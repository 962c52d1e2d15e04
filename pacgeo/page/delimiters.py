"""Where a formula begins and ends: wherever GitHub, Typora, KaTeX or MathJax would find one.

Dollars before prices stay dollars.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pacgeo.notation import marks, markup
from pacgeo.notation.numerals.chinese import HAN

MAX_LENGTH = 20_000
JOINT = "\ufff9"  # a line end within a formula, which Markdown must not take for one
VERBATIM = f"{markup.COMMENT}|{markup.elements(*markup.CODE, *markup.FOREIGN, even_unclosed=True)}"

_SHORT = 40  # characters of TeX that can stay in the line
_REACH = 200  # characters in which a line's start or end is looked for
_MANY = f"{{1,{MAX_LENGTH}}}"
_TEXT = r"\\(?:text[a-z]*|mbox)\{(?:[^{}$]|\$[^${}]*\$)*\}"
# \x02 opens what Markdown has set aside, such as inline code, and no formula spans that.
_DISPLAY = (
    rf"\$\$(?P<dollars>(?:\\.|[^\\$\x02]|\$(?!\$)){_MANY}+)\$\$(?!\$)"
    rf"|\\\[(?P<square>(?:\\[^\[\]]|[^\\\x02]){_MANY}+)\\\](?= *$)"
    r"|(?P<bare>\\begin\{(?P<name>[a-z]+\*?)\}"
    rf"(?:[^\x02$\\]++|\\(?!(?:begin|end)\{{(?P=name)\}}).){_MANY}+\\end\{{(?P=name)\}})"
    r"(?= *(?:<br ?/?> *)*$)"
)
_FORMULA = re.compile(
    rf"(?ms){_DISPLAY}|\$(?P<dollar>(?:{_TEXT}|\\.|[^\\$\x02]){_MANY}+)\$"
    r"|\\\((?P<round>(?:\\[^()]|[^\\\x02])++)\\\)|(?P<reference>\\(?:eq)?ref\{[^{}]+\})"
)
_DISPLAY_OR_OTHER = re.compile(
    rf"(?ms){_DISPLAY}|\\.|{VERBATIM}|(?P<ticks>`++)[^\n]+?(?<!`)(?P=ticks)(?!`)"
    r"|\$(?![\s$])(?:\\[^\n]|[^\\$\n])*+(?<!\s)\$"
)
_MARGIN = re.compile(r"[> ]*+(?:(?:[-+*:]|[0-9]+\.) +)?")  # of a line in a quotation or a list
_PROSE = re.compile(rf"(?m)^[> ]*(?:#+ |[{HAN}]|(?:[A-Za-z]{{2,}},? ){{3}})")
_AMOUNT = rf"[{marks.OPEN}]?[0-9]"
_COMMAND = re.compile(r"\\[A-Za-z]")
_WORDS = re.compile(
    rf"[{HAN}]|[A-Za-z]{{3}}"  # a word
    rf"|^ ?{_AMOUNT}[^_^=]*$"  # an amount, and no script or equation
    r"|^[^_^=(]*[A-Za-z]{2}[^_^=(]*$"  # a short word, and nothing that maths has
)
# Two dollars that are no formula's, by what stands just before, between and just after them.
_OTHER_DOLLARS = re.compile(
    rf"(?s).?\0 ?{_AMOUNT}.*\0{_AMOUNT}"  # $5-$10
    rf"|[0-9{marks.CLOSE}]\0[-–/~]{_AMOUNT}"  # 5$-10$
    r"|[(（]\0[)）][^\0\n]"  # Cost ($), price ($)
    r"|.?\0[A-Z_]{3,}[:/]\0[A-Z]"  # $PATH:$HOME
)


_OPENING_OR_CODE = re.compile(r"(?P<code>`[^`\n]*`|\\\$)|\$\$?|\\[(\[]|\\begin\{")


class Found(NamedTuple):
    wrapped: str  # the TeX, in \(…\) or \[…\]
    end: int


def formula_at(text: str, start: int) -> Found | None:
    """The formula whose opening delimiter is at `start`, if there is one."""
    match = _FORMULA.match(text, start)
    if match is None or (match["dollar"] and not _is_maths(match)):
        return None
    tex = match[match.lastgroup or 0].replace(JOINT, "\n")
    if "<code>" in tex or "<!--" in tex:  # in which the closing dollar then stands
        return None
    if match["square"] or match["bare"]:
        if not _opens_line(match):
            return None  # \[1\] in a sentence is an escaped bracket
        is_displayed = True
    elif match["dollars"]:  # in which some dialects write all maths: "where $$n$$ is"
        is_displayed = (_opens_line(match) and _ends_line(match)) or _is_weighty(tex)
    else:
        is_displayed = False
    return Found(rf"\[{tex}\]" if is_displayed else rf"\({tex}\)", match.end())


def _opens_line(match: re.Match[str]) -> bool:
    before = match.string[max(0, match.start() - _REACH) : match.start()]
    return not before.rpartition("\n")[2].strip(" ")


def _ends_line(match: re.Match[str]) -> bool:
    return bool(re.match(r" *(?:\n|$)", match.string[match.end() : match.end() + _REACH]))


def _is_weighty(tex: str) -> bool:
    """Whether it is too much for a line of prose. A run of digits counts as one character."""
    is_long = len(re.sub("[0-9]+", "0", tex)) > _SHORT
    return is_long or bool(re.search(r"\n|\\(?:tag|label)", tex))


def _is_maths(match: re.Match[str]) -> bool:
    """Whether two single dollars hold a formula."""
    tex, text = match["dollar"], match.string
    before, after = text[match.start() - 1 : match.start()], text[match.end() : match.end() + 2]
    has_a_command = bool(_COMMAND.search(tex))
    if not has_a_command and _OTHER_DOLLARS.match(f"{before}\0{tex}\0{after}"):
        return False
    if tex == tex.strip():
        return True
    # With a space inside a dollar, it is maths only if it looks so.
    if not tex[0].isspace() and re.match(rf"[A-Za-z\\]|{_AMOUNT}", after):
        return False  # the second dollar opens a formula or a price
    has_a_letter = bool(re.search("[A-Za-z]", tex))
    return has_a_command or (has_a_letter and not _WORDS.search(tex))


def extents(text: str) -> Iterator[tuple[int, int]]:
    """Where the formulas of some Markdown begin and end."""
    position = 0
    while opening := _OPENING_OR_CODE.search(text, position):
        position = opening.end()
        if not opening["code"] and (found := formula_at(text, opening.start())):
            written = text[opening.start() : found.end]
            if not re.search(r"\n[> ]*\n", written) or written.startswith(("$$\n", "\\begin")):
                position = found.end
                yield opening.start(), found.end


def joined(text: str) -> str:
    """Markdown with each displayed formula on one line, lest a line of it start a list."""
    return "".join(_joined_parts(text))


def _joined_parts(text: str) -> Iterator[str]:
    position = done = 0
    while match := _DISPLAY_OR_OTHER.search(text, position):
        start, position = match.span()
        if not (match["dollars"] or match["square"] or match["bare"]) or "\n" not in match[0]:
            continue
        margin = _MARGIN.match(text, text.rfind("\n", 0, start) + 1, start)
        if margin and _is_whole(match, opens_line=margin.end() == start):
            quotes, indent = margin[0].count(">"), len(margin[0].rpartition(">")[2])
            yield text[done:start]
            # Each line's margin goes with the line end, but no more of it than the first line has.
            yield re.sub(rf"\n(?: *>){{0,{quotes}}} {{0,{indent}}}", JOINT, match[0])
            done = position
        else:
            position = start + 2
    yield text[done:]


def _is_whole(match: re.Match[str], *, opens_line: bool) -> bool:
    """Whether this is one formula, and not the text from an unclosed one to the next."""
    if not re.search(r"\n[> ]*\n", match[0]):
        return opens_line or bool(match["dollars"])
    after = match.string[match.end() : match.end() + _REACH]
    if re.search(r"\n[> ]*\n[> ]*\$\$$", match[0]) and re.match(r" *\n[> ]*[^\s>]", after):
        return False  # these dollars open the next
    return opens_line and _ends_line(match) and not _PROSE.search(match[0])
