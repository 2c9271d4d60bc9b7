"""clang-tidy, once for each translation unit, skipping those that have passed before with the same content."""

import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "hearsay-tidy"
# From 22 on it passes over system headers, which more than halves its time.
TIDY = ["clang-tidy-22", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", "-p", str(BUILD),
        # The compiler's own warnings are g++'s business.
        "--extra-arg=-w", "--extra-arg=-fno-caret-diagnostics"]


@functools.cache
def digest(path: Path) -> str:
    """Leaves out where the checkout is, so that all checkouts share their results."""
    return hashlib.sha256(path.read_bytes().replace(bytes(ROOT), b"")).hexdigest()


class Unit:
    def __init__(self, entry: dict[str, str]) -> None:
        self.file = Path(entry["file"])
        self.command = shlex.split(entry["command"])
        self.folder = Path(entry["directory"])
        self.sources = [self.file]
        self.name = os.path.relpath(self.file, ROOT)
        if self.file.parent.name == "Unity":
            self.sources = [Path(name) for name in re.findall(r'#include "(.+)"', self.file.read_text())]
            self.name = os.path.relpath(os.path.commonpath(self.sources), ROOT)

    def covers(self, file: Path) -> bool:
        if file.suffix == ".cpp":
            return file in self.sources
        return any(source.parent == file.parent for source in self.sources)

    def fingerprint(self, tool_version: str) -> str | None:
        """Of all that the verdict depends on; None when the unit does not even preprocess."""
        output = self.command.index("-o")
        command = self.command[:output] + self.command[output + 2:]
        rule = subprocess.run(command + ["-M"], cwd=self.folder, capture_output=True, text=True)
        if rule.returncode != 0:
            return None
        included = [self.folder / name for name in shlex.split(rule.stdout.replace("\\\n", " "))[1:]]
        parts = [tool_version, *TIDY, *command, *map(digest, [ROOT / ".clang-tidy", *included])]
        return hashlib.sha256("\n".join(parts).replace(str(ROOT), "").encode()).hexdigest()


def check(unit: Unit, tool_version: str) -> bool:
    fingerprint = unit.fingerprint(tool_version)
    if fingerprint and (PASSED / fingerprint).exists():
        return True
    started = time.monotonic()
    result = subprocess.run(TIDY + [str(unit.file)], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    print(f"{result.stdout}clang-tidy {unit.name}: {time.monotonic() - started:.0f} s", flush=True)
    if result.returncode == 0 and fingerprint:
        (PASSED / fingerprint).touch()
    return result.returncode == 0


def passes(files: list[Path], jobs: int) -> bool:
    """Checks the units that hold any of these files."""
    units = [Unit(entry) for entry in json.loads((BUILD / "compile_commands.json").read_text())]
    units = [unit for unit in units if any(map(unit.covers, files))]
    units.sort(key=lambda unit: -len(unit.sources))  # The longest first, so that no core idles at the end.
    PASSED.mkdir(parents=True, exist_ok=True)
    version = subprocess.check_output([TIDY[0], "--version"], text=True)
    with ThreadPoolExecutor(jobs) as pool:
        return all(list(pool.map(lambda unit: check(unit, version), units)))
