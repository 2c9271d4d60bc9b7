"""Times the loading of kinds and spawns from CSV tables, against tables a tenth of the size."""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from targets import HEARSAY, Target, positive, report

SPAWNS_PER_KIND = 100
RUNS = 3
WORLD = """format: 1
include: [{{file: kinds.csv, as: kinds}}, {{file: spawns.csv, as: spawn}}]
map: {{size: [{side}, {side}]}}
stats: {{life: {{visible: true}}, strength: }}
actions: {{hit: {{range: 2, duration: 1s, effects: [target.life -= me.strength]}}}}
behaviors: {{living: {{fight: {{do: hit, target: hero, weight: 2}}, roam: {{do: wander}}}}}}
kinds:
  hero: {{stats: {{life: 100}}}}
  mob: {{speed: 2, stats: {{life: 10, strength: 1}}, sight: {{range: 10}}, dies_when: me.life <= 0, behavior: living}}
"""


def write_world(folder: Path, kinds: int, seed: int) -> Path:
    """As a spreadsheet with decimal commas saves it."""
    draw = random.Random(seed)
    side = round((kinds * SPAWNS_PER_KIND * 25) ** 0.5)

    def number(low: float, high: float) -> str:
        return f"{draw.uniform(low, high):.2f}".replace(".", ",")

    folder.mkdir()
    (folder / "kinds.csv").write_text("Name;Extends;Speed;Stats.Life;Stats.Strength;Sight.Range;Tags\n" + "".join(
        f"mob_{kind};mob;{number(1, 5)};{draw.randint(5, 500)};{number(1, 9)};{number(5, 20)};family_{kind % 20}\n"
        for kind in range(kinds)))
    (folder / "spawns.csv").write_text("Kind;X;Y;Facing;Respawn\n" + "".join(
        f"mob_{draw.randrange(kinds)};{number(1, side - 1)};{number(1, side - 1)};{draw.randrange(360)};2min\n"
        for _ in range(kinds * SPAWNS_PER_KIND)))
    (folder / "world.yaml").write_text(WORLD.format(side=side))
    return folder / "world.yaml"


def load(world: Path) -> tuple[float, float]:
    """Seconds of processor time, and gigabytes at the peak, up to the end of the first tick."""
    process = subprocess.Popen([HEARSAY, "run", world, "--ticks", "1", "--threads", "1"], stdout=subprocess.DEVNULL)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode != 0:
        sys.exit(f"{world} did not run")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e9


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench tables", description=__doc__)
    parser.add_argument("--kinds", type=positive, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        worlds = [write_world(Path(folder) / name, kinds, flags.seed)
                  for name, kinds in (("small", max(1, flags.kinds // 10)), ("large", flags.kinds))]
        runs = [[load(world) for world in worlds] for _ in range(RUNS)]
    (small_s, _), (large_s, gigabytes) = (min(of_world) for of_world in zip(*runs))
    print(f"Seconds to load: {large_s:.2f}, and {small_s:.2f} for a tenth.")
    return report([Target("Time to load, against a tenth of the rows", large_s / small_s, "<=", 12),
                   Target("Peak memory, in GB", gigabytes, "<=", 2)])


if __name__ == "__main__":
    sys.exit(main())
