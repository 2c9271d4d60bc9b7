"""Writes the `highlands` example at any size: hills, rivers with bridges, roads, and a walled town every 1.6 km."""

import argparse
import math
import random
import struct
from pathlib import Path

EXAMPLE = Path(__file__).resolve().parents[1] / "server/examples/highlands"
SPACING_M = 8  # Between the heightmap's samples.
HEIGHT_M = 131.07  # Makes a step of the heightmap 2 mm.
WATER_M, BED_M, BANK_M, TOWN_M = 4, 3, 6.5, 12
TOWN_SIDE_M = 48
# The shares of the agents that live outside the towns.
WILDLIFE = {"deer": 0.5, "crow": 0.25, "trout": 0.15, "wolf": 0.1}

Point = tuple[float, float, float]


class Mesh:
    """An OBJ file with z up."""

    def __init__(self) -> None:
        self.lines: list[str] = []

    def material(self, name: str) -> None:
        self.lines.append(f"usemtl {name}")

    def quad(self, *corners: Point) -> None:
        self.lines += [f"v {x:.7g} {y:.7g} {z:.7g}" for x, y, z in corners] + ["f -4 -3 -2 -1"]

    def slab(self, x0: float, y0: float, x1: float, y1: float, z: float) -> None:
        self.quad((x0, y0, z), (x1, y0, z), (x1, y1, z), (x0, y1, z))

    def wall(self, x0: float, y0: float, x1: float, y1: float, low: float, high: float) -> None:
        self.quad((x0, y0, low), (x1, y1, low), (x1, y1, high), (x0, y0, high))

    def room(self, x0: float, y0: float, x1: float, y1: float, height: float, door_m: float) -> None:
        """Four walls, with a doorway in the middle of the last."""
        for ends in ((x0, y1, x0, y0), (x0, y0, x1, y0), (x1, y0, x1, y1)):
            self.wall(*ends, 0, height)
        left, right = (x0 + x1 - door_m) / 2, (x0 + x1 + door_m) / 2
        self.wall(x0, y1, left, y1, 0, height)
        self.wall(right, y1, x1, y1, 0, height)
        self.wall(left, y1, right, y1, min(2 * door_m, height - 0.5), height)

    def text(self) -> str:
        return "\n".join(self.lines) + "\n"


def town() -> Mesh:
    mesh = Mesh()
    mesh.room(0, 0, TOWN_SIDE_M, TOWN_SIDE_M, 6, door_m=4)
    mesh.slab(0, 44, 18, 48, 5)  # The watch's platform, which only a ladder reaches.
    for x, y in ((4, 20), (4, 30), (36, 20), (36, 30)):
        mesh.room(x, y, x + 8, y + 6, 3, door_m=1.6)
        mesh.slab(x, y, x + 8, y + 6, 3)
    # The hall has a ramp along its back wall to an upper floor.
    mesh.room(16, 4, 32, 14, 6.5, door_m=1.6)
    mesh.quad((20, 4, 0), (29, 4, 3), (29, 6, 3), (20, 6, 0))
    mesh.slab(29, 4, 32, 6, 3)
    mesh.slab(16, 6, 32, 14, 3)
    mesh.slab(16, 4, 32, 14, 6.5)
    return mesh


def blend(inside: float, outside: float, distance_m: float, width_m: float) -> float:
    share = min(max(distance_m / width_m, 0), 1)
    return inside + (outside - inside) * share * share * (3 - 2 * share)


class Land:
    """Square districts. Each has a town, a crossroads at its corner, and a bridge to the east of that."""

    def __init__(self, side_m: int, seed: int) -> None:
        self.districts = max(1, round(side_m / 1600))
        self.district_m = side_m // self.districts // SPACING_M * SPACING_M
        self.side_m = self.district_m * self.districts
        self.middle_m = self.district_m // 2 // SPACING_M * SPACING_M
        self.crossroads = [at * self.district_m + self.middle_m for at in range(self.districts)]
        rng = random.Random(seed)
        self.waves = [(length / 70, 2 * math.pi / length, rng.uniform(0, 7), rng.uniform(0, 7))
                      for length in (170, 290, 470, 830)]

    def from_crossroads(self, along_m: float) -> float:
        return min(along_m, self.side_m - 1) % self.district_m - self.middle_m

    def river_x(self, y: float) -> float:
        """From the crossroads. It runs straight under each bridge."""
        return 112 + 12 * (1 - math.cos(2 * math.pi * self.from_crossroads(y) / 200))

    def height(self, x: float, y: float) -> float:
        east, south = self.from_crossroads(x), self.from_crossroads(y)
        # A road lies between two rows of samples. Both take one height, so that it is level from side to side.
        x, east = (x - east, 0) if east == SPACING_M else (x, east)
        y, south = (y - south, 0) if south == SPACING_M else (y, south)
        hills = 32 + sum(rise * math.sin(rate * x + a) * math.sin(rate * y + b) for rise, rate, a, b in self.waves)
        from_town = max(abs(east + 32), abs(south + 32)) - 40
        from_river = abs(east - self.river_x(y))
        ground = blend(TOWN_M, blend(BANK_M, hills, from_river - 24, 110), from_town, 80)
        return blend(BED_M, blend(BANK_M, ground, from_river - 24, 40), from_river - 6, 18)

    def heightmap(self) -> bytes:
        along = range(0, self.side_m + 1, SPACING_M)
        return b"".join(struct.pack(f"<{len(along)}H", *(round(self.height(x, y) / HEIGHT_M * 65535) for x in along))
                        for y in along)

    def road_height(self, x: float, y: float) -> float:
        return max(self.height(x, y), BANK_M) + 0.05  # So it bridges the river.

    def ways(self) -> Mesh:
        mesh, steps = Mesh(), [(at, at + SPACING_M) for at in range(0, self.side_m, SPACING_M)]
        mesh.material("road")
        for line in self.crossroads:
            near, far = line + 2, line + 6
            for a, b in steps:
                z0, z1 = self.road_height(a, line), self.road_height(b, line)
                mesh.quad((a, near, z0), (b, near, z1), (b, far, z1), (a, far, z0))
                z0, z1 = self.road_height(line, a), self.road_height(line, b)
                mesh.quad((near, a, z0), (far, a, z0), (far, b, z1), (near, b, z1))
        mesh.material("water")
        for x in self.crossroads:
            for a, b in steps:  # Its edges lie just under the banks.
                x0, x1 = round(x + self.river_x(a), 2), round(x + self.river_x(b), 2)
                mesh.quad((x0 - 16, a, WATER_M), (x0 + 16, a, WATER_M), (x1 + 16, b, WATER_M), (x1 - 16, b, WATER_M))
        return mesh


def townspeople(x: int, y: int) -> list[str]:
    """For a town with its corner there."""
    def at(east: float, south: float, up: float = 0) -> str:
        return f"{x + east:g}, {y + south:g}, {TOWN_M + up:g}"

    homes = [(8, 23), (8, 33), (40, 23), (40, 33)]
    return [f"{{kind: gate, at: [{at(24, 48)}], facing: 90}}",
            f"{{kind: watchman, at: [{at(20, 40)}], route: [[{at(3, 46, 5)}], [{at(28, 44)}]]}}",
            f"{{kind: townsman, count: 4, area: [{at(17, 7, 2.5)}, {at(31, 13, 3.5)}]}}",
            *(f"{{kind: townsman, count: 3, area: [{at(east - 2, south - 2, -1)}, {at(east + 2, south + 2, 1)}]}}"
              for east, south in homes),
            f"{{kind: carter, count: 2, area: [{at(18, 26, -1)}, {at(30, 34, 1)}], "
            f"route: [[{x + 216}, {y + 60}], [{at(24, 30)}]]}}",
            f"{{kind: ogre, at: [{x - 40}, {y + 80}]}}"]


def world(land: Land, agents: int) -> str:
    towns = [(x - 56, y - 56) for y in land.crossroads for x in land.crossroads]
    spawns = [line for x, y in towns for line in townspeople(x, y)]
    wild = max(agents - 20 * len(towns), 0)
    rivers = [f", area: [{x + 96}, 0, {x + 152}, {land.side_m}]" for x in land.crossroads]
    for kind, share in WILDLIFE.items():
        areas = rivers if kind == "trout" else [""]
        count = round(wild * share / len(areas))
        spawns += [f"{{kind: {kind}, count: {count}{area}, respawn: 1min}}" for area in areas]
    parts = [f"{{heightmap: land.r16, size: [{land.side_m}, {land.side_m}], height: {HEIGHT_M}}}", "{file: ways.obj}",
             *(f"{{file: town.obj, at: [{x}, {y}, {TOWN_M}]}}" for x, y in towns)]
    links = [f"{{from: [{x + 16}, {y + 43}, {TOWN_M}], to: [{x + 16}, {y + 45}, {TOWN_M + 5}], type: ladder, time: 3s, "
             "both_ways: true}" for x, y in towns]

    def listed(entries: list[str], indent: int) -> str:
        return "".join(f"{' ' * indent}- {entry}\n" for entry in entries)

    return ("# Hills, a river, roads and a walled town. "
            "scripts/make_highlands.py in Hearsay's source writes it at any size.\n"
            "format: 1\ninclude: [rules.yaml]\ndetail: {}\n\n"
            "map:\n  up: z\n  walker: {cell: 0.2}\n  terrain: {road: [road], water: [water]}\n  low: [water]\n"
            f"  parts:\n{listed(parts, 4)}  links:\n{listed(links, 4)}\n"
            f"players: {{kind: traveller, at: [{towns[0][0] + 24}, {towns[0][1] + 60}], can: [strike]}}\n\n"
            f"spawn:\n{listed(spawns, 2)}")


def write_highlands(folder: Path, land: Land, agents: int) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "land.r16").write_bytes(land.heightmap())
    for name, text in {"ways.obj": land.ways().text(), "town.obj": town().text(), "highlands.yaml": world(land, agents),
                       "rules.yaml": (EXAMPLE / "rules.yaml").read_text()}.items():
        (folder / name).write_text(text)
    return folder / "highlands.yaml"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--side", type=int, default=400, help="in metres, from 400 to 16000")
    parser.add_argument("--agents", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    flags = parser.parse_args()
    if not 400 <= flags.side <= 16000:
        parser.error("--side must be from 400 to 16000")
    write_highlands(flags.folder, Land(flags.side, flags.seed), flags.agents)


if __name__ == "__main__":
    main()
