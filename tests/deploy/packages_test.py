"""The installed tree, the Debian packages and FetchContent, as far as they can be checked without a second build."""

import json
import os
import shutil
from pathlib import Path

from outside_programs import run, skip_unless, unknown_settings
from program import HEARSAY, ROOT, ProgramTest


def files_under(folder):
    return {str(file.relative_to(folder)) for file in folder.rglob("*") if file.is_file()}


class Installed(ProgramTest):
    def test_it_holds_the_program_the_schema_and_examples_that_load_and_stays_under_its_prefix(self):
        run("cmake", "--install", HEARSAY.parent, "--prefix", "/opt/games", env=os.environ | {"DESTDIR": self.folder})
        self.assertEqual([path.name for path in self.folder.iterdir()], ["opt"])
        prefix = self.folder / "opt/games"
        self.assertLessEqual({"share/hearsay/schema/world.schema.json", "share/doc/hearsay/docs/operations.md"},
                             files_under(prefix))
        built_in = self.hearsay("--help").stdout.partition("Example worlds:")[2].splitlines()[0].split()
        self.assertEqual(sorted(path.name for path in (prefix / "share/hearsay/examples").iterdir()), sorted(built_in))
        for example in (prefix / "share/hearsay/examples").iterdir():
            run(prefix / "bin/hearsay", "check", example, cwd=self.folder)


class DebianPackages(ProgramTest):
    def test_the_servers_needs_only_libraries_and_has_a_sound_unit(self):
        skip_unless(shutil.which("dpkg-shlibdeps"), "This is not a Debian system.")
        run("cpack", "--config", HEARSAY.parent / "CPackConfig.cmake", "-B", self.folder)
        [server], [sdk] = self.folder.glob("hearsay_*.deb"), self.folder.glob("libhearsay-dev_*.deb")
        needs = run("dpkg-deb", "--field", server, "Depends")
        self.assertIn("libtbb", needs)
        self.assertNotIn("-dev", needs)
        self.assertIn("HearsayConfig.cmake", run("dpkg-deb", "--contents", sdk))

        run("dpkg-deb", "--raw-extract", server, root := self.folder / "root")
        self.assertLessEqual({"usr/bin/hearsay", "DEBIAN/postinst", (root / "DEBIAN/conffiles").read_text()[1:-1]},
                             files_under(root))
        unit = (root / "usr/lib/systemd/system/hearsay.service").read_text()
        arguments = unit.partition("ExecStart=/usr/bin/hearsay ")[2].splitlines()[0].split()
        variables = [line.partition("=")[0] for line in (root / "etc/hearsay/hearsay.env").read_text().splitlines()]
        self.assertEqual(unknown_settings(arguments, variables), [])


class FetchContent(ProgramTest):
    def test_a_game_gets_the_sdk_alone_under_its_own_settings(self):
        run("cmake", "-S", ROOT / "client-sdk/cpp/example", "-B", self.folder, "-G", "Ninja",
            "-DHEARSAY_GIT_URL=unused", f"-DFETCHCONTENT_SOURCE_DIR_HEARSAY={ROOT}",
            "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
        cache = (self.folder / "CMakeCache.txt").read_text().splitlines()
        found = {line.partition("_DIR:")[0] for line in cache if "_DIR:PATH=" in line and "/cmake/" in line}
        self.assertEqual({name for name in found if not name.lower().startswith(("boost", "protobuf"))}, set())
        self.assertIn("CMAKE_BUILD_TYPE:STRING=", cache)

        units = json.loads((self.folder / "compile_commands.json").read_text())
        self.assertEqual([unit["file"] for unit in units if Path(unit["file"]).is_relative_to(ROOT / "server")], [])
        self.assertEqual([unit["file"] for unit in units if "-march" in unit["command"]], [])
        run("cmake", "--install", self.folder, "--prefix", self.folder / "prefix")
        self.assertFalse((self.folder / "prefix").exists())
