"""Draws plots as SVG, PNG or PDF."""

import io
import re
import textwrap
import warnings
from datetime import date
from functools import lru_cache
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ..sections.model import Plot
from ..text import harmless

_BLUE, _RED, _GREEN, _GREY = "#2b6a99", "#c2452d", "#3d7a44", "#555d66"
_LINE_STYLES = [(_RED, "-"), (_GREEN, "--"), (_GREY, ":")]  # they differ in a grey print too
# Okabe and Ito's colours, which the colour-blind tell apart. The shapes do so in a grey print.
_RUNNERS = list(
    zip(["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"], "osD^vP", strict=True)
)
_TITLE_WIDTH = 66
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
    rows = len(plot.series) if plot.style in ("grid", "stakes") else len(plot.series[0].x)
    figure = Figure(
        figsize=(6.6, 1.8 + 0.27 * rows if plot.has_names else 4.8 if plot.style == "race" else 4.2),
        layout="constrained",
    )
    axes = figure.subplots()
    # Matplotlib's own wrapping would take the text between two dollar signs for mathematics.
    title, sample = harmless(plot.heading), textwrap.fill(harmless(plot.sample), 100)
    parts = title.rsplit(": ", 1) if len(title) > _TITLE_WIDTH else [title]
    title = ":\n".join(textwrap.fill(part, _TITLE_WIDTH) for part in parts)
    figure.suptitle(title, x=0.015, ha="left", fontsize=11, weight="bold")
    if plot.style != "plain":
        (_draw_race if plot.style == "race" else _draw_grid)(axes, plot)
        figure.supxlabel(sample, x=0.015, ha="left", fontsize=8, color=_GREY)
        return figure
    (_draw_named_rows if plot.has_names else _draw_series)(axes, plot)
    axes.set_title(sample, loc="left", fontsize=9, color=_GREY)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    # Given outright, or a name that starts with an underscore would be left out.
    labels = [str(line.get_label()) for line in axes.lines]
    columns = len(labels) if sum(map(len, labels)) < 70 else 1
    if labels not in ([], [plot.y_label]):
        figure.legend(
            axes.lines, labels, loc="outside lower center", ncols=columns, frameon=False, fontsize=9
        )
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
        elif series.kind == "bars":
            axes.bar(x, series.y, 0.8 * (x[1] - x[0]), color=_BLUE, zorder=3)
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
    axes.set(xlabel=harmless(plot.x_label), ylabel=plot.y_label)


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


def _draw_race(axes: Axes, plot: Plot) -> None:
    """The first line is the boldest."""
    for number, (series, (colour, shape)) in enumerate(zip(plot.series, _RUNNERS, strict=False)):
        x: Any = series.x
        axes.plot(
            x,
            series.y,
            marker=shape,
            color=colour,
            lw=1.4 if number else 2.4,
            ms=4,
            zorder=9 - number,
            clip_on=False,
        )
    labels = [harmless(series.label) for series in plot.series]
    columns = 3 if sum(max(map(len, labels[at : at + 2]), default=0) for at in (0, 2, 4)) < 60 else 2
    axes.legend(
        axes.lines, labels, loc="lower left", bbox_to_anchor=(0, 1), ncols=columns, frameon=False, fontsize=9
    )
    axes.xaxis.set_major_locator(MaxNLocator(15, steps=[1, 2, 5, 10], integer=True))
    axes.xaxis.set_major_formatter(lambda number, _: f"{number:.0f}" if number else "Start")
    axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set(xlabel=harmless(plot.x_label), ylabel=plot.y_label, xlim=(0, len(plot.series[0].x) - 1))
    axes.set_ylim(0, min(1, axes.get_ylim()[1]))
    axes.tick_params(labelsize=9)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.25)


def _draw_grid(axes: Axes, plot: Plot) -> None:
    """Each cell is shaded by its chance, and shows it unless it rounds to 0%."""
    chances = [series.y for series in plot.series]
    darkest = max(map(max, chances))
    axes.pcolormesh(chances, cmap="Blues", vmin=0, vmax=darkest * 1.1, edgecolors="white", linewidth=0.8)
    for row, cells in enumerate(chances):
        for column, chance in enumerate(cells):
            if chance >= 0.005:
                ink = "white" if chance > 0.6 * darkest else "black"
                text = ">99" if 0.995 <= chance < 1 else f"{100 * chance:.0f}"
                axes.text(
                    column + 0.5,
                    row + 0.53,
                    text,
                    ha="center",
                    va="center",
                    fontsize=8,
                    color=ink,
                    in_layout=False,
                )
    headings = list(map(harmless, plot.series[0].x))
    axes.set_xticks([column + 0.5 for column in range(len(headings))], headings)
    axes.set_yticks(
        [row + 0.5 for row in range(len(chances))], [harmless(series.label) for series in plot.series]
    )
    if plot.style == "stakes":
        axes.hlines(range(1, len(chances), 3), 0, len(headings), color=_GREY, linewidth=1)
    axes.invert_yaxis()
    axes.tick_params(length=0, labelsize=9, labeltop=True, labelbottom=False)
    if len(headings) * max(map(len, headings)) > 36 and plot.style == "stakes":
        axes.set_xticklabels(headings, rotation=30, ha="left", rotation_mode="anchor")
    axes.set_title(harmless(plot.x_label), fontsize=9)
    axes.spines[:].set_visible(False)
