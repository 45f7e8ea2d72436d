"""The ratings that players start on."""

from datetime import datetime

import numpy as np
import pandas as pd
import pytest

from chessq.warehouse.file.database import rows
from chessq.warehouse.load.reading import reading
from tests.support.ratings import club, elo_expected, on, table

SYSTEMS = ["elo", "glicko2"]
STARTS = "select pool, name, arg_min(rating_before, starts_on) as first from elo_history() group by all"


def ratings(listed):
    return {row["name"]: row["rating"] for row in listed}


def roster(connection, name, rating):
    connection.execute(
        "insert into roster_people (name, start_rating, source, place) values (?, ?, 'roster.csv', ?)",
        [name, rating, rating],
    )


def test_the_first_games_tag_comes_before_a_roster_and_a_later_tag_is_no_start(ask, connection):
    roster(connection, "Ann", 900)
    roster(connection, "Bob", 1000)
    games = table(
        on(2020, 2, 1) | {"white_elo": 1810, "started_at": datetime(2020, 2, 1, 9)},
        on(2020, 2, 1) | {"white_elo": 1800, "started_at": datetime(2020, 2, 1, 10)},
        on(2020, 3, 1) | {"white_elo": 1700, "black_elo": 2500},
        on(2020, 3, 1) | {"white_elo": 2222, "pool": "other"},
    )
    assert {tuple(row.values()) for row in ask(games, STARTS)} == {
        ("otb", "Ann", 1810),
        ("otb", "Bob", 1000),
        ("other", "Ann", 2222),
        ("other", "Bob", 1000),
    }


def test_a_roster_alone_sets_the_level_for_newcomers(ask, connection):
    roster(connection, "Ann", 600)
    found = ask(table(on(2020, 1, 1) | {"white_score": 0.5}), "from glicko2_ratings()")
    assert ratings(found) == pytest.approx({"Ann": 600, "Bob": 600})


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.slow
def test_a_newcomer_on_four_of_eight_against_470s_is_near_470_whoever_else_plays(ask, system):
    juniors = [
        {"black": f"Junior {'abcdefgh'[n]}", "black_elo": 400 + 20 * n, "white_score": 1 - n % 2}
        for n in range(8)
    ]
    adults = [{"white": "Cy", "black": "Di", "white_elo": 1900, "black_elo": 1800}] * 8
    for games, within in [(juniors, 1), (juniors + adults, 50)]:
        found = ratings(ask(table(*games), f"from {system}_ratings()"))
        assert found["Ann"] == pytest.approx(470, abs=within)


@pytest.mark.slow
@pytest.mark.parametrize("system", SYSTEMS)
def test_start_moves_a_pool_without_ratings_and_no_rating_goes_under_100(ask, connection, system):
    games, _ = club(1, games=300, players=12, days=100)
    usual = ratings(ask(games, f"from {system}_ratings()"))
    connection.execute("set variable start = 1000")
    moved = ratings(rows(connection, f"from {system}_ratings()"))
    assert moved == pytest.approx({name: rating - 500 for name, rating in usual.items()})
    connection.execute("set variable start = 120")
    assert min(row["rating"] for row in rows(connection, f"from {system}_history()")) == 100


def small_club(seed, months, are_the_best_rated):
    """Twenty simulated players around 1100, four of them rated, with 24 games each."""
    rng = np.random.default_rng(seed)
    strengths = rng.normal(1100, 200, 20).round()
    strengths = -np.sort(-strengths) if are_the_best_rated else strengths
    games = [
        on(2020, 1 + turn * months // 24, 1 + turn)
        | {"white": f"{seed}p{white}", "black": f"{seed}p{black}", "pool": f"lichess {seed}"}
        | {f"{side}_elo": strengths[own] for side, own in [("white", white), ("black", black)] if own < 4}
        | {"white_score": int(rng.random() < elo_expected(strengths[white], strengths[black]))}
        for turn in range(24)
        for white, black in rng.permutation(20).reshape(10, 2)
    ]
    return games, pd.Series(strengths, [f"{seed}p{number}" for number in range(20)])


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_club_with_four_rated_members_finds_its_level(ask, system):
    clubs = [small_club(seed, [1, 6, 12][seed % 3], seed % 2) for seed in range(12)]
    found = pd.Series(
        ratings(ask(table(*(game for games, _ in clubs for game in games)), f"from {system}_ratings()"))
    )
    errors = np.array([found[truth.index] - truth for _, truth in clubs])
    assert abs(errors).mean(axis=1).max() <= 130
    assert abs(errors).mean() == pytest.approx({"elo": 60, "glicko2": 87}[system], abs=1)
    assert abs(errors[:, :4].mean()) < 50


@pytest.mark.slow
def test_the_real_junior_club(chessq, corpus):
    chessq("import", corpus / "clubs/junior-club.csv")
    with reading(chessq.db) as connection:
        for system in SYSTEMS:
            assert min(row["rating"] for row in rows(connection, f"from {system}_history()")) >= 100
        ((games, deviance),) = connection.execute(
            """
            with known as (
                from glicko2_history() qualify starts_on > min(starts_on) over (partition by player)
            )
            select count(*), avg(score_deviance(glicko2_forecast(
                white.rating_before - black.rating_before, white.deviation_before, black.deviation_before
            ), white_score))
            from games_to_rate
            join known as white
                on white.player = white_player and white.starts_on = date_trunc('month', played_on)
            join known as black on black.player = black_player and black.starts_on = white.starts_on
            where year = 2026
            """
        ).fetchall()
    assert games == 1622
    assert deviance <= 0.54
