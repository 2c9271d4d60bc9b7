"""Logins share one encoded copy of the map and of the rules' tables."""

import random
import re
import socket
from pathlib import Path

from served import wait_for
from serving_test import ServedTest
from stock_client import wire

LOGINS = 100
HELLO = wire.ClientMessage(hello={"protocol_version": 1, "role": "ROLE_SPECTATOR"}).SerializeToString()
UPGRADE = (b"GET /ws HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
           b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n")
WORLD = "format: 1\nmap: forest.map\nkinds:\n" + "".join(
    f"  kind_{number}: {{client: {{lore: {'x' * 2000}}}}}\n" for number in range(200))


class LoginStorm(ServedTest):
    def plant_forest(self, seed):
        trees = bytes(b".@"[byte % 2] for byte in range(256))
        chance = random.Random(seed)
        rows = b"".join(chance.randbytes(1024).translate(trees) + b"\n" for _ in range(1024))
        self.write("forest.map", b"type octile\nheight 1024\nwidth 1024\nmap\n" + rows)

    def log_in_and_stall(self, server, websocket):
        host, port = (server.http if websocket else server.listen).split(":")
        line = self.enterContext(socket.socket())
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        line.settimeout(60)
        line.connect((host, int(port)))
        if websocket:
            line.sendall(UPGRADE)
            self.assertIn(b" 101 ", line.recv(4096))
        line.sendall((bytes([0x82, 0x80 | len(HELLO), 0, 0, 0, 0]) if websocket else bytes([len(HELLO)])) + HELLO)
        return line

    def storm(self, server):
        for line in [self.log_in_and_stall(server, websocket) for websocket in [False, True] * LOGINS]:
            self.assertTrue(line.recv(1))

    def test_two_hundred_logins_take_the_memory_of_a_few_welcomes_and_so_does_a_reload(self):
        def peak_bytes():
            return 1024 * int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1])

        def reload(seed):
            self.plant_forest(seed)
            digest = host.welcome.map_digest
            host.call(reload={})
            wait_for(lambda: host.receive() and host.welcome.map_digest != digest, "the new map")

        self.plant_forest(1)
        server = self.serve("--max-idle-time", "1h", world=WORLD)
        host = self.join(server, "host")
        welcome_bytes = host.next("welcome").ByteSize()
        self.assertGreater(welcome_bytes, 1_400_000)
        reload(2)  # So that the peak already holds what a reload itself takes.
        before = peak_bytes()
        self.storm(server)
        reload(3)
        self.storm(server)
        self.assertEqual(server.metrics()["connections"], 4 * LOGINS + 1)
        self.assertLess(peak_bytes() - before, 30 * welcome_bytes)
