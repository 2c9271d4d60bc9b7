"""Runs the built `hearsay` in a folder of the test's own."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HEARSAY = Path(os.environ.get("HEARSAY", ROOT / "build/hearsay")).resolve()


def public_data(path):
    """A file of the public test data. Skips the test where there is none."""
    top = os.environ.get("HEARSAY_TEST_DATA")
    for folder in [Path(top), Path(top) / "data"] if top else []:
        if (folder / path).exists():
            return (folder / path).resolve()
    raise unittest.SkipTest(f"HEARSAY_TEST_DATA has no {path}")


def environment(**added):
    """Without the developer's own settings. A sanitizer's report must not pass for exit status 1."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("HEARSAY_")}
    for name in ("ASAN_OPTIONS", "UBSAN_OPTIONS"):
        kept[name] = kept.get(name, "") + ":exitcode=70"
    return kept | added


class ProgramTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def hearsay(self, *arguments, status=0, **variables):
        result = subprocess.run([HEARSAY, *map(str, arguments)], cwd=self.folder, env=environment(**variables),
                                stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=300)
        self.assertEqual(result.returncode, status, f"{arguments}\n{result.stdout}{result.stderr}")
        return result

    def json(self, *arguments, **options):
        return json.loads(self.hearsay(*arguments, "--json", **options).stdout)
