"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

PLAIN_HELP: dict[str, Any] = {
    "rich_markup_mode": None,
    "context_settings": {"help_option_names": ["-h", "--help"]},
}
DEFAULT_DB = Path("chessq.duckdb")
RATINGS: dict[str, Any] = {"min": 0, "max": 4500}
YEARS: dict[str, Any] = {"min": 1400, "max": 2999}

# What a command can write. Its --format option and its Target take the same one of these.
Documents = Literal["table", "json", "markdown", "html"]
Lists = Literal["table", "json", "markdown", "html", "csv"]
Results = Literal["table", "json", "markdown", "html", "csv", "parquet"]


def _plain_name(name: str | None) -> str | None:
    return " ".join((name or "").lower().replace("chess.com", "chesscom").split()) or None


Db = Annotated[Path, typer.Option("--db", envvar="CHESSQ_DB", metavar="PATH", help="The warehouse file.")]
UnusedDb = Annotated[
    Path, typer.Option("--db", envvar="CHESSQ_DB", hidden=True)
]  # only guarded from --output
Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="Write here, in the format that the name ends in."),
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
Since = Annotated[int | None, typer.Option(**YEARS, metavar="YEAR", help="Only games from this year on.")]
Until = Annotated[int | None, typer.Option(**YEARS, metavar="YEAR", help="Only games up to this year.")]
MinRating = Annotated[
    int | None, typer.Option(**RATINGS, metavar="R", help="Both players rated at least this.")
]
MaxRating = Annotated[
    int | None, typer.Option(**RATINGS, metavar="R", help="Both players rated at most this.")
]
Speed = Annotated[
    str | None,
    typer.Option(
        callback=_plain_name, metavar="S", help="Only this speed, such as classical, rapid or blitz."
    ),
]
Event = Annotated[str | None, typer.Option(metavar="TEXT", help="Only events whose name holds this text.")]
Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--column", metavar="FIELD=HEADING", help="A table's heading for a field, as in white_elo=R1."
    ),
]
