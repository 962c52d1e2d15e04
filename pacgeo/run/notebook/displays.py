"""A cell's outputs as a page can show them. Jupyter offers each in several forms, by MIME type."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import Any

from pacgeo.notation import markup
from pacgeo.run.capture.terminal import as_displayed
from pacgeo.run.plotly import bundles

Output = dict[str, Any]  # as nbformat has it
Forms = Mapping[str, Any]

_HTML, _PLAIN, _SCRIPT = "text/html", "text/plain", "application/javascript"
_STILL = ("text/markdown", "image/svg+xml", "text/latex")
_PICTURES = ("image/png", "image/jpeg", "image/gif", "image/webp", "image/avif", "image/bmp")

_UNSEEN = re.compile(f"{markup.COMMENT}|{markup.elements('script', 'style', 'noscript')}")
_TAG_WITHOUT_PICTURE = re.compile(
    rf"<(?!(?:img|svg|video|audio|iframe|object|embed)\b){markup.ATTRIBUTES}>"
)
# Jupyter's own page has require.js, jQuery and the notebook itself. Ours has none of them.
_USES_JUPYTER = re.compile(
    r"(?<![\w.])(?:"
    r"require(?:js)?(?:\.config)?\("  # require(…), requirejs.config(…)
    r"|\$(?:\.\w+)?\("  # $(…), $.ajax(…)
    r"|element\.(?:get|html|text)\("  # jQuery's methods of the output's element
    r"|(?:Jupyter|IPython)\.notebook"
    r")"
)
# Such a script runs all the same if it first asks whether they are there, or brings its own.
_DOES_WITHOUT = re.compile(
    r"typeof (?:window\.)?(?:require|define|Jupyter)|Jupyter !== undefined"
    r"|<script [^<>]*(?i:require|jquery)[\w.-]*\.js"
)
# As `<IPython.core.display.JSON object>` or `alt.Chart(...)`, which only name what is missing.
_STAND_IN = re.compile(r"\s*\Z|<[^\n]*>(?:\n|\Z)|[\w.]+\(\.\.\.\)\Z")


def showable(outputs: Sequence[Output]) -> tuple[list[Output], list[str]]:
    """The outputs in one form each, and the MIME types of those that have no form to show."""
    shown, lost = [], []
    for output in _with_streams_joined(outputs):
        if output["output_type"] == "stream":
            shown.append(output | {"text": as_displayed(output["text"])})
        elif not (forms := output.get("data")):  # an error, or a place kept for later
            shown.append(output)
        elif bundles.only_loads_plotly(forms):
            continue
        elif best := next(_best_first(forms, output.get("metadata", {})), None):
            shown.append(output | {"data": best})
        else:
            lost += [kind for kind in forms if kind != _PLAIN]
    return shown, lost


def _with_streams_joined(outputs: Sequence[Output]) -> list[Output]:
    """Join printed text, which a kernel sends in pieces, and drop what went to stderr."""
    joined: list[Output] = []
    for output in outputs:
        if output.get("name") == "stderr":
            continue
        if joined and joined[-1]["output_type"] == output["output_type"] == "stream":
            joined[-1]["text"] += output["text"]
        else:
            joined.append(dict(output))
    return joined


def _best_first(forms: Forms, metadata: Forms) -> Iterator[Forms]:
    """Each form in which a page can show the output, the best first.

    A picture comes before a script, which may need the network and is not in an export.
    """
    if with_charts := bundles.as_html(forms):  # which the site draws itself
        yield {_HTML: with_charts}
    html = forms.get(_HTML)
    if html is not None and not _is_only_script(html):
        yield {_HTML: html}
    for kind in _STILL:
        if kind in forms:
            yield {kind: forms[kind]}
    for kind in _PICTURES:
        if kind in forms:
            yield {_HTML: _picture(kind, forms[kind], metadata.get(kind, metadata))}
    if _SCRIPT in forms and _runs_here(forms[_SCRIPT]):
        yield {_HTML: _as_element(forms[_SCRIPT])}
    if html is not None and _runs_here(html):
        yield {_HTML: html}
    for text in _texts(forms):
        yield {_PLAIN: as_displayed(text)}


def _picture(kind: str, data: str, metadata: Forms) -> str:
    attributes = {"src": f"data:{kind};base64,{''.join(data.split())}", "alt": "Figure"}
    attributes |= {name: metadata[name] for name in ("alt", "width", "height") if name in metadata}
    written = "".join(f' {name}="{escape(str(value))}"' for name, value in attributes.items())
    return f"<img{written}>"


def _texts(forms: Forms) -> Iterator[str]:
    if _PLAIN in forms and (len(forms) == 1 or not _STAND_IN.match(forms[_PLAIN])):
        yield forms[_PLAIN]
    for kind, content in forms.items():
        if kind == "application/json":
            yield json.dumps(content, ensure_ascii=False, indent=2)
        elif kind.startswith("text/") and kind not in (_PLAIN, _HTML, "text/javascript"):
            yield content


def _is_only_script(html: str) -> bool:
    if "<script" not in html:
        return False
    visible = _TAG_WITHOUT_PICTURE.sub("", _UNSEEN.sub("", html))
    return not visible.strip()


def _runs_here(script: str) -> bool:
    return not _USES_JUPYTER.search(script) or bool(_DOES_WITHOUT.search(script))


def _as_element(script: str) -> str:
    """A `<script>` that has an `element` to draw in, as Jupyter gives each script."""
    script = re.sub("(?i)</(?=script)", r"<\\/", script)
    return f"<script>var element = document.currentScript.parentElement;\n{script}\n</script>"
