import http.client
import socket
import ssl
import subprocess

import pytest
from botocore.config import Config
from support.errors import refused
from support.requests import TRUST, iam_request, json_request, on_the_wire, signed
from support.server import SESSION, SQUALL, Server

CATALOG = "AWS242ServiceCatalogService"


def conversation(*flags):
    """Every byte that a server sends for a fixed series of requests, in all five protocols."""
    portfolio = {"DisplayName": "tools", "ProviderName": "ops", "IdempotencyToken": "a"}
    group = {"TypeName": "AWS::IAM::Group", "DesiredState": "{}"}
    requests = [
        iam_request("CreateRole", RoleName="web", AssumeRolePolicyDocument=TRUST),
        iam_request("CreateUser", UserName="ops"),
        iam_request("CreateAccessKey", UserName="ops"),
        ("POST", "/_squall/clock", '{"advance": "5m"}', {}),
        json_request("servicecatalog", f"{CATALOG}.CreatePortfolio", portfolio),
        iam_request("GetRole", RoleName="missing"),
        ("POST", "/", "Action=GetSessionToken", signed("sts")),
        ("POST", "/", "Action=CreateVpc&CidrBlock=10.0.0.0/16", signed("ec2")),
        ("PUT", "/logs", "", signed("s3")),
        ("GET", "/", "", signed("s3")),
        json_request("cloudcontrolapi", "CloudApiService.CreateResource", group),
        ("GET", "/_squall/state", "", {}),
        ("GET", "/_squall/journal", "", {"Connection": "close"}),
    ]
    with (
        Server("--clock", "manual", *flags) as server,
        socket.create_connection(("127.0.0.1", server.port)) as connection,
    ):
        connection.sendall(b"".join(on_the_wire(*request) for request in requests))
        return connection.makefile("rb").read()


def test_the_same_seed_and_requests_give_the_same_bytes():
    first = conversation("--seed", "7")
    assert (first.count(b"HTTP/1.1 200"), first.count(b"HTTP/1.1 404")) == (12, 1)
    assert conversation("--seed", "7") == first
    assert conversation("--seed", "8") != first


def test_each_call_is_logged_on_one_line_with_its_rule(tmp_path):
    scenario = tmp_path / "scenario.yaml"
    scenario.write_text("squall: 1\nrules:\n  - {call: iam:GetRole, times: 1, deny: true}\n")
    with (
        (tmp_path / "log").open("w") as log,
        Server("--clock", "manual", "--scenario", scenario, stderr=log) as server,
    ):
        server.request(*iam_request("GetRole", RoleName="web"))
        server.request(*iam_request("GetRole", RoleName="two\nlines"))
    start = "00:00:00.000 123456789012 us-east-1 iam:GetRole"
    assert (tmp_path / "log").read_text().splitlines() == [
        f"{start} RoleName=web -> 403 AccessDenied by rule 1 (scenario.yaml:3)",
        f"{start} RoleName=two?lines -> 400 ValidationError",
    ]


def test_a_log_that_nobody_reads_does_not_stop_the_server():
    with Server(stderr=subprocess.PIPE) as server:
        connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
        for _ in range(2000):
            connection.request(*iam_request("GetRole", RoleName="x" * 64))
            assert b"NoSuchEntity" in connection.getresponse().read()
    server.process.stderr.close()


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["--port", "99999"], "0 to 65535"),
        (["--clock", "fast"], "real,manual"),
        (["--host", "not-an-address"], "give an IP address"),
        (["--scenario", "no-such.yaml"], "no-such.yaml"),
    ],
)
def test_bad_flags_exit_2(flags, complaint):
    result = subprocess.run([SQUALL, "serve", *flags], capture_output=True, text=True, timeout=30)
    assert (result.returncode, result.stdout) == (2, "")
    assert complaint in result.stderr


def test_a_port_in_use_exits_2(aws):
    command = [SQUALL, "serve", "--port", str(aws.port)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=30)
    assert result.returncode == 2
    assert f"port {aws.port}: Address already in use" in result.stderr


@pytest.fixture
def ca_file(aws, tmp_path):
    path = tmp_path / "ca.pem"
    path.write_bytes(aws.request("GET", "/_squall/ca.pem")[1])
    return str(path)


@pytest.mark.parametrize(
    ("region", "partition"),
    [
        ("eu-west-1", "aws"),
        ("cn-northwest-1", "aws-cn"),
        ("us-gov-west-1", "aws-us-gov"),
        ("us-iso-east-1", "aws-iso"),
    ],
)
def test_the_proxy_answers_for_every_partition_and_keeps_them_apart(
    aws, ca_file, region, partition
):
    iam = SESSION.client(
        "iam",
        region_name=region,
        aws_access_key_id="any",
        aws_secret_access_key="dummy",
        verify=ca_file,
        config=Config(proxies={"https": aws.url}),
    )
    role = iam.create_role(RoleName="web", AssumeRolePolicyDocument=TRUST)["Role"]
    assert role["Arn"] == f"arn:{partition}:iam::123456789012:role/web"
    assert len(aws.iam.list_roles()["Roles"]) == (1 if partition == "aws" else 0)


def test_the_proxy_forwards_nothing(aws, ca_file):
    with socket.create_server(("127.0.0.1", 0)) as target:
        port = target.getsockname()[1]
        context = ssl.create_default_context(cafile=ca_file)
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        tunnel = http.client.HTTPSConnection("127.0.0.1", aws.port, context=context, timeout=30)
        tunnel.set_tunnel("127.0.0.1", port)
        tunnel.request("GET", "/")
        assert b"<ListAllMyBucketsResult" in tunnel.getresponse().read()
        assert b"<ListAllMyBucketsResult" in aws.request("GET", f"http://127.0.0.1:{port}/")[1]
        target.setblocking(False)
        with pytest.raises(BlockingIOError):
            target.accept()


def test_accounts_and_regions_are_kept_apart(aws):
    aws.servicecatalog.create_portfolio(DisplayName="tools", ProviderName="ops")
    aws.iam.create_user(UserName="ops")
    for elsewhere in ({"region": "eu-west-1"}, {"account": "000000000007"}):
        assert aws.client("servicecatalog", **elsewhere).list_portfolios()["PortfolioDetails"] == []
    assert aws.client("iam", region="eu-west-1").get_user(UserName="ops")["User"]["Path"] == "/"
    with refused("NoSuchEntity"):
        aws.client("iam", account="000000000007").get_user(UserName="ops")
    assert aws.client("sts", account="any").get_caller_identity()["Account"] == "123456789012"


def test_deleting_while_paging_skips_nothing(aws):
    names = [f"user{n}" for n in range(7)]
    for name in names:
        aws.iam.create_user(UserName=name)
    seen = []
    for page in aws.iam.get_paginator("list_users").paginate(PaginationConfig={"PageSize": 2}):
        for user in page["Users"]:
            seen.append(user["UserName"])
            aws.iam.delete_user(UserName=user["UserName"])
    assert seen == names


def test_a_token_that_comes_again_creates_nothing(aws):
    request = {"DisplayName": "tools", "ProviderName": "ops", "IdempotencyToken": "once"}
    first = aws.servicecatalog.create_portfolio(**request)["PortfolioDetail"]
    assert aws.servicecatalog.create_portfolio(**request)["PortfolioDetail"] == first
    assert len(aws.state()) == 1


def test_the_hosts_openssl_configuration_is_not_read(tmp_path, monkeypatch):
    (tmp_path / "openssl.cnf").write_text(
        "openssl_conf = top\n[top]\nproviders = all\n[all]\nfips = fips\n"
        "[fips]\nactivate = 1\nmodule = /absent.so\n"
    )
    monkeypatch.setenv("OPENSSL_CONF", str(tmp_path / "openssl.cnf"))
    with Server() as server:
        assert b"BEGIN CERTIFICATE" in server.request("GET", "/_squall/ca.pem")[1]
