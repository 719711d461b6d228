"""Web pages are kept from the AWS API, and ordinary clients are not."""

import subprocess

import pytest
from support.server import SQUALL, Server

CREATE_USER = "Action=CreateUser&Version=2010-05-08&UserName=ann"
FORM = {"Content-Type": "application/x-www-form-urlencoded"}


def status_as(server, host):
    statuses = {
        server.request("POST", "/", "Action=ListUsers", {**FORM, "Host": host})[0],
        server.request("GET", "/_squall/health", headers={"Host": host})[0],
    }
    (status,) = statuses
    return status


@pytest.mark.parametrize(
    ("method", "headers"),
    [
        ("POST", {"Origin": "http://example.com"}),
        ("POST", {"Origin": "http://127.0.0.1:1"}),
        ("POST", {"Origin": "null"}),
        ("POST", {"Host": "example.com"}),
        ("POST", {"Host": "example.com", "Origin": "http://example.com"}),
        ("POST", {"Host": "127.0.0.1.example.com"}),
        ("POST", {"Host": "iam.amazonaws.com.example.com"}),
        ("GET", {"Sec-Fetch-Site": "cross-site"}),
        ("GET", {"Sec-Fetch-Site": "same-site"}),
        ("GET", {"Referer": "http://example.com/page"}),
        ("GET", {"User-Agent": "Mozilla/5.0"}),
    ],
)
def test_a_page_of_another_site_cannot_make_a_call(aws, method, headers):
    path, body = ("/", CREATE_USER) if method == "POST" else (f"/?{CREATE_USER}", None)
    status, answer = aws.request(method, path, body, {**FORM, **headers})
    assert (status, b"SquallForbidden" in answer) == (403, True)
    assert (aws.state(), aws.journal(), aws.verify()["ok"]) == ([], [], True)


@pytest.mark.parametrize(
    ("path", "host"),
    [
        ("/key", "logs.localhost:4566"),
        ("/key", "logs.s3.localhost"),
        ("/key", "logs.127.0.0.1:4566"),
        ("/key", "logs.s3.eu-west-1.amazonaws.com"),
        ("/logs/key", "[::1]:4566"),
        ("/logs/key", "host.docker.internal:4566"),
        ("http://store.example.com/logs/key", "store.example.com"),
    ],
)
def test_virtual_hosts_and_the_plain_proxy_are_answered(aws, path, host):
    aws.s3.create_bucket(Bucket="logs")
    aws.s3.put_object(Bucket="logs", Key="key", Body=b"text")
    assert aws.request("GET", path, headers={"Host": host}) == (200, b"text")


def test_in_a_container_private_names_are_answered_and_public_ones_are_not():
    own = [
        "squall:4566",
        "aws-mock",
        "squall.app_default",
        "172.18.0.2:4566",
        "a.b.svc.cluster.local",
    ]
    with Server("--host", "0.0.0.0") as server:
        assert [status_as(server, host) for host in own] == [200] * len(own)
        assert [status_as(server, host) for host in ["example.com", "a.xn--p1ai."]] == [403, 403]


def test_a_host_name_can_be_allowed():
    with Server("--allow-host", "aws.example.com") as server:
        hosts = ["aws.example.com:1", "b.AWS.example.com", "xaws.example.com", "example.com"]
        assert [status_as(server, host) for host in hosts] == [200, 200, 403, 403]
    command = [SQUALL, "serve", "--port", "0", "--allow-host", "http://a:1"]
    refusal = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert (refusal.returncode, "--allow-host takes a host name" in refusal.stderr) == (2, True)


@pytest.mark.parametrize("kind", ["text/html", "image/svg+xml"])
def test_a_stored_page_keeps_its_type_and_runs_no_script(aws, kind):
    aws.s3.create_bucket(Bucket="site")
    aws.s3.put_object(Bucket="site", Key="page", Body=b"<script>1</script>", ContentType=kind)
    connection = aws.connect()
    connection.request("GET", "/site/page")
    headers = connection.getresponse().headers
    connection.close()
    assert headers["Content-Type"] == kind
    assert headers["Content-Security-Policy"] == "sandbox; default-src 'none'"
    assert headers["X-Content-Type-Options"] == "nosniff"
