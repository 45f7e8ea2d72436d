"""The rating list of each pool, or one player's history."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict

from duckdb import DuckDBPyConnection as Connection

from ....warehouse import Row
from ....warehouse.query import ratings, statistics
from ....warehouse.query.people import find_person
from ....warehouse.query.ratings import Rules
from ....warehouse.query.statistics import Filters
from .. import sample
from ..model import Section, Table, column
from . import history, notes, pools

_NO_GAMES = (
    "A rating needs a finished game between two named people, and there is none. A table needs only the "
    "columns White, Black and Result."
)


def build(
    connection: Connection, filters: Filters, rules: Rules, player: str | None, top: int, every_pool: bool
) -> list[Section]:
    statistics.apply_filters(connection, filters)
    summaries = ratings.summaries(connection, rules)
    left_out = ratings.left_out(connection)
    if not summaries:
        return [pools.no_games(connection, filters, _NO_GAMES, left_out)]
    person = None if player is None else find_person(connection, player)
    names = column(summaries, "pool")
    wanted = ratings.pools_of(connection, person.keys) if person else names if every_pool else names[:1]
    if person and not wanted:
        sentence = f"{person.name} has no finished game against a named opponent among these games."
        return [Section("No games", sentence, data={"pools": []})]
    ratings.keep_to(connection, list(wanted))
    lists = pools.by_pool(ratings.ratings(connection, rules))
    overshoots = pools.by_pool(ratings.overshoots(connection, rules))
    periods = pools.by_pool(ratings.history(connection, rules, person.keys) if person else [])

    sections = []
    for summary in summaries:
        if (pool := summary.pop("pool")) not in wanted:
            continue
        if person is None:
            section = _list(pool, lists[pool], rules, top)
        else:
            section = history.section(pool, person, periods[pool], lists[pool], rules)
        paragraphs = [notes.basis(summary, len(lists[pool]), rules), section.sentence]
        paragraphs += notes.cautions(summary, _group_sizes(lists[pool]), overshoots[pool], rules)
        section.sentence = "\n\n".join(paragraphs)
        section.pool = pool
        section.data = {**asdict(rules), **summary, "ratings": lists[pool], **section.data}
        sections.append(section)
    if person is None:
        sections += pools.others(names)
    if left_out:
        sections.append(Section("Left out", table=sample.left_out(left_out), data={"left_out": left_out}))
    return sections


def _group_sizes(players: Sequence[Row]) -> list[int]:
    return [size for _, size in Counter(row["group_number"] for row in players).most_common()]


def _list(pool: str, players: Sequence[Row], rules: Rules, top: int) -> Section:
    # The top of a long list would be all lucky newcomers, so the settled ratings fill it if they can.
    settled = [row for row in players if row.get("settled_rank")]
    only_settled = len(players) > top and len(settled) >= top
    shown = (settled if only_settled else players)[:top]
    columns = {
        "Rank": [f"{row['settled_rank' if only_settled else 'rank']:,}" for row in shown],
        "Name": [row["name"] for row in shown],
        "Rating": [f"{row['rating']:.0f}" for row in shown],
        "Deviation": [notes.deviation(row) for row in shown],
        "Games": [f"{row['games']:,}" for row in shown],
        "Score": [f"{row['score']:.0%}" for row in shown],
        "Change": ["" if row["idle_periods"] else f"{row['change']:+z.0f}" for row in shown],
        "Group": [str(row["group_number"]) for row in shown],
    }
    if rules.system == "elo":
        del columns["Deviation"]
    if all(row["group_number"] == 1 for row in players):
        del columns["Group"]

    legend = [] if rules.system == "elo" else [notes.DEVIATION]
    legend.append("Change is in the last period, for those who played in it.")
    footnotes = []
    if any(row.get("is_provisional") for row in shown):
        footnotes.append("? marks a provisional rating: too few recent games to be sure of.")
    if len(shown) < len(players):
        among = (
            f"the {len(settled):,} whose ratings are not provisional" if only_settled else f"{len(players):,}"
        )
        footnotes.append(f"The first {len(shown):,} of {among}. --top lists more, and --format csv everyone.")
    table = Table(list(columns), list(zip(*columns.values(), strict=True)), (1,), " ".join(footnotes))
    return Section(f"Rating list: {pool}", " ".join(legend), table, records=players)
