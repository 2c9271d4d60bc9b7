"""A bad world is refused with its file and line. One that is only saved oddly loads as a clean one does."""

import re

from program import ProgramTest

WORLD = """\
format: 1
map: yard.map
stats: {life: {}}
behaviors:
  stroll:
    roam: {do: wander, if: me.life > 0}
kinds:
  walker:
    speed: 2
    stats: {life: 10}
    sight: {range: 5}
    behavior: stroll
spawn:
  - {kind: walker, at: [0.5, 0.5]}
  - {kind: walker, count: 3}
"""
MAP = "type octile\nheight 3\nwidth 4\nmap\n....\n.@@.\n....\n"

SAVED_AS = {
    "byte order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "UTF-16 from Windows": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big end first": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "no last line end": lambda text: text.rstrip("\n"),
}


class BadWorlds(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("yard.map", MAP)

    def assert_refused(self, world, place, message, *flags):
        self.write("w.yaml", world)
        for command in (["check"], ["run", "--ticks", 1]):
            errors = self.hearsay(*command, "w.yaml", *flags, status=1).stderr
            self.assertRegex(errors, rf"(?m)^{place}(:\d+)?: error: .*{re.escape(message)}")

    def test_a_mistake_is_refused_at_its_line(self):
        for right, wrong, line, message in [
            ("speed:", "sped:", 9, "did you mean 'speed'"),
            ("behavior: stroll", "behavior: strol", 12, "did you mean 'stroll'"),
            ("walker, count", "Walker, count", 15, "did you mean 'walker'"),
            ("me.life", "me.lief", 6, "did you mean 'life'"),
            ("speed: 2", "speed: [2]", 9, "number"),
            ("count: 3", "count: many", 15, "number"),
            ("    speed: 2\n", "    speed: 2\n    speed: 3\n", 10, "speed"),
            ("do: wander", "do: stroll", 6, "stroll"),
            ("speed: 2", "extends: walker", 9, "walker"),
            ("stats: {life: {}}", "include: [w.yaml]\nstats: {life: {}}", 3, "w.yaml"),
            ("[0.5, 0.5]", "[1.5, 1.5]", 14, "wall"),
            ("yard.map", "yrad.map", 2, "did you mean 'yard.map'"),
        ]:
            with self.subTest(wrong):
                self.assert_refused(WORLD.replace(right, wrong), rf"w\.yaml:{line}", message)

    def test_an_empty_or_binary_file_is_refused(self):
        self.assert_refused("", r"w\.yaml:1", "empty")
        self.assert_refused(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), r"w\.yaml:\d+", "")

    def test_a_fault_in_the_map_is_placed_in_the_map(self):
        self.write("yard.map", MAP.replace(".@@.", ".@@"))
        self.assert_refused(WORLD, r"yard\.map:6", "")

    def test_each_limit_refuses_and_names_the_flag_that_raises_it(self):
        self.write("a.yaml", "include: [b.yaml]\n")
        self.write("b.yaml", "stats: {mood: {}}\n")
        world = WORLD.replace("stats: {life: 10}", "stats: &start {life: 10}")
        world += "  - {kind: walker, stats: *start}\ninclude: [a.yaml]\n"
        for flag, value in [("--max-file-bytes", 100), ("--max-map-tiles", 11), ("--max-include-depth", 1),
                            ("--max-nesting-depth", 2), ("--max-alias-nodes", 1), ("--max-expression-length", 5),
                            ("--max-entities", 4), ("--max-mind-bytes", 1000)]:
            with self.subTest(flag):
                self.assert_refused(world, r"\w+\.(yaml|map):\d+", flag, flag, value)
                self.hearsay("check", "w.yaml", flag, 10_000_000)

    def test_a_huge_request_is_refused_by_the_default_limits(self):
        for small, huge, flag in [("yard.map", "{size: [1000000, 1000000]}", "--max-map-tiles"),
                                  ("count: 3", "count: 2000000000", "--max-entities"),
                                  ("me.life > 0", "1 + " * 5000 + "1", "--max-expression-length")]:
            with self.subTest(flag):
                self.assert_refused(WORLD.replace(small, huge), r"w\.yaml:\d+", flag)

    def test_files_saved_in_other_ways_give_the_same_world(self):
        def state(save):
            self.write("w.yaml", save(WORLD))
            self.write("yard.map", save(MAP))
            return self.json("run", "w.yaml", "--ticks", 40)["state_hash"]

        clean = state(str)
        for name, save in SAVED_AS.items():
            with self.subTest(name):
                self.assertEqual(state(save), clean)
