"""deploy/proxy/haproxy.cfg, under HAProxy, in front of a shard."""

import http.client
import shutil
import socket
import ssl

from outside_programs import DEPLOY, Daemon, haproxy_command, run
from program import ROOT, environment
from serving_test import ServedTest
from stock_client import wire

# The bots speak no TLS, so a second HAProxy speaks it for them, and checks the certificate.
CLIENT_SIDE = """
global
    maxconn 100
listen tunnel
    timeout connect 1m
    timeout client 1m
    timeout server 1m
    bind fd@{listener}
    server proxy 127.0.0.1:{port} ssl verify required ca-file {certificate}
"""


class Proxy(ServedTest):
    def listener(self):
        listener = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        return listener.fileno(), listener.getsockname()[1]

    def setUp(self):
        super().setUp()
        run(shutil.copy(DEPLOY / "compose/make_secrets.sh", self.folder), "127.0.0.1")
        self.secret, self.certificate = self.folder / "secrets/secret", self.folder / "secrets/tls.crt"
        self.serve_behind_proxy("--secret-file", self.secret)

    def serve_behind_proxy(self, *flags):
        self.server = self.serve(*flags)
        (tcp, self.tcp_port), (web, self.web_port) = self.listener(), self.listener()
        settings = environment(PROXY_TCP=f"fd@{tcp}", PROXY_HTTP=f"fd@{web}", PROXY_CERTIFICATE=str(self.certificate),
                               SHARD_TCP=self.server.listen, SHARD_HTTP=self.server.http)
        self.command = [*haproxy_command(), "-dW", "-f", DEPLOY / "proxy/haproxy.cfg"]  # -dW: a warning is an error.
        run(*self.command, "-c", env=settings, pass_fds=[tcp, web])
        self.proxy = self.enterContext(Daemon(*self.command, env=settings, pass_fds=[tcp, web]))

    def get(self, path):
        trust = ssl.create_default_context(cafile=self.certificate)
        connection = http.client.HTTPSConnection("127.0.0.1", self.web_port, context=trust, timeout=60)
        self.addCleanup(connection.close)
        connection.request("GET", path)
        return connection.getresponse().status

    def test_bots_play_through_it_by_tcp_and_by_websocket(self):
        for port, flags in [(self.tcp_port, []), (self.web_port, ["--websocket"])]:
            listener, entrance = self.listener()
            self.write("tunnel.cfg", CLIENT_SIDE.format(listener=listener, port=port, certificate=self.certificate))
            with Daemon(*haproxy_command(), "-f", self.folder / "tunnel.cfg", pass_fds=[listener]):
                report = self.json("bots", "--connect", f"127.0.0.1:{entrance}", "--secret-file", self.secret,
                                   "--count", 3, "--duration", "1s", *flags)
            self.assertEqual((report["connected"], report["dropped"], report["mismatches"]), (3, 0, 0))
            self.assertGreater(report["updates_per_second"], 0)

    def test_the_typescript_sdk_logs_in_by_wss(self):
        token = self.hearsay("token", "--secret-file", self.secret, "--sub", "ann", "--role", "player").stdout.strip()
        script = f"""import {{ Client }} from "@hearsay/client";
            const url = "wss://127.0.0.1:{self.web_port}/ws";
            const client = new Client({{ url, token: "{token}", reconnect: false }});
            await client.ready();
            client.close();"""
        run("node", "--input-type=module", "-e", script, cwd=ROOT / "client-sdk/typescript", timeout=120,
            env=environment(NODE_EXTRA_CA_CERTS=str(self.certificate)))
        self.assertIn("'ann' joined", self.server.log())

    def test_the_viewer_is_served_and_the_metrics_are_not(self):
        paths = {"/": 200, "/metrics": 403, "/metrics?x": 403, "//metrics": 404, "/%6detrics": 404}
        self.assertEqual({path: self.get(path) for path in paths}, paths)

    def test_a_shard_with_no_secret_refuses_it_on_both_ports(self):
        self.serve_behind_proxy()
        self.assertEqual([self.get(path) for path in ("/", "/ws", "/healthz")], [403, 403, 200])
        trust = ssl.create_default_context(cafile=self.certificate)
        with trust.wrap_socket(socket.create_connection(("127.0.0.1", self.tcp_port), timeout=60),
                               server_hostname="127.0.0.1") as line:
            hello = wire.ClientMessage(hello={"protocol_version": 1, "role": "ROLE_HOST"}).SerializeToString()
            line.sendall(bytes([len(hello)]) + hello)
            self.assertIn(b"start the server with --secret-file", line.recv(4096))

    def test_a_token_in_an_address_is_not_logged(self):
        self.get("/healthz?token=private")
        self.proxy.wait_until(lambda: "/healthz" in self.proxy.log(), "the request to be logged")
        self.assertNotIn("private", self.proxy.log())
