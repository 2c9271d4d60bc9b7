#!/usr/bin/python3
"""Writes DIR/realm.yaml: villages, camps, taverns and wilds of varied size on one map, with empty land between them.

The rules, maps and spawns are those of server/examples. DIR/sites.json says where each copy is.
"""

import argparse
import json
import math
import random
import sys
from dataclasses import dataclass
from pathlib import Path

import yaml

sys.dont_write_bytecode = True
from example import SECTIONS, Example, Yaml, read_example, rename_clashes, substitute  # noqa: E402

SHARES = {"village": 0.4, "camp": 0.25, "tavern": 0.1, "wilds": 0.25}  # Of the agents.
# The empty land beside and below a copy. It keeps another's well or tables beyond the distance that the rules allow.
GAPS_M = {"village": (36, 62), "camp": (24, 26), "tavern": (42, 52), "wilds": (24, 24)}
SETTLEMENT_SIZES = (0.5, 2.5)  # Times each `count` of the example.
WILDS_SIZES = (0.2, 1)  # The part of the example's map, at the example's density.
BAND_M = 360  # The map is filled in bands of this height.
LEAST_AGENTS = 500


@dataclass
class Site:
    """One copy of an example. Its spawns are relative to its own corner, and their counts are not yet rounded."""
    example: Example
    rows: list[str]
    spawns: list[Yaml]
    x: int = 0
    y: int = 0

    def agents(self) -> float:
        return sum(spawn.get("count", 1) for spawn in self.spawns if self.example.is_agent(spawn["kind"]))

    def plot(self) -> tuple[int, int]:
        beside, below = GAPS_M[self.example.name]
        return len(self.rows[0]) + beside, len(self.rows) + below

    def shifted(self, numbers: list[float]) -> list[float]:
        return [round(number + (self.y if index % 2 else self.x), 3) for index, number in enumerate(numbers)]


def scaled(spawns: list[Yaml], factor: float) -> list[Yaml]:
    return [spawn | {"count": spawn["count"] * factor} if "count" in spawn else spawn for spawn in spawns]


def between(bounds: tuple[float, float], rng: random.Random) -> float:
    return bounds[0] + (bounds[1] - bounds[0]) * rng.random()  # Python promises to keep only random()'s sequence.


def settlement(example: Example, rng: random.Random) -> Site:
    return Site(example, example.rows, scaled(example.world["spawn"], between(SETTLEMENT_SIZES, rng)))


def part_of_wilds(example: Example, most_agents: float, rng: random.Random) -> Site:
    """A rectangle cut from the example, with what lives there."""
    whole = [0, 0, len(example.rows[0]), len(example.rows)]
    most = most_agents / Site(example, example.rows, example.world["spawn"]).agents()
    side = math.sqrt(min(between(WILDS_SIZES, rng), max(most, 0.05)))
    width, height = round(whole[2] * side), round(whole[3] * side)
    left, top = int(between((0, whole[2] - width), rng)), int(between((0, whole[3] - height), rng))
    rows = [row[left:left + width] for row in example.rows[top:top + height]]
    spawns = []
    for spawn in example.world["spawn"]:
        if "at" in spawn:
            x, y = spawn["at"][0] - left, spawn["at"][1] - top
            spawns += [spawn | {"at": [x, y]}] if 0 < x < width and 0 < y < height else []
            continue
        x0, y0, x1, y1 = spawn.get("area", whole)
        area = [max(x0 - left, 0), max(y0 - top, 0), min(x1 - left, width), min(y1 - top, height)]
        if min(area[2:]) > 0 and any("." in row[area[0]:area[2]] for row in rows[area[1]:area[3]]):
            share = (area[2] - area[0]) * (area[3] - area[1]) / ((x1 - x0) * (y1 - y0))
            spawns.append(spawn | {"area": area, "count": spawn["count"] * share})
    return Site(example, rows, spawns)


def make_sites(example: Example, agents: int, rng: random.Random) -> list[Site]:
    """Copies of an example that have exactly that many agents in all."""
    sites: list[Site] = []
    total = 0.0
    while total < agents:
        is_wild = example.name == "wilds"
        sites.append(part_of_wilds(example, agents - total, rng) if is_wild else settlement(example, rng))
        total += sites[-1].agents()
    singles = sum("count" not in spawn and example.is_agent(spawn["kind"]) for site in sites for spawn in site.spawns)
    factor = (agents - singles) / (total - singles)
    owed = {True: 0.0, False: 0.0}  # What rounding has left over, for agents and for the rest.
    for site in sites:
        site.spawns = scaled(site.spawns, factor)
        for spawn in (spawn for spawn in site.spawns if "count" in spawn):
            is_agent = example.is_agent(spawn["kind"])
            wanted = spawn["count"] + owed[is_agent]
            spawn["count"] = max(0, round(wanted))
            owed[is_agent] = wanted - spawn["count"]
        site.spawns = [spawn for spawn in site.spawns if spawn.get("count", 1)]
    return sites


def lay_out(sites: list[Site], rng: random.Random) -> tuple[int, int]:
    """Stacks copies of one example to a band's height, and deals the stacks into bands. Returns the map's size."""
    stacks: list[list[Site]] = []
    for site in sites:
        fits = stacks and sum(one.plot()[1] for one in [*stacks[-1], site]) <= BAND_M
        if fits and stacks[-1][0].example is site.example:
            stacks[-1].append(site)
        else:
            stacks.append([site])
    stacks.sort(key=lambda _: rng.random())
    widths = [max(site.plot()[0] for site in stack) for stack in stacks]
    band_length = sum(widths) / max(1, round(math.sqrt(sum(widths) / BAND_M)))
    left = top = width = height = 0
    for stack, stack_width in zip(stacks, widths):
        if left >= band_length:
            left, top = 0, top + BAND_M
        y = top
        for site in stack:
            beside, below = GAPS_M[site.example.name]
            site.x, site.y = left + beside // 2, y + below // 2
            y += site.plot()[1]
        left += stack_width
        width, height = max(width, left), max(height, y)
    return width, height


def write_map(path: Path, sites: list[Site], width: int, height: int) -> None:
    tiles = bytearray(b"." * width + b"\n") * height
    letters = bytes.maketrans(b"#~", b"@W")
    for site in sites:
        for y, row in enumerate(site.rows, site.y):
            start = y * (width + 1) + site.x
            tiles[start:start + len(row)] = row.encode().translate(letters)
    with path.open("wb") as file:
        file.write(f"type octile\nheight {height}\nwidth {width}\nmap\n".encode())
        file.write(tiles)


def placed(spawn: Yaml, site: Site, number: int) -> Yaml:
    moved = spawn | {key: site.shifted(spawn[key]) for key in ("at", "area") if key in spawn}
    if "route" in spawn:
        moved["route"] = [site.shifted(point) for point in spawn["route"]]
    if "name" in spawn:
        moved["name"] = f"{spawn['name']}_{number}"
    return moved


def joined_rules(examples: list[Example], sites: list[Site]) -> Yaml:
    """`population` counts the whole world where an example means its own, so it is divided among the copies."""
    joined: Yaml = {}
    for example in examples:
        copies = sum(len(site.rows) * len(site.rows[0]) for site in sites if site.example is example)
        copies /= len(example.rows) * len(example.rows[0])
        rules = substitute(example.rules, r"population\(\w+\)", rf"(\g<0> / {copies:.3f})")
        for section in (section for section in SECTIONS if section in rules):
            joined.setdefault(section, {}).update(rules[section])
    return joined


def describe(site: Site) -> Yaml:
    """`meet` is the middle of the area where the example's players start."""
    about = {"example": site.example.name, "agents": site.agents(),
             "area": site.shifted([0, 0, len(site.rows[0]), len(site.rows)])}
    x0, y0, x1, y1 = site.shifted(site.example.world["players"]["area"])
    return about if site.example.name == "wilds" else about | {"meet": [(x0 + x1) / 2, (y0 + y1) / 2]}


def write_realm(folder: Path, agents: int, seed: int = 1, only: str | None = None, detail: bool = False) -> Path:
    """Returns the world's root file. The clock and the players are those of the first example."""
    rng = random.Random(seed)
    shares = {only: 1.0} if only else SHARES
    examples = [read_example(name) for name in shares]
    rename_clashes(examples)
    counts = [round(agents * share) for share in shares.values()]
    counts[0] += agents - sum(counts)
    sites = [site for example, count in zip(examples, counts) for site in make_sites(example, count, rng)]
    first = sites[0]
    width, height = lay_out(sites, rng)
    sites.sort(key=lambda site: (site.y // BAND_M, site.x, site.y))

    world = {"format": 1, "include": ["rules.yaml"], "seed": seed, "map": "realm.map"}
    world |= {key: value for key, value in first.example.world.items() if key in ("day_length", "start_hour")}
    world["players"] = placed(first.example.world["players"], first, 0)
    world |= {"detail": {}} if detail else {}
    folder.mkdir(parents=True, exist_ok=True)
    write_map(folder / "realm.map", sites, width, height)
    (folder / "rules.yaml").write_text(yaml.dump(joined_rules(examples, sites), sort_keys=False, width=120))
    (folder / "sites.json").write_text(json.dumps([describe(site) for site in sites]))
    with (folder / "realm.yaml").open("w") as file:
        file.write(yaml.dump(world, sort_keys=False, default_flow_style=None) + "spawn:\n")
        for number, site in enumerate(sites, 1):
            file.writelines(f"- {json.dumps(placed(spawn, site, number))}\n" for spawn in site.spawns)
    return folder / "realm.yaml"


def gatherings(world: Path, count: int) -> list[list[float]]:
    """Where players meet, at that many settlements spread over the map. In a small realm some repeat."""
    places = [site["meet"] for site in json.loads(world.with_name("sites.json").read_text()) if "meet" in site]
    return [places[index * len(places) // count] for index in range(count)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agents", type=int, metavar="N", help=f"how many agents, at least {LEAST_AGENTS}")
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=SHARES, help="lay out this example alone")
    parser.add_argument("--detail", action="store_true", help="turn level of detail on")
    flags = parser.parse_args()
    if flags.agents < LEAST_AGENTS:
        parser.error(f"N must be at least {LEAST_AGENTS}")
    write_realm(flags.folder, flags.agents, flags.seed, flags.only, flags.detail)


if __name__ == "__main__":
    main()
