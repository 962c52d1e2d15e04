"""Figures for the essay on PAC: the sample-size surface and its contours."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pacgeo.figures.explore import Dots, Frame, Line, Slider, explorer
from pacgeo.figures.style import Color, blank, canvas, house_style, label_point
from pacgeo.theory import pac
from pacgeo.theory._domain import Floats

DELTA_RANGE = (1e-3, 0.5)
BACKING = {"facecolor": Color.PAPER, "edgecolor": "none", "pad": 1}  # hides lines behind a label

LABELS = {
    "zh": {
        "epsilon": "误差 ε",
        "delta": "失败概率 δ",
        "size": "样本量 m",
        "rounded": "向上取整",
        "contours": "等高线上的样本量 m",
        "halved": "{} 减半：{:.0f}",
        "messages": "已经判对的邮件数",
        "finish": "样本到此为止",
        "sample": "样本",
        "again": "再抽一批",
        "outcome": "这一批",
        "survived": "有坏规则过关",
        "died": "全部淘汰",
        "tally": "至今有坏规则过关",
        "share": "{} / {} 批（{:.1%}）",
        "chance": "算出的概率",
    },
    "en": {
        "epsilon": "Error ε",
        "delta": "Failure δ",
        "size": "Sample size m",
        "rounded": "Rounded up",
        "contours": "Sample size m on each contour",
        "halved": "Half {}: {:.0f}",
        "messages": "Messages got right",
        "finish": "The sample ends",
        "sample": "Sample",
        "again": "Draw again",
        "outcome": "This time",
        "survived": "One got through",
        "died": "All were caught",
        "tally": "Fooled so far",
        "share": "{} of {} ({:.1%})",
        "chance": "Exact chance",
    },
}


@house_style()
def surface(hypotheses: int, epsilon: float, delta: float, *, lang: str = "zh") -> Figure:
    """The sample size over the unit square, with one point marked."""
    words = LABELS[lang]
    figure = blank(3.4)
    axes: Any = figure.add_subplot(projection="3d", computed_zorder=False)
    # The mesh is finest near zero, where the surface bends.
    e, d = np.meshgrid(np.geomspace(epsilon / 2, 0.999, 20), np.geomspace(delta / 10, 0.999, 16))
    sizes = pac.sample_size(e, d, hypotheses)
    axes.plot_surface(e, d, sizes, color=Color.BLUE, alpha=0.15, shade=False, linewidth=0)
    axes.plot_wireframe(e, d, sizes, color=Color.BLUE, linewidth=0.5)
    size = pac.sample_size(epsilon, delta, hypotheses)
    axes.plot([epsilon] * 2, [delta] * 2, [0, size], ":o", color=Color.RED, markevery=[1])
    axes.text(epsilon + 0.09, delta, size, f"m ≈ {size:.0f}", color=Color.RED, bbox=BACKING)
    axes.set(xlim=(0, 1), ylim=(0, 1), zlim=(0, np.max(sizes)), xticks=[0, 0.5, 1], yticks=[0.5, 1])
    axes.xaxis.set_major_formatter("{x:g}")
    axes.yaxis.set_major_formatter("{x:g}")
    axes.set_xlabel(words["epsilon"], labelpad=8)
    axes.set_ylabel(words["delta"], labelpad=8)
    axes.set_zlabel(words["size"], labelpad=8)
    axes.locator_params(axis="z", nbins=4)
    for axis in (axes.xaxis, axes.yaxis, axes.zaxis):
        axis.pane.set_visible(False)
    axes.view_init(elev=20, azim=-62)
    axes.set_box_aspect((1, 1, 0.85), zoom=0.95)
    return figure


def contour(size: float, hypotheses: int) -> tuple[Floats, Floats]:
    """The two ends (ε, δ) of the contour at `size`, which is straight when δ is on a log axis."""
    deltas = np.array(DELTA_RANGE)
    return np.asarray(pac.error_bound(1, deltas, hypotheses)) / size, deltas


@house_style()
def plane(
    hypotheses: int, sizes: list[int], epsilons: tuple[float, float], *, lang: str = "zh"
) -> Axes:
    """The (ε, δ) plane between `epsilons`, with a labelled contour at each of `sizes`."""
    words = LABELS[lang]
    _, axes = canvas(3.2)
    for size in sizes:
        e, d = contour(size, hypotheses)
        axes.plot(e, d, color=Color.GREY, linewidth=0.8)
        _label(axes, str(size), (e[-1], d[-1]), (0, 4), Color.GREY)
    axes.set(xlim=epsilons, ylim=DELTA_RANGE, yscale="log")
    axes.set(xlabel=words["epsilon"], ylabel=words["delta"])
    axes.yaxis.set_major_formatter("{x:g}")
    axes.minorticks_off()
    axes.set_title(words["contours"], color=Color.GREY, pad=20)
    return axes


@house_style()
def halvings(
    hypotheses: int, sizes: list[int], epsilon: float, delta: float, *, lang: str = "zh"
) -> Figure:
    """The contours around one point, and where halving ε or δ leads from it."""
    axes = plane(hypotheses, sizes, (0.3 * epsilon, 1.5 * epsilon), lang=lang)
    start = (epsilon, delta)
    size = float(pac.sample_size(*start, hypotheses))
    axes.plot(*contour(size, hypotheses), color=Color.BLUE)
    axes.plot(*start, "o", color=Color.BLUE)
    _label(axes, f"{size:.0f}", start, (19, 0), Color.BLUE)
    for name, end, offset, color in [
        ("ε", (epsilon / 2, delta), (0, 10), Color.RED),
        ("δ", (epsilon, delta / 2), (-30, -15), Color.GREEN),
    ]:
        axes.annotate("", end, start, arrowprops={"arrowstyle": "-|>", "color": color, "lw": 1.5})
        axes.plot(*end, "o", color=color, markersize=4)
        text = LABELS[lang]["halved"].format(name, pac.sample_size(*end, hypotheses))
        _label(axes, text, end, offset, color)
    figure = axes.get_figure(root=True)
    assert figure is not None
    return figure


def explore(hypotheses: int, epsilon: float, delta: float, *, alt: str, lang: str = "zh") -> str:
    """Sliders for ε and δ, which move a point and its contour over the plane."""
    words = LABELS[lang]

    def frame(e: float, d: float) -> Frame:
        size = float(pac.sample_size(e, d, hypotheses))
        needed = pac.samples_needed(e, d, hypotheses)
        readouts = {words["size"]: f"{size:.1f}", words["rounded"]: str(needed)}
        return Frame([Line(*contour(size, hypotheses)), Dots(e, d)], readouts)

    epsilons = {0.0125, 0.02, 0.025, 0.03, 0.04, 0.05, 0.06, 0.08, 0.1, epsilon}
    deltas = {0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.2, 0.4, delta}
    return explorer(
        plane(hypotheses, [150, 200, 300, 500, 900], (0.01, 0.11), lang=lang),
        frame,
        Slider(words["epsilon"], sorted(epsilons), start=epsilon),
        Slider(words["delta"], sorted(deltas), start=delta),
        alt=alt,
    )


def race(lives: Floats, finish: int, chance: float, *, alt: str, lang: str = "zh") -> str:
    """A line for each bad rule, as far as it lasts. `lives` has a row for each sample."""
    words = LABELS[lang]
    start, end = 10 * (lives.min() // 10) - 10, finish + 30
    fooled = np.cumsum((lives >= finish).any(axis=1))

    def lanes(life: Floats, chosen: Any, color: Color) -> Line:
        x = [[start, min(each, end), np.nan] for each in life[chosen]]
        return Line(x, np.repeat(np.flatnonzero(chosen), 3), color)

    def frame(count: int) -> Frame:
        life, so_far = lives[count - 1], fooled[count - 1]
        survives = life >= finish
        marks: list[Line | Dots] = [lanes(life, ~survives, Color.BLUE)]
        if survives.any():
            marks += [lanes(life, survives, Color.RED), Dots(finish, np.flatnonzero(survives))]
        readouts = {
            words["outcome"]: words["survived" if survives.any() else "died"],
            words["tally"]: words["share"].format(so_far, count, so_far / count),
            words["chance"]: f"{chance:.1%}",
        }
        return Frame(marks, readouts)

    first = int(np.argmax(fooled > 0)) + 1
    draws = Slider(words["sample"], range(1, len(lives) + 1), start=first, button=words["again"])
    return explorer(track((start, end), finish, lives.shape[1], lang=lang), frame, draws, alt=alt)


@house_style()
def track(span: tuple[float, float], finish: int, lanes: int, *, lang: str = "zh") -> Axes:
    words = LABELS[lang]
    _, axes = canvas(2.6)
    axes.set(xlim=span, ylim=(-1, lanes), yticks=[], xlabel=words["messages"])
    axes.set_xticks([*range(50 * int(span[0] // 50 + 1), finish - 25, 50), finish])
    axes.spines["left"].set_visible(False)
    axes.axvspan(finish, span[1], color=Color.RED, alpha=0.08, linewidth=0)
    axes.axvline(finish, color=Color.INK, linestyle="--", linewidth=1)
    axes.text(span[1], lanes + 0.4, words["finish"], ha="right")
    return axes


def _label(
    axes: Axes, text: str, point: tuple[float, float], offset: tuple[int, int], color: Color
) -> None:
    label_point(axes, text, point, offset, color, "center", bbox=BACKING)
