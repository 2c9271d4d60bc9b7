"""Reloads a served meadow again and again, with good edits and bad, under bots."""

import json
import signal
import subprocess
import sys

from program import ROOT
from served import Server, wait_for
from stock_client import StockClient

GOOD_EDITS = [
    ("speed: 3", "speed: 3.5"),
    ("concepts:\n", "concepts:\n  a_passing_thought: {}\n"),
    ("stats:\n", "stats:\n  age: {visible: true}\n"),
    ("kinds:\n", "kinds:\n  acorn: {}\n"),
    ("actions:\n", "actions:\n  bleat: {noise: 5}\n"),
    ("sightings: 64, associations: 64", "sightings: 32, associations: 128"),
    ("    herd: {do: move", "    # herd: {do: move"),
    ("grazer_life", "quiet_life"),
    ("half_life: 30s", "half_life: 2min"),
]
BAD_EDITS = [("do: wander", "do: wonder"), ("kinds:", "kinds: ["), ("map: meadow.map", "map: missing.map")]


def write_meadow(folder, agents):
    """The benchmark's meadow, with avatars that may bite."""
    subprocess.run([sys.executable, ROOT / "tests/bench/meadow.py", str(agents), folder], check=True)
    world = folder / "meadow.yaml"
    text = world.read_text().replace("kinds:\n", "kinds:\n  visitor: {speed: 4, stats: {life: 100, hunger: 0}}\n")
    world.write_text(text + "players: {kind: visitor, can: [bite]}\n")
    return world


def edited(text, turn):
    """The text for this turn, and whether it is good."""
    edits = [edit for index, edit in enumerate(GOOD_EDITS) if (turn * 149) >> index & 1]
    is_good = turn % 3 != 2
    for old, new in edits if is_good else [BAD_EDITS[turn // 3 % len(BAD_EDITS)]]:
        assert old in text, old
        text = text.replace(old, new)
    return text, is_good


def holders(host, concept):
    return {holder.agent for holder in host.call(get_holders={"concept_name": concept}).holders.holders}


def run_storm(folder, agents, bots, reloads):
    """Returns the bots' report, with the storm's own figures added."""
    world = write_meadow(folder, agents)
    original = world.read_text().replace("concepts:\n", "concepts:\n  keepsake: {half_life: forever}\n")
    world.write_text(original)
    figures = {"wrong_verdicts": 0, "memories_lost": 0, "memories_compared": 0}
    with Server(world) as server, StockClient(server.listen, "host") as host:
        for agent in range(1, agents + 1):
            host.ask(plant_memory={"agent": agent, "concept_name": "keepsake"})
        swarm = server.start_bots("--count", bots, "--duration", "1h")
        try:
            wait_for(lambda: host.call(get_status={}).status.players == bots and holders(host, "biter"),
                     "bots and bites")
            for turn in range(reloads):
                text, is_good = edited(original, turn)
                world.write_text(text)
                # A memory that fades can be compared only while time stands still.
                paused = turn % 4 == 3
                host.call(pause={"paused": paused})
                before = {"keepsake": set(range(1, agents + 1))} | ({"biter": holders(host, "biter")} if paused else {})
                figures["wrong_verdicts"] += host.call(reload={}).reload.ok != is_good
                for concept, held in before.items():
                    figures["memories_compared"] += len(held)
                    figures["memories_lost"] += len(held - holders(host, concept))
        finally:
            swarm.send_signal(signal.SIGTERM)
            report = swarm.communicate()[0]
        figures["slowest_tick_ms"] = round(max(host.call(get_status={}).status.tick_ms), 1)
    return json.loads(report) | figures
