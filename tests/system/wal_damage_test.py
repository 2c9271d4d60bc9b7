"""SQLite says nothing when its write-ahead log is harmed. Hearsay must, and only then."""

import shutil
import sqlite3
from contextlib import closing

from program import ProgramTest
from saving_test import CRATE, WORLD
from served import Server
from stock_client import StockClient

LOST = "the end of the journal is lost.*world.db-wal"


def flip_bit(file, at):
    content = bytearray(file.read_bytes())
    content[at] ^= 1
    file.write_bytes(content)


def keep_only_the_database(wal):
    for file in wal.parent.glob("world.db-*"):
        file.unlink()


HARMS = {
    "missing": lambda wal: wal.unlink(),
    "emptied": lambda wal: wal.write_bytes(b""),
    "only its header": lambda wal: wal.write_bytes(wal.read_bytes()[:32]),
    "halved": lambda wal: wal.write_bytes(wal.read_bytes()[:wal.stat().st_size // 2]),
    "a bit of its header": lambda wal: flip_bit(wal, 17),
    "a bit of a frame": lambda wal: flip_bit(wal, wal.stat().st_size // 4),
    "missing with all beside it": keep_only_the_database,
}


class WalDamage(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("world.yaml", WORLD)
        self.data = self.folder / "data"
        with self.serve("data") as server, StockClient(server.listen, "host") as host:
            self.crates = [host.call(spawn=CRATE).spawned]
            self.history = host.welcome.history
            self.early_mark = {file.name: file.read_bytes() for file in self.data.glob("*-mark")}
            self.crates += [host.call(spawn=CRATE).spawned for _ in range(12)]

    def serve(self, data, *flags):
        return Server("world.yaml", "--data", data, "--threads", 1, *flags, cwd=self.folder)

    def harmed(self, harm):
        copy = shutil.copytree(self.data, self.folder / harm)
        HARMS[harm](copy / "world.db-wal")
        return copy

    def check_is_whole(self, data):
        report = self.json("run", "world.yaml", "--ticks", 0, "--data", data)
        self.assertEqual(report["population"]["crate"], len(self.crates))

    def check_goes_on_only_on_request(self, data, complaint):
        before = {file: file.read_bytes() for file in data.iterdir()}
        refusal = self.hearsay("run", "world.yaml", "--ticks", 0, "--data", data, status=1).stderr
        self.assertRegex(refusal, complaint + ".*--skip-damaged-journal")
        self.assertTrue({file: file.read_bytes() for file in data.iterdir()} == before, "the refused start wrote")
        with self.serve(data, "--skip-damaged-journal") as server, StockClient(server.listen, "host") as host:
            self.assertGreater(host.call(spawn=CRATE).spawned, max(self.crates))
            self.assertNotEqual(host.welcome.history, self.history)

    def test_a_start_is_refused_and_after_a_skip_no_id_is_repeated(self):
        for harm in HARMS:
            with self.subTest(harm):
                data = self.harmed(harm)
                self.check_goes_on_only_on_request(data, LOST)
                self.hearsay("run", "world.yaml", "--ticks", 1, "--data", data)

    def test_a_backup_says_so_and_its_copy_does_not_pass_for_whole(self):
        for harm in HARMS:
            with self.subTest(harm):
                copy = self.folder / f"copy of {harm}"
                self.assertRegex(self.json("backup", self.harmed(harm), copy, status=1)["damage"][0], LOST)
                self.check_goes_on_only_on_request(copy, "of the journal is damaged")

    def test_a_replay_says_so(self):
        for harm in HARMS:
            with self.subTest(harm):
                self.assertRegex(self.hearsay("replay", self.harmed(harm), status=1).stderr, LOST)

    def test_a_mark_that_a_power_cut_left_behind_raises_no_alarm(self):
        self.assertTrue(self.early_mark)
        for name, content in self.early_mark.items():
            (self.data / name).write_bytes(content)
        with open(self.data / "world.db-wal", "ab") as wal:
            wal.write(b"half a frame" * 200)
        self.check_is_whole(self.data)

    def test_a_damaged_mark_raises_no_alarm(self):
        flip_bit(self.data / "world.db-mark", 6)
        self.check_is_whole(self.data)

    def test_a_log_that_another_program_has_checkpointed_raises_no_alarm(self):
        with closing(sqlite3.connect(self.data / "world.db")) as database:
            database.execute("SELECT * FROM world")
        self.assertFalse((self.data / "world.db-wal").exists())
        self.check_is_whole(self.data)

    def test_a_backup_put_in_the_place_of_a_crashed_store_raises_no_alarm(self):
        self.hearsay("backup", "data", "copy")
        for suffix in ("-wal", "-shm"):
            (self.data / f"world.db{suffix}").unlink()
        shutil.copy(self.folder / "copy/world.db", self.data)
        for _ in range(2):
            self.check_is_whole(self.data)

    def test_a_clean_stop_leaves_one_file_that_is_whole(self):
        for _ in range(2):
            self.check_is_whole(self.data)
            self.assertEqual([file.name for file in self.data.iterdir()], ["world.db"])
