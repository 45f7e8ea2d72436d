"""A prediction: of one game, of a match, or of a round robin."""

from collections.abc import Sequence

from ....warehouse import Row
from ....warehouse.query.forecast import Entrant, Prediction
from ...text import counted, interval, show
from ..model import Section, Table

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


def sections(prediction: Prediction, games_each: int) -> list[Section]:
    found = []
    if prediction.standings:
        found.append(_round_robin(prediction, games_each))
    if prediction.match:
        found.append(_match(prediction, prediction.match))
    if prediction.game and prediction.causes:
        found += [_named_game(prediction, prediction.game), _causes(prediction, prediction.game)]
    elif prediction.game:
        found.append(_rated_game(prediction, prediction.game))
    if prediction.head_to_head is not None:
        found.append(_head_to_head(prediction, prediction.head_to_head))
    return [*found, _basis(prediction)]


def _percent(chance: float, digits: int = 1) -> str:
    """No forecast is certain, so none is rounded to 0% or 100%."""
    least = 10 ** -(digits + 2)
    if chance < least:
        return f"under {least:.{digits}%}"
    return f"over {1 - least:.{digits}%}" if chance > 1 - least else f"{chance:.{digits}%}"


def _title(prediction: Prediction, what: str) -> str:
    return f"{what}: {prediction.pool}{f', {prediction.speed}' if _needs_speed(prediction) else ''}"


def _needs_speed(prediction: Prediction) -> bool:
    return prediction.speed != "unknown" and not prediction.pool.endswith(prediction.speed)


def _label(entrant: Entrant) -> str:
    return f"{entrant.name} ({entrant.rating})" if entrant.person else entrant.name


def _subject(entrant: Entrant) -> str:
    return entrant.name if entrant.person else f"the {entrant.name} player"


def _game_title(prediction: Prediction) -> str:
    white, black = map(_label, prediction.entrants)
    return _title(prediction, f"White {white} against Black {black}")


def _chances(game: Row) -> str:
    return (
        f"White wins {_percent(game['win'])}, draws {_percent(game['draw'])} and loses "
        f"{_percent(game['loss'])} of the time."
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
        *_formulas(game),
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


def _match(prediction: Prediction, match: Row) -> Section:
    first, second = map(_subject, prediction.entrants)
    if first == second:
        first, second = "the first player", "the second player"
    rows = [
        [f"Won by {first}", _percent(match["win"])],
        ["Level", _percent(match["draw"])],
        [f"Won by {second}", _percent(match["loss"])],
    ]
    return Section(
        _title(prediction, f"A match of {counted(match['games'], 'game')}"),
        f"With White in the first game, and colours alternating, {first} can expect to score "
        f"{match['expected_points']:,.1f} out of {match['games']:,}.",
        Table(["The match is", "Chance"], rows),
        pool=prediction.pool,
        data={"match": match},
    )


def _round_robin(prediction: Prediction, games_each: int) -> Section:
    standings = prediction.standings
    rows = [
        [row["name"], str(row["rating"]), _percent(row["first"], 0), f"{row['expected_points']:,.2f}"]
        for row in standings
    ]
    sentence = (
        f"Each of the {len(standings)} players meets every other in {counted(games_each, 'game')}, with the "
        "first colours drawn by lot. Players who tie for first place share it."
    )
    score = f"Expected score out of {games_each * (len(standings) - 1):,}"
    return Section(
        _title(prediction, "A round robin"),
        sentence,
        Table(["Player", "Rating", "Chance of first place", score], rows),
        pool=prediction.pool,
        data={"games_each": games_each, "standings": standings},
    )


def _basis(prediction: Prediction) -> Section:
    named = [(entrant, entrant.person) for entrant in prediction.entrants if entrant.person]
    kind = f"{prediction.speed} game" if _needs_speed(prediction) and not named else "game"
    sentences = [f"This rests on {counted(prediction.games, kind)}."]
    if prediction.problem and (prediction.match or prediction.standings):
        sentences.append(f"As {prediction.problem}, the expected scores are Elo's own.")
    if named:
        counts = [f"{entrant.games:,} for {entrant.name}" for entrant, _ in named]
        sentences.append(f"Their own games: {'; '.join(counts)}. Ratings are the latest stored.")
    if 0 < len(named) < len(prediction.entrants):
        sentences.append("A rating without a name stands for a typical player of that rating.")
    sentences += [
        f"{person.name} was taken, having far more games than the "
        f"{counted(len(person.passed_over), 'other player')} whom that name fits."
        for _, person in named
        if person.passed_over
    ]
    sentences += [
        f"{entrant.name} has no game in the last year that these cover, so trust the forecast less."
        if entrant.person
        else f"A rating of {entrant.name} lies outside the data, so trust the forecast less."
        for entrant in prediction.entrants
        if not entrant.is_covered
    ]
    if prediction.other_pools:
        sentences.append(f"`--pool` picks another pool: {', '.join(prediction.other_pools)}.")
    data = {"speed": prediction.speed, "games": prediction.games, "problem": prediction.problem}
    return Section("", " ".join(sentences), pool=prediction.pool, data=data)
