"""Runs the realm, and the village and the camp each laid out alone, beside the meadow and limit.cpp.

It also runs the realm with `detail` and no players, in which most agents are far.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Iterator

from interleave import TURN_S, Contender, interleave_once
from meadow_bench import FAIR_SIGHTINGS, TARGETS, limit_command
from realm import write_realm
from targets import HERE, Target, hearsay_command, positive, report

MOST_COST = 1.5  # An agent's, against one in the meadow.
MOST_FAR_COST = 1 / 8


def contenders_for(folder: Path, agents: int, ticks: int, seed: int) -> dict[str, Contender]:
    subprocess.run([sys.executable, HERE / "meadow.py", str(agents), folder], check=True)
    worlds = {
        "meadow": folder / "meadow.yaml",
        "realm": write_realm(folder / "realm", agents, seed),
        "villages": write_realm(folder / "villages", agents, seed, only="village"),
        "camps": write_realm(folder / "camps", agents, seed, only="camp"),
    }
    contenders = {name: Contender([*hearsay_command(world, ticks), "--seed", seed]) for name, world in worlds.items()}
    far = write_realm(folder / "far", agents, seed, detail=True)
    return contenders | {
        "realm, no player": Contender(hearsay_command(far, ticks), turn_s=TURN_S / 4),
        "limit.cpp": Contender([*limit_command(), folder / "meadow.map", agents, ticks], turn_s=TURN_S / 2),
    }


def far_against_near(detailed: Contender, near: Contender) -> Iterator[Target]:
    """Fights and news keep some agents near with no player about. They are charged at the mean cost of a near one."""
    ratio = detailed.ns() / near.ns()
    far_share = detailed.mean("far_agent_ticks") / detailed.mean("agent_ticks")
    print(f"With no player, {far_share:.0%} of agents are far, and the realm costs {ratio:.3f} of full detail.")
    far_cost = (ratio - (1 - far_share)) / far_share
    yield Target("Cost an agent in the realm: far against near", far_cost, "<=", MOST_FAR_COST)


def measure(contenders: dict[str, Contender]) -> Iterator[Target]:
    interleave_once(contenders.values())
    print(f"{'':17}{'ns an agent-tick':>18}{'mean agents':>13}{'sightings a think':>19}")
    for name, one in contenders.items():
        print(f"{name:17}{one.ns():18.1f}{one.agents():13,.0f}{one.sightings_per_think():19.2f}")
    meadow, limit = contenders["meadow"], contenders["limit.cpp"]
    for name in ("realm", "villages", "camps"):
        yield Target(f"Cost an agent: {name} against the meadow", contenders[name].ns() / meadow.ns(), "<=", MOST_COST)
    yield from far_against_near(contenders["realm, no player"], contenders["realm"])
    yield Target("The meadow's speed against limit.cpp", limit.ns() / meadow.ns(), ">=", TARGETS["limit.cpp"])
    yield Target("  and its sightings a think", meadow.sightings_per_think() / limit.sightings_per_think(), ">=",
                 FAIR_SIGHTINGS)


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench realm", description=__doc__)
    parser.add_argument("--agents", type=positive, default=100_000)
    parser.add_argument("--ticks", type=positive, default=900, help="memories take 600 to fill")
    parser.add_argument("--seed", type=int, default=1)
    flags = parser.parse_args()
    print(f"{flags.agents:,} agents, {flags.ticks:,} ticks, one thread", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        return report(measure(contenders_for(Path(folder), flags.agents, flags.ticks, flags.seed)))


if __name__ == "__main__":
    sys.exit(main())
