"""Explorers: sliders over a table of frames that is computed at build time."""

import hashlib
import itertools
import json
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from html import escape
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from numpy.typing import ArrayLike

from pacgeo.figures.style import POINTS_PER_INCH, Color, Html, svg, themed

MAX_FRAMES = 2000


@dataclass(frozen=True)
class Slider:
    """A choice among `values`, which opens at `start`. `format` prints the current value.

    With words in `button`, a button also steps to the next value, and the marks sweep in from the
    left. That suits samples which were drawn at build time.
    """

    label: str
    values: Sequence[Any]
    _: KW_ONLY
    start: Any
    format: str = "{:g}"
    button: str = ""


@dataclass(frozen=True)
class Line:
    """A line through points in data coordinates. It breaks where a point is not finite."""

    x: ArrayLike
    y: ArrayLike
    color: str = Color.BLUE
    _: KW_ONLY
    dashed: bool = False


@dataclass(frozen=True)
class Dots:
    """Dots at points in data coordinates."""

    x: ArrayLike
    y: ArrayLike
    color: str = Color.RED
    _: KW_ONLY
    hollow: bool = False


@dataclass(frozen=True)
class Area:
    """A translucent polygon with its corners in data coordinates."""

    x: ArrayLike
    y: ArrayLike
    color: str = Color.BLUE


@dataclass(frozen=True)
class Frame:
    """What one setting of the sliders shows: marks over the axes, and readouts by their labels."""

    marks: Sequence[Line | Dots | Area]
    readouts: Mapping[str, str]


def explorer(axes: Axes, frame: Callable[..., Frame], *sliders: Slider, alt: str) -> str:
    """Sliders that move marks over `axes`, to print from a block with `html="on"`.

    `axes` is the fixed background, with its limits set. `frame` takes one value from each slider,
    and is called here for every combination, so the browser only looks frames up.
    """
    count = math.prod(len(slider.values) for slider in sliders)
    if not sliders or not 1 <= count <= MAX_FRAMES:
        raise ValueError(f"sliders must give 1 to {MAX_FRAMES} combinations, got {count}")
    starts = [_start(slider) for slider in sliders]
    frames = [frame(*values) for values in itertools.product(*(s.values for s in sliders))]
    labels = list(frames[0].readouts)
    if any(list(each.readouts) != labels for each in frames):
        raise ValueError(f"every frame must have the same readouts: {labels}")

    figure = axes.get_figure(root=True)
    assert figure is not None
    figure.set_dpi(POINTS_PER_INCH)  # display coordinates are then the SVG's own
    background = svg(figure, alt)  # this also settles the layout that the marks depend on
    height = figure.bbox.height
    pictures = ["".join(_draw(mark, axes, height) for mark in each.marks) for each in frames]
    readouts = [[str(text) for text in each.readouts.values()] for each in frames]
    ticks = [[slider.format.format(value) for value in slider.values] for slider in sliders]
    first = int(np.ravel_multi_index(starts, [len(slider.values) for slider in sliders]))

    clip = "x" + hashlib.sha256(background.encode()).hexdigest()[:6]
    box = axes.bbox.padded(6)  # a dot on the edge stays whole
    picture = background.removesuffix("</svg>") + (
        f'<clipPath id="{clip}"><rect x="{box.x0:.1f}" y="{height - box.y1:.1f}"'
        f' width="{box.width:.1f}" height="{box.height:.1f}"/></clipPath>'
        f'<g class="pg-marks" clip-path="url(#{clip})">{pictures[first]}</g></svg>'
    )
    controls = "".join(map(_control, sliders, ticks, starts))
    shown = "".join(
        f"<div><dt>{escape(label)}</dt><dd>{escape(text)}</dd></div>"
        for label, text in zip(labels, readouts[first], strict=True)
    )
    table = {"ticks": ticks, "pictures": pictures, "readouts": readouts}
    data = json.dumps(table, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return Html(
        f'<div class="pg-explorer">{picture}{controls}<dl aria-live="polite">{shown}</dl>'
        f'<script type="application/json">{data}</script></div>'
    )


def _start(slider: Slider) -> int:
    for index, value in enumerate(slider.values):
        near = isinstance(value, float) and math.isclose(value, slider.start)
        if near or value == slider.start:
            return index
    raise ValueError(f"start must be one of the values of {slider.label!r}, got {slider.start!r}")


def _control(slider: Slider, ticks: list[str], start: int) -> str:
    # Disabled until the script runs: without it a slider would move and change nothing.
    label, text = escape(slider.label), escape(ticks[start])
    button = f'<button class="md-button site-only" disabled>{escape(slider.button)}</button>'
    return (
        f'<label><span>{label}</span><input type="range" min="0" max="{len(ticks) - 1}"'
        f' value="{start}" aria-label="{label}" aria-valuetext="{text}" autocomplete="off"'
        f' disabled><span class="pg-tick" aria-hidden="true">{text}</span></label>'
        f"{button if slider.button else ''}"
    )


def _draw(mark: Line | Dots | Area, axes: Axes, height: float) -> str:
    data = np.column_stack(np.broadcast_arrays(np.ravel(mark.x), np.ravel(mark.y))).astype(float)
    with np.errstate(all="ignore"):
        points = axes.transData.transform(data)
    spots = [f"{x:.1f} {height - y:.1f}" if math.isfinite(x + y) else "" for x, y in points]
    color = to_hex(mark.color)
    if isinstance(mark, Dots):
        path = "".join(f"M{spot}m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0" for spot in spots if spot)
        style = f"fill:{Color.PAPER if mark.hollow else color};stroke:{color};stroke-width:1.8"
    else:
        strokes = [" ".join(run) for drawn, run in itertools.groupby(spots, bool) if drawn]
        path = "".join(f"M{stroke}" for stroke in strokes)
        if isinstance(mark, Area):
            style = f"fill:{color};opacity:.22"
        else:
            dashes = ";stroke-dasharray:4 3" if mark.dashed else ""
            style = f"fill:none;stroke:{color};stroke-width:{1.2 if mark.dashed else 2}{dashes}"
    return f"<path d='{path}' style='{themed(style)}'/>"
