"""The meadow ends in the same state with any number of threads, with or without vector instructions, on any machine."""

import subprocess
import sys

from program import ROOT, ProgramTest

# By (agents, ticks). A change that is meant to alter what agents do changes these: put in what the failure prints.
PINNED = {
    (500, 700): "81627921055a19e4",
    (10_000, 40): "208cbdfee171785b",
}


class Determinism(ProgramTest):
    def test_every_way_of_running_gives_the_pinned_state(self):
        for (agents, ticks), pinned in PINNED.items():
            with self.subTest(agents=agents, ticks=ticks):
                subprocess.run([sys.executable, ROOT / "tests/bench/meadow.py", str(agents), self.folder], check=True)
                hashes = {way: self.json("run", "meadow.yaml", "--ticks", ticks, *way.split())["state_hash"]
                          for way in ("--threads 1", "--threads 2", "--threads 8", "--no-simd")}
                self.assertEqual(len(set(hashes.values())), 1, hashes)
                self.assertEqual(hashes["--threads 1"], pinned, "every way agrees, but not with PINNED")
