"""Warehouses of simulated games that several tests read and none changes."""

import shutil

import pytest

from chessq.cli.inputs import load


@pytest.fixture(scope="session")
def warehouse_of(empty_warehouse, tmp_path_factory):
    def warehouse_of(text, name="games.pgn", pool=None):
        folder = tmp_path_factory.mktemp("warehouse")
        (folder / name).write_text(text, encoding="utf-8")
        db = shutil.copy(empty_warehouse, folder / "chessq.duckdb")
        assert load([str(folder / name)], db, pool, None)[1]
        return db

    return warehouse_of
