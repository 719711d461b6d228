"""A check passes only by looking at the right thing, and a gap in squall is no verdict."""

from xml.etree import ElementTree

import pytest
from support.runner import USES_AWS, write_files

THING = 'resource "terraform_data" "a" { input = {list = ["x"]} }\n'


def test_a_gap_differs_from_a_regression_in_every_report(fake):
    fake.scenario("steps: [{command: [sh, -c, 'aws dynamodb list-tables; true']}]", name="gap")
    fake.scenario("steps: [{command: ['false']}]", name="regression")
    result = fake.run("scenarios", "--junit", "junit.xml", "--html", "page.html")
    assert [bool(run["not_emulated"]) for run in result.report["runs"]] == [True, False]
    assert result.out.count("NOT EMULATED") == 1
    cases = ElementTree.parse(fake.folder / "junit.xml").iter("testcase")
    assert [(case[0].tag, case[0].get("type") == "NotEmulated") for case in cases] == [
        ("error", True),
        ("failure", False),
    ]
    assert ">not emulated</span>" in (fake.folder / "page.html").read_text()


@pytest.mark.parametrize(
    "steps",
    [
        "{command: [terraform, workspace, new, dev]}, {terraform: apply, %s}",
        "{command: [sh, -c, 'terraform workspace new dev; terraform apply -auto-approve'], %s}",
        "{terraform: apply -state=other.json, %s}",
    ],
)
def test_state_checks_look_at_the_state_that_terraform_used(real, steps):
    check = "expect: {state: {terraform_data.a: null}}"
    assert real.play(f"steps: [{steps % check}]", THING).reasons == [
        "the state has terraform_data.a"
    ]


@pytest.mark.parametrize(
    ("check", "reason"),
    [
        ("{terraform_data.b: null}", "the configuration has no terraform_data.b"),
        ("{module.m: null}", "the configuration has no module.m"),
        ("{terraform_data.a: {inptu: null}}", "there is no attribute inptu"),
    ],
)
def test_null_does_not_pass_for_a_misspelt_name(real, check, reason):
    result = real.play(f"steps: [{{terraform: apply, expect: {{state: {check}}}}}]", THING)
    assert reason in result.reasons[0]


def test_null_passes_for_what_is_gone_or_unset_and_dynamic_values_are_plain(real):
    steps = """
        steps:
          - terraform: apply
            expect: {state: {terraform_data.a: {input: {list: [x]}, triggers_replace: null}}}
          - terraform: destroy
            expect: {state: {terraform_data.a: null}}
    """
    assert real.play(steps, THING).code == 0


def test_a_call_does_not_pass_by_looking_where_the_provider_never_acted(fake):
    call = "aws --region eu-west-1 --endpoint-url $SQUALL_URL servicecatalog list-portfolios"
    fake.release("1.0.0", call)
    steps = """
        steps:
          - terraform: apply
          - {call: 'servicecatalog:ListPortfolios', expect: {response: {PortfolioDetails: []}}, %s}
    """
    assert "the provider acted only in eu-west-1" in fake.play(steps % "", USES_AWS).reasons[0]
    assert fake.play(steps % "region: us-east-1", USES_AWS).code == 0


def test_new_finds_a_region_behind_a_local_and_a_variable(fake):
    configuration = """
        variable "place" { default = "eu-west-1" }
        locals { region = var.place }
        provider "aws" { region = local.region }
    """
    folder = write_files(fake.folder / "case", {"main.tf": configuration})
    assert fake.squall("new", folder).code == 0
    assert "region: eu-west-1" in (folder / "scenario.yaml").read_text()


@pytest.mark.parametrize(
    ("name", "flags"), [("zzzz.auto.tfvars", ""), ("~.auto.tfvars", ""), ("x", " -var-file=x")]
)
def test_the_vars_of_a_step_win_over_files(real, name, flags):
    write_files(real.scenario(""), {name: 'a = "file"\n'})
    step = f"terraform: apply{flags}, vars: {{a: step}}"
    result = real.play(
        f"steps: [{{{step}, expect: {{state: {{terraform_data.a: {{input: step}}}}}}}}]",
        'variable "a" {}\nresource "terraform_data" "a" { input = var.a }\n',
    )
    assert result.code == 0


CONSTRAINED = 'terraform {\n required_providers {\n aws = { version = "~> 1.0" }\n }\n}\n'
LOCK = 'provider "registry.terraform.io/hashicorp/aws" {\n  version = "1.0.0"\n}\n'


@pytest.mark.parametrize(
    ("files", "flags", "ran", "note"),
    [
        ({}, [], "1.5.0", None),
        ({".terraform.lock.hcl": LOCK}, [], "1.0.0", None),
        ({}, ["--provider", "2.0.0"], "2.0.0", 'in spite of the version constraint "~> 1.0"'),
    ],
)
def test_a_version_constraint_is_kept_or_said_not_to_be(fake, files, flags, ran, note):
    for release in ("1.0.0", "1.5.0", "2.0.0"):
        fake.release(release, f"echo {release}")
    folder = write_files(fake.scenario("steps: [{terraform: apply}]", CONSTRAINED), files)
    result = fake.run(folder, *flags)
    assert result.run["steps"][0]["output"].strip() == result.run["provider"] == ran
    assert note in result.err if note else "in spite of" not in result.err
