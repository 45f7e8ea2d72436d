"""A prediction: of one game, of a match, or of a tournament."""

from collections.abc import Sequence

from ....warehouse import Row
from ....warehouse.events.prediction import Entrant, Prediction
from ....warehouse.odds.odds import Odds
from ....warehouse.odds.progress import Rules
from ....warehouse.odds.round_robin import cycle
from ...text import MISSING, counted, interval, show
from ..events.odds import (
    SYSTEMS,
    TIEBREAKS,
    chances_of,
    likeliest_first,
    odds_table,
    percent,
    places_plot,
    some_of,
)
from ..model import Plot, Section, Series, Table, column
from ..words import other_pools

CAUSES = {
    "first move": "White moves first",
    "rating gap": "Such a gap counts for more, or less, than Elo says",
    "activity": "How much each has played lately",
    "opposition": "How strong their opponents have been",
    "form": "Form in the last two weeks",
    "record": "Results against expectation, over the years",
    "rating trend": "How far their ratings have lately moved",
    "federation": "Their federations, and how new their FIDE ids are",
}
SCORE = "A score counts a win as 1 and a draw as a half."
_MOST_NAMED = 8


def sections(prediction: Prediction, contest: Section | None) -> list[Section]:
    """`contest` is that of the match or the tournament, if one was asked for."""
    found = [contest] if contest else []
    if prediction.game and any(entrant.typed.name for entrant in prediction.entrants):
        found.append(_named_game(prediction, prediction.game))
        found += [_causes(prediction, prediction.game)] if prediction.causes else []
    elif prediction.game:
        found.append(_rated_game(prediction, prediction.game))
    if prediction.head_to_head is not None:
        found.append(_head_to_head(prediction, prediction.head_to_head))
    return [*found, _basis(prediction, has_contest=contest is not None)]


def event_filter(text: str) -> Section:
    return Section(
        "",
        f"This forecast learns from the events whose name holds “{text}”, and starts from no points.",
        advice="For the odds in an event that is under way, use `chessq event`.",
    )


def _title(prediction: Prediction, what: str) -> str:
    return f"{what}: {prediction.pool}{f', {prediction.speed}' if _needs_speed(prediction) else ''}"


def _needs_speed(prediction: Prediction) -> bool:
    return prediction.speed != "unknown" and not prediction.pool.endswith(prediction.speed)


def _label(entrant: Entrant) -> str:
    whose = ", chessq's own" if entrant.is_own else ""
    return f"{entrant.name} ({entrant.rating}{whose})" if entrant.typed.name else entrant.name


def _subject(entrant: Entrant) -> str:
    return entrant.name if entrant.typed.name else f"the {entrant.name} player"


def _game_title(prediction: Prediction) -> str:
    white, black = map(_label, prediction.entrants)
    return _title(prediction, f"White {white} against Black {black}")


def _chances(game: Row) -> str:
    return (
        f"White wins {percent(game['win'])}, draws {percent(game['draw'])} and loses "
        f"{percent(game['loss'])} of the time."
    )


def _rated_game(prediction: Prediction, game: Row) -> Section:
    sentences = [
        f"These games give no forecast, because {game['problem']}." if game["problem"] else _chances(game)
    ]
    if game["is_outside_data"]:
        sentences.append(
            f"This game lies outside the data, where ratings run from {game['lowest_rating']} to "
            f"{game['highest_rating']} and White's lead from {game['lowest_gap']:+} to "
            f"{game['highest_gap']:+}, so trust the forecast less."
        )
    elif not game["near_games"]:
        sentences.append("No stored game is near both ratings, so this one is as good as outside the data.")
    if game["near_games"]:
        sentences.append(
            f"Observed means the stored games within {game['near_points']} rating points of both ratings: "
            f"White won {game['near_wins']:,}, drew {game['near_draws']:,} and lost "
            f"{game['near_games'] - game['near_wins'] - game['near_draws']:,}."
        )
    ranked = {show(game[end], ".3f"): None for end in ("paper_rank_low", "paper_rank_high")}
    rows = [
        ["The forecast", show(game["expected_score"], ".3f"), interval(game["low"], game["high"], ".3f")],
        [
            f"Observed ({counted(game['near_games'], 'game')})",
            show(game["near_score"], ".3f"),
            interval(game["near_low"], game["near_high"], ".3f"),
        ],
        *_formulas(game),
        ["Our refit of the paper's line", show(game["paper_line"], ".3f"), ""],
        ["Our refit of its line on ranks", " to ".join(ranked), ""],
    ]
    table = Table(["", "White's score", "95% interval"], rows, footnote=SCORE)
    return Section(_game_title(prediction), " ".join(sentences), table, pool=prediction.pool, data=game)


def _formulas(game: Row) -> list[list[str]]:
    return [["Elo", f"{game['elo']:.3f}", ""], ["FIDE's table", f"{game['fide_table']:.2f}", ""]]


def _named_game(prediction: Prediction, game: Row) -> Section:
    white, black = prediction.entrants
    rows = [
        ["The forecast", f"{game['expected_score']:.3f}", interval(game["low"], game["high"], ".3f")],
        *_formulas(game)[: 1 if white.is_own or black.is_own else None],
    ]
    footnote = f"{SCORE} The interval allows for the doubt in each player's strength."
    table = Table(["", "White's score", "95% interval"], rows, footnote=footnote)
    data = {"white": white.name, "black": black.name, **game, "problem": None}
    return Section(_game_title(prediction), _chances(game), table, pool=prediction.pool, data=data)


def _causes(prediction: Prediction, game: Row) -> Section:
    moves = {CAUSES[row["cause"]]: round(row["rating_points"]) for row in prediction.causes}
    largest_first = sorted(moves.items(), key=lambda move: -abs(move[1]))
    rows = [
        ["The gap in their ratings, which is all that Elo knows", f"{game['gap']:+}"],
        *([cause, f"{points:+}"] for cause, points in largest_first if points),
        ["The gap at which Elo would give this forecast", f"{game['gap'] + sum(moves.values()):+}"],
    ]
    return Section(
        "What moved the forecast from Elo's",
        "A plus favours White, and a minus Black.",
        Table(["", "Rating points"], rows),
        pool=prediction.pool,
        data={"causes": prediction.causes},
    )


def _head_to_head(prediction: Prediction, by_speed: Sequence[Row]) -> Section:
    total = {name: sum(row[name] for row in by_speed) for name in ("games", "wins", "draws", "losses")}
    sentence = "They have not met in these games."
    if by_speed:
        sentence = (
            f"In {counted(total['games'], 'game')} between them, {prediction.entrants[0].name} won "
            f"{total['wins']:,}, drew {total['draws']:,} and lost {total['losses']:,}."
        )
    rows = [[row["speed"], *(f"{row[name]:,}" for name in total)] for row in by_speed]
    is_told = [row["speed"] for row in by_speed] in ([], [prediction.speed])
    table = None if is_told else Table(["Speed", "Games", "Won", "Drawn", "Lost"], rows)
    data = {"head_to_head": {**total, "by_speed": by_speed}}
    return Section("Head to head", sentence, table, pool=prediction.pool, data=data)


def match_section(prediction: Prediction, match: Row, totals: Sequence[Row]) -> Section:
    first, second = map(_subject, prediction.entrants)
    if first == second:
        first, second = "the first player", "the second player"
    rows = [
        [f"Won by {first}", percent(match["win"])],
        ["Level", percent(match["draw"])],
        [f"Won by {second}", percent(match["loss"])],
    ]
    table = Table(["The match is", "Chance"], rows)
    if (overall := match.get("win_with_tiebreak")) is not None:
        rows = [
            [*row, more]
            for row, more in zip(rows, [percent(overall), MISSING, percent(1 - overall)], strict=True)
        ]
        table = Table([*table.headers, "With tiebreaks"], rows, footnote=TIEBREAKS)
    title = _title(prediction, f"A match of {counted(match['games'], 'game')}")
    chances = Series("Chance (%)", "bars", column(totals, "points"), [100 * row["chance"] for row in totals])
    return Section(
        title,
        f"With White in the first game, and colours alternating, {first} can expect to score "
        f"{match['expected_points']:,.1f} out of {match['games']:,}.",
        table,
        [
            Plot(
                "scores",
                f"{' against '.join(map(_label, prediction.entrants))}: the chance of each score",
                f"Points for {first}",
                chances.label,
                [chances],
                sample=title,
            )
        ],
        pool=prediction.pool,
        data={"match": match},
    )


def tournament_section(
    prediction: Prediction, rules: Rules, entrants: Sequence[Entrant], odds: Odds
) -> Section:
    players, data = len(entrants), {"system": rules.system, "rounds": rules.rounds, "trials": odds.trials}
    if rules.system == "round-robin":
        data["games_each"] = rules.rounds // cycle(players) * rules.games
        sentence = (
            f"Each of the {players} players meets every other in {counted(data['games_each'], 'game')}, "
            "with the first colours drawn by lot."
        )
    elif rules.system == "swiss":
        sentence = (
            f"The {players:,} players play {counted(rules.rounds, 'round')}, and are paired by their scores."
        )
    else:
        sentence = (
            f"The {players:,} players are seeded by rating. A match has {counted(rules.games, 'game')}."
        )
    rows = [
        {"name": entrant.name, "rating": entrant.rating, **chances_of(odds, number)}
        for number, entrant in enumerate(entrants)
    ]
    title = _title(prediction, f"A {SYSTEMS[rules.system]}")
    return Section(
        title,
        sentence,
        odds_table(rows, rules, odds),
        [places_plot(f"A {SYSTEMS[rules.system]} of {players:,} players", rows, rules, odds)],
        pool=prediction.pool,
        data=data | {"standings": [rows[number] for number in likeliest_first(odds)]},
    )


def _basis(prediction: Prediction, has_contest: bool) -> Section:
    entrants = prediction.entrants
    named = [entrant for entrant in entrants if entrant.person]
    is_by_name = any(entrant.typed.name for entrant in entrants)
    kind = f"{prediction.speed} game" if _needs_speed(prediction) and not is_by_name else "game"
    sentences = [f"This rests on {counted(prediction.games, kind)}."]
    if prediction.problem and has_contest:
        sentences.append(f"As {prediction.problem}, the expected scores are Elo's own.")
    if 0 < len(named) <= _MOST_NAMED:
        counts = [f"{entrant.games:,} for {entrant.name}" for entrant in named]
        sentences.append(f"Their own games: {'; '.join(counts)}.")
    if any(entrant.typed.rating is None and not entrant.is_own for entrant in named):
        is_given = any(entrant.typed.rating is not None for entrant in named)
        sentences.append(f"Ratings{' that you did not give' if is_given else ''} are the latest stored.")
    if is_by_name and not all(entrant.typed.name for entrant in entrants):
        sentences.append("A rating without a name stands for a typical player of that rating.")
    remarks = {
        "No listed rating is stored for {}, so this uses chessq's own, worked out from their results.": [
            entrant for entrant in named if entrant.is_own
        ],
        "No stored player matches {}, so a typical player of the given rating stands in.": [
            entrant for entrant in entrants if entrant.typed.name and not entrant.person
        ],
        "No game of {} is from the last year of these games, so trust the forecast less.": [
            entrant for entrant in named if not entrant.is_covered
        ],
        "The rating of {} lies outside the data, so trust the forecast less.": [
            entrant for entrant in entrants if not (entrant.person or entrant.is_covered)
        ],
    }
    sentences += [
        remark.format(some_of([one.name for one in whom])) for remark, whom in remarks.items() if whom
    ]
    sentences += [entrant.person.choice for entrant in named if entrant.person and entrant.person.choice]
    data = {"speed": prediction.speed, "games": prediction.games, "problem": prediction.problem}
    advice = other_pools(prediction.other_pools)
    return Section("", " ".join(sentences), pool=prediction.pool, data=data, advice=advice)
