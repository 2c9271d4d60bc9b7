"""The example worlds are clean, stay healthy for a whole day, and tell their stories."""

import json
import subprocess

from program import HEARSAY, ROOT, ProgramTest, environment, public_data

DAY_TICKS = 12 * 60 * 20


class Examples(ProgramTest):
    def healthy_day(self, world):
        self.hearsay("check", world, "--strict")
        report = self.json("run", world, "--ticks", DAY_TICKS, "--threads", 1)
        self.assertLess(sum(report["problems"].values()), report["thinks"] / 1000, report["problem_sites"])
        return report

    def test_the_world_that_new_writes_has_a_healthy_day(self):
        self.hearsay("new", "yard")
        self.assertGreater(self.healthy_day("yard")["actions"]["pounce"], 0)

    def test_in_a_day_in_the_wilds_animals_are_born_eaten_and_starve_and_every_species_holds_up(self):
        """The short form of `./dev bench ecosystem`. The wilds' day is twice as long, with half the ticks a second."""
        self.assertEqual(self.json("check", "wilds")["agents"], 2000)
        report = self.healthy_day("wilds")
        for species, least in [("clover", 10), ("bramble", 1), ("rabbit", 700), ("deer", 200), ("stag", 15),
                               ("wolf", 35), ("nine_tails", 10)]:
            self.assertGreaterEqual(report["population_range"][species]["lowest"], least, species)
        self.assertEqual(set(report["emitted"]["birth"]), {"rabbit", "deer", "wolf", "nine_tails"})
        for event in ("birth", "killed", "starved", "died_old"):
            self.assertGreater(report["emitted"][event]["rabbit"], 10, event)
        self.assertGreater(report["actions"]["eat"], 100)

    def test_in_the_camp_the_raiders_reach_the_boss_and_both_sides_die(self):
        report = self.healthy_day("camp")
        for action in ("shout", "reset", "bolt", "fireball", "envenom", "use", "loose_hounds", "enrage"):
            self.assertGreater(report["actions"].get(action, 0), 0, action)
        self.assertLessEqual({"knight", "mage", "warlord"}, set(report["emitted"]["kill"]))

    def test_the_scenarios_of_the_camp_the_village_and_the_wilds_hold_on_other_seeds(self):
        # The two that run a whole example are left out: the story has its own test, and the valley is slow.
        scenarios = [file for name in ("camp", "village", "wilds")
                     for file in (ROOT / "server/examples" / name / "scenarios").glob("*.yaml")
                     if file.stem not in ("story", "first_morning")]
        for seed in range(2, 7):
            self.hearsay("test", *scenarios, "--seed", seed, "--threads", 1)

    def test_the_inquest_is_healthy_and_ends_both_ways_on_twenty_seeds(self):
        self.assertGreater(self.healthy_day("inquest")["actions"]["arrest"], 0)
        for seed in range(1, 21):
            self.hearsay("test", ROOT / "server/examples/inquest/scenarios", "--seed", seed, "--threads", 1)

    def test_in_a_day_in_the_village_people_work_and_thieves_are_caught(self):
        actions = self.healthy_day("village")["actions"]
        for action in ("drink", "buy", "reap", "steal", "tell", "arrest", "pardon", "use", "good_morning",
                       "good_evening"):
            self.assertGreater(actions.get(action, 0), 0, action)

    def test_every_theft_in_plain_sight_is_punished_while_the_village_deals_with_another(self):
        self.hearsay("new", "town", "--example", "village")
        times = range(25, 81, 5)
        in_the_square = [(time, stall) for time in times for stall in ([33, 20], [47, 20], [33, 30])]
        before_the_baker = [(time, [16.5, 15]) for time in times if time >= 50]  # She is out until then.
        thefts = [self.write(f"town/theft_at_{time}s_{x}_{y}.yaml", json.dumps({
            "format": 1,
            "include": ["village.yaml"],
            "spawn": [{"kind": "stall", "name": "fruit", "at": [x, y]},
                      {"kind": "traveller", "name": "culprit", "at": [x + 1, y]}],
            "script": [{"at": time, "as": "culprit", "do": "steal", "target": "fruit"}],
            "expect": [{"by": time + 90, "that": "culprit.sentence > 0"}],
        })) for time, (x, y) in in_the_square + before_the_baker]
        self.assertIn("43 passed", self.hearsay("test", *thefts, "--threads", 1).stdout)

    def test_an_alarm_that_an_older_village_saved_starts_no_search(self):
        self.hearsay("new", "town", "--example", "village")
        self.write("town/after.yaml", json.dumps({
            "format": 1,
            "include": ["village.yaml"],
            "script": [{"at": 0, "effects": ["remember(bram, alarm, bram)"]}],  # As his own whistle left it.
            "expect": [{"during": [1, 3], "as": "bram", "that": "remembers(alarm) and doing(stand_guard)"}],
        }))
        self.assertIn("1 passed", self.hearsay("test", "town/after.yaml").stdout)

    def test_in_a_day_in_the_tavern_tasks_are_done_and_mugs_go_astray(self):
        actions = self.healthy_day("tavern")["actions"]
        for action, least in [("work", 200), ("use", 10), ("take", 4), ("drop", 4), ("mock", 1)]:
            self.assertGreaterEqual(actions.get(action, 0), least, action)

    def test_the_tavern_ends_in_the_same_state_with_any_number_of_threads(self):
        hashes = {self.json("run", "tavern", "--ticks", 3000, "--threads", threads)["state_hash"]
                  for threads in (1, 2, 8)}
        self.assertEqual(len(hashes), 1, hashes)

    def test_the_village_tells_its_story_on_at_least_18_of_20_seeds(self):
        story = [HEARSAY, "test", "village/scenarios/story.yaml", "--threads", "1", "--seed"]
        failed = [seed for seed in range(1, 21)
                  if subprocess.run([*story, str(seed)], cwd=self.folder, env=environment(),
                                    capture_output=True).returncode != 0]
        self.assertLessEqual(len(failed), 2, failed)

    def test_the_guards_chase_is_traced_back_to_the_witness(self):
        self.hearsay("new", "town", "--example", "village")
        # A failure prints the guard's explanation at the moment the chase begins, whenever that is.
        self.write("town/calm.yaml", "format: 1\ninclude: [village.yaml]\n"
                                     "expect: [{during: [0s, 2min], as: bram, that: not doing(chase)}]\n")
        self.assertRegex(self.hearsay("test", "town/calm.yaml", status=1).stdout,
                         r"(?s)> chase.*?thief.*?sly.*?told .*? by .*?who was told .*? by marta.*?who saw it")

    def test_the_rules_of_the_wilds_work_on_a_dragon_age_map(self):
        self.write("crowd.yaml", json.dumps({
            "format": 1,
            "include": [str(ROOT / "server/examples/wilds/rules.yaml")],
            "map": str(public_data("movingai/den520d.map")),
            "spawn": [{"kind": kind, "count": count, "respawn": "forever" if kind == "clover" else "30s"}
                      for kind, count in
                      [("clover", 3000), ("rabbit", 3900), ("deer", 800), ("stag", 100), ("wolf", 190),
                       ("nine_tails", 10)]],
        }))
        self.assertEqual(self.json("check", "crowd.yaml", "--strict")["agents"], 5000)
        report = self.json("run", "crowd.yaml", "--ticks", 400)
        self.assertGreater(min(report["actions"][action] for action in ("graze", "attack", "eat")), 10)
