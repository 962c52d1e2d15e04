"""Fenced blocks: where they are, which ones run, and what is wrong with their headers."""

import difflib
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from pacgeo.page import foreign
from pacgeo.page.patches import fence_header
from pacgeo.page.source.spans import Source, Span

RUNNABLE = ("python", "py", "pycon")
HIDE = "markdown-exec: hide"  # a line with these words runs, and is never published

# Code is shown on the page, merely not shown, or hidden on purpose.
Visibility = Literal["shown", "unshown", "hidden"]

_YES, _NO = ("on", "yes", "true", "1"), ("off", "no", "false", "0", "")
# Each option has a pattern for its values, and advice for one that does not match.
_SWITCH = ("(?i)" + "|".join(_YES + _NO), '"on" or "off"')
_ANYTHING = (".*", "")
_SOURCES = "above|below|block|material-block|tabbed-left|tabbed-right|console"
_DISPLAY_OPTIONS = {
    "exec": _SWITCH,
    "title": _ANYTHING,
    "title_mode": ("text|html", '"text" or "html"'),
    "linenums": (r"\d+(?: +\d+){0,2}", "a first line number"),
    "hl_lines": (r"\d+(?:-\d+)?(?: +\d+(?:-\d+)?)*", 'lines such as "1 3-5"'),
}
_RUN_OPTIONS = _DISPLAY_OPTIONS | {
    "html": _SWITCH,
    "updatetoc": _SWITCH,
    "source": (f"{_SOURCES}|", _SOURCES.replace("|", ", ")),
    "result": (r"[\w#.+-]*", "the name of a language"),
    "tabs": (r".+\|.+", 'two titles, as in "Source|Result"'),
    "width": (r"[0-9]{1,4}", "a number of columns"),
    "returncode": ("0", '"0", as a block must not fail'),
    **dict.fromkeys(["id", "idprefix", "session", "workdir"], _ANYTHING),
}
RUN_ONLY_OPTIONS = _RUN_OPTIONS.keys() - _DISPLAY_OPTIONS.keys()
_PROMPTS = (">>> ", "... ")
_OPENING = re.compile(r"([> \t]*)(`{3,}+(?!.*`)|~{3,}+(?!.*~~))(.*)")
# A fence with the wrong ticks, or on the line of a list's marker.
_LOOK_ALIKE = re.compile(
    r"([> \t]*)((?:[-*+] +|\d+\. +|[\u3000\u00a0]\s*)?[`｀·'‘’~～]{2,}+)"
    r"( *(?:python|py|pycon)\b[^`]*exec[^`]*)"
)


@dataclass(frozen=True)
class Fence:
    """A fenced block."""

    span: Span  # whole lines
    prefix: str  # the indentation and quote marks of each line
    header: str
    language: str
    code: str
    options: dict[str, str]
    closed: bool
    fault: str | None

    @property
    def runs(self) -> bool:
        return _runs(self.options)

    @property
    def prints_html(self) -> bool:
        return self.options.get("html", "").lower() in _YES

    @property
    def visibility(self) -> Visibility:
        return "shown" if self.options.get("source") else "unshown"

    @property
    def opening(self) -> Span:
        """Where its header is written."""
        return self.span.source.span(self.span.start + len(self.prefix), len(self.header))

    @property
    def first_line(self) -> int:
        """The line of the page's text on which its code begins."""
        return self.span.source.line_at(self.span.start) + 1

    @property
    def last_line(self) -> int:
        return self.first_line + self.code.count("\n")

    @cached_property
    def python(self) -> str:
        """`code` as it runs, line for line. Of a console session, only what follows a prompt."""
        if self.language != "pycon":
            return self.code
        lines = self.code.split("\n")
        return "\n".join(line[4:] if line.startswith(_PROMPTS) else "" for line in lines)

    @property
    def shown(self) -> str:
        """`code` as it is published. A session loses the output that was typed into it."""
        if self.language != "pycon":
            return self.code
        return "\n".join(line for line in self.code.split("\n") if line.startswith(_PROMPTS))

    def code_at(self, line: int, column: int = 0) -> Span:
        """The rest of a line of `python`. Both count from 0."""
        written, code = self.span.text.split("\n"), self.python.split("\n")
        line = max(0, min(line, len(code) - 1))
        end = self.span.start + len("\n".join(written[: line + 2]))
        return Span(self.span.source, end - len(code[line][column:]), end)

    def holding(self, code: str) -> str:
        """This fence as Markdown, with one other line of code in it."""
        ticks = re.findall("`+|~+", self.header)[0]
        return "\n".join(self.prefix + line for line in (self.header, code, ticks))


def without_hidden_lines(code: str) -> str:
    return "\n".join(line for line in code.split("\n") if HIDE not in line)


def find(source: Source, start: int = 0) -> list[Fence]:
    fences = []
    lines = source.text[start:].split("\n")
    index = 0
    while index < len(lines):
        count = 1
        if opening := _OPENING.fullmatch(lines[index]) or _LOOK_ALIKE.fullmatch(lines[index]):
            fence, count = _read(lines, index, source.span(start), opening)
            fences.append(fence)
        start += sum(len(line) + 1 for line in lines[index : index + count])
        index += count
    return fences


def _read(lines: list[str], first: int, at: Span, opening: re.Match[str]) -> tuple[Fence, int]:
    """The fence that opens at `lines[first]`, and how many lines it takes."""
    prefix, ticks, info = opening.groups()
    genuine = opening.re is _OPENING
    closing = re.escape(ticks) if genuine else r"\s*[`｀·'‘’~～]{2,}"
    body: list[str] = []
    closed = False
    for index in range(first + 1, len(lines)):
        line = _inside(lines[index], prefix)
        if line is None or re.match(rf"{closing} ?[A-Za-z{{]", line):
            break  # its container ends, or another fence opens
        if closed := bool(re.fullmatch(closing + r"[ \t]*", line)):
            break
        body.append(line)
    language, options, fault = _header(ticks + info)
    if not genuine:
        fault = "this is almost a fence; begin its own line with three ASCII backticks (```)"
    elif not closed:
        fault = f"this fence is never closed; end it with {ticks}, indented alike"
    elif language == "pycon" and _runs(options) and not any(x.startswith(">>> ") for x in body):
        fault = fault or "no line of this session begins with >>>, so none would run; write python"
    count = len(body) + (2 if closed else 1)
    span = at.source.span(at.start, len("\n".join(lines[first : first + count])))
    code = "\n".join(body)
    return Fence(span, prefix, ticks + info, language, code, options, closed, fault), count


def _runs(options: dict[str, str]) -> bool:
    return options.get("exec", "").lower() in _YES


def _inside(line: str, prefix: str) -> str | None:
    """The line without the fence's prefix; None if it has left the fence's container."""
    if line.startswith(prefix):
        return line[len(prefix) :]
    if not line.strip("> \t"):
        return ""
    line, prefix = line.expandtabs(4), prefix.expandtabs(4)
    return line[len(prefix) :] if line.startswith(prefix) else None


def _header(header: str) -> tuple[str, dict[str, str], str | None]:
    """A header's language and options, as superfences reads them, and its fault if it has one."""
    if complaint := foreign.of_fence(header):
        return "", {}, complaint
    if (read := fence_header.read(header)) is None:
        curly = re.search("[“”‘’＝＂]", header)
        cause = f"{curly[0]} is not ASCII" if curly else "its options cannot be read"
        return "", {}, f'this fence is not recognised, as {cause}; write options like exec="on"'
    language, options = read
    return language or "", options, _fault(language, options, braces=header.rstrip().endswith("}"))


def _fault(language: str | None, options: dict[str, str], *, braces: bool) -> str | None:
    """What is wrong with a header. In `braces`, an unknown option may be an HTML attribute."""
    runs = _runs(options)
    if runs and language not in RUNNABLE:
        return f"a block in {language or 'no language'!r} cannot run; only python blocks do"
    if "exec" in options and language not in RUNNABLE:
        return "only python blocks take exec=; remove the option"
    if "interactive" in options:
        return "pacgeo does not echo a session's values; remove interactive=, and print them"
    known = _RUN_OPTIONS if "exec" in options else _DISPLAY_OPTIONS
    # An unknown option comes first, since a misspelt exec= makes the others wrong too.
    for key, value in sorted(options.items(), key=lambda option: option[0] in _RUN_OPTIONS):
        if key in known:
            pattern, advice = known[key]
            if not re.fullmatch(pattern, value):
                return f'{key}="{value}" is not a value of this option; use {advice}'
        elif key in _RUN_OPTIONS:
            if not (braces and key == "id"):
                return f'{key}= needs exec="on"; add that, or remove the option'
        elif close := difflib.get_close_matches(key.lower(), _RUN_OPTIONS, 1, 0.7):
            return f"{key}= is not an option of a fence; write {close[0]}="
        elif runs or not braces:
            return f"{key}= is not an option of a fence; remove it"
    return None
