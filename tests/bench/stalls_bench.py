"""Serves the meadow and the realm, and times the longest tick around each kind of reload and each kind of burst."""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Callable, Iterator

import yaml

from realm import write_realm
from targets import HERE, TICK_MS, Target, positive, report

sys.path.insert(0, str(HERE.parent / "system"))
from served import Server  # noqa: E402
from stock_client import StockClient  # noqa: E402

Rules = dict[str, Any]
QUIET_TICKS = 50  # Longer than the work of a reload is spread over.


def put_first(table: Rules, name: str, value: Any) -> None:
    """So that every other row gets a new index."""
    rows = {name: value} | table
    table.clear()
    table.update(rows)


def rename(table: Rules, old: str, new: str) -> None:
    table[new] = table.pop(old) | {"was": old}


def give_to_agents(rules: Rules, stat: str) -> None:
    put_first(rules["stats"], stat, {"visible": True})
    for kind in rules["kinds"].values():
        if "behavior" in kind:
            kind["stats"] = kind.get("stats", {}) | {stat: 1}


def remove_stat(rules: Rules, stat: str) -> None:
    del rules["stats"][stat]
    for kind in rules["kinds"].values():
        kind.get("stats", {}).pop(stat, None)


def first(table: Rules) -> Any:
    return next(iter(table.values()))


EDITS: dict[str, Callable[[Rules], Any]] = {
    "option added": lambda rules: put_first(first(rules["behaviors"]), "dawdle", {"do": "idle", "weight": 0.01}),
    "number changed": lambda rules: first(rules["behaviors"])["dawdle"].update(weight=0.02),
    "option removed": lambda rules: first(rules["behaviors"]).pop("dawdle"),
    "half-life changed": lambda rules: first(rules["concepts"]).update(half_life="47s"),
    "visible stat added": lambda rules: give_to_agents(rules, "aura"),
    "visible stat removed": lambda rules: remove_stat(rules, "aura"),
    "concept added": lambda rules: put_first(rules["concepts"], "awe", {"half_life": "1s"}),
    "concept renamed": lambda rules: rename(rules["concepts"], "awe", "wonder"),
    "concept removed": lambda rules: rules["concepts"].pop("wonder"),
    "kind added": lambda rules: put_first(rules["kinds"], "ash", {}),
    "kind renamed": lambda rules: rename(rules["kinds"], "ash", "soot"),
    "kind removed": lambda rules: rules["kinds"].pop("soot"),
}


class Trial:
    """One served world, whose rules and spawns it edits."""

    def __init__(self, world: Path, host: StockClient) -> None:
        self.world, self.host = world, host
        self.rules_path = world.with_name("rules.yaml") if world.stem == "realm" else world
        self.rules: Rules = yaml.safe_load(self.rules_path.read_text())
        self.since = 0

    def wait(self, ticks: int) -> None:
        end = self.host.tick + ticks
        while self.host.tick < end:
            self.host.next("update")

    def longest_tick_ms(self, is_over: Callable[[Any], bool] = lambda _: True) -> float:
        """Since the last call, and until the status says that the burst is over."""
        longest = 0.0
        while True:
            self.wait(QUIET_TICKS)
            status = self.host.call(get_status={}).status
            longest = max(longest, *status.tick_ms[self.since - status.tick:])
            self.since = status.tick
            if is_over(status):
                return longest

    def reload(self) -> None:
        self.rules_path.write_text(yaml.dump(self.rules, sort_keys=False))
        self.host.ask(reload={})
        while not (response := self.host.next("response")).HasField("reload"):
            pass
        if not response.reload.ok or not response.reload.changes:
            sys.exit(f"the reload failed or changed nothing: {response}")

    def reloads(self) -> Iterator[tuple[str, float]]:
        for name, edit in EDITS.items():
            edit(self.rules)
            self.reload()
            yield name, self.longest_tick_ms()
        path = self.world.with_suffix(".map")
        path.write_text(re.sub(r"(\nmap\n[^.]*)\.", r"\1@", path.read_text(), count=1))
        self.reload()
        yield "map changed", self.longest_tick_ms()

    def bursts(self, parent: str, count: int) -> Iterator[tuple[str, float]]:
        def newcomers_are(wanted: int) -> Callable[[Any], bool]:
            return lambda status: sum(row.count for row in status.population if row.name == "newcomer") == wanted

        self.rules["kinds"]["newcomer"] = {"extends": parent}
        spawns = self.rules.setdefault("spawn", [])
        spawns.append({"kind": "newcomer", "count": count})
        self.reload()
        yield "count raised", self.longest_tick_ms(newcomers_are(count))
        self.rules["kinds"]["newcomer"]["lifetime"] = "1s"
        self.reload()
        yield "lifetimes over together", self.longest_tick_ms(newcomers_are(0))

        del self.rules["kinds"]["newcomer"]["lifetime"]
        self.reload()
        rows = self.world.with_suffix(".map").read_text().split()[7:]
        floor = [(x, y) for y in range(0, len(rows), 4) for x in range(0, len(rows[y]), 4) if rows[y][x] == "."]
        self.longest_tick_ms()
        for number in range(count):
            x, y = floor[number * len(floor) // count]
            self.host.ask(spawn={"kind": "newcomer", "at": {"x": x + 0.5, "y": y + 0.5}})
        yield "Spawn calls", self.longest_tick_ms(newcomers_are(count))


def measure(world: Path, parent: str, options: argparse.Namespace) -> Iterator[Target]:
    flags = ["--data", world.with_name("data"), "--allow-drop"] if options.data else []
    with Server(world, "--threads", options.threads, "--max-idle-time", "1h", *flags) as server:
        with StockClient(server.listen, "host") as host:
            host.next("update")
            trial = Trial(world, host)
            trial.wait(QUIET_TICKS)
            trial.since = host.tick
            alone = [("left alone", trial.longest_tick_ms())]
            for steps in (alone, trial.reloads(), trial.bursts(parent, options.agents)):
                for name, longest in steps:
                    yield Target(f"{world.stem}, ms in the longest tick: {name}", longest, "<=", 2 * TICK_MS)


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench stalls", description=__doc__)
    parser.add_argument("--agents", type=positive, default=100_000, help="and as many spawn in each burst")
    parser.add_argument("--seed", type=positive, default=1, help="of the realm")
    parser.add_argument("--threads", type=positive, default=2)
    parser.add_argument("--only", choices=["meadow", "realm"])
    parser.add_argument("--data", action="store_true", help="save the world while it runs")
    options = parser.parse_args()
    missed = 0
    if options.only != "realm":
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run([sys.executable, HERE / "meadow.py", str(options.agents), folder], check=True)
            missed |= report(measure(Path(folder) / "meadow.yaml", "grazer", options))
    if options.only != "meadow":
        with tempfile.TemporaryDirectory() as folder:
            missed |= report(measure(write_realm(Path(folder), options.agents, options.seed), "villager", options))
    return missed


if __name__ == "__main__":
    sys.exit(main())
