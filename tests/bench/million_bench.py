"""Serves a realm of a million agents with `detail`, on two threads, to bots that gather at settlements."""

import argparse
import sys
import tempfile
from pathlib import Path

from realm import gatherings, write_realm
from served_load import add_load_flags, serve_to_bots
from targets import positive, report

MOST_GB = 8


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench million", description=__doc__)
    add_load_flags(parser, agents=1_000_000, bots=300)
    parser.add_argument("--gatherings", type=positive, default=30)
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        world = write_realm(Path(folder), flags.agents, flags.seed, detail=True)
        return report(serve_to_bots(world, flags, gatherings(world, flags.gatherings), MOST_GB))


if __name__ == "__main__":
    sys.exit(main())
