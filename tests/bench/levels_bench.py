"""Counts the instructions that the meadow's rules take on 3D levels, against tiles, with one agent for each 25 m²."""

import argparse
import json
import math
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Iterator

import meadow
from targets import HEARSAY, Target, hearsay_command, positive, report

MOST_TIMES_TILES = 2.5
WALL_HEIGHT_M = 3
PUBLIC_LEVELS = {"steelribs.obj": 0.125, "zdm2.glb": 1}  # With their scales.


def extruded(tile_map: str) -> str:
    """An OBJ file with a floor, and a block for each run of walls in a row."""
    rows = tile_map.splitlines()[4:]
    side, top = len(rows), WALL_HEIGHT_M
    faces = [[(0, 0, 0), (0, 0, side), (side, 0, side), (side, 0, 0)]]
    for y, row in enumerate(rows):
        for run in re.finditer("@+", row):
            ring = [(run.start(), y), (run.start(), y + 1), (run.end(), y + 1), (run.end(), y)]
            faces.append([(x, top, z) for x, z in ring])
            for (x0, z0), (x1, z1) in zip(ring, ring[1:] + ring[:1]):
                faces.append([(x0, 0, z0), (x1, 0, z1), (x1, top, z1), (x0, top, z0)])
    return "".join("".join(f"v {x} {y} {z}\n" for x, y, z in face) + "f -4 -3 -2 -1\n" for face in faces)


def write_world(path: Path, map_value: str, agents: int) -> Path:
    text = meadow.WORLD.substitute(agents=agents, grazers=agents - agents // 5, hunters=agents // 5)
    path.write_text(text.replace("map: meadow.map", f"map: {map_value}"))
    return path


def instructions(world: Path, agents: int, ticks: int) -> float:
    """For each agent-tick. The difference of two runs leaves out loading, and a run before them fills the cache."""
    def count(run_ticks: int) -> int:
        counts = world.with_suffix(f".{run_ticks}.cachegrind")
        subprocess.run(["valgrind", "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={counts}",
                        *hearsay_command(world, run_ticks)], check=True, capture_output=True)
        return int(counts.read_text().rsplit("summary:", 1)[1])

    subprocess.run(hearsay_command(world, 1), check=True, capture_output=True)
    return (count(2 * ticks) - count(ticks)) / ticks / agents


def tile_map(agents: int) -> str:
    return meadow.make_map(round(math.sqrt(agents * meadow.AREA_PER_AGENT_M2)))


def compare(folder: Path, level: Path, scale: float, agents: int, ticks: int) -> Target:
    (folder / "meadow.map").write_text(tile_map(agents))
    on_tiles = instructions(write_world(folder / "tiles.yaml", "meadow.map", agents), agents, ticks)
    map_value = json.dumps({"file": level.name, "scale": scale})
    on_level = instructions(write_world(folder / "level.yaml", map_value, agents), agents, ticks)
    return Target(f"{level.name:18}{agents:6} agents{on_level:10,.0f}{on_tiles:10,.0f}", on_level / on_tiles, "<=",
                  MOST_TIMES_TILES)


def measure(folder: Path, flags: argparse.Namespace) -> Iterator[Target]:
    print("Instructions an agent-tick on the level, and for as many agents on tiles.", flush=True)
    (folder / "extruded.obj").write_text(extruded(tile_map(flags.agents)))
    yield compare(folder, folder / "extruded.obj", 1, flags.agents, flags.ticks)
    for name, scale in PUBLIC_LEVELS.items() if flags.levels else ():
        level = Path(shutil.copy(flags.levels / name, folder / name))
        facts = json.loads(subprocess.check_output([HEARSAY, "check", level, "--scale", str(scale), "--json"]))
        yield compare(folder, level, scale, round(facts["largest_piece_m2"] / meadow.AREA_PER_AGENT_M2), flags.ticks)


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench levels", description=__doc__)
    parser.add_argument("--agents", type=positive, default=500, help="on the meadow's own map, extruded")
    parser.add_argument("--ticks", type=positive, default=200)
    parser.add_argument("--levels", type=Path, metavar="DIR", help=f"a folder with {' and '.join(PUBLIC_LEVELS)}")
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        return report(measure(Path(folder), flags))


if __name__ == "__main__":
    sys.exit(main())
