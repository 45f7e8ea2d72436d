"""Makes its own inputs and times chessq beside its peers. docs/performance.md holds the results.

python -m benchmarks.run [--data FOLDER] [--scale FRACTION] [PART...]
"""

import argparse
import sys
from pathlib import Path

from benchmarks import crawls, events, imports, people, queries, ratings
from benchmarks.data import Data

PARTS = {
    "imports": imports.large,
    "copies": imports.copies,
    "peers": imports.peers,
    "small-imports": imports.small,
    "reports": queries.reports,
    "repeats": queries.repeats,
    "commands": queries.commands,
    "ratings": lambda data: ratings.main(data.scale),
    "events": events.timings,
    "event-odds": events.winners,
    "rosters": people.fide_lists,
    "crawls": crawls.crawls,
    "huge": queries.huge,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", default=list(PARTS), metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--data", type=Path, default=Path("bench-data"), help="inputs are kept here (30 GB)")
    parser.add_argument("--scale", type=float, default=1, help="shrink every input, for a quick look")
    parser.add_argument(
        "--chessq", default=Path(sys.executable).with_name("chessq"), help="the command to time"
    )
    options = parser.parse_args()
    options.data.mkdir(parents=True, exist_ok=True)
    for part in options.parts:
        PARTS[part](Data(options.data, options.chessq, options.scale))
