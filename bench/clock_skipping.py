#!/usr/bin/env python3
"""Times a scenario with clock skipping and with --real-time, and compares what the two did."""

import argparse
import os
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

import yaml
from runs import ROOT, Run, run_once, verdict_of


def first_steps(scenario: Path, count: int, folder: Path) -> Path:
    """A copy of the scenario that ends early. It has no table, whose bugs may come later."""
    copy = shutil.copytree(scenario, folder / scenario.name) / "scenario.yaml"
    # Every scalar stays text, and squall decides what it is.
    document = yaml.compose(copy.read_text())
    members = {key.value: (key, value) for key, value in document.value}
    del members["steps"][1].value[count:]
    document.value = [members[key] for key in members if key not in ("providers", "terraform")]
    copy.write_text(yaml.serialize(document))
    return copy


def describe(name: str, run: Run) -> None:
    calls = sum(len(step["calls"]) + step["calls_left_out"] for step in run["steps"])
    print(
        f"{name:<10} {run['seconds']:8.2f} s, {run['skipped_seconds']:8.2f} s skipped, "
        f"{calls} calls, {verdict_of(run)}",
        flush=True,
    )


def compare(scenario: Path, release: str, repeats: int) -> bool:
    run_once(scenario, release)  # installs the release and warms the page cache
    skipping = [run_once(scenario, release) for _ in range(repeats)]
    for run in skipping:
        describe("skipping", run)
    real = run_once(scenario, release, "--real-time")
    describe("real time", real)
    ratio = real["seconds"] / statistics.median(run["seconds"] for run in skipping)
    print(f"{ratio:.1f} times faster, on {os.cpu_count()} cores at load {os.getloadavg()[0]:.1f}")
    return {verdict_of(run) for run in skipping} == {verdict_of(real)} - {"unexpected"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", nargs="?", type=Path, help="its folder")
    parser.add_argument("--provider", default="3.42.0", help="a release or a binary")
    parser.add_argument("--steps", type=int, help="run only this many steps")
    parser.add_argument("--repeats", type=int, default=3, help="runs with skipping")
    options = parser.parse_args()
    if options.scenario is None:
        options.scenario = ROOT / "scenarios" / "iam-silent-attach"
        options.steps = options.steps or 1
    with tempfile.TemporaryDirectory() as folder:
        scenario = options.scenario.resolve()
        if options.steps:
            scenario = first_steps(scenario, options.steps, Path(folder))
        if not compare(scenario, options.provider, options.repeats):
            sys.exit("The verdicts differ, or are unexpected.")


if __name__ == "__main__":
    main()
