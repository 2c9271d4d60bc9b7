"""Maps that read otherwise than they did in an earlier release, and levels at their limits."""

import shutil

from program import ROOT, ProgramTest
from served import Server
from stock_client import StockClient
from write_fixture import must

FIELD = ROOT / "tests/store/fixtures/maps"
INFERRED_WALLS = {(3, 1), (3, 2), (3, 3), (3, 4), (6, 0), (7, 0), (6, 1), (7, 1)}
POPULATION = {"crate": 6, "rat": 22, "guard": 1}


def tower(storeys, walls):
    faces = []
    for z in range(0, 3 * storeys, 3):
        faces.append([(0.2, 0.2, z), (12.2, 0.2, z), (12.2, 4, z), (0.2, 4, z)])
        faces += [[(x, 0.2, z), (x, 2, z), (x, 2, z + 2.5), (x, 0.2, z + 2.5)]
                  for x in (1.7 + 1.5 * wall for wall in range(walls))]
    return "".join("".join(f"v {x} {y} {z}\n" for x, y, z in face) + "f -4 -3 -2 -1\n" for face in faces)


def population_of(host):
    return {row.name: row.count for row in must(host, get_status={}).status.population}


def in_walls(host):
    places = [must(host, find={"entity": str(id)}).found.place for id in range(1, sum(POPULATION.values()) + 1)]
    return sum((int(place.x), int(place.y)) in INFERRED_WALLS for place in places)


class OldStore(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(FIELD, self.folder, dirs_exist_ok=True)

    def serve(self):
        return Server("world.yaml", "--data", "0.1.0", cwd=self.folder)

    def test_it_opens_whole_on_a_map_that_has_gained_walls(self):
        # The second start is after a crash, and the third after a clean stop.
        for start in range(3):
            with self.subTest(start), self.serve() as server, StockClient(server.listen, "host") as host:
                self.assertEqual("out of walls" in server.log(), start == 0, server.log())
                self.assertNotIn("differed", server.log())
                self.assertEqual(in_walls(host), 0)
                must(host, step={"ticks": 20})
                self.assertEqual((population_of(host), in_walls(host)), (POPULATION, 0))
                self.assertEqual(must(host, find={"entity": "in_hedge"}).found.who.id, 1)
                if start > 0:
                    self.assertEqual(server.stop(), 0)

    def test_its_spawns_keep_their_members(self):
        with self.serve() as server, StockClient(server.listen, "host") as host:
            must(host, step={"ticks": 1})
            must(host, remove={"entity": 7})
            must(host, step={"ticks": 20})
            self.assertEqual(population_of(host), POPULATION)
            self.assertEqual(must(host, get_names={"entities": [7]}).names.entities[0].kind, "")

    def test_with_infer_off_it_keeps_its_walls_and_nobody_moves(self):
        world = (FIELD / "world.yaml").read_text()
        self.write("world.yaml", world.replace("map: field.tmx", "map: {file: field.tmx, solid: {infer: false}}"))
        with self.serve() as server, StockClient(server.listen, "host") as host:
            self.assertNotIn("changed map", server.log())
            self.assertEqual(population_of(host), POPULATION)
            self.assertGreaterEqual(in_walls(host), 7)


class Towers(ProgramTest):
    def test_a_server_outlives_reloads_of_a_tower(self):
        self.write("tower.obj", tower(1, 0))
        self.write("w.yaml", "format: 1\nmap: {file: tower.obj, up: z}")
        with Server("w.yaml", cwd=self.folder) as server, StockClient(server.listen, "host") as host:
            self.write("tower.obj", tower(30, 7))
            self.assertIn("changed map", self.json("reload", "--connect", server.listen)["changes"])
            self.write("tower.obj", tower(64, 0))
            refused = self.hearsay("reload", "--connect", server.listen, status=1)
            self.assertIn("more than 63 storeys", refused.stderr)
            must(host, get_status={})
            self.assertEqual(server.stop(), 0)

    def test_a_world_saved_on_too_many_storeys_opens_on_that_level_only(self):
        shutil.copytree(ROOT / "tests/store/fixtures/tower", self.folder, dirs_exist_ok=True)
        self.write("tower.obj", tower(64, 0))
        for _ in range(2):
            with Server("w.yaml", "--data", "0.1.0", cwd=self.folder) as server, \
                    StockClient(server.listen, "host") as host:
                self.assertIn("more than 63 storeys", server.log())
                self.assertEqual(must(host, find={"entity": "hoard"}).found.stats[0].value, 77)
                self.assertEqual(server.stop(), 0)
            self.write("w.yaml", (self.folder / "w.yaml").read_text() + "# An edit.\n")
        for storeys, data in ((64, "new"), (65, "0.1.0")):
            self.write("tower.obj", tower(storeys, 0))
            refused = self.hearsay("serve", "w.yaml", "--data", data, "--listen", "127.0.0.1:0", status=1)
            self.assertIn("more than 63 storeys", refused.stderr)
