#!/usr/bin/env python3
"""Measures `squall from-log` on logs of 1, 10 and 100 times a size. Exits 1 unless it is linear."""

import argparse
import itertools
import resource
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from runs import ROOT, SQUALL

LOGS = ROOT / "tests" / "scenario" / "logs"
TIMES = (1, 10, 100)
MOST_GROWTH = 1.5


def one_apply(release: str, prefix: str = "") -> Iterator[str]:
    """A real log's calls again and again, each time for resources of other names."""
    start, *lines = [prefix + line for line in (LOGS / f"{release}.log").open()]
    calls = "".join(lines)
    yield start
    for number in itertools.count():
        yield calls.replace("deploy", f"deploy-{number}").replace("model", f"model-{number}")


def same_calls(release: str) -> Iterator[str]:
    """The same, with one name for all: every call concerns every other."""
    start, calls = (LOGS / f"{release}.log").read_text().split("\n", 1)
    return itertools.chain([start + "\n"], itertools.repeat(calls))


def cpu_seconds(log: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    result = subprocess.run([SQUALL, "from-log", log], capture_output=True, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if result.returncode != 0 or "LimitExceeded" not in result.stdout:
        sys.exit(f"The draft lacks the log's rules. {result.stderr}")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=float, default=2, help="the smallest log")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    kinds = {
        "fields, new names": one_apply("6.46.0"),
        "fields, same names": same_calls("6.46.0"),
        "dumps, CI prefix": one_apply("3.42.0", "2024-05-01T10:00:00.1234567Z "),
    }
    sizes = [options.megabytes * times for times in TIMES]
    print(f"{'CPU seconds':20}", *(f"{size:7g} MB" for size in sizes), "  growth of a byte's cost")
    worst = 0.0
    for kind, pieces in kinds.items():
        costs = []
        with tempfile.NamedTemporaryFile(suffix=".log") as log:
            for size in sizes:
                while log.tell() < size * 1e6:
                    log.write(next(pieces).encode())
                log.flush()
                runs = [cpu_seconds(Path(log.name)) for _ in range(options.repeats)]
                costs.append(statistics.median(runs))
        growth = costs[2] / costs[1] * TIMES[1] / TIMES[2]
        worst = max(worst, growth)
        print(f"{kind:20}", *(f"{cost:10.2f}" for cost in costs), f"  {growth:.2f}")
    if worst > MOST_GROWTH:
        sys.exit(f"A byte of the largest log costs over {MOST_GROWTH} times one of the middle log.")


if __name__ == "__main__":
    main()
