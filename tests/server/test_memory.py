import socket
from pathlib import Path

import pytest
from support.iam import script
from support.requests import TRUST, iam_request, json_request, on_the_wire
from support.server import Server

CALLS_PER_ROUND = 10
NEW_ROLES_LAG = """
    rules:
      - {call: iam:GetRole, after: iam:CreateRole, per: RoleName, times: 1, stale: true}
"""


def round_of_calls():
    """Leaves nothing behind. NAME stands for a name that is new each time."""
    role = {"RoleName": "NAME0000"}
    calls = [
        iam_request("CreateRole", **role, AssumeRolePolicyDocument=TRUST),
        iam_request("GetRole", **role),
        iam_request("TagRole", **role, **{"Tags.member.1.Key": "k", "Tags.member.1.Value": "v"}),
        iam_request("GetRole", **role),
        iam_request("ListRoles"),
        iam_request("DeleteRole", **role),
        iam_request("GetRole", **role),
        iam_request("CreateUser", UserName="not valid NAME0000"),
        iam_request("NoSuchCallNAME0000"),
        json_request("wafv2", "AWSWAF_20190729.ListWebACLs", {"Scope": "REGIONAL"}),
    ]
    assert len(calls) == CALLS_PER_ROUND
    return b"".join(on_the_wire(*call) for call in calls)


def play_rounds(server, numbers):
    template = round_of_calls()
    for first in numbers[::10]:
        batch = [template.replace(b"NAME0000", b"n%07d" % n) for n in range(first, first + 10)]
        with socket.create_connection(("127.0.0.1", server.port), timeout=60) as connection:
            connection.sendall(b"".join(batch))
            connection.shutdown(socket.SHUT_WR)
            answers = connection.makefile("rb").read()
        assert answers.count(b"HTTP/1.1 ") == 10 * CALLS_PER_ROUND
        assert answers.count(b"HTTP/1.1 200") == 60


def resident_mib(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0]) / 1024


@pytest.mark.slow
def test_memory_stays_flat_over_a_million_calls():
    with Server() as server:
        server.scenario(NEW_ROLES_LAG)
        # By now the journal, and all else that has a limit, has reached it.
        play_rounds(server, range(25_000))
        settled = resident_mib(server)
        play_rounds(server, range(25_000, 100_000))
        print(f"{settled:.1f} MiB after 250,000 calls, {resident_mib(server):.1f} after a million")
        assert resident_mib(server) < settled + 2


def test_an_idempotency_token_outlasts_the_notes_of_deleted_resources(aws):
    aws.scenario(NEW_ROLES_LAG)
    request = {"DisplayName": "tools", "ProviderName": "me", "IdempotencyToken": "first"}
    first = aws.servicecatalog.create_portfolio(**request)["PortfolioDetail"]["Id"]
    # Each round leaves three notes, and 20,000 are kept.
    play_rounds(aws, range(6_700))
    assert aws.servicecatalog.create_portfolio(**request)["PortfolioDetail"]["Id"] == first


def test_rules_that_name_the_same_operations_share_them():
    def resident_with(rules):
        with Server() as server:
            script(server, rules=[{"call": "*:*", "skip": 9, "deny": True}] * rules)
            return resident_mib(server)

    assert resident_with(1000) < resident_with(1) + 20
