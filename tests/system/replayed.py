"""A history for the replay tests, and the means to tamper with a copy of it."""

import ctypes
import ctypes.util
import functools
import importlib
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

from program import ROOT
from served import Server
from stock_client import StockClient

# The guard kills whoever he sees steal, and never wanders. The hens are there so that every tick has decisions in it.
YARD = """format: 1
map: {size: [24, 12]}
stats: {life: {min: 0, max: 100, visible: true}, loot: {}}
concepts: {thief: {half_life: forever}}
actions:
  steal: {range: 3, effects: [me.loot += 1]}
  strike: {range: 1.5, duration: 0.25s, effects: [target.life -= 20]}
behaviors:
  guard_life:
    punish: {do: strike, target: suspect, weight: 2}
    stand_guard: {do: idle}
  roam: {stroll: {do: wander}}
kinds:
  chest: {radius: 0.4}
  statue: {}
  hero: {speed: 3, stats: {life: 40, loot: 0}, dies_when: me.life <= 0}
  hen: {speed: 2, behavior: roam}
  guard:
    speed: 4
    stats: {life: 50}
    dies_when: me.life <= 0
    sight: {range: 30, angle: 360}
    criteria: {suspect: "remembers(thief, target)"}
    synthesis: {steal: [{remember: thief}]}
    behavior: guard_life
players: {kind: hero, at: [8.5, 3.5], can: [steal], respawn: 1h}
spawn:
  - {kind: guard, name: bram, at: [4.5, 3.5]}
  - {kind: chest, name: chest, at: [9.5, 3.5]}
  - {kind: hen, count: 6, area: [14, 1, 23, 11]}
"""
RELOADED_YARD = YARD.replace("hen: {speed: 2", "hen: {speed: 1")


def record_history(folder):
    """Serves the yard into folder/data, a step at a time. Returns the ticks and ids that the tests ask about."""
    (folder / "yard.yaml").write_text(YARD)
    past = SimpleNamespace()

    def serve():
        return Server("yard.yaml", "--data", "data", "--snapshot-every", "2s", "--keep-history", "1min",
                      "--keep-snapshots", 100, "--threads", 1, cwd=folder)

    def step(ticks):
        host.call(step={"ticks": ticks})
        return host.call(get_status={}).status.tick

    with serve() as server, StockClient(server.listen, "host") as host:
        step(1)
        past.bram, chest = (host.call(find={"entity": name}).found.who.id for name in ("bram", "chest"))
        with StockClient(server.listen, "player", name="alice") as alice:
            past.calm = step(10)
            assert not alice.call(act={"action": "steal", "target": chest}).refusal
            past.theft = host.call(get_status={}).status.tick
            step(8)
            while not host.call(find={"entity": "alice"}).refusal:
                step(5)
        past.statue = host.call(spawn={"kind": "statue", "at": {"x": 2, "y": 9}}).spawned
        step(5)
        host.call(remove={"entity": past.statue})
        step(5)
        (folder / "yard.yaml").write_text(RELOADED_YARD)
        past.reload = host.call(reload={}).reload.tick
        past.bram_died = step(10)
        host.call(set_stats={"entity": past.bram, "stats": [{"name": "life", "value": 0}]})
        step(3)
        host.call(pause={"paused": True})
        # Leaving this block kills the server, so the restart is a recovery from a crash.
    with serve() as server, StockClient(server.listen, "host") as host:
        past.hen = host.call(spawn={"kind": "hen", "at": {"x": 12, "y": 6}}).spawned
        past.hen_spawned = step(1) - 1
        host.call(order={"entity": past.hen, "action": "move", "to": {"x": 2, "y": 2}})
        past.end = step(60)
        assert server.stop() == 0
    return past


def run_sql(data, sql, *values):
    with closing(sqlite3.connect(data / "world.db")) as database, database:
        return database.execute(sql, values).fetchall()


@functools.cache
def journal_messages():
    with tempfile.TemporaryDirectory() as folder:
        protos = ROOT / "proto"
        subprocess.run(["protoc", f"-I{protos}", f"--python_out={folder}", *protos.glob("hearsay/save/v1/*.proto")],
                       check=True)
        sys.modules["hearsay"].__path__ = [str(Path(folder) / "hearsay")]
        return importlib.import_module("hearsay.save.v1.journal_pb2")


def rewrite_journal(data, edit):
    """Gives `edit` each batch, and packs it again so that the store cannot tell by their form."""
    zstd = ctypes.CDLL(ctypes.util.find_library("zstd"))
    room = ctypes.create_string_buffer(1 << 20)

    def through(function, given, *more):
        size = function(room, ctypes.c_size_t(len(room)), given, ctypes.c_size_t(len(given)), *more)
        return room.raw[:size]

    messages = journal_messages()
    for number, packed in run_sql(data, "SELECT batch, data FROM journal"):
        batch = messages.Batch.FromString(through(zstd.ZSTD_decompress, packed))
        edit(batch)
        run_sql(data, "UPDATE journal SET data = ? WHERE batch = ?",
                through(zstd.ZSTD_compress, batch.SerializeToString(), 1), number)
