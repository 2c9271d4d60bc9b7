"""Levels as editors export them: glTF, heightmaps, parts and navigation meshes."""

import math
import shutil

from level_files import Gltf, floor, gltf_of, png_of, raw_of
from program import ROOT, ProgramTest, public_data
from served import Server, wait_for
from stock_client import StockClient

HALF_TURN = math.sqrt(0.5)
# An L in the manual's terms: east, north and height. Its short arm climbs to the north from its east end.
L_SHAPE = [[(1, 2, 0), (9, 2, 0), (9, 4, 0), (1, 4, 0)], [(7, 4, 0), (9, 4, 0), (9, 8, 1), (7, 8, 1)]]
SLOPE = [[0, 2000, 4000], [1000, 3000, 5000], [2000, 4000, 13107]]


class LevelTest(ProgramTest):
    def hearsay(self, *arguments, **options):
        return super().hearsay(*arguments, **{"HEARSAY_CACHE": ""} | options)

    def extent(self, name, content, *flags):
        report = self.json("check", self.write(name, content), "--strict", *flags)
        return report["triangles"], report["low"], report["high"]

    def refusal(self, name, content, *flags):
        return self.hearsay("check", self.write(name, content), *flags, status=1).stderr

    def holds(self, world, *claims):
        expectations = "".join(f"  - {{at: 50ms, that: '{claim}'}}\n" for claim in claims)
        self.hearsay("test", self.write("w.yaml", f"format: 1\n{world}\nexpect:\n{expectations}"))

    def has_ground(self, level, *points):
        """To the centimetre, and joined to the first point."""
        world = self.write("w.yaml", f"format: 1\nmap: {level}")
        for point in points[1:]:
            ends = [",".join(map(str, it)) for it in (points[0], point)]
            path = self.json("path", world, f"--from={ends[0]}", f"--to={ends[1]}")["points"]
            self.assertTrue(path, f"no path to {point} on {level}")
            self.assertLess(math.dist(path[0], points[0]) + math.dist(path[-1], point), 0.015, (level, path))


class Scenes(LevelTest):
    def test_every_way_to_store_a_floor_gives_the_same_level(self):
        square = [(0, 0, 0), (0, 0, 4), (6, 0, 4), (6, 0, 0)]
        both = [0, 1, 2, 0, 2, 3]

        def sparse(gltf, **base):
            changed = {"count": 3, "values": {"bufferView": gltf.view(square[1:], "f")},
                       "indices": {"bufferView": gltf.view([(1,), (2,), (3,)], "B"), "componentType": 5121}}
            return gltf.add("accessors", componentType=5126, count=4, type="VEC3", sparse=changed, **base)

        corners = [(x // 6, 0, z // 4) for x, _, z in square]
        for name, node in {
            "bytes": lambda it: {"mesh": it.mesh(square, both, "B")},
            "words": lambda it: {"mesh": it.mesh(it.accessor(square, stride=20), both, "I")},
            "strip": lambda it: {"mesh": it.mesh(square, [0, 1, 3, 2, 2], mode=5)},
            "fan": lambda it: {"mesh": it.mesh(square, mode=6)},
            "shorts": lambda it: {"mesh": it.mesh(it.accessor(square, "h", 8), both)},
            "normalized": lambda it: {"scale": [-6, 1, -4], "mesh": it.mesh(
                it.accessor([(-128 * x, 0, -127 * z) for x, _, z in corners], "b", 4, normalized=True), both)},
            "sparse": lambda it: {"mesh": it.mesh(sparse(it), both)},
            "patched": lambda it: {"mesh": it.mesh(sparse(it, bufferView=it.view([(0, 0, 0)] + [(9, 9, 9)] * 3, "f")),
                                                   both)},
            "mirrored": lambda it: {"mesh": it.mesh(floor(-6, 0, 0, 4)), "scale": [-1, 1, 1]},
            "matrix": lambda it: {"mesh": it.mesh(floor(0, 0, 4, 3, y=1)),
                                  "matrix": [0, 0, 1, 0, 0, 1, 0, 0, 2, 0, 0, 0, 0, -1, 0, 1]},
            "nested": lambda it: {"rotation": [0, HALF_TURN, 0, HALF_TURN], "scale": [2, 2, 2], "children": [
                it.add("nodes", translation=[-2, 0, 0], mesh=it.mesh(floor(0, 0, 2, 3)))]},
        }.items():
            with self.subTest(name):
                gltf = Gltf()
                gltf.root(**node(gltf)).root(mesh=gltf.mesh([(50, 0, 0), (60, 0, 0)], mode=1))
                gltf.add("nodes", mesh=0, translation=[0, 9, 0])  # In no scene.
                self.assertEqual(self.extent("a.glb", gltf.glb()), (2, [0, 0, 0], [6, 4, 0]))

    def test_a_buffer_may_be_embedded_or_in_the_folder_and_images_are_never_needed(self):
        gltf = gltf_of(floor(0, 0, 6, 4))
        gltf.add("images", uri="../missing.png")
        gltf.json["extensionsRequired"] = ["KHR_texture_basisu"]
        self.write("art/data/a b+c.bin", gltf.bytes)
        (self.folder / "art/link.bin").symlink_to("data/a b+c.bin")
        for text in (gltf.text(), gltf.text("data/a%20b+c.bin"), b"\xef\xbb\xbf" + gltf.text("./link.bin")):
            self.assertEqual(self.extent("art/a.gltf", text), (2, [0, 0, 0], [6, 4, 0]))

    def test_shared_and_instanced_meshes_are_placed_each_by_its_own_transform(self):
        gltf = Gltf()
        slab = gltf.mesh(floor(0, 0, 4, 2))
        gltf.root(mesh=slab).root(mesh=slab, translation=[4, 0, 0], extensions=gltf.instances(
            TRANSLATION=[(0, 0, 0), (8, 0, 0), (8, 0, 2)], SCALE=[(1, 1, 1), (-1, 1, 1), (1, 1, 1)],
            ROTATION=[(0, 0, 0, 1), (0, 0, 0, 1), (0, -HALF_TURN, 0, HALF_TURN)]))
        self.assertEqual(self.extent("a.glb", gltf.glb()), (8, [0, 0, 0], [12, 6, 0]))
        self.has_ground("a.glb", (1, 1, 0), (11, 5, 0))

    def test_a_node_that_is_a_kind_spawns_on_the_ground_under_it_and_is_no_obstacle(self):
        gltf = gltf_of(floor(0, 0, 20, 9) + floor(10, 0, 20, 9, y=3))
        body = gltf.add("nodes", mesh=gltf.mesh(floor(-1, -1, 1, 1)))
        gltf.root(name="grey", translation=[15, 4, 2], rotation=[0, -HALF_TURN, 0, HALF_TURN], children=[body],
                  extras={"kind": "wolf", "life": 2.5, "editor": {"colour": 1}})
        gltf.root(name="wolf.001", translation=[3, 1.2, 4]).root(name="wolf (2)", translation=[15, -0.1, 4])
        gltf.root(name="wolves").root(name="hare", translation=[5, 0, 5], extras={"count": 3})
        gltf.root(name="hare", extensions=gltf.instances(TRANSLATION=[(2, 0, 7), (4, 0, 7)]))
        self.write("a.glb", gltf.glb())
        self.holds("map: a.glb\nstats: {life: {}}\nkinds: {wolf: {stats: {life: 9}}, hare: {}}",
                   "population(wolf) == 3", "population(hare) == 5", "grey.life == 2.5", "grey.z == 3",
                   "abs(grey.x - 15) + abs(grey.y - 2) < 0.01")
        self.assertEqual(self.json("check", "w.yaml")["warnings"], 0)
        self.write("a.glb", gltf.root(extras={"kind": "wolv"}).root(name="hare", translation=[40, 0, 0]).glb())
        self.assertRegex(self.hearsay("check", "w.yaml", status=1).stderr, r"a\.glb: error: cannot spawn hare")

    def test_the_manuals_settings_give_each_editors_own_coordinates(self):
        """The level is given in each editor's axes, and converted as its exporter does."""
        exports = {  # The file's point for (east, north, height), the settings, and the world's point.
            "Blender": (lambda x, y, z: (x, z, -y), "mirror: y", lambda x, y, z: (x, y, z)),
            "Blender as seen": (lambda x, y, z: (x, z, -y), "", lambda x, y, z: (x, -y, z)),
            "Blender without +Y Up": (lambda x, y, z: (x, y, z), "up: z, mirror: y", lambda x, y, z: (x, y, z)),
            "Unity, whose z is north": (lambda x, y, z: (-x, z, y), "mirror: x", lambda x, y, z: (x, y, z)),
            "Unreal, whose y is south": (lambda x, y, z: (x, z, -y), "", lambda x, y, z: (x, -y, z)),
            "Godot, whose z is south": (lambda x, y, z: (x, z, -y), "", lambda x, y, z: (x, -y, z)),
        }
        for editor, (exported, settings, placed) in exports.items():
            with self.subTest(editor):
                gltf = gltf_of([exported(*face[at]) for face in L_SHAPE for at in (0, 1, 2, 0, 2, 3)])
                self.write("a.glb", gltf.glb())
                self.has_ground(f"{{file: a.glb, {settings}}}", placed(2, 3, 0), placed(8, 7, 0.75))
                self.hearsay("check", "w.yaml", "--strict")

    def test_mirror_makes_an_obj_with_z_up_the_same_level_as_with_y_up(self):
        def obj(exported):
            return "".join("".join("v {} {} {}\n".format(*exported(*it)) for it in face) + "f -4 -3 -2 -1\n"
                           for face in L_SHAPE)

        y_up, z_up = obj(lambda x, y, z: (x, z, -y)), obj(lambda x, y, z: (x, y, z))
        self.assertEqual(self.extent("a.obj", y_up), (4, [1, -8, 0], [9, -2, 1]))
        self.assertEqual(self.extent("a.obj", z_up, "--up", "z"), (4, [1, 2, 0], [9, 8, 1]))
        self.assertEqual(self.extent("a.obj", z_up, "--up", "z", "--mirror", "y"), self.extent("a.obj", y_up))
        self.assertEqual(self.extent("a.obj", y_up, "--mirror", "x"), (4, [-9, -8, 0], [-1, -2, 1]))


class Parts(LevelTest):
    def test_every_form_of_a_heightmap_gives_the_same_ground(self):
        grey = [[value for value in row for _ in range(3)] for row in SLOPE]
        for name, content in [("a.png", png_of(SLOPE)), ("grey.png", png_of(grey, channels=3)),
                              ("a.raw", raw_of(SLOPE)), ("a.r16", raw_of(SLOPE)), ("png.dat", png_of(SLOPE))]:
            part = f"heightmap: {self.write(name, content)}, size: [8, 6], height: 6.5535"
            self.has_ground(f"{{parts: [{{{part}}}]}}", (4, 3, 0.3), (2, 1.5, 0.15), (6, 4.5, 0.805), (4, 5, 0.367))
            self.assertEqual(self.json("check", name), {"columns": 3, "rows": 3, "lowest": 0, "highest": 13107})
        self.has_ground(f"{{parts: [{{{part}, mirror: y, at: [10, 20, -5]}}]}}", (14, 23, -4.7), (16, 21.5, -4.195))
        self.assertEqual(self.json("check", self.write("8.png", png_of([[0, 51], [0, 0]], 8)))["highest"], 13107)

    def test_a_raw_heightmap_that_is_not_square_takes_its_shape_from_its_size(self):
        self.write("a.r16", raw_of([[32768 + 64 * x for x in range(5)]] * 3))
        self.has_ground("{parts: [{heightmap: a.r16, size: [8, 4], height: 512, at: [0, 0, -256]}]}",
                        (2, 1, 0.504), (6, 3, 1.504))

    def test_a_long_raw_heightmap_is_not_taken_for_a_square_of_as_many_samples(self):
        self.write("a.r16", raw_of([[100 * x for x in range(16)]] * 4))
        self.has_ground("{parts: [{heightmap: a.r16, size: [15, 3], height: 65.535}]}", (2, 1, 0.2), (12, 2, 1.2))
        self.write("a.r16", raw_of([[100 * x for x in range(8)]] * 8))
        self.has_ground("{parts: [{heightmap: a.r16, size: [14, 4], height: 65.535}]}", (2, 1, 0.1), (12, 2, 0.6))

    def test_parts_are_scaled_turned_and_moved_into_one_level_with_their_spawns(self):
        self.write("land.raw", raw_of([[0, 0], [0, 0]]))
        self.write("pier.glb", gltf_of(floor(0, -0.5, 3, 0.5)).root(name="post", translation=[2.5, 0, 0]).glb())
        self.write("step.obj", "v 0 0 0\nv 300 0 0\nv 300 200 0\nv 0 200 0\nf 1 2 3 4")
        level = ("{parts: [{heightmap: land.raw, size: [10, 10], height: 1, at: [0, 0, 2]},"
                 " {file: pier.glb, at: [3, 10, 2], facing: 90, scale: 2},"
                 " {file: step.obj, at: [4, 14, 2.25], up: z, scale: 0.01}]}")
        self.has_ground(level, (9, 1, 2), (3, 15, 2), (6, 15, 2.25))
        self.holds(f"map: {level}\nkinds: {{post: {{}}}}", "abs(post.x - 3) + abs(post.y - 15) + abs(post.z - 2) < 0.1")

    def test_keys_that_do_not_fit_are_named(self):
        self.write("a.png", png_of(SLOPE))
        self.write("a.dat", gltf_of(floor(0, 0, 4, 4)).glb())
        for level, message in [("{parts: []}", "at least one"), ("{parts: [{heightmap: a.png, height: 1}]}", "'size'"),
                               ("{parts: [{file: a.dat, height: 1}]}", "is for a 'heightmap'"),
                               ("a.png", "is a heightmap; list it"), ("{parts: [{file: a.png}]}", "is a heightmap"),
                               ("a.dat", "is a glTF file; list it"), ("{size: [4, 4], navmesh: true}", "3D level")]:
            self.assertIn(message, self.refusal("w.yaml", f"format: 1\nmap: {level}"))

    def test_every_file_is_watched_and_a_saved_world_replays_without_them(self):
        gltf = gltf_of(floor(0, 0, 4, 4))
        self.write("art/deck.gltf", gltf.text("deck.bin"))
        self.write("art/deck.bin", gltf.bytes)
        self.write("art/land.png", png_of([[0, 0], [0, 0]]))
        self.write("art/w.yaml", "format: 1\nmap: {parts: [{file: deck.gltf}, {heightmap: land.png, size: [4, 4], "
                   "height: 1, at: [9, 0]}]}\nkinds: {a: {}}\n"
                   "spawn: [{kind: a, name: b, at: [2, 2]}, {kind: a, name: c, at: [11, 2]}]")
        with Server("art/w.yaml", "--watch", "--data", "data", cwd=self.folder) as server:
            with StockClient(server.listen, "host") as host:
                self.write("art/deck.bin", gltf_of(floor(0, 0, 4, 4, y=2)).bytes)
                wait_for(lambda: host.call(find={"entity": "b"}).found.place.z == 2, "the deck to rise")
                self.write("art/land.png", png_of([[65535] * 2] * 2))
                wait_for(lambda: host.call(find={"entity": "c"}).found.place.z == 1, "the land to rise")
                self.write("outside.bin", gltf_of(floor(0, 0, 4, 4, y=2)).bytes)
                (self.folder / "art/link").symlink_to("../outside.bin")
                (self.folder / "art/link").rename(self.folder / "art/deck.bin")
                wait_for(lambda: "symbolic link" in server.log(), "the link to be refused")
            server.stop()
        shutil.rmtree(self.folder / "art")
        replayed = self.json("replay", "data")
        self.assertEqual((replayed["ok"], replayed["reloads"]), (True, 2))


class BadFiles(LevelTest):
    def test_a_gltf_file_reaches_nothing_outside_its_folder(self):
        gltf = gltf_of(floor(0, 0, 4, 4))
        outside = self.folder / self.write("outside.bin", gltf.bytes)
        self.write("art2/a.bin", gltf.bytes)
        (self.folder / "art").mkdir()
        for link, target in [("link.bin", outside), ("up", ".."), ("twin", "../art2")]:
            (self.folder / "art" / link).symlink_to(target)
        for uri, message in [("../outside.bin", "outside this file's folder"), (str(outside), "outside"),
                             ("%2e%2E%2foutside.bin", "outside"), ("a\\..\\..\\outside.bin", "outside this"),
                             (outside.as_uri(), "is a URL"), ("link.bin", "symbolic link"),
                             ("up/outside.bin", "symbolic link"), ("twin/a.bin", "symbolic link"),
                             ("outside.bin", "no such file")]:
            self.assertIn(message, self.refusal("art/a.gltf", gltf.text(uri)), uri)

    def test_a_file_that_is_cut_short_says_so(self):
        gltf = gltf_of(floor(0, 0, 4, 4))
        for name, whole in [("a.glb", gltf.glb()), ("a.gltf", gltf.text()), ("a.png", png_of(SLOPE)),
                            ("a.raw", raw_of(SLOPE))]:
            for size in (6, len(whole) // 2, len(whole) - 2):
                self.assertIn("cut short", self.refusal(name, whole[:size]), (name, size))
        self.write("a.bin", gltf.bytes[:-4])
        self.assertIn("'a.bin' is cut short: it has 68 of its 72", self.refusal("a.gltf", gltf.text("a.bin")))

    def test_a_fault_in_a_gltf_file_is_named(self):
        for (*path, key), value, message in [
            (["accessors", 0, "count"], 7, "accessor 0 runs past the end"),
            (["accessors", 0, "count"], 2**62, "--max-file-bytes"),
            (["accessors", 0, "type"], "VEC2", "must be VEC3"),
            (["accessors", 0, "bufferView"], 2, "buffer view that the file does not have"),
            (["accessors", 0, "count"], 3, "index past the last of its 3 vertices"),
            (["accessors", 1, "count"], 5, "whole triangles"),
            (["bufferViews", 0, "byteOffset"], 2**64 - 8, "buffer view 0 runs past the end"),
            (["nodes", 0, "children"], [0], "its own ancestor"), (["nodes", 0, "mesh"], 4, "mesh 4, and has 1"),
            (["nodes", 0, "scale"], [1, 1], "must have 3 numbers"), (["nodes", 0, "scale"], [1e9] * 3, "131 km"),
            (["nodes", 0, "mesh"], -1, "no triangles"), (["asset", "version"], "1.0", "export it as glTF 2.0"),
            (["extensionsRequired"], ["ACME_voxels"], "'ACME_voxels'"), (["materials"], 5, "not valid glTF"),
        ]:
            gltf = Gltf()
            parent = gltf.root(mesh=gltf.mesh(floor(0, 0, 4, 4), [0, 1, 2, 3, 4, 5])).json
            for step in path:
                parent = parent[step]
            parent[key] = value
            self.assertIn(message, self.refusal("a.glb", gltf.glb()), (path, key))

    def test_a_small_file_that_expands_past_a_limit_is_refused_before_it_does(self):
        gltf = Gltf()
        many = gltf.add("accessors", componentType=5126, count=300_000, type="VEC3")
        gltf.root(mesh=gltf.mesh(many), extensions={"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": many}}})
        self.assertIn("30000000000 triangles, over the limit", self.refusal("a.glb", gltf.glb()))
        self.assertIn("triangles, over the limit", self.refusal("a.png", png_of(SLOPE, size=(90_000, 90_000))))
        self.assertIn("--max-nesting-depth", self.refusal("a.gltf", '{"asset": ' + "[" * 100_000))
        self.assertIn("in colour", self.refusal("a.png", png_of([[1, 2, 3] * 2] * 2, channels=3)))

    def test_a_node_with_more_instances_than_there_may_be_entities_is_named(self):
        gltf = gltf_of(floor(0, 0, 4, 4))
        self.write("a.glb", gltf.root(name="hare", extensions=gltf.instances(TRANSLATION=[(2, 0, 2)] * 3)).glb())
        self.assertIn("the node 'hare' spawns 3 entities, over the limit of 2",
                      self.refusal("w.yaml", "format: 1\nmap: a.glb\nkinds: {hare: {}}", "--max-entities", 2))
        self.hearsay("check", "w.yaml", "--max-entities", 3)

    def test_a_mesh_with_no_instances_is_not_read(self):
        gltf = gltf_of(floor(0, 0, 4, 4))
        none = gltf.add("accessors", componentType=5126, count=0, type="VEC3")
        gltf.root(mesh=gltf.mesh(floor(0, 0, 9, 9), [0, 1, 99]),
                  extensions={"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": none}}})
        self.assertEqual(self.extent("a.glb", gltf.glb()), (2, [0, 0, 0], [4, 4, 0]))

    def test_an_accessor_is_measured_against_its_buffer_before_it_is_decoded(self):
        gltf = gltf_of(floor(0, 0, 4, 4))
        gltf.json["accessors"][0] |= {"count": 80_000_000, "componentType": 5124}  # Decoding would name the type.
        self.assertIn("accessor 0 runs past the end", self.refusal("a.glb", gltf.glb()))


class Formats(LevelTest):
    def test_check_knows_a_map_by_its_content_whatever_its_name(self):
        gltf = gltf_of(floor(0, 0, 4, 4))
        for name in ("export", "a.json", "a.obj", "a.glb", "a.fbx"):
            for content in (gltf.glb(), gltf.text(), "# A floor\r\nv 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nf 1 2 3 4"):
                self.assertEqual(self.extent(name, content), (2, [0, 0, 0], [4, 4, 0]))
        tiled = (ROOT / "tests/scenarios/tiled/tiled_solid_by_own_property.tmx").read_text()
        self.assertEqual(self.json("check", self.write("a.xml", tiled))["width"], 8)
        self.assertIn("is a map of tiles", self.refusal("b.obj", tiled))
        self.assertEqual(self.json("check", self.write("a.txt", "type octile\nheight 1\nwidth 2\nmap\n.@"))["width"], 2)
        self.assertEqual(self.json("check", self.write("w.txt", "format: 1\nmap: {size: [4, 4]}"))["errors"], 0)

    def test_a_format_that_is_not_read_is_named(self):
        for name, content, message in [
            ("a.glb", b"Kaydara FBX Binary  \0\x1a\0", "an FBX file"), ("a", "; FBX 7.4.0 project file", "FBX"),
            ("a", "#usda 1.0\n", "a USD file"), ("a", b"PXR-USDC\0\x08", "USD"), ("a", b"BLENDER-v304", "Blender"),
            ("a.blend", b"\x28\xb5\x2f\xfd\0", "Blender"), ("a", "<?xml version='1.0'?><COLLADA>", "COLLADA"),
            ("a.obj", "solid a\nfacet normal 0 0 1", "STL"), ("a", "[gd_scene format=3]", "Godot"),
            ("a.glb", "version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        ]:
            self.assertIn(message, self.refusal(name, content))
            self.assertIn(message, self.refusal("w.yaml", f"format: 1\nmap: {name}"))

    def test_the_public_levels_load_with_all_their_triangles(self):
        for name, triangles, *flags in [
            ("levels/level.glb", 1612), ("levels/level.nav.glb", 552, "--navmesh"), ("levels/tower-small.glb", 3093),
            ("levels/yuka-navmesh.glb", 804, "--navmesh"), ("levels/zdm2.glb", 58772), ("meshes/dungeon.obj", 10133),
            ("levels/steelribs.obj", 45846, "--scale", 0.125), ("meshes/nav_test.obj", 1612),
        ]:
            self.assertEqual(self.json("check", public_data(name), *flags)["triangles"], triangles, name)

    def test_nobody_starts_on_the_roof_of_a_public_level_whose_roof_is_its_largest_piece(self):
        self.holds(f"map: {public_data('levels/zdm2.glb')}\nkinds: {{a: {{}}}}\n"
                   "spawn: [{kind: a, name: b}, {kind: a, name: c}, {kind: a, name: d}]", "max(b.z, max(c.z, d.z)) < 7")
