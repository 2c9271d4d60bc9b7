"""Writes tests/store/fixtures/NAME with the built program: `/usr/bin/python3 tests/system/write_fixture.py NAME`.

Add one for each release. One that has been released is never written again: upgrade_test.py opens them all.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from program import HEARSAY, ROOT
from served import Server
from stock_client import StockClient

FIXTURES = ROOT / "tests/store/fixtures"
KEYED_SPAWN = {"key": "the crate",
               "spawn": {"kind": "crate", "at": {"x": 12, "y": 3}, "stats": [{"name": "gold", "value": 250}]}}


def must(client, **call):
    response = client.call(**call)
    if response.refusal:
        raise RuntimeError(response.message)
    return response


def id_of(host, name):
    return must(host, find={"entity": name}).found.who.id


def write_snapshot(server, host):
    gus = id_of(host, "gus")
    with StockClient(server.listen, "player", name="ann") as ann:
        ann.next("update")
        must(ann, act={"action": "hit", "target": gus})
        ann.next("outcome")
        must(host, set_stats={"entity": ann.welcome.avatar, "stats": [{"name": "gold", "value": 77}]})
    must(host, subscribe={"from_sequence": 2})
    host.next("notice")
    must(host, order={"entity": gus, "action": "take", "target": id_of(host, "cup")})
    host.next("outcome")
    must(host, apply_effects={"effects": ["reveal(target, me)"], "me": gus, "target": id_of(host, "far_well")})
    must(host, step={"ticks": 40})
    if server.stop() != 0:
        raise RuntimeError(server.log())


def write_journal(host):
    """A few ticks only, so that a later simulation cannot go far astray in them."""
    crate = must(host, **KEYED_SPAWN).spawned
    must(host, step={"ticks": 25})
    must(host, plant_memory={"agent": id_of(host, "gwen"), "concept_name": "friend", "actor": crate, "strength": 0.5})


def main(name):
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder) / "data"
        flags = ["world.yaml", "--data", data, "--linger", "0s"]
        with Server(*flags, cwd=FIXTURES) as server, StockClient(server.listen, "host", name="studio") as host:
            write_snapshot(server, host)
        with Server(*flags, cwd=FIXTURES) as server, StockClient(server.listen, "host", name="studio") as host:
            write_journal(host)
            shutil.rmtree(FIXTURES / name, ignore_errors=True)
            subprocess.run([HEARSAY, "backup", data, FIXTURES / name], check=True)


if __name__ == "__main__":
    if len(sys.argv) != 2 or not sys.argv[1][:1].isalnum() or "/" in sys.argv[1]:
        sys.exit(__doc__)
    main(sys.argv[1])
