"""Puts a report together from the views' rows."""

from dataclasses import asdict

from duckdb import DuckDBPyConnection as Connection

from ...warehouse import Row
from ...warehouse.query import statistics
from ...warehouse.query.statistics import Filters
from . import fit as fit_sections
from . import paper, sample
from .model import Section

_VIEWS = ["pools", "left_out", "verdict", "elo_fit", "calibration", "formula_contest", "win_shares"]
_VIEWS += ["confidence_interval", "correlation", "regression"]


def build(connection: Connection, filters: Filters, player: str | None, by: str | None) -> list[Section]:
    person = statistics.apply_filters(connection, filters, player)
    statistics.share_work(connection)
    extra = (["player_record"] if person else []) + ([f"elo_fit_by_{by}"] if by else [])
    results = statistics.views(connection, _VIEWS + extra)
    results |= statistics.queries(connection, ["pool_sources", "curves", "rank_points"])
    chosen = {
        name: value for name, value in {**asdict(filters), "player": player}.items() if value is not None
    }
    if not results["pools"]:
        return [no_games(connection, results["left_out"], bool(chosen))]

    sections = [sample.overview(results["pools"], results["elo_fit"])] if len(results["pools"]) > 1 else []
    for pool in results["pools"]:
        own = {
            name: [_without_pool(row) for row in rows if row["pool"] == pool["pool"]]
            for name, rows in results.items()
        }
        for section in _pool_sections(pool["pool"], own, person, by):
            section.pool = pool["pool"]
            sections.append(section)
    elsewhere = [row for row in results["left_out"] if row["pool"] != results["pools"][0]["pool"]]
    if elsewhere:
        table = sample.left_out(elsewhere)
        sections.append(
            Section("Left out of the other pools", table=table, data={"left_out": results["left_out"]})
        )
    if chosen:
        listed = ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in chosen.items())
        sections.append(Section("Filters", f"This report is limited to: {listed}.", data={"filters": chosen}))
    return sections


def no_games(connection: Connection, left_out: list[Row], is_filtered: bool) -> Section:
    sentence = "There are no rated games to report on. Add some with `chessq crawl` or `chessq import FILE`."
    if is_filtered and (stored := statistics.stored_pools(connection)):
        sentence = f"No rated games pass these filters. The pools stored are: {', '.join(stored)}."
    return Section("No games", sentence, sample.left_out(left_out), data={"pools": [], "left_out": left_out})


def _without_pool(row: Row) -> Row:
    return {name: value for name, value in row.items() if name not in ("pool", "error_matrices")}


def _pool_sections(
    pool: str, rows: dict[str, list[Row]], person: Row | None, by: str | None
) -> list[Section]:
    def only(view: str) -> Row | None:
        return rows[view][0] if rows[view] else None

    fit, points, ranks, curves = rows["elo_fit"][0], rows["win_shares"], rows["rank_points"], rows["curves"]
    return [
        *([sample.player(person, rows["player_record"])] if person else []),
        fit_sections.verdict(pool, rows["verdict"][0], fit),
        sample.sample(rows["pools"][0], fit["players"], rows["left_out"]),
        fit_sections.elo_fit(fit),
        *([fit_sections.fit_by(by, rows[f"elo_fit_by_{by}"])] if by else []),
        fit_sections.calibration(rows["calibration"], curves),
        fit_sections.contest(rows["formula_contest"]),
        paper.points_and_curve(points, curves),
        paper.confidence_interval(only("confidence_interval")),
        paper.correlation(only("correlation"), ranks),
        paper.regression(only("regression"), points, ranks, curves),
        sample.sources(rows["pool_sources"]),
    ]
