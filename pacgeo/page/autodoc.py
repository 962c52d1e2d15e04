"""mkdocstrings's `::: module` blocks, whose options reach no reader, left out of a dry render."""

import re
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.blockprocessors import BlockProcessor

_INSTRUCTION = re.compile(r"(?m)^(?:#{1,6} *)?::: ?[^\s:{]\S* *$")
_OPTIONS = re.compile(r" {4}(?:handler|options)\w*:")  # a signpost may follow the word


def makeExtension() -> Extension:
    return _Autodoc()


class _Autodoc(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        priority = 75  # that of mkdocstrings's own processor
        md.parser.blockprocessors.register(_Skip(md.parser), "pacgeo-autodoc", priority)


class _Skip(BlockProcessor):
    def test(self, parent: Element, block: str) -> bool:
        return bool(_INSTRUCTION.search(block))

    def run(self, parent: Element, blocks: list[str]) -> Any:
        before, after = _INSTRUCTION.split(blocks.pop(0), maxsplit=1)
        self.parser.parseBlocks(parent, [before])
        options, rest = self.detab(after)
        if not options and blocks and _OPTIONS.match(blocks[0]):
            rest = self.detab(blocks.pop(0))[1]
        if rest:
            blocks.insert(0, rest)
