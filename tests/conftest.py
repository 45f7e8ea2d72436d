import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support.games import manual_games
from tests.support.product import Chessq
from tests.support.server import Server
from tests.support.store import store_at

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ["CHESSQ_DB", "CHESSQ_CONTACT", "LICHESS_TOKEN", "FORCE_COLOR", "NO_COLOR"]:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr("chessq.warehouse.file.cache.root", lambda: Path(f"{tmp_path}-rows"))


@pytest.fixture(scope="session", autouse=True)
def _compiled_scanner():
    """Otherwise some test would meet the message that the scanner is being compiled."""
    from chessq.crawler.formats.pgn import reader

    for function in (reader._scan, reader._fingerprint_lines, reader._find_ids):
        function.load()


@pytest.fixture(scope="session")
def empty_warehouse(tmp_path_factory):
    from chessq.warehouse.file.database import attached, session

    path = tmp_path_factory.mktemp("empty") / "empty.duckdb"
    with session() as connection, attached(connection, path):
        pass
    return path


@pytest.fixture
def bare(tmp_path, capsys, monkeypatch):
    """The command line, in a folder with no warehouse."""
    return Chessq(tmp_path / "chessq.duckdb", capsys, monkeypatch)


@pytest.fixture
def chessq(bare, empty_warehouse):
    """The command line, with an empty warehouse."""
    bare.db.write_bytes(empty_warehouse.read_bytes())
    return bare


@pytest.fixture(scope="session")
def stocked_warehouse(tmp_path_factory, empty_warehouse):
    """Simulated games of the players that the manual names, from a games.pgn that is gone."""
    path = shutil.copy(empty_warehouse, tmp_path_factory.mktemp("stocked") / "stocked.duckdb")
    with store_at(path) as store:
        store.load({"games.pgn": manual_games()})
    return path


@pytest.fixture
def stocked(bare, stocked_warehouse):
    """The command line, with those games."""
    shutil.copy(stocked_warehouse, bare.db)
    return bare


@pytest.fixture
def corpus():
    """Real games, which are other people's data and so are not in the repository."""
    if not os.environ.get("CHESSQ_CORPUS"):
        pytest.skip("CHESSQ_CORPUS is not set")
    return Path(os.environ["CHESSQ_CORPUS"]) / "games"


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr("chessq.crawler.web.http.client.FIRST_BACKOFF_SECONDS", 0.01)
    with Server() as running:
        yield running
