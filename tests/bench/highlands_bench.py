"""Bakes the example `highlands` at the size of a continent, and serves it to bots that gather at its towns."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Iterator

from served_load import add_load_flags, serve_to_bots
from targets import HEARSAY, Target, positive, report

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts"))
from make_highlands import Land, write_highlands  # noqa: E402

MOST_GB = 8


def measure(folder: Path, flags: argparse.Namespace) -> Iterator[Target]:
    land = Land(flags.side, flags.seed)
    world = write_highlands(folder, land, flags.agents)
    # A test server is started without the HEARSAY_ variables, and must find the same cache.
    os.environ.pop("HEARSAY_CACHE", None)
    os.environ["XDG_CACHE_HOME"] = str(folder / "cache")
    started = time.monotonic()
    baked = json.loads(subprocess.check_output([HEARSAY, "bake", world, "--threads", "2", "--json"]))
    print(f"Baked {baked['baked']:,} tiles in {time.monotonic() - started:.1f} s, "
          f"into {Path(baked['file']).stat().st_size / 1e6:.0f} MB", flush=True)

    far = land.side_m - 5
    trip = subprocess.run([HEARSAY, "path", world, "--from", "5,5", "--to", f"{far},{far}", "--json"],
                          stdout=subprocess.PIPE)
    length_m = json.loads(trip.stdout)["length"] or float("inf")
    yield Target("Corner to corner, against the straight line", length_m / (far - 5) / 2 ** 0.5, "<=", 1.15)
    yield from serve_to_bots(world, flags, [(x, y) for x in land.crossroads for y in land.crossroads], MOST_GB)


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench highlands", description=__doc__)
    add_load_flags(parser, agents=200_000, bots=500)
    parser.add_argument("--side", type=positive, default=8000, help="in metres")
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        return report(measure(Path(folder), flags))


if __name__ == "__main__":
    sys.exit(main())
