r"""The Markdown extension that finds maths, in place of pymdownx.arithmatex.

As under that one, a formula becomes an element of class `arithmatex` around `\(…\)` or `\[…\]`.
"""

import re
from collections.abc import Iterator
from html import escape, unescape
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.inlinepatterns import InlineProcessor
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString

from pacgeo.notation import markup
from pacgeo.page import delimiters
from pacgeo.page.fences import Fence

CLASS = "arithmatex"


def _fenced(tex: str, *_: Any, **__: Any) -> str:
    return rf'<div class="{CLASS}">\[{escape(tex, quote=False)}\]</div>'


FENCE = {"name": "math", "class": CLASS, "format": _fenced}  # for superfences


def is_formula(fence: Fence) -> bool:
    return fence.closed and fence.header.strip("`~ \t") == FENCE["name"]


def replace_arithmatex(extensions: list[Any], settings: dict[str, Any]) -> None:
    """Take the place of arithmatex, if the author lists it, and obey its choice on dollars."""
    extensions[:] = [name for name in extensions if name != "pymdownx.arithmatex"]
    syntax = settings.get("pymdownx.arithmatex", {}).get("inline_syntax", ["dollar"])
    settings[__name__] = {"single_dollars": "dollar" in syntax}
    settings["pymdownx.superfences"].setdefault("custom_fences", []).append(FENCE)


def makeExtension(**options: Any) -> Extension:
    return _Dollars(**options)


class _Dollars(Extension):
    def __init__(self, **options: Any) -> None:
        self.config = {"single_dollars": [True, "Whether $…$ is maths"]}
        super().__init__(**options)

    def extendMarkdown(self, md: Markdown) -> None:
        dollar = r"\$" if self.getConfig("single_dollars") else r"\$\$"
        # Escapes are matched too, so that the search steps over them.
        opener = rf"\\\\|\\\$|{dollar}|\\[(\[]|\\begin|\\(?:eq)?ref"
        join = _Join(md)
        formula = _Formula(f"{markup.COMMENT}|{markup.elements(*markup.CODE)}|{opener}", md)
        md.ESCAPED_CHARS = [*md.ESCAPED_CHARS, "$"]
        md.preprocessors.register(join, "pacgeo-join", 24)  # after fences, before HTML
        md.preprocessors.register(_InHtml(md, opener, join), "pacgeo-in-html", 19)
        md.inlinePatterns.register(_Ticked(r"(?<![\\`])\$`([^`$]+)`\$", md), "pacgeo-ticked", 191)
        md.inlinePatterns.register(formula, "pacgeo-formula", 189.95)  # after code
        md.treeprocessors.register(_StandAlone(md), "pacgeo-stand-alone", 19)  # after inlines
        md.postprocessors.register(_Unjoin(md), "pacgeo-unjoin", 1)


class _Join(Preprocessor):
    """Puts each displayed formula on one line, before Markdown looks for lists and headings."""

    fences = 0  # how much Markdown had set aside before it came to the HTML

    def run(self, lines: list[str]) -> list[str]:
        self.fences = len(self.md.htmlStash.rawHtmlBlocks)
        return delimiters.joined("\n".join(lines)).split("\n")


class _Unjoin(Postprocessor):
    """Restores the line ends of what was joined as a formula, and turned out to be code."""

    def run(self, text: str) -> str:
        return text.replace(delimiters.JOINT, "\n")


class _InHtml(Preprocessor):
    """Markdown sets a block of HTML aside unread, but MathJax would look into it."""

    def __init__(self, md: Markdown, opener: str, join: _Join) -> None:
        super().__init__(md)
        self._next = re.compile(rf"{delimiters.VERBATIM}|<[A-Za-z/][^<>]*>|(?P<opener>{opener})")
        self._join = join

    def run(self, lines: list[str]) -> list[str]:
        blocks, first = self.md.htmlStash.rawHtmlBlocks, self._join.fences
        for index, block in enumerate(blocks[first:], first):
            if isinstance(block, str) and CLASS not in block:
                blocks[index] = "".join(self._parts(block))
        return lines

    def _parts(self, html: str) -> Iterator[str]:
        position = done = 0
        while match := self._next.search(html, position):
            found = match["opener"] and delimiters.formula_at(html, match.start())
            position = match.end()
            if found and not re.search(r"</[a-z]|<br|<[a-z]+>", found.wrapped):
                yield html[done : match.start()]
                yield f'<span class="{CLASS}">{escape(unescape(found.wrapped), quote=False)}</span>'
                position = done = found.end
        yield html[done:]


class _Formula(InlineProcessor):
    def handleMatch(self, m: re.Match[str], data: str) -> Any:  # type: ignore[override]
        found = delimiters.formula_at(data, m.start())
        return (_element(found.wrapped), m.start(), found.end) if found else (None, None, None)


class _Ticked(InlineProcessor):
    """GitHub's $`x`$."""

    def handleMatch(self, m: re.Match[str], data: str) -> Any:  # type: ignore[override]
        if self._is_in_code(m.start(), data):
            return None, m.start(), m.start() + 1
        return _element(rf"\({m[1]}\)"), *m.span()

    def _is_in_code(self, offset: int, data: str) -> bool:
        """As in `$x$` and `$y$`, where two code spans only seem to hold such a formula."""
        code: Any = self.md.inlinePatterns["backtick"]
        position = 0
        while ticks := code.getCompiledRegExp().search(data, position, offset):
            span, _, end = code.handleMatch(ticks, data)
            if span is not None and end > offset:
                return True
            position = max(end or 0, ticks.end())
        return False


def _element(wrapped: str) -> Element:
    element = Element("span", {"class": CLASS})
    # The serializer leaves what looks like an entity alone, and `a &b;` is not one.
    element.text = AtomicString(wrapped.replace("&", "&amp;"))
    return element


class _StandAlone(Treeprocessor):
    """A displayed formula that has its lines to itself is a block, and parts its paragraph."""

    def run(self, root: Element) -> None:
        for parent in list(root.iter()):
            if parent.tag in ("li", "dd"):
                _make_blocks(parent)
            parent[:] = [part for child in parent for part in _parted(child)]


def _make_blocks(parent: Element) -> bool:
    """Turn the displayed formulas that have their lines to themselves into `div`s, if any."""
    children = list(parent)
    for index, child in enumerate(children):
        if child.get("class") == CLASS and (child.text or "").startswith(r"\["):
            before = (children[index - 1].tail or "") if index else f"\n{parent.text or ''}"
            ends_line = child is children[-1] or children[index + 1].tag == "br"
            after = (child.tail or "") + ("\n" if ends_line else "")
            if before.rstrip(" ").endswith("\n") and after.lstrip(" ").startswith("\n"):
                child.tag = "div"
    return any(child.tag == "div" for child in children)


def _parted(paragraph: Element) -> list[Element]:
    """A paragraph, cut at each displayed formula that stands alone in it."""
    if paragraph.tag != "p" or not _make_blocks(paragraph):
        return [paragraph]
    parts = [Element("p", paragraph.attrib)]
    parts[0].text = paragraph.text
    for child in paragraph:
        if child.tag == "div":
            parts += [child, Element("p")]
            parts[-1].text, child.tail = (child.tail or "").lstrip(), None
        elif child.tag == "br" and not len(parts[-1]) and not parts[-1].text:
            parts[-1].text = (child.tail or "").lstrip()
        else:
            parts[-1].append(child)
    return [part for part in parts if len(part) or (part.text or "").strip()]
