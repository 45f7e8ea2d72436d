"""A warehouse of 200 simulated games that the release with schema version 1 wrote."""

import json
import shutil
from pathlib import Path

import duckdb

from tests.support.games import collection


def unpack_version_1(folder):
    """Puts chessq.duckdb in the folder, beside the games.pgn that it then has as its source."""
    shutil.unpack_archive(Path(__file__).parents[1] / "warehouse" / "version-1.zip", folder)
    file = (folder / "games.pgn").resolve()
    if not file.exists():
        file.write_text(collection(200))
    stamp = "{0.st_size} {0.st_mtime_ns} {0.st_ctime_ns}".format(file.stat())
    position = json.dumps({"stamp": [stamp, None, {}], "records": 200, "dropped": 0, "finished": True})
    with duckdb.connect(folder / "chessq.duckdb") as connection:
        connection.execute("update games set source = ?", [str(file)])
        connection.execute("update sources set source = ?, resume_position = ?", [str(file), position])
