"""Why games cannot be read under a header, in the file's own terms, and what to do about it."""

from .headings import Header, is_owners_rating, printable
from .languages import plain

_NAMES = "--column white=HEADING --column black=HEADING"


def found(header: Header) -> str:
    return ", ".join(filter(None, map(printable, header.headings[:40]))) or "none"


def how_to_name_ratings(header: Header) -> str:
    mine = "--column my_elo=HEADING --column opponent_elo=HEADING"
    if header.is_one_sided:
        return f"Name the ratings as in {mine}"
    return (
        "If one column is always White's rating, use --column white_elo=HEADING --column black_elo=HEADING; "
        f"if it is always yours, use {mine}{'' if header.has_colour else ' --column my_color=HEADING'}"
    )


def refusal(header: Header, needs_ratings: bool) -> str | None:
    """None if the games can be read. A command that needs no ratings is told nothing of them."""
    for field in sorted({"white_elo", "black_elo"} & set(header.chosen) & set(header.places)):
        if is_owners_rating(header.heading(field)):
            return (
                f"is kept from one player's side, so {header.heading(field)} is not always {field}. "
                "Leave that option out, and give the table a column color that says white or black"
            )
    if not (missing := header.missing):
        return None
    if absent := [field for field in missing if field in header.chosen]:
        heading = printable(header.chosen[absent[0]])
        return f"has no column {heading}, which --column names for {absent[0]}. Found: {found(header)}"
    return _other_kind(header) or _lacking(header, needs_ratings)


def page_refusal(likeliest: Header | None, needs_ratings: bool) -> str:
    if likeliest and likeliest.is_about_games:
        return refusal(likeliest, needs_ratings) or ""
    if likeliest and likeliest.has("my_name"):
        return (
            "is a page of standings or players, with no games. Save the event's crosstable or its pairings "
            "instead; chess-results.com calls those Starting rank crosstable and Board Pairings"
        )
    return "is a web page with no table of games; download the PGN file that it links to and import that"


def _other_kind(header: Header) -> str | None:
    if header.first_row:
        return (
            f"has no header, and its columns do not speak for themselves (it starts "
            f"{printable(', '.join(header.first_row), 60)}). Add a first row of headings, such as "
            "Date, White, Black, Result; or name the columns, as in --column white=column2"
        )
    instead = "export the pairings of each round, or a TRF report"
    if header.is_about_games or not header.has("my_name") or header.has_colour:
        return None
    if {"1", "2", "3"} <= set(map(plain, header.headings)):
        return (
            "seems an all-play-all grid, but the names must stand before the results, and each numbered "
            "column needs a row with no result in its own cell"
        )
    if not header.has("result") and not header.has("my_result") and not header.has("winner"):
        return f"is a list of players, with no games. Found: {found(header)}. For an event's games, {instead}"
    return None


def _lacking(header: Header, needs_ratings: bool) -> str:
    lacks, advice = [], []
    if "my_color" in header.missing:
        lacks.append("the colour that was played")
        advice.append(
            "Add a column color that says white or black, or name it as in --column my_color=HEADING"
        )
    elif header.missing != ["result"]:
        colours = " or ".join(colour.title() for colour in ("white", "black") if not header.has(colour))
        lacks.append("the opponent" if header.has_colour else colours)
        advice.append(
            "Name it as in --column opponent=HEADING"
            if header.has_colour
            else f"If one column always has White's name, use {_NAMES}"
        )
        if needs_ratings:
            advice.append(f"Two ratings will do in place of names. {how_to_name_ratings(header)}")
    if "result" in header.missing:
        lacks.append("the result")
        advice.append(
            "If a column has White's result, use --column white_result=HEADING; "
            "if it has yours, use --column my_result=HEADING"
        )
    return f"has no column for {', or for '.join(lacks)}. Found: {found(header)}. {'. '.join(advice)}"
