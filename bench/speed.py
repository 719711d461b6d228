#!/usr/bin/env python3
"""Measures squall beside nginx and moto, prints a table, and exits 1 if a target is missed."""

import argparse
import random
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from statistics import median

from servers import Server, moto, nginx, role_call, squall
from table import Row, in_turn, print_table

ROUNDS = 5
CREATE = role_call("Create", "web-frontend")
GET = role_call("Get", "web-frontend")


def throughput() -> Iterator[Row]:
    with squall("--quiet") as ours:
        ours.call(CREATE)
        answer = ours.call(GET)
        with nginx(answer) as theirs:
            assert theirs.call(GET) == answer
            loads = [(ours.repeat(GET), theirs.repeat(GET)) for _ in range(ROUNDS)]
    rate, peer_rate = (median(pair[side].per_second for pair in loads) for side in (0, 1))
    is_met = rate >= peer_rate / 2
    yield Row("`GetRole` throughput", "/s", rate, "nginx", peer_rate, "at least 0.5", is_met)
    cpu, peer_cpu = (median(pair[side].cpu_microseconds for pair in loads) for side in (0, 1))
    yield Row("CPU per request, no log", "µs", cpu, "nginx", peer_cpu)


def cpu() -> Iterator[Row]:
    with squall() as ours, moto() as theirs:
        ours.call(CREATE)
        theirs.call(CREATE)
        used, peer_used = in_turn(
            lambda: ours.repeat(GET, connections=1).cpu_microseconds,
            lambda: theirs.repeat(GET, connections=1).cpu_microseconds,
        )
    yield Row("CPU per request, one client, logged", "µs", used, "moto", peer_used).at_most(1 / 50)


def start() -> Iterator[Row]:
    resident: dict[object, float] = {}

    def first_answer(program: Callable[[], AbstractContextManager[Server]]) -> float:
        began = time.perf_counter()
        with program() as server:
            server.call(CREATE)
            milliseconds = (time.perf_counter() - began) * 1000
            resident[program] = server.resident_mib()
        return milliseconds

    ours, theirs = in_turn(lambda: first_answer(squall), lambda: first_answer(moto), rounds=3)
    yield Row("Start to first answer", "ms", ours, "moto", theirs).at_most(1 / 25)
    ours, theirs = resident[squall], resident[moto]
    yield Row(
        "Memory after a first call", "MiB", ours, "moto", theirs, "at most 12 MiB", ours <= 12
    )


def scale() -> Iterator[Row]:
    chance = random.Random(0)

    def new_names(count: int) -> list[str]:
        return [f"role-{chance.getrandbits(64):016x}" for _ in range(count)]

    def fill(server: Server, count: int) -> list[str]:
        server.load_scenario(settings={"iam:Quotas": {"RolesPerAccount": 2 * count}})
        names = new_names(count)
        server.send([role_call("Create", name) for name in names])
        return names

    def get(server: Server, names: list[str]) -> float:
        calls = [role_call("Get", name) for name in chance.choices(names, k=10_000)]
        return server.send(calls).cpu_microseconds

    def create(server: Server) -> float:
        names = new_names(160)
        load = server.send([role_call("Create", name) for name in names])
        server.send([role_call("Delete", name) for name in names])
        return load.cpu_microseconds

    with squall("--quiet") as large, squall("--quiet") as small:
        many, few = fill(large, 100_000), fill(small, 1_000)
        among_many, among_few = in_turn(lambda: get(large, many), lambda: get(small, few), rounds=9)
        yield Row("A get among 100,000", "µs", among_many, "among 1,000", among_few).at_most(1.5)
        among_many, among_few = in_turn(lambda: create(large), lambda: create(small), rounds=51)
        yield Row("A create among 100,000", "µs", among_many, "among 1,000", among_few).at_most(1.5)


def rules() -> Iterator[Row]:
    """The hard case: every rule is on the call that is made, and only its `params` differ."""
    misses = [
        {"call": "iam:GetRole", "params": {"RoleName": f"web-{number}-*"}, "deny": True}
        for number in range(100)
    ]

    def cost(server: Server, rules: object) -> float:
        server.load_scenario(rules=rules)
        server.call(CREATE)
        return server.send([GET] * 4000).cpu_microseconds

    with squall("--quiet") as server:
        with_rules, without = in_turn(
            lambda: cost(server, misses), lambda: cost(server, []), rounds=31
        )
    yield Row("A get past 100 rules that miss", "µs", with_rules, "no rules", without).at_most(1.1)


def main() -> None:
    measures = {each.__name__: each for each in (throughput, cpu, start, scale, rules)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=measures, help="may be repeated")
    chosen = parser.parse_args().only or measures
    print_table(row for name in chosen for row in measures[name]())


if __name__ == "__main__":
    main()
