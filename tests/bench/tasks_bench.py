"""Tasks and common knowledge at two sizes: neither may cost an agent more as the world grows."""

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
from pathlib import Path

HEARSAY = os.environ.get("HEARSAY", Path(__file__).resolve().parent.parent.parent / "build/hearsay")
MOST_COST_RATIO = 1.5
ITEMS = 100_000
MOST_BYTES_PER_AGENT = 100  # What the allocator's own rounding can account for.
SQUARE_METRES_PER_TABLE = 36

RULES = {
    "format": 1,
    "tasks": {
        "dine": {"role": "guest", "duration": "6s", "then": "clear"},
        "clear": {"role": "worker", "steps": [{"duration": "1s"}, {"at": "sink", "duration": "1s"}], "then": "dine"},
    },
    "behaviors": {
        "eat_out": {"job": {"do": "work", "within": 15}, "wait": {"do": "idle", "weight": 0.1}},
        "wait_tables": {"job": {"do": "work", "pick": "nearest"}, "wait": {"do": "idle", "weight": 0.1}},
    },
    "kinds": {
        "person": {"speed": 3, "sight": {"range": 6, "notices": ["person"]}},
        "guest": {"extends": "person", "behavior": "eat_out"},
        "worker": {"extends": "person", "behavior": "wait_tables"},
        "chair": {},
        "sink": {"known": "common"},
        "trinket": {"known": "common"},
        "table": {"tasks": ["dine"], "spots": [
            {"role": "guest", "at": [-1, 0], "prop": "chair", "prop_at": [-0.5, 0], "prepare": "500ms"},
            {"role": "guest", "at": [1, 0], "prop": "chair", "prop_at": [0.5, 0], "prepare": "500ms"},
            {"role": "worker", "at": [0, 1]},
        ]},
    },
}


def run(agents, tables, ticks, items=0):
    """The report of a hall with that many in it, and the most memory that it took."""
    side = round(math.sqrt(tables * SQUARE_METRES_PER_TABLE))
    counts = {"table": tables, "sink": tables // 5, "trinket": items, "guest": agents * 3 // 4, "worker": agents // 4}
    spawn = [{"kind": kind, "count": count, "area": [2, 2, side - 2, side - 2]}
             for kind, count in counts.items() if count]
    with tempfile.NamedTemporaryFile("w", suffix=".yaml") as world:
        json.dump({**RULES, "map": {"size": [side, side]}, "spawn": spawn}, world)
        world.flush()
        with subprocess.Popen([HEARSAY, "run", world.name, "--ticks", str(ticks), "--threads", "1", "--json"],
                              stdout=subprocess.PIPE) as process:
            report = json.load(process.stdout)
            report["peak_bytes"] = os.wait4(process.pid, 0)[2].ru_maxrss * 1024
    return report


def cost_is_flat(ticks, rounds):
    sizes = [(1000, 250), (10_000, 2500)]
    reports = [[run(agents, tables, ticks) for agents, tables in sizes] for _ in range(rounds)]
    costs = []
    for (agents, tables), runs in zip(sizes, zip(*reports)):
        costs.append(min(report["cpu_seconds"] for report in runs) / agents / ticks)
        print(f"{agents:,} agents at {tables:,} tables: {costs[-1] * 1e9:.0f} ns an agent a tick, "
              f"{runs[0]['actions']['work'] / agents:.2f} tasks done by each")
    print(f"ratio {costs[1] / costs[0]:.2f}, of at most {MOST_COST_RATIO}")
    return costs[1] / costs[0] <= MOST_COST_RATIO


def items_are_shared():
    few, many = 1000, 10_000
    each = []
    for items in (0, ITEMS):
        peaks = [run(agents, 2500, 20, items)["peak_bytes"] for agents in (few, many)]
        each.append((peaks[1] - peaks[0]) / (many - few))
        print(f"with {items:,} common items: {each[-1]:,.0f} bytes for each further agent")
    return each[1] - each[0] <= MOST_BYTES_PER_AGENT


def main():
    parser = argparse.ArgumentParser(prog="./dev bench tasks", description=__doc__)
    parser.add_argument("--ticks", type=int, default=600)
    parser.add_argument("--rounds", type=int, default=3)
    flags = parser.parse_args()
    return 0 if all([cost_is_flat(flags.ticks, flags.rounds), items_are_shared()]) else 1


if __name__ == "__main__":
    sys.exit(main())
