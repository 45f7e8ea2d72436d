"""The list of federations or age groups, by how far above their ratings they play."""

from collections.abc import Sequence

from ....warehouse import Row
from ...text import counted, interval
from ..model import Section, Table
from ..words import other_pools

_NOUNS = {"federation": "federation", "age": "age group"}


def sections(
    pools: dict[str, list[Row]], kind: str, sort: str, top: int | None, min_games: int | None
) -> list[Section]:
    return [
        _section(pool, groups, kind, sort, top, min_games or 0, [other for other in pools if other != pool])
        for pool, groups in pools.items()
    ]


def _section(
    pool: str,
    groups: Sequence[Row],
    kind: str,
    sort: str,
    top: int | None,
    min_games: int,
    others: Sequence[str],
) -> Section:
    noun = _NOUNS[kind]
    judged = [row for row in groups if row["surplus"] is not None]
    unjudged = [row for row in groups if row["surplus"] is None]
    ordered = judged[:: -1 if sort == "overrated" else 1] + unjudged
    listed = [row for row in ordered if row["games"] >= min_games][:top]
    sentences = [
        f"The surplus is how many points above their ratings a group's players perform against other "
        f"{noun}s. Games within one {noun} cannot show it, and are not used.",
        *(["Age is the one reached in the year of the game."] if kind == "age" else []),
        *([_finding(judged)] if judged else []),
    ]
    if unjudged:
        sentences.append(
            f"Too few players or games to tell: {counted(len(unjudged), noun)}. It takes 5 players and 50 "
            "games, in which the ratings foretell something."
        )
    rows = [
        [
            row["group_name"],
            f"{row['players']:,}",
            f"{row['games']:,}",
            f"{round(row['surplus']):+}",
            interval(round(row["surplus_low"]), round(row["surplus_high"]), "+"),
            "yes" if row["stands_out"] else "",
        ]
        for row in listed
        if row["surplus"] is not None
    ]
    headers = [noun.capitalize(), "Players", "Games", "Surplus", "95% interval", "Beyond chance"]
    return Section(
        f"Who is underrated, by {kind}: {pool}",
        " ".join(sentences),
        Table(headers, rows, text_columns=(0, 5)) if rows else None,
        pool=pool,
        data={"by": kind, "groups": listed},
        records=listed,
        advice=other_pools(others),
    )


def _finding(judged: Sequence[Row]) -> str:
    clear = [row for row in judged if row["stands_out"]]
    ends = {
        "underrated": [row for row in clear if row["surplus"] > 0][:1],
        "overrated": [row for row in clear if row["surplus"] < 0][-1:],
    }
    found = [
        f"the most {word} is {row['group_name']} ({round(row['surplus']):+})"
        for word, rows in ends.items()
        for row in rows
    ]
    compared = f"allowing for {counted(len(judged), 'comparison')}"
    if not found:
        return f"No group stands out by more than chance would give, {compared}."
    return f"Of the groups that stand out beyond chance, {compared}, {' and '.join(found)}."


def undescribed(kind: str, is_filtered: bool) -> Section:
    known = "federations" if kind == "federation" else "years of birth"
    return Section(
        "No groups",
        f"No rated game{' that passes these filters' * is_filtered} is between players of two known "
        f"{_NOUNS[kind]}s. To give chessq the players' {known}, download players_list.zip from "
        "ratings.fide.com and run `chessq roster players_list.zip`. A sheet of your own with the columns "
        "Name, Federation and Born works the same way, and a tournament's TRF file brings both with "
        "its games.",
        data={"pools": []},
    )
