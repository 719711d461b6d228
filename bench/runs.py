"""What the benchmarks of `squall run` share."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import yaml

ROOT = Path(__file__).resolve().parents[1]
SQUALL = Path(os.environ.get("SQUALL_BINARY", ROOT / "build" / "squall"))

Run = dict[str, Any]


def run_once(scenario: Path, release: str, *flags: str) -> Run:
    """The run's record in the JSON report, whatever its verdict."""
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder) / "report.json"
        command = [str(SQUALL), "run", str(scenario), "--provider", release, "--json", str(report)]
        result = subprocess.run([*command, *flags], capture_output=True, text=True)
        if result.returncode not in (0, 1):
            sys.exit(result.stderr + result.stdout)
        run: Run = json.loads(report.read_text())["runs"][0]
        return run


def verdict_of(run: Run) -> str:
    verdict = run["verdict"]
    return verdict if isinstance(verdict, str) else ", ".join(verdict)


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
