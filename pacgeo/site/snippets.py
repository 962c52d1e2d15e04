"""pymdownx.snippets. Workers include a page's snippets; the extension stays on for other text."""

import os
from pathlib import Path

from markdown import Extension, Markdown
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.utils.yaml import RelativeDirPlaceholder

from pacgeo.page.source import snippet_lines
from pacgeo.page.source.snippets import Snippets

NAME = "pymdownx.snippets"


def of(config: MkDocsConfig, root: Path) -> Snippets | None:
    if NAME not in config.markdown_extensions:
        return None
    options = {"check_paths": True, **config.mdx_configs.get(NAME, {})}  # or a file would vanish
    written = options.pop("base_path", ".")
    bases: list[Path | None] = []
    for base in [written] if isinstance(written, str | os.PathLike) else written:
        if isinstance(base, RelativeDirPlaceholder):
            bases.append(None)  # each page's own folder
        else:
            # The extension starts from the working directory, which under -f is not the book's.
            bases += [root / base, Path(base).absolute()]
    return Snippets(tuple(dict.fromkeys(bases)), options)


def shielded(markdown: str, config: MkDocsConfig) -> str:
    """A page whose snippets are in place, made safe from a second pass of the extension."""
    if NAME not in config.markdown_extensions:
        return markdown
    escaped = snippet_lines.escaped(markdown)
    return f"{escaped}\n{snippet_lines.APPENDED}" if _appends(config) else escaped


def configure(config: MkDocsConfig) -> None:
    """List this module as an extension, so that no page gets `auto_append`'s files twice."""
    if _appends(config) and __name__ not in config.markdown_extensions:
        config.markdown_extensions.append(__name__)


def _appends(config: MkDocsConfig) -> bool:
    return bool(config.mdx_configs.get(NAME, {}).get("auto_append"))


class _AppendOnce(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.preprocessors.register(snippet_lines.AppendOnce(md), "pacgeo-append-once", 33)


def makeExtension() -> Extension:
    return _AppendOnce()
