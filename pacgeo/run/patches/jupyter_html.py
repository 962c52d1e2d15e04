"""mkdocs-jupyter gives a notebook's results only inside JupyterLab's markup."""

import logging
import re
from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any

from pacgeo.notation import markup

_TEXT = ("text/plain", "application/vnd.jupyter.stderr")  # the second is also an error's
_VERBATIM = f"{markup.elements(*markup.CODE, *markup.FOREIGN)}|<[^<>]*>"
# What Jupyter leaves to MathJax. In HTML that is not from Markdown, dollars are mostly prices.
_DISPLAY = r"\$\$(?P<display>[^$<]+)\$\$"
_INLINE = r"\$(?P<inline>(?=[^\s$]){}[^$<\n]*[^\s$<])\$(?![0-9])"
_MATHS_IN_MARKDOWN = f"{_DISPLAY}|{_INLINE.format('')}"
_MATHS_IN_HTML = f"{_DISPLAY}|" + _INLINE.format(r"[^$<\n]*\\")  # which must have a backslash

_exporters: list[Any] = []


def converted(notebook: Path) -> str:
    """The notebook's HTML. `nb2html` makes a new exporter each time, and so compiles its templates.

    Ours is made once. It leaves out JupyterLab's styles, which are most of the page.
    """
    from mkdocs_jupyter import nbconvert2

    if not _exporters:
        make = nbconvert2.HTMLExporter

        def exporter(**options: Any) -> Any:
            if not _exporters:
                _exporters.append(make(**options | {"template_file": "base.html.j2"}))
            return _exporters[0]

        nbconvert2.HTMLExporter = exporter
    logging.disable()
    try:
        return str(nbconvert2.nb2html(str(notebook), execute=False))
    finally:
        logging.disable(logging.NOTSET)


def outputs(html: str, latex_as_html: Callable[[str], str]) -> list[str]:
    """Each cell's results, without JupyterLab's frame, styles and scripts."""
    from bs4 import BeautifulSoup

    cells = []
    for cell in BeautifulSoup(html, "html.parser").select(".jp-CodeCell:not(:has(.jp-CodeCell))"):
        parts = []
        for output in cell.select(".jp-OutputArea-output"):
            kind = output.get("data-mime-type")
            if kind in _TEXT:
                text = output.get_text().strip("\n")
                if kind != "text/plain":  # a traceback's other lines name this machine's files
                    text = text.split("\n")[-1]
                text = escape(text, quote=False)
                parts.append(f'<pre class="pg-output"><code>{text}</code></pre>')
            elif kind == "text/latex":
                parts.append(latex_as_html(output.get_text()))
            else:
                maths = _MATHS_IN_MARKDOWN if kind == "text/markdown" else _MATHS_IN_HTML
                body = re.sub(f"(?s){_VERBATIM}|{maths}", _marked, output.decode_contents())
                parts.append(f"<div>{body}</div>")
        # Texts that follow each other share one box.
        cells.append("".join(parts).replace('</code></pre><pre class="pg-output"><code>', "\n"))
    return cells


def _marked(match: re.Match[str]) -> str:
    if match["display"]:
        return rf'<div class="arithmatex">\[{match["display"]}\]</div>'
    if match["inline"]:
        return rf'<span class="arithmatex">\({match["inline"]}\)</span>'
    return match[0]
