#!/usr/bin/env python3
"""Repeats the runs that CI makes on a busy machine, and holds their verdicts against real time."""

import argparse
import os
import subprocess
import sys
from collections import Counter
from contextlib import ExitStack

from runs import ROOT, Run, run_once, verdict_of

PAIRS = {
    "iam-silent-attach": ("3.31.0", "3.35.0"),
    "sc-product-version": ("3.42.0", "5.16.0"),
    "sc-tainted-update": ("4.11.0", "4.23.0"),
}


def calls_of(run: Run) -> int:
    return sum(len(step["calls"]) for step in run["steps"])


def run_and_show(name: str, release: str, *flags: str) -> Run:
    run = run_once(ROOT / "scenarios" / name, release, *flags)
    facts = f"{verdict_of(run)}, {calls_of(run)} calls, load {os.getloadavg()[0]:.1f}"
    print(" ".join([name, release, *flags]) + ": " + facts, file=sys.stderr)
    return run


def agrees(real: Run, skipping: list[Run]) -> bool:
    same = sum(run["verdict"] == real["verdict"] for run in skipping)
    calls = dict(sorted(Counter(calls_of(run) for run in skipping).items()))
    print(
        f"{real['name']} {real['provider']}: {verdict_of(real)} in real time, "
        f"and in {same} of {len(skipping)} runs with skipping. "
        f"Calls: {calls_of(real)} in real time, {calls} with skipping."
    )
    return bool(real["passed"]) and same == len(skipping)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--only", action="append", help="a scenario's name, or a release")
    parser.add_argument(
        "--spinners",
        type=int,
        default=os.cpu_count(),
        help="processes that keep the cores busy; 0 if other work already does",
    )
    options = parser.parse_args()
    chosen = [
        (name, release)
        for name, pair in PAIRS.items()
        for release in pair
        if not options.only or {name, release} & set(options.only)
    ]
    if not chosen:
        parser.error(f"--only takes names and releases from {PAIRS}")
    with ExitStack() as stack:
        for _ in range(options.spinners):
            spin = f"import os\nwhile os.getppid() == {os.getpid()}: pass"
            stack.callback(stack.enter_context(subprocess.Popen([sys.executable, "-c", spin])).kill)
        real = [run_and_show(*pair, "--real-time") for pair in chosen]
        rounds = [[run_and_show(*pair) for pair in chosen] for _ in range(options.runs)]
    agreed = [agrees(run, [runs[index] for runs in rounds]) for index, run in enumerate(real)]
    if not all(agreed):
        sys.exit("Some verdicts differ.")


if __name__ == "__main__":
    main()
