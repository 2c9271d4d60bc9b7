"""Serves a world to bots on two threads, and measures its ticks and memory."""

import argparse
import json
import re
import statistics
import sys
import time
from pathlib import Path
from typing import Iterable, Iterator

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "system"))
from served import Server, wait_for  # noqa: E402
from stock_client import StockClient  # noqa: E402
from targets import TICK_RATE, Target, positive  # noqa: E402


def peak_gb(server: Server) -> float:
    kilobytes = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[0]
    return int(kilobytes) * 1024 / 1e9


def serve_to_bots(world: Path, flags: argparse.Namespace, gatherings: Iterable[tuple[float, float]],
                  most_gb: float) -> Iterator[Target]:
    places = [word for x, y in gatherings for word in ("--gather", f"{x},{y}")]
    started = time.monotonic()
    with (Server(world, "--threads", 2) as server,
          StockClient(server.listen, "spectator", map_pieces=True) as spectator):
        print(f"{flags.agents:,} agents loaded in {time.monotonic() - started:.1f} s", flush=True)
        bots = server.start_bots("--count", flags.bots, "--duration", flags.warm_up + flags.seconds + 2,
                                 "--seed", flags.seed, *places)
        wait_for(lambda: spectator.call(get_status={}).status.players == flags.bots, "the bots to log in")
        time.sleep(flags.warm_up)
        first = status = spectator.call(get_status={}).status
        started, tick_ms = time.monotonic(), {}
        while time.monotonic() - started < flags.seconds:
            time.sleep(1)
            status = spectator.call(get_status={}).status
            tick_ms |= dict(enumerate(status.tick_ms, status.tick - len(status.tick_ms)))
        rate = (status.tick - first.tick) / (time.monotonic() - started)
        played = json.loads(bots.communicate()[0])
        memory_gb = peak_gb(server)
    times = sorted(ms for tick, ms in tick_ms.items() if tick >= first.tick)
    print(f"Ticks in ms: median {statistics.median(times):.1f}, p99 {times[len(times) * 99 // 100]:.1f}, "
          f"longest {times[-1]:.1f}; {status.ticks_skipped - first.ticks_skipped} skipped")
    print("Phases in ms: " + ", ".join(f"{phase.name} {phase.value:.1f}" for phase in status.phases_ms))
    print(f"{status.agents:,} agents at the end; {played['visible_mean']:.0f} entities in a bot's view")
    yield Target("Ticks a second", rate, ">=", 0.99 * TICK_RATE)
    yield Target("The most memory that the server held, in GB", memory_gb, "<=", most_gb)
    faults = flags.bots - played["connected"] + played["dropped"] + played["mismatches"]
    yield Target("Bots refused or dropped, and views that differed", faults, "<=", 0)


def add_load_flags(parser: argparse.ArgumentParser, agents: int, bots: int) -> None:
    parser.add_argument("--agents", type=positive, default=agents)
    parser.add_argument("--bots", type=positive, default=bots)
    parser.add_argument("--warm-up", type=positive, default=20, metavar="SECONDS", help="once the bots are in")
    parser.add_argument("--seconds", type=positive, default=60, help="that are measured")
    parser.add_argument("--seed", type=int, default=1)
