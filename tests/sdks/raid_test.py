"""Forty bots fight the camp's boss to its death, while the example kill ledger is killed and started again.

To be quick, the bots are put in the cave's mouth with heavier weapons. With HEARSAY_WHOLE_RAID=1 they are left as they
are, and fight their way in from the road.
"""

import json
import os
import subprocess
import time
import unittest
from collections import Counter

from program import ROOT, ProgramTest, environment
from served import Server, wait_for
from stock_client import StockClient, wire
from truth import area

DIED = wire.ServerMessage().update.left.add(reason="DEPARTURE_REASON_DIED").reason
IS_WHOLE = os.environ.get("HEARSAY_WHOLE_RAID") == "1"


class Onlooker(StockClient):
    """Counts deaths by who leaves its view of the whole map, which owes nothing to `emit` or to notices."""

    def __init__(self, address):
        super().__init__(address, "host")
        self.deaths, self.pictures = [], 0
        self.call(watch=area(0, 0, 1000, 1000))
        while not self.view:
            self.next("update")
        self.first_tick, self.pictures = self.tick, 0

    def apply(self, update):
        self.pictures += update.fresh
        for gone in (self.view[left.handle] for left in update.left if left.reason == DIED):
            self.deaths.append((update.tick, gone.id, self.welcome.kinds[gone.kind].name))
        super().apply(update)

    def named(self, prefix):
        return [entity for entity in self.view.values() if entity.name.startswith(prefix)]

    def health_of_boss(self):
        """From 1 to 0."""
        stats = {self.welcome.stats[it.stat].name: it.value for boss in self.named("grimjaw") for it in boss.stats}
        return stats["life"] / stats["max_life"] if stats else 0

    def watch_until(self, condition, what):
        deadline = time.monotonic() + (600 if IS_WHOLE else 240)
        while not condition():
            assert time.monotonic() < deadline, f"waited in vain for {what}"
            self.next("update")


class Raid(ProgramTest):
    def start(self, process):
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def start_ledger(self):
        command = ["node", ROOT / "client-sdk/typescript/example/kill_ledger.js", self.ledger, self.url]
        return self.start(subprocess.Popen(command, env=environment(), stdout=subprocess.DEVNULL))

    def records(self):
        return [json.loads(line) for line in self.ledger.read_text().split("\n")[:-1]]

    def test_forty_bots_kill_the_boss_and_a_host_that_was_away_counts_every_kill_once(self):
        server = self.enterContext(Server("camp", "--threads", 1, "--max-idle-time", "1h"))
        onlooker = self.enterContext(Onlooker(server.listen))
        self.ledger, self.url = self.folder / self.write("kills.jsonl", ""), f"ws://{server.http}/ws"
        ledger = self.start_ledger()
        bots = self.start(server.start_bots("--count", 40, "--name", "bot", "--duration", "1h", "--fight", "mob",
                                            "--with", "attack,fireball,frost,envenom", "--rally", "66,23"))
        onlooker.watch_until(lambda: len(onlooker.named("bot-")) == 40, "the bots")
        for number, bot in enumerate([] if IS_WHOLE else onlooker.named("bot-")):
            effects = [f"teleport(me, {49 + number % 8}, {20.5 + number // 8})", "me.strength = 100"]
            onlooker.ask(apply_effects={"effects": effects, "me": bot.id})

        onlooker.watch_until(self.records, "the first kill")
        ledger.kill()
        ledger.wait()
        on_leaving = len(onlooker.deaths)
        onlooker.watch_until(lambda: onlooker.health_of_boss() < 0.5 and len(onlooker.deaths) > on_leaving + 1,
                             "kills to be missed")
        self.assertGreater(len(onlooker.deaths), len(self.records()))
        self.start_ledger()
        onlooker.watch_until(lambda: onlooker.health_of_boss() == 0, "the boss's death")
        onlooker.call(pause={"paused": True})
        onlooker.next("update")

        def counted():
            return [it for it in self.records() if it["tick"] > onlooker.first_tick]

        wait_for(lambda: len(counted()) >= len(onlooker.deaths), "the ledger to catch up")
        self.assertEqual(onlooker.pictures, 0, "the onlooker fell behind, so its count is not whole")
        self.assertEqual(Counter((it["tick"], it["victim"]["id"], it["victim"]["kind"]) for it in counted()),
                         Counter(onlooker.deaths))
        [boss] = [it for it in counted() if it["victim"]["name"] == "grimjaw"]
        self.assertIn(boss["killer"]["kind"], ("hero", "knight", "rogue", "mage"))
        self.assertTrue(any(it["killer"]["name"].startswith("bot-") for it in counted()))

        bots.terminate()
        figures = json.loads(bots.stdout.read())
        self.assertEqual([figures[name] for name in ("connected", "dropped", "mismatches")], [40, 0, 0])
        print(f"{len(counted())} kills, {figures['actions']} actions, and the boss dead at tick {boss['tick']}")


if __name__ == "__main__":
    unittest.main()
