"""`chessq event`."""

import os
import re
from pathlib import Path
from typing import Annotated, Literal

import typer

from .. import options
from ..inputs import Roster
from ..output import Target

_TIEBREAKS = ["DE", "WIN", "WON", "BPG", "BWG", "SB", "BH", "BH-C1", "ARO", "PS", "KS"]

Rounds = Annotated[
    int | None, typer.Option(min=1, max=1000, metavar="N", help="The rounds that the whole event has.")
]
Games = Annotated[
    int | None,
    typer.Option(min=1, max=1000, metavar="N", help="Each pairing is N games, with colours alternating."),
]
Tiebreak = Annotated[
    bool, typer.Option("--tiebreak", help="Play off a level match: two rapid games, two blitz, then a toss.")
]

app = typer.Typer()


@app.command()
def event(
    given: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[NAME] [PATH]...",
            help="The event's name, or a part of it; and files to read in place of the warehouse.",
        ),
    ] = None,
    rounds: Rounds = None,
    after_round: Annotated[
        int | None,
        typer.Option(min=0, max=1000, metavar="N", help="Show it as it stood then; 0 is the start."),
    ] = None,
    system: Annotated[
        Literal["round-robin", "swiss", "knockout", "match"] | None,
        typer.Option(help="How it is paired. [default: as its source or its games show]"),
    ] = None,
    games: Games = None,
    tiebreak: Tiebreak = False,
    tiebreaks: Annotated[
        str | None,
        typer.Option(metavar="CODES", help=f"What parts equal points, in order: {', '.join(_TIEBREAKS)}."),
    ] = None,
    scoring: Annotated[
        str | None,
        typer.Option(metavar="W-D-L", help="The points for a win, a draw and a loss, such as 3-1-0."),
    ] = None,
    remember: Annotated[
        bool, typer.Option("--remember", help="Keep the system, rounds, games, scoring and tie-breaks given.")
    ] = False,
    forget: Annotated[bool, typer.Option("--forget", help="Take back what --remember kept.")] = False,
    assume: Annotated[
        list[str] | None,
        typer.Option(metavar="RESULT", help='Fix a game to come: "A beats B" or "A draws B". Repeatable.'),
    ] = None,
    places: Annotated[
        int, typer.Option(min=1, max=1000, metavar="N", help="Give the chance of finishing in the top N.")
    ] = 3,
    watch: Annotated[
        bool, typer.Option("--watch", help="Write the output again whenever the games change, until Ctrl-C.")
    ] = False,
    top: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=10**9,
            metavar="N",
            help="Show N players, or N events. [default: a screenful; in a file, all]",
        ),
    ] = None,
    pool: options.Pool = None,
    roster: Roster = None,
    kind: options.ListFormat = None,
    output: options.Output = None,
    figures: options.Figures = None,
    figure_format: options.FigureFormat = None,
    columns: options.Columns = None,
    db: options.Db = options.DEFAULT_DB,
) -> None:
    """List the events, or show one's table and its odds.

    \b
    chessq event
    chessq event "Tata Steel 2023 Masters" --after-round 9
    chessq event open.trf --watch --output open.html
    """
    from ...warehouse.events.stored import Told
    from ..following import Question, Reporter, watching
    from ..sections.events.event import Layout

    if rounds and after_round and after_round > rounds:
        raise typer.BadParameter(f"the event has only {rounds} rounds.", param_hint="--after-round")
    name, paths = _name_and_paths(given or [], db)
    told = Told(system, rounds, games, _scoring(scoring), _tiebreaks(tiebreaks))
    if (remember or forget) and (paths or not name):
        raise typer.BadParameter(
            "name an event in the warehouse. Import a file first.", param_hint="--remember"
        )
    if remember and told == Told():
        raise typer.BadParameter("give a fact to keep, such as --rounds 9.", param_hint="--remember")
    if watch and not all(map(os.path.exists, paths)):
        raise typer.BadParameter(
            "only files, folders and the warehouse can be watched.", param_hint="--watch"
        )
    target = Target(output, db, kind, options.Lists).with_figures(figures, figure_format)
    question = Question(
        name,
        paths,
        pool,
        columns,
        roster,
        told,
        after_round,
        tiebreak,
        assume or [],
        wants_one=bool(name or paths or figures or assume) or told != Told() or after_round is not None,
        has_pictures=bool(figures) or target.format == "html",
    )
    is_screen = target.format == "table" and output is None and top is None
    reporter = Reporter(question, Layout(top, is_screen, places, watch), target)
    if remember or forget:
        reporter.remember(told if remember else Told(), forget)

    def write() -> bool:
        said, is_complete = reporter.sections()
        target.emit(said)
        return is_complete

    if watch:
        watching(paths or [db], write)
    raise typer.Exit(0 if write() else 1)


def _name_and_paths(given: list[str], db: Path) -> tuple[str | None, list[str]]:
    """The first is the name, unless it is a file, a folder or an address, or can only be meant for a file."""
    from ...crawler.streams.unpack import holds_games

    if not given or given[0] == "-" or re.match(r"(?i)https?://", given[0]) or os.path.lexists(given[0]):
        return None, given
    return (None, given) if holds_games(given[0]) and not os.path.lexists(db) else (given[0], given[1:])


def _scoring(typed: str | None) -> list[float] | None:
    if typed is None:
        return None
    parts = re.split(r"\s*[-–,/:]\s*", typed.strip().replace("½", ".5").replace("1/2", ".5"))
    if len(parts) == 3 and all(re.fullmatch(r"[0-9]{1,2}|[0-9]{0,2}\.[0-9]{1,2}", part) for part in parts):
        win, draw, loss = map(float, parts)
        if win > draw >= loss:
            return [win, draw, loss]
    raise typer.BadParameter(
        "give the points for a win, a draw and a loss, such as 3-1-0.", param_hint="--scoring"
    )


def _tiebreaks(typed: str | None) -> list[str] | None:
    if typed is None:
        return None
    codes = [
        code
        for code in re.findall(r"[^\s,;]+", typed.upper().replace("/", "-"))
        if code not in ("PTS", "NONE")
    ]
    if unknown := [code for code in codes if code not in _TIEBREAKS]:
        raise typer.BadParameter(
            f"{unknown[0]} is none of {', '.join(_TIEBREAKS)}.", param_hint="--tiebreaks"
        )
    return list(dict.fromkeys(codes))
