"""A player's score against expectation by colour, opponent, opening, hour and year."""

from collections.abc import Sequence

from ....warehouse import Row
from ...text import counted, show
from ..model import Section, Table

_MAX_OPENINGS = 10
# Each breakdown's title, the heading of its parts, and how a sentence names one of them.
_BREAKDOWNS = {
    "colour": ("By colour", "Colour", "with {}"),
    "opponent": ("By the opponent's strength", "Opponent's rating", "against opponents rated {}"),
    "opening": ("By opening", "Opening", "in {}"),
    "hour": ("By hour of the day", "Hour (UTC)", "at {} UTC"),
    "year": ("By year", "Year", "in {}"),
}
_IN_A_SENTENCE = {
    "white": "White",
    "black": "Black",
    "undated": "undated games",
    "within 25": "within 25 of them",
}


def marked(row: Row) -> str:
    return f"{'' if row['standing'] == 'level' else '* '}{row['surplus']:+.3f}"


def phrase(row: Row) -> str:
    return _BREAKDOWNS[row["breakdown"]][2].format(_IN_A_SENTENCE.get(row["part"], row["part"]))


def breakdowns(label: str, record: Sequence[Row]) -> list[Section]:
    """A breakdown that has one part only would repeat the whole."""
    sections = []
    for breakdown, (title, heading, _) in _BREAKDOWNS.items():
        parts = [row for row in record if row["breakdown"] == breakdown]
        if len(parts) > 1:
            shown = _main_openings(parts) if breakdown == "opening" else parts
            table = _table(heading, shown, with_ratings=breakdown == "year")
            if len(shown) < len(parts):
                table.footnote = f"`--format json` also has {counted(len(parts) - len(shown), 'rarer one')}."
            sections.append(Section(f"{title}: {label}", table=table))
    return sections


def _main_openings(parts: Sequence[Row]) -> list[Row]:
    by_games = sorted(parts, key=lambda row: -row["games"])
    return [row for place, row in enumerate(by_games) if place < _MAX_OPENINGS or row["standing"] != "level"]


def _table(heading: str, parts: Sequence[Row], *, with_ratings: bool) -> Table:
    """Only a year gets a performance. That of an opening would mostly tell at what stage it was played."""
    headers = [
        heading,
        "Games",
        "Score",
        "Expected",
        "Diff.",
        *(["Rating", "Perf."] * with_ratings),
    ]
    rows = [
        [
            row["part"][0].upper() + row["part"][1:],
            f"{row['games']:,}",
            f"{row['score']:.3f}",
            f"{row['expected_with_colour']:.3f}",
            marked(row),
            *([f"{row['mean_rating']:.0f}", show(row["performance"], ".0f")] * with_ratings),
        ]
        for row in parts
    ]
    return Table(headers, rows)
