"""For ./dev tsan: serves 1,000 agents to fifty bots for a minute, and fails on any ThreadSanitizer report."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import yaml

from program import HEARSAY, ROOT, environment
from served import Server

SECONDS = 60
COUNTS = {"hare": 940, "fox": 59, "plant": 300, "stick": 30}
BOTS_BY_TRANSPORT = [["--count", 40], ["--count", 10, "--websocket"]]


def write_world(path, hare_speed):
    """The fuzzers' yard, 160 times over: hunts, deaths, rumours, items and paths."""
    world = yaml.safe_load((ROOT / "tests/fuzz/yard.yaml").read_text())
    world["map"]["rows"] = "".join(row * 8 + "\n" for row in world["map"]["rows"].split()) * 20
    world["kinds"]["hare"]["speed"] = hare_speed
    world["players"] = {"kind": "hero", "can": ["bite"]}
    world["actions"]["bite"]["cooldown"] = "1s"
    world["spawn"] = [{"kind": "fox", "name": "red"}]
    world["spawn"] += [{"kind": kind, "count": count, "respawn": "1s"} for kind, count in COUNTS.items()]
    path.write_text(yaml.safe_dump(world, sort_keys=False))


def ask(server, *command):
    subprocess.run([HEARSAY, *command, "--connect", server.listen], env=environment(), stdout=subprocess.DEVNULL,
                   check=True, timeout=120)


def play(world):
    """Returns what went wrong, races apart."""
    write_world(world, hare_speed=3)
    with Server(world, "--threads", 4) as server:
        swarms = [server.start_bots("--duration", f"{SECONDS}s", *flags) for flags in BOTS_BY_TRANSPORT]
        try:
            for turn in range(3):
                time.sleep(SECONDS / 5)
                ask(server, "why", "red")
                write_world(world, hare_speed=3.1 + turn / 10)
                ask(server, "reload")
                server.metrics()
            reports = [json.loads(swarm.communicate(timeout=SECONDS * 3)[0]) for swarm in swarms]
        finally:
            for swarm in swarms:
                swarm.kill()
        metrics = server.metrics()
        status = server.stop()
    # A run in which little happened would prove little.
    done = {"ticks": metrics["ticks_total"], "bot actions": sum(report["actions"] for report in reports)}
    done |= {action: metrics.get(f'actions_total{{action="{action}"}}', 0) for action in ("bite", "tell", "take")}
    done["deaths"] = metrics['population{kind="stick"}'] - COUNTS["stick"]  # Each hare leaves one.
    print(", ".join(f"{name}: {count:.0f}" for name, count in done.items()))
    faults = [f"there were no {name}" for name, count in done.items() if count == 0]
    faults += [f"bots failed: {report}" for swarm, report in zip(swarms, reports) if swarm.returncode != 0]
    return faults + ([f"the server exited with status {status}"] if status != 0 else [])


def main():
    if b"__tsan_init" not in HEARSAY.read_bytes():
        return f"{HEARSAY} was not built with ThreadSanitizer"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["TSAN_OPTIONS"] = f"{os.environ.get('TSAN_OPTIONS', '')}:log_path={folder}/report"
        try:
            faults = play(folder / "world.yaml")
        finally:
            reports = [path.read_text() for path in folder.glob("report.*")]
            print(*reports, sep="", end="", file=sys.stderr)
    if reports:
        faults.insert(0, "ThreadSanitizer made the reports above")
    print("\n".join(faults) or "ThreadSanitizer made no report.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
