"""Writes small glTF and PNG files, for tests and for the fuzzer's seeds."""

import base64
import json
import struct
import zlib

COMPONENT_TYPES = {"b": 5120, "B": 5121, "h": 5122, "H": 5123, "I": 5125, "f": 5126}
TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4"}


def floor(x0, z0, x1, z1, y=0):
    """The corners of two triangles that face up, with y up."""
    return [(x0, y, z0), (x0, y, z1), (x1, y, z1), (x0, y, z0), (x1, y, z1), (x1, y, z0)]


class Gltf:
    def __init__(self):
        self.json = {"asset": {"version": "2.0"}, "scenes": [{"nodes": []}]}
        self.bytes = b""

    def add(self, key, **element):
        self.json.setdefault(key, []).append(element)
        return len(self.json[key]) - 1

    def view(self, rows, code, stride=0):
        packed = b"".join(struct.pack(f"<{len(row)}{code}", *row).ljust(stride, b"\xff") for row in rows)
        view = self.add("bufferViews", buffer=0, byteOffset=len(self.bytes), byteLength=len(packed),
                        **({"byteStride": stride} if stride else {}))
        self.bytes += packed + bytes(-len(packed) % 4)
        return view

    def accessor(self, rows, code="f", stride=0, **more):
        return self.add("accessors", bufferView=self.view(rows, code, stride), componentType=COMPONENT_TYPES[code],
                        count=len(rows), type=TYPES[len(rows[0])], **more)

    def mesh(self, positions, indices=None, code="H", **more):
        """`positions` is a list of points, or an accessor."""
        position = positions if isinstance(positions, int) else self.accessor(positions)
        if indices:
            more["indices"] = self.accessor([(index,) for index in indices], code)
        return self.add("meshes", primitives=[{"attributes": {"POSITION": position}, **more}])

    def root(self, **node):
        self.json["scenes"][0]["nodes"].append(self.add("nodes", **node))
        return self

    def instances(self, **attributes):
        """A node's `extensions`."""
        accessors = {name: self.accessor(rows) for name, rows in attributes.items()}
        return {"EXT_mesh_gpu_instancing": {"attributes": accessors}}

    def text(self, uri=None):
        """With its buffer in a data URI, unless another is given."""
        uri = uri or "data:application/octet-stream;base64," + base64.b64encode(self.bytes).decode()
        return json.dumps({"buffers": [{"byteLength": len(self.bytes), "uri": uri}]} | self.json).encode()

    def glb(self):
        text = json.dumps({"buffers": [{"byteLength": len(self.bytes)}]} | self.json).encode()
        chunks = b"".join(struct.pack("<I", len(data)) + name + data
                          for name, data in [(b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", self.bytes)])
        return b"glTF" + struct.pack("<II", 2, 12 + len(chunks)) + chunks


def gltf_of(points):
    gltf = Gltf()
    return gltf.root(mesh=gltf.mesh(points))


def png_of(rows, depth=16, channels=1, size=None):
    """With a gamma, as paint programs save it. `size` overrides the header's."""
    def chunk(name, data):
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))

    header = struct.pack(">IIBBBBB", *(size or (len(rows[0]) // channels, len(rows))), depth, channels - 1, 0, 0, 0)
    pixels = b"".join(b"\0" + struct.pack(f">{len(row)}{'H' if depth == 16 else 'B'}", *row) for row in rows)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"gAMA", struct.pack(">I", 45455)) +
            chunk(b"IDAT", zlib.compress(pixels)) + chunk(b"IEND", b""))


def raw_of(rows):
    return b"".join(struct.pack(f"<{len(row)}H", *row) for row in rows)
