"""Kills imports and crawls at seeded random moments, and checks that a rerun loses nothing.

python -m tests.soak [KILLS_OF_EACH_JOB] [SEED]
"""

import os
import random
import signal
import subprocess
import sys
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from tests.support import sites
from tests.support.games import collection, records
from tests.support.server import Server

JOBS = ["import", "import URL", *sites.SITES]
# Small batches, so that a short run has many commits to be killed in.
CHESSQ = [sys.executable, "-c"]
CHESSQ += [
    "from chessq.warehouse.load import writer; writer.BATCH_GAMES = 6000; writer.BATCH_SECONDS = 0.02\n"
    "from chessq.cli.main import main; main()"
]


def prepare(job, server, folder):
    """The arguments of the job."""
    if job in sites.SITES:
        install, arguments = sites.SITES[job]
        install(
            server,
            list(records(600)),
            **{"lichess": {"pace": 0.002}, "chesstempo": {"cap": 80}}.get(job, {"files": 12}),
        )
        return [*arguments, *server.options, "--delay", "0.1"]
    moveless = '[White "A"]\n[Black "B"]\n[Result "1-0"]\n\n1-0\n\n'
    games = "".join(collection(1000, seed % 30) + moveless for seed in range(36)).encode()
    if job == "import":
        (folder / "games.pgn").write_bytes(games)
        (folder / "games.csv").write_text("white_elo,black_elo,result\n" + "2000,1900,1\n" * 70_000)
        return ["import", folder / "games.pgn", folder / "games.csv"]
    server.routes["/dump"] = sites.static_file(sites.pzstd(games))
    server.tamper = lambda _, reply: replace(reply, pace=0.00002)
    return ["import", f"{server.url}/dump"]


def start(arguments, db):
    environment = os.environ | {"CHESSQ_DB": str(db), "CHESSQ_CONTACT": "me@example.com", "no_proxy": "*"}
    return subprocess.Popen([*CHESSQ, *arguments], env=environment, stderr=subprocess.PIPE, text=True)


def finish(arguments, db):
    with start(arguments, db) as process:
        _, message = process.communicate(timeout=120)
    assert process.returncode == 0, message
    return games_in(db)


def games_in(db):
    with duckdb.connect(db, read_only=True) as connection:
        return connection.execute(
            "select game_key, white, black, white_elo, black_elo, white_score, pool from games order by 1"
        ).fetchall()


def soak(job, kills, seed):
    """How many kills left none, some and all of the games."""
    rng = random.Random(f"{job} {seed}")
    outcomes = Counter()
    with TemporaryDirectory() as name, Server() as server:
        folder = Path(name)
        arguments = prepare(job, server, folder)
        began = time.monotonic()
        expected = finish(arguments, folder / "undisturbed.duckdb")
        duration = time.monotonic() - began
        while (kill := outcomes.total()) < kills:
            db = folder / f"{kill}.duckdb"
            with start(arguments, db) as process:
                time.sleep(pause := rng.uniform(0.15, 1) * duration)
                if process.poll() is not None:  # too late to count as a kill
                    duration = pause
                    db.unlink()
                    continue
                process.send_signal([signal.SIGKILL, signal.SIGINT][kill % 2])
                _, message = process.communicate(timeout=60)
            assert "Traceback" not in message, message
            kept = len(games_in(db)) if db.exists() else 0
            outcomes["none" if kept == 0 else "some" if kept < len(expected) else "all"] += 1
            assert finish(arguments, db) == expected, f"{job}, kill {kill}, seed {seed}"
            db.unlink()
    return outcomes


if __name__ == "__main__":
    kills, seed = map(int, [*sys.argv[1:], *["100", "0"][len(sys.argv) - 1 :]])
    for job in JOBS:
        print(job, dict(soak(job, kills, seed)), flush=True)
