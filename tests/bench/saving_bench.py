"""Runs the meadow with and without --data: the ticks compared, the store's size, and the time to recover."""

import argparse
import json
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from meadow_bench import CACHE
from targets import HEARSAY, HERE, positive

MOST_SLOWDOWN = 1.5


def run(world, ticks, threads, *flags):
    command = [HEARSAY, "run", world, "--ticks", ticks, "--threads", threads, "--json", *flags]
    started = time.monotonic()
    result = subprocess.run([str(word) for word in command], check=True, capture_output=True, text=True)
    if "differed" in result.stderr:
        sys.exit(result.stderr)
    return json.loads(result.stdout) | {"whole_seconds": time.monotonic() - started}


def query(data, sql):
    with closing(sqlite3.connect(data / "world.db")) as store, store:
        return store.execute(sql).fetchall()


def main():
    parser = argparse.ArgumentParser(prog="./dev bench saving", description=__doc__)
    parser.add_argument("--agents", type=positive, default=100_000)
    parser.add_argument("--ticks", type=positive, default=2600, help="enough for two snapshots of full memories")
    parser.add_argument("--threads", type=positive, default=2)
    parser.add_argument("--snapshot-every", default="1min", help="as for serve, whose default this is")
    options = parser.parse_args()

    folder = CACHE / str(options.agents)
    subprocess.run([sys.executable, HERE / "meadow.py", str(options.agents), folder], check=True)
    world = folder / "meadow.yaml"
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch:  # Not /tmp, which may be in memory.
        data = Path(scratch) / "data"
        plain = run(world, options.ticks, options.threads)
        saved = run(world, options.ticks, options.threads, "--data", data, "--snapshot-every", options.snapshot_every,
                    "--keep-snapshots", 1_000_000)
        store_bytes = (data / "world.db").stat().st_size
        snapshots = query(data, "SELECT tick, sum(length(data)) FROM snapshots JOIN parts ON snapshot = id "
                                "WHERE snapshots.parts NOT NULL GROUP BY id ORDER BY id")
        clean = run(world, 0, options.threads, "--data", shutil.copytree(data, Path(scratch) / "copy"))
        # Without the snapshot of its clean stop, the store is as a crash would have left it.
        query(data, f"DELETE FROM snapshots WHERE tick = {options.ticks}")
        crashed = run(world, 0, options.threads, "--data", data)

    print(f"The meadow: {options.agents:,} agents, {options.ticks:,} ticks, {options.threads} threads\n")
    print(f"{'ms a tick':12}{'without':>10}{'saving':>10}{'ratio':>8}")
    for name, without in plain["tick_ms"].items():
        print(f"{name:12}{without:10.2f}{saved['tick_ms'][name]:10.2f}{saved['tick_ms'][name] / without:8.2f}")
    newest_bytes = snapshots[-1][1]
    print(f"\nThe store: {store_bytes / 1e6:.1f} MB, with snapshots of ticks {[tick for tick, _ in snapshots]}")
    print(f"The newest: {newest_bytes / 1e6:.1f} MB, or {newest_bytes / options.agents:.0f} bytes an agent")
    print(f"Start to exit after a clean stop: {clean['whole_seconds']:.2f} s")
    print(f"After a crash, with {options.ticks - snapshots[-2][0]:,} ticks to run again and a snapshot to write: "
          f"{crashed['whole_seconds']:.2f} s")

    if len({result["state_hash"] for result in (plain, saved, clean, crashed)}) > 1:
        return "The runs ended in different states."
    if len(snapshots) < 3:
        return "No snapshot was finished while the ticks ran, so this does not count; give more --ticks."
    if saved["tick_ms"]["p99"] > MOST_SLOWDOWN * plain["tick_ms"]["p99"]:
        return f"Saving made the p99 tick more than {MOST_SLOWDOWN} times as long."
    return 0


if __name__ == "__main__":
    sys.exit(main())
