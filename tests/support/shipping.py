"""What the tests of packages, images and recipes share."""

import os
import shlex
import shutil
import subprocess

import pytest
import yaml
from support.server import ROOT, SQUALL

EXAMPLES = ROOT / "examples"
WITH_SQUALL = {**os.environ, "PATH": f"{SQUALL.parent}:{os.environ['PATH']}"}


def need(*programs):
    for program in programs:
        if not shutil.which(program):
            pytest.skip(f"needs {program}")


def output_of(*command, **options):
    result = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options
    )
    assert result.returncode == 0, result.stdout
    return result.stdout


def install(prefix):
    output_of("cmake", "--install", SQUALL.parent, "--strip", "--prefix", prefix)
    return prefix


def provider_binary(release):
    """Where squall finds or installs the release, as the launcher that `exec` writes says."""
    show = 'cat "$(dirname "$TF_CLI_CONFIG_FILE")/terraform-provider-aws"'
    launcher = output_of(
        SQUALL, "exec", "--real-time", "--provider", release, "--", "sh", "-c", show
    )
    return shlex.split(launcher.splitlines()[-1])[-2]


def run_workflow_step(name, **options):
    """Runs a step of the GitHub Actions recipe with the shell that GitHub would use."""
    workflow = yaml.safe_load((EXAMPLES / "github-actions" / "squall.yml").read_text())
    (step,) = [s for s in workflow["jobs"]["scenarios"]["steps"] if s.get("name") == name]
    return output_of("bash", "-ec", step["run"], **options)
