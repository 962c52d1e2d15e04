"""MyST's commonest forms, rewritten as ours: asides, maths, and the targets of references."""

import re
from collections.abc import Iterator

from pacgeo.page import foreign
from pacgeo.page.fences import Fence
from pacgeo.page.findings import Fix
from pacgeo.page.source.spans import Span

DOES = " (--suggest --fix does)"

_OPENING = re.compile(r"[`~]+ *\{(?P<name>[a-z]+)\} *(?P<title>.*?) *")
_OPTION = re.compile(r":(?P<key>[\w-]+): *(?P<value>.*?) *|(?P<yaml>---)")
_LABEL = r"[\w:.-]+"
_TARGET = re.compile(r"(?P<line>\((?P<name>[\w:-]+)\)=)\n+#+ [^\n{}]*[^\s{}#](?= *\n)")
_ROLES = {
    rf"(?:\{{eq\}}|:eq(?:ref)?:)`({_LABEL})`": r"\\eqref{\1}",
    r"(?:\{math\}|:math:)`([^`$\n]+)`": r"$\1$",
}


def of_fence(fence: Fence) -> Fix | None:
    """The fix for a `{math}` or an aside.

    It goes line by line, since a notebook's lines do not follow each other in its file.
    """
    opening = _OPENING.fullmatch(fence.header)
    if not (opening and fence.closed):
        return None
    _, *body, closing = _lines(fence)
    options = {}
    while body and (option := _OPTION.fullmatch(body[0].text)):
        options[option["key"], option["value"]] = body.pop(0)
    name, title = opening["name"], opening["title"]
    if name == "math" and not title:
        return _display(fence, options, closing)
    if re.fullmatch(foreign.ASIDES, name) and not options and '"' not in title:
        return _aside(fence, name, title, body, closing)
    return None


def in_prose(start: Span) -> Fix | None:
    """The fix for the role, or the target of a heading, that begins at `start`."""
    if target := _TARGET.match(start.source.text, start.start):
        name = Fix(start.source.span(target.end()), f" {{#{target['name']}}}")
        return Fix(Span(start.source, *target.span("line")), "", (name,), is_suggested=True)
    for pattern, ours in _ROLES.items():
        if role := re.compile(pattern).match(start.source.text, start.start):
            return Fix(Span(start.source, *role.span()), role.expand(ours), is_suggested=True)
    return None


def _display(fence: Fence, options: dict[tuple[str, str], Span], closing: Span) -> Fix | None:
    if not all(key == "label" and re.fullmatch(_LABEL, value) for key, value in options):
        return None
    labels = [Fix(line, rf"\label{{{value}}}") for (_, value), line in options.items()]
    return Fix(fence.opening, "$$", (*labels, Fix(closing, "$$")), is_suggested=True)


def _aside(fence: Fence, name: str, title: str, body: list[Span], closing: Span) -> Fix | None:
    if not _can_be_indented(fence):
        return None
    if name == "admonition":
        opening = f'!!! note "{title}"'
    elif title:  # which to MyST is the first line of the body
        return None
    else:
        opening = f"!!! {name}"
    indents = [Fix(line.source.span(line.start), " " * 4) for line in body if line.text.strip()]
    return Fix(fence.opening, opening, (*indents, Fix(closing, "")), is_suggested=True)


def _can_be_indented(fence: Fence) -> bool:
    """Whether an aside in the fence's place would be read as one, and would end where it ends."""
    indent = fence.prefix.rpartition("> ")[2].expandtabs(4)
    if len(indent) % 4:  # as in a list of MyST's, where Markdown wants four spaces
        return False
    indented_text = re.compile(rf"[> \t\n]*\n{re.escape(fence.prefix)}(?: {{4}}|\t) *\S")
    return not indented_text.match(fence.span.source.text, fence.span.end)


def _lines(fence: Fence) -> Iterator[Span]:
    """A fence's lines, without its prefix."""
    start = fence.span.start
    for line in fence.span.text.split("\n"):
        yield Span(fence.span.source, start + min(len(fence.prefix), len(line)), start + len(line))
        start += len(line) + 1
