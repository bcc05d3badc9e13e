"""Draws a chart as SVG that a strict Content-Security-Policy accepts."""

import io
import threading
from collections.abc import Mapping
from itertools import cycle
from typing import TYPE_CHECKING, Any

import matplotlib
import numpy as np
from lxml import etree
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

if TYPE_CHECKING:
    from annotation.views.charts import Chart

INCHES = (7.2, 3.6)
MOST_LABELS = 7
MOST_MARKERS = 40
# Markers tell the series apart where colour does not.
_LOOKS = (("accent", "o"), ("doubt", "s"), ("focus", "^"), ("danger", "D"))
# Matplotlib's settings and fonts are shared by all threads.
_drawing = threading.Lock()


def draw(chart: "Chart", colours: Mapping[str, str], background: str = "none") -> str:
    muted = colours["muted"]
    style: dict[Any, Any] = {
        **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), muted),
        **dict.fromkeys(("axes.spines.top", "axes.spines.right", "axes.spines.left"), False),
        **{"axes.edgecolor": colours["line-strong"], "axes.facecolor": "none"},
        **{"axes.grid": True, "axes.grid.axis": "y", "axes.axisbelow": True},
        **{"grid.color": colours["line"], "ytick.left": False, "legend.frameon": False},
        **{"font.size": 12, "text.parse_math": False},
        **{"svg.fonttype": "none", "svg.hashsalt": "normapp"},
    }
    with _drawing, matplotlib.rc_context(style):
        figure = Figure(INCHES, layout="constrained", facecolor=background)
        axes = figure.add_subplot(xlabel=chart.x_label, ylabel=chart.y_label)
        _plot(axes, chart, colours)
        if len(chart.series) > 1:
            figure.legend(loc="outside upper right", ncols=min(len(chart.series), 3))
        svg = io.BytesIO()
        figure.savefig(svg, format="svg", metadata={"Date": None})
    return _without_styles(svg.getvalue())


def _plot(axes: Axes, chart: "Chart", colours: Mapping[str, str]) -> None:
    labelled = chart.kind == "bar" or any(isinstance(x, str) for x in chart.x)
    x = np.arange(len(chart.x)) if labelled else np.array(chart.x)
    series = {name: np.array(values, dtype=float) for name, values in chart.series.items()}
    plain = [name for name in series if name not in chart.guides]
    for index, (name, (colour, marker)) in enumerate(zip(plain, cycle(_LOOKS))):
        if chart.kind == "bar":
            width = 0.8 / len(plain)
            centres = x - 0.4 + width * (index + 0.5)
            bars = axes.bar(centres, series[name], width, label=name, color=colours[colour])
            # A bar of no height would look like a missing one.
            axes.bar_label(bars, ["0" if value == 0 else "" for value in series[name]], padding=2)
        else:
            shown = marker if len(x) <= MOST_MARKERS else ""
            axes.plot(x, series[name], label=name, color=colours[colour], marker=shown, ms=4)
    for name in chart.guides:
        axes.plot(x, series[name], "--", label=name, color=colours["line-strong"], zorder=1)
    if chart.ring is not None:
        point = x[chart.ring], series[plain[0]][chart.ring]
        axes.plot(*point, "o", ms=13, mfc="none", mew=1.5, color=colours["ink"])
    if not any(np.nan_to_num(values).any() for values in series.values()):
        axes.set_ylim(0, 1)  # Zeros alone would get an axis from -0.04 to 0.04.
    if labelled:
        step = len(x) // (MOST_LABELS + 1) + 1
        axes.set_xticks(x[::step], [str(label) for label in chart.x[::step]])
    else:
        axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
    axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], integer=not chart.digits))
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))


def _without_styles(svg: bytes) -> str:
    """Turn `style` attributes, which the policy blocks, into presentation attributes."""
    root = etree.fromstring(svg)
    etree.strip_elements(root, "{*}style", "{*}metadata")
    for element in root.iterfind(".//*[@style]"):
        for declaration in element.attrib.pop("style").split(";"):
            name, _, value = map(str.strip, declaration.partition(":"))
            if value and name != "font-family":
                element.set(name, value)
    root.set("font-family", "system-ui, 'Segoe UI', 'Noto Sans', sans-serif")
    root.set("stroke-linejoin", "round")
    return etree.tostring(root, encoding="unicode")
