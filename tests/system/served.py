"""Runs `hearsay serve` on loopback, on free ports."""

import contextlib
import json
import re
import signal
import socket
import subprocess
import tempfile
import time
import urllib.request
from pathlib import Path

from program import HEARSAY, environment


def wait_for(condition, what, timeout_s=60):
    deadline = time.monotonic() + timeout_s
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited in vain for {what}")
        time.sleep(0.02)
    return result


@contextlib.contextmanager
def reserved_port():
    """A port of loopback that the system gives to nobody else, but that a server with SO_REUSEADDR may listen on."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


def fetch(address, path):
    without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with without_proxy.open(f"http://{address}{path}", timeout=60) as response:
        return response.read().decode()


def metrics_at(address):
    """By name and labels, without the prefix."""
    text = fetch(address, "/metrics")
    return {name: float(value) for name, value in re.findall(r"^hearsay_(.+) (\S+)$", text, re.M)}


class Server:
    def __init__(self, *arguments, verb="serve", **popen_options):
        self._log = tempfile.NamedTemporaryFile()
        command = [HEARSAY, verb, "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0", "--json", *map(str, arguments)]
        self.process = subprocess.Popen(command, env=environment(), stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                                        stderr=self._log, **popen_options)
        first_line = self.process.stdout.readline()
        if not first_line:
            self.process.communicate()
            raise RuntimeError(f"the server did not start:\n{self.log()}")
        addresses = json.loads(first_line)
        self.listen, self.http = addresses["listen"], addresses["http"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()
        self._log.close()

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(timeout=60)

    def log(self):
        return Path(self._log.name).read_text()

    def get(self, path):
        return fetch(self.http, path)

    def metrics(self):
        return metrics_at(self.http)

    def start_bots(self, *arguments):
        address = self.http if "--websocket" in arguments else self.listen
        return subprocess.Popen([HEARSAY, "bots", "--connect", address, "--json", *map(str, arguments)],
                                env=environment(), stdout=subprocess.PIPE)
