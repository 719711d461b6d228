import http.client
import json
import resource
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from support.requests import iam_request, json_request, on_the_wire, signed
from support.server import Server


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=60)


def answer_on(connection):
    response = http.client.HTTPResponse(connection)
    response.begin()
    return response.status, response.read().decode()


def allow_files(count):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if hard != resource.RLIM_INFINITY and hard < count:
        pytest.skip(f"needs {count} open files")
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, count), hard))


def form(action, fields):
    method, path, body, headers = iam_request(action)
    return on_the_wire(method, path, f"{body}&{fields}", headers)


def scenario(text):
    return on_the_wire("PUT", "/_squall/scenario", text, {})


ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
CHUNKED = {**signed("s3"), "X-Amz-Content-Sha256": "STREAMING-UNSIGNED-PAYLOAD-TRAILER"}
DEEP = json_request("wafv2", "AWSWAF_20190729.ListWebACLs", {})
REFUSED = {
    "body": (b"POST / HTTP/1.1\r\nContent-Length: 999999999\r\n\r\n", 413, "64 MiB"),
    "headers": (b"GET / HTTP/1.1\r\nX: " + b"x" * 70_000, 431, "64 KiB"),
    "garbage": (b"\x16\x03\x01 not http\r\n\r\n", 400, "not an HTTP/1 request"),
    "nesting": (on_the_wire("POST", "/", "[" * 100_000, DEEP[3]), 400, "256"),
    "list index": (form("TagRole", "Tags.member.2000000000.Key=k"), 400, "from 1 to 100000"),
    "parameters": (form("ListRoles", "&".join(["a=b"] * 200_000)), 400, "more than 200000"),
    "trailers": (on_the_wire("PUT", "/b/k", "0\r\n" + "a:b\r\n" * 17, CHUNKED), 400, "trailers"),
    "scenario size": (scenario("#" * (5 << 20)), 400, "4 MiB"),
    "scenario nesting": (scenario("about: " + "[" * 1000 + "]" * 1000), 400, "256"),
    "scenario aliases": (scenario(ALIASES), 400, "32 MiB"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_past_a_limit_the_refusal_is_clear_and_the_server_goes_on(aws, case):
    request, status, complaint = REFUSED[case]
    with connect(aws) as connection:
        connection.sendall(request)
        got, text = answer_on(connection)
    assert (got, complaint in text) == (status, True), text
    assert aws.iam.list_roles()["Roles"] == []


def test_a_request_may_arrive_a_byte_at_a_time_or_in_chunks(aws):
    _, _, body, headers = iam_request("CreateUser", UserName="slow")
    with connect(aws) as connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for byte in on_the_wire("POST", "/", body, headers):
            connection.sendall(bytes([byte]))
        assert answer_on(connection)[0] == 200
    chunks = iter([body[:9].encode(), body[9:].encode()])
    assert b"EntityAlreadyExists" in aws.request("POST", "/", chunks, headers)[1]


def test_stalled_clients_hold_up_nobody(aws):
    with connect(aws) as half_sent, connect(aws) as not_reading:
        half_sent.sendall(on_the_wire(*iam_request("ListRoles"))[:-5])
        not_reading.sendall(on_the_wire("GET", "/_squall/coverage", "", {}) * 300)
        assert aws.iam.list_roles()["Roles"] == []


def test_a_thousand_clients_in_64_accounts_lose_and_mix_nothing(aws):
    allow_files(2048)
    accounts = [f"{n:012}" for n in range(1, 65)]
    users = [(accounts[n % 64], f"user{n:04}") for n in range(1000)]
    with ExitStack() as stack:
        connections = [stack.enter_context(connect(aws)) for _ in users]
        for connection, (account, name) in zip(connections, users, strict=True):
            connection.sendall(on_the_wire(*iam_request("CreateUser", account, UserName=name)))
        for connection, (account, name) in zip(connections, users, strict=True):
            assert f"arn:aws:iam::{account}:user/{name}<" in answer_on(connection)[1]
    with ThreadPoolExecutor(8) as pool:
        for account, state in zip(accounts, pool.map(aws.state, accounts), strict=True):
            assert sorted(r["id"] for r in state) == [n for a, n in users if a == account]


def test_past_the_limit_on_connections_a_client_is_told_so():
    allow_files(8192)
    with Server() as server, ExitStack() as stack:
        for _ in range(4096):
            last = stack.enter_context(connect(server))
        with connect(server) as one_too_many:
            assert answer_on(one_too_many) == (503, "squall is at its limit of 4096 connections.\n")
        last.sendall(on_the_wire("GET", "/_squall/health", "", {}))
        assert answer_on(last)[0] == 200


def test_the_journal_keeps_the_latest_calls_and_counts_the_rest(aws):
    batch = on_the_wire(*iam_request("ListGroups")) * 100
    with connect(aws) as connection:
        for _ in range(101):
            connection.sendall(batch)
            received = b""
            while received.count(b"</ListGroupsResponse>") < 100:
                received += connection.recv(1 << 20)
    journal = json.loads(aws.request("GET", "/_squall/journal")[1])
    assert (len(journal["calls"]), journal["dropped"]) == (10_000, 100)


def test_the_journal_is_limited_in_size_too(aws):
    aws.s3.create_bucket(Bucket="large")
    for _ in range(5):
        assert aws.request("PUT", "/large/key", b"x" * (20 << 20), signed("s3"))[0] == 200
    journal = aws.admin("GET", "journal")
    assert (len(journal["calls"]), journal["dropped"]) == (3, 3)
