"""Counts the instructions that the meadow and the realm take, so that a slowdown shows without timing anything."""

import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

from program import HEARSAY, ROOT, ProgramTest, environment

sys.path.insert(0, str(ROOT / "tests/bench"))
import levels_bench  # noqa: E402

AGENTS, WARM_TICKS, COUNTED_TICKS = 500, 300, 300
# For one agent on one tick. Lower it when the simulation gets faster, and raise it only for a cost worth paying.
PINNED = 2781
PINNED_REALM = 3262
PINNED_LEVEL = 5843
TOLERANCE = 0.03


def is_as_pinned():
    """Another compiler, other flags or another instruction set give another count."""
    cache = (HEARSAY.parent / "CMakeCache.txt").read_text()
    version = subprocess.check_output([os.environ.get("CXX", "c++"), "-dumpversion"], text=True)
    has_avx2 = " avx2" in Path("/proc/cpuinfo").read_text()
    return "CMAKE_BUILD_TYPE:STRING=Release" in cache and version == "12\n" and has_avx2


@unittest.skipUnless(is_as_pinned(), "the count is pinned for an optimised build by g++ 12, run with AVX2")
class Instructions(ProgramTest):
    def count(self, world, ticks):
        command = ["valgrind", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=counts", HEARSAY,
                   "run", world, "--threads", "1", "--ticks", str(ticks)]
        subprocess.run(command, cwd=self.folder, env=environment(), capture_output=True, check=True)
        return int(re.search(r"^summary: (\d+)", (self.folder / "counts").read_text(), re.M)[1])

    def check(self, name, pinned):
        subprocess.run([sys.executable, ROOT / f"tests/bench/{name}.py", str(AGENTS), self.folder], check=True)
        self.expect_count(f"{name}.yaml", pinned)

    def expect_count(self, world, pinned):
        warm, whole = (self.count(world, ticks) for ticks in (WARM_TICKS, WARM_TICKS + COUNTED_TICKS))
        each = (whole - warm) / (AGENTS * COUNTED_TICKS)
        self.assertAlmostEqual(each, pinned, delta=TOLERANCE * pinned, msg=f"{each:.0f} instructions an agent-tick")

    def test_the_meadow_takes_the_pinned_number(self):
        self.check("meadow", PINNED)

    def test_the_realm_takes_the_pinned_number(self):
        self.check("realm", PINNED_REALM)

    def test_the_meadow_on_a_3d_level_takes_the_pinned_number(self):
        self.write("extruded.obj", levels_bench.extruded(levels_bench.tile_map(AGENTS)))
        world = levels_bench.write_world(self.folder / "level.yaml", "extruded.obj", AGENTS)
        self.hearsay("bake", world)
        self.expect_count(world, PINNED_LEVEL)
