"""Runs the benchmarks: each NAME_bench.py and NAME_bench.cpp in this folder is a part. Call it through ./dev bench."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = HERE.parent.parent / "build"
# The flags that may be given with several parts, and the parts that take each.
SHARED_FLAGS = {"--no-yuka": ["meadow"], "--older": ["paths"],
                "--seed": ["crowd", "detail", "features", "highlands", "meadow", "million", "paths", "realm",
                           "rumour", "stalls", "tables"]}


def command_for(source):
    if source.suffix == ".py":
        return [sys.executable, str(source)]
    subprocess.run(["cmake", "--build", BUILD, "--target", source.stem], stdout=sys.stderr, check=True)
    return [str(BUILD / "tests/bench" / source.stem)]


def is_flag(word):
    return word.startswith("-") and not word[1:].isdigit()


def flags_for(name, flags):
    own, flag = [], None
    for word in flags:
        flag = word.partition("=")[0] if is_flag(word) else flag
        own += [word] if name in SHARED_FLAGS[flag] else []
    return own


def main():
    sources = sorted([*HERE.glob("*_bench.py"), *HERE.glob("*_bench.cpp")])
    parts = {source.stem.removesuffix("_bench"): source for source in sources}
    parser = argparse.ArgumentParser(
        prog="./dev bench", add_help=False,
        usage="%(prog)s [PART...] [--no-yuka] [--seed N] [--older PROGRAM]\n       %(prog)s PART [ITS FLAGS]",
        description=f"Runs every part, or those named: {', '.join(parts)}. 'PART --help' lists a part's own flags. "
                    "--no-yuka leaves out the slow yardstick, --seed makes other worlds, and --older names an earlier "
                    "`hearsay` to compare paths with.")

    words = sys.argv[1:]
    first_flag = next((index for index, word in enumerate(words) if is_flag(word)), len(words))
    names, flags = words[:first_flag] or list(parts), words[first_flag:]
    if first_flag == 0 and {"-h", "--help"} & set(flags):
        parser.print_help()
        return 0
    for name in names:
        if name not in parts:
            parser.error(f"there is no part '{name}'; the parts are {', '.join(parts)}")
    for flag in (word.partition("=")[0] for word in flags if is_flag(word)):
        if len(names) > 1 and flag not in SHARED_FLAGS:
            parser.error(f"name the one part that {flag} is for")

    os.environ.setdefault("HEARSAY", str(BUILD / "hearsay"))
    failed = []
    for name in names:
        print(f"== {name}", flush=True)
        own_flags = flags if len(names) == 1 else flags_for(name, flags)
        if subprocess.run(command_for(parts[name]) + own_flags).returncode != 0:
            failed.append(name)
    return f"failed: {', '.join(failed)}" if failed else 0


if __name__ == "__main__":
    sys.exit(main())
