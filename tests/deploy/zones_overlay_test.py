"""The brokers and zones of the overlay `zones`, started on loopback with the settings that their pods would have."""

import re
import secrets

from cluster import NATS_SERVER
from kubernetes_test import objects
from outside_programs import DEPLOY, Daemon
from program import ProgramTest
from served import Server, reserved_port, wait_for

OVERLAY = DEPLOY / "kubernetes/overlays/zones"


class ZonesOverlay(ProgramTest):
    def setUp(self):
        super().setUp()
        self.password = secrets.token_hex(16)
        self.ports = {(f"nats-{number}", port): self.enterContext(reserved_port())
                      for number in range(3) for port in ("4222", "6222", "8222")}
        self.containers = {it["metadata"]["name"]: it["spec"]["template"]["spec"]["containers"][0]
                           for it in objects(OVERLAY, "StatefulSet")}

    def on_loopback(self, text):
        return re.sub(r"(nats-\d)\.nats:(\d+)", lambda found: f"127.0.0.1:{self.ports[found.groups()]}", text)

    def start_broker(self, pod):
        text = self.on_loopback(" ".join(self.containers["nats"]["args"]))
        text = re.sub(r"(?:(?<=port=)|(?<=0\.0\.0\.0:))\d+", lambda found: str(self.ports[pod, found[0]]), text)
        for there, here in {"0.0.0.0": "127.0.0.1", "/data": pod, "$(POD)": pod, "$(PASSWORD)": self.password}.items():
            text = text.replace(there, here)
        return self.enterContext(Daemon(NATS_SERVER, *text.split(), cwd=self.folder))

    def start_zone(self, name):
        container = self.containers[name]
        settings = next(it["data"] for it in objects(OVERLAY, "ConfigMap")
                        if it["metadata"]["name"] == container["envFrom"][0]["configMapRef"]["name"])
        settings |= {it["name"]: it.get("value", self.password) for it in container["env"]}
        settings["HEARSAY_SECRET_FILE"] = self.write("secret", self.password)
        flags = [f"--{variable[8:].lower().replace('_', '-')}={self.on_loopback(value)}"
                 for variable, value in settings.items() if variable != "HEARSAY_WORLD"]
        return self.enterContext(Server(settings["HEARSAY_WORLD"], "--data", name, *flags, cwd=self.folder))

    def test_every_portal_opens(self):
        for number in range(3):
            self.start_broker(f"nats-{number}")
        zones = [self.start_zone(name) for name in self.containers if name != "nats"]
        self.assertEqual(len(zones), 3)
        for zone in zones:
            wait_for(lambda: [value for name, value in zone.metrics().items() if "portal_open" in name] == [1, 1],
                     "both portals to open", timeout_s=180)
