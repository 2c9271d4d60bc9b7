"""Times a rumour with trust and distortion against a plain one, as each crosses a world of gossips."""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from example import Yaml
from features import side_of
from interleave import Contender, interleave_once
from targets import TICK_RATE, Target, hearsay_command, positive, report

SOURCES_PER_AGENT = 0.002
WEIGHED = {"theft": [{"remember": "theft", "strength": "offered * (1 - remembers(liar, teller) / 2)"},
                     {"if": "random() < 0.1", "remember": "murder"}],
           "murder": [{"remember": "murder", "strength": "offered * (1 - remembers(liar, teller) / 2)"}]}


def world_of(agents: int, seed: int, told: Yaml) -> Yaml:
    """Each agent does `learn` on hearing of the theft, and from then on tells a neighbour every second."""
    side = side_of(agents)
    return {
        "format": 1, "seed": seed, "map": {"size": [side, side]},
        "stats": {"knows": {}},
        "concepts": {name: {"half_life": "10min", "spreads": 0.97} for name in ("theft", "murder")} | {"liar": {}},
        "actions": {"chat": {"range": 12, "effects": ["tell(me, target, theft)", "tell(me, target, murder)"]},
                    "learn": {"effects": ["me.knows = 1"]}},
        "behaviors": {"living": {"roam": {"do": "wander"}},
                      "talking": {"learn": {"do": "learn", "if": "not me.knows and remembers(theft)", "weight": 2},
                                  "chat": {"do": "chat", "target": "folk", "cooldown": "1s",
                                           "if": "me.knows and not remembers(liar, target)",
                                           "consider": [{"input": "random()"}]}}},
        "kinds": {"thief": {},
                  "folk": {"speed": 2, "stats": {"knows": 0}, "sight": {"range": 12, "forget": "3s"}, "told": told,
                           "behavior": "living", "secondary": "talking"},
                  "witness": {"extends": "folk"}},
        "spawn": [{"kind": "thief", "name": "culprit"}, {"kind": "folk", "count": agents},
                  {"kind": "witness", "count": max(1, round(agents * SOURCES_PER_AGENT))}],
        "script": [{"at": 0, "effects": [{"each": "witness", "effects": [
            "remember(other, theft, culprit)", "remember(other, liar, culprit)",
            "remember(other, murder, culprit, 0.1)"]}]}],
    }


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench rumour", description=__doc__)
    parser.add_argument("--agents", type=positive, default=100_000)
    parser.add_argument("--ticks", type=positive, default=30 * TICK_RATE)
    parser.add_argument("--seed", type=int, default=1)
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        contenders = []
        for name, told in (("plain", {}), ("weighed", WEIGHED)):
            path = Path(folder) / f"{name}.yaml"
            path.write_text(json.dumps(world_of(flags.agents, flags.seed, told)))
            contenders.append(Contender(hearsay_command(path, flags.ticks)))
        interleave_once(contenders)
    plain, weighed = contenders
    print(f"Nanoseconds an agent-tick: {plain.ns():.0f} plain, and {weighed.ns():.0f} with trust and distortion.")
    reach = min(one.runs[0]["actions"]["learn"] / one.agents() for one in contenders)
    return report([Target("The share of agents that each rumour reaches", reach, ">=", 0.9),
                   Target("With trust and distortion, against plain", weighed.ns() / plain.ns(), "<=", 1.3)])


if __name__ == "__main__":
    sys.exit(main())
