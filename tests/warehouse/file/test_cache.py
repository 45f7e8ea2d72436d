"""A stale answer is far worse than a slow one. Each answer here is compared with one made with no cache."""

import json
import os
import random
import re
import shutil
import stat
import sys
import time
from pathlib import Path

import duckdb
import pytest

from chessq.warehouse.file import cache, definitions
from chessq.warehouse.file.database import rows
from chessq.warehouse.load.reading import reading
from chessq.warehouse.query.statistics import answer
from tests.support.games import collection, pgn
from tests.support.product import spawn

QUESTION = "select pool, games, players from elo_fit order by pool"


def ask(db, query=QUESTION):
    with reading(db) as connection:
        found = answer(connection, query)
        assert found == rows(connection, query)
    return found


def entries():
    return set(cache.root().rglob("*.duckdb"))


def runs_of_views(monkeypatch):
    made, remember = [], cache.remember
    monkeypatch.setattr(cache, "remember", lambda *given: (made.append(given[2]), remember(*given)))
    return made


@pytest.mark.parametrize(
    "command",
    [
        "report",
        "predict carlsen caruana",
        pytest.param("report --player carlsen --by year --since 2003", marks=pytest.mark.slow),
        pytest.param("players", marks=pytest.mark.slow),
        pytest.param("backtest", marks=pytest.mark.slow),
    ],
)
def test_a_repeated_question_runs_no_cached_view_and_has_the_same_answer(stocked, monkeypatch, command):
    def output():
        """Threads add in any order, so the last digits of a sum vary from run to run."""
        text = stocked(*command.split(), "--format", "json").out
        return json.loads(text, parse_float=lambda number: round(float(number), 6))

    made = runs_of_views(monkeypatch)
    first = output()
    assert made
    made.clear()
    assert (output(), made) == (first, [])


def test_each_filter_has_entries_of_its_own(stocked):
    counts = [ask(stocked.db, f"{QUESTION} desc")[0]["games"]]
    for since in [2005, 2008, 2005]:
        with reading(stocked.db) as connection:
            connection.execute(f"set variable since = {since}")
            counts.append(answer(connection, f"{QUESTION} desc")[0]["games"])
    assert counts == [900, 525, 300, 525]


def test_the_search_for_a_views_variables_misses_none():
    """It goes by `from`, `join` and calls. Here any word counts that is no CTE or column."""

    def reached(name, seen):
        text = re.sub(r"(?s)--.*?\n|comment on .*", "", definitions._text_of(name))
        words = set(re.findall(r"(?<![.\w])(?<! as )\w+\b(?!\.)", text))
        words -= set(re.findall(r"(\w+) as \(", text))
        for word in (words & cached_or_filtered) - seen:
            seen.add(word)
            reached(word, seen)
        return seen

    also_columns = {"left_out", "players", "rated_games", "pools", "events"}
    cached_or_filtered = definitions.defined().keys() - also_columns
    for view in filter(definitions.is_cached, definitions.defined()):
        text = "".join(map(definitions._text_of, reached(view, {view})))
        assert set(re.findall(r"getvariable\('(\w+)'", text)) <= set(definitions.variables_of(view)), view


def edit_in_the_shell(chessq):
    chessq.rows("update games set set_aside = 'mine' where year = 2003")


def import_more(chessq):
    chessq.load(pgn(), name="more.pgn")


def remove_a_source(chessq):
    chessq("remove", "games.pgn")


def join_two_people(chessq):
    Path("roster.csv").write_text('name,also\n"Player4, X","Player5, X"\n')
    chessq("roster", "roster.csv")


def replace_the_file(chessq):
    """With another of the same size and time."""
    before = chessq.db.stat()
    with duckdb.connect(shutil.copy(chessq.db, "other.duckdb")) as connection:
        connection.execute("update games set set_aside = 'mine' where year = 2003")
    os.truncate("other.duckdb", size := max(before.st_size, Path("other.duckdb").stat().st_size))
    os.truncate(chessq.db, size)
    os.utime(chessq.db, ns=(before.st_atime_ns, before.st_mtime_ns))
    ask(chessq.db)
    shutil.copyfile("other.duckdb", chessq.db)
    os.utime(chessq.db, ns=(before.st_atime_ns, before.st_mtime_ns))


def leave_an_edit_in_the_log(chessq):
    with duckdb.connect(chessq.db) as connection:
        connection.execute("pragma disable_checkpoint_on_shutdown; delete from games where year = 2003")


@pytest.mark.slow
@pytest.mark.parametrize(
    "change",
    [
        edit_in_the_shell,
        import_more,
        remove_a_source,
        join_two_people,
        replace_the_file,
        leave_an_edit_in_the_log,
    ],
)
def test_a_change_to_the_warehouse_shows_and_deletes_the_old_rows(stocked, change):
    before, old = ask(stocked.db), entries()
    change(stocked)
    if change in (import_more, remove_a_source, join_two_people):
        assert not old & entries()
    assert ask(stocked.db) != before
    assert old and not old & entries()


@pytest.mark.slow
def test_a_lent_roster_neither_reads_nor_leaves_rows(stocked):
    def people(*options):
        return next(pool for pool in stocked.json("report", *options)["pools"] if pool["pool"] == "otb")

    Path("roster.csv").write_text('name,also\n"Player4, X","Player5, X"\n')
    found = [people(*options)["elo_fit"]["players"] for options in [["--roster", "roster.csv"], []] * 2]
    assert found == [39, 40, 39, 40]


@pytest.mark.slow
def test_files_that_are_not_stored_leave_nothing(chessq):
    Path("games.pgn").write_text(collection(20))
    chessq("report", "games.pgn")
    assert entries() == set()


@pytest.mark.parametrize("name", ["chessq.warehouse.file.definitions.digest", "duckdb.__version__"])
def test_a_new_release_reads_no_old_rows(stocked, monkeypatch, name):
    before = cache.state_of(stocked.db)
    monkeypatch.setattr(name, (lambda: "new") if name.endswith("digest") else "new")
    assert cache.state_of(stocked.db) not in (before, None)


def test_a_file_system_with_coarse_times_is_trusted_only_once_the_time_has_moved_on(stocked):
    for age, is_trusted in [(0, False), (5, True)]:
        os.utime(stocked.db, (int(time.time()) - age,) * 2)
        assert (cache.state_of(stocked.db) is not None) == is_trusted


@pytest.mark.slow
def test_a_damaged_entry_is_made_again(stocked):
    query, rng = "from daily_counts order by all", random.Random(1)
    right = ask(stocked.db, query)
    (entry,) = entries()
    sound = entry.read_bytes()
    damaged = [b"", b"no database", sound[: len(sound) // 2], sound[:12288]]
    for place in rng.sample(range(len(sound)), 12):
        damaged.append(sound[:place] + rng.randbytes(64) + sound[place + 64 :])
    for content in damaged:
        entry.write_bytes(content)
        assert ask(stocked.db, query) == right


def test_a_cache_that_cannot_be_written_is_done_without(stocked):
    cache.root().write_text("a file, where the folder should be")
    assert ask(stocked.db) == ask(stocked.db) != []


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
def test_only_its_owner_may_read_the_cache(stocked):
    cache.root().mkdir(0o755)
    ask(stocked.db)
    modes = {stat.S_IMODE(path.stat().st_mode) for path in [cache.root(), *cache.root().rglob("*")]}
    assert modes == {0o700, 0o600}


def test_the_cache_keeps_to_its_limits(stocked, monkeypatch):
    ask(stocked.db, "from daily_counts order by all")
    (old,) = entries()
    os.utime(old, (0, time.time() - (cache.MAX_DAYS + 1) * 86400))
    ask(stocked.db, "from pool_sites order by all")
    (small,) = entries() - {old}
    assert not old.exists()

    monkeypatch.setattr(cache, "MAX_BYTES", 2 * small.stat().st_size)
    ask(stocked.db)
    assert 0 < sum(entry.stat().st_size for entry in entries()) <= cache.MAX_BYTES

    cache.forget(stocked.db)
    monkeypatch.setattr(cache, "MAX_ROWS", 10)
    ask(stocked.db, "from daily_counts order by all")
    assert entries() == set()


@pytest.mark.slow
def test_commands_at_once_agree(stocked, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "shared-cache"))
    outputs = set()
    for _ in range(2):
        for process in [spawn("report") for _ in range(3)]:
            with process:
                outputs.add(process.communicate())
    assert outputs == {(stocked("report").out, "")}
