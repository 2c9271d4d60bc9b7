"""What `new`, `run`, `check` and `test` promise."""

import re
from xml.etree import ElementTree

from program import ROOT, ProgramTest
from served import Server

WALKER = """\
format: 1
map: {size: [20, 20]}
stats: {life: {}}
behaviors: {stroll: {roam: {do: wander}}}
kinds:
  walker: {speed: 2, stats: {life: 10}, behavior: stroll}
spawn:
  - {kind: walker, name: ann, at: [5, 5]}
"""
TRUE = WALKER + "expect:\n  - {at: 1s, as: ann, that: me.life == 10}\n"
FALSE = WALKER + "expect:\n  - {at: 1s, as: ann, that: me.life < 3}\n"


class Usage(ProgramTest):
    def test_the_manual_lists_every_command_and_names_only_flags_that_exist(self):
        manual = (ROOT / "docs/commands.md").read_text()
        helps = self.hearsay("--help").stdout
        commands = re.findall(r"^  (\w+) ", helps, re.MULTILINE)
        self.assertIn("run", commands)
        self.assertEqual([command for command in commands if f"| [`{command}" not in manual], [])
        helps += "".join(self.hearsay(command, "--help").stdout for command in commands)
        flag = re.compile(r"--[a-z][\w-]+")
        self.assertEqual(set(flag.findall(manual)) - set(flag.findall(helps)), set())

    def test_bad_usage_exits_2_and_says_what_is_wrong(self):
        for arguments, message in [((), "Usage"), (("rnu",), "did you mean 'run'"),
                                   (("run", "wilds"), "--ticks is required"),
                                   (("run", "wilds", "--tick", 5), "did you mean '--ticks'"),
                                   (("run", "wilds", "--ticks", "-5"), "whole number"),
                                   (("run", "wilds", "--ticks", 5, "--threads", 0), "--threads is '0'")]:
            with self.subTest(arguments):
                result = self.hearsay(*arguments, status=2)
                self.assertIn(message, result.stderr)
                self.assertEqual(result.stdout, "")

    def test_flags_come_from_the_environment_too(self):
        self.assertEqual(self.json("run", self.write("w.yaml", WALKER), HEARSAY_TICKS="7")["ticks"], 7)


class Asking(ProgramTest):
    PEN = """format: 1
map: {rows: ".#.\\n...\\n", tile_size: 2}
behaviors: {rest: {stand: {do: idle}}}
kinds: {stone: {}, hen: {behavior: rest}}
spawn: [{kind: stone, at: [1, 3]}, {kind: hen, at: [3, 3]}, {kind: hen, at: [5, 3]}]
"""

    def test_path_takes_a_world_with_its_size_of_tile(self):
        found = self.json("path", self.write("pen.yaml", self.PEN), "--from", "1,1", "--to", "5,1")
        self.assertEqual((found["points"][0], found["points"][-1]), ([1, 1], [5, 1]))
        self.assertGreater(found["points"][1][1], 2)

    def test_why_says_what_a_miss_was_and_asks_a_server_though_the_environment_names_a_world(self):
        with Server(self.write("pen.yaml", self.PEN), cwd=self.folder) as server:
            for source in (["--at", 0], ["--connect", server.listen]):
                for asked, message in [(["hen"], "try the id of one: 2, 3"), ([1], "its kind is 'stone'"),
                                       ([2, "--not", "stnd"], "did you mean 'stand'")]:
                    self.assertRegex(self.hearsay("why", *asked, *source, status=1, HEARSAY_WORLD="pen.yaml").stderr,
                                     f"^hearsay why: error: .*{message}")


class NamingAWorld(ProgramTest):
    def test_a_folder_stands_for_its_obvious_file(self):
        for files in (["only/any.yml"], ["a/world.yaml", "a/junk.yaml"], ["b/b.yaml", "b/junk.yaml"]):
            for name in files:
                self.write(name, "junk" if "junk" in name else WALKER)
            self.assertEqual(self.json("check", files[0].split("/")[0] + "/")["entities"], 1)

    def test_a_folder_with_no_obvious_file_lists_its_files(self):
        self.write("d/one.yaml", WALKER)
        self.write("d/two.yaml", WALKER)
        self.assertIn("one.yaml, two.yaml", self.hearsay("check", "d", status=1).stderr)

    def test_a_misspelt_name_gets_a_suggestion(self):
        self.write("farm.yaml", WALKER)
        for written, meant in [("vilage", "village"), ("Wilds", "wilds"), ("frm.yaml", "farm.yaml"),
                               ("farm", "farm.yaml")]:
            self.assertIn(f"did you mean '{meant}'", self.hearsay("run", written, "--ticks", 1, status=1).stderr)

    def test_only_a_folder_with_a_world_hides_an_example(self):
        self.write("wilds/notes.txt", "")
        self.assertGreater(self.json("check", "wilds")["entities"], 100)
        self.write("wilds/mine.yaml", WALKER)
        self.assertEqual(self.json("check", "wilds")["entities"], 1)


class New(ProgramTest):
    def test_what_it_writes_is_clean_and_passes_its_scenario(self):
        self.hearsay("new", "my farm")
        self.hearsay("check", "my farm", "--strict")
        self.assertEqual(self.json("test", "my farm")["passed"], 1)
        self.assertGreater(self.json("run", "my farm", "--ticks", 400)["actions"]["peck"], 0)

    def test_it_writes_nothing_when_one_file_is_in_the_way(self):
        self.write("farm/world.yaml", "mine")
        self.assertIn("world.yaml", self.hearsay("new", "farm", status=1).stderr)
        self.assertEqual([(file.name, file.read_text()) for file in (self.folder / "farm").iterdir()],
                         [("world.yaml", "mine")])

    def test_a_copy_of_an_example_runs_as_the_example_does(self):
        self.hearsay("new", "copy", "--example", "village")
        hashes = {self.json("run", world, "--ticks", 20)["state_hash"] for world in ("village", "copy")}
        self.assertEqual(len(hashes), 1)


class Run(ProgramTest):
    def test_the_serial_share_leaves_out_the_shared_work_of_loading(self):
        world = "format: 1\nmap: {size: [900, 900]}\nkinds: {owl: {sight: {range: 1}}}\n"
        report = self.json("run", self.write("w.yaml", world + "spawn: [{kind: owl, count: 5000}]"), "--ticks", 1)
        self.assertTrue(0 < report["serial_share"] <= 1, report["serial_share"])

    def test_the_report_counts_what_happened(self):
        report = self.json("run", self.write("w.yaml", WALKER), "--ticks", 40)
        self.assertEqual(list(report), [
            "ticks", "entities", "agents", "agent_ticks", "far_agents", "state_hash", "cpu_seconds", "wall_seconds",
            "tick_ms", "phases_ms", "serial_share", "routes", "routes_waiting", "thinks", "far_agent_ticks",
            "far_thinks", "updates", "sightings", "associations", "actions", "population", "population_range",
            "emitted", "problems", "problem_sites"])
        self.assertEqual(report["agent_ticks"], 40)
        self.assertEqual([report[key] for key in ("ticks", "entities", "agents", "sightings")], [40, 1, 1, 0])
        self.assertEqual(report["population"], {"walker": 1})
        self.assertAlmostEqual(report["thinks"], 10, delta=2)
        self.assertTrue(0 < report["tick_ms"]["p50"] <= report["tick_ms"]["p99"] <= report["tick_ms"]["max"])

    def test_the_report_has_the_extremes_of_each_population_and_counts_what_was_emitted(self):
        self.write("w.yaml", WALKER + """\
script:
  - {at: 1s, as: ann, effects: [spawn(walker), spawn(walker), 'emit(twins, me)', 'emit(twins, 2)']}
  - {at: 2s, as: ann, effects: [{each: walker, effects: ['emit(lost, other)', remove(other)]}]}
  - {at: 2.05s, effects: [emit(quiet)]}
""")
        report = self.json("run", "w.yaml", "--ticks", 50)
        self.assertEqual(report["population_range"], {"walker": {"lowest": 0, "highest": 3}})
        self.assertEqual(report["emitted"], {"twins": {"walker": 1, "": 1}, "lost": {"walker": 3}, "quiet": {"": 1}})
        self.assertRegex(self.hearsay("run", "w.yaml", "--ticks", 50).stdout,
                         r"(?s)0  walker \(lowest 0, highest 3\).*3  lost: walker")

    def test_no_ticks_is_a_report_of_the_start(self):
        report = self.json("run", self.write("w.yaml", WALKER), "--ticks", 0)
        self.assertEqual((report["ticks"], report["thinks"], report["tick_ms"]["max"]), (0, 0, 0))

    def test_the_seed_replaces_the_worlds_own(self):
        self.write("w.yaml", WALKER)
        self.write("seeded.yaml", WALKER + "seed: 5\n")
        plain, flagged, written = (self.json("run", *world, "--ticks", 20)["state_hash"]
                                   for world in (["w.yaml"], ["w.yaml", "--seed", 5], ["seeded.yaml"]))
        self.assertEqual(flagged, written)
        self.assertNotEqual(flagged, plain)

    def test_a_script_is_played(self):
        self.write("w.yaml", WALKER + "script:\n  - {at: 1s, effects: [remove(ann)]}\n")
        self.assertEqual([self.json("run", "w.yaml", "--ticks", ticks)["entities"] for ticks in (20, 21)], [1, 0])

    def test_a_problem_is_shown_with_its_kind_and_option(self):
        self.write("w.yaml", WALKER.replace("{do: wander}", "{do: wander, consider: [{input: (me.life - 10) / 0}]}"))
        self.assertIn("not_a_number: walker in stroll.roam", self.hearsay("run", "w.yaml", "--ticks", 40).stdout)
        self.assertGreater(self.json("run", "w.yaml", "--ticks", 40)["problems"]["not_a_number"], 0)


class Check(ProgramTest):
    def test_every_error_is_reported_at_once(self):
        self.write("w.yaml", WALKER.replace("speed", "sped").replace("do: wander", "do: wonder"))
        report = self.json("check", "w.yaml", status=1)
        self.assertEqual({found["line"] for found in report["diagnostics"] if found["severity"] == "error"}, {4, 6})

    def test_a_warning_fails_only_when_strict(self):
        self.write("w.yaml", WALKER + "concepts: {unused: {}}\n")
        self.assertRegex(self.hearsay("check", "w.yaml").stderr, r"w\.yaml:9:\d+: warning: .*unused")
        self.hearsay("check", "w.yaml", "--strict", status=1)

    def test_a_map_is_measured(self):
        self.write("m.map", "type octile\nheight 2\nwidth 3\nmap\n.@.\nW..\n")
        report = self.json("check", "m.map")
        self.assertEqual([report[key] for key in ("width", "height", "blocked", "objects")], [3, 2, 2, 0])


class Test(ProgramTest):
    def test_a_folder_is_searched_to_any_depth_and_plain_worlds_are_skipped(self):
        for name, text in [("d/a.yaml", TRUE), ("d/deep/er/b.YML", TRUE), ("d/plain.yaml", WALKER),
                           ("d/.hidden/c.yaml", FALSE)]:
            self.write(name, text)
        self.assertEqual(self.hearsay("test", "d").stdout,
                         "pass  d/a.yaml\npass  d/deep/er/b.YML\n2 passed, 0 failed\n")

    def test_a_warning_is_printed_once_and_fails_nothing(self):
        self.write("d/rules.yaml", "concepts: {unused: {}}\n")
        for name in ("d/a.yaml", "d/b.yaml"):
            self.write(name, "format: 1\ninclude: [rules.yaml]\nmap: {size: [4, 4]}\nexpect: [{at: 0s, that: true}]\n")
        result = self.hearsay("test", "d")
        self.assertEqual(result.stderr.count("d/rules.yaml:1:12: warning: nothing creates the concept 'unused'"), 1)
        self.assertEqual(result.stdout, "pass  d/a.yaml\npass  d/b.yaml\n2 passed, 0 failed\n")

    def test_a_failure_tells_of_a_scripted_action_that_failed(self):
        world = self.write("far.yaml", """format: 1
map: {size: [30, 10]}
actions: {hit: {effects: [remove(target)]}}
kinds: {boxer: {}}
spawn: [{kind: boxer, name: ann, at: [5, 5]}, {kind: boxer, name: bob, at: [16, 5]}]
script: [{at: 1s, as: ann, do: hit, target: bob}]
expect: [{at: 2s, that: not exists(bob)}]
""")
        self.assertRegex(self.hearsay("test", world, status=1).stdout, r"far.yaml:6:.*action failed.*out of range")

    def test_a_false_scenario_fails_with_its_line_its_values_and_the_agents_mind(self):
        output = self.hearsay("test", self.write("s.yaml", FALSE), status=1).stdout
        self.assertIn("s.yaml:10", output)
        self.assertRegex(output, r"me\.life\D+10")
        self.assertIn("roam", output)

    def test_a_broken_scenario_fails_and_the_rest_still_run(self):
        self.write("d/a.yaml", TRUE.replace("spawn:", "spawn: ["))
        self.write("d/b.yaml", TRUE)
        report = self.json("test", "d", status=1)
        self.assertEqual((report["passed"], report["failed"], report["failures"][0]["file"]), (1, 1, "d/a.yaml"))

    def test_finding_nothing_to_test_is_a_failure(self):
        self.write("d/plain.yaml", WALKER)
        self.assertIn("no scenario", self.hearsay("test", "d", status=1).stderr)
        self.assertIn("not a scenario", self.hearsay("test", "d/plain.yaml", status=1).stdout)
        self.assertIn("no such file", self.hearsay("test", "absent", status=1).stderr)

    def test_the_junit_report_is_xml_whatever_the_files_are_called(self):
        self.write("d/<a & \x01b>.yaml", FALSE)
        self.write("d/good.yaml", TRUE)
        self.hearsay("test", "d", "--junit", "report.xml", status=1)
        suite = ElementTree.parse(self.folder / "report.xml").find("testsuite")
        self.assertEqual((suite.get("tests"), suite.get("failures")), ("2", "1"))
        self.assertEqual(suite[0].get("name"), "d/<a & \\x01b>.yaml")
        self.assertIn("me.life < 3", suite[0].find("failure").text)

    def test_a_report_that_cannot_be_written_is_an_error(self):
        self.write("s.yaml", TRUE)
        self.assertIn("cannot write", self.hearsay("test", "s.yaml", "--junit", "absent/r.xml", status=1).stderr)
        self.hearsay("test", "--junit", "s.yaml", "s.yaml", status=2)
        self.assertEqual((self.folder / "s.yaml").read_text(), TRUE)
