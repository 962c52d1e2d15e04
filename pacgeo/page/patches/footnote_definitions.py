"""Python-Markdown keeps only the last of two footnotes with one label, and tells nobody."""

from typing import Any

from markdown import Markdown


def watch(md: Markdown) -> list[tuple[str, str]]:
    """A list that gains the label and the text of each footnote that `md` goes on to define."""
    processor: Any = md.parser.blockprocessors["footnote"]
    define, definitions = processor.footnotes.setFootnote, []

    def watched(label: str, text: str) -> None:
        definitions.append((label, text))
        define(label, text)

    processor.footnotes.setFootnote = watched
    return definitions
