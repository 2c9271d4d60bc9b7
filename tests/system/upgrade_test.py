"""The stores that releases have written still open, with all that they held. write_fixture.py made them."""

import shutil
import sqlite3
from contextlib import closing

from program import ProgramTest
from served import Server
from stock_client import StockClient
from write_fixture import FIXTURES, KEYED_SPAWN, id_of, must


def stats_of(holder):
    return {stat.name: stat.value for stat in holder.stats}


def format_of(data):
    with closing(sqlite3.connect(data / "world.db")) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


class Upgrade(ProgramTest):
    def stores_of_format_1(self):
        """As a clean stop leaves one, and as a crash does, with the journal and the records only in the log."""
        stopped = shutil.copytree(FIXTURES / "0.1.0", self.folder / "stopped")
        with closing(sqlite3.connect(stopped / "world.db", isolation_level=None)) as database:
            for table in ("journal", "records"):
                database.executescript(f"CREATE TEMP TABLE old_{table} AS SELECT * FROM {table}; DELETE FROM {table}")
            database.execute("PRAGMA journal_mode = WAL")
            for table in ("journal", "records"):
                database.execute(f"INSERT INTO {table} SELECT * FROM old_{table}")
            crashed = shutil.copytree(stopped, self.folder / "crashed")
        return stopped, crashed

    def test_a_store_keeps_its_format_until_a_start_goes_ahead(self):
        world = (FIXTURES / "world.yaml").read_text()
        self.write("faster.yaml", world + "tick_rate: 50\n")
        for data in self.stores_of_format_1():
            with self.subTest(data.name):
                before = {file: file.read_bytes() for file in data.iterdir()}
                for refused in (["village"], ["faster.yaml"], [FIXTURES / "world.yaml", "--seed", 999]):
                    self.hearsay("run", *refused, "--ticks", 1, "--data", data, status=1)
                self.hearsay("backup", data, f"{data}-copy")
                self.assertEqual(format_of(self.folder / f"{data}-copy"), 1)
                self.assertTrue({file: file.read_bytes() for file in data.iterdir()} == before)

                with Server("world.yaml", "--data", data, cwd=FIXTURES) as server, \
                        StockClient(server.listen, "host", name="studio") as host:
                    self.check_bodies(host)
                    self.check_promises_and_minds(server, host)
                self.assertEqual(format_of(data), 2)
                self.assertEqual((data / "world.db").stat().st_mode & 0o007, 0)

    def test_every_released_store_opens(self):
        stores = sorted(FIXTURES.glob("*/world.db"))
        self.assertTrue(stores)
        for store in stores:
            data = shutil.copytree(store.parent, self.folder / store.parent.name)
            with self.subTest(data.name), Server("world.yaml", "--data", data, cwd=FIXTURES) as server, \
                    StockClient(server.listen, "host", name="studio") as host:
                self.assertNotIn("damaged", server.log())
                self.assertTrue(must(host, get_status={}).status.paused)
                self.check_bodies(host)
                self.check_promises_and_minds(server, host)
                must(host, step={"ticks": 5})
                self.assertIn("glare", must(host, why={"entity": "gus"}).because.text)
                self.check_bodies(host)
                self.assertEqual(server.stop(), 0)

    def check_bodies(self, host):
        population = {row.name: row.count for row in must(host, get_status={}).status.population}
        self.assertLessEqual({"guard": 1, "mug": 1, "guest": 1, "moth": 5, "crate": 1}.items(), population.items())
        gus = must(host, find={"entity": "gus"}).found
        self.assertEqual((gus.who.id, gus.place.x, gus.place.y, stats_of(gus)), (1, 7, 5, {"life": 70}))
        must(host, watch={"area": {"low": {"x": 0, "y": 0}, "high": {"x": 30, "y": 20}}})
        host.next("update")
        named = {entity.name: entity for entity in host.view.values()}
        self.assertEqual(named["gus"].holds, named["cup"].handle)
        self.assertGreater(named["gwen"].task.progress, 0)

    def check_promises_and_minds(self, server, host):
        crate = must(host, **KEYED_SPAWN).spawned
        found = must(host, find={"entity": str(crate)}).found
        self.assertEqual((found.place.x, found.place.y, stats_of(found)), (12, 3, {"gold": 250}))

        must(host, subscribe={"from_sequence": 1})
        joined, left = host.next("notice").joined, host.next("notice").left
        self.assertEqual((joined.player, left.player, stats_of(left)["gold"]), ("ann", "ann", 77))
        with StockClient(server.listen, "player", name="ann") as ann:
            self.assertEqual(ann.next("welcome").avatar, joined.avatar)
            self.assertEqual(stats_of(must(host, find={"entity": "ann"}).found)["gold"], 77)

        for concept, agent, strength in (("bully", "gus", 1), ("friend", "gwen", 0.5)):
            holders = must(host, get_holders={"concept_name": concept}).holders.holders
            self.assertEqual([(one.agent, round(one.strength, 2)) for one in holders], [(id_of(host, agent), strength)])
        must(host, watch_mind={"agent": 1})
        mind = host.next("mind")
        must(host, watch_mind={"agent": 0})
        self.assertIn((id_of(host, "far_well"), 28, 2), [(it.who.id, it.place.x, it.place.y) for it in mind.beliefs])
        self.assertIn(joined.avatar, [association.actor.id for association in mind.memories])
