"""`squall declare`, the advice that leads to it, and the lines that `new` and `from-log` write."""

import json
import shlex
import sys

import pytest
import yaml
from support.authoring import squall
from support.logs import json_entries, parsed_draft

ROLE = "arn:aws:iam::123456789012:role/notebooks"
LINE = "vpc: vpc-0a0a0a0a"

GROUP = "{Name: web, Protocol: HTTP, Port: 80, VpcId: vpc-0a0a0a0a}"
BALANCER = "{Name: web, Subnets: [subnet-0a0a0a0a, subnet-0b0b0b0b], SecurityGroups: [sg-0a0a0a0a]}"
OLD_SCENARIO = f"""\
squall: 1

# Written when any id would do.
given:
  - {{call: "elbv2:CreateTargetGroup", with: {GROUP}}}
steps:
  - {{call: "elbv2:CreateLoadBalancer", with: {BALANCER}}}
"""


def advised_command(result):
    text = result.stdout + result.stderr
    return shlex.split(text.split("This command does so: squall ")[1].splitlines()[0])


def test_the_advised_command_mends_an_old_scenario(tmp_path):
    file = tmp_path / "my scenario.yaml"
    file.write_text(OLD_SCENARIO)
    assert squall("check", file).returncode == 0
    failed = squall("run", file)
    assert failed.returncode != 0
    assert f"  - {LINE}\n" in failed.stdout
    declared = squall(*advised_command(failed))
    assert declared.returncode == 0, declared.stderr
    subnets = ["subnet: subnet-0a0a0a0a", "subnet: subnet-0b0b0b0b"]
    lines = [LINE, *subnets, "security_group: sg-0a0a0a0a"]
    assert declared.stdout == "".join(f"{file}: added {line}\n" for line in lines)
    section = "existing:\n" + "".join(f"  - {line}\n" for line in lines)
    assert file.read_text() == OLD_SCENARIO.replace("# Written", section + "\n# Written")
    assert squall("run", file).returncode == 0
    assert squall("declare", file).stdout == f"{file}: nothing to add\n"


def test_a_failed_step_reports_its_lines(tmp_path):
    step = f'{{call: "elbv2:CreateTargetGroup", with: {GROUP}}}'
    (tmp_path / "scenario.yaml").write_text(f"squall: 1\nsteps: [{step}]\n")
    failed = squall("run", tmp_path, "--json", tmp_path / "report.json")
    assert json.loads((tmp_path / "report.json").read_text())["runs"][0]["undeclared"] == [LINE]
    assert advised_command(failed) == ["declare", str(tmp_path / "scenario.yaml")]


def test_a_scenario_that_wants_its_refusal_is_left_alone(tmp_path):
    step = f'{{call: "elbv2:CreateTargetGroup", with: {GROUP}, expect: {{error: ValidationError}}}}'
    text = f"squall: 1\nsteps: [{step}]\n"
    (tmp_path / "scenario.yaml").write_text(text)
    assert "nothing to add" in squall("declare", tmp_path).stdout
    assert (tmp_path / "scenario.yaml").read_text() == text


def test_exec_advises_a_command_with_the_lines(tmp_path):
    (tmp_path / "scenario.yaml").write_text("squall: 1\n")
    script = "import boto3; boto3.client('ec2').create_route_table(VpcId='vpc-0a0a0a0a')"
    command = ["exec", "--scenario", "scenario.yaml", "--", sys.executable, "-c", script]
    failed = squall(*command, cwd=tmp_path)
    assert advised_command(failed) == ["declare", "scenario.yaml", LINE]
    assert squall(*advised_command(failed), cwd=tmp_path).returncode == 0
    assert squall(*command, cwd=tmp_path).returncode == 0


@pytest.mark.parametrize(
    "text",
    [
        "squall: 1«\nexisting:\n  - LINE\n»",
        "\ufeffsquall: 1 # é\r\n«existing:\r\n  - LINE\r\n»rules: []\r\n",
        "---\nsquall: 1\nabout: |\n  # no comment\n«existing:\n  - LINE\n»...\n",
        "  squall: 1\n«  existing:\n    - LINE\n»  steps: []\n",
        "squall: 1\nexisting:\n- bucket: logs # old\n«- LINE\n»\n# Faults.\nrules: []\n",
        "squall: 1\nexisting:\n    -   bucket: logs\n        region: eu-west-1«\n    - LINE\n»",
        "squall: 1\nexisting: # none yet\n«  - LINE\n»rules: []\n",
        "squall: 1\nexisting: [«{LINE}»]\n",
        "squall: 1\nexisting: [«{LINE}, »{bucket: logs}] # [sic]\n",
    ],
)
def test_the_rest_of_the_file_stays_byte_for_byte(tmp_path, text):
    before, added, after = text.replace("LINE", LINE).replace("»", "«").split("«")
    file = tmp_path / "scenario.yaml"
    file.write_bytes((before + after).encode())
    for _ in range(2):
        result = squall("declare", file, LINE, LINE)
        assert result.returncode == 0, result.stderr
        assert file.read_bytes().decode() == before + added + after


@pytest.mark.parametrize(
    ("contents", "line", "cause"),
    [
        (b"squall: 1\n", "vcp: vpc-1", '"vcp: vpc-1": '),
        (b"squall: 1\n", "vpc: vpc-1\nrules: []", "is not one line"),
        (b"squall: 1\n", "{subnet: subnet-1, zone: nowhere}", "subnet-1 cannot exist"),
        (b"squall: 1\nrulse: []\n", "vpc: vpc-1", "scenario.yaml:2:1: "),
        (b'{"squall": 1}\n', "vpc: vpc-1", "  - vpc: vpc-1"),
        ("squall: 1\n".encode("utf-16"), "vpc: vpc-1", "not in UTF-8"),
    ],
)
def test_bad_input_changes_nothing(tmp_path, contents, line, cause):
    (tmp_path / "scenario.yaml").write_bytes(contents)
    result = squall("declare", tmp_path, "bucket: logs", line)
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr
    assert (tmp_path / "scenario.yaml").read_bytes() == contents


CONFIGURATION = f"""
terraform {{
  backend "s3" {{ bucket = "state" }}
}}
# subnet-0c0c0c0c is in a comment, and so is "subnet-0d0d0d0d".
variable "own_bucket" {{ default = "models" }}
resource "aws_s3_bucket" "own" {{ bucket = var.own_bucket }}
resource "aws_iam_role" "own" {{ name = "own" }}
resource "aws_lb" "web" {{
  name    = "subnet-router"
  subnets = ["subnet-0a0a0a0a", "subnet-0a0a0a0a", var.subnet]
  access_logs {{ bucket = "logs" }}
}}
locals {{
  roles    = ["{ROLE}", "arn:aws:iam::123456789012:role/own"]
  computed = "arn:aws:iam::${{var.account}}:role/other"
  data     = ["s3://models/own.tar.gz", "s3://data/train"]
  template = "https://templates.s3.eu-west-1.amazonaws.com/v1.json"
}}
"""


def test_new_declares_what_the_configuration_names_and_does_not_make(tmp_path):
    (tmp_path / "main.tf").write_text(CONFIGURATION)
    (tmp_path / "terraform.tfvars").write_text('subnet = "subnet-0b0b0b0b"\n')
    (tmp_path / "more.tf.json").write_text(json.dumps({"locals": {"vpc": "vpc-0a0a0a0a"}}))
    assert squall("new", tmp_path).returncode == 0
    assert yaml.safe_load((tmp_path / "scenario.yaml").read_text())["existing"] == [
        {"role": ROLE},
        {"bucket": "data"},
        {"bucket": "logs"},
        {"vpc": "vpc-0a0a0a0a"},
        {"subnet": "subnet-0a0a0a0a"},
        {"object": "s3://templates/v1.json"},
        {"subnet": "subnet-0b0b0b0b"},
    ]


def test_from_log_declares_what_the_calls_name_and_do_not_make(tmp_path):
    made = "<CreateSubnetResponse><subnet><subnetId>subnet-0b0b0b0b</subnetId><vpcId>vpc-0a0a0a0a"
    balancer = {"Name": "web", "Subnets.member.1": "subnet-0a0a0a0a"}
    balancer["Subnets.member.2"] = "subnet-0b0b0b0b"
    listener = {"Certificates.member.1.CertificateArn": "arn:aws:acm:us-east-1:9:certificate/w"}
    listener = {key: arn.replace(":9:", ":999988887777:") for key, arn in listener.items()}
    log = json_entries("CreateSubnet", {"VpcId": "vpc-0a0a0a0a"}, 200, made + "</vpcId>", "ec2")
    log += json_entries("CreateLoadBalancer", balancer, 200, "", "elasticloadbalancing")
    log += json_entries("CreateListener", listener, 200, "", "elasticloadbalancing")
    assert parsed_draft(tmp_path, log)["existing"] == [
        {"vpc": "vpc-0a0a0a0a"},
        {"certificate": "arn:aws:acm:us-east-1:123456789012:certificate/w"},
        {"subnet": "subnet-0a0a0a0a"},
    ]
