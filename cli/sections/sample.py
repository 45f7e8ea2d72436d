"""Which games a report rests on."""

import re
from collections import Counter
from collections.abc import Sequence

from ...warehouse import Row
from ..text import counted, interval, show, years
from .model import Section, Table
from .words import RATE, REBUILT

_MAX_SOURCES = 8


def overview(pools: Sequence[Row], fits: Sequence[Row]) -> Section:
    by_pool = {fit["pool"]: fit for fit in fits}
    rebuilt = any(pool["ratings_rebuilt"] for pool in pools)
    return Section(
        "Pools",
        "Ratings of different systems are never mixed, so each has its own pool of games. The gap factor is "
        "how much of a lead in rating shows in the results: Elo is exact at 1. The largest pool is detailed "
        "below." + f" {REBUILT}" * rebuilt,
        Table(
            ["Pool", "Games", "Years", "Gap factor", "95% interval", "White's advantage"],
            [
                [
                    pool["pool"],
                    f"{pool['games']:,}",
                    years(pool["first_year"], pool["last_year"]),
                    show((fit := by_pool[pool["pool"]])["gap_factor"], ".2f"),
                    interval(fit["gap_factor_low"], fit["gap_factor_high"], ".2f"),
                    show(fit["white_advantage"], ".0f"),
                ]
                for pool in pools
            ],
        ),
        advice="`--pool` picks another.",
    )


def sample(pool: Row, players: int, left_out: Sequence[Row]) -> Section:
    sentence = (
        "The games that count: finished, standard chess between two rated people. Beside them are those of "
        "“the paper”, a study of the Elo system on four top players' games."
    )
    if pool["ratings_rebuilt"]:
        sentence += f" {REBUILT}"
    are_unrated = any(row["reason"] == "unknown rating" and row["games"] > pool["games"] for row in left_out)
    sentence += " Most of the stored games lack a rating." * are_unrated
    rows = [
        ["Games", f"{pool['games']:,}", "7,500"],
        ["Players", show(players or None, ","), "4 and their opponents"],
        ["Years", years(pool["first_year"], pool["last_year"]), ""],
        ["White wins / draws / Black wins", "{white_wins:,} / {draws:,} / {black_wins:,}".format(**pool), ""],
        ["Games between equal ratings", f"{pool['equal_ratings']:,}", ""],
        *([f"Left out: {row['reason']}", f"{row['games']:,}", ""] for row in left_out),
    ]
    table = Table(["", "These games", "The paper"], rows)
    data = {"sample": pool, "left_out": left_out}
    return Section("The sample", sentence, table, data=data, advice=RATE * are_unrated)


def left_out(reasons: Sequence[Row]) -> Table | None:
    rows = [[row["pool"], row["reason"], f"{row['games']:,}"] for row in reasons]
    return Table(["Pool", "Left out because", "Games"], rows, text_columns=(0, 1)) if rows else None


def sources(stored: Sequence[Row]) -> Section:
    """Files go by their names alone, since a report may be passed on."""
    games: Counter[tuple[str, str]] = Counter()
    for row in stored:
        source = row["source"] or "added by hand"
        credit = row["credit"] or {"name": re.split(r"[/\\]", source)[-1], "terms": "not known"}
        games[credit["name"], credit["terms"]] += row["games"]
    # A source with terms is always credited.
    ordered = sorted(games.items(), key=lambda item: (item[0][1] == "not known", -item[1]))
    rows = [[name, f"{count:,}", terms] for (name, terms), count in ordered[:_MAX_SOURCES]]
    if rest := ordered[_MAX_SOURCES:]:
        rows.append([counted(len(rest), "other file"), f"{sum(count for _, count in rest):,}", "not known"])
    return Section(
        "Sources",
        "Where the games came from.",
        Table(["Source", "Games", "Licence or terms"], rows, text_columns=(0, 2)),
        data={
            "sources": [{"source": name, "games": count, "terms": terms} for (name, terms), count in ordered]
        },
    )
