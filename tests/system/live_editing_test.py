"""Reloading a served world: by command, by signal and by watching its files."""

import signal

from reload_storm import run_storm
from served import wait_for
from serving_test import FARM, ServedTest


def with_kind(name):
    return FARM.replace("kinds:\n", f"kinds:\n  {name}: {{}}\n")


class LiveEditing(ServedTest):
    def assert_next_welcome_has(self, client, kind):
        self.assertIn(kind, [each.name for each in client.next("welcome").kinds])
        self.assertTrue(client.next("update").fresh)

    def test_the_command_prints_the_outcome_and_a_hangup_reloads_too(self):
        server = self.serve()
        client = self.join(server)
        client.next("update")
        self.write("farm.yaml", FARM.replace("do: wander", "do: wonder"))
        self.assertRegex(self.hearsay("reload", "--connect", server.listen, status=1).stderr,
                         r"farm.yaml:7:\d+: .*'wander'")
        self.write("farm.yaml", with_kind("goat"))
        self.assertIn("goat", self.hearsay("reload", "--connect", server.listen).stdout)
        self.assert_next_welcome_has(client, "goat")
        self.write("farm.yaml", with_kind("duck"))
        server.process.send_signal(signal.SIGHUP)
        self.assert_next_welcome_has(client, "duck")

    def test_watching_follows_includes_renames_and_a_file_that_comes_late(self):
        server = self.serve("--watch")
        client = self.join(server)
        client.next("update")
        self.write("farm.yaml", FARM + "include: [more.yaml]\n")
        wait_for(lambda: "more.yaml" in server.log(), "the error")
        self.write("more.yaml", "kinds: {goat: {}}\n")
        self.assert_next_welcome_has(client, "goat")
        (self.folder / self.write("more.tmp", "kinds: {duck: {}}\n")).rename(self.folder / "more.yaml")
        self.assert_next_welcome_has(client, "duck")

    def test_watching_follows_a_table(self):
        self.write("beasts.csv", "Name;Speed\ngoat;1,5\n")
        world = FARM + "include: [{file: beasts.csv, as: kinds}]\n"
        server = self.serve("--watch")
        client = self.join(server)
        client.next("update")
        self.write("farm.yaml", world)
        self.assert_next_welcome_has(client, "goat")
        self.write("beasts.csv", "Name;Speed\ngoat;1,500\n")
        wait_for(lambda: "beasts.csv:2:6" in server.log(), "the error")
        self.write("beasts.csv", "Name;Speed\ngoat;1,5\nduck;2\n")
        self.assert_next_welcome_has(client, "duck")

    def test_many_reloads_good_and_bad_drop_nobody_and_lose_no_memory(self):
        figures = run_storm(self.folder, agents=500, bots=10, reloads=16)
        expected = {"connected": 10, "dropped": 0, "mismatches": 0, "wrong_verdicts": 0, "memories_lost": 0}
        self.assertEqual({key: figures[key] for key in expected}, expected)
        self.assertGreater(figures["memories_compared"], 16 * 500)
        self.assertGreater(figures["checks"], 0)
