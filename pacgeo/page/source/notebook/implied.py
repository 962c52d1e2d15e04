"""Quarto, Jupyter and Colab each have a way to hide part of a cell. Here they become tags."""

import contextlib
import re
from collections.abc import Iterator, Mapping
from typing import Any

import yaml

_QUARTO_TAGS = {"include": "remove-cell", "echo": "remove-input", "output": "remove-output"}
# Formatters put a space into `#|`.
_QUARTO_OPTION = re.compile(r"(?m)^[ \t]*# ?\|[ \t]*(\w+)[ \t]*[:=][ \t]*[\"']?(\w+)")
_COLAB_FORM = re.compile(r"""(?m)^# ?@title\b.*\bdisplay-mode: *["']form""")


def quarto_defaults(first_cell: str) -> Mapping[str, Any]:
    """What the front matter sets under `execute:`, for every cell."""
    if first_cell.startswith("---"):
        with contextlib.suppress(yaml.YAMLError, ValueError):
            match next(yaml.safe_load_all(first_cell)):
                case {"execute": dict(options)}:
                    return options
    return {}


def tags(cell: Mapping[str, Any], text: str, defaults: Mapping[str, Any]) -> Iterator[str]:
    """`cell` is as nbformat has it."""
    metadata = cell.get("metadata", {})
    collapsed = metadata.get("jupyter", {})
    if cell["cell_type"] != "code":
        if collapsed.get("source_hidden"):
            yield "hide-cell"
        return
    options = {**defaults, **dict(_QUARTO_OPTION.findall(text))}
    for option, tag in _QUARTO_TAGS.items():
        if str(options.get(option)).lower() in ("false", "no"):
            yield tag
    is_a_form = metadata.get("cellView") == "form" or _COLAB_FORM.search(text)
    if is_a_form or collapsed.get("source_hidden"):
        yield "hide-input"
    # The classic notebook also calls a cell collapsed when its outputs are cleared.
    if collapsed.get("outputs_hidden") or (metadata.get("collapsed") and cell.get("outputs")):
        yield "hide-output"
