"""`hearsay train` takes a world from having no nets to running, and the arena's nets are as good as the manual says."""

import re
from xml.etree import ElementTree

from program import ProgramTest

BRIEFLY = ("--steps", 60, "--generations", 1, "--episode", "5s")


class Train(ProgramTest):
    def arena_without_nets(self):
        self.hearsay("new", "pit", "--example", "arena")
        for net in self.folder.glob("pit/*.net"):
            net.unlink()

    def test_two_kinds_that_need_each_other_are_trained_from_nothing(self):
        self.arena_without_nets()
        self.assertIn("--kind prey --out pit/prey.net", self.hearsay("check", "pit", status=1).stderr)
        first = self.hearsay("train", "pit", "--kind", "wolf", "--out", "pit/wolf.net", *BRIEFLY)
        self.assertIn("For now 'prey' steers by the three skills", first.stderr)
        second = self.hearsay("train", "pit", "--kind", "prey", "--out", "pit/prey.net", *BRIEFLY)
        self.assertNotIn("For now", second.stderr)
        self.assertIn("generation 1 of 1", second.stderr)
        self.hearsay("check", "pit", "--strict")
        self.assertGreater(self.json("run", "pit", "--ticks", 400)["actions"]["nibble"], 0)
        picture = ElementTree.parse(self.folder / "pit/prey.svg")
        self.assertGreater(len(picture.findall("{*}polyline")), 20)

    def test_mistakes_are_refused_before_any_training(self):
        for arguments, status, message in [(("--kind", "prey"), 2, "--out FILE"),
                                           (("--kind", "pray", "--evaluate"), 1, "did you mean 'prey'"),
                                           (("--kind", "prey", "--out", "no/prey.net"), 1, "cannot write"),
                                           (("--kind", "prey", "--out", "."), 1, "not an ordinary file"),
                                           (("--kind", "prey", "--out", "a.svg"), 2, "different files"),
                                           (("--kind", "prey", "--out", "a.net", "--episode", 0), 2, "--episode")]:
            errors = self.hearsay("train", "arena", *arguments, status=status).stderr
            self.assertIn(message, errors)
            self.assertNotIn("Learning", errors)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_each_skill_of_the_arenas_prey_earns_its_place(self):
        table = self.hearsay("train", "arena", "--kind", "prey", "--evaluate", "--generations", 0, "--trials", 8,
                             "--trial-length", "1min").stdout
        for row, least in [("Meals: ", 3), ("Collisions: ", 70), ("Life: ", 1.5), ("less seek", 0), ("less avoid", 0),
                           ("less flee", 0)]:
            self.assertGreater(float(re.search(row + r"[^|]*\| (\S+)", table)[1]), least, table)

    def test_a_day_in_the_arena_is_healthy(self):
        self.hearsay("check", "arena", "--strict")
        report = self.json("run", "arena", "--ticks", 8 * 60 * 20, "--threads", 1)
        self.assertLess(sum(report["problems"].values()), report["thinks"] / 1000, report["problem_sites"])
        self.assertGreater(report["actions"]["nibble"], 2000)
        self.assertGreater(report["actions"]["catch"], 10)
