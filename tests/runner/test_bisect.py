import re
import subprocess

import pytest
from support.runner import SCENARIOS, USES_AWS, git, write_script
from support.server import ROOT, SQUALL

STEPS = "steps: [{terraform: apply, bugs: {crash: {exit: 1}, leak: {exit: 3}}}]"


def bisect(bench, exits, first=None, last=None):
    """`exits` maps the minor number of each release to its exit code."""
    for minor, code in exits.items():
        bench.release(f"1.{minor}.0", f"exit {code}")
    ends = ["--from", first or f"1.{min(exits)}.0", "--to", last or f"1.{max(exits)}.0"]
    result = bench.squall("bisect", bench.scenario(STEPS, USES_AWS), *ends)
    return result, [" ".join(line.split()) for line in result.out.splitlines() if line]


@pytest.mark.parametrize("fix", [1, 19, 35])
def test_the_fix_is_found_in_few_runs(fake, fix):
    result, lines = bisect(fake, {minor: int(minor < fix) for minor in range(36)})
    assert result.code == 0
    assert lines[:-1] == [f"last with crash: 1.{fix - 1}.0", f"first with fixed: 1.{fix}.0"]
    assert lines[-1] in ("7 runs", "8 runs")


def test_every_change_is_found_and_a_gap_is_named(fake):
    _, lines = bisect(fake, {0: 1, 1: 1, 2: 3, 3: 3, 9: 0, 10: 0})
    assert lines[:-1] == [
        "last with crash: 1.1.0",
        "first with leak: 1.2.0",
        "last with leak: 1.3.0",
        "first with fixed: 1.9.0",
        "not tested in between: 1.4.0 to 1.8.0",
    ]


def test_a_release_that_cannot_be_installed_is_passed_over(fake):
    fake.env["SQUALL_INSTALLERS"] = "terraform"
    _, lines = bisect(fake, {0: 1, 1: 1, 3: 0, 4: 0})
    assert lines[:3] == [
        "last with crash: 1.1.0",
        "first with fixed: 1.3.0",
        "not tested in between: 1.2.0",
    ]
    assert lines[3].startswith("1.2.0 could not be run: ")


def test_the_manuals_script_leads_git_to_the_commit(fake):
    manual = (ROOT / "docs" / "running.md").read_text()
    write_script(fake.folder / "try.sh", re.search(r"(#!/bin/sh\ngo build.*?)```", manual, re.S)[1])
    write_script(fake.folder / "bin" / "go", 'sh -n provider && cp provider "$3"')
    (fake.folder / "bin" / "squall").symlink_to(SQUALL)
    checkout = fake.folder / "checkout"
    git(fake.folder, "init", checkout)
    for number, source in enumerate(["true", "true", "true", "(", "(", "true", "false", "false"]):
        write_script(checkout / "provider", f"{source} # {number}")
        git(checkout, "add", ".")
        git(checkout, "commit", "-m", f"change {number}")
    git(checkout, "bisect", "start", "HEAD", "HEAD~7")
    command = ["git", "bisect", "run", "sh", "../try.sh", fake.scenario(STEPS, USES_AWS)]
    subprocess.run(command, cwd=checkout, env=fake.env, check=True)
    log = git(checkout, "bisect", "log")
    assert "# skip:" in log
    assert re.search(r"# first bad commit: \S+ change 6", log)


def test_ends_that_agree(fake):
    result, lines = bisect(fake, {0: 1, 1: 0, 2: 1})
    assert (result.code, lines) == (1, ["1.0.0 and 1.2.0 both give crash", "2 runs"])


@pytest.mark.parametrize(
    ("first", "last", "message"),
    [
        ("1.1.0", "1.0.0", "must be older"),
        ("old", "1.1.0", "not a release"),
        ("1.0.0", "1.5.0", "not installed"),
    ],
)
def test_bad_ends(fake, first, last, message):
    result, _ = bisect(fake, {0: 1, 1: 0}, first, last)
    assert result.code == 2
    assert message in result.err


@pytest.mark.slow
def test_real_releases(real):
    folder = SCENARIOS / "elb-listener-cert-denied-caller"
    result = real.squall("bisect", folder, "--from", "4.32.0", "--to", "4.67.0")
    *_, first, _, runs = result.out.splitlines()
    assert first.split() == ["first", "with", "fixed:", "4.51.0"]
    assert int(runs.split()[0]) <= 8
