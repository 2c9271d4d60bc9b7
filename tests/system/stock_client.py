"""A client written from proto/ and docs/protocol.md alone, on stock protobuf. It shares no code with the SDKs."""

import importlib
import socket
import struct
import subprocess
import sys
import tempfile
from pathlib import Path


def generate_messages():
    protos = Path(__file__).resolve().parents[2] / "proto"
    with tempfile.TemporaryDirectory() as folder:
        files = protos.glob("hearsay/v1/*.proto")
        subprocess.run(["protoc", f"-I{protos}", f"--python_out={folder}", *files], check=True)
        sys.path.insert(0, folder)
        try:
            return importlib.import_module("hearsay.v1.wire_pb2")
        finally:
            sys.path.remove(folder)


wire = generate_messages()


def float_bits(value):
    return struct.unpack("<I", struct.pack("<f", value))[0]


class StockClient:
    def __init__(self, address, role, **hello):
        host, port = address.rsplit(":", 1)
        self.socket = socket.create_connection((host, int(port)), timeout=60)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.stream = self.socket.makefile("rb")
        self.view, self.tick, self.last_request = {}, 0, 0
        self.welcome = self.own_place = self.last_input = None
        self.send(hello={"protocol_version": 1, "role": f"ROLE_{role.upper()}", **hello})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stream.close()
        self.socket.close()

    def send(self, **body):
        message = wire.ClientMessage(**body).SerializeToString()
        length, prefix = len(message), b""
        while length >= 0x80:
            prefix += bytes([length & 0x7F | 0x80])
            length >>= 7
        self.socket.sendall(prefix + bytes([length]) + message)

    def receive(self):
        length = shift = 0
        while (byte := self.stream.read(1)[0]) >= 0x80:
            length |= (byte & 0x7F) << shift
            shift += 7
        message = wire.ServerMessage.FromString(self.stream.read(length | byte << shift))
        if message.HasField("welcome"):
            self.welcome = message.welcome
        elif message.HasField("update"):
            self.apply(message.update)
        return message

    def next(self, body):
        while not (message := self.receive()).HasField(body):
            if message.HasField("disconnect"):
                raise ConnectionError(message.disconnect.message)
        return getattr(message, body)

    def ask(self, **call):
        self.last_request += 1
        self.send(request={"id": self.last_request, **call})

    def call(self, **call):
        self.ask(**call)
        while (response := self.next("response")).id != self.last_request:
            pass
        return response

    def rows(self, numbers, width):
        handle = 0
        for at in range(0, len(numbers), width + 1):
            handle += numbers[at]
            yield self.view[handle], *numbers[at + 1:at + 1 + width]

    def apply(self, update):
        if update.fresh:
            self.view = {}
        for entity in self.view.values():
            entity.x += entity.vx * (update.tick - self.tick)
            entity.y += entity.vy * (update.tick - self.tick)
            entity.z += entity.vz * (update.tick - self.tick)
        self.tick = update.tick
        self.view |= {entity.handle: entity for entity in update.entered}
        for entity, dx, dy, vx, vy in self.rows(update.moves, 4):
            entity.x += dx
            entity.y += dy
            entity.vx, entity.vy = vx, vy
            if vx or vy:
                entity.facing_x, entity.facing_y = vx, vy
        for entity, dz, vz in self.rows(update.climbs, 2):
            entity.z += dz
            entity.vz = vz
        for entity, x, y in self.rows(update.turns, 2):
            entity.facing_x, entity.facing_y = x, y
        for entity, action, target in self.rows(update.doings, 2):
            entity.action, entity.target = action, target
        for entity, held in self.rows(update.holdings, 1):
            entity.holds = held
        for change in update.stats:
            next(stat for stat in self.view[change.handle].stats if stat.stat == change.stat).CopyFrom(change)
        for change in update.tasks:
            self.view[change.handle].task.CopyFrom(change)
        for departure in update.left:
            del self.view[departure.handle]
        if update.HasField("own_place"):
            self.own_place = update.own_place
        if update.HasField("last_input"):
            self.last_input = update.last_input

    def checksum(self):
        total = 0
        for it in self.view.values():
            words = [it.id, it.id >> 32, it.kind, it.x, it.y, it.z, it.vx, it.vy, it.vz, it.facing_x, it.facing_y,
                     it.action, it.target, it.holds]
            for stat in it.stats:
                words += [stat.stat, float_bits(stat.value), float_bits(stat.per_second)]
            if it.task.HasField("task"):
                words += [it.task.task, float_bits(it.task.progress), float_bits(it.task.per_second)]
            hashed = 2166136261
            for word in words:
                hashed = (hashed ^ word % 2**32) * 16777619 % 2**32
            total += hashed
        return total % 2**32
