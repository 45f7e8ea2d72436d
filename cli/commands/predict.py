"""`chessq predict`."""

import re
from io import FileIO
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ...warehouse.filters import Filters
from .. import options
from ..inputs import Roster, games_to_read
from ..output import Target
from .event import Games, Rounds, Tiebreak

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection as Connection

    from ...warehouse.events.prediction import Prediction, Typed
    from ...warehouse.odds.progress import Rules
    from ..sections.model import Section

FIRST_FIDE_ID = 100_000
_NUMBER = r"[-+]?[0-9]{1,20}(\.[0-9]{1,20})?"
# A line with a heading for names, or with the zero bytes of a workbook.
_TABLE = re.compile(r'(?i)\0|(^|[,;\t"])\s*((full |player |last |sur)?name|player)\s*($|[,;\t"])')

app = typer.Typer()


@app.command()
@options.with_filters
def predict(
    given: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="A B [C]...", help="Each a rating, a name, a FIDE id or NAME=RATING. The first has White."
        ),
    ] = None,
    entrants: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="More of them, one to a line, or a table with a Name heading."),
    ] = None,
    system: Annotated[
        Literal["round-robin", "swiss", "knockout"] | None,
        typer.Option(help="How three or more are paired. [default: round-robin]"),
    ] = None,
    rounds: Rounds = None,
    games: Games = None,
    tiebreak: Tiebreak = False,
    filters: Filters = options.NO_FILTERS,
    roster: Roster = None,
    kind: options.DocumentFormat = None,
    output: options.Output = None,
    figures: options.Figures = None,
    figure_format: options.FigureFormat = None,
    db: options.Db = options.DEFAULT_DB,
) -> None:
    """Forecast a game, a match or a tournament that has not begun.

    The games are classical unless --speed says otherwise, or the pool has none.

    \b
    chessq predict 2850 2700
    chessq predict 1500 1620 --pool "lichess blitz"
    chessq predict carlsen "caruana=2830" --games 12 --tiebreak
    chessq predict carlsen caruana aronian 2700 --speed rapid
    chessq predict --entrants field.txt --system swiss --rounds 9
    """
    from ...warehouse.events.prediction import predictions
    from ..sections.forecast.prediction import event_filter, sections

    typed = [*map(_entrant, given or []), *(_entrants_in(entrants) if entrants else [])]
    if len(typed) < 2:
        raise typer.BadParameter("give two or more ratings or names.", param_hint="A B")
    rules = _rules(len(typed), system, rounds, games, tiebreak)
    target = Target(output, db, kind).with_figures(figures, figure_format)
    target.protect([entrants] if entrants else [])
    with games_to_read(None, target, filters.pool, None, roster=roster) as (connection, _):
        found = predictions(connection, filters, typed)
        said = [
            section
            for prediction in (found if target.is_data else found[:1])
            for section in sections(prediction, rules and _contest(connection, prediction, rules))
        ]
        if not found:
            from ..sections.report.whole import no_games

            said = [no_games(connection, [], filters != Filters())]
    target.emit([event_filter(filters.event), *said] if filters.event else said)
    raise typer.Exit(0 if found else 1)


def _rules(
    players: int, system: str | None, rounds: int | None, games: int | None, tiebreak: bool
) -> "Rules | None":
    """None for a single game."""
    if players == 2 and not (system or rounds or games or tiebreak):
        return None

    from ...warehouse.odds.progress import Progress, Rules
    from ...warehouse.odds.systems import obstacle, usual_rounds

    if players == 2 and not system:
        if bool(games) == bool(rounds):
            raise typer.BadParameter("give the length of the match with --games N.")
        return Rules("match", games or rounds or 0, tiebreak=tiebreak)
    system = system or ("swiss" if rounds and rounds < players - 1 else "round-robin")
    if system == "swiss" and not rounds:
        raise typer.BadParameter("give the length of a Swiss with --rounds N.")
    if tiebreak and system != "knockout":
        raise typer.BadParameter(
            "only a match is played off; in a tournament, ties are shared.", param_hint="--tiebreak"
        )
    field = Progress(players)
    rules = Rules(system, rounds or usual_rounds(system, field), games or (2 if system == "knockout" else 1))
    if problem := obstacle(rules, field):
        raise typer.BadParameter(f"{problem}.")
    return rules


def _contest(connection: "Connection", prediction: "Prediction", rules: "Rules") -> "Section":
    from ...warehouse.events.planned import match_odds, tournament_odds
    from ..progress import simulating
    from ..sections.forecast.prediction import match_section, tournament_section

    if rules.system == "match":
        return match_section(prediction, *match_odds(connection, prediction, rules))
    with simulating() as tick:
        return tournament_section(prediction, rules, *tournament_odds(connection, prediction, rules, tick))


def _entrants_in(path: Path) -> "list[Typed]":
    """A text has what would be typed, one entrant to a line. A table with headings is read as a roster is."""
    from ...crawler.formats.rosters.reader import read_people
    from ...crawler.streams.stream import Stream
    from ...crawler.streams.text import open_text
    from ...warehouse.events.prediction import Typed

    with FileIO(path) as file, open_text(Stream(file.readinto)) as text:
        lines = [line.strip().strip('"') for line in text if line.strip() and not line.startswith("#")]
    if not any(_TABLE.search(line) for line in lines[:10]):
        return list(map(_entrant, lines))
    return [Typed(row["name"], row["start_rating"]) for row in read_people(path).rows.to_pylist()]


def _entrant(typed: str) -> "Typed":
    """A number is a rating, unless it is large enough to be a FIDE id."""
    from ...warehouse.events.prediction import Typed

    name, equals, number = (part.strip() for part in typed.rpartition("="))
    if not equals and (not re.fullmatch(_NUMBER, number) or float(number) >= FIRST_FIDE_ID):
        return Typed(typed, None)
    lowest, highest = options.RATINGS["min"], options.RATINGS["max"]
    if not (
        re.fullmatch(_NUMBER, number) and float(number).is_integer() and lowest <= float(number) <= highest
    ):
        raise typer.BadParameter(
            f"{number or typed} is not a rating, which is a whole number from {lowest} to {highest}."
        )
    return Typed(name or None, int(float(number)))
