"""How a reader gets the packages that a notebook imports."""

import re
import sys
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from html import escape
from importlib import metadata
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig

from pacgeo.page.fences import without_hidden_lines
from pacgeo.page.source.notebook.cells import Cell

_IMPORTS = re.compile(r"^\s*(?:from (\w+)[\w.]* import |import ([\w., ]+))", re.MULTILINE)
_TOOLS = {".ipynb": ["jupyterlab"], ".md": ["jupyterlab", "jupytext"]}

_by_module = cache(metadata.packages_distributions)


def advice(
    path: Path, cells: Iterable[Cell], config: MkDocsConfig, words: Mapping[str, str]
) -> str:
    """As HTML, which a Markdown cell shows too.

    A package that came from no index is never named to pip, which might find a stranger's.
    """
    needed = packages(cells)
    absent = [name for name in needed if not _is_from_an_index(name)]
    targets = [
        *_TOOLS.get(path.suffix.lower(), ()),
        *(each for each in needed if each not in absent),
    ]
    sentences = []
    for name in absent:
        if name != _project(config):
            sentences.append(words["not on PyPI"].format(escape(name)))
        elif config.repo_url:
            sentences.append(words["from the repository"].format(escape(name)))
            targets.insert(0, f"git+{config.repo_url.rstrip('/')}")
        else:
            sentences.append(words["from a clone"].format(escape(name)))
            targets.insert(0, ".")  # at the end it would pass for a full stop
    runner = ["python"] if path.suffix.lower() == ".py" else ["jupyter", "lab"]
    run = _command(*runner, path.name)
    how = words["how to install"].format(_command("pip", "install", *targets), run)
    return "".join([*sentences, how if targets else words["how to run"].format(run)])


def packages(cells: Iterable[Cell]) -> list[str]:
    """Those that the code on show imports, by the names that pip knows."""
    shown = (cell for cell in cells if cell.kind == "code" and not cell.is_removed)
    code = "\n".join(without_hidden_lines("".join(cell.saved["source"])) for cell in shown)
    listed = (
        each for one, several in _IMPORTS.findall(code) for each in (one or several).split(",")
    )
    modules = {re.split(r"[. ]", each.strip())[0] for each in listed} - sys.stdlib_module_names
    return sorted({each for name in modules for each in _providers(name)})


def _providers(module: str) -> list[str]:
    """A package that is installed in place lists no modules, and is known by its name."""
    named = (each.name for each in metadata.distributions(name=module))
    return _by_module().get(module) or list(named)


def _is_from_an_index(name: str) -> bool:
    """conda records a folder for what it builds, too, and marks it as its own."""
    found = metadata.distribution(name)
    return not found.read_text("direct_url.json") or "conda" in (found.read_text("INSTALLER") or "")


def _project(config: MkDocsConfig) -> str:
    """The name of the package whose folder the book is in, if it is in one."""
    try:
        text = Path(config.config_file_path).with_name("pyproject.toml").read_text("utf-8-sig")
        return str(tomllib.loads(text)["project"]["name"])
    except (OSError, ValueError, KeyError):
        return ""


def _command(*words: str) -> str:
    quoted = (each if re.fullmatch(r"[\w.+:/@-]+", each) else f'"{each}"' for each in words)
    return f"<code>{escape(' '.join(quoted))}</code>"
