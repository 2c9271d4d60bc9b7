"""Who may read a store, and that reading needs nothing more and leaves nothing behind."""

import os
import shutil
import subprocess

from program import HEARSAY, ProgramTest, environment
from saving_test import CRATE, WORLD
from served import Server
from stock_client import StockClient

NOBODY = 65534


def contents_of(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


class StoreAccess(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("world.yaml", WORLD)
        self.addCleanup(os.umask, os.umask(0o022))

    def serve(self, data):
        return Server("world.yaml", "--data", data, "--threads", 1, cwd=self.folder)

    def stores(self):
        """Each holds one crate."""
        for name in ("stopped", "crashed"):
            with self.serve(name) as server, StockClient(server.listen, "host") as host:
                host.call(spawn=CRATE)
                if name == "stopped":
                    self.assertEqual(server.stop(), 0)
        shutil.copytree(self.folder / "crashed", self.folder / "no index", ignore=shutil.ignore_patterns("*-shm"))
        return [self.folder / name for name in ("stopped", "crashed", "no index")]

    def check_is_read_whole(self, data, hearsay):
        copy = self.folder / f"copy of {data.name}"
        hearsay("replay", data)
        hearsay("backup", data, copy)
        self.assertEqual(self.json("run", "world.yaml", "--ticks", 0, "--data", copy)["population"]["crate"], 1)

    def as_reader(self, *arguments):
        """Permissions do not bind root, so root runs it as another user."""
        user = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}
        program = self.folder / "hearsay"
        if not program.exists():
            shutil.copy(HEARSAY, program)
            self.folder.chmod(0o777)
        result = subprocess.run([program, *arguments], env=environment(), capture_output=True, text=True, **user)
        self.assertEqual(result.returncode, 0, result.stderr)

    def make_read_only(self, data):
        for file in data.iterdir():
            file.chmod(0o444)
        data.chmod(0o555)

    def test_reading_makes_and_changes_no_file(self):
        for data in self.stores():
            with self.subTest(data.name):
                before = contents_of(data)
                self.check_is_read_whole(data, self.hearsay)
                self.assertTrue(contents_of(data) == before, list(data.iterdir()))

    def test_read_access_is_enough(self):
        for data in self.stores():
            with self.subTest(data.name):
                self.make_read_only(data)
                self.check_is_read_whole(data, self.as_reader)

    def test_read_access_is_enough_while_it_is_served(self):
        with self.serve("live") as server, StockClient(server.listen, "host") as host:
            host.call(spawn=CRATE)
            self.make_read_only(self.folder / "live")
            self.check_is_read_whole(self.folder / "live", self.as_reader)

    def test_only_its_owner_can_read_a_store_or_a_backup(self):
        self.stores()
        self.hearsay("backup", "crashed", "backups/monday/")
        for folder in (self.folder / name for name in ("stopped", "crashed", "backups/monday")):
            for path in (folder, *folder.iterdir()):
                self.assertEqual(path.stat().st_mode & 0o077, 0, path)
