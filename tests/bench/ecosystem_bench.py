"""The wilds, left alone for seven days on each of ten seeds: on at least eight, no species may die out."""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HEARSAY = os.environ.get("HEARSAY", ROOT / "build/hearsay")
DAY_TICKS = 24 * 60 * 10
ANIMALS = ("rabbit", "deer", "stag", "wolf", "nine_tails")
PLANTS = ("clover", "bramble")
DEATHS = ("killed", "starved", "died_old")
LEAST_SHARE_ALIVE = 0.8


def run(seed, days):
    command = [HEARSAY, "run", ROOT / "server/examples/wilds", "--ticks", round(days * DAY_TICKS), "--seed", seed,
               "--threads", 1, "--json"]
    return json.loads(subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, check=True).stdout)


def emitted(report, event):
    return sum(report["emitted"].get(event, {}).values())


def capped(report):
    """Births that were due, and that a cap on the population refused."""
    due = sum(count for action, count in report["actions"].items() if action.startswith("bear_"))
    return due - emitted(report, "birth")


def main():
    parser = argparse.ArgumentParser(prog="./dev bench ecosystem", description=__doc__)
    parser.add_argument("--days", type=float, default=7)
    parser.add_argument("--seeds", type=int, default=10, help="how many")
    parser.add_argument("--first-seed", type=int, default=101)
    flags = parser.parse_args()

    print("Each species' lowest/final count, then the animals' births and deaths.")
    print("seed" + "".join(f"{name:>11}" for name in ANIMALS + PLANTS)
          + "".join(f"{name:>9}" for name in ("born", *DEATHS, "capped", "CPU s")))
    alive = 0
    for seed in range(flags.first_seed, flags.first_seed + flags.seeds):
        report = run(seed, flags.days)
        lowest = {name: report["population_range"][name]["lowest"] for name in ANIMALS + PLANTS}
        # A plant that is grazed bare still grows back.
        alive += all(lowest[name] > 0 for name in ANIMALS)
        counts = [f"{least}/{report['population'][name]}" for name, least in lowest.items()]
        totals = [*(emitted(report, event) for event in ("birth", *DEATHS)), capped(report), report["cpu_seconds"]]
        print(f"{seed:4}" + "".join(f"{count:>11}" for count in counts) + "".join(f"{total:9.0f}" for total in totals),
              flush=True)
    print(f"no species died out on {alive} of {flags.seeds} seeds")
    return 0 if alive >= LEAST_SHARE_ALIVE * flags.seeds else 1


if __name__ == "__main__":
    sys.exit(main())
