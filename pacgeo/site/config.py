"""What `mkdocs.yml` says: the plugin's options, the Markdown dialect and the language."""

import glob
import json
import logging
import os
from pathlib import Path
from typing import Any

from mkdocs.config import config_options as option
from mkdocs.config.base import Config, ValidationError
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page
from pymdownx.slugs import slugify

from pacgeo import needs_plugin
from pacgeo.book.chapter import STORY
from pacgeo.book.words import Words, words_in
from pacgeo.check.settings import PAGE_TIMEOUT, Settings
from pacgeo.page import autodoc, dollars, front_matter
from pacgeo.page.dry_render import EXTENSIONS, Extensions
from pacgeo.run.notebook.runner import NotebookRunner
from pacgeo.site import snippets
from pacgeo.site.notebooks.options import conventions
from pacgeo.workers.pool import MAX_TIMEOUT

# The extensions that a worker's dry render leaves out. The first three move no text, or have moved
# it already, and the scan brings its own fences.
_NOT_IN_A_DRY_RENDER = (
    "toc",
    snippets.NAME,
    snippets.__name__,
    "fenced_code",
    "pymdownx.superfences",
)


class _Seconds(option.OptionallyRequired[float]):
    def run_validation(self, value: object) -> float:
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise ValidationError(f"expected a number of seconds, got {value!r}")
        if not 0 < value <= MAX_TIMEOUT:
            raise ValidationError(f"expected over 0 and at most {MAX_TIMEOUT} seconds, got {value}")
        return float(value)


class Options(Config):
    allow_untied = option.ListOfItems(option.Type(str), default=[])
    macros = option.DictOfItems(option.Type(str), default={})
    reveal = option.Type(bool, default=False)
    timeout = _Seconds(default=PAGE_TIMEOUT)

    def validate(self) -> tuple[list[tuple[str, Exception]], list[tuple[str, str]]]:
        """A misspelt option is an error: MkDocs would only warn, and check by other rules."""
        errors, warnings = super().validate()
        known = "the options are allow_untied, macros, reveal and timeout"
        misspelt = [(key, ValidationError(f"{why}; {known}")) for key, why in warnings]
        return [*errors, *misspelt], []


def root_of(config: MkDocsConfig) -> Path:
    return Path(os.path.abspath(config.config_file_path or "mkdocs.yml")).parent


def language_tag(config: MkDocsConfig, page: Page | None = None) -> str:
    books = str(config.theme.get("language") or "en")
    return front_matter.language_of(page.meta, otherwise=books) if page else books


def words(config: MkDocsConfig, page: Page | None = None) -> Words:
    return words_in(language_tag(config, page))


def configure_markdown(config: MkDocsConfig) -> None:
    """Add what every book needs to whatever extensions the author chose."""
    if needs_plugin.__name__ in config.markdown_extensions:
        config.markdown_extensions.remove(needs_plugin.__name__)
    for name, settings in EXTENSIONS.items():
        if name not in config.markdown_extensions:
            config.markdown_extensions.append(name)
        config.mdx_configs[name] = {**config.mdx_configs.get(name, {}), **settings}
    # Superfences goes last: `extra` or `fenced_code` after it would take the fences from it.
    config.markdown_extensions.sort(key=lambda name: name == "pymdownx.superfences")
    snippets.configure(config)
    dollars.replace_arithmatex(config.markdown_extensions, config.mdx_configs)
    config.mdx_configs.setdefault("toc", {}).setdefault("slugify", slugify(case="lower"))
    # pacgeo checks links itself, at their lines, and also under --quiet.
    for kind in ("not_found", "unrecognized_links", "anchors"):
        config.validation.links[kind] = logging.DEBUG


def settings_of(config: MkDocsConfig, options: Options) -> Settings:
    root = root_of(config)
    notebooks = conventions(config)
    return Settings(
        root=root,
        extensions=_dry_render_extensions(config),
        allow_untied=_absolute_globs(options.allow_untied, [root, Path(config.docs_dir)]),
        timeout=options.timeout,
        macros=dict(options.macros),
        reveal=options.reveal,
        notebooks=notebooks,
        run_notebook=NotebookRunner(notebooks),
        snippets=snippets.of(config, root),
        language=language_tag(config),
        page_folders=(Path(config.docs_dir), root / STORY),
    )


def _dry_render_extensions(config: MkDocsConfig) -> Extensions:
    extensions = dict(EXTENSIONS)
    for name in config.markdown_extensions:
        if isinstance(name, str) and name not in _NOT_IN_A_DRY_RENDER:
            extensions[name] = _portable(config.mdx_configs.get(name, {}))
    if "mkdocstrings" in config.plugins:
        extensions[autodoc.__name__] = {}
    return extensions


def _absolute_globs(patterns: list[str], folders: list[Path]) -> list[str]:
    """Each pattern as read from each folder, naming either a page or a folder of pages."""
    starts = [glob.escape(folder.as_posix()) for folder in folders]
    globs = []
    for written in patterns:
        # `**/` may also stand for no folder at all.
        for pattern in {written.strip("/"), written.replace("**/", "").strip("/")}:
            for start in starts:
                globs += [f"{start}/{pattern}", f"{start}/{pattern}/*"]
    return sorted(globs)


def _portable(settings: dict[str, Any]) -> dict[str, Any]:
    """The settings that are plain data. A worker may be unable to import a function among them."""
    kept = {}
    for key, value in settings.items():
        try:
            json.dumps(value)
        except (TypeError, ValueError):
            continue
        kept[key] = value
    return kept
