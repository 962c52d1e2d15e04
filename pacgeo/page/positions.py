"""The one map from what a reader gets back to what the author wrote."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from pacgeo.notation.marks import Extent
from pacgeo.page.alignment import align
from pacgeo.page.passages import Passage
from pacgeo.page.reader import HtmlReader
from pacgeo.page.source.spans import Edit


class Lifting:
    """Maps offsets back to the source, from the text that is left once `edits` are made."""

    def __init__(self, edits: Iterable[Edit]) -> None:
        self._edits = sorted([Edit(0, 0, ""), *edits])
        self._starts: list[int] = []  # of their replacements
        shift = 0
        for start, end, replacement in self._edits:
            self._starts.append(start + shift)
            shift += len(replacement) - (end - start)

    def start(self, offset: int) -> int:
        """Where the character at `offset` begins in the source, or else what it replaced."""
        index = bisect_right(self._starts, offset) - 1
        edit = self._edits[index]
        beyond = offset - self._starts[index] - len(edit.replacement)
        return edit.start if beyond < 0 else edit.end + beyond

    def end(self, offset: int) -> int:
        """Where the character before `offset` ends in the source, or else what it replaced."""
        index = max(bisect_left(self._starts, offset) - 1, 0)
        edit = self._edits[index]
        return edit.end + max(offset - self._starts[index] - len(edit.replacement), 0)


class Positions:
    """Where in `text` each character of each passage that `reader` found was written."""

    def __init__(self, reader: HtmlReader, text: str) -> None:
        align(reader.runs, text)
        for tag, runs in reader.asides:
            align(runs, text, start=tag.extents[0][0])
        self._extents = {
            identity: [each for run in runs for each in run.extent_of_each()] or runs[0].extents
            for identity, runs in reader.layout.items()
        }

    def of(self, passage: Passage, start: int, end: int) -> Extent | None:
        """The extent of `passage.text[start:end]`, or None if this rendering lacks the passage."""
        if (extents := self._extents.get(passage.identity)) is None:
            return None
        first = extents[min(start, len(extents) - 1)]
        last = extents[min(end, len(extents)) - 1] if end > start else first
        return first[0], max(first[1], last[1])
