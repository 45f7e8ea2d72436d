"""Puts a report together from the views' rows."""

from collections.abc import Sequence
from dataclasses import asdict

from duckdb import DuckDBPyConnection as Connection

from ....warehouse import Row
from ....warehouse.filters import Filters
from ....warehouse.query import record, statistics
from ....warehouse.query.owners import NAMELESS, find_people_or_me, main_owner
from ....warehouse.query.people import Person, choose_players
from .. import sample
from ..model import Section, column, of_pool
from ..player.report import player_sections
from ..words import RATE
from . import breakdowns, paper
from . import fit as fit_sections
from .conclusion import conclusion, references
from .verdict import verdict

_VIEWS = ["pools", "left_out", "verdict", "verdict_by_speed", "elo_fit", "calibration", "formula_contest"]
_VIEWS += ["win_shares", "confidence_interval", "correlation", "regression"]
_QUERIES = ["report/status/pool_sources", "report/paper/curves", "report/paper/rank_points"]
_FIRST_FREE_FIGURE = 7  # after the paper's five and the calibration plot


def build(
    connection: Connection,
    filters: Filters,
    players: Sequence[str] = (),
    by: Sequence[str] = (),
    *,
    with_paper: bool = False,
    is_brief: bool = False,
) -> list[Section]:
    """A report on players leaves the verdict and the paper's tables to JSON, unless `with_paper`."""
    statistics.apply_filters(connection, filters)
    people = _people(connection, players) if players else []
    sections, player_data = (
        player_sections(connection, people, is_brief) if people else (_pointer_to_me(connection), {})
    )
    choose_players(connection, people)
    by = list(dict.fromkeys(by))
    asked = dict.fromkeys(view for breakdown in by for view in breakdowns.views_for(breakdown))
    results = statistics.views(connection, [*_VIEWS, *asked])
    results |= statistics.queries(connection, _QUERIES)
    chosen = {name: value for name, value in asdict(filters).items() if value is not None}
    if players:
        chosen["player"] = players[0] if len(players) == 1 else list(players)
    if not results["pools"] and not player_data:
        return [*([] if people else sections), no_games(connection, results["left_out"], bool(chosen))]

    largest = next(iter(column(results["pools"], "pool")), None)
    is_whole = largest is not None and (with_paper or not people)
    if len(results["pools"]) > 1 and is_whole:
        sections.append(sample.overview(results["pools"], results["elo_fit"]))
    titles = record.pool_titles(connection, column(results["pools"], "pool"))
    for pool, title in titles.items():
        sections += _pool_sections(pool, title, of_pool(results, pool), by, is_whole)
    sections += [Section("", pool=pool, data=data, shown=False) for pool, data in player_data.items()]
    own_pools = [pool for pool, data in player_data.items() if data["player_unlisted_pools"]]
    if others := [row for row in results["left_out"] if not is_whole or row["pool"] != largest]:
        title = "Left out of the verdict on Elo" if own_pools else "Left out"
        title = "Left out of the other pools" if is_whole else title
        sections.append(Section(title, table=sample.left_out(others), data={"left_out": results["left_out"]}))
    if not is_whole:
        used = [row for row in results["pool_sources"] if row["is_rated"] or row["pool"] in own_pools]
        sections.append(sample.sources(used))
        sections[-1].shown = not is_brief or any(row["credit"] for row in used)
    if chosen:
        sections.append(_filters(chosen, has_more=largest is not None and not is_whole, is_brief=is_brief))
    if largest is not None and is_whole:
        sections += [conclusion(largest, titles[largest], of_pool(results, largest)), references()]
    return sections


def no_games(connection: Connection, left_out: list[Row], is_filtered: bool) -> Section:
    sentence = "There are no rated games to report on. Add some with `chessq crawl` or `chessq import FILE`."
    if any(row["reason"] == "unknown rating" for row in left_out):
        sentence = (
            f"There are no rated games to report on: these lack a rating for one player or both. {RATE}"
        )
    elif any(row["reason"] == "unknown colours" for row in left_out):
        sentence = f"There are no games to report on: these do not say who had White. {RATE}"
    elif is_filtered and (stored := statistics.stored_pools(connection)):
        sentence = f"No rated games pass these filters. The pools stored are: {', '.join(stored)}."
    return Section("No games", sentence, sample.left_out(left_out), data={"pools": [], "left_out": left_out})


def _pointer_to_me(connection: Connection) -> list[Section]:
    if (owner := main_owner(connection)) is None:
        return []
    whose = "one player" if owner == NAMELESS else owner
    advice = "For a report on their play, add `--player me`."
    return [Section("", f"These are the games of {whose}.", advice=advice)]


def _people(connection: Connection, players: Sequence[str]) -> list[Person]:
    """The person whom each typed name means. Two names for one person count once."""
    found: dict[int, Person] = {}
    for person in find_people_or_me(connection, players):
        found.setdefault(person.key, person)
    return list(found.values())


def _filters(chosen: Row, *, has_more: bool, is_brief: bool) -> Section:
    limits = ", ".join(
        f"{name.replace('_', ' ')} {' or '.join(value) if isinstance(value, list) else value}"
        for name, value in chosen.items()
    )
    more = " `--paper` adds the verdict on Elo and the paper's tables for these games." if has_more else ""
    if is_brief:
        more = f" `--full`, or `--output report.html`, adds the plots and the other tables.{more}"
    return Section(
        "Filters", f"This report is limited to: {limits}.", data={"filters": chosen}, advice=more.strip()
    )


def _pool_sections(
    pool: str, title: str, rows: dict[str, list[Row]], by: Sequence[str], is_whole: bool
) -> list[Section]:
    def only(view: str) -> Row | None:
        return rows[view][0] if rows[view] else None

    fit, dots, ranks, curves = rows["elo_fit"][0], rows["win_shares"], rows["rank_points"], rows["curves"]
    asked = [
        breakdowns.fit_by(breakdown, rows, number) for number, breakdown in enumerate(by, _FIRST_FREE_FIGURE)
    ]
    sections = [
        verdict(pool, title, rows["verdict"][0], fit, rows["verdict_by_speed"]),
        sample.sample(rows["pools"][0], fit["players"], rows["left_out"]),
        paper.dots_and_curve(dots, curves),
        paper.confidence_interval(only("confidence_interval")),
        paper.correlation(only("correlation"), dots, ranks),
        paper.regression(only("regression"), dots, ranks, curves),
        fit_sections.elo_fit(fit),
        fit_sections.calibration(pool, rows["calibration"], curves, fit),
        fit_sections.contest(rows["formula_contest"]),
    ]
    sources = sample.sources([row for row in rows["pool_sources"] if row["is_rated"]])
    if not is_whole:
        for section in [*sections, sources]:
            section.shown = False
        for section in asked:
            section.title += f": {title}"
    sections += [*asked, sources]
    for section in sections:
        section.pool = pool
    return sections
