"""A `squall` fixture: one server, emptied for each test. It needs squall on the PATH."""

import json
import subprocess
import urllib.error
import urllib.request
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import boto3
import pytest
from botocore.config import Config


@dataclass
class Squall:
    url: str

    def client(self, service: str) -> Any:
        return boto3.client(
            service,
            endpoint_url=self.url,
            region_name="us-east-1",
            aws_access_key_id="123456789012",
            aws_secret_access_key="squall",
            config=Config(proxies={}),
        )

    def admin(self, method: str, route: str, body: object = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(f"{self.url}/_squall/{route}", data, method=method)
        no_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with no_proxy.open(request) as answer:
                return json.load(answer)
        except urllib.error.HTTPError as refusal:
            raise ValueError(json.load(refusal)["error"]) from None

    def scenario(self, **sections: object) -> None:
        """Starts afresh, with the sections of a scenario file: given, caller, rules, lifecycles."""
        self.admin("PUT", "scenario", {"squall": 1, **sections})

    def calls(self) -> list[tuple[str, int]]:
        return [(call["call"], call["status"]) for call in self.admin("GET", "journal")["calls"]]


@pytest.fixture(scope="session")
def squall_url() -> Iterator[str]:
    command = ["squall", "serve", "--port", "0", "--quiet"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        yield server.stdout.readline().removeprefix("listening on ").strip()
        server.terminate()


@pytest.fixture
def squall(squall_url: str) -> Iterator[Squall]:
    server = Squall(squall_url)
    server.scenario()
    yield server
    # A rule that never fired means that the test did not test what it set out to.
    assert server.admin("GET", "verify")["problems"] == []
