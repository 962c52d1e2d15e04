"""Offsets, written into a page's text in forms that Markdown carries through to its HTML.

A run of digits is swapped for a longer one that spells its offset. Being digits still, a list's
marker or a link's target parses as it did. A run of words is followed by a *post*: letters that
hold the offset of its end.
"""

import re
from collections.abc import Iterator

from pacgeo.page.source.spans import Edit, apply_edits

_SWAP = "90417"
_POST = "\ua66e"  # a letter that has no case, and that no real text uses
_SIGNPOST = re.compile(f"{_POST}(?P<post>[0-9]{{7}}){_POST}|{_SWAP}(?P<swap>[0-9]{{7}})")
_DIGITS = re.compile("[0-9０-９]+")

_DEFINITION = r"^[> \t]*+\[[^\[\]\n]+\]:"
_ENTITY = r"&#?\w{1,30};"
_DIGITS_OR_SYNTAX = re.compile(
    rf"(?m)(?P<run>{_DIGITS.pattern})|</?[hH][1-6]\b|{_ENTITY}|-8<-|{_DEFINITION}"
    r"""|\bmarkdown=["']?[01]\b"""
    r"|(?:\[(?=\^)|(?<=\])\[)(?P<label>[^\[\]\n]+)\]"
)
# Words that Markdown or a common extension knows by their spelling, and a post would spoil.
_KEYWORDS = {
    "fence or block, with its options": r"^[> \t]*+(?:///|```|~~~).*(?:\n[> \t]* {4}[\w-]+:.*)*",
    "tag": r"</?[A-Za-z][\w-]*",
    "attribute": r"""\b(?:href|src|alt|fence)=|\bmarkdown\b(?:=\S+)?|\b(?:class|id)=["']?[\w:-]*""",
    "address": r"\b(?:https?|ftp|mailto):",
    "TeX that bears on a formula's ends": r"\\(?:begin|end)\{[^{}]*\}|\\(?:text[a-z]*|mbox)\b"
    r"|\\(?:eq)?ref\b|\$[A-Z_]{3,}",
    "emoji, keys, task or symbol": r":[\w+-]+:|\+\+[\w+-]+\+\+|\[[xX]\]|\((?:c|r|tm)\)",
}
_WORDS_OR_SYNTAX = re.compile(
    rf"(?m){'|'.join(_KEYWORDS.values())}|{_ENTITY}|{_DEFINITION}|\[(?P<label>[^\[\]\n]+)\]"
    r"|(?P<run>[^\W\d_]+(?: [^\W\d_]+)*)"
)

Bearing = tuple[int, int]  # an offset in what Markdown made, and the same place in the page's text


def planted(text: str, *, words: bool) -> str:
    """`text` with its digits swapped and, if asked, a post after its words."""
    edits = [
        Edit(start, end, f"{_SWAP}{start:07}") for start, end in _runs(_DIGITS_OR_SYNTAX, text)
    ]
    if words:
        edits += [
            Edit(end, end, f"{_POST}{end:07}{_POST}") for _, end in _runs(_WORDS_OR_SYNTAX, text)
        ]
    return apply_edits(text, edits)


def removed(rendered: str, text: str) -> tuple[str, list[Bearing]]:
    """A rendering of `planted(text)` without its signposts, and the bearings that they gave."""
    points: list[Bearing] = []
    if _SWAP not in rendered and _POST not in rendered:
        return rendered, points
    shrunk = 0  # characters removed so far

    def original(signpost: re.Match[str]) -> str:
        nonlocal shrunk
        here, offset = signpost.start() - shrunk, int(signpost["post"] or signpost["swap"])
        if signpost["post"]:
            written = ""
            points.append((here, offset))
        elif digits := _DIGITS.match(text, offset):
            written = digits[0]
            points.extend([(here, offset), (here + len(written), digits.end())])
        else:
            written = signpost[0]  # the author's own, which only looks like ours
        shrunk += len(signpost[0]) - len(written)
        return written

    return _SIGNPOST.sub(original, rendered), points


def _runs(pattern: re.Pattern[str], text: str) -> Iterator[tuple[int, int]]:
    """Where the pattern finds a `run`, outside the labels of references and footnotes."""
    defined = {label.lower() for label in re.findall(r"\[([^\[\]\n]+)\]:", text)}
    position = 0
    while match := pattern.search(text, position):
        position = match.end()
        if match["run"]:
            yield match.span()
        elif match["label"] and match["label"].lower() not in defined:
            position = match.start() + 1  # brackets like any others
