"""The seeds include each input with which a fuzzer once found something."""

import os
import subprocess
from pathlib import Path

import pytest
from support.server import SQUALL

SEEDS = Path(__file__).parent / "seeds"
TARGETS = sorted(folder.name for folder in SEEDS.iterdir())


def replay(target, *files):
    return subprocess.run(
        [SQUALL.with_name("squall_fuzz"), *files],
        env={**os.environ, "SQUALL_FUZZ_TARGET": target},
        capture_output=True,
        text=True,
        errors="replace",
        timeout=120,
    )


@pytest.mark.parametrize("target", TARGETS)
def test_no_seed_breaks_its_target(target):
    seeds = list((SEEDS / target).iterdir())
    result = replay(target, *seeds)
    assert (result.returncode, result.stderr.count("Running: ")) == (0, len(seeds)), result.stderr


def test_every_target_has_seeds():
    assert replay("", __file__).stdout.split(":")[1].split() == TARGETS
