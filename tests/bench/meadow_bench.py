"""Runs the meadow beside its two yardsticks, and gives Hearsay's speed as ratios to theirs.

limit.cpp is the ceiling: the same rules compiled in. yuka.mjs is the peer, written with the Yuka library.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
HEARSAY = os.environ.get("HEARSAY", HERE.parent.parent / "build/hearsay")
CACHE = Path(os.environ.get("BENCH_CACHE") or
             Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "hearsay-bench")
FAIR_SIGHTINGS = 0.85  # Hearsay must take in this share of what a yardstick does, or it has done less work.


def hearsay_command(world, ticks, threads):
    return [HEARSAY, "run", world, "--ticks", ticks, "--threads", threads, "--json"]


def limit_command():
    flags = ["-std=c++20", "-O3", "-march=x86-64-v3", "-fno-math-errno"]  # As in run.sh.
    subprocess.run([os.environ.get("CXX", "g++"), *flags, "-o", CACHE / "limit", HERE / "limit.cpp"], check=True)
    return [CACHE / "limit"]


def yuka_command():
    for name in ("package.json", "yuka.mjs"):
        shutil.copyfile(HERE / name, CACHE / name)
    install = ["npm", "install", "--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
    subprocess.run(install, cwd=CACHE, stdout=subprocess.DEVNULL, check=True)
    return ["node", "--max-old-space-size=4096", CACHE / "yuka.mjs"]


def measure(command):
    run = json.loads(subprocess.check_output([str(word) for word in command]))
    run["speed"] = run["agents"] * run["ticks"] / run["cpu_seconds"]
    run["sightings_per_think"] = run["sightings"] / run["thinks"]
    run.setdefault("bites", run.get("actions", {}).get("bite", 0))
    return run


def measure_in_turns(commands, rounds):
    """Taking turns spreads the machine's slow spells over all the programs."""
    runs = {name: [] for name in commands}
    for turn in range(max(rounds.values())):
        for name, command in commands.items():
            if turn < rounds[name]:
                print(f"{name}, run {turn + 1} of {rounds[name]}", file=sys.stderr, flush=True)
                runs[name].append(measure(command))
    return runs


def report(runs):
    """Prints the figures, and returns whether they can be trusted."""
    best = {name: max(results, key=lambda run: run["speed"]) for name, results in runs.items()}
    print(f"{'':20}{'agent-ticks/CPU s':>18}{'sightings/think':>17}{'bites':>9}")
    for name, run in best.items():
        print(f"{name:20}{run['speed']:18,.0f}{run['sightings_per_think']:17.2f}{run['bites']:9,}")

    ours, sound = best["hearsay"], True
    print("\nms a tick: " + ", ".join(f"{phase} {ms:.2f}" for phase, ms in ours["phases_ms"].items()))
    for name in [name for name in ("limit.cpp", "yuka.mjs") if name in best]:
        seen = ours["sightings_per_think"] / best[name]["sightings_per_think"]
        verdict = "" if seen >= FAIR_SIGHTINGS else f", which is under {FAIR_SIGHTINGS:.0%}, so this does not count"
        print(f"hearsay / {name}: {ours['speed'] / best[name]['speed']:.3f}, with {seen:.0%} of its sightings{verdict}")
        sound &= seen >= FAIR_SIGHTINGS
    if "hearsay, 2 threads" in runs:
        one, two = (min(run["wall_seconds"] for run in runs[name]) for name in ("hearsay", "hearsay, 2 threads"))
        print(f"2 threads / 1 thread: {one / two:.2f}, by the wall clock ({one:.2f} s and {two:.2f} s)")
    if len({run["state_hash"] for results in runs.values() for run in results if "state_hash" in run}) > 1:
        print("The runs ended in different states, so the simulation is not deterministic.")
        sound = False
    return sound


def positive(text):
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def main():
    parser = argparse.ArgumentParser(prog="./dev bench meadow", description=__doc__)
    parser.add_argument("--agents", type=positive, default=10_000)
    parser.add_argument("--ticks", type=positive, default=1200, help="memories take 600 to fill")
    parser.add_argument("--runs", type=positive, default=3, help="take the best of this many")
    parser.add_argument("--yuka-runs", type=positive, default=1, help="the same, for Yuka: each takes 3 minutes")
    parser.add_argument("--no-yuka", action="store_true")
    parser.add_argument("--no-limit", action="store_true")
    parser.add_argument("--no-threads", action="store_true", help="leave out the run on two threads")
    options = parser.parse_args()

    folder = CACHE / str(options.agents)
    subprocess.run([sys.executable, HERE / "meadow.py", str(options.agents), folder], check=True)
    workload = [folder / "meadow.map", options.agents, options.ticks]
    commands = {"hearsay": hearsay_command(folder / "meadow.yaml", options.ticks, 1)}
    if not options.no_threads:
        commands["hearsay, 2 threads"] = hearsay_command(folder / "meadow.yaml", options.ticks, 2)
    if not options.no_limit:
        commands["limit.cpp"] = limit_command() + workload
    if not options.no_yuka:
        commands["yuka.mjs"] = yuka_command() + workload

    rounds = dict.fromkeys(commands, options.runs) | {"yuka.mjs": options.yuka_runs}
    runs = measure_in_turns(commands, rounds)
    print(f"\nThe meadow: {options.agents:,} agents, {options.ticks:,} ticks, best of {options.runs}\n")
    return 0 if report(runs) else 1


if __name__ == "__main__":
    sys.exit(main())
