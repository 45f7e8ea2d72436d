"""Options that several commands share."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import wraps
from inspect import Signature, signature
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from ..warehouse.filters import Filters

PLAIN_HELP: dict[str, Any] = {
    "rich_markup_mode": None,
    "context_settings": {"help_option_names": ["-h", "--help"]},
}
DEFAULT_DB = Path("chessq.duckdb")
RATINGS: dict[str, Any] = {"min": 0, "max": 4500}
FIRST_YEAR, LAST_YEAR = 1400, 2999

# What a command can write. Its --format option and its Target take the same one of these.
Documents = Literal["table", "json", "markdown", "html"]
Lists = Literal["table", "json", "markdown", "html", "csv"]
Results = Literal["table", "json", "markdown", "html", "csv", "parquet"]


def _plain_name(name: str | None) -> str | None:
    return " ".join((name or "").lower().replace("chess.com", "chesscom").split()) or None


def _year_or_day(typed: str) -> int | date:
    found = re.fullmatch(r"([0-9]{4})(?:[-./]([0-9]{1,2})[-./]([0-9]{1,2}))?", typed.strip())
    if found and FIRST_YEAR <= int(found[1]) <= LAST_YEAR:
        with suppress(ValueError):
            return date(*map(int, found.groups())) if found[2] else int(found[1])
    raise typer.BadParameter(
        f"give a year from {FIRST_YEAR} to {LAST_YEAR}, or a date with its year first, as in 2024-01-31."
    )


Db = Annotated[Path, typer.Option("--db", envvar="CHESSQ_DB", metavar="PATH", help="The warehouse file.")]
UnusedDb = Annotated[Path, typer.Option("--db", envvar="CHESSQ_DB", hidden=True)]  # --output must spare it
Paths = Annotated[
    list[str] | None, typer.Argument(metavar="[PATH]...", help="Read these files alone, and store nothing.")
]
Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="Write here, in the format that the name ends in."),
]
Figures = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Also write the figures here, one file each.")
]
FigureFormat = Annotated[
    Literal["svg", "png", "pdf"] | None, typer.Option(help="The format of those files. [default: svg]")
]
_FORMAT = typer.Option("--format", "-f", help="[default: by the name given to --output, else table]")
DocumentFormat = Annotated[Documents | None, _FORMAT]
ListFormat = Annotated[Lists | None, _FORMAT]
ResultFormat = Annotated[Results | None, _FORMAT]
Pool = Annotated[
    str | None,
    typer.Option(
        callback=_plain_name, metavar="NAME", help="Only this pool, such as otb or 'lichess blitz'."
    ),
]
GivenPool = Annotated[
    str | None,
    typer.Option(callback=_plain_name, metavar="NAME", help="The pool of games that show no rating system."),
]
_WHEN: dict[str, Any] = {"parser": _year_or_day, "metavar": "YEAR|DATE"}
_FILTERS = {
    "pool": Pool,
    # Each of these two gives a year, a date or None. Typer takes no union of types.
    "since": Annotated[Any, typer.Option(**_WHEN, help="Only games from this year or day (2024-01-31) on.")],
    "until": Annotated[Any, typer.Option(**_WHEN, help="Only games up to and including this year or day.")],
    "min_rating": Annotated[
        int | None, typer.Option(**RATINGS, metavar="R", help="Both players rated at least this.")
    ],
    "max_rating": Annotated[
        int | None, typer.Option(**RATINGS, metavar="R", help="Both players rated at most this.")
    ],
    "speed": Annotated[
        str | None,
        typer.Option(
            callback=_plain_name, metavar="S", help="Only this speed, such as classical, rapid or blitz."
        ),
    ],
    "event": Annotated[
        str | None, typer.Option(metavar="TEXT", help="Only events whose name holds this text.")
    ],
}
NO_FILTERS = Filters()
Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--column", metavar="FIELD=HEADING", help="A table's heading for a field, as in white_elo=R1."
    ),
]


def with_filters(command: Callable[..., None]) -> Callable[..., None]:
    """Puts an option for each filter in the place of a command's parameter `filters`."""

    @wraps(command)
    def run(**given: Any) -> None:
        command(filters=Filters(**{name: given.pop(name) for name in _FILTERS}), **given)

    parameters = list(signature(command).parameters.values())
    place = [parameter.name for parameter in parameters].index("filters")
    parameters[place : place + 1] = [
        parameters[place].replace(name=name, annotation=option, default=None)
        for name, option in _FILTERS.items()
    ]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    run.__dict__["__signature__"] = Signature(parameters)
    return run
