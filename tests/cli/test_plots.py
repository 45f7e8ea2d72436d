"""Plots, as characters and as images."""

import warnings
from datetime import date
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chessq.cli.render import figures
from chessq.cli.render.plots import as_characters
from chessq.cli.sections.model import Plot, Series

NUMBERS = st.floats(-5000, 5000)
XS = [NUMBERS, st.dates(date(1850, 1, 1), date(2100, 1, 1)), st.text("ab \x1b棋", max_size=50)]


def plot_of(*series, **options):
    return Plot("name", "Title", "Across", "Up", series, **options)


@given(
    st.one_of(st.lists(st.tuples(x, NUMBERS), min_size=1, max_size=8) for x in XS),
    st.sampled_from(["points", "line"]),
    st.integers(40, 120),
)
def test_any_values_fit_the_width(pairs, kind, width):
    x, y = zip(*pairs, strict=True)
    text = as_characters(plot_of(Series("Label", kind, x, y)), width)
    assert max(line.cell_len for line in text.split()) <= width
    assert "\x1b" not in text.plain


def test_marks_stand_beside_their_values():
    days = [date(year, 1, 1) for year in (2020, 2021, 2022)]
    lines = as_characters(plot_of(Series("", "points", days, [1400, 1800, 1600])), 60).plain.split("\n")
    places = {line.split()[0]: line.index("o") for line in lines if "┤" in line and "o" in line}
    ticks = [place for place, mark in enumerate(lines[-3]) if mark == "┬"]
    assert [places[rating] for rating in ("1400", "1800", "1600")] == pytest.approx(ticks, abs=0)
    assert lines[-2].split() == ["2020", "2021", "2022"]


@pytest.mark.parametrize(("kind", "start"), [("svg", b"<?xml"), ("png", b"\x89PNG"), ("pdf", b"%PDF")])
def test_a_figure_is_drawn_once_whatever_its_names(kind, start):
    plot = plot_of(
        Series("Label", "points", ["$\\frac$", "棋手"], [1, 2], ([0, 1], [2, 3])), level=("Elo", 1)
    )
    image = figures.as_image(plot, kind)
    assert image.startswith(start)
    assert figures.as_image(plot, kind) is image


def test_a_figure_has_its_number_its_sample_and_a_legend_off_the_data():
    plot = plot_of(Series("y = 2 x", "line", [0, 1], [0, 2]), sample="2 dots", number=4)
    assert all(text in figures.as_inline_svg(plot) for text in ["Figure 4. Title", "2 dots", "y = 2 x"])
    figure = figures._figure(plot)
    figure.draw_without_rendering()
    assert not figure.legends[0].get_window_extent().overlaps(figure.axes[0].get_tightbbox())


@pytest.mark.parametrize("style", ["plain", "race", "grid"])
def test_names_stay_text_in_every_part_of_a_figure(style):
    name = "_Ca$h_$"
    series = Series(name, "line", [name, "b"] if style == "grid" else [0, 1], [0.2, 0.8])
    plot = Plot("name", f"{name} " * 12, name, "Up", [series], sample=name, style=style)
    assert figures.as_inline_svg(plot).count(name) == 12 + 3 + (style == "grid")


@pytest.mark.parametrize("style", ["plain", "race", "grid"])
def test_no_character_breaks_an_svg(style):
    name = "A" + "".join(map(chr, [*range(32), 0xD800, 0xFFFE, 0xFFFF])) + "<&]]>"
    series = Series(name, "line", [name, "b"] if style == "grid" else [0, 1], [0.2, 0.8])
    plot = Plot("name", name, name, "Up", [series], sample=name, style=style)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "constrained_layout not applied")
        assert "\\uffff" in "".join(ElementTree.fromstring(figures.as_image(plot, "svg")).itertext())
