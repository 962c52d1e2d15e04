"""A book's files: those of `docs/` and of `story/`, with every kind of page known as one."""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path, PurePath

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel, get_files, set_exclusions
from mkdocs.utils import markdown_extensions

from pacgeo.book import ledger
from pacgeo.book.chapter import STORY, Address
from pacgeo.book.words import Words
from pacgeo.page.source.disk import Generated
from pacgeo.page.source.files import is_a_loop, is_notebook, walk
from pacgeo.site.attachments import Attachment, is_attachment
from pacgeo.site.config import root_of, words
from pacgeo.site.drafts import is_draft
from pacgeo.site.notebooks.download import downloads
from pacgeo.site.notebooks.options import makes_page
from pacgeo.site.patches import material_blog, material_search

Inclusion = Callable[[InclusionLevel], bool]


class PageFile(File):
    """A page that MkDocs would take for a static file: a notebook, or `.MD`."""

    def is_documentation_page(self) -> bool:
        return True


class BookFiles(Files):
    """Follows links between `docs/` and `story/` as they are written in the repository."""

    docs_uri = "docs"

    def get_file_from_path(self, path: str) -> File | None:
        find = super().get_file_from_path
        uri = PurePath(path).as_posix()
        up = "../" * len(PurePath(self.docs_uri).parts)
        if uri.startswith(f"{up}{STORY}/"):  # from docs/, as in ../story/a.md
            return find(uri.removeprefix(up))
        return find(uri) or find(uri.removeprefix(f"{self.docs_uri}/"))  # or to it, from story/


def story_files(config: MkDocsConfig) -> Iterator[Path]:
    """The files of `story/`, unless that and `docs/` overlap and MkDocs lists them itself."""
    folder = root_of(config) / STORY
    docs = Path(config.docs_dir)
    if not (folder.is_relative_to(docs) or docs.is_relative_to(folder)):
        yield from (path for path in walk(folder) if path.suffix != ".py")


def gather(files: Files, config: MkDocsConfig) -> BookFiles:
    """MkDocs's files, with the story, and with every kind of page known as one."""
    root = root_of(config)
    where = config.site_dir, config.use_directory_urls
    story = [File(str(path.relative_to(root)), str(root), *where) for path in story_files(config)]
    gathered = []
    for file in (*files, *story):
        if _is_authors(file, config) and _is_in_a_loop(file):
            continue
        is_static = file.src_dir and not file.is_documentation_page()
        if is_static and makes_page(path_of(file, config), config):
            file = PageFile(file.src_uri, file.src_dir, *where, inclusion=file.inclusion)
        elif is_static and _is_authors(file, config) and is_attachment(file, config):
            file = Attachment(
                file.src_uri, file.src_dir, *where, dest_uri=file.dest_uri, inclusion=file.inclusion
            )
        if not file.src_uri.startswith(material_search.UNUSED_FILES):
            gathered.append(file)
    book = BookFiles(gathered)
    book.docs_uri = Path(os.path.relpath(config.docs_dir, root)).as_posix()
    set_exclusions(book, config)
    for page in filter(is_draft, book.documentation_pages()):
        page.inclusion = InclusionLevel.DRAFT
    return book


def _is_authors(file: File, config: MkDocsConfig) -> bool:
    """Whether a file is from `docs/` or `story/`, and not a theme's or a plugin's."""
    return file.generated_by is None and file.src_dir in (config.docs_dir, str(root_of(config)))


def _is_in_a_loop(file: File) -> bool:
    """MkDocs follows a link to a folder above it until the system refuses."""
    folders = Path(file.src_uri).parents[:-1]
    return any(is_a_loop(Path(str(file.src_dir), folder)) for folder in folders)


def _words_of(file: File, config: MkDocsConfig) -> Words:
    return words(config, file.page)


def add_generated(files: Files, config: MkDocsConfig) -> None:
    """Add each notebook's download, and a blank ledger unless the author wrote one."""
    for file in files.documentation_pages(inclusion=InclusionLevel.is_in_serve):
        if is_notebook(path_of(file, config)):
            for download in downloads(file, config, partial(_words_of, file, config)):
                files.append(download)
    inclusion = InclusionLevel.NOT_IN_NAV if config.nav else InclusionLevel.INCLUDED
    heading = f"# {words(config)['ledger']}\n"
    blank = File.generated(config, ledger.NAME, content=heading, inclusion=inclusion)
    if all(file.dest_uri != blank.dest_uri for file in files):
        files.append(blank)


def generated_pages(files: Iterable[File], config: MkDocsConfig) -> dict[Path, Generated]:
    return {
        path_of(file, config): Generated(file.generated_by or "a plugin", file.content_bytes)
        for file in files
        if _is_generated(file)
    }


def is_authored(file: File) -> bool:
    """Whether a page has any words of the author's, though a plugin may have written them out."""
    return file.generated_by != material_blog.NAME


def _is_generated(file: File) -> bool:
    """Whether a plugin made this page, in memory or in a folder that lasts for only one build."""
    made = file.generated_by is not None or file.abs_src_path is None
    return made and file.src_uri.endswith(markdown_extensions)


def path_of(file: File, config: MkDocsConfig) -> Path:
    """Where a file lies or, if it is generated, would lie."""
    if _is_generated(file):
        return Path(config.docs_dir, file.src_uri)
    return Path(file.abs_src_path or Path(config.docs_dir, file.src_uri))


def address_of(file: File) -> Address:
    return Address(file.src_uri, file.url, file.dest_uri)


def pages_of(config: MkDocsConfig, included: Inclusion = InclusionLevel.is_included) -> list[Path]:
    pages = gather(get_files(config), config).documentation_pages(inclusion=included)
    return [Path(file.abs_src_path) for file in pages if file.abs_src_path]
