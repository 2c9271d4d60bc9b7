"""Runs a day of the realm with every agent near, and again with every agent far, and compares how they lived."""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Iterator

from example import Yaml
from realm import write_realm
from targets import TICK_RATE, Target, hearsay_command, positive, report

DAY_TICKS = 12 * 60 * TICK_RATE
MOST_DIFFERENCE = 0.25
ACTIONS = {
    "meals in villages": ("buy", "village_drink"),
    "meals and chores in taverns": ("work",),
    "meals in the wilds": ("graze", "eat"),
    "thefts in villages": ("steal",),
    "thefts in taverns": ("take",),
    "arrests": ("arrest",),
    "rumours' reach": ("gasp",),  # Each villager gasps once on learning of a theft.
}
EVENTS = {"kills in camps": "kill", "kills in the wilds": "killed"}
SPECIES = {"rabbits": ("rabbit",), "deer": ("deer", "stag"), "wolves": ("wolf",), "nine-tails": ("nine_tails",)}


def tally(run: Yaml) -> dict[str, int]:
    counts = {name: sum(run["actions"].get(action, 0) for action in actions) for name, actions in ACTIONS.items()}
    counts |= {name: sum(run["emitted"].get(event, {}).values()) for name, event in EVENTS.items()}
    return counts | {name: sum(run["population"][kind] for kind in kinds) for name, kinds in SPECIES.items()}


def compare(near: Yaml, far: Yaml) -> Iterator[Target]:
    print(f"{'':37}{'near':>10}{'far':>10}")
    for (name, when_near), when_far in zip(tally(near).items(), tally(far).values()):
        difference = abs(when_far - when_near) / when_near if when_near else float("inf")
        yield Target(f"{name:30}{when_near:10,}{when_far:10,}", difference, "<=", MOST_DIFFERENCE)
    lost = [kind for kinds in SPECIES.values() for kind in kinds if far["population_range"][kind]["lowest"] == 0]
    yield Target("Species lost when far", len(lost), "<=", 0)


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench detail", description=__doc__)
    parser.add_argument("--agents", type=positive, default=10_000)
    parser.add_argument("--ticks", type=positive, default=DAY_TICKS)
    parser.add_argument("--seed", type=int, default=1)
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        worlds = [write_realm(Path(folder) / name, flags.agents, flags.seed, detail=name == "far")
                  for name in ("near", "far")]
        runs = [subprocess.run(hearsay_command(world, flags.ticks, 2), stdout=subprocess.PIPE, check=True)
                for world in worlds]
    return report(compare(*(json.loads(run.stdout) for run in runs)))


if __name__ == "__main__":
    sys.exit(main())
