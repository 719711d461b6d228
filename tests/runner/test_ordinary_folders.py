"""What plain Terraform runs, `squall run` runs."""

import pytest
from support.runner import USES_AWS, write_files, write_script

READS = 'resource "terraform_data" "a" {{ input = trimspace({}) }}\n'
APPLY = "steps: [{terraform: apply, expect: {state: {terraform_data.a: {input: hello}}}}]"


@pytest.mark.parametrize(
    "files",
    [
        {
            "main.tf": 'variable "path" {}\n' + READS.format("file(var.path)"),
            "terraform.tfvars": 'path = "../shared/text"\n',
        },
        {"main.tf": READS.format('file("${path.cwd}/../shared/text")')},
        {"main.tf": READS.format('file("${path.root}/../shared/text")')},
        {
            "main.tf": READS.format('templatefile("backend.tfstate.tpl", {})'),
            "backend.tfstate.tpl": "hello",
        },
        {
            "main.tf": READS.format('"hello"'),
            "main.tofu": 'provider "absent" {}\nmodule "m" { source = "./none" }\n',
        },
        {
            "main.tf": READS.format('"hello"'),
            "tests/a.tftest.hcl": 'run "a" {\n  module { source = "../helper" }\n}\n',
            "../helper/main.tf": "",
        },
    ],
    ids=["tfvars", "path.cwd", "path.root", "template", "tofu", "tftest"],
)
def test_a_folder_runs(real, files):
    write_files(real.scenario(""), {"../shared/text": "hello\n", **files})
    assert real.play(APPLY).code == 0


def test_opentofu_prefers_its_own_file(real):
    files = {"main.tf": 'provider "absent" {}\n', "main.tofu": READS.format('"hello"')}
    folder = write_files(real.scenario(APPLY), files)
    assert real.run(folder, "--terraform", "tofu").code == 0


def test_a_provider_is_found_in_the_folders_own_plugins(fake):
    folder = fake.scenario("steps: [{terraform: apply, expect: {output: local}}]", USES_AWS)
    for platform in ("linux_amd64", "linux_arm64"):
        place = f"terraform.d/plugins/registry.terraform.io/hashicorp/aws/1.2.3/{platform}"
        write_script(folder / place / "terraform-provider-aws_v1.2.3", "echo local")
    assert fake.run(folder).verdicts == {"1.2.3": "fixed"}


def test_a_file_in_utf16_is_named_as_such(fake):
    folder = fake.scenario("steps: [{terraform: apply}]")
    (folder / "main.tf").write_text(USES_AWS, encoding="utf-16")
    error = fake.run(folder).run["error"]
    assert "main.tf" in error
    assert "UTF-16" in error
