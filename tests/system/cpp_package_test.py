"""The C++ SDK, as a game finds it once it is installed."""

import subprocess

from program import HEARSAY, ROOT
from serving_test import ServedTest


class CppPackage(ServedTest):
    def test_the_example_builds_against_the_installed_package_and_plays(self):
        prefix, build = self.folder / "prefix", self.folder / "build"
        for command in (["--install", HEARSAY.parent, "--component", "sdk", "--prefix", prefix],
                        ["-S", ROOT / "client-sdk/cpp/example", "-B", build, "-G", "Ninja",
                         f"-DCMAKE_PREFIX_PATH={prefix}"],
                        ["--build", build]):
            result = subprocess.run(["cmake", *command], capture_output=True, text=True)
            self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        self.assertEqual([header for header in prefix.rglob("*.hpp") if "boost" in header.read_text()], [])
        said = subprocess.check_output([build / "stroll", self.serve().listen], text=True, timeout=60)
        self.assertIn("I see a sheep", said)
        self.assertRegex(said, r"I am at (1[1-9]|20)")
