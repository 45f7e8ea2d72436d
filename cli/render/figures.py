"""Draws plots as SVG, PNG or PDF."""

import io
import re
import warnings
from datetime import date
from functools import lru_cache
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ..sections.model import Plot
from ..text import harmless

_BLUE, _RED, _GREEN, _GREY = "#2b6a99", "#c2452d", "#3d7a44", "#555d66"
_LINE_STYLES = [(_RED, "-"), (_GREEN, "--"), (_GREY, ":")]  # they differ in a grey print too
_SETTINGS: Any = {
    "svg.fonttype": "none",
    "pdf.fonttype": 42,
    "text.parse_math": False,
    "axes.formatter.useoffset": False,
    "savefig.dpi": 200,
}
# Without dates, the same games give the same bytes.
_NO_METADATA = {"svg": ["Date", "Creator", "Format", "Type"], "pdf": ["CreationDate"], "png": []}


@lru_cache(maxsize=64)
def as_image(plot: Plot, kind: str) -> bytes:
    """A figure that is both on a page and in a file is drawn once."""
    image = io.BytesIO()
    with mpl.rc_context(_SETTINGS | {"svg.hashsalt": plot.name}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        _figure(plot).savefig(image, format=kind, metadata=dict.fromkeys(_NO_METADATA[kind]))
    return image.getvalue()


def as_inline_svg(plot: Plot) -> str:
    """Several stand in one page, where their numbered groups would share ids."""
    text = as_image(plot, "svg").decode()
    return re.sub(r'<g id="[^"]*"', "<g", text[text.index("<svg") :])


def _figure(plot: Plot) -> Figure:
    height = 1.8 + 0.27 * len(plot.series[0].x) if plot.has_names else 4.2
    figure = Figure(figsize=(6.6, height), layout="constrained")
    axes = figure.subplots()
    (_draw_named_rows if plot.has_names else _draw_series)(axes, plot)
    figure.suptitle(harmless(plot.heading), x=0.015, ha="left", fontsize=11, weight="bold", wrap=True)
    axes.set_title(harmless(plot.sample), loc="left", fontsize=9, color=_GREY)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    labels = axes.get_legend_handles_labels()[1]
    columns = len(labels) if sum(map(len, labels)) < 70 else 1
    if labels != [plot.y_label]:
        figure.legend(loc="outside lower center", ncols=columns, frameon=False, fontsize=9)
    return figure


def _draw_series(axes: Axes, plot: Plot) -> None:
    styles = iter(_LINE_STYLES * len(plot.series))
    for series in plot.series:
        x: Any = series.x
        label = harmless(series.label)
        if series.kind == "line":
            colour, dashes = next(styles)
            axes.plot(x, series.y, dashes, color=colour, label=label, zorder=3)
            if series.bounds:
                axes.fill_between(x, *series.bounds, color=colour, alpha=0.15, linewidth=0)
        else:
            axes.plot(x, series.y, "o", color=_BLUE, label=label, ms=4.5 if len(x) < 60 else 2.5)
            if series.bounds:
                axes.vlines(x, *series.bounds, color=_BLUE, linewidth=1)
    if plot.level:
        axes.axhline(plot.level[1], color=_GREY, linestyle="--", linewidth=1, label=plot.level[0])
    if isinstance(plot.series[0].x[0], date):
        axes.xaxis.set_major_locator(locator := AutoDateLocator(minticks=3, maxticks=9))
        axes.xaxis.set_major_formatter(ConciseDateFormatter(locator))
    else:
        axes.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True, min_n_ticks=1))
    axes.set(xlabel=plot.x_label, ylabel=plot.y_label)


def _draw_named_rows(axes: Axes, plot: Plot) -> None:
    (series,) = plot.series
    rows = range(len(series.x))
    axes.plot(series.y, rows, "o", color=_BLUE, label=harmless(series.label), ms=4.5)
    if series.bounds:
        axes.hlines(rows, *series.bounds, color=_BLUE, linewidth=1)
    if plot.level:
        axes.axvline(plot.level[1], color=_GREY, linestyle="--", linewidth=1, label=plot.level[0])
    axes.set_yticks(rows, [harmless(name)[:36] for name in series.x], fontsize=9)
    axes.set(xlabel=plot.y_label, ylim=(len(rows) - 0.5, -0.5))
