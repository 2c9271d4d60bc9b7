"""What the scenarios in tests/scenarios/game cannot show of the program: warnings, `why` and reloads."""

from served import wait_for
from serving_test import ServedTest

HALL = """\
format: 1
map: {rows: "..#...\\n......\\n..#..."}
stats: {open: {}, load: {}}
behaviors: {errand: {go: {do: move, to: 'point(5.5, 1.5)'}}}
kinds:
  door: {stats: {open: 0}, blocks: not me.open, use_time: 60min, on_use: [target.open = 1]}
  maid: {speed: 3, stats: {load: 0}, behavior: errand}
spawn: [{kind: door, at: [2.5, 1.5]}, {kind: maid, name: ann, at: [0.5, 1.5]}]
"""


class GameRules(ServedTest):
    def warnings_of(self, sections):
        world = self.write("w.yaml", "format: 1\nmap: {size: [9, 9]}\n" + sections)
        return [each["message"] for each in self.json("check", world)["diagnostics"]]

    def test_a_pace_that_only_a_secondary_reaches_is_warned_of(self):
        world = "behaviors: {b: {o: {do: idle, pace: 0.5}}}\nkinds:\n  k: {speed: 1, secondary: b}\n"
        self.assertEqual(self.warnings_of(world), ["the 'pace' of 'o' has no effect under a 'secondary'"])
        self.assertEqual(self.warnings_of(world + "  j: {speed: 1, behavior: b}\n"), [])

    def test_a_bound_that_a_lacking_stat_makes_0_is_warned_of(self):
        warning = ["'k' lacks the stat 'most', so its 'life' is bounded by 0"]
        for bound, expected in {"me.most": warning, "me.level * me.most / 2": warning, "100 + me.most": [],
                                "me.most + 2 * me.level": [], "me.most / me.most": []}.items():
            with self.subTest(bound):
                self.assertEqual(self.warnings_of(f"stats: {{life: {{max: {bound}}}, most: , level: }}\n"
                                                  "kinds: {k: {stats: {life: 5, level: 1}}}"), expected)

    def test_why_shows_the_speed_that_counts(self):
        for speed, line in {"1 / me.load": "speed: 10000, from `1 / me.load` (me.load = 0), in place of infinity\n",
                            "me.load - 2": "speed: 0, from `me.load - 2` (me.load = 0), in place of -2\n",
                            "me.load + 2": "speed: 2, from `me.load + 2` (me.load = 0)\n"}.items():
            world = self.write("w.yaml", HALL.replace("speed: 3", f"speed: {speed}"))
            self.assertIn(line, self.hearsay("why", "ann", "--world", world, "--at", "1s").stdout)

    def test_a_reload_shortens_a_wait_at_a_door(self):
        server = self.serve(world=HALL)

        def is_waiting():
            return "in its way" in self.hearsay("why", "ann", "--connect", server.listen).stdout

        wait_for(is_waiting, "the maid to reach the door")
        self.write("farm.yaml", HALL.replace("60min", "100ms"))
        self.hearsay("reload", "--connect", server.listen)
        wait_for(lambda: not is_waiting(), "the door to open")
