"""Plotly's `to_html` has its figure only inside a script, with a random id and its own library."""

import json
import re
from collections.abc import Callable
from html import unescape
from typing import Any

from pacgeo.notation import markup

SIGN = 'class="plotly-graph-div"'

_SCRIPT = markup.elements("script")
_CHART = re.compile(
    # With `full_html`, a whole page stands around the chart.
    r"(?P<page>(?:<!doctype html>\s*)?<html>\s*<head>\s*<meta [^<>]*>\s*"
    r"(?:<style>[^<]*</style>\s*)?</head>\s*<body>\s*)?"
    # The chart: the scripts that load Plotly, an empty element, and the script that draws in it.
    rf'<div(?: style="(?P<outer>[^"]*)")?>\s*(?P<loaders>(?:{_SCRIPT}\s*)*+)'
    rf'<div id="(?P<id>[^"]*)" {SIGN} style="(?P<inner>[^"]*)"></div>\s*'
    rf"(?P<script>{_SCRIPT})\s*</div>"
    r"(?(page)\s*</body>\s*</html>)"
)
_LOADER = re.compile(rf"\s*(?=<script[^<>]*>\s*window\.PlotlyConfig = )(?:{_SCRIPT}\s*)+")
_MATHJAX = re.compile(r'<script src="[^"]*"></script>')  # Plotly's own has a charset first
_RANDOM_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def replaced(text: str, make: Callable[[dict[str, Any], str], str]) -> str:
    """`text` with each chart replaced by `make(chart, its author's id)`, if it can be read."""

    def replacement(found: re.Match[str]) -> str:
        try:
            chart = _read(found)
        except ValueError:
            return found[0]
        anchor = "" if _RANDOM_ID.fullmatch(found["id"]) else unescape(found["id"])
        mathjax = _MATHJAX.match(found["loaders"])
        has_tex = re.search(r'"\$[^"]+\$"', found["script"])
        return (mathjax[0] if mathjax and has_tex else "") + make(chart, anchor)

    return _CHART.sub(replacement, text)


def is_loader(html: str) -> bool:
    """Whether this is what Plotly sends a notebook to make it ready for charts."""
    return bool(_LOADER.fullmatch(html))


def _read(found: re.Match[str]) -> dict[str, Any]:
    """The chart, from the four JSON arguments of `Plotly.newPlot(id, data, layout, config)`."""
    call = found["script"].partition("Plotly.newPlot(")[2]
    arguments = []
    for _ in range(4):
        call = call.lstrip(", \n")
        argument, end = json.JSONDecoder().raw_decode(call)
        arguments.append(argument)
        call = call[end:]
    _, data, layout, config = arguments
    for side, pixels in re.findall(r"(height|width):(\d+)px", f"{found['outer']}{found['inner']}"):
        layout.setdefault(side, int(pixels))
    # The frames of an animation and the author's `post_script` follow the call.
    then = call.lstrip().removeprefix(")").rpartition("};")[0].strip()
    if _RANDOM_ID.fullmatch(found["id"]):
        then = then.replace(found["id"], "{plot_id}")
    return {"data": data, "layout": layout, "config": config, "then": then}
