"""What the parts share: the program under test, and a table of figures against their targets."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Iterable, Literal

HERE = Path(__file__).resolve().parent
HEARSAY = os.environ.get("HEARSAY", HERE.parent.parent / "build/hearsay")
TICK_RATE = 20
TICK_MS = 1000 / TICK_RATE


@dataclass
class Target:
    name: str
    figure: float
    relation: Literal["<=", ">="]
    bound: float

    def holds(self) -> bool:
        return self.figure >= self.bound if self.relation == ">=" else self.figure <= self.bound

    def __str__(self) -> str:
        verdict = "holds " if self.holds() else "MISSED"
        return f"{verdict} {self.name:58}{self.figure:10.4g} {self.relation} {self.bound:.4g}"


def report(targets: Iterable[Target]) -> int:
    """Prints each as it comes, and returns the exit status."""
    missed = False
    for target in targets:
        print(target, flush=True)
        missed |= not target.holds()
    return int(missed)


def hearsay_command(world: Path, ticks: int, threads: int = 1) -> list[str]:
    return [str(word) for word in (HEARSAY, "run", world, "--ticks", ticks, "--threads", threads, "--json")]


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)
