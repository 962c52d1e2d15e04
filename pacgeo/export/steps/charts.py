"""Plotly's charts as pictures, where kaleido is installed, and otherwise as links to the site."""

import base64
import contextlib
import functools
import importlib
import logging

from bs4 import Tag

from pacgeo.export import chromium
from pacgeo.export.errors import Unexportable
from pacgeo.export.steps.links import TO_THE_SITE
from pacgeo.export.steps.omissions import SCRIPTS_LOST
from pacgeo.export.steps.pictures import ONLY_NAMED
from pacgeo.export.steps.xhtml import class_and_id, element
from pacgeo.run.plotly import element as chart_element
from pacgeo.workers.events import describe

WIDTH = 600  # pixels: narrow, so that its type can be read on a small page
SCALE = 3  # dots to a pixel, for print


class _NoPicture(Exception):
    """The message says why."""


def picture_charts(page: Tag) -> list[str]:
    """Replace each chart by a picture. Returns a warning for each reason why one is only linked."""
    losses = []
    for holder in page.select("div.pg-chart[data-chart]"):
        packed = str(holder["data-chart"])
        name = chart_element.name_of(chart_element.unpacked(packed))
        try:
            source = str(holder.img["src"]) if holder.img else _picture(packed)
            shown = element("img", src=source, alt=name, class_=ONLY_NAMED)
        except _NoPicture as reason:
            shown = element("a", f"{name} →", href="", class_=TO_THE_SITE)
            losses.append(f"{SCRIPTS_LOST}; {reason}")
        holder.clear()
        holder.append(shown)
        holder.attrs = class_and_id(holder)
    return list(dict.fromkeys(losses))


@functools.cache  # each takes seconds, and editions share their charts
def _picture(packed: str) -> str:
    """A chart as a PNG in a `data:` address. SVG would have random ids, and lack WebGL's part."""
    chart = chart_element.unpacked(packed)
    if chart_element.needs_other_hosts(chart):
        raise _NoPicture("this Plotly chart needs another host, and exporting fetches nothing")
    if any(trace.get("type") in chart_element.ON_OUTLINES for trace in chart["data"]):
        raise _NoPicture("kaleido would fetch this map's outlines, and exporting fetches nothing")
    try:
        draw = importlib.import_module("kaleido").calc_fig_sync
    except (ImportError, AttributeError):
        raise _NoPicture("for a picture of a Plotly chart, install kaleido 1 or later") from None
    layout = chart["layout"]
    size = {
        "width": layout.get("width") or WIDTH,
        "height": layout.get("height") or chart_element.HEIGHT,
    }
    settings: dict[str, object] = {"mathjax": False}  # which it would fetch
    with contextlib.suppress(Unexportable):  # kaleido may have a browser of its own
        settings["path"] = chromium.find()
    for chatty in ("kaleido", "choreographer"):
        logging.getLogger(chatty).setLevel(logging.ERROR)
    try:
        figure = {"data": chart["data"], "layout": layout}
        png = draw(figure, opts={"format": "png", "scale": SCALE, **size}, kopts=settings)
    except Exception as error:  # of its own, of its browser's or of Plotly's
        raise _NoPicture(f"kaleido failed with {describe(error)}") from None
    return f"data:image/png;base64,{base64.b64encode(png).decode()}"
