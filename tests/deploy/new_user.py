"""Gets Hearsay in each way that docs/install.md offers, outside the checkout. `./dev install-check` runs this.

It builds the last commit from a clone, and installs its Debian packages on this machine until it is done.
"""

import json
import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

from outside_programs import Daemon, run
from program import ROOT, environment

AS_ROOT = [] if os.geteuid() == 0 else ["sudo"]
PACKAGES = ["hearsay", "libhearsay-dev"]
JOBS = os.environ.get("HEARSAY_JOBS", os.cpu_count())


def build(source, folder, *flags, base):
    """With paths relative to `base`, the compiler cache knows the files wherever they are."""
    cached = environment(CCACHE_BASEDIR=str(base), CCACHE_NOHASHDIR="1", CMAKE_CXX_COMPILER_LAUNCHER="ccache")
    run("cmake", "-S", source, "-B", folder, "-G", "Ninja", *flags, env=cached)
    run("cmake", "--build", folder, "--parallel", JOBS, env=cached)


class NewUser(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        if Path("/usr/bin/hearsay").exists() or Path("/etc/hearsay").exists():
            raise RuntimeError("Hearsay's package is on this machine, and this check would remove it.")
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.url, cls.commit = ROOT.as_uri(), run("git", "-C", ROOT, "rev-parse", "HEAD").strip()
        clone = cls.folder / "clone"
        run("git", "clone", cls.url, clone)
        run(clone / "scripts/install_npm.sh")
        flags = shlex.split(os.environ.get("CMAKE_FLAGS", ""))
        build(clone, clone / "build", "-DHEARSAY_TESTS=OFF", *flags, base=clone)
        run("cmake", "--install", clone / "build", "--prefix", cls.folder / "prefix")
        run("cpack", "-B", cls.folder, cwd=clone / "build")
        run("npm", "pack", "--pack-destination", cls.folder, cwd=clone / "client-sdk/typescript")
        run("rm", "-rf", clone)  # Nothing that was installed may lean on it.

        cls.addClassCleanup(cls.purge)
        run(*AS_ROOT, "apt-get", "install", "-y", *cls.folder.glob("*.deb"))

    @classmethod
    def purge(cls):
        run(*AS_ROOT, "dpkg", "--purge", *PACKAGES)
        left = [path for path in ("/usr/bin/hearsay", "/etc/hearsay", "/usr/share/hearsay") if Path(path).exists()]
        if left:
            raise AssertionError(f"purging the packages left {left}")

    def serve(self, *command):
        server = self.enterContext(Daemon(*command, "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0", "--json",
                                          cwd=self.folder, env=environment()))
        return json.loads(server.wait_until(lambda: re.search(r"{.*}", server.log()), "the server to start")[0])

    def assert_serves_village_to_bots(self, program):
        listen = self.serve(program, "serve", "village")["listen"]
        report = json.loads(run(program, "bots", "--connect", listen, "--count", 20, "--duration", "3s", "--json"))
        self.assertEqual((report["connected"], report["dropped"], report["mismatches"]), (20, 0, 0))
        self.assertTrue(b"<canvas" in Path(program).read_bytes(), "it has no viewer")

    def assert_example_strolls(self, name, *flags):
        folder = self.folder / name
        build("/usr/share/hearsay/cpp-example", folder, *flags, base=folder)
        listen = self.serve("/usr/bin/hearsay", "serve", "village")["listen"]
        self.assertIn("I am at", run(folder / "stroll", listen))
        return folder

    def test_the_debian_package_serves_village_to_bots(self):
        self.assert_serves_village_to_bots("/usr/bin/hearsay")

    def test_the_build_from_git_serves_village_to_bots(self):
        self.assert_serves_village_to_bots(self.folder / "prefix/bin/hearsay")

    def test_the_package_makes_a_private_secret_that_an_upgrade_keeps(self):
        secret = run(*AS_ROOT, "cat", "/etc/hearsay/secret")
        self.assertRegex(secret, "^[0-9a-f]{64}$")
        self.assertEqual(Path("/etc/hearsay/secret").stat().st_mode & 0o077, 0)
        run(*AS_ROOT, "dpkg", "--install", *self.folder.glob("hearsay_*.deb"))
        self.assertTrue(run(*AS_ROOT, "cat", "/etc/hearsay/secret") == secret)

    def test_systemd_finds_no_fault_in_the_unit(self):
        result = subprocess.run(["systemd-analyze", "verify", "hearsay.service"], capture_output=True, text=True)
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_the_cpp_example_builds_against_the_debian_package(self):
        self.assert_example_strolls("packaged")

    def test_the_cpp_example_builds_against_the_installed_prefix(self):
        folder = self.assert_example_strolls("installed", f"-DCMAKE_PREFIX_PATH={self.folder}/prefix")
        self.assertIn(f"Hearsay_DIR:PATH={self.folder}/prefix", (folder / "CMakeCache.txt").read_text())

    def test_the_cpp_example_builds_by_fetchcontent_without_the_server(self):
        folder = self.assert_example_strolls("fetched", f"-DHEARSAY_GIT_URL={self.url}",
                                             f"-DHEARSAY_GIT_TAG={self.commit}")
        self.assertEqual({file.name for file in folder.rglob("*.a")}, {"libhearsay_client.a", "libhearsay_proto.a"})

    def test_the_typescript_example_runs_from_the_npm_package(self):
        (game := self.folder / "game").mkdir()
        (game / "package.json").write_text("{}")
        run("npm", "install", "--no-audit", "--no-fund", *self.folder.glob("hearsay-client-*.tgz"), cwd=game)
        run("cp", "node_modules/@hearsay/client/example/game_server.js", "game.mjs", cwd=game)
        http = self.serve("/usr/bin/hearsay", "serve", "village")["http"]
        self.assertIn("the player is arrested", run("node", "game.mjs", f"ws://{http}/ws", cwd=game, timeout=300))
