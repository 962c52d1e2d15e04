"""How what a page's blocks print has moved: its figures, and the rest as lines of text."""

import difflib
import re
from collections.abc import Iterator
from html import unescape
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from pacgeo.check.compare.moves import Move
from pacgeo.check.verdict import Verdict
from pacgeo.notation import markup
from pacgeo.page.fences import Fence
from pacgeo.run.plotly import element
from pacgeo.workers.events import clip

MAX_LINES = 20  # of one output's diff
MAX_ALIGNED = 2000  # lines, past which they are compared one for one
EDITED = 0.4  # the share of its words that a block keeps, if it counts as edited and not as new

_PICTURE = re.compile(
    rf"{markup.elements('svg', 'script')}|(?:<img\b|{element.OPENING}){markup.ATTRIBUTES}>"
    r"|\(data:image/[^)]*"
)
_PICTURE_FILES = {".gif", ".jpeg", ".jpg", ".pdf", ".png", ".svg", ".webp"}
_UNSEEN = re.compile(f"{markup.COMMENT}|{markup.elements('style')}")
_TAG = re.compile(rf"</?([A-Za-z][\w-]*){markup.ATTRIBUTES}>")
_LINE_TAGS = {"br", "div", "li", "p", "pre", "tr", "h1", "h2", "h3", "h4", "h5", "h6"}
# What differs from one run to the next, in a picture or within a tag.
_FLEETING = re.compile(
    r"<dc:date>[^<]*|/CreationDate \([^)]*"  # when an SVG or a PDF was saved
    r'|(?:(?<=id=")|(?<=#))(?:f[0-9a-f]{6})?[A-Za-z0-9_]*?[0-9a-f]{10}(?=[")])'  # matplotlib's ids
    r"|[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}"  # a UUID
)
_MEMORY_ADDRESS = re.compile(r"(?<= at )0x[0-9A-Fa-f]{7,}")  # as in an object's repr


class Printed(NamedTuple):
    block: Fence
    output: str

    @property
    def pictures(self) -> list[str]:
        return [_FLEETING.sub("", each[0]) for each in _PICTURE.finditer(self.output)]

    @property
    def lines(self) -> list[str]:
        text = _MEMORY_ADDRESS.sub("", _PICTURE.sub("", self.output))
        text = _TAG.sub(lambda tag: _FLEETING.sub("", tag[0]), text)
        if self.block.prints_html or "<table" in text:
            text = re.sub(r">\s+(?=</?t[a-z]+\b)", ">", _UNSEEN.sub("", text))
            text = unescape(_TAG.sub(_as_text, text))
        return [line.rstrip(" |") for line in text.split("\n") if line.strip(" |")]


def _as_text(tag: re.Match[str]) -> str:
    if tag[0] in ("</td>", "</th>"):
        return " | "
    return "\n" if tag[1] in _LINE_TAGS else ""


def moved(then: Verdict, now: Verdict, folders: tuple[Path, Path]) -> Iterator[Move]:
    """`folders` are those of the old book and the new, since an output may print its path."""
    olds = [
        each._replace(output=each.output.replace(str(folders[0]), str(folders[1])))
        for each in _printed(then)
    ]
    for old, new in _paired(olds, _printed(now)):
        place = new.block.code_at(0).place if new else now.source.place(0)
        before, after = (each.pictures if each else [] for each in (old, new))
        if before != after:
            yield Move("figure", place, note=_how(before, after))
        before, after = (each.lines if each else [] for each in (old, new))
        if before != after:
            yield Move("output", place, note=_how(before, after), lines=_diff(before, after))
    yield from _files(then, now, folders)


def _how(before: list[str], after: list[str]) -> str:
    if before and after:
        return "changed"
    return "is new" if after else "is gone"


def _printed(verdict: Verdict) -> list[Printed]:
    blocks = verdict.page.blocks if verdict.page else []
    return [Printed(*each) for each in zip(blocks, verdict.outputs, strict=False)]


def _paired(
    olds: list[Printed], news: list[Printed]
) -> Iterator[tuple[Printed | None, Printed | None]]:
    """Each block with what it was: one of the same code, or else the most alike that is left."""
    left = dict(enumerate(olds))
    unmatched = []
    for new in news:
        twins = [index for index, old in left.items() if old.block.code == new.block.code]
        alike = [index for index in twins if left[index].output == new.output]
        if twins:
            yield left.pop((alike or twins)[0]), new
        else:
            unmatched.append(new)
    for new in unmatched:
        likeness = {index: _likeness(old, new) for index, old in left.items()}
        best = max(likeness, key=likeness.__getitem__, default=None)
        is_the_only_pair = len(left) == len(unmatched) == 1
        if best is not None and (likeness[best] > EDITED or is_the_only_pair):
            yield left.pop(best), new
        else:
            yield None, new
    yield from ((old, None) for old in left.values())


def _likeness(old: Printed, new: Printed) -> float:
    if old.output and old.output == new.output:
        return 1
    words = [re.findall(r"\w+", each.block.code) for each in (old, new)]
    return difflib.SequenceMatcher(None, words[0], words[1]).quick_ratio()


def _diff(before: list[str], after: list[str]) -> tuple[str, ...]:
    is_long = max(len(before), len(after)) > MAX_ALIGNED
    if len(before) == len(after) or is_long:  # as a table's rows, which read best in pairs
        pairs = zip_longest(before, after, fillvalue="")
        lines = [line for a, b in pairs if a != b for line in (f"- {a}", f"+ {b}")]
    else:
        whole = list(difflib.unified_diff(before, after, n=0, lineterm=""))[2:]
        lines = [f"{line[0]} {line[1:]}" for line in whole if not line.startswith("@@")]
    rest = [f"… and {len(lines) - MAX_LINES:,} more lines"] if len(lines) > MAX_LINES else []
    return (*map(clip, lines[:MAX_LINES]), *rest)


def _files(then: Verdict, now: Verdict, folders: tuple[Path, Path]) -> Iterator[Move]:
    """The picture files that the page saves, where their contents differ."""
    old_folder, new_folder = folders
    for file in sorted(map(Path, now.wrote)):
        if file.suffix.lower() in _PICTURE_FILES and file.is_relative_to(new_folder):
            name = file.relative_to(new_folder)
            old_file = old_folder / name
            if str(old_file) in then.wrote and _content(old_file) != _content(file):
                yield Move("figure", now.source.place(0), name.as_posix(), note="changed")


def _content(file: Path) -> str:
    return _FLEETING.sub("", file.read_bytes().decode("latin-1")) if file.is_file() else ""
