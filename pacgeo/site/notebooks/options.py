"""The options of mkdocs-jupyter, if the book lists it. Each is honoured or refused."""

from collections.abc import Container, Mapping
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import ConfigurationError

from pacgeo.page.source.files import is_notebook, is_page
from pacgeo.page.source.notebook.conventions import Conventions
from pacgeo.site.patches import jupyter_plugin

_HONOURED = {
    "allow_errors",
    "execute",
    "execute_ignore",
    "ignore",
    "ignore_h1_titles",
    "include",
    "include_source",
    "kernel_name",
    "no_input",
    "remove_tag_config",
    "show_input",
}
_IRRELEVANT = {"cache", "no_prompt"}  # no result is kept, and no prompt is shown
_TAGS = {
    "remove_cell_tags": "remove-cell",
    "remove_input_tags": "remove-input",
    "remove_all_outputs_tags": "remove-output",
}


def conventions(config: MkDocsConfig) -> Conventions:
    options = jupyter_plugin.written_options(config)
    tags = options.get("remove_tag_config") or {}
    _refuse_others(options, known=_HONOURED | _IRRELEVANT)
    _refuse_others(tags, known=_TAGS)
    everywhere = []
    if options.get("no_input") or options.get("show_input") is False:
        everywhere.append("remove-input")
    if options.get("allow_errors"):
        everywhere.append("raises-exception")
    runs_none = options.get("execute") is False
    return Conventions(
        aliases=tuple((tag, _TAGS[key]) for key, own in tags.items() for tag in _listed(own)),
        everywhere=tuple(everywhere),
        not_run=("*",) if runs_none else _listed(options.get("execute_ignore")),
        kernel=options.get("kernel_name") or Conventions.kernel,
    )


def _refuse_others(options: Mapping[str, Any], known: Container[str]) -> None:
    for key, value in options.items():
        if value and key not in known:
            raise ConfigurationError(
                f"pacgeo cannot honour mkdocs-jupyter's option {key}; remove it"
            )


def makes_page(path: Path, config: MkDocsConfig) -> bool:
    """Whether a file that MkDocs would only copy is a page."""
    if not is_notebook(path):
        return is_page(path)
    options = jupyter_plugin.written_options(config)
    if any(map(path.match, _listed(options.get("ignore")))):
        return False
    if "include" in options:
        return any(map(path.match, _listed(options["include"])))
    # A script with cells but no jupytext header is a notebook only if the book lists that plugin.
    return is_page(path) or (jupyter_plugin.NAME in config.plugins and b"# %%" in path.read_bytes())


def _listed(value: Any) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else tuple(map(str, value or ()))
