"""Pages whose front matter says `draft: true`. Like MkDocs's `draft_docs`, they are only served."""

import functools
from pathlib import Path

from mkdocs.structure.files import File
from mkdocs.utils.meta import get_data

from pacgeo.page.source import disk
from pacgeo.page.source.files import is_notebook
from pacgeo.page.source.spans import Unreadable
from pacgeo.site.patches import material_blog
from pacgeo.workers.stamps import Stamp, stamp


def is_draft(file: File) -> bool:
    if file.page and material_blog.is_post(file.page):  # the blog has options for its own drafts
        return False
    if file.abs_src_path is None:
        return _says_draft(file.content_string)
    return _is_saved_as_draft(Path(file.abs_src_path), stamp(file.abs_src_path))


@functools.lru_cache(maxsize=10_000)
def _is_saved_as_draft(path: Path, version: Stamp) -> bool:
    """The file is read once for each `version` of it."""
    try:
        text = disk.read_file(path).text
        if "draft" not in text:
            return False
        return _says_draft(text) or (is_notebook(path) and _says_draft(disk.read(path).text))
    except Unreadable:  # which its check reports
        return False


def _says_draft(text: str) -> bool:
    # With no dashes around it, MkDocs reads the value as text.
    return get_data(text)[1].get("draft") in (True, "true")
