#!/usr/bin/env python3
"""Measures squall beside nginx and moto, prints a table, and exits 1 if a target is missed."""

import argparse
import os
import random
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from runs import ROOT, run_once, verdict_of
from servers import Server, moto, nginx, role_call, squall

ROUNDS = 5
CREATE = role_call("Create", "web-frontend")
GET = role_call("Get", "web-frontend")


@dataclass
class Row:
    measure: str
    unit: str
    ours: float
    peer: str
    theirs: float
    target: str = ""
    is_met: bool = True

    def __str__(self) -> str:
        ratio = self.ours / self.theirs
        cells = [
            self.measure,
            f"{rounded(self.ours)} {self.unit}",
            f"{self.peer}: {rounded(self.theirs)} {self.unit}",
            f"{ratio:.2f}" if ratio > 0.1 else f"1/{1 / ratio:.0f}",
            self.target + ("" if self.is_met else ": MISSED"),
        ]
        return f"| {' | '.join(cells)} |"

    def at_most(self, ratio: float) -> "Row":
        self.target = f"at most {ratio}" if ratio > 0.1 else f"at most 1/{1 / ratio:.0f}"
        self.is_met = self.ours / self.theirs <= ratio
        return self


def rounded(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.1f}"


def in_turn(*trials: Callable[[], float], rounds: int = ROUNDS) -> list[float]:
    """The median of each. They take turns, so that a change in the machine's load meets all."""
    results = [[trial() for trial in trials] for _ in range(rounds)]
    return [median(column) for column in zip(*results, strict=True)]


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


def run() -> Iterator[Row]:
    """A last step asks the kernel what the earlier steps' processes used."""
    with tempfile.TemporaryDirectory() as folder:
        scenario = Path(shutil.copytree(ROOT / "scenarios/iam-silent-attach", f"{folder}/scenario"))
        run_once(scenario, "3.42.0")  # installs the release and warms the page cache
        with (scenario / "scenario.yaml").open("a") as file:
            file.write("  - command: [sh, -c, 'cat /proc/$PPID/stat']\n")
        began = time.perf_counter()
        result = run_once(scenario, "3.42.0")
        wall = time.perf_counter() - began
    assert result["passed"], verdict_of(result)
    children_user, children_system = result["steps"][-1]["output"].rsplit(") ")[-1].split()[13:15]
    used = (int(children_user) + int(children_system)) / os.sysconf("SC_CLK_TCK")
    yield Row("`squall run`, wall time", "s", wall, "CPU of Terraform and provider", used).at_most(
        1.2
    )


def main() -> None:
    measures = {each.__name__: each for each in (throughput, cpu, start, scale, rules, run)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=measures, help="may be repeated")
    chosen = parser.parse_args().only or measures
    processor = Path("/proc/cpuinfo").read_text().partition("model name")[2].split("\n")[0]
    print(f"{os.cpu_count()} cores{processor.lstrip()}, at load {os.getloadavg()[0]:.1f}\n")
    print("| Measure | squall | Beside | Ratio | Target |\n|---|---|---|---|---|")
    all_met = True
    for name in chosen:
        for row in measures[name]():
            print(row, flush=True)
            all_met = all_met and row.is_met
    sys.exit(0 if all_met else 1)


if __name__ == "__main__":
    main()
