"""Holds the simulation to its targets at scale: 100,000 agents, two threads, crowds, a burst of routes, and memory."""

import argparse
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "system"))
import cost_chart  # noqa: E402
import meadow_bench  # noqa: E402
from program import public_data  # noqa: E402
from reload_storm import write_meadow  # noqa: E402
from served import Server  # noqa: E402
from interleave import Contender, interleave_runs  # noqa: E402
from targets import HERE, TICK_RATE, Target, hearsay_command, positive, report  # noqa: E402


class Trials:
    """Each prints what it measured as a line of JSON, and returns it."""

    def __init__(self, folder, ticks):
        self.folder, self.ticks = folder, ticks

    def meadow(self, agents, open_side=None):
        """The folder of a meadow, on its own map or on open ground of that many metres each way."""
        folder = self.folder / f"{agents}-{open_side}"
        if not folder.exists():
            subprocess.run([sys.executable, HERE / "meadow.py", str(agents), folder], check=True)
        if open_side:
            header = f"type octile\nheight {open_side}\nwidth {open_side}\nmap\n"
            (folder / "meadow.map").write_text(header + ("." * open_side + "\n") * open_side)
        return folder

    def measure(self, name, command):
        process = subprocess.Popen([str(word) for word in command], stdout=subprocess.PIPE)
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            sys.exit(f"{name} failed")
        run = json.loads(output)
        run["ns"] = round(1e9 * run["cpu_seconds"] / (run["agents"] * run["ticks"]), 1)
        run["bytes_per_agent"] = usage.ru_maxrss * 1024 // run["agents"]
        shown = ("ns", "wall_seconds", "tick_ms", "phases_ms", "serial_share", "bytes_per_agent")
        print(name, json.dumps({key: run[key] for key in shown}), flush=True)
        return run

    def command(self, agents, threads=1, open_side=None, ticks=None):
        world = self.meadow(agents, open_side) / "meadow.yaml"
        return hearsay_command(world, ticks or self.ticks, threads)

    def run(self, agents, threads=1, ticks=None):
        command = self.command(agents, threads, ticks=ticks)
        return self.measure(f"{agents:,} agents, alone, --threads {threads}", command)

    def compare(self, commands):
        """Runs them in turns, and returns them in order."""
        contenders = {name: Contender(command) for name, command in commands.items()}
        interleave_runs(contenders.values())
        for name, one in contenders.items():
            print(name, json.dumps({"ns": round(one.ns(), 1), "runs": len(one.runs),
                                    "sightings_per_think": round(one.sightings_per_think(), 2)}), flush=True)
        return contenders.values()

    def route_burst(self, ticks):
        """2,000 walkers who set out on one tick, on the 500 longest of the map's published cases."""
        lines = public_data("movingai/IceFloes.map.scen").read_text().splitlines()[1:]
        cases = sorted(([float(word) for word in line.split()[4:]] for line in lines), key=lambda case: -case[4])
        world = self.folder / "routes.yaml"
        world.write_text(json.dumps({
            "format": 1,
            "map": str(public_data("movingai/IceFloes.map")),
            "stats": {name: {"min": 0, "max": 1000} for name in ("goal_x", "goal_y")},
            "behaviors": {"travel": {"go": {"do": "move", "to": "point(me.goal_x, me.goal_y)"}}},
            "kinds": {"walker": {"speed": 3, "think_rate": TICK_RATE, "stats": {"goal_x": 0, "goal_y": 0},
                                 "behavior": "travel"}},
            "spawn": [{"kind": "walker", "at": [x + 0.5, y + 0.5],
                       "stats": {"goal_x": to_x + 0.5, "goal_y": to_y + 0.5}}
                      for x, y, to_x, to_y, _ in cases[:500] * 4],
        }))
        return self.measure(f"2,000 routes, {ticks} ticks", hearsay_command(world, ticks, 2))

    def serve(self, agents, bots):
        """On two threads, with the bots on the same machine."""
        from stock_client import StockClient
        with Server(write_meadow(self.folder / f"served-{agents}", agents), "--threads", 2) as server:
            swarm = server.start_bots("--count", bots, "--duration", f"{self.ticks / TICK_RATE}s")
            tick_ms = {}
            with StockClient(server.listen, "spectator") as spectator:
                first = status = spectator.call(get_status={}).status
                started = time.monotonic()
                while status.tick < first.tick + self.ticks:
                    time.sleep(1)
                    status = spectator.call(get_status={}).status
                    tick_ms |= dict(enumerate(status.tick_ms, status.tick - len(status.tick_ms)))
                rate = (status.tick - first.tick) / (time.monotonic() - started)
            played = json.loads(swarm.communicate()[0])
        times = sorted(ms for tick, ms in tick_ms.items() if tick >= first.tick)
        run = {"rate": round(rate, 2), "skipped": status.ticks_skipped - first.ticks_skipped,
               "p50": round(statistics.median(times), 1), "p99": round(times[math.ceil(0.99 * len(times)) - 1], 1),
               "dropped": played["dropped"], "bytes_per_client_second": round(played["bytes_per_client_second"])}
        run["holds"] = run["rate"] >= 0.99 * TICK_RATE and run["skipped"] == 0
        print(f"{agents:,} agents served to {bots} bots", json.dumps(run), flush=True)
        return run


def measure_targets(trials, servings):
    """Returns the table's rows, and how the large meadow was served."""
    program = meadow_bench.limit_command()
    small_limit, small, crowd, larger_crowd, large_limit, large, shared = trials.compare({
        "10,000 agents, limit.cpp": [*program, trials.meadow(10_000) / "meadow.map", 10_000, trials.ticks],
        "10,000 agents": trials.command(10_000),
        "5,000 agents on 100 m": trials.command(5000, open_side=100),
        "20,000 agents on 200 m": trials.command(20_000, open_side=200),
        "100,000 agents, limit.cpp": [*program, trials.meadow(100_000) / "meadow.map", 100_000, trials.ticks],
        "100,000 agents": trials.command(100_000),
        "100,000 agents, two threads": trials.command(100_000, threads=2),
    })
    if large.runs[0]["state_hash"] != shared.runs[0]["state_hash"]:
        sys.exit("One thread and two ended in different states.")
    one_s, two_s = (meadow_bench.ticking_seconds(contender, trials.meadow(100_000) / "meadow.yaml", threads)
                    for contender, threads in ((large, 1), (shared, 2)))
    alone = trials.run(100_000)
    all_served = sorted((trials.serve(100_000, bots=100) for _ in range(servings)),
                        key=lambda run: run["p99"] / run["p50"])
    served = all_served[servings // 2]

    rows = []
    for name, ours, theirs in (("10,000", small, small_limit), ("100,000", large, large_limit)):
        rows += [(f"Speed against limit.cpp, at {name}", theirs.ns() / ours.ns(), ">=",
                  meadow_bench.TARGETS["limit.cpp"]),
                 ("  and sightings a think", ours.sightings_per_think() / theirs.sightings_per_think(), ">=",
                  meadow_bench.FAIR_SIGHTINGS)]
    rows += [
        ("Two threads against one", one_s / two_s, ">=", 1.8),
        ("Serial share of a tick", alone["serial_share"], "<=", 0.03),
        ("Cost an agent, 100,000 against 10,000", large.ns() / small.ns(), "<=", 1.6),
        ("Served: ticks a second", min(run["rate"] for run in all_served), ">=", 0.99 * TICK_RATE),
        ("Served: p99 tick against the median", served["p99"] / served["p50"], "<=", 1.5),
        ("Cost an agent in a crowd, against the meadow", crowd.ns() / small.ns(), "<=", 5),
        ("  and in four times that crowd", larger_crowd.ns() / crowd.ns(), "<=", 1.5),
        ("Resident bytes an agent", alone["bytes_per_agent"], "<=", 6000),
    ]
    try:
        early, whole = trials.route_burst(2 * TICK_RATE), trials.route_burst(trials.ticks)
        rows += [("Routes: longest tick against the meadow's median",
                  whole["tick_ms"]["max"] / trials.run(100_000, threads=2)["tick_ms"]["p50"], "<=", 1),
                 ("Routes: found in 2 s", early["routes"], ">=", 2000),
                 ("Routes: still waiting then", early["routes_waiting"], "<=", 0)]
    except unittest.SkipTest as reason:
        print(f"The burst of routes is left out: {reason}")
    return rows, served


def largest_that_holds(trials, guess, step):
    def holds(agents):
        return trials.serve(agents, bots=100)["holds"]

    agents = max(int(guess // step), 1) * step
    if holds(agents):
        while holds(agents + step):
            agents += step
        return agents
    return next((fewer for fewer in range(agents - step, 0, -step) if holds(fewer)), 0)


def find_limits(trials, served, chart):
    """Beyond the targets: the largest meadow that keeps its rate, a million agents, and the chart."""
    step = 10_000
    agents = largest_that_holds(trials, 100_000 * 1000 / TICK_RATE / served["p50"], step)
    print(f"The largest meadow that holds {TICK_RATE} Hz, in steps of {step:,}: {agents:,} agents")
    commands = {agents: trials.command(agents) for agents in (1000, 3000, 10_000, 30_000, 100_000)}
    contenders = trials.compare({f"{agents:,} agents": command for agents, command in commands.items()})
    chart.write_text(cost_chart.draw({agents: one.ns() for agents, one in zip(commands, contenders)}))
    trials.run(1_000_000, ticks=min(trials.ticks, 100))


def main():
    parser = argparse.ArgumentParser(prog="./dev bench scale", description=__doc__)
    parser.add_argument("--ticks", type=positive, default=1200)
    parser.add_argument("--runs", type=positive, default=3, help="of serving; the middle one counts")
    parser.add_argument("--chart", type=Path, metavar="FILE.svg",
                        help="also find the largest meadow, run a million agents (6 GB), and draw cost against agents")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        trials = Trials(Path(folder), options.ticks)
        rows, served = measure_targets(trials, options.runs)
        status = report(Target(*row) for row in rows)
        if options.chart:
            find_limits(trials, served, options.chart)
    return status


if __name__ == "__main__":
    sys.exit(main())
