"""`chessq predict`."""

from typing import Annotated

import typer

from ...warehouse import Row
from .. import options
from ..output import Target
from ..sections.model import Section, Table
from ..text import counted, interval, show

app = typer.Typer()


@app.command()
def predict(
    white: Annotated[int, typer.Argument(**options.RATINGS, metavar="WHITE", help="White's rating.")],
    black: Annotated[int, typer.Argument(**options.RATINGS, metavar="BLACK", help="Black's rating.")],
    pool: options.Pool = None,
    since: options.Since = None,
    until: options.Until = None,
    min_rating: options.MinRating = None,
    max_rating: options.MaxRating = None,
    speed: options.Speed = None,
    event: options.Event = None,
    kind: options.TableOrJson = options.Format.TABLE,
    output: options.Output = None,
    db: options.Db = options.DEFAULT_DB,
) -> None:
    """Predict a game from the stored ones.

    \b
    chessq predict 2850 2700
    chessq predict 1500 1620 --pool "lichess blitz"
    """
    from ...warehouse.database import reading, rows
    from ...warehouse.query import statistics
    from ..sections.report import no_games

    filters = statistics.Filters(pool, since, until, min_rating, max_rating, speed, event)
    target = Target(output, db)
    with reading(db) as connection:
        statistics.apply_filters(connection, filters)
        statistics.share_work(connection)
        predictions = rows(connection, f"from predict({white}, {black})")
        sections = [_section(white, black, row, len(predictions)) for row in predictions]
        sections = sections or [no_games(connection, [], filters != statistics.Filters())]
    target.emit(sections, kind)
    raise typer.Exit(0 if predictions else 1)


def _section(white: int, black: int, row: Row, pools: int) -> Section:
    games = counted(row["games"], "game")
    sentences = [f"The fit to {games} does not converge, because {row['problem']}."]
    if not row["problem"]:
        sentences = [
            f"From {games}: White wins {row['win']:.1%}, draws {row['draw']:.1%} and loses "
            f"{row['loss']:.1%} of the time."
        ]
    if row["is_outside_data"]:
        sentences.append(
            f"A gap of {row['gap']:+} lies outside the data, where White's lead runs from "
            f"{row['lowest_gap']:+} to {row['highest_gap']:+}, so the fitted figures are extrapolated."
        )
    elif not row["near_games"]:
        sentences.append("No stored game has a gap near this one, so it is as good as outside the data.")
    if pools > 1:
        sentences.append(f"This is the largest of {pools} pools; --pool picks another.")
    rows = [
        ["The fit", show(row["expected_score"], ".3f"), interval(row["low"], row["high"], ".3f")],
        [
            f"Observed within 25 points ({counted(row['near_games'], 'game')})",
            show(row["near_score"], ".3f"),
            interval(row["near_low"], row["near_high"], ".3f"),
        ],
        ["Elo", f"{row['elo']:.3f}", ""],
        ["FIDE's table", f"{row['fide_table']:.2f}", ""],
        ["The paper's line", show(row["paper_line"], ".3f"), ""],
        ["The paper's rank interval", interval(row["paper_rank_low"], row["paper_rank_high"], ".3f"), ""],
    ]
    table = Table(["", "White's score", "95% interval"], rows)
    title = f"White {white} against Black {black}: {row['pool']}"
    return Section(title, " ".join(sentences), table, pool=row["pool"], data=row)
