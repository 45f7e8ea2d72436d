"""Times whole processes, and prints the results as the rows of a Markdown table."""

import statistics
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from tempfile import TemporaryFile

from benchmarks import stopwatch

COLUMNS = ["Job", "Seconds", "CPU seconds", "Peak MB", "Time against"]


@dataclass
class Timing:
    seconds: float
    megabytes: float
    processor_seconds: float = 0


def measure(command: Sequence[object], before: Callable[[], object] = lambda: None, runs: int = 3) -> Timing:
    """The median wall time and the peak memory. `before` runs ahead of each run, untimed."""
    timings = []
    for _ in range(runs):
        before()
        with TemporaryFile() as output:  # not /dev/null, which lets grep stop at the first match
            arguments = [sys.executable, stopwatch.__file__, *map(str, command)]
            done = subprocess.run(arguments, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=output)
            if done.returncode:
                output.seek(0)
                raise SystemExit(f"{command} failed: {output.read()[-2000:].decode(errors='replace')}")
        timings.append(Timing(*map(float, done.stdout.split())))
    return Timing(
        statistics.median(one.seconds for one in timings),
        max(one.megabytes for one in timings),
        statistics.median(one.processor_seconds for one in timings),
    )


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def compare(job: str, timing: Timing, baseline: Timing, name: str) -> None:
    ratio = timing.seconds / baseline.seconds
    row(
        job,
        f"{timing.seconds:.2f}",
        f"{timing.processor_seconds:.1f}",
        f"{timing.megabytes:,.0f}",
        f"{ratio:.2f} × {name} ({baseline.seconds:.2f} s)",
    )
