"""Times each feature of the world format with N agents and with 10 N, at the same density.

Its figure is how much an agent's cost grows, divided by how much it grows in a control world without the feature.
"""

import argparse
import random
import statistics
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Iterator

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "system"))
from features import read_table, side_of, write_feature  # noqa: E402
from interleave import Contender, interleave_runs  # noqa: E402
from served import Server  # noqa: E402
from stock_client import StockClient  # noqa: E402
from targets import Target, hearsay_command, positive, report  # noqa: E402

MOST_GROWTH = 1.3
DOUBTFUL_GROWTH = (1.15, 2)  # A figure between these is the median of three.
TURN_S = 0.05

Costs = tuple[float, float]  # Nanoseconds an agent-tick, at N and at 10 N.


class Timer:
    def __init__(self, folder: Path, flags: argparse.Namespace) -> None:
        self.folder, self.flags = folder, flags
        self.sizes = (flags.agents, 10 * flags.agents)

    def worlds(self, name: str) -> list[Path]:
        return [write_feature(self.folder, name, agents, self.flags.seed) for agents in self.sizes]

    def run(self, name: str) -> Costs:
        small, large = (Contender(hearsay_command(world, self.flags.ticks), turn_s=turn_s)
                        for world, turn_s in zip(self.worlds(name), (TURN_S / 2, 2 * TURN_S)))
        interleave_runs([small, large])
        return self.costs(small.mean("cpu_seconds"), large.mean("cpu_seconds"))

    def serve(self, name: str, puppets_per_agent: float) -> Costs:
        rng = random.Random(self.flags.seed)
        with ExitStack() as stack:
            servers = [stack.enter_context(Server(world, "--threads", 1)) for world in self.worlds(name)]
            hosts = [stack.enter_context(StockClient(server.listen, "host")) for server in servers]
            for host, agents in zip(hosts, self.sizes):
                for _ in range(round(agents * puppets_per_agent)):
                    at = {axis: rng.uniform(1, side_of(agents) - 1) for axis in "xy"}
                    host.ask(spawn={"kind": "folk", "at": at, "puppet": True})
                host.call(pause={"paused": True})
            before = [ticking_seconds(server) for server in servers]
            for host in hosts:
                host.ask(step={"ticks": self.flags.ticks})
            for host in hosts:
                host.next("response")
            return self.costs(*(ticking_seconds(server) - spent for server, spent in zip(servers, before)))

    def costs(self, small_s: float, large_s: float) -> Costs:
        return 1e9 * small_s / self.sizes[0] / self.flags.ticks, 1e9 * large_s / self.sizes[1] / self.flags.ticks


def ticking_seconds(server: Server) -> float:
    return sum(spent for name, spent in server.metrics().items() if name.startswith("phase_seconds"))


def growth(costs: Costs) -> float:
    return costs[1] / costs[0]


def median(samples: list[Costs]) -> Costs:
    return sorted(samples, key=growth)[len(samples) // 2]


def measure(timer: Timer, names: list[str]) -> Iterator[Target]:
    table = read_table()
    controls = [timer.run("control") for _ in range(5)]
    small, large = median(controls)
    print(f"Nanoseconds an agent-tick with {timer.sizes[0]:,} and {timer.sizes[1]:,} agents. "
          f"The control takes {small:.0f} and {large:.0f}.", flush=True)
    for name in names:
        if "puppets" in table[name]:
            control, costs = growth(timer.serve("control", 0)), timer.serve(name, table[name]["puppets"])
        else:
            control, costs = statistics.median(map(growth, controls)), timer.run(name)
            if DOUBTFUL_GROWTH[0] < growth(costs) / control < DOUBTFUL_GROWTH[1]:
                costs = median([costs, timer.run(name), timer.run(name)])
        yield Target(f"{name:36}{costs[0]:10,.0f}{costs[1]:10,.0f}", growth(costs) / control, "<=", MOST_GROWTH)


def main() -> int:
    names = [name for name in read_table() if name != "control"]
    parser = argparse.ArgumentParser(prog="./dev bench features", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=names, default=names, metavar="NAME", help="of features.yaml")
    parser.add_argument("--agents", type=positive, default=1000, help="N")
    parser.add_argument("--ticks", type=positive, default=100)
    parser.add_argument("--seed", type=int, default=1)
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        return report(measure(Timer(Path(folder), flags), flags.only))


if __name__ == "__main__":
    sys.exit(main())
