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

from interleave import TURN_S, Contender, interleave_runs
from targets import HERE, hearsay_command, positive

CACHE = Path(os.environ.get("BENCH_CACHE") or
             Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "hearsay-bench")
FAIR_SIGHTINGS = 0.85  # Hearsay must take in this share of what a yardstick does, or it has done less work.
TARGETS = {"limit.cpp": 0.4, "yuka.mjs": 35}  # The least speed against each, at the default size.


def limit_command():
    CACHE.mkdir(parents=True, exist_ok=True)
    flags = ["-std=c++20", "-O3", "-march=x86-64-v3", "-fno-math-errno"]  # As in run.sh.
    subprocess.run([os.environ.get("CXX", "g++"), *flags, "-o", CACHE / "limit", HERE / "limit.cpp"], check=True)
    return [CACHE / "limit"]


def yuka_command():
    for name in ("package.json", "yuka.mjs"):
        shutil.copyfile(HERE / name, CACHE / name)
    install = ["npm", "install", "--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
    subprocess.run(install, cwd=CACHE, stdout=subprocess.DEVNULL, check=True)
    return ["node", "--max-old-space-size=4096", CACHE / "yuka.mjs"]


def run_alone(command):
    return json.loads(subprocess.check_output([str(word) for word in command]))


def ticking_seconds(contender, world, threads):
    """The wall time of a run, less that of loading and ending."""
    idle = Contender(hearsay_command(world, 1, threads), least_runs=3, turn_s=60)
    interleave_runs([idle])
    return contender.mean("running_seconds") - min(run["running_seconds"] - run["wall_seconds"] for run in idle.runs)


def report(contenders, world, has_targets):
    """Prints the figures, and returns whether they can be trusted and meet the targets."""
    print(f"{'':20}{'agent-ticks/CPU s':>18}{'sightings/think':>17}{'bites':>9}{'runs':>6}")
    for name, one in contenders.items():
        bites = one.runs[0].get("bites", one.runs[0].get("actions", {}).get("bite", 0))
        print(f"{name:20}{1e9 / one.ns():18,.0f}{one.sightings_per_think():17.2f}{bites:9,}{len(one.runs):6}")

    ours, sound = contenders["hearsay"], True
    print("\nms a tick: " + ", ".join(f"{name} {ms:.2f}" for name, ms in run_alone(ours.command)["phases_ms"].items()))
    for name in [name for name in TARGETS if name in contenders]:
        speed = contenders[name].ns() / ours.ns()
        seen = ours.sightings_per_think() / contenders[name].sightings_per_think()
        faults = [f"under {FAIR_SIGHTINGS:.0%} does not count"] if seen < FAIR_SIGHTINGS else []
        if has_targets and speed < TARGETS[name]:
            faults.append(f"MISSED {TARGETS[name]:.3g}")
        print("; ".join([f"hearsay / {name}: {speed:.3f}, with {seen:.0%} of its sightings", *faults]))
        sound &= not faults
    if "hearsay, 2 threads" in contenders:
        one, two = ticking_seconds(ours, world, 1), ticking_seconds(contenders["hearsay, 2 threads"], world, 2)
        print(f"2 threads / 1 thread: {one / two:.2f}, by the wall clock ({one:.2f} s and {two:.2f} s)")
    if len({run["state_hash"] for one in contenders.values() for run in one.runs if "state_hash" in run}) > 1:
        print("The runs ended in different states, so the simulation is not deterministic.")
        sound = False
    return sound


def main():
    parser = argparse.ArgumentParser(prog="./dev bench meadow", description=__doc__)
    parser.add_argument("--agents", type=positive, default=10_000)
    parser.add_argument("--ticks", type=positive, default=1200, help="memories take 600 to fill")
    parser.add_argument("--runs", type=positive, default=3, help="the fewest of each program; their mean counts")
    parser.add_argument("--yuka-runs", type=positive, default=1, help="the same, for Yuka: each takes 3 minutes")
    parser.add_argument("--seed", type=int, default=1, help="Hearsay's")
    parser.add_argument("--no-yuka", action="store_true")
    parser.add_argument("--no-limit", action="store_true")
    parser.add_argument("--no-threads", action="store_true", help="leave out the run on two threads")
    options = parser.parse_args()

    folder = CACHE / str(options.agents)
    subprocess.run([sys.executable, HERE / "meadow.py", str(options.agents), folder], check=True)
    workload = [folder / "meadow.map", options.agents, options.ticks]
    world = folder / "meadow.yaml"
    world.write_text(world.read_text().replace("seed: 1\n", f"seed: {options.seed}\n"))
    contenders = {"hearsay": Contender(hearsay_command(world, options.ticks, 1), options.runs)}
    if not options.no_limit:
        contenders["limit.cpp"] = Contender(limit_command() + workload, options.runs)
    if not options.no_threads:
        contenders["hearsay, 2 threads"] = Contender(hearsay_command(world, options.ticks, 2), options.runs)
    if not options.no_yuka:
        contenders["yuka.mjs"] = Contender(yuka_command() + workload, options.yuka_runs, turn_s=6 * TURN_S)

    print(f"The meadow: {options.agents:,} agents, {options.ticks:,} ticks\n", flush=True)
    interleave_runs(contenders.values())
    has_targets = all(getattr(options, size) == parser.get_default(size) for size in ("agents", "ticks"))
    return 0 if report(contenders, world, has_targets) else 1


if __name__ == "__main__":
    sys.exit(main())
