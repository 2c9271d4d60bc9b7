"""Runs each linter on the project's files, or on those under the paths given. Call it through ./dev lint."""

import argparse
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

import global_state
import tidy

ROOT = Path(__file__).resolve().parent.parent
NO_DOTNET = 77  # A skip, which scripts/dotnet.sh explains.
# Their work is what Hearsay's speed is measured against, so they stay exactly as they are.
YARDSTICKS = {ROOT / "tests/bench" / name for name in ("limit.cpp", "meadow.py", "run.sh", "yuka.mjs")}


def project_files(paths: list[Path]) -> list[Path]:
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    files = {ROOT / name for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0")}
    return sorted(file for file in files - YARDSTICKS if file.is_file() and any(map(file.is_relative_to, paths)))


def is_shell_script(file: Path) -> bool:
    with file.open("rb") as stream:
        return file.suffix == ".sh" or stream.readline(40).startswith((b"#!/usr/bin/env bash", b"#!/bin/sh"))


def passes(command: list[str], files: Iterable[Path]) -> bool:
    names = [str(file.relative_to(ROOT)) for file in files]
    return not names or subprocess.run(command + names, cwd=ROOT).returncode == 0


def npm_lint_passes(files: list[Path]) -> bool:
    packages = [package.parent for package in ROOT.glob("client-sdk/*/package.json")]
    touched = [folder for folder in sorted(packages) if any(file.is_relative_to(folder) for file in files)]
    return all([subprocess.run(["npm", "run", "--silent", "lint"], cwd=folder).returncode == 0 for folder in touched])


def csharp_passes(files: list[Path]) -> bool:
    """The compiler's analyzers, formatting among them, with warnings as errors. None of them measures lines."""
    long_lines = [f"{file.relative_to(ROOT)}:{number}: over 120 characters" for file in files
                  for number, line in enumerate(file.read_text().splitlines(), 1) if len(line) > 120]
    print(*long_lines, sep="\n", end="\n" if long_lines else "")
    build = ["scripts/dotnet.sh", "build", "client-sdk/csharp/test", "-p:Lint=true", "-m:1", "-v:quiet",
             "--artifacts-path", "build/csharp-lint"]
    return not files or subprocess.run(build, cwd=ROOT).returncode in (0, NO_DOTNET) and not long_lines


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev lint", description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[ROOT])
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--format", action="store_true", help="format the C++ in place, and check nothing")
    arguments = parser.parse_args()

    paths = [path.resolve() for path in arguments.paths]
    files = project_files(paths)
    for path in paths:
        if not any(file.is_relative_to(path) for file in files):
            parser.error(f"there is nothing to check in {path}")
    cpp = [file for file in files if file.suffix in (".cpp", ".hpp", ".h")]
    if arguments.format:
        return 0 if passes(["clang-format-19", "-i"], cpp) else 1

    python = [file for file in files if file.suffix == ".py"]
    results = {
        "clang-format": passes(["clang-format-19", "--dry-run", "--Werror"], cpp),
        "shellcheck": passes(["shellcheck"], filter(is_shell_script, files)),
        "flake8": passes(["flake8"], python),
        "mypy": passes(["mypy", "--strict", "--cache-dir=build/mypy"],
                       [file for file in python if not file.is_relative_to(ROOT / "tests")]),
        "npm run lint": npm_lint_passes(files),
        "C#": csharp_passes([file for file in files if file.suffix == ".cs"]),
        "global state": global_state.passes(cpp),
        "clang-tidy": tidy.passes(cpp, arguments.jobs),
    }
    failed = [name for name, passed in results.items() if not passed]
    print(f"lint failed: {', '.join(failed)}" if failed else f"lint passed on {len(files)} files")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
