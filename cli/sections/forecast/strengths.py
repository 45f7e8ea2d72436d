"""The list of players, by how far their strength is from their rating."""

from collections.abc import Sequence

from ....warehouse import Row
from ...text import counted, interval
from ..model import Section, Table
from ..words import other_pools

ROWS_SHOWN = 20
TITLES = {
    "underrated": "The most underrated players",
    "overrated": "The most overrated players",
    "strength": "The strongest players",
}
REASONS = {
    "rating gap": "the gap to their usual opponents, which in these games does not count as Elo says",
    "activity": "how much they have played lately, beside their opponents",
    "opposition": "the strength of the opponents that they have been meeting",
    "form": "their results in the last two weeks",
    "record": "their results against expectation, of which the latest count most",
    "rating trend": "how far their rating has lately moved",
    "federation": "the results of players with FIDE ids near theirs",
}


def reason(row: Row) -> str:
    """Why a row of chosen_strengths differs from the player's rating."""
    return f"The main reason for the difference: {REASONS[row['main_cause']]}."


def sections(pools: dict[str, list[Row]], sort: str, top: int | None) -> list[Section]:
    return [
        _section(pool, players, sort, top, [other for other in pools if other != pool])
        for pool, players in pools.items()
        if players
    ]


def _section(pool: str, players: Sequence[Row], sort: str, top: int | None, others: list[str]) -> Section:
    shown = players[: top or ROWS_SHOWN]
    fewest = min(row["games"] for row in players)
    sentences = [
        "A player's strength is the rating at which the forecast expects them to play now. It stays near "
        "their rating until many games say otherwise, so a lucky streak moves it little.",
        f"The list has {counted(len(players), 'player')}, each with {counted(fewest, 'game')} or more, "
        "and one in the last year that the games cover.",
    ]
    if is_whole := len(shown) == len(players):
        sentences.append("It leaves out anyone seen only against the owner of an archive.")
    rows = [
        [
            row["name"],
            str(row["rating"]),
            str(round(row["strength"])),
            interval(row["low"], row["high"], ".0f"),
            f"{round(row['strength']) - row['rating']:+}",
            f"{row['games']:,}",
        ]
        for row in shown
    ]
    table = Table(["Player", "Rating", "Strength", "95% interval", "Difference", "Games"], rows)
    listed = players[:top]
    return Section(
        f"{TITLES[sort]}: {pool}",
        " ".join(sentences),
        table,
        pool=pool,
        data={"players": listed},
        records=listed,
        advice=("`--top` shows more of them. " * (not is_whole) + other_pools(others)).strip(),
    )


def nobody(is_filtered: bool) -> Section:
    sentence = "No rated game names its players. Add some with `chessq crawl` or `chessq import FILE`."
    if is_filtered:
        sentence = "No named player with rated games passes these filters. `chessq status` lists the pools."
    return Section("No players", sentence, data={"pools": []})
