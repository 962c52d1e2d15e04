"""How a book wants its pages checked and published."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pacgeo.page import autodoc
from pacgeo.page.dry_render import EXTENSIONS, Extensions
from pacgeo.page.scan import Page
from pacgeo.page.source.notebook.conventions import Conventions
from pacgeo.page.source.snippets import Snippets
from pacgeo.run import blocks
from pacgeo.run.outcome import Outcome
from pacgeo.workers.events import Emit

PAGE_TIMEOUT = 30.0

_WITHOUT_A_BOOK: Extensions = {**EXTENSIONS, autodoc.__name__: {}}  # which may have any plugin

Runner = Callable[[Page, Path, Emit, bool], Outcome]  # the last is `suggest`


@dataclass(frozen=True)
class Settings:
    root: Path = Path()  # pages run here, and import from here
    extensions: Extensions = field(default_factory=lambda: _WITHOUT_A_BOOK)
    allow_untied: Sequence[str] = ()  # globs over absolute paths
    timeout: float = PAGE_TIMEOUT
    macros: Mapping[str, str] = field(default_factory=dict)  # TeX, by the name of its command
    notebooks: Conventions = field(default_factory=Conventions)
    run_markdown: Runner = blocks.run
    run_notebook: Runner = blocks.run
    snippets: Snippets | None = None
    language: str = "en"  # of the pages that name none
    page_folders: Sequence[Path] = ()  # with none, a page may lie anywhere
    reveal: bool = False  # whether cards give the values and code that a page does not show
    marks: tuple[tuple[int, str], ...] = ()  # to give these ties, in a page's second run
    suggest: bool = False  # whether to look for the ties that untied numerals could have
