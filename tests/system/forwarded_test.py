"""A server with no secret refuses what a proxy forwarded."""

import http.client

from serving_test import SECRET, ServedTest
from stock_client import StockClient, wire

HEADERS = ["Forwarded", "X-Forwarded-For", "x-forwarded-proto", "X-Forwarded-Host", "X-Real-IP", "Via",
           "CF-Connecting-IP", "True-Client-IP", "X-Envoy-External-Address"]
UPGRADE = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13",
           "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA=="}
PROXY_PROTOCOL = [b"PROXY TCP4 192.0.2.1 192.0.2.2 50000 7443\r\n",
                  b"\r\n\r\n\0\r\nQUIT\n\x21\x11\x01\x0c" + bytes(0x10c)]


class ClientBehindProxy(StockClient):
    def __init__(self, header, *login, **hello):
        self.header = header
        super().__init__(*login, **hello)

    def send(self, **body):
        for byte in self.header:
            self.socket.sendall(bytes([byte]))
        self.header = b""
        super().send(**body)


class Forwarded(ServedTest):
    def get(self, server, path, headers):
        connection = http.client.HTTPConnection(server.http, timeout=60)
        self.addCleanup(connection.close)
        connection.request("GET", path, headers=headers | (UPGRADE if path == "/ws" else {}))
        response = connection.getresponse()
        return response.status, response.read().decode()

    def test_without_a_secret_only_health_checks_may_be_forwarded(self):
        server = self.serve()
        for header in HEADERS:
            for path in ("/", "/ws", "/metrics"):
                status, text = self.get(server, path, {header: "192.0.2.1"})
                self.assertEqual(status, 403, (header, path))
                self.assertRegex(text, f"{header}.*start the server with --secret-file")
            for path in ("/healthz", "/readyz"):
                self.assertEqual(self.get(server, path, {header: "192.0.2.1"}), (200, "ok\n"))
        self.assertIn("a proxy forwarded", server.log())
        self.assertEqual([self.get(server, path, {})[0] for path in ("/", "/ws", "/metrics")], [200, 101, 200])

    def test_without_a_secret_the_proxy_protocol_is_refused(self):
        server = self.serve()
        for header in PROXY_PROTOCOL:
            word = self.enterContext(ClientBehindProxy(header, server.listen, "host")).receive().disconnect
            self.assertEqual((word.reason, word.retry), (wire.DISCONNECT_REASON_BAD_LOGIN, False))
            self.assertIn("--secret-file", word.message)

    def test_with_a_secret_all_of_it_is_served(self):
        server = self.serve("--secret-file", self.write("secret", SECRET))
        headers = dict.fromkeys(HEADERS, "192.0.2.1")
        self.assertEqual([self.get(server, path, headers)[0] for path in ("/", "/ws", "/metrics")], [200, 101, 200])
        token = self.json("token", "--secret-file", "secret", "--sub", "ann", "--role", "player")["token"]
        for header in PROXY_PROTOCOL:
            client = self.enterContext(ClientBehindProxy(header, server.listen, "player", token=token))
            self.assertEqual(client.next("welcome").name, "ann")
