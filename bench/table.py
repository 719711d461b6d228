"""The table that a benchmark prints: each figure beside a peer's, and its target."""

import os
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import median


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
    return f"{number:,.{0 if number >= 100 else 1 if number >= 1 else 2}f}"


def in_turn(*trials: Callable[[], float], rounds: int = 5) -> list[float]:
    """The median of each. They take turns, so that a change in the machine's load meets all."""
    results = [[trial() for trial in trials] for _ in range(rounds)]
    return [median(column) for column in zip(*results, strict=True)]


def print_table(rows: Iterable[Row]) -> None:
    """Exits with 1 if a target is missed."""
    processor = Path("/proc/cpuinfo").read_text().partition("model name")[2].split("\n")[0]
    print(f"{os.cpu_count()} cores{processor.lstrip()}, at load {os.getloadavg()[0]:.1f}\n")
    print("| Measure | squall | Beside | Ratio | Target |\n|---|---|---|---|---|")
    all_met = True
    for row in rows:
        print(row, flush=True)
        all_met = all_met and row.is_met
    sys.exit(0 if all_met else 1)
