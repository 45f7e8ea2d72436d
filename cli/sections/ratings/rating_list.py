"""One pool's rating list, with its provisional ratings apart, and who has gained most."""

from collections.abc import Sequence
from dataclasses import dataclass

from ....warehouse import Row
from ....warehouse.query.ratings import Rules
from ...text import counted
from ..model import Section, Table
from ..words import listed, speed_word
from . import notes
from .ranking import IDLE_PERIODS, Entry, Ranking, is_active

_GAINS_LISTED = 5
_TOO_FEW = "too few games to be sure of"
_APART = (
    "‡ marks players who have only played among themselves, and never against the rest. Until they do, their "
    "ratings cannot be compared with the others."
)


@dataclass(frozen=True)
class Layout:
    top: int
    title: str | None
    entry: Entry
    is_page: bool  # to pin up: the title heads the whole document


def sections(
    pool: str, summary: Row, ranking: Ranking, gains: Sequence[Row], rules: Rules, layout: Layout
) -> list[Section]:
    """Where no rating is settled yet, the provisional ones are the list."""
    main = ranking.settled or ranking.provisional
    shown = main[: layout.top]
    apart = ranking.provisional[: layout.top - len(shown)] if ranking.settled else []

    legend = [] if ranking.settled else [f"? marks a provisional rating: {_TOO_FEW}."]
    if rules.system == "glicko2":
        legend.append(notes.DEVIATION)
    legend.append(f"Change is the gain or loss {notes.last_period(summary, rules)}.")
    opening = f"{_standing(pool, summary)}\n\n{' '.join(legend) if shown else 'No one is on this list.'}"
    title = "" if layout.is_page else layout.title or "Rating list"
    omissions = _omissions(ranking, len(shown) + len(apart), summary, layout)
    is_cut = len(shown) + len(apart) < len(ranking.rows)
    advice = "`--top N` and `--inactive` list more, and `--format csv` everyone." * is_cut
    said = [Section(title, opening, records=ranking.rows, advice=advice)]
    if shown:
        said[0].table = _table(shown, summary, rules, omissions, with_ranks=True)
    else:
        said[0].sentence += f" {omissions}"
    said += _gains(gains, summary)
    if apart:
        sentence = f"These players have {_TOO_FEW} their rating, so they come after the others."
        said.append(Section("Provisional ratings", sentence, _table(apart, summary, rules, "", False)))
    return said


def _idle(summary: Row) -> str:
    return f"no game for {f'{IDLE_PERIODS} periods' if summary['last_day'] is None else 'a year'}"


def _omissions(ranking: Ranking, shown: int, summary: Row, layout: Layout) -> str:
    reasons = {
        "not on the roster": ranking.visitors,
        f"with fewer than {counted(layout.entry.min_games, 'game')}": ranking.with_few_games,
        f"with {_idle(summary)}": len(ranking.inactive),
    }
    absent = [f"{counted(count, 'player')} {reason}" for reason, count in reasons.items() if count]
    sentences = [f"Not listed: {listed(absent)}."] if absent else []
    settled, provisional = len(ranking.settled), len(ranking.provisional)
    if shown < settled + provisional:
        if settled and provisional and shown <= settled:
            sentences.append(
                f"These are the first {shown:,} of the {settled:,} whose ratings are not provisional."
            )
        else:
            sentences.append(f"Only the first {shown:,} of {settled + provisional:,} players are shown.")
    return " ".join(sentences)


def _standing(pool: str, summary: Row) -> str:
    """Says which games the list is of, and the date that it stands at."""
    speeds = [speed for speed in summary["speeds"] if speed not in pool.split()]
    ratings = {"other": "Ratings", "otb": "Over-the-board ratings"}.get(pool, f"Ratings in {pool}")
    if pool == "otb" and "online" in speeds:
        ratings = "Ratings"
    if (day := summary["last_day"]) is None:
        last = summary["last_numbered_period"]
        when = f"after {counted(summary['games'], 'game') if last is None else f'period {last}'}"
    else:
        when = (
            f"after the games of {day.year}" if summary["ends_with_year"] else f"as of {notes.long_date(day)}"
        )
    held = "" if speeds in ([], ["unknown"]) else f", from {listed(list(map(speed_word, speeds)))} games"
    return f"{ratings} {when}{held}."


def _table(shown: Sequence[Row], summary: Row, rules: Rules, omissions: str, with_ranks: bool) -> Table:
    marks = [
        ("" if is_active(row, summary) else " †") + ("" if row["group_number"] == 1 else " ‡")
        for row in shown
    ]
    is_elo = rules.system == "elo"
    columns = {
        "Rank": [f"{row['rank']:,}" for row in shown],
        "Name": [row["name"] + mark for row, mark in zip(shown, marks, strict=True)],
        "Rating": [f"{'? ' if is_elo and row['is_provisional'] else ''}{row['rating']:.0f}" for row in shown],
        "Deviation": [notes.deviation(row) for row in shown],
        "Games": [f"{row['games']:,}" for row in shown],
        "Score": [f"{row['score']:.0%}" for row in shown],
        "Change": ["" if row["idle_periods"] else f"{row['change']:+z.0f}" for row in shown],
    }
    if is_elo:
        del columns["Deviation"]
    if not with_ranks:
        del columns["Rank"]
    meanings = {"†": f"† marks a player with {_idle(summary)}.", "‡": _APART}
    footnote = [meaning for mark, meaning in meanings.items() if mark in "".join(marks)]
    rows = list(zip(*columns.values(), strict=True))
    return Table(list(columns), rows, (int(with_ranks),), " ".join([*footnote, omissions]).strip())


def _gains(gains: Sequence[Row], summary: Row) -> list[Section]:
    rows = [
        [row["name"], str(before), str(now), f"{now - before:+}", f"{row['games']:,}"]
        for row in gains[:_GAINS_LISTED]
        if (now := round(row["rating"])) > (before := round(row["rating_before"]))
    ]
    if not rows:
        return []
    sentence = (
        f"In the year to {notes.long_date(summary['last_day'])}. A newcomer's gain counts once their level "
        "is known: after their first 10 games, and after any first listed rating."
    )
    return [
        Section("Most gained this season", sentence, Table(["Name", "From", "To", "Gain", "Games"], rows))
    ]
