"""Charts among the forms of a notebook's output."""

import re
from collections.abc import Mapping
from html import escape
from typing import Any

from pacgeo.run.patches import plotly_html
from pacgeo.run.plotly import element, printed

_FIGURE = "application/vnd.plotly.v1+json"


def as_html(forms: Mapping[str, Any]) -> str | None:
    """The output with its charts as elements, unless it has none that the site can draw."""
    figure, html = forms.get(_FIGURE), forms.get("text/html", "")
    if isinstance(figure, dict) and "data" in figure and element.library():
        return element.as_html({"layout": {}, **figure}, stand_in=_snapshot(forms))
    converted = printed.with_charts(html)
    return converted if converted != html else None


def only_loads_plotly(forms: Mapping[str, Any]) -> bool:
    """Plotly sends a notebook its script before the first chart. The site has its own copy."""
    return plotly_html.is_loader(forms.get("text/html", "")) and bool(element.library())


def _snapshot(forms: Mapping[str, Any]) -> str:
    """JupyterLab stores a picture beside a chart, which an export can use."""
    if "image/png" not in forms:
        return ""
    data = re.sub(r"\s", "", forms["image/png"])
    return f'<img alt="" src="data:image/png;base64,{escape(data)}">'
