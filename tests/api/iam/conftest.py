import subprocess
from functools import partial
from types import SimpleNamespace

import pytest
from support.iam import make_role


@pytest.fixture
def iam(aws):
    return aws.iam


@pytest.fixture
def ann(iam):
    """A user, as the member that names it in a request."""
    iam.create_user(UserName="ann")
    return {"UserName": "ann"}


@pytest.fixture(params=["User", "Group", "Role"])
def holder(request, iam):
    """A user, a group and a role in turn. `call("put_{}_policy")` is that call, made on it."""
    noun = request.param
    named = {f"{noun}Name": "holder"}

    def call(operation, **members):
        return getattr(iam, operation.format(noun.lower()))(**named, **members)

    create = partial(make_role, iam, "holder") if noun == "Role" else partial(call, "create_{}")
    create()
    return SimpleNamespace(noun=noun, call=call)


def openssl(arguments, text=None):
    command = ["openssl", *arguments.split()]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


@pytest.fixture(scope="session")
def certificates():
    """Three self-signed certificates, valid for ten years, with their keys."""
    made = []
    for number in range(3):
        pem = openssl(
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout -"
            f" -days 3650 -subj /CN=host{number}.example.com"
        )
        key, opening, body = pem.partition("-----BEGIN CERTIFICATE-----")
        made.append(SimpleNamespace(key=key, body=opening + body))
    return made
