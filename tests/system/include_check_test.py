"""The build keeps the simulation's internal headers from every module above it but `store`."""
import pathlib
import subprocess
import tempfile
import unittest

CHECK = pathlib.Path(__file__).resolve().parents[2] / "cmake" / "check_includes.cmake"
USES = {"world": "", "sim": "USES world", "store": "USES sim", "shard": "USES store"}
HEADERS = {
    "world/world.hpp": [],
    "sim/sim_state.hpp": ["world/world.hpp"],
    "sim/api/players.hpp": [],
    "store/codec.hpp": ["sim/sim_state.hpp"],
    "store/recorder.hpp": ["sim/api/players.hpp"],
}


def check(module, *includes):
    """Checks a small tree in which a source file of `module` has these includes."""
    with tempfile.TemporaryDirectory() as folder:
        server = pathlib.Path(folder)
        for path, included in {**HEADERS, f"{module}/main.cpp": includes}.items():
            (server / path).parent.mkdir(parents=True, exist_ok=True)
            (server / path).write_text("".join(f'#include "{name}"\n' for name in included))
        for name, uses in USES.items():
            (server / name).mkdir(exist_ok=True)
            (server / name / "CMakeLists.txt").write_text(f"hearsay_module({name} {uses})\n")
        command = ["cmake", f"-DSERVER={server}", f"-DMODULE={module}", f"-DSTAMP={server}/stamp", "-P", CHECK]
        result = subprocess.run(command, capture_output=True, text=True)
        return result.returncode, " ".join(result.stderr.split())


class IncludeCheck(unittest.TestCase):
    def test_the_public_interface_may_be_included(self):
        self.assertEqual(check("shard", "sim/api/players.hpp", "store/recorder.hpp"), (0, ""))

    def test_store_may_see_inside(self):
        self.assertEqual(check("store", "sim/sim_state.hpp", "world/world.hpp"), (0, ""))

    def test_an_internal_header_is_refused(self):
        for header in ("sim/sim_state.hpp", "world/world.hpp"):
            status, message = check("shard", header)
            self.assertNotEqual(status, 0)
            self.assertIn(f"main.cpp -> {header}: shard may not see inside", message)

    def test_an_internal_header_is_refused_through_another_header(self):
        status, message = check("shard", "store/codec.hpp")
        self.assertNotEqual(status, 0)
        self.assertIn("main.cpp -> store/codec.hpp -> sim/sim_state.hpp", message)
