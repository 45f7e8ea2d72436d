"""What a reader must know to trust a replayed rating."""

from collections.abc import Sequence

from ....warehouse import Row
from ....warehouse.query.ratings import Rules
from ...text import counted, show

DEVIATION = "The deviation is the doubt in a rating: the true strength is likely within two deviations of it."


def deviation(row: Row) -> str:
    return ("? " if row.get("is_provisional") else "") + show(row["deviation"], ".0f")


def system_name(rules: Rules) -> str:
    if rules.system == "glicko2":
        return "Glicko-2"
    return "Elo with FIDE's K" if rules.k is None else f"Elo with K = {rules.k:g}"


def basis(summary: Row, players: int, rules: Rules) -> str:
    sentence = f"{system_name(rules)}, from {counted(summary['games'], 'game')} between {players:,} players"
    if summary["first_day"] is not None:
        first, last = summary["first_day"], summary["last_day"]
        if summary["year_only_games"]:
            first, last = first.year, last.year
        span = f"of {first}" if first == last else f"from {first} to {last}"
        sentence += f" {span}, updated each {rules.period}"
    start = "their first rating in these games, or on 1500" if summary["tagged_games"] else "1500"
    return f"{sentence}. Players start on {start}."


def cautions(summary: Row, group_sizes: Sequence[int], overshoots: Sequence[Row], rules: Rules) -> list[str]:
    found = []
    if summary["undated_games"] == summary["games"]:
        found.append("The games are undated, so they are all one period, and their order plays no part.")
    elif summary["undated_games"]:
        found.append(f"Undated games ({summary['undated_games']:,}) are one period, before all the others.")
    if summary["year_only_games"]:
        found.append(
            f"Games dated only by their year ({summary['year_only_games']:,}) count at the end of that year."
        )
    if len(group_sizes) > 1:
        found.append(
            f"The players form {len(group_sizes):,} groups that have never met, even through other players, "
            f"so ratings cannot be compared between groups. Group 1 has {group_sizes[0]:,} players, and "
            f"group 2 has {group_sizes[1]:,}."
        )
    for row in overshoots:
        found.append(
            f"{counted(row['players'], 'player')} had more games in one period than this K can take (up to "
            f"{row['most_games']:,}), so their ratings swing too far. Try a lower `--k` or a shorter "
            "`--period`."
        )
    return found
