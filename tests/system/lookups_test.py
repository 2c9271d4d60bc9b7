"""The commands that take an id or a name, when a player has an NPC's name or its id for a name."""

from program import ProgramTest
from served import Server
from stock_client import StockClient

YARD = """format: 1
map: {size: [20, 10]}
behaviors: {watch: {stand: {do: idle}}}
kinds: {guard: {behavior: watch}, hero: {}}
spawn: [{kind: guard, name: bob, at: [2, 2]}]
players: {kind: hero, at: [8, 3]}
"""


class Namesakes(ProgramTest):
    def setUp(self):
        """The guard `bob` is entity 1. The players `bob` and `1` have logged in."""
        super().setUp()
        self.server = self.enterContext(Server(self.write("yard.yaml", YARD), "--data", "data", cwd=self.folder))
        with StockClient(self.server.listen, "host") as host:
            for name in ("bob", "1"):
                with StockClient(self.server.listen, "player", name=name) as player:
                    player.next("welcome")
            host.call(step={"ticks": 20})
            self.tick = host.call(get_status={}).status.tick

    def refusal(self, *arguments, status=1):
        return self.hearsay(*arguments, status=status).stderr

    def test_why_refuses_what_is_ambiguous_and_takes_a_choice(self):
        why = ["why", "--connect", self.server.listen]
        self.assertIn("--by spawn or --by player", self.refusal(*why, "bob"))
        self.assertIn("--by id or --by player", self.refusal(*why, "1"))
        self.assertIn("bob (guard 1)", self.hearsay(*why, "bob", "--by", "spawn").stdout)
        self.assertIn("bob (guard 1)", self.hearsay(*why, "1", "--by", "id").stdout)
        self.assertIn("expected id, spawn or player", self.refusal(*why, "bob", "--by", "npc", status=2))

    def test_why_keeps_to_the_choice_in_a_world_that_it_runs(self):
        why = ["why", "bob", "--world", "yard.yaml", "--at", "1s", "--by"]
        self.assertIn("bob (guard 1)", self.hearsay(*why, "spawn").stdout)
        self.assertIn("no entity has had", self.refusal(*why, "player"))

    def test_replay_refuses_what_is_ambiguous_and_takes_a_choice(self):
        self.assertEqual(self.server.stop(), 0)
        events, why = ["replay", "data", "--events"], ["replay", "data", "--at", self.tick, "--why"]
        for text, by, avatar in (("bob", "spawn", "bob (hero 2)"), ("1", "id", "1 (hero 3)")):
            for command in (events, why):
                self.assertIn(f"--by {by} or --by player", self.refusal(*command, text))
            self.assertIn("bob (guard 1)", self.hearsay(*why, text, "--by", by).stdout)
            self.assertIn(avatar, self.hearsay(*events, text, "--by", "player").stdout)
            self.assertNotIn("hero", self.hearsay(*events, text, "--by", by).stdout)
