"""A real nats-server and zones on loopback, each of which a test can kill, stall or cut off."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import threading
from contextlib import suppress

from program import HEARSAY, ProgramTest, environment
from served import metrics_at, wait_for
from stock_client import StockClient

# Debian puts it where only root's PATH looks.
NATS_SERVER = shutil.which("nats-server", path=os.environ["PATH"] + ":/usr/sbin") or "nats-server"


def openssl(*arguments, **options):
    return subprocess.run(["openssl", *map(str, arguments)], check=True, capture_output=True, **options).stdout


class Process:
    process = None

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def stall(self):
        self.process.send_signal(signal.SIGSTOP)

    def wake(self):
        self.process.send_signal(signal.SIGCONT)

    def log(self):
        return (self.folder / "log").read_text()


class Broker(Process):
    def __init__(self, folder, config=""):
        self.folder = folder
        folder.mkdir()
        (folder / "nats.conf").write_text(config)
        self.start()

    def start(self):
        self.process = subprocess.Popen([NATS_SERVER, "-c", self.folder / "nats.conf", "-js", "-sd", self.folder / "js",
                                         "-a", "127.0.0.1", "-p", "-1", "--ports_file_dir", self.folder,
                                         "-l", self.folder / "log"])
        ports = self.folder / f"nats-server_{self.process.pid}.ports"
        self.port = int(wait_for(lambda: ports.exists() and re.search(r':(\d+)"', ports.read_text()), "the broker")[1])

    def wipe(self):
        self.kill()
        shutil.rmtree(self.folder / "js")

    def request(self, subject, body):
        """Asks JetStream's API, in NATS's own plain protocol."""
        with socket.create_connection(("127.0.0.1", self.port), timeout=60) as line, line.makefile("rb") as answers:
            text = json.dumps(body) if body else ""
            line.sendall(f'CONNECT {{"verbose":false}}\r\nSUB answer 1\r\n'
                         f'PUB {subject} answer {len(text)}\r\n{text}\r\n'.encode())
            while not answers.readline().startswith(b"MSG"):
                pass
            return json.loads(answers.readline())


class Proxy:
    """One zone's way to the broker. While it is cut, each connection that is used swallows all from then on."""

    def __init__(self, broker):
        self.broker, self.is_cut = broker, False
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        threading.Thread(target=self.accept, daemon=True).start()

    def close(self):
        self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()

    def accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self.join, args=[self.listener.accept()[0]], daemon=True).start()

    def join(self, near):
        with near, suppress(OSError):
            # A dead broker's port may be anyone's by now.
            if self.broker.process.poll() is None:
                with socket.create_connection(("127.0.0.1", self.broker.port)) as far:
                    threading.Thread(target=self.pump, args=[far, near], daemon=True).start()
                    self.pump(near, far)

    def pump(self, source, sink):
        is_dead = False
        with suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(1 << 16):
                if not (is_dead := is_dead or self.is_cut):
                    sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)


class Zone(Process):
    def __init__(self, folder, name, world, proxy, *flags):
        self.folder, self.name, self.proxy, self.flags = folder, name, proxy, flags
        folder.mkdir()
        self.write_world(world)

    def write_world(self, world):
        (self.folder / "world.yaml").write_text(world)

    def start(self):
        command = [HEARSAY, "serve", self.folder / "world.yaml", "--zone", self.name, "--data", self.folder / "data",
                   "--nats", f"nats://127.0.0.1:{self.proxy.port}", "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0",
                   "--threads", 1, "--max-idle-time", "1h", "--json", *self.flags]
        with open(self.folder / "out", "w") as out, open(self.folder / "log", "a") as log:
            self.process = subprocess.Popen(list(map(str, command)), env=environment(), stdin=subprocess.DEVNULL,
                                            stdout=out, stderr=log)
        return self

    def stop(self):
        self.process.terminate()
        return self.process.wait(timeout=60)

    def addresses(self):
        """None until it serves."""
        assert self.process.poll() is None, f"{self.name} has ended:\n{self.log()}"
        text = (self.folder / "out").read_text()
        return json.loads(text) if text.endswith("\n") else None

    @property
    def listen(self):
        return wait_for(self.addresses, f"{self.name} to serve")["listen"]

    @property
    def http(self):
        return wait_for(self.addresses, f"{self.name} to serve")["http"]

    def metrics(self):
        return metrics_at(self.http)

    def total(self, name):
        return sum(value for series, value in self.metrics().items() if series.split("{")[0] == name)

    def wait_until(self, name, value):
        wait_for(lambda: self.total(name) == value, f"{name} to be {value} in {self.name}")

    def host(self):
        self.wait_until("ready", 1)
        return Host(self.listen)


class Host(StockClient):
    def __init__(self, address):
        super().__init__(address, "host")

    def do(self, **call):
        response = self.call(**call)
        assert not response.refusal, response.message
        return response

    def find(self, entity):
        response = self.call(find={"entity": str(entity)})
        return None if response.refusal else response.found

    def holders(self, concept):
        return {it.agent: it.strength for it in self.do(get_holders={"concept_name": concept}).holders.holders}

    def everything(self):
        """By id: each entity's kind, and the id of what it holds."""
        self.do(watch={"area": {"low": {"x": 0, "y": 0}, "high": {"x": 1000, "y": 1000}}})
        self.do(ping={})
        self.next("update")
        return {it.id: (self.welcome.kinds[it.kind].name, self.view[it.holds].id if it.holds else 0)
                for it in self.view.values()}


class ClusterTest(ProgramTest):
    def start_broker(self, config="", folder="broker"):
        self.broker = Broker(self.folder / folder, config)
        self.addCleanup(self.broker.kill)
        return self.broker

    def certificate(self, name, *extension, issuer=None):
        signing = ["-CA", f"{issuer}.pem", "-CAkey", f"{issuer}.key"] if issuer else []
        openssl("req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
                "-subj", f"/CN={name}", "-keyout", f"{name}.key", "-out", f"{name}.pem", *signing, *extension,
                cwd=self.folder)
        return self.folder / f"{name}.pem", self.folder / f"{name}.key"

    def zone(self, name, world, *flags, folder=None):
        """Not yet started."""
        proxy = Proxy(self.broker)
        self.addCleanup(proxy.close)
        zone = Zone(self.folder / (folder or name), name, world, proxy, *flags)
        self.addCleanup(zone.kill)
        return zone
