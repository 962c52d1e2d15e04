"""mkdocs-jupyter gives a notebook's results only inside JupyterLab's markup."""

import contextlib
import re
from collections.abc import Callable, Iterator
from html import escape
from typing import Any

from pacgeo.notation import markup

_TEXT = ("text/plain", "application/vnd.jupyter.stderr")  # the second is also an error's
_VERBATIM = f"{markup.elements(*markup.CODE, *markup.FOREIGN)}|<[^<>]*>"
# What Jupyter leaves to MathJax. In HTML that is not from Markdown, dollars are mostly prices.
_DISPLAY = r"\$\$(?P<display>[^$<]+)\$\$"
_INLINE = r"\$(?P<inline>(?=[^\s$]){}[^$<\n]*[^\s$<])\$(?![0-9])"
_MATHS_IN_MARKDOWN = f"{_DISPLAY}|{_INLINE.format('')}"
_MATHS_IN_HTML = f"{_DISPLAY}|" + _INLINE.format(r"[^$<\n]*\\")  # which must have a backslash


@contextlib.contextmanager
def amended(converter: Any, amend: Callable[[list[Any]], list[Any]]) -> Iterator[None]:
    """Pass each cell's outputs through `amend`, after the cell has run and before they are HTML.

    `converter` is the module of `nb2html`. That takes no preprocessor, so ours stands in for its
    own, which only picks a range of cells.
    """
    from nbformat import from_dict

    def preprocess(notebook: Any, resources: Any) -> tuple[Any, Any]:
        for cell in notebook.cells:
            cell.outputs = amend(cell.outputs)
        return from_dict(notebook), resources

    own, converter.SubCell = converter.SubCell, preprocess
    try:
        yield
    finally:
        converter.SubCell = own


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
