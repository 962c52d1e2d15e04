"""Figures for the essay on audits."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from pacgeo.figures.explore import Area, Dots, Frame, Line, Slider, explorer
from pacgeo.figures.style import Color, blank, canvas, decade_labels, house_style, label_point
from pacgeo.theory import audit
from pacgeo.theory._domain import Floats

WINDOW = 0.2  # the largest failure rate drawn
BAR = -0.17  # the height of an interval, beneath a density whose peak is 1
STRETCHES = 60  # points on the path of a wandering limit

LABELS = {
    "zh": {
        "row": "{:,.0f} 次，峰高 {:.0f}",
        "rate": "失败率 θ",
        "point": "{:,} 次：{:#.3g}%",
        "queries": "查询次数 n",
        "spread": "后验标准差 σ",
        "target": "要求：低于 {:.0%}",
        "failures": "失败次数",
        "mean": "均值 μ",
        "std": "标准差 σ",
        "interval": "{:.0%} 可信区间",
        "ends": "{:.2%} 到 {:.2%}",
        "passed": "误放的概率",
        "peeking": "每查一条看一次：{:.1%}",
        "once": "只在最后看：{:.1%}",
        "promise": "许诺的 {:.0%}",
        "k": "失败次数 k",
        "seen": "观测到的比例",
        "limit": "单侧上限 u",
        "verdict": "能签字吗",
        "yes": "能",
        "no": "不能",
        "too many": "k 不能大于 n",
        "audit": "审计",
        "again": "再审一遍",
        "dipped": "至今曾跌到线下",
        "ended": "至今停在线下",
        "share": "{} / {} 遍（{:.0%}）",
        "dip chance": "跌到线下的概率",
        "end chance": "停在线下的概率",
    },
    "en": {
        "row": "{:,.0f} queries, peak {:.0f}",
        "rate": "Failure rate θ",
        "point": "{:,}: {:#.3g}%",
        "queries": "Queries n",
        "spread": "Standard deviation σ",
        "target": "Required: under {:.0%}",
        "failures": "Failures",
        "mean": "Mean μ",
        "std": "Width σ",
        "interval": "{:.0%} interval",
        "ends": "{:.2%} to {:.2%}",
        "passed": "Chance of a false pass",
        "peeking": "Looking every time: {:.1%}",
        "once": "Looking once: {:.1%}",
        "promise": "Promised: {:.0%}",
        "k": "Failures k",
        "seen": "Share that failed",
        "limit": "Upper limit u",
        "verdict": "Can you sign?",
        "yes": "Yes",
        "no": "No",
        "too many": "k is more than n",
        "audit": "Audit",
        "again": "Audit again",
        "dipped": "Dipped under, so far",
        "ended": "Ended under, so far",
        "share": "{} of {} ({:.0%})",
        "dip chance": "Chance of a dip",
        "end chance": "Chance of ending under",
    },
}


@house_style()
def densities(beliefs: Sequence[audit.Posterior], mass: float, *, lang: str = "zh") -> Figure:
    """A row for each posterior, scaled to its own peak, with its credible interval beneath."""
    words = LABELS[lang]
    figure = blank(4.4)
    for axes, belief in zip(figure.subplots(len(beliefs), sharex=True), beliefs, strict=True):
        rates, heights = outline(belief)
        axes.fill(rates, heights, color=Color.BLUE, alpha=0.2, linewidth=0)
        axes.plot(rates[1:-1], heights[1:-1], color=Color.BLUE, linewidth=1.3)
        low, high = belief.interval(mass)
        axes.plot([low, high], [BAR] * 2, color=Color.RED, linewidth=3, solid_capstyle="round")
        queries, peak = belief.a + belief.b - 2, np.max(belief.density(rates))
        label = words["row"].format(queries, peak)
        axes.text(0.98, 0.6, label, ha="right", va="center", transform=axes.transAxes)
        _rate_axis(axes)
    figure.axes[-1].set_xlabel(words["rate"])
    return figure


@house_style()
def width(rate: float, marked: Sequence[int], *, lang: str = "zh") -> Figure:
    """The posterior's standard deviation against queries, when a share `rate` of them fail."""
    words = LABELS[lang]
    figure, axes = canvas(3.0)

    def std(queries: float) -> float:
        return audit.Posterior(1 + rate * queries, 1 + (1 - rate) * queries).std

    counts = np.geomspace(10, 10 * max(marked), 60)
    limit = np.sqrt(rate * (1 - rate) / counts)
    axes.loglog(counts, [std(count) for count in counts], color=Color.BLUE)
    axes.loglog(counts, limit, "--", color=Color.GREY, linewidth=1, zorder=1)
    for count in marked:
        at, label = (count, std(count)), words["point"].format(count, 100 * std(count))
        axes.plot(*at, "o", color=Color.RED)
        offset, align = ((-8, -8), "right") if count == max(marked) else ((7, 3), "left")
        label_point(axes, label, at, offset, align=align)
    axes.set(xlabel=words["queries"], ylabel=words["spread"], ylim=(1e-4, 0.12))
    axes.xaxis.set_major_formatter(decade_labels())
    axes.yaxis.set_major_formatter(lambda value, _: f"{100 * value:g}%")
    axes.minorticks_off()
    return figure


@house_style()
def peeking(chances: Sequence[float], once: float, promised: float, *, lang: str = "zh") -> Figure:
    """The chance of a false pass by each query, against that of a single look at the end."""
    words = LABELS[lang]
    figure, axes = canvas(2.8)
    last = len(chances)
    axes.plot(range(1, last + 1), chances, color=Color.RED, linewidth=1.5)
    label_point(
        axes, words["peeking"].format(chances[-1]), (last, chances[-1]), (0, 6), Color.RED, "right"
    )
    axes.axhline(promised, color=Color.GREY, linestyle="--", linewidth=1)
    label_point(
        axes, words["promise"].format(promised), (last, promised), (0, 5), Color.GREY, "right"
    )
    axes.plot(last, once, "o", color=Color.BLUE, clip_on=False)
    label_point(axes, words["once"].format(once), (last, once), (-7, -11), Color.BLUE, "right")
    axes.set(xlim=(0, last), ylim=(0, 1.15 * chances[-1]))
    axes.set(xlabel=words["queries"], ylabel=words["passed"])
    axes.locator_params(nbins=4)
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return figure


def explore(
    rate: float, start: int, mass: float, target: float, *, alt: str, lang: str = "zh"
) -> str:
    """A slider for the number of queries, of which a share `rate` fail."""
    words = LABELS[lang]

    def frame(queries: int) -> Frame:
        failures = round(rate * queries)
        belief = audit.posterior(failures, queries)
        low, high = belief.interval(mass)
        rates, heights = outline(belief)
        marks: list[Area | Line] = [
            Area(rates, heights),
            Line(rates[1:-1], heights[1:-1]),  # the area's sides would draw a box
            Line([low, min(high, WINDOW)], BAR, Color.RED),
        ]
        readouts = {
            words["failures"]: f"{failures:,}",
            words["mean"]: f"{belief.mean:.3%}",
            words["std"]: f"{belief.std:.3%}",
            words["interval"].format(mass): words["ends"].format(low, high),
        }
        return Frame(marks, readouts)

    counts = {0, 25, 50, 100, 200, 400, 800, 1200, 1600, 2000, 5000, 20_000, 50_000, 200_000, start}
    slider = Slider(words["queries"], sorted(counts), start=start, format="{:,}")
    return explorer(backdrop(target, lang=lang), frame, slider, alt=alt)


@house_style()
def backdrop(target: float, height: float = 2.2, *, lang: str = "zh") -> Axes:
    """The explorer's background: an axis of failure rates, with the one to stay below."""
    words = LABELS[lang]
    _, axes = canvas(height)
    _rate_axis(axes)
    axes.axvline(target, color=Color.INK, linestyle="--", linewidth=1)
    axes.text(target, 1.14, words["target"].format(target), ha="center")
    axes.set_xlabel(words["rate"])
    return axes


def signing(
    failures: int, queries: int, mass: float, target: float, *, alt: str, lang: str = "zh"
) -> str:
    """Sliders for k and n. A bar runs from zero to the upper limit, and is red past `target`."""
    words = LABELS[lang]
    labels = words["seen"], words["limit"], words["verdict"]

    def frame(k: int, n: int) -> Frame:
        if k > n:
            return Frame([], dict(zip(labels, ["–", "–", words["too many"]], strict=True)))
        limit = audit.upper_limit(k, n, mass)
        color, verdict = (Color.BLUE, "yes") if limit < target else (Color.RED, "no")
        end = min(limit, 2 * WINDOW)
        marks: list[Area | Line | Dots] = [
            Area([0, end, end, 0], [0.1, 0.1, 0.7, 0.7], color),
            Line(end, [0, 0.8], color),
            Dots(min(k / n, 2 * WINDOW), 0.4, color),
        ]
        readouts = f"{k / n:.2%}", f"{limit:.2%}", words[verdict]
        return Frame(marks, dict(zip(labels, readouts, strict=True)))

    counts = {*range(11), 12, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90, 100, failures}
    sizes = {30, 60, 100, 150, 200, 300, 500, 1000, 1500, 2000, queries}
    return explorer(
        backdrop(target, 1.5, lang=lang),
        frame,
        Slider(words["k"], sorted(counts), start=failures),
        Slider(words["queries"], sorted(sizes), start=queries, format="{:,}"),
        alt=alt,
    )


def wandering(
    limits: Floats, target: float, chances: tuple[float, float], *, alt: str, lang: str = "zh"
) -> str:
    """`limits` has a row for each audit. `chances` are those of a dip, and of ending under."""
    words, queries = LABELS[lang], limits.shape[1]
    under = limits < target
    dipped, ended = np.cumsum(under.any(axis=1)), np.cumsum(under[:, -1])

    def frame(count: int) -> Frame:
        path, below = limits[count - 1], np.flatnonzero(under[count - 1])
        # The lowest of each stretch is drawn, so that no dip is lost between two points.
        stretches = np.array_split(np.arange(queries), STRETCHES)
        shown = np.unique(
            [*(each[path[each].argmin()] for each in stretches), *below[:1], queries - 1]
        )
        marks: list[Line | Dots] = [Line(shown + 1, path[shown])]
        if below.size:
            marks.append(Dots(below[0] + 1, path[below[0]]))
        so_far = (int(each[count - 1]) for each in (dipped, ended))
        dips, ends = (words["share"].format(each, count, each / count) for each in so_far)
        readouts = {
            words["dipped"]: dips,
            words["dip chance"]: f"{chances[0]:.0%}",
            words["ended"]: ends,
            words["end chance"]: f"{chances[1]:.1%}",
        }
        return Frame(marks, readouts)

    first = int(np.argmax(under.any(axis=1) & ~under[:, -1])) + 1
    draws = Slider(words["audit"], range(1, len(limits) + 1), start=first, button=words["again"])
    return explorer(_course(queries, target, lang), frame, draws, alt=alt)


@house_style()
def _course(queries: int, target: float, lang: str) -> Axes:
    words = LABELS[lang]
    _, axes = canvas(2.6)
    axes.set(xlim=(0, queries), ylim=(0.5 * target, 2.2 * target))
    axes.set(xlabel=words["queries"], ylabel=words["limit"])
    axes.axhspan(0, target, color=Color.RED, alpha=0.08, linewidth=0)
    axes.axhline(target, color=Color.INK, linestyle="--", linewidth=1)
    label_point(
        axes, words["target"].format(target), (queries, 0.5 * target), (-3, 5), Color.INK, "right"
    )
    axes.locator_params("x", nbins=4)
    axes.set_yticks(target * np.array([0.6, 1, 1.4, 1.8, 2.2]))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return axes


def outline(belief: audit.Posterior) -> tuple[Floats, Floats]:
    """The density as a closed shape of height 1, sampled where its mass is."""
    low, high = belief.mean - 5 * belief.std, belief.mean + 6 * belief.std
    rates = np.linspace(max(low, 0), min(high, WINDOW), 70)
    heights = np.asarray(belief.density(rates))
    return np.pad(rates, 1, mode="edge"), np.pad(heights / heights.max(), 1)


def _rate_axis(axes: Axes) -> None:
    axes.set(xlim=(0, WINDOW), ylim=(-0.34, 1.08), xticks=np.linspace(0, WINDOW, 6), yticks=[])
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.spines["left"].set_visible(False)
