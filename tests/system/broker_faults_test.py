"""Zones on a broker that is small, full, wrongly set up, hung or partly down."""

import json
import re
import socket
import ssl
import subprocess

from cluster import ClusterTest
from program import HEARSAY, environment
from served import Server, reserved_port, wait_for
from zones_test import IN_PORTAL, SHORT_LEASE, leading_to

EVENTS = "hearsay_main_events"
MIB = 1 << 20
SMALL = "jetstream {max_file_store: 1MB}"
# As version 0.1.0 made it.
UNLIMITED = {"name": EVENTS, "subjects": ["hearsay.main.events.>"], "max_age": 7 * 24 * 3600 * 10**9}


def with_bells(count):
    """Each emits an event on every tick."""
    bell = "kinds:\n  bell: {every: {time: 0.05s, effects: [emit(noise)]}}"
    return leading_to("east").replace("kinds:", bell) + f"spawn: [{{kind: bell, count: {count}}}]\n"


def account_with(limits):
    return f"accounts {{a: {{jetstream: {{{limits}}}, users: [{{user: ann}}]}}}}, no_auth_user: ann"


class BrokerTest(ClusterTest):
    def stream(self, verb, body=None, name=EVENTS):
        answer = self.broker.request(f"$JS.API.STREAM.{verb}.{name}", body)
        self.assertNotIn("error", answer)
        return answer

    def west(self, *flags, folder=None):
        return self.zone("west", leading_to("east"), *flags, folder=folder).start()

    def hand_off(self, west):
        east = self.zone("east", leading_to("west")).start()
        west.wait_until("zone_portal_open", 1)
        with west.host() as host:
            host.do(spawn={"kind": "walker", "at": IN_PORTAL})
        east.wait_until("zone_arrivals_total", 1)

    def await_log(self, zone, pattern):
        wait_for(lambda: re.search(pattern, zone.log()), f"{pattern} in the log", timeout_s=20)


class EventsStream(BrokerTest):
    def test_events_never_fill_a_small_server_or_account(self):
        for name, config in {"server": SMALL, "account": account_with("max_file: 1MB")}.items():
            with self.subTest(name):
                self.start_broker(config, name)
                west = self.zone("west", with_bells(200), folder=f"west-{name}").start()
                west.wait_until("zone_broker_up", 1)
                self.assertEqual(self.stream("INFO")["config"]["max_bytes"], MIB // 8)
                wait_for(lambda: west.total("zone_events_published_total") > 10_000, "more events than fit")
                self.assertNotIn("trying again", west.log())
                west.kill()

    def test_a_stream_without_a_limit_gets_one_and_keeps_its_events_and_settings(self):
        self.start_broker("jetstream {max_file_store: 100GB}")
        before = self.stream("CREATE", UNLIMITED | {"description": "ours", "max_age": 10**15})["config"]
        self.broker.request("hearsay.main.events.west.old", {"tick": 1})
        self.west().wait_until("zone_broker_up", 1)
        after = self.stream("INFO")
        self.assertEqual((after["config"], after["state"]["messages"]), (before | {"max_bytes": 1 << 30}, 1))

    def test_a_broker_that_an_unlimited_stream_has_filled_carries_travellers_again(self):
        self.start_broker(SMALL)
        self.stream("CREATE", UNLIMITED)
        while "error" not in self.broker.request("hearsay.main.events.west.old", {"padding": "x" * 20_000}):
            pass
        west = self.west()
        self.await_log(west, "warn.* limited the stream")
        self.hand_off(west)

    def test_an_operators_limit_is_kept_but_not_a_trial_that_a_crash_left(self):
        for given, kept in [(900_000, 900_000), (MIB // 2 + 1, MIB // 8)]:
            self.start_broker(SMALL, f"broker-{given}")
            self.stream("CREATE", UNLIMITED | {"max_bytes": given})
            self.west(folder=f"west-{given}").wait_until("zone_broker_up", 1)
            self.assertEqual(self.stream("INFO")["config"]["max_bytes"], kept)

    def test_without_the_stream_travellers_cross_and_events_wait_until_it_can_be_made(self):
        self.start_broker(SMALL)
        self.stream("CREATE", {"name": "other", "max_bytes": MIB - 1000}, "other")
        west = self.west(*SHORT_LEASE)
        self.await_log(west, "events must wait: .*insufficient storage.*max_file_store")
        with west.host() as host:
            host.do(apply_effects={"effects": ["emit(noise)"]})
        self.hand_off(west)
        self.stream("DELETE", name="other")
        west.wait_until("zone_events_published_total", 1)
        self.assertEqual(west.log().count("events must wait"), 1)

    def test_dropped_events_are_counted_and_logged_without_a_line_for_each(self):
        self.start_broker()
        west = self.zone("west", with_bells(30), "--max-unpublished-events", 10).start()
        self.await_log(west, "events dropped: 20, since 10 were waiting.*--max-unpublished-events")
        wait_for(lambda: west.total("zone_events_dropped_total") > 500, "more to be dropped")
        self.assertLess(west.log().count("dropped"), 4)


class Refusals(BrokerTest):
    def test_a_lasting_one_ends_the_start_with_its_cause_and_cure(self):
        for number, (config, flags, words) in enumerate([
            ("", ["--nats-replicas", 3], "non-clustered mode; .*--nats-replicas"),
            (account_with("max_streams: 1"), [], "maximum number of streams.*; .*max_streams"),
            (account_with("max_bytes_required: true"), [], "max bytes set; .*max_bytes_required"),
            ("accounts {a: {users: [{user: ann}]}}, no_auth_user: ann", [], "enable JetStream for .* account"),
        ]):
            with self.subTest(words):
                self.start_broker(config, f"broker-{number}")
                west = self.west(*flags, folder=f"west-{number}")
                self.await_log(west, words)
                self.assertEqual(west.process.wait(timeout=20), 1)

    def test_a_full_broker_is_named_once_and_waited_for(self):
        self.start_broker(SMALL)
        west = self.west(*SHORT_LEASE)
        west.wait_until("zone_broker_up", 1)
        self.stream("CREATE", {"name": "other"}, "other")
        while "error" not in self.broker.request("other", {"padding": "x" * 100_000}):
            pass
        west.wait_until("zone_lease_held", 0)
        self.assertEqual(len(re.findall("insufficient resources; .*max_file_store", west.log())), 1, west.log())
        self.stream("DELETE", name="other")
        west.wait_until("zone_lease_held", 1)


class HungServer(ClusterTest):
    def test_it_is_given_up_and_tried_again_and_sigterm_ends_the_wait(self):
        certificate, key = self.certificate("server", "-addext", "subjectAltName=DNS:localhost")
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate, key)
        for scheme, hangs_in in [("tls", "handshake"), ("nats", "handshake"), ("tls", "login"), ("nats", "login")]:
            with self.subTest(scheme=scheme, hangs_in=hangs_in), socket.create_server(("127.0.0.1", 0)) as listener:
                listener.settimeout(20)
                zone = self.zone_at(f"{scheme}://localhost:{listener.getsockname()[1]}", certificate)
                info = {"tls_required": scheme == "tls" or hangs_in == "handshake", "max_payload": MIB}
                for _ in range(2):
                    line = self.enterContext(listener.accept()[0])
                    line.sendall(f"INFO {json.dumps(info)}\r\n".encode())
                    if (scheme, hangs_in) == ("tls", "login"):
                        line = self.enterContext(context.wrap_socket(line, server_side=True))
                    line.recv(1)
                zone.terminate()
                self.assertIn("TLS handshake timed out" if hangs_in == "handshake" else "timed out",
                              zone.communicate(timeout=20)[1])
                self.assertEqual(zone.returncode, 0)

    def zone_at(self, url, authority):
        zone = self.enterContext(subprocess.Popen(
            [HEARSAY, "serve", "caravan", "--zone", "a", "--data", self.folder / "data", "--nats", url,
             "--lease", "4s", "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"],
            env=environment(SSL_CERT_FILE=authority), stderr=subprocess.PIPE, text=True))
        self.addCleanup(zone.kill)
        return zone


class Failover(BrokerTest):
    def test_a_zone_that_was_given_one_server_goes_on_with_the_others_and_the_same_login(self):
        self.lose_the_given_server("", "nats")

    def test_over_tls_a_server_announced_by_address_is_held_to_the_given_name(self):
        certificate, key = self.certificate("server", "-addext", "subjectAltName=DNS:localhost")
        self.lose_the_given_server(f'tls {{cert_file: "{certificate}", key_file: "{key}", timeout: 30}}', "tls",
                                   "--nats-ca", certificate)

    def lose_the_given_server(self, config, scheme, *flags):
        ports = [self.enterContext(reserved_port()) for _ in range(3)]
        routes = json.dumps([f"nats://127.0.0.1:{port}" for port in ports])
        for port in ports:
            self.start_broker(f'server_name: n{port}, authorization {{user: ann, password: s3cret}}, {SMALL}\n'
                              f'{config}\n'
                              f'cluster {{name: c, listen: "127.0.0.1:{port}", routes: {routes}}}', f"n{port}")
        self.write("world.yaml", with_bells(1))
        with Server("world.yaml", "--zone", "west", "--data", "data", "--nats-replicas", 3, "--threads", 1,
                    "--nats", f"{scheme}://ann:s3cret@localhost:{self.broker.port}", *flags, cwd=self.folder) as west:
            wait_for(lambda: west.metrics().get("zone_events_published_total"), "an event")
            self.broker.kill()
            before = west.metrics()["zone_events_published_total"]
            wait_for(lambda: west.metrics()["zone_events_published_total"] > before + 100, "events by another server")
            self.assertIn(f"to {MIB // 8} bytes", west.log())
            self.assertNotIn("s3cret", west.log())
