"""Kills imports, crawls, removals and upgrades at seeded random moments.
A rerun must lose nothing.

python -m tests.soak [KILLS_OF_EACH_JOB] [SEED]
"""

import os
import random
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from chessq.warehouse.file.schema import MIGRATIONS
from tests.support import sites
from tests.support.games import collection, records
from tests.support.server import Server
from tests.support.version_1 import unpack_version_1

JOBS = ["import", "import URL", "import again", "remove", "upgrade", *sites.SITES]
# Small batches, so that a short run has many commits to be killed in.
CHESSQ = [sys.executable, "-c"]
CHESSQ += [
    "from chessq.warehouse.load import writer; writer.BATCH_GAMES = 6000; writer.BATCH_SECONDS = 0.02\n"
    "from chessq.cli.main import main; main()"
]


def prepare(job, server, folder):
    """The arguments of the job. One that starts from a warehouse leaves it as start.duckdb."""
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
    if job == "upgrade":
        unpack_version_1(folder)
        (folder / "chessq.duckdb").rename(folder / "start.duckdb")
        return ["status"]
    if job != "import URL":
        (folder / "games.pgn").write_bytes(games)
        (folder / "games.csv").write_text("white_elo,black_elo,result\n" + "2000,1900,1\n" * 70_000)
        files = [folder / "games.pgn", folder / "games.csv"]
        if job == "import":
            return ["import", *files]
        (folder / "other.pgn").write_text(collection(1000, 3) + collection(100, 99))
        finish(["import", *files, folder / "other.pgn"], folder / "start.duckdb")
        if job == "remove":
            return ["remove", *files]
        files[0].write_bytes(games[games.index(b"[Event", len(games) // 2) :].replace(b'Elo "19', b'Elo "18'))
        return ["import", files[0]]
    server.routes["/dump"] = sites.static_file(sites.pzstd(games))
    server.tamper = lambda _, reply: replace(reply, pace=0.00002)
    return ["import", f"{server.url}/dump"]


def start(arguments, db):
    environment = os.environ | {"CHESSQ_DB": str(db), "CHESSQ_CONTACT": "me@example.com", "no_proxy": "*"}
    return subprocess.Popen(
        [*CHESSQ, *arguments], env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    )


def finish(arguments, db):
    with start(arguments, db) as process:
        _, message = process.communicate(timeout=120)
    assert process.returncode == 0, message
    return state_of(db)


def fresh_copy(folder, name):
    db = folder / f"{name}.duckdb"
    Path(f"{db}.wal").unlink(missing_ok=True)
    return shutil.copy(folder / "start.duckdb", db) if (folder / "start.duckdb").exists() else db


def state_of(db):
    """The schema version and the games."""
    if not db.exists():
        return None
    with duckdb.connect(db, read_only=True) as connection:
        ((version,),) = connection.execute("select schema_version from chessq").fetchall()
        return version, connection.execute(
            "select white, black, white_elo, black_elo, white_score, pool, plies, link "
            "from games order by all"
        ).fetchall()


def soak(job, kills, seed):
    """How many kills left none, some and all of the work done."""
    rng = random.Random(f"{job} {seed}")
    outcomes = Counter()
    with TemporaryDirectory() as name, Server() as server:
        folder = Path(name)
        arguments = prepare(job, server, folder)
        before = state_of(fresh_copy(folder, "before"))
        began = time.monotonic()
        expected = finish(arguments, fresh_copy(folder, "undisturbed"))
        duration = time.monotonic() - began
        while (kill := outcomes.total()) < kills:
            db = fresh_copy(folder, kill)
            with start(arguments, db) as process:
                time.sleep(pause := rng.uniform(0.15, 1) * duration)
                if process.poll() is not None:  # too late to count as a kill
                    duration = pause
                    db.unlink()
                    continue
                process.send_signal([signal.SIGKILL, signal.SIGINT][kill % 2])
                _, message = process.communicate(timeout=60)
            assert "Traceback" not in message, message
            left = state_of(db)
            outcome = (
                "all" if left == expected else "none" if left in (before, (len(MIGRATIONS), [])) else "some"
            )
            outcomes[outcome] += 1
            assert outcome != "some" or job not in ("remove", "upgrade"), f"half a {job}, seed {seed}"
            if (job, outcome) != ("remove", "all"):
                assert finish(arguments, db) == expected, f"{job}, kill {kill}, seed {seed}"
            db.unlink()
    return outcomes


if __name__ == "__main__":
    kills, seed = map(int, [*sys.argv[1:], *["100", "0"][len(sys.argv) - 1 :]])
    for job in JOBS:
        print(job, dict(soak(job, kills, seed)), flush=True)
