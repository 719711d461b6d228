"""The life cycle's own checks must be able to fail."""

import json
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def step(aws, tmp_path):
    def run(action):
        command = [sys.executable, Path(__file__).with_name("stack_steps.py"), action]
        environment = {"SQUALL_URL": aws.url}
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    return run


def test_what_a_stack_leaves_behind_is_named(aws, step):
    aws.s3.create_bucket(Bucket="given")
    step("note-server")
    assert step("check-server").returncode == 0
    aws.s3.create_bucket(Bucket="leaked")
    result = step("check-server")
    assert (result.returncode, result.stderr.split()[-2:]) == (1, ["s3:Bucket", "leaked"])


def test_what_can_be_imported_leaves_the_state(step, tmp_path):
    def resource(kind):
        instance = {"index_key": "x", "attributes": {"id": "1", "name": "web"}}
        return {"mode": "managed", "type": kind, "name": "a", "instances": [instance]}

    def read(name):
        return json.loads((tmp_path / name).read_text())

    state = {"resources": [resource("aws_named"), resource("aws_fixed")]}
    options = {"import": {"aws_named": "{name}", "aws_fixed": False}}
    (tmp_path / "terraform.tfstate").write_text(json.dumps(state))
    (tmp_path / "stack.json").write_text(json.dumps(options))
    step("forget-state")
    assert read("imports.tf.json") == {"import": [{"to": 'aws_named.a["x"]', "id": "web"}]}
    assert read("terraform.tfstate") == {"resources": [resource("aws_fixed")]}
    step("restore-state")
    assert read("terraform.tfstate") == state
