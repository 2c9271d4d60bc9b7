"""--data and `backup`, as an operator uses them. The faults of a disk are in tests/store and tests/shard."""

import re
import resource
import signal
import sqlite3
import subprocess
import tempfile
import urllib.error
from contextlib import closing

from program import HEARSAY, ProgramTest, environment
from served import Server, wait_for
from stock_client import StockClient

WORLD = """format: 1
map: {size: [20, 20]}
kinds: {crate: {}, moth: {speed: 1, behavior: flit}}
behaviors: {flit: {about: {do: wander}}}
spawn: [{kind: moth, count: 5}]
"""
CRATE = {"kind": "crate", "at": {"x": 3, "y": 3}}


def is_ready(server):
    try:
        return server.get("/readyz") == "ok\n"
    except urllib.error.HTTPError as error:
        error.close()
        return False


class Saving(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("world.yaml", WORLD)

    def serve(self, *flags):
        return Server("world.yaml", "--data", "data", *flags, cwd=self.folder)

    def resume(self, data="data"):
        return self.json("run", "world.yaml", "--ticks", 0, "--data", data)

    def test_every_example_ends_the_same_however_it_is_restarted(self):
        examples = re.search(r"Example worlds: (.*)", self.hearsay("--help").stdout)[1].split()
        self.assertIn("village", examples)
        for world in examples:
            straight = self.json("run", world, "--ticks", 150, "--threads", 1)["state_hash"]
            for restart_at in (0, 1, 77):
                with self.subTest(world=world, restart_at=restart_at):
                    saving = ["--data", f"{world}-{restart_at}", "--snapshot-every", "2s"]
                    self.hearsay("run", world, "--ticks", restart_at, "--threads", 1, *saving)
                    resumed = self.json("run", world, "--ticks", 150 - restart_at, "--threads", 2, *saving)
                    self.assertEqual((resumed["ticks"], resumed["state_hash"]), (150, straight))

    def test_sigterm_saves_everything_and_exits_0(self):
        with self.serve() as server, StockClient(server.listen, "host") as host:
            crate = host.call(spawn=CRATE).spawned
            history = host.welcome.history
            self.assertEqual(server.stop(), 0)
            tick = re.search(r"stopping at tick (\d+)", server.log())[1]
        with self.serve() as server, StockClient(server.listen, "host") as host:
            self.assertIn(f"resumed at tick {tick} from snapshot 2 (tick {tick})", server.log())
            self.assertEqual(host.call(spawn=CRATE).spawned, crate + 1)
            self.assertEqual(host.welcome.history, history)

    def test_a_run_that_is_stopped_or_killed_goes_on_as_if_it_had_not_been(self):
        for how, status in ((signal.SIGTERM, 0), (signal.SIGKILL, -signal.SIGKILL)):
            with self.subTest(how=how):
                command = [HEARSAY, "run", "world.yaml", "--ticks", "4000000000", "--threads", "1", "--data", how.name]
                with subprocess.Popen(command, cwd=self.folder, env=environment(), stdout=subprocess.DEVNULL,
                                      stderr=subprocess.PIPE) as process:
                    try:
                        self.assertIn(b"began a new world", process.stderr.readline())
                        wait_for(lambda: self.json("backup", how.name, tempfile.mkdtemp(dir=self.folder))["last_tick"],
                                 "a commit")
                        process.send_signal(how)
                        self.assertEqual(process.wait(timeout=60), status)
                    finally:
                        process.kill()
                resumed = self.json("run", "world.yaml", "--ticks", 10, "--data", how.name)
                straight = self.json("run", "world.yaml", "--ticks", resumed["ticks"], "--threads", 1)
                self.assertEqual(resumed["state_hash"], straight["state_hash"])

    def test_a_served_folder_is_refused_to_others_but_can_be_backed_up(self):
        with self.serve() as server, StockClient(server.listen, "host") as host:
            host.call(spawn=CRATE)
            refused = self.hearsay("run", "world.yaml", "--ticks", 1, "--data", "data/", status=1)
            self.assertIn("another process is using it", refused.stderr)
            self.assertEqual(self.json("backup", "data", "file:the copy?/a")["damage"], [])
            self.assertEqual(host.call(spawn=CRATE).refusal, 0)
            wait_for(lambda: server.metrics()['store_commits_total{result="ok"}'] >= 3, "the metrics")
        self.assertEqual(self.resume("file:the copy?/a")["population"]["crate"], 1)
        self.assertEqual(self.resume()["population"]["crate"], 2)

    def test_a_server_that_may_not_write_says_so_and_fails_its_stop(self):
        with self.serve() as server, StockClient(server.listen, "host") as host:
            host.call(spawn=CRATE)
            # Room for the log, but the store's files are already longer.
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, 4096))
            wait_for(lambda: not is_ready(server), "readyz to fail")
            self.assertIn("cannot save", host.call(spawn=CRATE).message)
            self.assertEqual(server.stop(), 1)
            self.assertIn("it holds the world up to tick", server.log())
        self.assertEqual(self.resume()["population"]["crate"], 1)

    def test_a_failed_snapshot_is_reported_but_leaves_the_server_ready(self):
        with self.serve("--snapshot-every", "1s") as server:
            with closing(sqlite3.connect(self.folder / "data/world.db", timeout=60)) as database:
                database.execute("CREATE TRIGGER fault BEFORE INSERT ON snapshots BEGIN SELECT RAISE(FAIL, 'no'); END")
            wait_for(lambda: server.metrics()["store_failing"], "a snapshot to fail")
            self.assertTrue(is_ready(server))
            with StockClient(server.listen, "host") as host:
                self.assertEqual(host.call(spawn=CRATE).refusal, 0)

    def test_the_start_says_when_nothing_will_be_saved(self):
        with Server("world.yaml", cwd=self.folder) as unsaved, self.serve() as saved:
            self.assertRegex(unsaved.log(), "warning nothing will be saved.*--data")
            self.assertNotIn("nothing will be saved", saved.log())

    def test_mistakes_are_named(self):
        self.resume()
        self.write("other.yaml", WORLD.replace("moth", "bat"))
        self.write("fast.yaml", WORLD + "tick_rate: 30\n")
        for arguments, status, words in (
            (["run", "other.yaml", "--ticks", 1, "--data", "data"], 1, "these rules would end 5 of moth. Mark"),
            (["run", "fast.yaml", "--ticks", 1, "--data", "data"], 1, "tick_rate cannot change"),
            (["run", "world.yaml", "--ticks", 1, "--data", "world.yaml"], 1, "cannot keep a world in 'world.yaml'"),
            (["run", "world.yaml", "--ticks", 1, "--data", ""], 2, "--data"),
            (["backup", "nowhere", "copy"], 1, "'nowhere' has no saved world"),
            (["backup", "data", "data"], 1, "has a saved world already"),
        ):
            with self.subTest(arguments=arguments):
                self.assertIn(words, self.hearsay(*arguments, status=status).stderr)
        self.assertEqual(self.resume()["population"]["moth"], 5)
