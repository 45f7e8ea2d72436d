"""Which games a report rests on, and one player's record among them."""

import re
from collections import Counter
from collections.abc import Sequence

from ...warehouse import Row
from ..text import counted, interval, show, years
from .model import Section, Table

_MAX_SOURCES = 8
_REBUILT = " Chess.com gives ratings from after each game, so the ratings before it were rebuilt."
# A pattern for a source's name, what to call it, and its terms.
_TERMS = [
    (r"lichess_db_broadcast", "Lichess broadcasts, database.lichess.org", "CC BY-SA 4.0"),
    (r"lichess_db_", "Lichess games, database.lichess.org", "CC0"),
    (r"^lichess\.org/@/", "Lichess API", "Lichess's terms of service"),
    (r"^chess\.com/member/", "Chess.com published-data API", "Chess.com's user agreement"),
    (r"^chesstempo\.com ", "chesstempo.com", "chesstempo's terms of service"),
    (r"twic\d+", "The Week in Chess", "free for personal use only"),
    (r"^simulated games$", "Simulated by chessq", "none"),
]
_STANDINGS = {
    "above": "above what their rating predicted",
    "below": "below what their rating predicted",
    "level": "within chance of what their rating predicted",
}


def overview(pools: Sequence[Row], fits: Sequence[Row]) -> Section:
    by_pool = {fit["pool"]: fit for fit in fits}
    rebuilt = any(pool["ratings_rebuilt"] for pool in pools)
    return Section(
        "Pools",
        "Ratings of different systems are never mixed. Elo is exact at a gap factor of 1. "
        "The largest pool is detailed below; --pool picks another." + _REBUILT * rebuilt,
        Table(
            ["Pool", "Games", "Years", "Gap factor", "95% interval", "White's edge"],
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
    )


def sample(pool: Row, players: int, left_out: Sequence[Row]) -> Section:
    sentence = "The games that count: finished, standard chess between two rated people."
    if pool["ratings_rebuilt"]:
        sentence += _REBUILT
    rows = [
        ["Games", f"{pool['games']:,}", "7,500"],
        ["Players, by name as stored", show(players or None, ","), "4 and their opponents"],
        ["Years", years(pool["first_year"], pool["last_year"]), ""],
        ["White wins / draws / Black wins", "{white_wins:,} / {draws:,} / {black_wins:,}".format(**pool), ""],
        ["Equal ratings, so in no point", f"{pool['equal_ratings']:,}", ""],
        *([f"Left out: {row['reason']}", f"{row['games']:,}", ""] for row in left_out),
    ]
    table = Table(["", "These games", "The paper"], rows)
    return Section("The sample", sentence, table, data={"sample": pool, "left_out": left_out})


def left_out(reasons: Sequence[Row]) -> Table | None:
    rows = [[row["pool"], row["reason"], f"{row['games']:,}"] for row in reasons]
    return Table(["Pool", "Left out because", "Games"], rows, text_columns=(0, 1)) if rows else None


def sources(stored: Sequence[Row]) -> Section:
    """Files go by their names alone, since a report may be passed on."""
    games: Counter[tuple[str, str]] = Counter()
    for row in stored:
        source = row["source"] or "added by hand"
        known = ((name, terms) for pattern, name, terms in _TERMS if re.search(pattern, source))
        games[next(known, (re.split(r"[/\\]", source)[-1], "not known"))] += row["games"]
    # A source with terms is always credited.
    ordered = sorted(games.items(), key=lambda item: (item[0][1] == "not known", -item[1]))
    rows = [[name, f"{count:,}", terms] for (name, terms), count in ordered[:_MAX_SOURCES]]
    if rest := ordered[_MAX_SOURCES:]:
        rows.append([counted(len(rest), "other file"), f"{sum(count for _, count in rest):,}", "not known"])
    return Section(
        "Sources",
        "Where the games came from. Keep the credit if you pass this on.",
        Table(["Source", "Games", "Licence or terms"], rows, text_columns=(0, 2)),
        data={
            "sources": [{"source": name, "games": count, "terms": terms} for (name, terms), count in ordered]
        },
    )


def player(person: Row, record: Sequence[Row]) -> Section:
    whole = record[0]
    sentence = (
        f"{person['player']} scored {whole['score']:.1%} in {counted(whole['games'], 'game')} (95% interval "
        f"{whole['low']:.1%} to {whole['high']:.1%}) where Elo expected {whole['expected_score']:.1%}: "
        f"{_STANDINGS[whole['standing']]}. Elo leaves out White's first move, so expect more "
        "with White and less "
        f"with Black. Stored as: {'; '.join(person['spellings'])}."
    )
    rows = [
        [
            part["part"].title(),
            f"{part['games']:,}",
            f"{part['score']:.3f}",
            interval(part["low"], part["high"], ".3f"),
            f"{part['expected_score']:.3f}",
            f"{part['difference']:+.3f}",
            f"{part['mean_rating']:.0f}",
            show(part["performance"], ".0f"),
        ]
        for part in record
    ]
    table = Table(["", "Games", "Score", "95% interval", "Elo", "Diff.", "Rating", "Performance"], rows)
    data = {
        "player": {
            "name": person["player"],
            "fide_id": person["fide_id"],
            "spellings": person["spellings"],
            **whole,
        }
    }
    return Section(f"Player: {person['player']}", sentence, table, data={**data, "player_record": record})
