"""Editing the rules of a saved world, as a designer does. Each kind of loss is in tests/store."""

import signal

from program import ProgramTest
from served import Server, wait_for
from stock_client import StockClient
from write_fixture import must

WORLD = """format: 1
map: {size: [10, 10]}
stats: {gold: {}}
kinds: {bank: {stats: {gold: 0}}}
spawn: [{kind: bank, name: vault}]
"""
MISSPELT = WORLD.replace("gold", "coins")
RENAMED = MISSPELT.replace("bank", "safe").replace("coins: {}", "coins: {was: gold}").replace(
    "safe: {", "safe: {was: bank, ")
LOSS = "would discard the stat 'gold' of 1 of bank"


def stats_in_vault(host):
    return {stat.name: stat.value for stat in must(host, find={"entity": "vault"}).found.stats}


class SavedRules(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("world.yaml", WORLD)

    def serve(self, *flags):
        return Server("world.yaml", "--data", "data", "--threads", 1, *flags, cwd=self.folder)

    def test_no_way_of_reloading_discards_a_stat(self):
        with self.serve("--watch") as server, StockClient(server.listen, "host") as host:
            must(host, apply_effects={"effects": ["me.gold = 50"], "me": 1})
            self.write("world.yaml", MISSPELT)
            wait_for(lambda: LOSS in server.log(), "the watcher's refusal")
            refusals = server.log().count(LOSS)
            server.process.send_signal(signal.SIGHUP)
            wait_for(lambda: server.log().count(LOSS) > refusals, "the refusal of SIGHUP")
            self.assertIn(LOSS, host.call(reload={}).reload.diagnostics[0].message)
            self.assertEqual(stats_in_vault(host), {"gold": 50})

            self.write("world.yaml", RENAMED)
            must(host, reload={})
            self.assertEqual(stats_in_vault(host), {"coins": 50})
        self.hearsay("replay", "data")
        with self.serve() as server, StockClient(server.listen, "host") as host:
            self.assertEqual(stats_in_vault(host), {"coins": 50})

    def test_a_replay_under_renamed_rules_takes_the_recorded_calls(self):
        with self.serve() as server, StockClient(server.listen, "host") as host:
            must(host, pause={"paused": True})
            must(host, step={"ticks": 2})
            must(host, apply_effects={"effects": ["me.gold += 5", "spawn(bank)"], "me": 1})
            must(host, spawn={"kind": "bank", "at": {"x": 3, "y": 3}, "stats": [{"name": "gold", "value": 9}]})
            must(host, step={"ticks": 2})
            self.assertEqual(server.stop(), 0)
        for rules, has_misfits in ((MISSPELT, True), (RENAMED, False)):
            report = self.hearsay("replay", "data", "--rules", self.write("edited.yaml", rules)).stdout
            self.assertEqual("no longer apply" in report, has_misfits, report)
