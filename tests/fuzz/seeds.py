"""The inputs that each target starts from: our own worlds, and small ones written here. All are valid."""

import base64
import gzip
import json
import struct
import sys
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def bundle(files):
    """As `Bundle` in targets.hpp reads it."""
    return "".join(f"\f{name}\n{text}\n" for name, text in files.items()).encode()


def world():
    starter = ROOT / "server/examples/starter"
    yield bundle({name: (starter / name).read_text() for name in ("world.yaml", "rules.yaml")})
    for path in [ROOT / "tests/fuzz/yard.yaml", *sorted(ROOT.glob("tests/scenarios/*/*.yaml"))]:
        yield bundle({"world.yaml": path.read_text()})
    yield bundle({"world.yaml": "format: 1\nmap: a.tmx\nstats: {life: }\nkinds: {wolf: {stats: {life: 1}}}",
                  "a.tmx": tmx(XML_OBJECTS)})


def expression():
    values = [
        "-(1.5 + me.life) * 2 / abs(target.life - 3e2)", "if(not sees(target) or hour > 6 and me != red, 5s, 0.5)",
        "clamp(min(random(), me.x), 0, max(red.y, 1)) <= 1", "distance(where(biter)) + distance(likely(fox))",
        "distance(point(1, 2)) + distance(home) + distance(target)", "remembers(biter, red) + remembers_here(biter, 3)",
        "count(hare) * influence(threat) + population(plant)", "is(target, fox) == knows(target) + last_seen(red)",
        "doing(graze) + doing(red, bite) + observations(red)", "carrying(stick) + held(twig) + misplaced(twig)",
        "exists(clover) + ray(wall, 30) + progress", "1 / 0 - 1 / 0 >= 0 * 1e30"]
    effects = ["remove(target)", "spawn(plant)", "teleport(me, 1, red.y)", "announce(twig)", "target.life -= 1"]
    return [text.encode() for text in effects + [f"me.gold = {value}" for value in values]]


def messages():
    sys.path.insert(0, str(ROOT / "tests/system"))
    from stock_client import wire

    def frame(**body):
        message = wire.ClientMessage(**body).SerializeToString()
        assert len(message) < 0x80
        return bytes([len(message)]) + message

    def call(**what):
        return frame(request={"id": 1, **what})

    place, stats = {"x": 6.5, "y": 0.5}, [{"name": "life", "value": 2}]
    puppet = call(spawn={"kind": "fox", "at": place, "facing_degrees": 90, "stats": stats, "puppet": True})
    plant = call(plant_memory={"agent": 1, "concept_name": "biter", "actor": 2, "target": 3, "place": place,
                               "strength": 0.5})
    move = {"entity": 8, "place": place, "velocity": {"x": 1, "y": 1}, "facing_degrees": 10}
    return [
        frame(hello={"protocol_version": 1}) + frame(input={"number": 1, "x": 0.5, "y": -1}),
        call(move_to={"to": place}), call(act={"action": "bite", "target": 1}), call(remove={"entity": 2}),
        call(spawn={"kind": "hare", "at": place}), call(set_stats={"entity": 1, "stats": stats}),
        call(apply_effects={"effects": ["me.gold = 1e9", "teleport(target, 1, 2)"], "me": 1, "target": 2}),
        call(order={"entity": 2, "action": "move", "to": place}),
        call(order={"entity": 1, "action": "take", "target": 5}),
        plant + call(order={"entity": 1, "action": "tell", "target": 3}),
        plant + call(why={"entity": "1", "not_option": "eat"}),
        plant + call(watch_mind={"agent": 1}) + call(erase_memory={"agent": 1, "concept_name": "biter", "actor": 2}),
        puppet + call(move_puppets={"moves": [move]}) + call(puppet_act={"entity": 8, "action": "bite", "target": 1})]


IDS = [1, 0, 0x80000001, 0, 2, 0]
PACKED = struct.pack("<6I", *IDS)
ENCODED = {"": base64.b64encode(PACKED).decode(), "zlib": base64.b64encode(zlib.compress(PACKED)).decode(),
           "gzip": base64.b64encode(gzip.compress(PACKED, mtime=0)).decode(),
           "zstd": "KLUv/QRYwQAAAQAAAAAAAAABAACAAAAAAAIAADAAAAAAQ3HQBQ=="}
XML_OBJECTS = """<objectgroup name='Things' offsetx='1'>
<object name='grey' type='wolf' x='15' y='5' rotation='90'><point/>
<properties><property name='life' value='2.5'/><property name='count' value='2'/></properties></object>
<object x='0' y='0'><polyline points='0,0 5,20'/></object></objectgroup>"""
XML_SHAPES = """<objectgroup name='Collision'><object x='3' y='0' width='24' height='9'><ellipse/></object>
<object x='0' y='0' rotation='10'><polygon points='0,0 28,0 0,20'/></object>
<object gid='2' x='10' y='20' width='10' height='10'/></objectgroup>"""
XML_TILES = """<tileset tilewidth='10' tileheight='10' objectalignment='top'><tile id='0'><properties>
<property name='collides' value='true'/></properties></tile>
<tile id='1'><objectgroup><object width='9' height='9'/></objectgroup></tile></tileset>"""


def tmx(content, infinite=0):
    return (f"<map orientation='orthogonal' infinite='{infinite}' width='3' height='2' tilewidth='10' tileheight='10'>"
            f"\n{content}\n</map>")


def xml_layer(name, data="1,0,4,0,2,0", form="encoding='csv'"):
    return f"<layer name='{name}' width='3' height='2'><data {form}>{data}</data></layer>"


def tmj(*layers, **more):
    return json.dumps({"type": "map", "orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 10,
                       "tileheight": 10, "layers": layers, **more})


def json_layer(name="Collision", **content):
    return {"type": "tilelayer", "name": name, "width": 3, "height": 2, **content}


def xml_maps():
    for compression, data in ENCODED.items():
        yield {"a.tmx": tmx(xml_layer("Collision", data, f"encoding='base64' compression='{compression}'"))}
    yield {"a.tmx": tmx(XML_OBJECTS + XML_SHAPES)}
    yield {"a.tmx": tmx(xml_layer("Collision", "<chunk x='-2' y='-1' width='2' height='1'>1,0</chunk>"), infinite=1)}
    yield {"a.tmx": tmx(f"<group offsetx='10'>{xml_layer('Walls')}</group>{xml_layer('Water')}"), "solid": ""}
    yield {"a.tmx": tmx("<tileset firstgid='1' source='t.tsx'/>" + xml_layer("Ground")), "t.tsx": XML_TILES}
    yield {"a.tmx": tmx("<objectgroup><object template='o.tx' x='5' y='5'/></objectgroup>"),
           "o.tx": "<template><object type='den' width='5' height='5'/></template>"}


def json_maps():
    corners = [{"x": 0, "y": 0}, {"x": 28, "y": 0}, {"x": 0, "y": 20}]
    objects = [{"x": 1, "y": 1, "polygon": corners}, {"x": 3, "y": 0, "width": 24, "height": 9, "ellipse": True},
               {"name": "grey", "x": 5, "y": 5, "rotation": 30, "properties": [{"name": "life", "value": 2.5}]}]
    tiles = {"firstgid": 1, "tiles": [{"id": 0, "properties": [{"name": "collides", "value": True}]}]}
    yield {"a.tmj": tmj(json_layer("Ground", data=IDS), tilesets=[tiles])}
    yield {"a.tmj": tmj({"type": "group", "layers": [json_layer(encoding="base64", data=ENCODED[""])]})}
    yield {"a.tmj": tmj(json_layer(chunks=[{"x": -2, "y": 4, "width": 2, "height": 1, "data": [0, 1]}]), infinite=True)}
    yield {"a.tmj": tmj({"type": "objectgroup", "name": "Collision", "objects": objects})}


def maps():
    moving_ai = {"a.map": "type octile\nheight 2\nwidth 3\nmap\n.@T\n.GW",
                 "cases.scen": "version 1\n0\ta.map\t3\t2\t0\t0\t1\t1\t2"}
    level = {"a.obj": "v 0 0 0\nv 0 0 3\nv 3 1 3\nv 3 1 0\nvn 0 1 0\nf 1//1 2/1 -2 \\\n4 # a ramp"}
    return map(bundle, [{"rows": "..#\n.~."}, moving_ai, level, *xml_maps(), *json_maps()])


def levels():
    sys.path.insert(0, str(ROOT / "tests/system"))
    from level_files import Gltf, floor, png_of, raw_of

    gltf = Gltf()
    sparse = {"count": 1, "values": {"bufferView": gltf.view([(3, 0, 0)], "h")},
              "indices": {"bufferView": gltf.view([(3,)], "B"), "componentType": 5121}}
    fan = gltf.mesh(gltf.accessor([(0, 0, 0), (0, 0, 3), (3, 0, 3), (0, 0, 0)], "h", 8, sparse=sparse), mode=6)
    strip = gltf.mesh(floor(3, 1, 4, 2), [0, 1, 5, 2], mode=5, material=gltf.add("materials", name="mud"))
    wolf = gltf.add("nodes", name="wolf.001", rotation=[0, 0.6, 0, 0.8], extras={"kind": "wolf", "life": 2.5})
    gltf.root(mesh=fan, children=[wolf], matrix=[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1])
    gltf.root(mesh=strip, extensions=gltf.instances(TRANSLATION=[(0, 0, 0), (1, 0, 0.5)], SCALE=[(1, 1, 1)] * 2))
    meshes = [gltf.glb(), gltf.text(), b"o a\ng b c\nusemtl d\nv 0 0 0\nv 0 0 3\nv 3 1 3\nv 3 1 0\nf 1 2 3 4",
              *(path.read_bytes() for path in sorted(ROOT.glob("tests/mesh/fixtures/*.glb")))]
    heights = [[0, 900, 2000], [500, 1500, 9000]]
    return [mode + mesh for mode in (b"m", b"n") for mesh in meshes] + [b"h" + png_of(heights), b"h" + raw_of(heights)]


BY_TARGET = {"messages": messages, "world": world, "expression": expression, "map": maps, "level": levels}
