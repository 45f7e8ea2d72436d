"""Draws plots as SVG."""

import io
import re

import matplotlib as mpl
from matplotlib.figure import Figure

from ..sections.model import Plot

_POINT_COLOUR = "#2b6a99"
_LINE_STYLES = [("#c2452d", "-"), ("#3d7a44", "--")]


def as_svg(plot: Plot) -> str:
    figure = Figure(figsize=(6.4, 4))
    figure.subplots_adjust(left=0.11, right=0.97, bottom=0.13, top=0.9)
    axes = figure.subplots()
    styles = iter(_LINE_STYLES)
    for series in plot.series:
        if series.kind == "line":
            colour, dashes = next(styles)
            axes.plot(series.x, series.y, dashes, color=colour, label=series.label, zorder=3)
            continue
        axes.plot(
            series.x, series.y, "o", color=_POINT_COLOUR, label=series.label, ms=5 if series.bounds else 2.5
        )
        if series.bounds:
            axes.vlines(series.x, *series.bounds, color=_POINT_COLOUR)
    axes.set(title=plot.title, xlabel=plot.x_label, ylabel=plot.y_label)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    axes.legend(loc="lower right")
    text = io.StringIO()
    with mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": plot.name}):
        figure.savefig(text, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"]))
    # Several stand in one page, where their numbered groups would share ids.
    return re.sub(r'<g id="[^"]*"', "<g", text.getvalue()[text.getvalue().index("<svg") :])
