"""3D levels, as a user meets them."""

import json
import re
import shutil
import subprocess
import sys

import yaml

from program import ROOT, ProgramTest
from served import Server
from stock_client import StockClient

MANOR = ROOT / "server/examples/manor"
DECKS = ROOT / "tests/scenarios/storeys/decks.obj"


def level_of(rows, height):
    """The same floor plan as an OBJ file. Low tiles are holes."""
    faces = []
    for y in range(-1, len(rows) + 1):
        for x in range(-1, len(rows[0]) + 1):
            tile = rows[y][x] if 0 <= y < len(rows) and 0 <= x < len(rows[0]) else "#"
            corners = [(x, y), (x, y + 1), (x + 1, y + 1), (x + 1, y)]
            if tile == ".":
                faces.append([(a, height, b) for a, b in corners])
            elif tile == "#":
                # A shade inside the tile, so that a point on its edge is not in the wall.
                corners = [(a + (0.5 + x - a) / 500, b + (0.5 + y - b) / 500) for a, b in corners]
                faces += [[(a, height, b), (c, height, d), (c, height + 3, d), (a, height + 3, b)]
                          for (a, b), (c, d) in zip(corners, corners[1:] + corners[:1])]
    return "".join("".join(f"v {a} {b} {c}\n" for a, b, c in face) + "f -4 -3 -2 -1\n" for face in faces)


class Levels(ProgramTest):
    def hearsay(self, *arguments, **options):
        return super().hearsay(*arguments, **{"HEARSAY_CACHE": str(self.folder / "cache")} | options)

    def on_decks(self, text):
        return self.write("w.yaml", f"format: 1\nmap: {{file: {DECKS}, up: z}}\n{text}")

    def test_check_measures_and_draws_a_level_and_keeps_its_ground(self):
        report = self.json("check", DECKS, "--up", "z", "--png", "decks.png")
        self.assertEqual((report["triangles"], report["low"], report["high"]), (6, [-12, -6, 40], [12, 6, 42.5]))
        self.assertAlmostEqual(report["largest_piece_m2"], 23.2 * 11.2 + 11.2 * 11.2, delta=12)
        self.assertEqual((self.folder / "decks.png").read_bytes()[:4], b"\x89PNG")
        self.assertEqual(len(list((self.folder / "cache/levels").iterdir())), 1)
        self.assertEqual(self.json("check", DECKS, "--up", "z", "--scale", 0.5)["high"], [6, 3, 21.25])
        self.assertIn("check the map's 'up'", self.hearsay("check", DECKS, status=1).stderr)

    def test_a_path_to_the_storey_above_goes_by_the_stairs(self):
        found = self.json("path", MANOR / "manor.obj", "--from", "7,8", "--to", "7,8,3")
        self.assertEqual([found["points"][0], found["points"][-1]], [[7, 8, 0], [7, 8, 3]])
        self.assertTrue(any(x > 20 for x, _, _ in found["points"]))
        self.assertAlmostEqual(found["length"], 34, delta=3)
        self.assertIn("no floor joins", self.hearsay("path", MANOR / "manor.obj", "--from", "7,8", "--to", "7,8,3",
                                                     "--climb", 0.1).stdout)

    def test_what_cannot_work_on_a_level_is_named(self):
        for text, status, message in [
            ("kinds: {a: {}}\nspawn: [{kind: a, at: [5, 0, 47]}]", 1, r"4:\d+: error: .*at heights 40 and 42.5"),
            ("kinds: {a: {}}\nspawn: [{kind: a, at: [15, 0, 40]}]", 1, r"the nearest ground is at \[11\.\d, 0, 40\]"),
            ("kinds: {a: {}}\nspawn: [{kind: a, area: [1, 1, 50, 2, 2, 51]}]", 1, "no walkable ground"),
            ("kinds: {a: {}}\nspawn: [{kind: a, at: [-8, 0], route: [[5, 0, 47]]}]", 1, "route.*at heights"),
            ("kinds: {a: {blocks: true, size: [1, 2]}}", 1, r"'size' must be \[x, y, z\] in metres"),
            ("kinds: {a: {}}\nspawn: [{kind: a, at: [5, 0]}]", 0, "warning: .*40 and 42.5.*lowest"),
        ]:
            self.assertRegex(self.hearsay("check", self.on_decks(text), status=status).stderr, message)
        for settings, message in [(f"file: {DECKS}, tile_size: 2", "tile_size"), ("size: [9, 9], up: z", "OBJ"),
                                  ("size: [9, 9], links: []", "'links' is for a 3D level"),
                                  (f"file: {DECKS}, up: z, links: [{{from: [5, 0, 47], to: [5, 0, 40]}}]",
                                   "cannot start here: [5, 0, 47] is not on the ground, which is at heights 40 and"),
                                  (f"file: {DECKS}, up: z, links: [{{from: [5, 0, 40], to: [15, 0, 40]}}]",
                                   "cannot end here: [15, 0, 40] is not on walkable ground; the nearest ground is at"),
                                  (f"file: {DECKS}, up: z, links: [{{from: [5, 0], to: [5, 0, 40]}}]", "[x, y, z]"),
                                  (f"file: {DECKS}, walker: {{eye: 2}}", "'eye' must be")]:
            world = self.write("w.yaml", f"format: 1\nmap: {{{settings}}}")
            self.assertIn(message, self.hearsay("check", world, status=1).stderr)

    def test_the_scenarios_of_tile_maps_hold_on_the_same_floor_plan_high_in_the_air(self):
        """A place that lost its height on the way would lie far off the level."""
        lifted = 0
        for folder in ("items", "minds", "tasks", "game"):
            for scenario in sorted((ROOT / "tests/scenarios" / folder).glob("*.yaml")):
                text = scenario.read_text()
                plan = yaml.safe_load(text).get("map", {})
                has_a_cell = scenario.stem in ("out_of_reach", "steps_in_order")  # Of one tile, too small to be ground.
                if has_a_cell or "include:" in text or max(plan.get("size", [0])) > 100:
                    continue
                rows = plan["rows"].split() if "rows" in plan else ["." * plan["size"][0]] * plan["size"][1]
                name = f"{len(rows)}-{hash(tuple(rows))}.obj"
                self.write(f"lifted/{name}", level_of(rows, 77.3))
                self.write(f"lifted/{scenario.name}", re.sub(r"(?m)^map:.*\n( .*\n)*", f"map: {name}\n", text))
                lifted += 1
        self.assertGreater(lifted, 45)
        self.hearsay("test", "lifted", "--threads", 1)

    def test_the_manor_is_healthy_and_the_same_with_any_threads_and_any_cache(self):
        self.hearsay("check", "manor", "--strict")
        reports = [self.json("run", "manor", "--ticks", 6000, "--threads", threads, **cache)
                   for threads, cache in [(1, {}), (2, {"HEARSAY_CACHE": ""}), (8, {"HEARSAY_CACHE": str(DECKS)})]]
        self.assertEqual(len({report["state_hash"] for report in reports}), 1)
        self.assertEqual(sum(reports[0]["problems"].values()), 0, reports[0]["problem_sites"])
        self.assertRegex(self.hearsay("why", "ada", "--world", "manor", "--at", "30s").stdout, r"at \[.*, .*, 3\]")

    def test_the_highlands_are_what_their_generator_writes_and_are_healthy(self):
        subprocess.run([sys.executable, ROOT / "scripts/make_highlands.py", self.folder / "made"], check=True)
        for file in (self.folder / "made").iterdir():
            self.assertEqual(file.read_bytes(), (MANOR.parent / "highlands" / file.name).read_bytes(), file.name)
        self.assertGreater(self.json("bake", "highlands")["baked"], 0)
        self.assertEqual(self.json("bake", "highlands")["baked"], 0)
        self.hearsay("check", "highlands", "--strict")
        self.assertLess(self.json("path", "highlands", "--from", "5,5", "--to", "395,395")["length"], 610)
        day = self.json("run", "highlands", "--ticks", 24 * 60 * 20)
        self.assertLess(sum(day["problems"].values()), day["thinks"] / 1000, day["problem_sites"])
        self.assertGreater(day["actions"]["strike"], 20)

    def test_a_client_is_told_true_heights_as_its_avatar_climbs_the_stairs(self):
        with Server(MANOR) as server, StockClient(server.listen, "host", name="eve", play=True) as eve:
            ground = eve.next("welcome").map
            eve.call(pause={"paused": True})
            self.assertEqual((ground.width, ground.mesh.high.x), (0, 26))
            self.assertEqual(len(ground.mesh.corners), 3 * sum(ground.mesh.corner_counts))
            eve.call(move_to={"to": {"x": 13, "y": 14, "z": 3}})
            heights = set()
            for _ in range(80):
                eve.call(step={"ticks": 3})
                eve.ask(checksum={})
                while not (update := eve.next("update")).HasField("checksum"):
                    pass
                self.assertEqual(update.checksum, eve.checksum())
                avatar = next(it for it in eve.view.values() if it.id == eve.welcome.avatar)
                self.assertAlmostEqual(avatar.z / eve.welcome.units_per_metre, eve.own_place.z, delta=0.101)
                heights.add(eve.own_place.z)
            self.assertLessEqual(heights, {step / 4 for step in range(13)})
            self.assertGreater(len(heights), 6)
            self.assertEqual(eve.own_place.z, 3)

    def test_a_host_spawns_on_a_storey_and_holds_a_puppet_in_the_air(self):
        with Server(MANOR) as server, StockClient(server.listen, "host", name="game") as host:
            def height_of(entity):
                host.call(step={"ticks": 2})
                return host.call(find={"entity": str(entity)}).found.place.z

            puppet = host.call(spawn={"kind": "visitor", "at": {"x": 15, "y": 6, "z": 2.9}, "puppet": True}).spawned
            self.assertEqual(height_of(puppet), 3)
            move = {"entity": puppet, "place": {"x": 15, "y": 6, "z": 0.5}, "velocity": {"x": 1}}
            host.call(move_puppets={"moves": [move]})
            self.assertEqual(height_of(puppet), 0.5)
            for nowhere in ({"x": 10.1, "y": 3}, {"x": 99}, {"x": 15, "y": 6, "z": float("nan")}):
                self.assertIn("not on walkable", host.call(spawn={"kind": "cat", "at": nowhere}).message)

    def test_a_reload_moves_whoever_lost_their_storey_and_refuses_tiles(self):
        shutil.copy(DECKS, self.folder)
        world = ("format: 1\nmap: {file: decks.obj, up: z}\n"
                 "kinds: {a: {}}\nspawn: [{kind: a, name: b, at: [5, 0, 42.5]}]")
        with Server(self.folder / self.write("w.yaml", world)) as server, StockClient(server.listen, "host") as host:
            self.assertEqual(self.json("reload", "--connect", server.listen)["changes"], [])
            self.write("decks.obj", DECKS.read_text().replace("42.5", "43"))
            self.assertIn("changed map", self.json("reload", "--connect", server.listen)["changes"])
            self.assertEqual(host.call(find={"entity": "b"}).found.place.z, 43)
            self.write("w.yaml", world.replace("file: decks.obj, up: z", "size: [9, 9]"))
            refused = self.hearsay("reload", "--connect", server.listen, status=1)
            self.assertIn("between tiles and a 3D level", refused.stderr)

    def test_bots_agree_with_the_server_on_a_level(self):
        with Server(MANOR) as server:
            figures = json.loads(server.start_bots("--count", 10, "--duration", "4s").communicate(timeout=120)[0])
        self.assertGreater(figures["checks"], 0)
        self.assertEqual(figures["mismatches"], 0)
