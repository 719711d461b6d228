"""docker/, with buildah in place of a Docker engine, and local stand-ins for registry images."""

import json
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from support.server import ROOT, SQUALL, Server
from support.shipping import install, need, output_of, provider_binary

pytestmark = pytest.mark.slow

DOCKER = ROOT / "docker"
STAND_INS = ["BASE", "TERRAFORM", "SQUALL"]


class Buildah:
    def __init__(self, folder):
        self.folder = folder
        self.command = ["buildah", "--storage-driver=vfs"]
        self.command += [f"--root={folder / 'storage'}", f"--runroot={folder / 'run'}"]

    def __call__(self, *arguments):
        return output_of(*self.command, *arguments).strip()

    def stand_in(self, name, files):
        """An image of the folder `name`, with these files of the host's added at these paths."""
        root = self.folder / name
        for path, source in files.items():
            (root / path[1:]).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(source, root / path[1:])
        container = self("from", "scratch")
        self("copy", "--quiet", container, root, "/")
        self("commit", "--quiet", "--rm", container, name)

    def build(self, target):
        """A container of the image, and the image's configuration."""
        self(
            *("build", "--format=docker", "--isolation=chroot", "--pull-never"),
            *(f"--file={DOCKER / 'Dockerfile'}", f"--target={target}", f"--tag={target}"),
            *(f"--build-arg={name}_IMAGE=localhost/{name.lower()}" for name in STAND_INS),
            DOCKER,
        )
        config = json.loads(self("inspect", "--type=image", target))["Docker"]["config"]
        return self("from", "--pull-never", target), config

    def run_line(self, container, command, *flags):
        flags = ["--isolation=chroot", *flags]
        return shlex.join([*self.command, "run", *flags, container, "--", *command])


def with_libraries(program):
    listing = subprocess.run(["ldd", program], capture_output=True, text=True).stdout
    return {path: path for path in re.findall(r"(/\S+) \(0x", listing)}


@pytest.fixture(scope="module")
def buildah(tmp_path_factory):
    need("buildah", "unshare", "ip")
    if os.geteuid() != 0:
        pytest.skip("needs root")
    buildah = Buildah(tmp_path_factory.mktemp("images"))
    install(buildah.folder / "squall/usr/local")
    buildah.stand_in("squall", {})
    terraform = shutil.which("terraform")
    bundle = "/etc/ssl/certs/ca-certificates.crt"
    buildah.stand_in("terraform", {"/bin/terraform": terraform, bundle: bundle})
    (buildah.folder / "base/tmp").mkdir(parents=True)
    (buildah.folder / "base/tmp").chmod(0o1777)
    libraries = with_libraries("/bin/sh") | with_libraries(terraform)
    buildah.stand_in("base", {"/bin/sh": "/bin/sh", **libraries})
    yield buildah
    shutil.rmtree(buildah.folder)


def in_private_network(script):
    # The end of the namespace's first process ends all the others.
    namespaces = ["unshare", "--net", "--pid", "--fork", "--mount-proc"]
    return output_of(*namespaces, "sh", "-ec", f"ip link set lo up\n{script}")


def test_the_serve_image_is_one_program_that_checks_its_own_health(buildah):
    container, config = buildah.build("serve")
    assert config["User"] == "65532:65532"
    root = Path(buildah("mount", container))
    programs = [path for path in root.rglob("*") if path.is_file() and os.access(path, os.X_OK)]
    assert programs == [root / "usr/local/bin/squall"]

    check = buildah.run_line(container, config["Healthcheck"]["Test"][1:])
    output = in_private_network(f"""
        {check} || echo "before: $?"
        {buildah.run_line(container, config["Entrypoint"])} &
        {SQUALL} health --wait 1m
        {check}
        eval "$({SQUALL} env)"
        aws sts get-caller-identity
    """)
    assert "before: 1" in output
    assert '"Account": "123456789012"' in output


def test_the_run_image_runs_a_reproduction(buildah):
    container, config = buildah.build("run")
    assert config["User"] == "65532:65532"
    providers = buildah.folder / "providers"
    providers.mkdir()
    shutil.copy(provider_binary("3.42.0"), providers)
    command = [*config["Entrypoint"], *config["Cmd"], "--only", "3.42.0"]
    flags = [f"--volume={providers}:/providers:ro", "--env=SQUALL_PROVIDERS=/providers"]
    flags.append(f"--volume={ROOT / 'scenarios/iam-silent-attach'}:/work:ro")
    assert "fixed" in in_private_network(buildah.run_line(container, command, *flags))


def test_what_the_compose_file_runs_applies_against_its_scenario(tmp_path):
    need("docker-compose")
    config = output_of("docker-compose", "-f", DOCKER / "compose.yaml", "config", "--format=json")
    squall, terraform = (json.loads(config)["services"][name] for name in ("squall", "terraform"))
    assert terraform["depends_on"]["squall"]["condition"] == "service_healthy"
    assert Path(squall["build"]["context"], squall["build"]["dockerfile"]).is_file()

    def on_the_host(service):
        (volume,) = service["volumes"]
        return [word.replace(volume["target"], volume["source"]) for word in service["command"]]

    mirror = tmp_path / "mirror/registry.terraform.io/hashicorp/aws/3.42.0/linux_amd64"
    mirror.mkdir(parents=True)
    (mirror / "terraform-provider-aws_v3.42.0").symlink_to(provider_binary("3.42.0"))
    with Server(*on_the_host(squall)) as server:
        variables = {
            name: value.replace("http://squall:4566", server.url)
            for name, value in terraform["environment"].items()
        }
        variables["TF_CLI_ARGS_init"] = f"-plugin-dir={tmp_path / 'mirror'}"
        variables["CHECKPOINT_DISABLE"] = "1"
        command = [*terraform["entrypoint"], *on_the_host(terraform)]
        output = output_of(*command, cwd=tmp_path, env={**os.environ, **variables})
        assert "arn:aws:iam::123456789012:role/worker" in output
        assert server.verify() == {"ok": True, "problems": []}
