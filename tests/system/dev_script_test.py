"""./dev on a machine that has none of its packages. The package tools are stand-ins that note what they are asked."""

import json
import shutil
import subprocess

from program import HEARSAY, ROOT, ProgramTest, environment
from served import Server

NEEDS = {}
for row in (ROOT / "scripts/packages.txt").read_text().splitlines():
    if row and not row.startswith("#"):
        NEEDS.setdefault(row.split()[0], set()).add(row.split()[1])

STAND_INS = {
    "apt-get": '[ "$1" != install ] || printf "%s\\n" "$@" >>"$HOME/installed"',
    "dpkg-query": 'grep -qxF -- "$4" "$HOME/installed" && echo installed',
    "sudo": '"$@"',
    "c++": "echo 12",
    "cmake": '[ "$1" = --build ] || printf "%s\\n" "$@" >"$HOME/configured"',
    "python3": "",
    "cpack": "",
    "ctest": "",
}


class DevScript(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copy(ROOT / "dev", self.folder)
        shutil.copytree(ROOT / "scripts", self.folder / "scripts")
        for name, body in STAND_INS.items():
            (self.folder / self.write(f"bin/{name}", f"#!/bin/sh\n{body}\n")).chmod(0o755)
        for name in ("bash", "dirname", "env", "grep", "nproc"):
            (self.folder / "bin" / name).symlink_to(shutil.which(name))
        (self.folder / "build").mkdir()
        (self.folder / "build/hearsay").symlink_to(HEARSAY)
        self.write("installed", "")

    def dev(self, *arguments):
        """The arguments that CMake was configured with."""
        subprocess.run([self.folder / "dev", *arguments], env={"PATH": self.folder / "bin", "HOME": self.folder},
                       check=True, capture_output=True)
        return (self.folder / "configured").read_text().split()

    def installed(self):
        return set((self.folder / "installed").read_text().split()) & set().union(*NEEDS.values())

    def test_only_what_a_command_needs_is_installed(self):
        for command, extra in [("run --help", []), ("build", []), ("cluster", ["nats-server"]),
                               ("package", ["dpkg-dev", "file"])]:
            with self.subTest(command):
                self.write("installed", "")
                configured = self.dev(*command.split())
                self.assertEqual(self.installed(), NEEDS["build"] - {"cmake"} | set(extra))
                self.assertIn("-DHEARSAY_TESTS=OFF", configured)

    def test_whatever_builds_tests_gets_their_packages(self):
        for command in ("test", "sanitize", "build all", "build hearsay sim_tests"):
            with self.subTest(command):
                self.write("installed", "")
                self.assertIn("-DHEARSAY_TESTS=ON", self.dev(*command.split()))
                self.assertLessEqual(NEEDS["test"], self.installed())

    def test_running_after_testing_changes_no_setting_of_the_build(self):
        self.assertEqual(self.dev("test"), self.dev("run", "--help"))

    def test_the_program_needs_no_test_library_and_is_compiled_alike_with_and_without_tests(self):
        def commands(*flags):
            subprocess.run(["cmake", "-S", ROOT, "-B", self.folder / "real", "-G", "Ninja", *flags], check=True,
                           capture_output=True, env=environment())
            return {it["command"] for it in json.loads((self.folder / "real/compile_commands.json").read_text())}
        hidden = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=" for name in ("GTest", "benchmark")]
        without = commands("-DHEARSAY_TESTS=OFF", *(flag + "ON" for flag in hidden))
        self.assertLess(without, commands("-DHEARSAY_TESTS=ON", *(flag + "OFF" for flag in hidden)))

    def test_the_world_that_it_runs_by_default_is_the_village_and_bots_play_there(self):
        with Server() as server:
            report = self.json("bots", "--connect", server.listen, "--count", 5, "--duration", "1s")
            self.assertIn("serving village", server.log())
        self.assertEqual((report["connected"], report["dropped"], report["mismatches"]), (5, 0, 0))
