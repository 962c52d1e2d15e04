"""mkdocs-jupyter gives a notebook's results only inside JupyterLab's markup."""

import re
from html import escape

from pacgeo.notation import markup

_TEXT = ("text/plain", "application/vnd.jupyter.stderr")  # the second is also an error's
_VERBATIM = f"{markup.elements(*markup.CODE, *markup.FOREIGN)}|<[^<>]*>"
# What Jupyter leaves to MathJax. In HTML that is not from Markdown, dollars are mostly prices.
_MATHS = r"\$\$(?P<display>[^$<]+)\$\$|\$(?P<inline>(?=[^\s$]){}[^$<\n]*[^\s$<])\$(?![0-9])"


def outputs(html: str) -> list[str]:
    """Each cell's results, without JupyterLab's frame, styles and scripts."""
    from bs4 import BeautifulSoup

    cells = []
    for cell in BeautifulSoup(html, "html.parser").select(".jp-CodeCell:not(:has(.jp-CodeCell))"):
        parts = []
        for output in cell.select(".jp-OutputArea-output"):
            kind = output.get("data-mime-type")
            if kind in _TEXT:
                text = output.get_text().strip("\n")
                # Of a traceback only the last line, since the rest names this machine's files.
                text = escape(text if kind == "text/plain" else text.split("\n")[-1], quote=False)
                parts.append(f'<pre class="pg-output"><code>{text}</code></pre>')
            elif kind == "text/latex":
                tex = escape(output.get_text().strip().strip("$"), quote=False)
                parts.append(rf'<div class="arithmatex">\[{tex}\]</div>')
            else:
                maths = _MATHS.format("" if kind == "text/markdown" else r"[^$<\n]*\\")
                body = re.sub(f"(?s){_VERBATIM}|{maths}", _marked, output.decode_contents())
                parts.append(f"<div>{body}</div>")
        # A kernel sends printed text in pieces, cut wherever its clock falls.
        cells.append("".join(parts).replace('</code></pre><pre class="pg-output"><code>', "\n"))
    return cells


def _marked(match: re.Match[str]) -> str:
    if match["display"]:
        return rf'<div class="arithmatex">\[{match["display"]}\]</div>'
    return (
        rf'<span class="arithmatex">\({match["inline"]}\)</span>' if match["inline"] else match[0]
    )
