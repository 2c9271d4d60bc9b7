#!/usr/bin/python3
"""Serves large worlds to bots on this machine, prints the figures, and says which targets hold. Each takes minutes."""

import argparse
import json
import os
import re
import sys
import tempfile
import time
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "system"))
from program import ROOT, public_data  # noqa: E402
from reload_storm import run_storm, write_meadow  # noqa: E402
from served import Server  # noqa: E402

TICK_MS = 50


def resident_mb(process):
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1024


def cpu_s(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def play(world, bots, seconds, *flags):
    """The bots' report, with what it cost the server."""
    with Server(world) as server:
        swarm = server.start_bots("--count", bots, "--duration", seconds, *flags)
        samples = []
        while swarm.poll() is None:
            samples.append((time.monotonic(), cpu_s(server.process), cpu_s(swarm), resident_mb(server.process)))
            time.sleep(1)
        metrics = server.metrics()
    first, last = samples[len(samples) // 5], samples[-2]
    report = json.loads(swarm.communicate()[0])
    report |= {
        "bytes_per_entity_second": round(report["bytes_per_client_second"] / report["visible_mean"], 1),
        "server_cores": round((last[1] - first[1]) / (last[0] - first[0]), 2),
        "bots_cores": round((last[2] - first[2]) / (last[0] - first[0]), 2),
        "resident_mb_by_fifth": [round(samples[(len(samples) - 2) * fifth // 5][3], 1) for fifth in range(1, 6)],
        "ticks_skipped": metrics["ticks_skipped_total"],
        "phases_ms": {name.split('"')[1]: round(1000 * spent / metrics["ticks_total"], 2)
                      for name, spent in metrics.items() if name.startswith("phase_seconds")},
    }
    print(json.dumps(report), flush=True)
    return report


def all_stayed(report, bots):
    return report["connected"] == bots and report["dropped"] == report["mismatches"] == 0 < report["checks"]


def crowd(folder, seconds):
    """1,000 bots among 20,000 meadow agents, and again with a tenth of them misbehaving."""
    world = write_meadow(folder, 20_000)
    calm = play(world, 1000, seconds or 300)
    rowdy = play(world, 1000, seconds or 300,
                 "--stall", 20, "--flood", 20, "--vanish", 20, "--reconnect", 20, "--crowd", 20)
    p99, memory = calm["input_latency_ms"]["p99"], calm["resident_mb_by_fifth"]
    return {
        "none dropped, no mismatch": all_stayed(calm, 1000) and all_stayed(rowdy, 900),
        "20 updates a second": min(calm["updates_per_second"], rowdy["updates_per_second"]) > 19.8,
        "input latency p99 within two ticks": p99 <= 2 * TICK_MS,
        "memory grows by under 5% in the last two fifths": memory[4] <= 1.05 * memory[2],
        "latency within 1.2 times that, beside misbehaving bots": rowdy["input_latency_ms"]["p99"] <= 1.2 * p99,
        "at most 30 bytes a second for each entity in view": calm["bytes_per_entity_second"] <= 30,
    }


def den(folder, seconds):
    """200 bots among 5,000 agents of the wilds, on the Dragon Age map den520d. Needs HEARSAY_TEST_DATA."""
    counts = {"clover": 3000, "rabbit": 3900, "deer": 800, "stag": 100, "wolf": 190, "nine_tails": 10}
    world = folder / "den.yaml"
    world.write_text(json.dumps({
        "format": 1,
        "include": [str(ROOT / "server/examples/wilds/rules.yaml")],
        "map": str(public_data("movingai/den520d.map")),
        "players": {"kind": "ranger", "can": ["attack", "eat"]},
        "spawn": [{"kind": kind, "count": count, "respawn": "forever" if kind == "clover" else "30s"}
                  for kind, count in counts.items()],
    }))
    report = play(world, 200, seconds or 60)
    return {"none dropped, no mismatch": all_stayed(report, 200),
            "20 updates a second": report["updates_per_second"] > 19.8}


def reloads(folder, _seconds):
    """A hundred reloads, good and bad, under 10,000 meadow agents and 50 bots."""
    report = run_storm(folder, agents=10_000, bots=50, reloads=100)
    print(json.dumps(report), flush=True)
    return {"none dropped, no mismatch": all_stayed(report, 50),
            "good edits taken, bad ones refused": report["wrong_verdicts"] == 0,
            "no memory lost": report["memories_lost"] == 0}


def main():
    trials = {trial.__name__: trial for trial in (crowd, den, reloads)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter,
                                     epilog="\n".join(f"{name:9}{trial.__doc__}" for name, trial in trials.items()))
    parser.add_argument("trial", choices=trials)
    parser.add_argument("--seconds", type=int, choices=range(5, 86400), metavar="N", help="how long bots play")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        targets = trials[arguments.trial](Path(folder), arguments.seconds)
    for target, holds in targets.items():
        print("holds " if holds else "MISSED", target)
    return 0 if all(targets.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
