"""Runs nats-server and the three zones of the example `caravan` on loopback, until interrupted.

Usage: run_cluster.py HEARSAY [--any-port]

All that they save goes in a temporary folder, so each run begins the story anew.
"""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

ZONES = {"market": "caravan", "pass": "caravan/pass.yaml", "harbour": "caravan/harbour.yaml"}


def start(stack: ExitStack, command: list[object], stdout: int | None = None) -> subprocess.Popen[bytes]:
    # In a session of its own, so that Ctrl-C reaches only this script, which stops the zones before their broker.
    process = subprocess.Popen(list(map(str, command)), stdin=subprocess.DEVNULL, stdout=stdout, start_new_session=True)
    stack.enter_context(process)
    stack.callback(process.terminate)
    return process


def start_broker(stack: ExitStack, folder: Path) -> str:
    program = shutil.which("nats-server", path=os.environ["PATH"] + ":/usr/sbin")
    if not program:
        sys.exit("nats-server is not installed")
    broker = start(stack, [program, "--jetstream", "--store_dir", folder, "--addr", "127.0.0.1", "--port", "-1",
                           "--ports_file_dir", folder, "--log", folder / "nats.log"])
    while broker.poll() is None:
        for ports in folder.glob("*.ports"):
            if (text := ports.read_text()).endswith("}"):
                return str(json.loads(text)["nats"][0])
        time.sleep(0.02)
    sys.exit("nats-server did not start:\n" + (folder / "nats.log").read_text())


def main(hearsay: str, *flags: str) -> None:
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, lambda *_: sys.exit(0))
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="hearsay-cluster-")))
        url = start_broker(stack, folder)
        lines, zones = [f"{'broker':8} {url}"], []
        for index, (name, world) in enumerate(ZONES.items()):
            tcp, http = (0, 0) if "--any-port" in flags else (7777 + index, 7780 + index)
            zones.append(start(stack, [hearsay, "serve", world, "--zone", name, "--nats", url, "--data", folder / name,
                                       "--listen", f"127.0.0.1:{tcp}", "--http", f"127.0.0.1:{http}", "--threads", 1,
                                       "--json"], stdout=subprocess.PIPE))
            if not (first_line := zones[-1].stdout and zones[-1].stdout.readline()):
                sys.exit(f"the zone {name} did not start")
            bound = json.loads(first_line)
            lines.append(f"{name:8} viewer http://{bound['http']}/  clients {bound['listen']}  pid {zones[-1].pid}")
        lines.append("Watch `thief` under Rumours in the harbour's viewer. Ctrl-C stops them all.")
        print(*lines, sep="\n", flush=True)
        while any(zone.poll() is None for zone in zones):
            time.sleep(0.5)


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[2:] not in ([], ["--any-port"]):
        sys.exit(__doc__)
    main(*sys.argv[1:])
