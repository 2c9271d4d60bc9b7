"""What `run --profile` promises."""

from program import ProgramTest

WORLD = """\
format: 1
map: {size: [20, 20]}
stats: {rung: {}}
actions:
  ring:
    duration: 1s
    effects:
      - 'me.rung += 1'  # ü
      - {each: monk, within: 5, effects: [other.rung += 2]}
behaviors:
  duty:
    toll: {do: ring}
kinds:
  monk: {stats: {rung: 0}, behavior: duty}
spawn: [{kind: monk, count: 2, at: [5, 5]}]
"""


class Profile(ProgramTest):
    def test_options_and_effects_are_named_with_their_lines(self):
        report = self.json("run", self.write("w.yaml", WORLD), "--ticks", 100, "--profile")
        profile = report["profile"]
        self.assertEqual([(row["kind"], row["thinks"]) for row in profile["kinds"]], [("monk", report["thinks"])])
        self.assertEqual([(row["option"], row["line"]) for row in profile["options"]], [("duty.toll", 12)])
        self.assertEqual({row["effect"]: row["line"] for row in profile["effects"]},
                         {"me.rung += 1": 8, "each: monk": 9, "other.rung += 2": 9})

    def test_profiling_an_example_changes_no_result(self):
        plain = self.json("run", "village", "--ticks", 300)
        profiled = self.json("run", "village", "--ticks", 300, "--profile")
        self.assertEqual(profiled["state_hash"], plain["state_hash"])
        self.assertNotIn("profile", plain)
        times = [row["ms"] for row in profiled["profile"]["options"]]
        self.assertEqual(times, sorted(times, reverse=True))

    def test_the_text_has_a_table_for_each(self):
        text = self.hearsay("run", self.write("w.yaml", WORLD), "--ticks", 100, "--profile").stdout
        self.assertRegex(text, r"(?s)Cost by kind.* monk\n.*Cost by option.*duty\.toll  \(w\.yaml:12\)"
                               r".*Cost by effect.*each: monk  \(w\.yaml:9\)")
