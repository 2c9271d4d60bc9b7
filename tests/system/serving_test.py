"""What `serve`, `bots`, `token`, `why` and `reload` promise, from outside."""

import base64
import hashlib
import hmac
import json
import resource
import signal
import socket
import time

from program import ProgramTest
from served import Server, wait_for
from stock_client import StockClient

FARM = """\
format: 1
map: {size: [30, 30]}
stats: {life: {visible: true}}
actions: {pat: {range: 30, effects: [target.life += 1]}}
behaviors:
  amble:
    roam: {do: wander}
    nap: {do: sleep, if: hour > 23}
kinds:
  farmer: {speed: 4}
  sheep: {speed: 2, stats: {life: 10}, behavior: amble}
spawn:
  - {kind: sheep, name: dolly, at: [5, 5]}
  - {kind: sheep, count: 30}
players: {kind: farmer, at: [10, 10], can: [pat]}
script: [{at: 0s, effects: [dolly.life = 77]}]
"""
SECRET = "0123456789abcdef0123456789abcdef"


def studio_token(algorithm="HS256", typ="JWT", **claims):
    """As a studio's own login service would mint it."""
    def encode(data):
        return base64.urlsafe_b64encode(data).rstrip(b"=")
    signed = encode(json.dumps({"alg": algorithm, "typ": typ}).encode()) + b"." + encode(json.dumps(claims).encode())
    return (signed + b"." + encode(hmac.digest(SECRET.encode(), signed, hashlib.sha256))).decode()


class ServedTest(ProgramTest):
    def serve(self, *arguments, world=FARM, **options):
        return self.enterContext(Server(self.write("farm.yaml", world), *arguments, cwd=self.folder, **options))

    def join(self, server, role="player", **hello):
        return self.enterContext(StockClient(server.listen, role, **hello))


class Serving(ServedTest):
    def test_a_player_who_walks_into_a_standing_npc_for_ten_seconds_does_not_move_it(self):
        for solid in ("false", "true"):
            corridor = ("format: 1\nmap: {rows: '..........'}\nplayers: {kind: hero, at: [1.5, 0.5]}\n"
                        f"kinds: {{hero: {{speed: 5}}, guard: {{speed: 2, radius: 0.45, solid: {solid}}}}}\n"
                        "spawn: [{kind: guard, at: [4.5, 0.5]}]\n")
            client = self.join(self.serve(world=corridor), "host", name="ann", play=True)
            client.call(pause={"paused": True})
            for number in range(1, 201):
                client.send(input={"number": number, "x": 1})
                client.call(step={"ticks": 1})
            while client.last_input != 200:
                client.next("update")
            guard = client.call(find={"entity": "1"}).found
            self.assertEqual((guard.place.x, guard.place.y), (4.5, 0.5))
            self.assertAlmostEqual(client.own_place.x, 3.75 if solid == "true" else 9.7, delta=0.1)

    def test_a_client_on_stock_protobuf_joins_moves_and_sees_npcs(self):
        client = self.join(self.serve(), name="ann")
        client.next("update")
        for number in range(1, 21):
            client.send(input={"number": number, "x": 1})
            while client.last_input != number:
                client.next("update")
        client.call(checksum={})
        self.assertEqual(client.next("update").checksum, client.checksum())
        self.assertAlmostEqual(client.own_place.x, 14, delta=1.5)
        sheep = [it for it in client.view.values() if client.welcome.kinds[it.kind].name == "sheep"]
        self.assertEqual(len(sheep), 31)
        self.assertTrue(any(it.vx or it.vy for it in sheep))
        self.assertEqual([it.stats[0].value for it in sheep if it.name == "dolly"], [77], "the script has run")

    def test_a_stop_signal_tells_clients_and_exits_0(self):
        for how in (signal.SIGTERM, signal.SIGINT):
            server = self.serve()
            with StockClient(server.listen, "player") as client:
                client.next("update")
                server.process.send_signal(how)
                self.assertIn("stopping", client.next("disconnect").message)
            self.assertEqual(server.process.wait(timeout=60), 0)

    def test_an_address_that_cannot_or_must_not_be_served_is_refused(self):
        taken = self.serve().listen
        for address, message in [("0.0.0.0:0", "--secret-file"), (taken, "in use"), ("7777", "HOST:PORT"),
                                 ("127.0.0.1:99999", "HOST:PORT")]:
            result = self.hearsay("serve", "farm.yaml", "--listen", address, "--http", "127.0.0.1:0", status=1)
            self.assertIn(message, result.stderr)

    def test_an_advertised_address_that_no_client_could_use_is_bad_usage(self):
        for address in ("west", "west:", ":7777", "west:http", "west:99999", "tcp://west:7777"):
            result = self.hearsay("serve", "missing.yaml", "--zone", "west", "--advertise", address, status=2)
            self.assertIn("--advertise must be HOST:PORT", result.stderr)

    def test_a_name_cannot_forge_a_line_of_the_log(self):
        server = self.serve()
        self.join(server, name="<b>{}\n\x1b[2Jerror: all is lost").next("update")
        self.assertIn("'<b>{}\\n\\x1b[2Jerror: all is lost' joined", server.log())

    def test_out_of_file_descriptors_it_backs_off_and_then_accepts_again(self):
        server = self.serve(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (32, 32)))
        started = time.monotonic()
        host, port = server.listen.split(":")
        crowd = [socket.create_connection((host, int(port))) for _ in range(50)]
        wait_for(lambda: "cannot accept" in server.log(), "the descriptors to run out")
        for connection in crowd:
            connection.close()
        self.join(server).next("update")
        failures = server.metrics()["accept_failures_total"]
        self.assertTrue(1 <= failures <= 2 + 20 * (time.monotonic() - started), failures)

    def test_after_a_stall_the_world_does_not_fast_forward(self):
        server = self.serve()
        spectator = self.join(server, "spectator")
        started, before = time.monotonic(), spectator.call(get_status={}).status
        server.process.send_signal(signal.SIGSTOP)
        time.sleep(1.5)
        server.process.send_signal(signal.SIGCONT)
        wait_for(lambda: "cannot keep up" in server.log(), "the warning")
        after = spectator.call(get_status={}).status
        self.assertGreaterEqual(after.ticks_skipped - before.ticks_skipped, 20)
        self.assertLessEqual(after.tick - before.tick, 20 * (time.monotonic() - started - 1.5) + 14)


class Tokens(ServedTest):
    def test_a_secret_is_the_same_however_it_was_saved(self):
        server = self.serve("--secret-file", self.write("secret", SECRET + "\n"))
        for saved in (SECRET.encode(), f"\ufeff{SECRET}\r\n\r\n".encode(), f"{SECRET}\r\n".encode("utf-16")):
            token = self.hearsay("token", "--secret-file", self.write("copy", saved),
                                 "--sub", "ann", "--role", "player")
            self.assertEqual(self.join(server, token=token.stdout.strip()).next("welcome").name, "ann")
        self.assertIn("empty", self.hearsay("serve", "--secret-file", self.write("none", "\n"), status=1).stderr)

    def test_a_studios_tokens_work_if_they_are_whole(self):
        server = self.serve("--secret-file", self.write("secret", SECRET))
        good = {"sub": "ann", "role": "player", "exp": time.time() + 600}
        self.assertEqual(self.join(server, token=studio_token(**good)).next("welcome").name, "ann")
        for token in [studio_token(sub="ann", role="player"), studio_token("none", **good),
                      *(studio_token(**good | change) for change in
                        [{"exp": -1}, {"exp": "soon"}, {"exp": 5}, {"sub": 7}, {"nbf": int(good["exp"])}])]:
            self.assertTrue(self.join(server, token=token).receive().HasField("disconnect"), token)

    def test_the_commands_log_in_with_a_token_or_the_secret(self):
        server = self.serve("--secret-file", self.write("secret", SECRET))
        self.assertIn("needs a token", self.hearsay("why", "dolly", "--connect", server.listen, status=1).stderr)
        self.hearsay("why", "dolly", "--connect", server.listen, "--secret-file", "secret")
        token = self.json("token", "--secret-file", "secret", "--sub", "ops", "--role", "host")["token"]
        for login in (["--secret-file", "secret"], ["--token", token]):
            report = self.json("bots", "--connect", server.listen, "--count", 3, "--duration", "200ms", *login)
            self.assertEqual(report["connected"], 3)


class Bots(ServedTest):
    def test_the_well_behaved_are_unharmed_by_the_rest(self):
        server = self.serve()
        misconduct = ["--stall", 2, "--flood", 2, "--vanish", 2, "--reconnect", 2, "--crowd", 2]
        swarms = [server.start_bots("--count", 20, "--duration", "1h", *misconduct, *transport)
                  for transport in ([], ["--websocket"])]
        for swarm in swarms:
            self.addCleanup(swarm.kill)
        signs = ['disconnects_total{reason="too_many_commands"}', 'disconnects_total{reason="taken_over"}']
        wait_for(lambda: all(server.metrics().get(sign, 0) >= 4 for sign in signs), "the misconduct")
        self.assertEqual(server.metrics()["players"], 40)
        for swarm in swarms:
            swarm.send_signal(signal.SIGINT)
            report = json.loads(swarm.communicate()[0])
            self.assertEqual([swarm.returncode, report["connected"], report["dropped"], report["mismatches"]],
                             [0, 10, 0, 0])
            self.assertGreater(min(report["checks"], report["actions"], report["input_latency_ms"]["p50"]), 0)
            self.assertEqual(report["misbehaving"]["connected"], 10)

    def test_being_turned_away_is_a_failure_with_its_reason(self):
        server = self.serve("--max-connections", 2)
        result = self.hearsay("bots", "--connect", server.listen, "--count", 3, "--duration", "100ms", status=1)
        self.assertIn("--max-connections", result.stderr)

    def test_gathered_bots_are_dealt_out_among_the_places(self):
        server = self.serve(world=FARM.replace("[30, 30]", "[900, 30]"))
        swarm = server.start_bots("--count", 4, "--duration", "1h", "--gather", "400,9", "--gather", "800,9")
        self.addCleanup(swarm.communicate)
        self.addCleanup(swarm.kill)
        with StockClient(server.listen, "spectator") as spectator:
            spectator.call(watch={"area": {"low": {"x": 0, "y": 0}, "high": {"x": 900, "y": 30}}})

            def hundreds_of_metres():
                spectator.next("update")
                return sorted(round(entity.x / spectator.welcome.units_per_metre / 100)
                              for entity in spectator.view.values() if entity.name.startswith("bot"))
            wait_for(lambda: hundreds_of_metres() == [4, 4, 8, 8], "the bots to gather")

        lost = self.hearsay("bots", "--connect", server.listen, "--duration", "1h", "--gather", "400,-1e9", status=1)
        self.assertIn("cannot gather the bots", lost.stderr)


class Why(ServedTest):
    def test_a_live_server_and_a_world_run_to_a_time_answer_alike(self):
        server = self.serve()
        for source in (["--connect", server.listen], ["--world", "farm.yaml", "--at", "2s"]):
            answer = self.json("why", "dolly", *source)
            self.assertEqual((answer["agent"]["name"], answer["action"]), ("dolly", "wander"))
            self.assertEqual([option["verdict"] for option in answer["levels"][0]["options"]], ["chosen", "gate"])
            self.assertIn("hour > 23", self.hearsay("why", 1, "--not", "nap", *source).stdout)
            self.assertIn("did you mean 'nap'", self.hearsay("why", 1, "--not", "nop", *source, status=1).stderr)
            self.assertIn("'molly'", self.hearsay("why", "molly", *source, status=1).stderr)
        self.hearsay("why", "dolly", "--at", "2s", status=2)
