"""A chart as it stands in a page: an element that holds its figure, and no script."""

import base64
import json
import re
from collections.abc import Mapping
from html import escape, unescape
from importlib.util import find_spec
from pathlib import Path
from typing import Any

OPENING = '<div class="pg-chart"'
HEIGHT = 450  # pixels, as Plotly has it

# Plotly's `data`, `layout`, `config` and `frames`. `then` is JavaScript to chain to the drawing.
Chart = Mapping[str, Any]

ON_OUTLINES = ("scattergeo", "choropleth")
_REMOTE_PART = re.compile(r'"(?:source|geojson)": "(?:https?:)?//')


def library() -> Path | None:
    """Plotly's script, if Plotly is installed. This does not import it."""
    package = find_spec("plotly")
    if package is None or package.origin is None:
        return None
    script = Path(package.origin).with_name("package_data") / "plotly.min.js"
    return script if script.is_file() else None


def as_html(chart: Chart, anchor: str = "", stand_in: str = "") -> str:
    """The chart's element. `stand_in` is HTML that shows until the chart is drawn.

    The figure is in base64, where neither Markdown, a rule nor search takes its text for prose.
    """
    written = json.dumps(chart, separators=(",", ":")).encode()
    packed = base64.urlsafe_b64encode(written).decode().rstrip("=")
    height = chart["layout"].get("height") or HEIGHT
    attributes = {"style": f"min-height:{height}px", "data-chart": packed}
    if anchor:
        attributes["id"] = anchor
    if needs_other_hosts(chart):
        attributes["data-remote"] = ""
    spelt = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
    return f"{OPENING}{spelt}>{stand_in}</div>"


def unpacked(packed: str) -> Chart:
    """The chart in an element's `data-chart`."""
    chart: Chart = json.loads(base64.urlsafe_b64decode(packed + "=="))
    return chart


def needs_other_hosts(chart: Chart) -> bool:
    """Whether drawing it needs the network: Plotly ships no outlines of countries or map tiles."""
    layout = chart["layout"]
    outlines = str(chart.get("config", {}).get("topojsonURL", ""))
    has_own_outlines = outlines and not outlines.startswith(("http:", "https:", "//"))
    for trace in chart["data"]:
        kind = str(trace.get("type", ""))
        if kind in ON_OUTLINES and not has_own_outlines:
            return True
        if tiled := re.fullmatch("(?:scatter|choropleth|density)(map|mapbox)", kind):
            given = layout.get(trace.get("subplot", tiled[1]), {})
            if given.get("style") != "white-bg" or given.get("layers"):
                return True
    return bool(_REMOTE_PART.search(json.dumps([chart["data"], layout])))


def name_of(chart: Chart) -> str:
    """The chart's title and those of its axes, as plain text."""
    layout = chart["layout"]
    texts = []
    for part in filter(None, [layout, layout.get("yaxis"), layout.get("xaxis")]):
        title = part.get("title")
        text = title.get("text") if isinstance(title, dict) else title
        if text:
            texts.append(_without_tags(str(text)))
    return ", ".join(dict.fromkeys(texts)) or "Plotly"


def _without_tags(text: str) -> str:
    """Plotly knows a few tags, and shows any other as it is typed."""
    text = re.sub(r"(?i)<br ?/?>", " ", text)
    return unescape(re.sub(r"(?i)</?(?:a|b|i|s|u|em|strong|span|su[bp])\b[^<>]*>", "", text))
