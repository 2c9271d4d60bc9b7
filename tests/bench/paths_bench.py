"""Times the worst path requests on a map of 4096 x 4096 tiles, and the Moving AI cases against an older program."""

import argparse
import json
import random
import resource
import subprocess
import sys
import tempfile
import unittest
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Iterator

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "system"))
from program import public_data  # noqa: E402
from targets import HEARSAY, TICK_MS, TICK_RATE, Target, hearsay_command, positive, report  # noqa: E402

MOST_TICK_MS = TICK_MS / 10
LEAST_SPEEDUP = 3
MOST_LENGTH = 1.05
MOVING_AI = ("arena", "den520d", "Berlin_0_256", "IceFloes")
WAIT_TICKS = 120 * TICK_RATE

Rows = list[bytearray]


@dataclass
class Request:
    map: str
    start: tuple[int, int]
    goal: tuple[int, int]
    radius: float = 0.3


def forest(side: int, rng: random.Random, tree_share: float = 0.05) -> Rows:
    letters = bytes(ord("@" if byte < 256 * tree_share else ".") for byte in range(256))
    return [bytearray(rng.randbytes(side).translate(letters)) for _ in range(side)]


def fill(rows: Rows, x0: int, y0: int, x1: int, y1: int, letter: bytes) -> None:
    for row in rows[y0:y1]:
        row[x0:x1] = letter * (x1 - x0)


def river(side: int, rng: random.Random) -> Rows:
    """A river with one bridge at its far end. One yard's only gap is for a gate, and the other's is for the thin."""
    rows, middle = forest(side, rng), side // 2
    fill(rows, side - 12, middle - 8, side, middle + 8, b".")
    fill(rows, 0, middle, side - 4, middle + 1, b"W")
    fill(rows, 30, 30, 80, 56, b".")
    for left in (40, 60):
        fill(rows, left, 40, left + 9, 49, b"@")
        fill(rows, left + 1, 41, left + 8, 48, b".")
        fill(rows, left + 4, 40, left + 5, 41, b".")
    return rows


def switchbacks(side: int, rng: random.Random) -> Rows:
    """Walls across the forest, open at alternate ends, so that one path visits the whole map."""
    rows = forest(side, rng)
    for number, y in enumerate(range(64, side - 8, 64)):
        fill(rows, 0, y, side, y + 1, b"@")
        gap = 0 if number % 2 else side - 8
        fill(rows, gap, y - 3, gap + 8, y + 4, b".")
    return rows


def thicket(side: int, rng: random.Random) -> Rows:
    """With a few more trees, nothing would be connected."""
    return forest(side, rng, 0.36)


def rings(side: int, rng: random.Random) -> Rows:
    """Square walls one inside another, open on alternate sides."""
    rows = [bytearray(b"." * side) for _ in range(side)]
    for number, near in enumerate(range(8, side // 2 - 8, 8)):
        far = side - near
        for wall in ((near, near, far, near + 1), (near, far - 1, far, far), (near, near, near + 1, far),
                     (far - 1, near, far, far)):
            fill(rows, *wall, b"@")
        gap = rng.randrange(near + 1, far - 4)
        rows[near if number % 2 else far - 1][gap:gap + 3] = b"..."
    return rows


def maze(side: int, rng: random.Random) -> Rows:
    """Corridors one tile wide, dug by a depth-first search."""
    rows = [bytearray(b"@" * side) for _ in range(side)]
    trail, wall = [(1, 1)], ord("@")
    while trail:
        x, y = trail[-1]
        ways = [(u, v) for u, v in ((x - 2, y), (x + 2, y), (x, y - 2), (x, y + 2))
                if 0 < u < side and 0 < v < side and rows[v][u] == wall]
        if ways:
            u, v = rng.choice(ways)
            rows[v][u] = rows[(y + v) // 2][(x + u) // 2] = ord(".")
            trail.append((u, v))
        else:
            trail.pop()
    return rows


def requests(side: int) -> dict[str, Request]:
    far, middle = side - 4, side // 2
    return {
        "corner to corner": Request("river", (3, 3), (3, far)),
        "across a river, by a distant bridge": Request("river", (20, middle - 4), (20, middle + 5)),
        "behind a shut gate, from beside it": Request("river", (44, 35), (44, 44)),
        "behind a shut gate, from afar": Request("river", (far, far), (44, 44)),
        "through a gap that is too narrow": Request("river", (64, 35), (64, 44), radius=0.9),
        "through every switchback": Request("switchbacks", (3, 3), (far, far)),
        "through a thicket": Request("thicket", (side // 16, side // 16), (far - side // 16, far - side // 16)),
        "to the middle of the rings": Request("rings", (3, 3), (middle, middle)),
        "through a maze": Request("maze", (3, 3), (far, far)),
    }


def write_maps(folder: Path, side: int, seed: int) -> None:
    for make in (river, switchbacks, thicket, rings, maze):
        name, rows = make.__name__, make(side, random.Random(seed))
        for request in (request for request in requests(side).values() if request.map == name):
            for x, y in (request.start, request.goal):
                fill(rows, x - 2, y - 2, x + 3, y + 3, b".")
        header = f"type octile\nheight {side}\nwidth {side}\nmap\n".encode()
        (folder / f"{name}.map").write_bytes(header + b"\n".join(rows) + b"\n")


def worst_requests(folder: Path, side: int, seed: int) -> Iterator[Target]:
    """Each world has one walker and nothing else to do, so its longest tick is the request's."""
    write_maps(folder, side, seed)
    unanswered = 0
    for name, request in requests(side).items():
        start, goal = ([x + 0.5, y + 0.5] for x, y in (request.start, request.goal))
        gate = [{"kind": "gate", "at": [44.5, 40.5]}] if request.map == "river" else []
        (folder / "world.yaml").write_text(json.dumps({
            "format": 1,
            "map": f"{request.map}.map",
            "behaviors": {"travel": {"go": {"do": "move", "to": f"point({goal[0]}, {goal[1]})", "cooldown": "1h"}}},
            "kinds": {"gate": {"blocks": True}, "walker": {"speed": 3, "radius": request.radius, "behavior": "travel"}},
            "spawn": [{"kind": "walker", "at": start}, *gate],
        }))
        run = json.loads(subprocess.check_output(hearsay_command(folder / "world.yaml", WAIT_TICKS)))
        unanswered += run["routes_waiting"]
        yield Target(f"Longest tick in ms: {name}", run["tick_ms"]["max"], "<=", MOST_TICK_MS)
    yield Target(f"Requests unanswered after {WAIT_TICKS // TICK_RATE} s", unanswered, "<=", 0)


def timed(*command: str | Path) -> tuple[float, bytes]:
    """Its CPU seconds, and its output."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.check_output(command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, output


def solve(program: str | Path, map_file: Path) -> tuple[float, list[float]]:
    """The time of the map's cases, with loading the map but not starting the program, and each path's length."""
    seconds, output = timed(program, "path", map_file, "--scen", f"{map_file}.scen", "--json")
    lengths = [json.loads(line)["length"] for line in output.splitlines()]
    return (seconds - min(timed(program, "--version")[0] for _ in range(3)),
            [float("inf") if length is None else length for length in lengths])


def moving_ai(older: Path | None, rounds: int) -> Iterator[Target]:
    try:
        maps = [public_data(f"movingai/{name}.map") for name in MOVING_AI]
    except unittest.SkipTest as reason:
        print(f"The Moving AI cases are left out: {reason}")
        return
    ours_s = older_s = longest = 0.0
    for map_file in maps:
        published = [float(line.split()[8]) for line in Path(f"{map_file}.scen").read_text().splitlines()[1:] if line]
        times = [(solve(HEARSAY, map_file), solve(older, map_file)[0] if older else 0) for _ in range(rounds)]
        lengths = times[0][0][1]
        longest = max(longest, *(ours / theirs for ours, theirs in zip(lengths, published, strict=True) if theirs))
        ours, theirs = min(run[0] for run, _ in times), min(seconds for _, seconds in times)
        against = f", against {theirs:.3f} s" if older else ""
        print(f"{map_file.stem}: {len(published):,} cases in {ours:.3f} s{against}")
        ours_s, older_s = ours_s + ours, older_s + theirs
    yield Target("Moving AI: the longest path against its published length", longest, "<=", MOST_LENGTH)
    if older:
        yield Target("Moving AI: speed against the older program", older_s / ours_s, ">=", LEAST_SPEEDUP)


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench paths", description=__doc__)
    parser.add_argument("--side", type=int, choices=range(256, 16385), default=4096, metavar="TILES")
    parser.add_argument("--older", type=Path, metavar="PROGRAM", help="an earlier `hearsay` to compare with")
    parser.add_argument("--rounds", type=positive, default=3, help="of the Moving AI cases; the quickest counts")
    parser.add_argument("--seed", type=int, default=1)
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        return report(chain(worst_requests(Path(folder), flags.side, flags.seed), moving_ai(flags.older, flags.rounds)))


if __name__ == "__main__":
    sys.exit(main())
