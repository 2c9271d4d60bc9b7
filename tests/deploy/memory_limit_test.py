"""The default of --max-mind-bytes, under a control group's files that the test writes."""

import json
import subprocess

import images
from program import HEARSAY, ProgramTest, environment

MIND_BYTES = 10 * 64 + 10 * 40
WORLD = """format: 1
map: {size: [40, 40]}
behaviors: {flit: {about: {do: wander}}}
kinds:
  moth: {speed: 1, behavior: flit, memory: {associations: 10, sightings: 10}}
  nest: {every: {time: 0.05s, effects: ["spawn(moth)"]}}
spawn: [%s]
"""


class MemoryLimit(ProgramTest):
    def setUp(self):
        super().setUp()
        images.require_bubblewrap()

    def world(self, spawn):
        self.write("world.yaml", WORLD % spawn)

    def with_room_for(self, minds, *arguments, status=0):
        self.write("cgroup/memory.max", f"{3 * minds * MIND_BYTES}\n")
        self.write("cgroup/memory/memory.limit_in_bytes", f"{3 * minds * MIND_BYTES}\n")
        result = subprocess.run(["bwrap", "--unshare-user", "--dev-bind", "/", "/", "--bind", self.folder / "cgroup",
                                 "/sys/fs/cgroup", HEARSAY, *map(str, arguments)],
                                cwd=self.folder, env=environment(), capture_output=True, text=True, timeout=300)
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result

    def moths_after(self, ticks, room):
        result = self.with_room_for(room, "run", "world.yaml", "--data", "data", "--ticks", ticks, "--json")
        return json.loads(result.stdout)["population"]["moth"]

    def test_a_new_world_that_is_too_large_is_refused_unless_the_flag_allows_it(self):
        self.world("{kind: moth, count: 11}")
        run = ["run", "world.yaml", "--ticks", 1, "--data", "data"]
        self.assertIn("--max-mind-bytes", self.with_room_for(10, *run, status=1).stderr)
        self.with_room_for(10, *run, "--max-mind-bytes", 11 * MIND_BYTES)

    def test_a_saved_world_follows_the_limit_unless_it_is_over_it_and_replays_under_any(self):
        self.world("{kind: nest}")
        self.assertEqual(self.moths_after(6, room=1000), 5)
        self.assertEqual(self.moths_after(40, room=10), 10)
        self.assertEqual(self.moths_after(5, room=20), 15)
        self.assertEqual(self.moths_after(40, room=10), 20)
        for room in (1, 1000):
            self.with_room_for(room, "replay", "data")

    def test_saved_spawns_that_are_over_the_limit_still_open_but_new_ones_are_refused(self):
        self.world("{kind: moth, count: 20}")
        self.moths_after(1, room=30)
        self.assertEqual(self.moths_after(1, room=10), 20)
        self.with_room_for(10, "replay", "data", "--rules", "world.yaml")
        self.world("{kind: moth, count: 31}")
        refused = self.with_room_for(10, "run", "world.yaml", "--data", "data", "--ticks", 1, status=1)
        self.assertRegex(refused.stderr, r"world.yaml:7:.*--max-mind-bytes")
