"""Links whose text is a label, such as `[Figure 2](#box)` or `[(3)](#area)`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import unquote

from pacgeo.notation.marks import LINK_END
from pacgeo.notation.numerals.numerals import narrow
from pacgeo.page.findings import Finding
from pacgeo.page.labels import (
    EMPHASIS,
    EQUATION,
    GAP,
    LABEL,
    NUMBER,
    Caption,
    Label,
    Labelled,
    kind,
)
from pacgeo.page.scan import Page
from pacgeo.page.source.spans import Span

# A file's name may hold spaces and paired brackets. The link's title is no part of it.
_TARGET = r"""(?P<target>(?![\s=])(?:(?! +["')])[^()<>\n]|\([^()\n]*\))+)"""
_NAME = r"(?=\s?\[(?P<reference>[^\[\]]+)\])"  # only looked at: it may be the next link's text
# `(page.md#id)`, `[name]`, or neither: then the link's text is the name of its definition.
_ADDRESS = rf"(?:\(\s*<?{_TARGET}|{_NAME}|(?![(:]))"
_TITLE = r" ?[(（][^()（）\[\]\n]+[)）]"  # as in Theorem 2 (Hoeffding)
_SEQUEL = r"(?:[:：]|\. )[^\[\]]+"  # as in Theorem 2: Hoeffding
_TO_A_HEAD = rf"{LABEL}(?:{_TITLE})?(?:{_SEQUEL}|[.:])?"
_EQUATION_WORD = rf"{EMPHASIS}(?P<word>(?i:Equation|Eq\.)|公?式|){GAP}"
_TO_AN_EQUATION = rf"{_EQUATION_WORD}[(（]{NUMBER}[)）]"
_TO_A_TAG = rf"{_EQUATION_WORD}[(（](?P<number>[A-Z]|(?P<count>[0-9]+)(?:\.[0-9]+)*[a-z'′])[)）]"
_LINKS = {
    text: re.compile(rf"(?<!!)\[(?P<text>{text}{EMPHASIS})\]{_ADDRESS}")
    for text in (_TO_A_HEAD, _TO_AN_EQUATION, _TO_A_TAG)
}


@dataclass(frozen=True)
class Reference(Label):
    path: str  # as written; empty for this page
    anchor: str
    is_lettered: bool  # as (B) and (2a) are, which may also stand for a part of a figure
    names_its_definition: bool  # as `[Figure 2][]` does, which a new number would break

    def compared_with(self, targets: Sequence[Caption | Labelled]) -> Iterator[Finding]:
        for target in targets:
            is_named = narrow(target.id) == narrow(self.anchor)
            if is_named and (target.word == EQUATION or not self.is_lettered):
                yield from self._compared_with(target)

    def _compared_with(self, target: Caption | Labelled) -> Iterator[Finding]:
        reason = f"this leads to {target.word} {target.due}"
        is_of_its_kind = self._may_name(target.word)
        if is_of_its_kind and not self.names_its_definition:
            yield from self.correction(target.due, reason)
        elif not is_of_its_kind or narrow(self.number.text) != target.due:
            said = f"{self.word or EQUATION} {self.number.text}"
            message = f"{reason}, but the text says {said}; correct the text, or the link"
            yield Finding(self.number, message, "stale")

    def _may_name(self, word: str) -> bool:
        """Whether the link's word fits a target that is labelled with `word`."""
        ours, theirs = kind(self.word), kind(word)
        is_translated = word.isascii() != self.word.isascii()
        return ours == theirs or (is_translated and EQUATION not in (ours, theirs))


def find(page: Page) -> Iterator[Reference]:
    """The links that reach the reader and lead to an anchor."""
    text = narrow(page.source.text)
    for form, pattern in _LINKS.items():
        for link in pattern.finditer(text):
            address, _, anchor = _target(link, page).partition("#")
            if anchor and _is_shown(link, page):
                yield Reference(
                    link["word"],
                    Span(page.source, *link.span("number")),
                    address.partition("?")[0],
                    unquote(anchor),
                    is_lettered=form == _TO_A_TAG,
                    names_its_definition=not (link["target"] or _defined(link, "reference", page)),
                )


def _target(link: re.Match[str], page: Page) -> str:
    if address := _written(link, "target", page) or _defined(link, "reference", page):
        return address
    if link.string.endswith("]", 0, link.start()):
        return ""  # this is the second half of `[text][name]`
    return _defined(link, "text", page)


def _defined(link: re.Match[str], group: str, page: Page) -> str:
    """The address of the definition that a part of the link names, if there is one."""
    name = " ".join(_written(link, group, page).lower().split())
    return page.dry_render.link_definitions.get(name, "")


def _written(link: re.Match[str], group: str, page: Page) -> str:
    """A part of the link as it was typed, since wide digits may name a file."""
    return page.source.text[link.start(group) : link.end(group)] if link[group] else ""


def _is_shown(link: re.Match[str], page: Page) -> bool:
    """Whether the link reaches the reader, and does not stand in code or a comment."""
    if link["count"]:
        return link.start("count") in page.dry_render.shown_digits
    # (B) has no digits for a dry render to follow, so the link is looked for by where it ends.
    closing_bracket = link.end("text")
    ends = (
        page.locate(passage, at, at + 1)
        for passage in page.passages
        for at, character in enumerate(passage.text)
        if character == LINK_END
    )
    return any(end.start == closing_bracket for end in ends)
