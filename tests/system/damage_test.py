"""A store whose file has been harmed: what is refused, what goes on, and what hosts are told."""

import sqlite3
from contextlib import closing

from program import ProgramTest
from saving_test import CRATE, WORLD
from served import Server
from stock_client import StockClient

PAGE = 4096


class Damage(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("world.yaml", WORLD.replace("count: 5", "count: 400"))
        self.file = self.folder / "data/world.db"

    def serve(self, *flags):
        return Server("world.yaml", "--data", "data", "--threads", 1, *flags, cwd=self.folder)

    def advance(self, ticks, *flags, data="data", status=0):
        return self.hearsay("run", "world.yaml", "--ticks", ticks, "--threads", 1, "--data", data, *flags,
                            status=status).stderr

    def hash_of(self, data):
        return self.json("run", "world.yaml", "--ticks", 0, "--data", data)["state_hash"]

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.file)) as database, database:
            return database.execute(statement, values).fetchall()

    def wipe_a_page_of(self, query):
        """One in the middle of the longest value, so that SQLite loses its way to the rest."""
        value = max((row[0] for row in self.sql(query)), key=len)
        content = bytearray(self.file.read_bytes())
        start = next(at for at in range(0, len(content), PAGE)
                     if any(content[at:at + 4]) and content[at + 4:at + PAGE] in value)
        content[start:start + PAGE] = bytes(PAGE)
        self.file.write_bytes(content)

    def test_the_report_of_a_run_leaves_out_the_ticks_that_were_recovered(self):
        self.advance(200)
        self.sql("DELETE FROM snapshots WHERE tick > 0")
        report = self.json("run", "world.yaml", "--ticks", 0, "--data", "data")
        self.assertEqual(report["ticks"], 200)
        counts = [report[name] for name in ("thinks", "sightings", "routes", "serial_share")]
        for name in ("phases_ms", "actions", "problems"):
            counts += report[name].values()
        self.assertEqual(set(counts), {0})

    def test_a_file_that_is_blank_or_gone_is_refused_and_its_log_is_kept(self):
        with self.serve():
            pass
        log = self.folder / "data/world.db-wal"
        logged = log.read_bytes()
        for content in (b"", b"S"):
            self.file.write_bytes(content)
            self.assertIn("empty or cut short", self.advance(1, status=1))
            self.assertIn("empty or cut short", self.hearsay("backup", "data", "copy", status=1).stderr)
        self.file.unlink()
        self.assertIn("but no world.db", self.advance(1, status=1))
        self.assertEqual(log.read_bytes(), logged)

    def test_what_a_crash_in_the_first_start_leaves_is_harmless(self):
        self.write("data/world.db.partial", "half")
        self.write("data/world.db.partial-journal", "done")
        self.assertIn("began a new world", self.advance(0))
        for table in ("snapshots", "parts", "journal"):
            self.sql(f"DELETE FROM {table}")
        self.assertIn("began a new world", self.advance(0))

    def test_a_bad_page_in_an_old_snapshot_stops_neither_snapshots_nor_pruning(self):
        for _ in range(2):
            self.advance(20)
        self.wipe_a_page_of("SELECT data FROM parts WHERE snapshot = 2")
        self.assertIn("snapshot 2 (tick 20) is damaged", self.advance(20, "--keep-history", "0s"))
        for _ in range(2):
            self.assertNotIn("damaged", self.advance(20, "--keep-history", "0s"))
        self.assertEqual(self.sql("SELECT tick FROM snapshots"), [(20,), (80,), (100,)])
        self.sql("UPDATE snapshots SET parts = NULL WHERE id = 2")
        self.advance(20, "--keep-history", "0s")
        self.assertEqual(self.sql("SELECT tick FROM snapshots"), [(20,), (100,), (120,)])

    def test_a_backup_leaves_out_a_snapshot_on_a_bad_page_and_loses_nothing(self):
        for _ in range(2):
            self.advance(20)
        expected = self.hash_of("data")
        self.wipe_a_page_of("SELECT data FROM parts WHERE snapshot = 3")
        report = self.json("backup", "data", "copy", status=1)
        self.assertEqual((report["last_tick"], len(report["damage"])), (40, 1))
        self.assertIn("snapshot 3", report["damage"][0])
        self.assertEqual(self.json("backup", "copy", "second")["damage"], [])
        self.assertEqual(self.hash_of("copy"), expected)

    def test_a_bad_page_in_the_journal_is_named_by_a_backup_and_does_not_stop_snapshots(self):
        self.advance(20)
        self.sql("UPDATE journal SET data = randomblob(20000) WHERE batch = 1")
        self.wipe_a_page_of("SELECT data FROM journal")
        self.assertIn("batch 1 of the journal", self.json("backup", "data", "copy", status=1)["damage"][0])
        log = self.advance(20, "--keep-history", "0s")
        self.assertIn("some old journal is damaged", log)
        self.assertNotIn("snapshot failed", log)

    def check_that_hosts_are_told(self, damage, complaint):
        with self.serve() as server, StockClient(server.listen, "host", name="shop") as host:
            crate = host.call(key="a", spawn=CRATE).spawned
            history = host.welcome.history
        self.sql(damage)
        with self.assertRaisesRegex(RuntimeError, complaint + ".*--skip-damaged-journal"):
            self.serve()
        with self.serve("--skip-damaged-journal") as server, StockClient(server.listen, "host", name="shop") as host:
            self.assertGreater(host.call(key="a", spawn=CRATE).spawned, crate)
            self.assertNotEqual(host.welcome.history, history)
            history = host.welcome.history
            self.assertEqual(server.stop(), 0)
        with self.serve("--skip-damaged-journal") as server, StockClient(server.listen, "host") as host:
            host.call(ping={})
            self.assertEqual(host.welcome.history, history)

    def test_a_skipped_batch_renews_the_history_and_drops_the_keys(self):
        self.check_that_hosts_are_told("UPDATE journal SET data = x'00' WHERE batch > 1", "batch 2 of the journal")

    def test_a_damaged_record_can_be_skipped(self):
        self.check_that_hosts_are_told("UPDATE records SET data = x'00'", "record 1 of the keys")
