"""Asking Markdown itself what reaches the reader, by rendering the page without running it.

Signposts in the text tell where each part of the result was written.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import markdown

from pacgeo.page import dollars, signposts
from pacgeo.page.passages import Passage
from pacgeo.page.patches import footnote_definitions, table_rows
from pacgeo.page.positions import Lifting, Positions
from pacgeo.page.reader import HtmlReader
from pacgeo.page.source.spans import Edit, Source, Span, apply_edits

Extensions = Mapping[str, Mapping[str, Any]]

EXTENSIONS: Extensions = {
    "admonition": {},
    "attr_list": {},
    "footnotes": {},
    "md_in_html": {},
    "sane_lists": {},
    "tables": {},
    dollars.__name__: {},
    "pymdownx.blocks.caption": {},
    "pymdownx.details": {},
    "pymdownx.superfences": {},
    "pymdownx.tabbed": {"alternate_style": True},
}


class DryRender:
    """What Markdown makes of `source`, once `edits` have lifted out its ties and fences."""

    def __init__(self, source: Source, edits: list[Edit], extensions: Extensions) -> None:
        self._source, self._edits, self._extensions = source, edits, extensions
        self._positions: dict[bool, Positions] = {}
        text, md = apply_edits(source.text, edits), _markdown(extensions)
        reader = _read(md, text, words=False)
        self.link_definitions = _link_definitions(md, text)
        self.passages, self.addresses, self.rows = reader.passages, reader.addresses, reader.rows
        self.fences, self.attributes = reader.fences, reader.attributes
        self.false_tags, self.unclosed_tags = reader.false_tags, reader.unclosed_tags
        self.footnotes, self.braced_code = reader.footnotes, reader.braced_code
        self.preformatted = "".join(reader.preformatted)
        self._numerals = [
            offset
            for passage in reader.passages
            for run in reader.layout[passage.identity]
            for _, offset in run.points[::2]  # each run of digits has two: its start and its end
        ]

    def __getstate__(self) -> dict[str, Any]:
        """A verdict travels without the map, which is large and seldom wanted again."""
        return vars(self) | {"_positions": {}}

    @cached_property
    def shown_digits(self) -> set[int]:
        """The offset of each run of digits that reaches the reader."""
        return set(map(self._lifting.start, self._numerals))

    def locate(self, passage: Passage, start: int, end: int) -> Span:
        """Where `passage.text[start:end]` was written.

        A clean page never asks. The first question renders the page again, with a post after each
        run of words. Should a post spoil some extension's keyword, and so change this passage,
        the digits alone serve: they are what the first rendering had.
        """
        extent = self._mapped(words=True).of(passage, start, end)
        first, last = extent or self._mapped(words=False).of(passage, start, end) or (0, 0)
        begins = self._lifting.start(first)
        return Span(self._source, begins, max(begins, self._lifting.end(last)))

    def _mapped(self, *, words: bool) -> Positions:
        if words not in self._positions:
            text = apply_edits(self._source.text, self._edits)
            reader = _read(_markdown(self._extensions), text, words=words)
            self._positions[words] = Positions(reader, text)
        return self._positions[words]

    @cached_property
    def _lifting(self) -> Lifting:
        return Lifting(self._edits)


def _read(md: markdown.Markdown, text: str, *, words: bool) -> HtmlReader:
    rows, footnotes = table_rows.watch(md), footnote_definitions.watch(md)
    return HtmlReader(text, md.convert(signposts.planted(text, words=words)), rows, footnotes)


def _link_definitions(md: markdown.Markdown, text: str) -> dict[str, str]:
    """The address of each `[name]: address` that `md` met in `text`, by its name in lower case."""
    return {
        signposts.removed(name, text)[0]: signposts.removed(address, text)[0]
        for name, (address, _title) in md.references.items()
    }


def _markdown(extensions: Extensions) -> markdown.Markdown:
    options = {name: dict(settings) for name, settings in extensions.items()}
    fence = {"name": "*", "class": "", "format": lambda code, *_, **__: f"<hr fence={code}>"}
    options.pop("pymdownx.superfences", None)  # to come last, or `extra` would take its fences
    options["pymdownx.superfences"] = {"custom_fences": [fence, dollars.FENCE]}
    return markdown.Markdown(extensions=list(options), extension_configs=options)
