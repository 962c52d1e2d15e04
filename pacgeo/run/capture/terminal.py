"""Printed text as it stands on the screen in the end: without colour codes or rewritten lines."""

import re

_ERASE_REST, _ERASE_LINE = ("\x1b[K", "\x1b[0K"), "\x1b[2K"
_CONTROL = re.compile(
    r"([\r\b]"
    r"|\x1b\[[0-?]*[ -/]*[@-~]"  # a colour, or a move of the cursor
    r"|\x1b\][^\a\x1b]*(?:\a|\x1b\\)"  # a link's address, or a window's title
    r"|\x1b[()][0-9A-B])"  # a character set, as `tput sgr0` chooses
)


def as_displayed(printed: str) -> str:
    r"""After `\r`, text overwrites its line from the start. So `\r\n` is a plain line end."""
    if not any(control in printed for control in "\r\b\x1b"):
        return printed
    return "\n".join(map(_line_as_displayed, printed.split("\n")))


def _line_as_displayed(printed: str) -> str:
    line: list[str] = []
    cursor = 0
    for part in _CONTROL.split(printed):
        if part == "\r":
            cursor = 0
        elif part == "\b":
            if cursor:
                cursor -= 1
                del line[cursor]
        elif part in _ERASE_REST:
            del line[cursor:]
        elif part == _ERASE_LINE:
            line, cursor = [], 0
        elif not _CONTROL.fullmatch(part):
            line[cursor : cursor + len(part)] = part
            cursor += len(part)
    return "".join(line)
