"""Warehouses of earlier releases open whole, and users keep what they added."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from chessq.warehouse.file import schema
from tests.support.games import collection, pgn
from tests.support.product import CHESSQ, in_shell, run
from tests.support.released import FILES, unpack_version
from tests.support.store import PUBLIC
from tests.support.version_1 import unpack_version_1

RELEASED = "white, black, white_elo, black_elo, white_score, year, played_on, event, pool, site, round, eco, "
RELEASED += "time_control, termination, plies, set_aside, link, source, added_at, ended_at"
QUERIES = Path(__file__).with_name("version-1-queries.sql").read_text().strip().split("\n\n")[1:]
OWN = """
    create table mine as select 1; create view my_view as from regression;
    create table players as select 'mine' as name; create view copies as select 2 as two;
    alter table games add column note varchar; create index by_year on games (year);
    update games set note = 'seen', white_elo = 1234 where game_key = (select min(game_key) from games);
"""


def all_games(db, columns=PUBLIC):
    with duckdb.connect(db, read_only=True) as connection:
        return connection.execute(f"select {columns} from games order by all").fetchall()


@pytest.mark.slow
def test_a_version_1_warehouse_opens_whole_with_what_the_user_added(bare, caplog):
    unpack_version_1(Path())
    bare.rows(OWN)
    before = all_games(bare.db, f"{RELEASED}, note")
    status = bare.json("status")
    assert (status["games"], status["waiting"]) == (200, [str(Path("games.pgn").resolve())])
    assert all_games(bare.db, f"{RELEASED}, note") == before
    assert [bare.count(name) for name in ["mine", "my_view", "my_players", "my_copies"]] == [1] * 4
    assert "your own table is now called my_players" in caplog.text
    assert bare.rows("select distinct speed from rated_games") == [("classical",)]
    assert bare.rows("select index_name from duckdb_indexes()") == [("by_year",)]

    assert " 0 new" in bare.load(collection(200), name="copy.pgn").err
    assert bare.rows("select white_elo from games where note = 'seen'") == [(1234,)]


@pytest.mark.slow
def test_the_upgrade_rebuilds_ratings_from_after_the_game(bare):
    unpack_version_1(Path())
    bare.rows("""
        update games set pool = 'chesscom blitz', white = 'owner', black = 'guest' || rowid, white_score = 1,
            white_elo = 1000 + 8 * rowid, black_elo = 1000,
            ended_at = timestamp '2021-01-01' + to_hours(rowid)
    """)
    bare("status")
    assert bare.rows("select count(*), min(white_elo), max(black_elo) from rated_games") == [
        (199, 1000, 1008)
    ]


@pytest.mark.parametrize("is_changed", [False, True])
@pytest.mark.slow
def test_a_source_of_version_1_is_read_again(bare, is_changed):
    unpack_version_1(Path())
    stray = "select * exclude (link) replace (1999 as year, -5 as game_key) from games limit 1"
    bare.rows(f"insert into games by name {stray}")
    if is_changed:
        os.utime("games.pgn", (0, 0))
    message = bare("import", "games.pgn").err
    assert "Read 200 games: 0 new" in message
    assert ("no longer holds 1 game" if is_changed else "1 game withdrawn") in message
    assert "waiting" not in bare.json("status")
    bare("remove", "--kept", "games.pgn")
    bare("import", "games.pgn", "--db", "fresh.duckdb")
    assert all_games(bare.db) == all_games("fresh.duckdb")


EDITS = """
    alter table games add column note varchar; create index by_year on games (year);
    update games set note = 'name', white = 'Someone Else' where black = 'Player2';
    update games set note = 'date', played_on = '1990-01-01', year = 1990 where record = 20;
    update games set note = 'copied', black_elo = 1234 where record = 3 and has_copies;
    update games set note = 'online', set_aside = 'mine' where white = 'one1';
    update games set note = 'only noted' where black = 'Player3' or white = 'Vid';
"""
EDITED = "note, white, black_elo, set_aside, case when note = 'date' then played_on end"


@pytest.mark.parametrize("has_grown", [False, True])
@pytest.mark.slow
def test_a_version_2_warehouse_read_again_is_a_fresh_one_with_its_edits(bare, has_grown):
    unpack_version(2, Path())
    bare.rows(EDITS)
    before = all_games(bare.db, f"{RELEASED}, note, is_kept, has_copies")
    noted = bare.rows(f"select {EDITED} from games where note is not null order by all")
    assert len(bare.json("status")["waiting"]) == 4
    assert all_games(bare.db, f"{RELEASED}, note, is_kept, has_copies") == before

    added = {
        "games.pgn": pgn(),
        "club.csv": "2024-05-20,Urh,Ana,1500,1400,0-1\n",
        "months.csv": "4,Ana,Vid,1-0\n",
    }
    for name, game in added.items() if has_grown else []:
        Path(name).write_text(Path(name).read_text(encoding="utf-8") + game, encoding="utf-8")
    message = bare("import", *FILES[2]).err
    assert (f": {3 * has_grown} new" in message, message.count("1 game withdrawn")) == (True, 1), message
    assert "waiting" not in bare.json("status")
    assert "1 game went" in bare("remove", "--kept", *FILES[2]).err
    assert bare.rows(f"select {EDITED} from games where note is not null order by all") == noted
    bare("import", *FILES[2], "--db", "fresh.duckdb")
    upgraded, fresh = (set(all_games(db, f"{PUBLIC}, period")) for db in (bare.db, "fresh.duckdb"))
    assert (len(upgraded), len(upgraded - fresh)) == (len(fresh), 4)


@pytest.mark.slow
def test_a_kill_just_after_the_upgrade_loses_no_index(bare):
    unpack_version(2, Path())
    bare.rows("create index by_year on games (year); create table standings (name varchar)")
    kill = "import os; from chessq.warehouse.file import users\n"
    kill += "users.run_postponed = lambda _: os._exit(9)\n"
    killed = subprocess.run(
        [sys.executable, "-c", kill + CHESSQ[-1], "status"], capture_output=True, text=True
    )
    assert (killed.returncode, killed.stderr[:25]) == (9, "chessq now uses the name ")
    with duckdb.connect(
        bare.db, read_only=True, config={"autoinstall_known_extensions": False}
    ) as connection:
        assert connection.execute("select schema_version from chessq").fetchall() == [(4,)]
    assert run("status").status == 0
    assert bare.rows("select index_name from duckdb_indexes()") == [("by_year",)]


def test_a_failed_upgrade_leaves_version_1(bare, monkeypatch):
    def fail(_):
        raise duckdb.IOException("No space left on device")

    unpack_version_1(Path())
    before = bare.rows("from games order by game_key")
    monkeypatch.setattr(schema, "_redefine", fail)
    bare("status", status=1)
    assert bare.rows("from games order by game_key") == before
    assert bare.rows("select schema_version from chessq") == [(1,)]


@pytest.mark.slow
@pytest.mark.parametrize("damage", ["drop view elo_fit", "drop macro elo_q"])
def test_a_dropped_view_or_macro_comes_back(chessq, damage):
    chessq.rows(damage)
    assert chessq.json("sql", "select count(*) + elo_q(0) as one from elo_fit") == [{"one": 1}]


@pytest.mark.slow
def test_a_later_migration_runs_and_obsolete_views_go(chessq, monkeypatch):
    chessq.load(collection(50))
    chessq.rows("create or replace view correlation as select 'stale'; create view old as select 1")
    chessq.rows("update chessq set definitions = definitions || ['old']")
    Path("next.sql").write_text("alter table games add column extra integer;")
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, [str(Path("next").absolute())]])
    assert chessq.json("report")["pools"][0]["correlation"]["pearson"] is not None
    assert chessq.count("games where extra is null") == 50
    assert chessq.count("duckdb_views() where view_name = 'old'") == 0
    assert "20 new" in chessq.load(collection(20, seed=1) + collection(50)).err


@pytest.mark.slow
def test_real_games_that_the_release_stored(bare, corpus):
    """The release is taken from git, and makes the warehouse itself."""
    root = Path(__file__).parents[2]
    subprocess.run(
        ["git", "-C", root, "archive", "-o", Path("release.tar").absolute(), "27531da"], check=True
    )
    shutil.unpack_archive("release.tar", "release/chessq", filter="data")
    folders = [corpus / name for name in ["careers", "chesscom", "lichess", "assorted"]]
    environment = os.environ | {"PYTHONPATH": str(Path("release").absolute())}
    subprocess.run([*CHESSQ, "import", *folders], env=environment, check=True, capture_output=True)
    assert bare.rows("select schema_version from chessq") == [(1,)]
    before = all_games(bare.db, RELEASED)

    assert len(bare.json("status")["waiting"]) == sum(len(list(folder.iterdir())) for folder in folders)
    assert all_games(bare.db, RELEASED) == before
    assert bare.count("rated_games where pool like 'chesscom%'") >= 1785 + 670
    assert bare.rows("select max(gap_factor) < 3 from elo_fit where pool like 'chesscom%' and games > 9") == [
        (True,)
    ]
    assert len(QUERIES) == 10
    assert all(in_shell(bare.db, query) for query in QUERIES)
    bare("import", *folders, "--db", "fresh.duckdb")
    assert len(all_games("fresh.duckdb")) == len(before) - 1  # the release missed one copy
    for file in ["Aronian.pgn", "world-cup-2015.pgn"]:
        bare("import", corpus / "careers" / file)
        assert bare.count() == len(before) - 1

    bare("import", *folders)
    assert "waiting" not in bare.json("status")
    everything = "* exclude (added_at, game_key, reading, is_read_again)"
    assert all_games(bare.db, everything) == all_games("fresh.duckdb", everything)


@pytest.mark.slow
def test_hashes_are_made_again_when_duckdb_changes_them(chessq):
    chessq.load(pgn() + pgn(White="Anna van Gamma") * 2)
    stored = "select white_first, white_last, black_first from games "
    stored += "union all select white_first, 0, 0 from copies order by all"
    before = chessq.rows(stored)
    chessq.rows("update games set white_first = 1, white_elo = 1234; update copies set white_first = 1")
    chessq.rows("update chessq set hash_probe = 1")
    chessq("status")
    assert chessq.rows(stored) == before
    assert " 0 new" in chessq.load(pgn(White="Anna van Gamma", ECO="A00") + pgn()).err
    assert chessq.rows("select white_elo from games") == [(1234,)] * 2


@pytest.mark.slow
def test_a_version_3_warehouse_opens_whole_and_what_it_kept_is_judged_again(bare):
    unpack_version(3, Path())
    bare.rows("""
        alter table games add column note varchar; create index by_year on games (year);
        update games set note = concat(white, record);
        update games set set_aside = 'friendly' where white = 'Dana Horvat';
        update games set black = 'Tidied, T' where record = 20;
    """)
    everything = f"{PUBLIC}, note, is_kept, white_awarded"
    before = all_games(bare.db, everything)
    assert len(bare.json("status")["waiting"]) == 4
    assert all_games(bare.db, everything) == before
    assert bare.rows("select min(record) from games") == [(0,)]

    Path("club.csv").write_text(Path("club.csv").read_text().replace("Novak,0-1", "Novak,1-0"))
    for name in FILES[3]:
        os.utime(name, (0, 0))
    message = bare("import", *FILES[3]).err
    assert (": 0 new" in message, "1 game corrected and 1 game withdrawn" in message) == (True, True), message
    assert bare.rows("select white, is_withdrawn from games where is_kept order by year, record") == [
        *[(name, False) for name in ["Ana Novak", "Cene Zupan", "Ana Novak"]],
        ("Ana Nvoak", True),
    ]
    assert bare.rows("select white_score from games where set_aside = 'friendly'") == [(1,)]
    assert [bare.count(f"games where {test}") for test in ["note is null", "black = 'Tidied, T'"]] == [0, 1]
    assert (bare.json("status")["withdrawn"], "waiting" in bare.json("status")) == (1, False)
    bare("import", *FILES[3], "--db", "fresh.duckdb")
    assert len(set(all_games("fresh.duckdb")) - set(all_games(bare.db))) == 2


@pytest.mark.parametrize("version", [1, *FILES])
@pytest.mark.slow
def test_a_column_that_was_added_under_version_1_keeps_its_values(bare, version):
    unpack_version_1(Path()) if version == 1 else unpack_version(version, Path())
    for table in ["games"] if version == 1 else ["games", "copies"]:  # as the second migration left them
        bare.rows(f"alter table {table} add column note varchar; update {table} set note = 'seen'")
    if version > 1:
        bare.rows("update games set note = null where has_copies")
    bare.load(Path("games.pgn").read_text().replace("[Event", '[Opening "Sicilian"]\n[Event'))
    assert bare.rows("select distinct note from games") == [("seen",)]
    assert bare.count("games where opening = 'Sicilian'") > 30


@pytest.mark.slow
def test_the_users_views_and_macros_follow_what_is_renamed(bare, caplog):
    unpack_version(2, Path())
    bare.rows("""
        create table events as select 'Our cup' as title; create macro floored(x) as x - 1;
        create view "First one" (name) as select events.title from events;
        comment on view "First one" is 'It''s mine';
        create view standings as select title, floored(8) as seven from main.events, "First one";
        create view last_one as
            with events as (select upper(title) as loud from events) from events, standings;
        create macro titles() as table from events;
        create table gone (a int); create view broken as from events, gone; drop table gone;
    """)
    bare("status")
    assert bare.rows('select * from last_one, "First one"') == [("OUR CUP", "Our cup", 7, "Our cup")]
    assert bare.rows("select comment from duckdb_views() where view_name = 'First one'") == [("It's mine",)]
    assert bare.rows("select floored(8), my_floored(8)") == [(100, 7)]
    for words in ["own macro is now called my_floored", "macro titles names events", "could not run this"]:
        assert words in caplog.text
