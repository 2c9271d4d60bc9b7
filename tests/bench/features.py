"""Makes a world of each entry of features.yaml, for any number of agents at the same density."""

import json
import math
from pathlib import Path
from string import Template
from typing import Any

import yaml

from example import EXAMPLES, Yaml
from meadow import make_map

TABLE = Path(__file__).with_suffix(".yaml").read_text()
AREA_PER_AGENT_M2 = 36


def read_table(side_m: int = 1) -> dict[str, Yaml]:
    return yaml.load(Template(TABLE).substitute(side=side_m, examples=EXAMPLES), yaml.CSafeLoader)


def merged(old: Any, new: Any) -> Any:
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    return old | {key: merged(old.get(key), value) for key, value in new.items()}


def with_feature(world: Yaml, table: dict[str, Yaml], name: str) -> Yaml:
    change = dict(table[name])
    for other in change.pop("with", []):
        world = with_feature(world, table, other)
    shorthands = {
        "effects": lambda effects: {"actions": {"act": {"effects": effects}}},
        "gate": lambda gate: {"behaviors": {"living": {"gated": {"do": "move", "target": "folk", "if": gate}}}},
        "option": lambda option: {"behaviors": {"living": {"feature": option}}},
        "folk": lambda keys: {"kinds": {"folk": keys}},
        "spawn": lambda spawns: {"spawn": world.get("spawn", []) + spawns},
        "copies": lambda copies: {section: {f"copy{number}": how["each"] for number in range(how["count"])}
                                  for section, how in copies.items()},
    }
    for key, value in change.items():
        world = merged(world, shorthands[key](value) if key in shorthands else {key: value})
    return world


def side_of(agents: int) -> int:
    return round(math.sqrt(agents * AREA_PER_AGENT_M2))


def write_feature(folder: Path, name: str, agents: int, seed: int = 1) -> Path:
    side = side_of(agents)
    table = read_table(side)
    world = table["control"] | {"seed": seed}
    if name != "control":
        world = with_feature(world, table, name)
    world.pop("puppets", None)
    world["spawn"] = [{key: value for key, value in spawn.items() if key != "share"}
                      | {"count": max(1, round(agents * spawn.get("share", 0))), "area": [0, 0, side, side]}
                      for spawn in world["spawn"]]
    folder = folder / str(agents)
    folder.mkdir(exist_ok=True)
    if not (folder / "walls.map").exists():
        (folder / "walls.map").write_text(make_map(side))
        (folder / "ground.obj").write_text(f"v 0 0 0\nv 0 0 {side}\nv {side} 0 {side}\nv {side} 0 0\nf 1 2 3 4\n")
    (folder / f"{name}.yaml").write_text(json.dumps(world))
    return folder / f"{name}.yaml"
