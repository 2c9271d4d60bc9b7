"""The worlds that the benchmarks generate are what they claim to be."""

import json
import re
import sys
from collections import Counter

from program import ROOT, ProgramTest

sys.path.insert(0, str(ROOT / "tests/bench"))
import features  # noqa: E402
import realm  # noqa: E402
from example import read_example  # noqa: E402


def sites_of(world):
    return json.loads(world.with_name("sites.json").read_text())


class Realm(ProgramTest):
    def test_it_loads_with_no_warning_and_has_the_agents_asked_for_in_their_shares(self):
        for agents, seed in ((500, 1), (500, 2), (2000, 3), (10_000, 4)):
            with self.subTest(agents=agents, seed=seed):
                world = realm.write_realm(self.folder, agents, seed)
                self.assertEqual(self.json("check", world, "--strict")["agents"], agents)
                percents = Counter()
                for site in sites_of(world):
                    percents[site["example"]] += site["agents"]
                self.assertEqual({name: 100 * count / agents for name, count in percents.items()},
                                 {"village": 40, "camp": 25, "tavern": 10, "wilds": 25})

    def test_each_example_can_be_laid_out_alone(self):
        for name in realm.SHARES:
            with self.subTest(name):
                world = realm.write_realm(self.folder, 700, only=name)
                self.assertEqual(self.json("check", world, "--strict")["agents"], 700)
                self.assertEqual({site["example"] for site in sites_of(world)}, {name})

    def test_the_seed_decides_the_files(self):
        def files(name, seed):
            realm.write_realm(self.folder / name, 1000, seed)
            return {file.name: file.read_bytes() for file in (self.folder / name).iterdir()}

        first = files("first", 1)
        self.assertEqual(files("again", 1), first)
        self.assertNotEqual(files("other", 2)["realm.map"], first["realm.map"])

    def test_copies_vary_in_size_and_have_empty_land_between_them(self):
        sites = sites_of(realm.write_realm(self.folder, 10_000))
        for name in realm.SHARES:
            sizes = [site["agents"] for site in sites if site["example"] == name]
            self.assertGreater(max(sizes), 1.1 * min(sizes), name)
        areas = [site["area"] for site in sites]
        self.assertGreaterEqual(min(max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3])
                                    for index, a in enumerate(areas) for b in areas[:index]), 24)

    def test_the_taverns_tiled_map_is_read_as_the_program_reads_it(self):
        tavern = read_example("tavern")
        self.write("rows.yaml", json.dumps(tavern.world | tavern.rules | {"include": [], "map": {"rows": "\n".join(
            tavern.rows)}}))
        copied, original = (self.json("run", world, "--ticks", 600) for world in ("rows.yaml", "tavern"))
        self.assertEqual(copied["population"], original["population"])
        self.assertEqual(copied["actions"], original["actions"])

    def test_every_part_lives_as_its_example_does(self):
        """Those who strayed to a neighbour's well or tables would do less."""
        world = realm.write_realm(self.folder, 1500)
        run = self.json("run", world, "--ticks", 2400)
        for problem in ("broken_chain", "effects_cut_short", "not_a_number", "unreachable_task"):
            self.assertEqual(run["problems"][problem], 0, problem)
        self.assertLessEqual({"kill", "loot", "killed", "birth"}, run["emitted"].keys())
        for example, kinds_by_action in {
            "village": {"buy": "villager", "reap": "farmer", "steal": "baker", "arrest": "baker", "gasp": "villager"},
            "tavern": {"work": "table", "take": "raccoon"},
            "camp": {"shout": "campfire", "taunt": "knight"},
            "wilds": {"graze": "rabbit", "eat": "wolf"},
        }.items():
            alone = self.json("run", example, "--ticks", 1200 if example == "wilds" else 2400)  # It ticks at 10 Hz.
            for action, kind in kinds_by_action.items():
                with self.subTest(action):
                    here, there = (it["actions"][action] / it["population_range"][kind]["highest"]
                                   for it in (run, alone))
                    self.assertTrue(there / 2 < here < 2 * there, f"{here} for each {kind}, against {there}")


class Features(ProgramTest):
    def test_each_loads_with_no_warning(self):
        for name in features.read_table():
            with self.subTest(name):
                self.hearsay("check", features.write_feature(self.folder, name, 50), "--strict")

    def test_every_key_function_and_effect_of_the_rules_is_timed(self):
        """A new one needs an entry in tests/bench/features.yaml, unless it can cost nothing as a world runs."""
        free = {"was", "client", "score", "belief_error", "emitted", "slope", "shift_x", "shift_y"}
        schema = json.loads((ROOT / "schema/world.schema.json").read_text())["definitions"]
        sections = ("stat", "concept", "action", "effect_group", "consideration", "curve", "option", "kind", "sight",
                    "memory", "criterion", "synthesis_rule", "spot", "task")
        keys = {key for section in sections for key in schema[section]["properties"]}
        tables = re.findall(r"^\| `.*?\|", (ROOT / "docs/expressions.md").read_text(), re.MULTILINE)
        calls = {name for cell in tables for name in re.findall(r"`(\w+)\(", cell)}
        table = json.dumps(features.read_table())
        self.assertEqual((keys - set(re.findall(r'"(\w+)":', table)) | calls - set(re.findall(r"(\w+)\(", table)))
                         - free, set())
