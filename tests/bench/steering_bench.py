"""Compares the cost of an agent that steers with that of one in the meadow, which it may exceed threefold at most.

Both run on the meadow's map, as crowded. The steering agents are the arena's prey and wolves, with their trained nets.
"""

import argparse
import json
import subprocess
import sys

from interleave import Contender, interleave_runs
from meadow_bench import CACHE
from targets import HERE, hearsay_command, positive

RULES = HERE.parent.parent / "server/examples/arena/rules.yaml"
MOST = 3


def write_pasture(folder, agents):
    wolves = agents // 8
    counts = {"prey": agents - wolves, "wolf": wolves, "plant": agents}
    world = {"format": 1, "include": [str(RULES)], "map": "meadow.map", "day_length": "24h",  # So that nobody sleeps.
             "spawn": [{"kind": kind, "count": count, "respawn": "50ms"} for kind, count in counts.items()]}
    (folder / "pasture.yaml").write_text(json.dumps(world))
    return folder / "pasture.yaml"


def main():
    parser = argparse.ArgumentParser(prog="./dev bench steering", description=__doc__)
    parser.add_argument("--agents", type=positive, default=10_000)
    parser.add_argument("--ticks", type=positive, default=1200)
    parser.add_argument("--runs", type=positive, default=3, help="the fewest of each world; their mean counts")
    options = parser.parse_args()

    folder = CACHE / str(options.agents)
    subprocess.run([sys.executable, HERE / "meadow.py", str(options.agents), folder], check=True)
    worlds = [folder / "meadow.yaml", write_pasture(folder, options.agents)]
    contenders = [Contender(hearsay_command(world, options.ticks, 1), options.runs) for world in worlds]
    interleave_runs(contenders)
    meadow, steering = (one.mean("cpu_seconds") * 1e9 / (options.agents * options.ticks) for one in contenders)
    print(f"CPU nanoseconds an agent-tick: meadow {meadow:.0f}, steering {steering:.0f}")
    print(f"steering / meadow: {steering / meadow:.2f}, and at most {MOST} is allowed")
    return 0 if steering <= MOST * meadow else 1


if __name__ == "__main__":
    sys.exit(main())
