"""Which runs are made, and on what."""

import pytest
from support.runner import USES_AWS, write_script

TABLE = """
    providers: {1.0.0: [crash], 2.0.0: fixed}
    steps: [{terraform: apply, bugs: {crash: {exit: 1}}}]
"""


@pytest.fixture
def corpus(fake):
    fake.release("1.0.0", "exit 1")
    fake.release("2.0.0")
    fake.scenario(TABLE, USES_AWS, "a")
    fake.scenario(TABLE.replace("1.0.0: [crash], ", ""), USES_AWS, "b")
    fake.scenario("", name="only-for-serve")
    return fake


def runs_of(result):
    assert result.code == 0
    return [f"{run['name']} {run['provider']}" for run in result.report["runs"]]


@pytest.mark.parametrize(
    ("flags", "runs"),
    [
        ([], ["a 1.0.0", "a 2.0.0", "b 2.0.0"]),
        (["--jobs", "3"], ["a 1.0.0", "a 2.0.0", "b 2.0.0"]),
        (["--only", "1.0.0"], ["a 1.0.0"]),
        (["--provider", "2.0.0"], ["a 2.0.0", "b 2.0.0"]),
        (["--shard", "1/2"], ["a 1.0.0", "b 2.0.0"]),
        (["--shard", "2/2"], ["a 2.0.0"]),
        (["--shard", "4/4"], []),
    ],
)
def test_selection(corpus, flags, runs):
    assert runs_of(corpus.run("scenarios", *flags)) == runs


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["scenarios", "--shard", "3/2"], "--shard 3/2 is not I/N"),
        (["scenarios", "--only", "9.0.0"], "no scenario here lists 9.0.0"),
        (["scenarios", "--only", "1.0.0", "--provider", "1.0.0"], "Give one of the two"),
        (["scenarios", "--provider", "latest"], "neither a release number"),
        (["scenarios", "--provider", "9.0.0"], "hashicorp/aws 9.0.0 is not installed"),
        (["scenarios", "--terraform", "/bin/true"], "neither Terraform nor OpenTofu"),
        (["scenarios", "--terraform", "0.1.0"], "terraform 0.1.0 is not installed"),
        (["scenarios", "--junit", "scenarios"], "cannot write scenarios"),
        (["scenarios/only-for-serve"], "there is nothing to run"),
        (["nowhere"], "nowhere: cannot read it"),
    ],
)
def test_bad_input(corpus, arguments, message):
    result = corpus.squall("run", *arguments)
    assert result.code == 2
    assert message in result.out + result.err


def test_jobs_run_at_once(fake):
    # Each ends only once the other has started.
    for mine, other in ("ab", "ba"):
        meet = (
            f"touch {fake.folder}/{mine}; until [ -e {fake.folder}/{other} ]; do sleep 0.02; done"
        )
        fake.scenario(f"steps: [{{command: [sh, -c, '{meet}'], timeout: 1m}}]", name=mine)
    assert fake.run("scenarios", "--jobs", "2").code == 0


def test_a_binary_must_be_fixed(corpus):
    built = write_script(corpus.folder / "my build" / "provider", "exit 1")
    result = corpus.run("scenarios/a", "--provider", built)
    assert (result.code, result.verdicts) == (1, {str(built): ["crash"]})


def test_with_no_table_the_newest_release_at_hand_runs(corpus):
    assert corpus.play("steps: [{terraform: apply}]", USES_AWS).verdicts == {"2.0.0": "fixed"}


def test_a_table_for_each_core(fake):
    fake.release("1.0.0", "exit 1")
    old = fake.terraform("1.3.9", fake.folder / "cache/releases/terraform/1.3.9/terraform")
    folder = fake.scenario(
        """
        terraform: {1.3.9: {1.0.0: [crash]}, 1.9.0: {1.0.0: fixed}}
        steps: [{terraform: apply, bugs: {crash: {exit: 1}}}]
        """,
        USES_AWS,
    )
    runs = fake.run(folder).report["runs"]
    assert [(run["terraform"], run["passed"]) for run in runs] == [
        ("1.3.9", True),
        ("1.9.0", False),
    ]
    assert fake.run(folder, "--terraform", old).run["expected"] == ["crash"]


def test_another_provider_is_skipped_only_if_it_cannot_be_installed(corpus):
    text = "provider: hashicorp/awscc\nproviders: {1.3.0: fixed}\nsteps: [{terraform: apply}]"
    folder = corpus.scenario(text, 'provider "awscc" {}', "c")
    result = corpus.run("scenarios")
    assert (result.code, [run["name"] for run in result.report["skipped"]]) == (0, ["c"])
    assert "3 of 3 runs as expected, 1 skipped" in result.out
    assert corpus.run(folder).code == 2
    corpus.release("1.3.0", name="awscc")
    assert runs_of(corpus.run(folder)) == ["c 1.3.0"]


def test_a_terraform_step_needs_a_configuration(fake):
    result = fake.play("steps: [{terraform: apply}]")
    assert result.code == 2
    assert "there is no .tf file" in result.run["error"]


def test_releases_are_found_in_terraforms_plugin_cache(fake):
    place = "plugins/registry.terraform.io/hashicorp/aws/5.1.0/{}/terraform-provider-aws_v5.1.0_x5"
    write_script(fake.folder / place.format("darwin_arm64"), "exit 1")
    for platform in ("linux_amd64", "linux_arm64"):
        write_script(fake.folder / place.format(platform), "true")
    fake.env["TF_PLUGIN_CACHE_DIR"] = str(fake.folder / "plugins")
    assert fake.play("providers: {5.1.0: fixed}\nsteps: [{terraform: apply}]", USES_AWS).code == 0
