"""A result as one SVG picture. It has no background and is drawn in mid tones, for light and dark pages."""

import io
import math
import threading
from itertools import cycle
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure

from eval.catalogue import Suite
from eval.report import published_rows
from eval.result import Result
from eval.suite import Row

GREY = "#7c8591"
COLORS = ("#2f81f7", "#d9730d", "#1a9e77", "#c45ab3", "#d6454f", "#a38a00")
_STYLE: dict[Any, Any] = {
    **dict.fromkeys(("text.color", "axes.labelcolor", "axes.edgecolor", "xtick.color", "ytick.color"), GREY),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 11,
    "font.size": 10,
    "grid.color": GREY,
    "grid.alpha": 0.25,
    "svg.fonttype": "none",
    "svg.hashsalt": "hearsay",  # the same result gives the same file
    "text.parse_math": False,
}
_ACROSS = 3
_DRAWING = threading.Lock()  # matplotlib's style is global


def plot(result: Result) -> str:
    """The curves if the result has any; otherwise its main metrics with their intervals, a panel each."""
    with _DRAWING, rc_context(_STYLE):
        figure = _curves(result.rows) if any(row.curves for row in result.rows) else _points(result)
        figure.savefig(text := io.StringIO(), format="svg", transparent=True, metadata={"Date": None})
    return text.getvalue()[text.getvalue().index("<svg") :]


def _curves(rows: list[Row]) -> Figure:
    metrics = list(dict.fromkeys(name for row in rows for name in row.curves))
    down, lines = math.ceil(len(metrics) / _ACROSS), {}
    figure = Figure((9, 2.7 * down + 0.12 * len(rows) + 0.3), layout="constrained")
    for place, metric in enumerate(metrics, 1):
        axes = figure.add_subplot(down, min(len(metrics), _ACROSS), place, title=metric, xlabel="steps")
        styles = cycle((color, dashes) for dashes in ("-", "--", ":") for color in COLORS)
        for row, (color, dashes) in zip(rows, styles, strict=False):
            if points := row.curves.get(metric):
                [lines[row.system]] = axes.plot(*zip(*points, strict=True), dashes, color=color, marker=".")
        if _wide([y for row in rows for _, y in row.curves.get(metric, ())]):
            axes.set_yscale("log")
            _plain_ticks(axes.yaxis)
        axes.grid()
    figure.legend(lines.values(), lines.keys(), loc="outside lower center", ncols=2, frameon=False)
    return figure


def _points(result: Result) -> Figure:
    metrics = [name for name in Suite(result.suite).plotted if name in result.metrics] or result.metrics
    metrics = metrics[:_ACROSS]
    colored = [(row, COLORS[0]) for row in result.rows] + [(row, COLORS[1]) for row in published_rows(result)]
    colored = [(row, color) for row, color in colored if row.metrics.keys() & metrics]
    figure = Figure((9, 0.8 + 0.26 * len(colored)), layout="constrained")
    panels = figure.subplots(1, len(metrics), sharey=True, squeeze=False)[0]
    for axes, metric in zip(panels, metrics, strict=True):
        _panel(axes, metric, colored)
    panels[0].set_yticks(range(len(colored)), [row.system for row, _ in colored])
    panels[0].set_ylim(len(colored) - 0.5, -0.5)
    return figure


def _panel(axes: Axes, metric: str, colored: list[tuple[Row, str]]) -> None:
    for place, (row, color) in enumerate(colored):
        if metric in row.intervals:
            axes.plot(row.intervals[metric], (place, place), color=color, alpha=0.6, linewidth=2)
        if metric in row.metrics:
            axes.plot(
                row.metrics[metric], place, "o" if color == COLORS[0] else "D", color=color, markersize=5
            )
    if _wide([row.metrics[metric] for row, _ in colored if metric in row.metrics]):
        axes.set_xscale("log")
        _plain_ticks(axes.xaxis)
    axes.set_title(metric)
    axes.grid()


def _wide(values: list[float]) -> bool:
    return 0 < 50 * min(values) < max(values)


def _plain_ticks(axis: Axis) -> None:
    axis.set_major_formatter("{x:g}")
    axis.set_minor_formatter("")
