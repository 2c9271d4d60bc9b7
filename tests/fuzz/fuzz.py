"""Fuzzes each target in turn, going on from the corpus of earlier runs. Call it through ./dev fuzz."""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import seeds

HERE = Path(__file__).resolve().parent
LONGEST_INPUT = {"messages": 256, "world": 3000, "expression": 256, "map": 1500, "level": 4000}


def write_seeds(target, folder):
    folder.mkdir(parents=True, exist_ok=True)
    paths = []
    for number, seed in enumerate(seeds.BY_TARGET[target]()):
        paths.append(folder / f"seed-{number}")
        paths[-1].write_bytes(seed)
    return paths


def write_dictionary(target, path):
    """A world's words are the schema's keys, and those of expressions."""
    names = ["numbers", target] + (["expression"] if target == "world" else [])
    words = [word for name in names for word in (HERE / "dictionaries" / f"{name}.txt").read_text().split()]
    if target == "world":
        schema = json.dumps(json.loads((seeds.ROOT / "schema/world.schema.json").read_text()))
        words += sorted({f"{key}: " for key in re.findall(r'"([a-z_]+)": {', schema)})
    path.write_text("".join(f'"{word}"\n' for word in words))


def run(program, target, arguments, **options):
    variables = {"UBSAN_OPTIONS": "print_stacktrace=1", **os.environ, "HEARSAY_FUZZ_TARGET": target}
    return subprocess.run([program, *arguments], env=variables, **options)


def fuzz(program, target, seconds):
    folder = program.parents[1] / "fuzzing" / target
    write_seeds(target, folder / "corpus")
    write_dictionary(target, folder / "words.dict")
    flags = [f"-max_total_time={seconds}", f"-max_len={LONGEST_INPUT[target]}", f"-dict={folder}/words.dict",
             f"-artifact_prefix={folder}/", "-timeout=20", "-verbosity=0", "-print_funcs=0", "-print_final_stats=1"]
    print(f"Fuzzing {target} for {seconds} s", flush=True)
    if run(program, target, [*flags, folder / "corpus"]).returncode == 0:
        return True
    print(f"To repeat it: HEARSAY_FUZZ_TARGET={target} {program} FILE", file=sys.stderr)
    return False


def replay(program, target):
    """A refused seed exercises only an error path. A few scenarios are, since they need more files or higher limits."""
    with tempfile.TemporaryDirectory() as folder:
        paths = write_seeds(target, Path(folder))
        result = run(program, target, paths, stdout=subprocess.PIPE, text=True)
    verdicts = result.stdout.splitlines()
    others = [line for line in verdicts if not line.endswith(": taken")]
    print(f"{target}: {len(verdicts) - len(others)} of {len(paths)} seeds taken", *others, sep="\n")
    return result.returncode == 0 and len(others) <= (len(paths) // 4 if target == "world" else 0)


def main():
    parser = argparse.ArgumentParser(prog="./dev fuzz", description=__doc__)
    parser.add_argument("target", nargs="?", default="all", choices=["all", *seeds.BY_TARGET])
    parser.add_argument("seconds", nargs="?", default=300, type=int, help="for each target (300)")
    parser.add_argument("--program", type=Path, default=seeds.ROOT / "build-fuzz/tests/fuzzer", help=argparse.SUPPRESS)
    parser.add_argument("--replay", action="store_true", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.seconds < 1:
        parser.error("seconds must be 1 or more")
    program = given.program.resolve()
    targets = seeds.BY_TARGET if given.target == "all" else [given.target]
    passed = [replay(program, name) if given.replay else fuzz(program, name, given.seconds) for name in targets]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
