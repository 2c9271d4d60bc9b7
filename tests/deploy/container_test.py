"""The image's promises. `./dev image` holds the real image to them; otherwise one is made around the program."""

import io
import json
import os
import re
import secrets
import signal
import subprocess
import tarfile
import tempfile
from pathlib import Path

import images
from outside_programs import Daemon, run
from program import ProgramTest
from served import reserved_port
from stock_client import StockClient

BUILT_CONTAINER = os.environ.get("HEARSAY_CONTAINER")


class ImagePromises:
    def setUp(self):
        super().setUp()
        self.secret = self.folder / self.write("secrets/secret", secrets.token_hex(32))
        self.mounts = {"/run/secrets": self.secret.parent}
        self.replace_volume()
        self.listen, self.http = (f"127.0.0.1:{self.enterContext(reserved_port())}" for _ in range(2))
        self.variables = {"HEARSAY_SECRET_FILE": "/run/secrets/secret", "HEARSAY_LOG_FORMAT": "json",
                          "HEARSAY_LISTEN": self.listen, "HEARSAY_HTTP": self.http}

    def replace_volume(self):
        [volume] = self.image.volumes
        self.mounts[volume] = tempfile.mkdtemp(dir=self.folder)
        os.chmod(self.mounts[volume], 0o777)

    def is_healthy(self):
        return subprocess.run([*self.launcher(), *self.image.health_check], capture_output=True).returncode == 0

    def start(self):
        container = self.enterContext(Daemon(*self.launcher(), *self.image.entrypoint, *self.image.arguments))
        self.addCleanup(lambda: container.process.poll() is None and self.signal(container, signal.SIGKILL))
        container.wait_until(lambda: '"listen"' in container.log(), "the server to start")
        return container

    def signal(self, container, number):
        os.kill(images.innermost_process(container.process.pid), number)

    def stop(self, container):
        self.signal(container, signal.SIGTERM)
        self.assertEqual(container.process.wait(timeout=10), 0, container.log())  # Docker kills it after that.

    def play(self):
        report = json.loads(run(*self.launcher(), *self.image.entrypoint, "bots", "--connect", self.listen,
                                "--name", "bot", "--count", 5, "--duration", "1s", "--json"))
        self.assertEqual((report["connected"], report["dropped"], report["mismatches"]), (5, 0, 0))

    def logged_tick(self, container, words):
        return int(re.search(rf"{words} at tick (\d+)", container.log())[1])

    def avatar_of(self, name):
        token = run(*self.launcher(), *self.image.entrypoint, "token", "--sub", name, "--role", "player").strip()
        with StockClient(self.listen, "player", token=token) as client:
            client.next("update")
            return client.welcome.avatar

    def saved_world(self, verb, tar=b""):
        return subprocess.run([*self.launcher(), "saved-world", verb], input=tar, capture_output=True)

    def test_it_runs_as_a_user_who_cannot_change_it(self):
        self.assertEqual(run(*self.launcher(), "id", "-un"), "hearsay\n")
        with self.assertRaisesRegex(AssertionError, "Read-only|Permission denied"):
            run(*self.launcher(), "touch", "/usr/local/bin/intruder")

    def test_it_is_small(self):
        self.assertLess(int(run("du", "-sm", self.image.root).split()[0]), 50)

    def test_the_health_check_passes_only_while_it_serves(self):
        self.assertFalse(self.is_healthy())
        self.start().wait_until(self.is_healthy, "the health check to pass")

    def test_bots_play_and_sigterm_exits_0_having_printed_only_json(self):
        container = self.start()
        self.play()
        self.stop(container)
        entries = [json.loads(line) for line in container.log().splitlines()]
        self.assertIn("stopping", " ".join(entry.get("message", "") for entry in entries))

    def test_a_second_start_resumes_the_world_where_sigterm_left_it(self):
        first = self.start()
        self.play()
        avatar = self.avatar_of("ann")
        self.stop(first)
        second = self.start()
        self.assertEqual(self.logged_tick(second, "resumed"), self.logged_tick(first, "stopping"))
        self.assertEqual(self.avatar_of("ann"), avatar)

    def test_a_backup_of_the_running_world_is_restored_onto_a_new_volume(self):
        original = self.start()
        self.play()
        backup = self.saved_world("export")
        self.assertEqual(backup.returncode, 0, backup.stderr)
        self.stop(original)
        self.replace_volume()
        self.assertEqual(self.saved_world("import", backup.stdout).returncode, 0)
        last_tick = int(re.search(rb"to (\d+) into", backup.stderr.replace(b",", b""))[1])
        self.assertEqual(self.logged_tick(self.start(), "resumed"), last_tick)

    def test_what_is_exported_or_imported_is_for_its_owner_alone(self):
        self.stop(self.start())
        tar = self.saved_world("export").stdout
        self.assertEqual({entry.mode & 0o077 for entry in tarfile.open(fileobj=io.BytesIO(tar))}, {0})
        self.replace_volume()
        self.assertEqual(self.saved_world("import", tar).returncode, 0)
        volume = Path(self.mounts[self.image.volumes[0]])
        self.assertEqual({path.stat().st_mode & 0o077 for path in volume.rglob("*")}, {0})

    def test_a_restore_keeps_what_it_replaces_and_is_refused_while_serving_or_from_a_cut_file(self):
        container = self.start()
        tar = self.saved_world("export").stdout
        self.assertIn(b"stop the server", self.saved_world("import", tar).stderr)
        self.stop(container)
        volume = Path(self.mounts[self.image.volumes[0]])
        before = (volume / "world/world.db").read_bytes()
        for broken in (tar[:len(tar) // 2], b""):
            self.assertNotEqual(self.saved_world("import", broken).returncode, 0)
        self.assertEqual([folder.name for folder in volume.iterdir()], ["world"])
        self.assertEqual(self.saved_world("import", tar).returncode, 0)
        self.assertTrue([file.read_bytes() for file in volume.glob("world.replaced-*/world.db")] == [before])


class OnAReadOnlyRoot(ImagePromises, ProgramTest):
    @classmethod
    def setUpClass(cls):
        images.require_bubblewrap()
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.image = images.open_container(BUILT_CONTAINER) if BUILT_CONTAINER else images.assemble(folder)

    def launcher(self):
        return images.under_bubblewrap(self.image, self.mounts, self.variables)

    def test_threads_are_the_lesser_of_affinity_and_quota_and_are_logged(self):
        self.mounts["/sys/fs/cgroup"] = self.folder / "cgroup"
        cores = len(os.sched_getaffinity(0))
        for quota_us, threads in [(150_000, 1), (100_000 * (cores + 2), cores)]:
            self.write("cgroup/cpu.max", f"{quota_us} 100000\n")
            container = self.start()
            self.assertRegex(container.log(), rf"ticks a second, {threads} threads?\b")
            self.stop(container)


if BUILT_CONTAINER:
    class UnderBuildah(ImagePromises, ProgramTest):
        image = images.open_container(BUILT_CONTAINER)

        def launcher(self):
            return images.under_buildah(BUILT_CONTAINER, self.mounts, self.variables)

        def test_a_new_volume_belongs_to_its_user(self):
            self.assertEqual((self.image.root / self.image.volumes[0][1:]).stat().st_uid, 10001)

        def test_it_has_the_viewer_and_the_examples(self):
            self.assertTrue(b"<canvas" in (self.image.root / "usr/local/bin/hearsay").read_bytes())
            run(*self.launcher(), "hearsay", "test", "village")
