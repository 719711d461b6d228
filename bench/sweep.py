#!/usr/bin/env python3
"""Compares the cost of a sweep's average trial with that of a plain apply, plan and destroy."""

import argparse
import json
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from runs import ROOT, SQUALL, run_once

PLAIN = "squall: 1\nsteps: [{terraform: apply}, {terraform: plan}, {terraform: destroy}]\n"


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def plain_cost(configuration: Path, release: str, folder: Path) -> float:
    copy = shutil.copytree(configuration, folder / "plain", dirs_exist_ok=True)
    (copy / "scenario.yaml").write_text(PLAIN)
    before = cpu_seconds()
    if not run_once(copy, release)["passed"]:
        sys.exit("The configuration does not apply, plan and destroy cleanly.")
    return cpu_seconds() - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other flags go to the sweep.")
    default = ROOT / "bench" / "configurations" / "iam"
    parser.add_argument("--configuration", type=Path, default=default, help="its folder")
    parser.add_argument("--provider", default="3.42.0", help="a release or a binary")
    parser.add_argument("--repeats", type=int, default=3, help="plain runs")
    options, flags = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        plain = statistics.median(
            plain_cost(options.configuration, options.provider, folder)
            for _ in range(options.repeats)
        )
        command = [SQUALL, "sweep", options.configuration, "--provider", options.provider]
        command += ["--out", folder / "found", "--json", folder / "sweep.json", *flags]
        before = cpu_seconds()
        if subprocess.run(command).returncode not in (0, 1):
            sys.exit("The sweep failed.")
        whole = cpu_seconds() - before
        report = json.loads((folder / "sweep.json").read_text())

    trial = statistics.mean(result["cpu_seconds"] for result in report["results"])
    commands = statistics.mean(result["commands"] for result in report["results"])
    share = whole / report["trials"]
    print(f"CPU seconds, on {os.cpu_count()} cores at load {os.getloadavg()[0]:.1f}")
    print(f"apply, plan and destroy  {plain:6.2f}")
    print(f"a trial                  {trial:6.2f}  {trial / plain:.2f}, {commands:.2f} commands")
    print(f"the sweep / its trials   {share:6.2f}  {share / plain:.2f}, {report['trials']} trials")
    if trial > plain / 2:
        sys.exit("A trial costs more than half of a plain run.")


if __name__ == "__main__":
    main()
