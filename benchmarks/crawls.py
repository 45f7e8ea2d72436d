"""How much of the allowed rate each crawl uses, against a stand-in on loopback."""

import os
from functools import partial

from benchmarks.data import Data
from benchmarks.timing import header, measure, row


def crawls(data: Data) -> None:
    from tests.support import sites
    from tests.support.games import records
    from tests.support.server import Server

    delay = 0.25
    os.environ |= {"CHESSQ_CONTACT": "benchmark@example.com", "no_proxy": "*"}
    header(
        "Crawl on loopback, `--delay 0.25`", "Requests", "Share of the allowed rate", "Shortest gap, seconds"
    )
    for name, shape in [
        ("chesstempo", {"cap": 200}),
        *((name, {"files": 40}) for name in ["broadcasts", "twic", "chesscom"]),
    ]:
        install, arguments = sites.SITES[name]
        with Server() as server:
            install(server, list(records(20_000)), **shape)
            measure(
                [data.chessq, *arguments, *server.options, "--delay", delay, "--db", data.scratch],
                partial(data.scratch.unlink, True),
                1,
            )
        gaps = [
            later.arrived - earlier.arrived
            for earlier, later in zip(server.log, server.log[1:], strict=False)
        ]
        row(name, len(server.log), f"{delay * len(gaps) / sum(gaps):.1%}", f"{min(gaps):.3f}")
