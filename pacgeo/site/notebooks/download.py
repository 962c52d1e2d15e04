"""A notebook's download. It holds what its page shows, without ties or outputs."""

import json
import posixpath
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File
from mkdocs.utils import write_file

from pacgeo.book.words import Words
from pacgeo.page.fences import without_hidden_lines
from pacgeo.page.source.disk import read_file
from pacgeo.page.source.notebook import cells
from pacgeo.page.source.notebook.cells import Cell
from pacgeo.page.source.spans import Unreadable
from pacgeo.site.notebooks import installing, options, plain
from pacgeo.site.patches.jupyter_plugin import written_options

DOWNLOAD = ".download"  # added to its name among MkDocs's files, to tell it from the page

_OF_THE_KERNEL = ("kernelspec", "language_info")
_OF_THE_FORMAT = ("text_representation", "notebook_metadata_filter", "main_language")  # jupytext's


def is_offered(config: MkDocsConfig) -> bool:
    shows_code = "remove-input" not in options.conventions(config).everywhere
    return shows_code and written_options(config).get("include_source") is not False


def downloads(file: File, config: MkDocsConfig, words: Callable[[], Words]) -> Iterator[File]:
    """A notebook's copy beside its page. A script gets another where a plain file would be put."""
    if not is_offered(config):
        return
    beside = posixpath.join(posixpath.dirname(file.dest_uri), posixpath.basename(file.src_uri))
    uris = {beside, file.src_uri} if file.src_uri.endswith(".py") else {beside}
    for uri in uris:
        download = _Download(
            uri + DOWNLOAD,
            src_dir=None,
            dest_dir=config.site_dir,
            use_directory_urls=False,
            dest_uri=uri,
            inclusion=file.inclusion,
        )
        download.abs_src_path = file.abs_src_path
        download.config, download.words = config, words
        yield download


class _Download(File):
    words: Callable[[], Words]  # known only once the page's language has been read
    config: MkDocsConfig

    def copy_file(self, dirty: bool = False) -> None:
        try:
            text = _copy(Path(self.abs_src_path or ""), self.config, self.words())
        except Unreadable:  # which its page reports
            return
        write_file(text.encode(errors="backslashreplace"), self.abs_dest_path)


def _copy(path: Path, config: MkDocsConfig, words: Words) -> str:
    conventions = options.conventions(config)
    file = plain.without_ties(read_file(path), conventions)
    read = cells.read(file, conventions)
    shown = [_bare(c) for c in read if c.kind in ("markdown", "code") and not c.is_removed]
    if installing.packages(read):
        _advise(shown, installing.advice(path, read, config, words))
    if file.is_json:
        saved = json.loads(file.text)
        metadata = _only(saved.get("metadata", {}), *_OF_THE_KERNEL)
        notebook = {"cells": shown, "metadata": metadata, "nbformat": 4}
        notebook["nbformat_minor"] = saved.get("nbformat_minor", 4)
        return json.dumps(notebook, ensure_ascii=False, indent=1) + "\n"
    import jupytext  # slow to import
    import nbformat

    script = jupytext.reads(file.text, fmt=path.suffix.lower())
    own = _only(script.metadata.get("jupytext", {}), *_OF_THE_FORMAT)
    script.metadata = _only(script.metadata, *_OF_THE_KERNEL) | {"jupytext": own}
    script.cells = [
        nbformat.from_dict(cell | {"source": "".join(cell["source"])}) for cell in shown
    ]
    return str(jupytext.writes(script, fmt=path.suffix.lower()))


def _advise(shown: list[dict[str, Any]], advice: str) -> None:
    """Say how to run the file, just above its first code."""
    at = next(at for at, cell in enumerate(shown) if cell["cell_type"] == "code")
    note = {"cell_type": "markdown", "metadata": {}, "source": [advice]}
    shown.insert(at, note | {"id": "how-to-run"} if "id" in shown[at] else note)


def _bare(cell: Cell) -> dict[str, Any]:
    """The cell as nbformat has it, with only what its page shows."""
    bare = _only(cell.saved, "cell_type", "id")
    bare["metadata"] = _only(cell.saved.get("metadata", {}), "tags")
    text = "".join(cell.saved["source"])
    if cell.kind == "code":
        text = without_hidden_lines(text)
        bare |= {"execution_count": None, "outputs": []}
    else:
        text = plain.as_shown(text)
        pictures = cell.saved.get("attachments", {})
        if shown := _only(pictures, *(name for name in pictures if name in unquote(text))):
            bare["attachments"] = shown
    return bare | {"source": re.findall(r".*\n|.+", text)}


def _only(mapping: Mapping[str, Any], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in mapping.items() if key in keys}
