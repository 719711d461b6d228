"""Each stack goes through create, empty plan, update, empty plan, import, destroy, nothing left.

A stack is a folder with a main.tf whose variable `revision` changes what can change. Its
optional stack.yaml has:

  releases   the provider releases to run (default: the latest below)
  ci         those of them that run without --all
  existing, given, settings, region   as in a scenario
  import     type or address -> import id as a template of attributes, or false if there is none
  unread     type or address -> attributes that an import cannot read back
"""

import csv
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from support.server import SQUALL

HERE = Path(__file__).parent
STACKS = sorted(path.parent for path in HERE.glob("stacks/*/main.tf"))
LATEST = "6.46.0"
SCENARIO_KEYS = ("existing", "given", "settings", "region")


def options_of(stack):
    path = stack / "stack.yaml"
    options = yaml.safe_load(path.read_text()) if path.exists() else {}
    unknown = set(options) - {"releases", "ci", "import", "unread", *SCENARIO_KEYS}
    assert not unknown, f"{path} has unknown keys"
    return {"releases": [LATEST], **options}


def cases():
    for stack in STACKS:
        options = options_of(stack)
        for release in options["releases"]:
            marks = [] if release in options.get("ci", []) else [pytest.mark.slow]
            yield pytest.param(stack, release, id=f"{stack.name}-{release}", marks=marks)


def scenario_for(options, release):
    def helper(action):
        return {"command": [sys.executable, str(HERE / "stack_steps.py"), action]}

    only_imports = {"exit": 2, "output": " to import, 0 to add, 0 to change, 0 to destroy."}
    return {
        "squall": 1,
        **{key: options[key] for key in SCENARIO_KEYS if key in options},
        "providers": {release: "fixed"},
        "steps": [
            helper("note-server"),
            {"terraform": "apply", "vars": {"revision": 1}},
            {"terraform": "plan"},
            {
                "terraform": "apply",
                "vars": {"revision": 2},
                "expect": {"exit": 0, "not_output": "0 added, 0 changed, 0 destroyed"},
            },
            {"terraform": "plan"},
            helper("forget-state"),
            {"terraform": "plan", "expect": only_imports},
            helper("restore-state"),
            {"terraform": "destroy"},
            helper("check-server"),
        ],
    }


def planned_changes(report):
    """The changes in the last step's plan, which the console's excerpt can miss among imports."""
    steps = json.loads(report.read_text())["runs"][0]["steps"] if report.exists() else []
    output = steps[-1].get("output", "") if steps else ""
    changes = re.findall(r"^  # .* (?:will|must) be .*|^ *[-+~].*", output, re.MULTILINE)
    return "\n".join(line for line in changes if not line.endswith("will be imported"))


@pytest.mark.parametrize(("stack", "release"), list(cases()))
def test_life_cycle(stack, release, tmp_path):
    options = options_of(stack)
    folder = shutil.copytree(stack, tmp_path / stack.name)
    (folder / "stack.json").write_text(json.dumps(options))
    (folder / "scenario.yaml").write_text(yaml.safe_dump(scenario_for(options, release)))
    report = tmp_path / "report.json"
    command = [SQUALL, "run", folder, "--json", report]
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode != 0:
        pytest.fail(result.stderr + result.stdout + planned_changes(report), pytrace=False)


def test_every_provider_type_is_in_a_stack():
    used = set()
    for stack in STACKS:
        if LATEST in options_of(stack)["releases"]:
            for path in stack.glob("*.tf"):
                used.update(re.findall(r'^(resource|data) "(\w+)"', path.read_text(), re.MULTILINE))
    with (HERE / "types.tsv").open() as table:
        wanted = {(row["kind"], row["type"]) for row in csv.DictReader(table, delimiter="\t")}
    assert sorted(wanted - used) == []
