"""Kills a busy server again and again, and checks that nothing it promised is lost.

CI makes a few kills. For more: HEARSAY_KILLS=200 /usr/bin/python3 -m unittest kills_test, in this folder.
"""

import contextlib
import os
import random
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from pathlib import Path

from google.protobuf.message import DecodeError

from program import HEARSAY, ProgramTest, environment
from served import Server
from stock_client import StockClient

KILLS = int(os.environ.get("HEARSAY_KILLS", 8))
MUGS = 30
WORLD = f"""format: 1
tick_rate: 50
map: {{size: [40, 40]}}
stats: {{serial: {{visible: true}}, total: {{}}}}
behaviors:
  pilfer:
    grab: {{do: take, target: mug, if: not carrying(mug)}}
    fumble: {{do: drop, if: carrying(mug) and random() < 0.2, weight: 2}}
    roam: {{do: wander, weight: 0.1}}
kinds:
  mug: {{portable: true}}
  coin: {{stats: {{serial: 0}}}}
  bank: {{stats: {{total: 0}}}}
  stone: {{}}
  moth: {{lifetime: 200ms}}
  thief: {{speed: 5, lifetime: 3s, sight: {{range: 8, angle: 360, notices: [mug]}}, behavior: pilfer}}
  hero: {{speed: 5}}
players: {{kind: hero, area: [0, 0, 40, 40], can: [take, drop]}}
spawn:
  - {{kind: bank, name: vault, at: [1, 1]}}
  - {{kind: mug, count: {MUGS}}}
  - {{kind: thief, count: 60, respawn: 100ms}}
  - {{kind: moth, count: 5, respawn: 20ms}}
  - {{kind: stone, count: 500}}
"""
FLAGS = ["world.yaml", "--data", "data", "--threads", "1", "--linger", "100ms", "--keep-history", "5s"]
EVERYWHERE = {"area": {"low": {"x": 0, "y": 0}, "high": {"x": 40, "y": 40}}}


def has_store_open(process):
    with contextlib.suppress(FileNotFoundError):  # One was closed meanwhile.
        return any(file.readlink().name == "world.db" for file in Path(f"/proc/{process.pid}/fd").iterdir())
    return False


class Kills(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("world.yaml", WORLD)
        self.dice = random.Random(7)
        self.calls = {}  # By key: every call that was sent.
        self.answers = {}  # By key.
        self.notices = []
        self.identities = {}  # By id: what it was first shown as.
        self.highest_before = 0  # Of the ids that earlier processes showed.
        self.kills = {"in all": 0, "in a snapshot": 0, "in a recovery": 0}

    def test_nothing_promised_is_lost_and_no_id_is_reused(self):
        start_s = None
        while self.kills["in all"] < KILLS or not all(self.kills.values()):
            self.assertLess(self.kills["in all"], KILLS + 100, f"the kills keep missing: {self.kills}")
            if start_s and self.dice.random() < 0.25:
                self.kill_while_starting(self.dice.uniform(0.3, 1) * start_s)
                continue
            began = time.monotonic()
            # With snapshots far apart, the next recovery has much to run again.
            interval = self.dice.choice(["20ms", "20ms", "1h"])
            with Server(*FLAGS, "--snapshot-every", interval, cwd=self.folder) as server:
                start_s = time.monotonic() - began
                self.kill_under_load(server, aims=interval == "20ms" and not self.kills["in a snapshot"])
        with Server(*FLAGS, cwd=self.folder) as server, StockClient(server.listen, "host", name="studio") as host:
            self.check_what_survived(host)
            self.check_that_retries_count_once(host)
            self.check_notices_again(host)
        print(f"\nkills: {self.kills}; {len(self.calls)} calls, {len(self.notices)} notices", file=sys.stderr)

    def kill_while_starting(self, delay_s):
        command = [HEARSAY, "serve", "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0", *FLAGS]
        with subprocess.Popen(command, cwd=self.folder, env=environment(), stdout=subprocess.PIPE,
                              stderr=subprocess.DEVNULL) as process:
            time.sleep(delay_s)
            had_opened_store = has_store_open(process)
            process.kill()
            self.kills["in a recovery"] += had_opened_store and not process.stdout.read()
        self.kills["in all"] += 1

    def is_in_a_snapshot(self, patience_s):
        address = f"file:{self.folder}/data/world.db?mode=ro"
        with contextlib.closing(sqlite3.connect(address, uri=True, timeout=patience_s)) as store:
            return store.execute("SELECT parts IS NULL FROM snapshots ORDER BY id DESC").fetchone()[0]

    def kill(self, process, aims):
        """On a busy machine luck may never hit a snapshot, so a kill that aims stops the server to look for one."""
        for _ in range(500 if aims else 0):
            process.send_signal(signal.SIGSTOP)
            with contextlib.suppress(sqlite3.OperationalError):  # It was stopped while it held a lock.
                if self.is_in_a_snapshot(patience_s=0):
                    break
            process.send_signal(signal.SIGCONT)
            time.sleep(0.001)
        process.kill()

    def kill_under_load(self, server, aims):
        with server.start_bots("--count", 6, "--duration", "1min", "--name", "bot", "--reconnect", 2) as bots:
            try:
                with StockClient(server.listen, "host", name="studio") as host:
                    self.check_what_survived(host)
                    self.assertEqual(host.call(subscribe={"from_sequence": len(self.notices) + 1}).refusal, 0)
                    threading.Timer(self.dice.uniform(0.02, 0.7), self.kill, (server.process, aims)).start()
                    with contextlib.suppress(IndexError, ConnectionError, DecodeError):
                        self.play_host(host)
            finally:
                bots.kill()
        self.assertEqual(server.process.wait(timeout=60), -9, server.log())
        self.assertNotRegex(server.log(), "differed|damaged|cannot save")
        self.highest_before = max(self.identities)
        self.kills["in all"] += 1
        self.kills["in a snapshot"] += self.is_in_a_snapshot(patience_s=5)

    def play_host(self, host):
        """Until the connection is lost."""
        keys = {}
        while True:
            message = host.receive()
            if message.HasField("response"):
                self.take_answer(keys[message.response.id], message.response)
            elif message.HasField("notice"):
                self.assertEqual(message.notice.sequence, len(self.notices) + 1)
                self.notices.append(message.notice)
            elif message.HasField("update"):
                for entity in message.update.entered:
                    kind = self.note_identity(host, entity)
                    if kind == "moth":
                        self.assertGreater(entity.id, self.highest_before)
                for key in self.dice.sample(self.unanswered(), min(1, len(self.unanswered()))) + [self.new_call()]:
                    host.ask(key=key, **self.calls[key])
                    keys[host.last_request] = key

    def unanswered(self):
        return [key for key in self.calls if key not in self.answers]

    def new_call(self):
        serial = len(self.calls) + 1
        coin = {"kind": "coin", "at": {"x": 5, "y": 5}, "stats": [{"name": "serial", "value": serial}]}
        deposit = {"effects": ["target.total += 1"], "target": 1}
        self.calls[str(serial)] = {"spawn": coin} if serial % 4 == 0 else {"apply_effects": deposit}
        return str(serial)

    def take_answer(self, key, response):
        self.assertEqual(response.refusal, 0, response.message)
        self.assertEqual(self.answers.setdefault(key, response.spawned), response.spawned)

    def note_identity(self, host, entity):
        identity = (host.welcome.kinds[entity.kind].name, entity.name, [stat.value for stat in entity.stats])
        self.assertEqual(self.identities.setdefault(entity.id, identity), identity, f"id {entity.id} was reused")
        return identity[0]

    def look(self, host):
        """The serial of each coin by its id, and the bank's total."""
        total = host.call(find={"entity": "vault"}).found.stats[0].value
        host.call(watch=EVERYWHERE)
        host.next("update")
        by_kind = {kind.name: [] for kind in host.welcome.kinds}
        for entity in host.view.values():
            by_kind[self.note_identity(host, entity)].append(entity)
        held = [entity.holds for entity in host.view.values() if entity.holds]
        self.assertEqual(len(by_kind["mug"]), MUGS)
        self.assertEqual(len(held), len(set(held)))
        self.assertLessEqual(set(held), {mug.handle for mug in by_kind["mug"]})
        return {coin.id: str(round(coin.stats[0].value)) for coin in by_kind["coin"]}, total

    def deposits_among(self, keys):
        return sum("apply_effects" in self.calls[key] for key in keys)

    def check_what_survived(self, host):
        coins, total = self.look(host)
        self.assertLessEqual({id: key for key, id in self.answers.items() if id}.items(), coins.items())
        self.assertEqual(len(coins), len(set(coins.values())))
        self.assertTrue(self.deposits_among(self.answers) <= total <= self.deposits_among(self.calls))

    def check_that_retries_count_once(self, host):
        first = host.last_request + 1
        keys = list(self.calls)
        for key in keys:
            host.ask(key=key, **self.calls[key])
        for _ in keys:
            response = host.next("response")
            self.take_answer(keys[response.id - first], response)
        coins, total = self.look(host)
        self.assertEqual(coins, {id: key for key, id in self.answers.items() if id})
        self.assertEqual(total, self.deposits_among(self.calls))

    def check_notices_again(self, host):
        self.assertGreater(len(self.notices), 0)
        host.call(subscribe={"from_sequence": 1})
        self.assertEqual([host.next("notice") for _ in self.notices], self.notices)
        present = set()
        for notice in self.notices:
            player = notice.joined.player or notice.left.player
            self.assertEqual(player in present, notice.HasField("left"), notice)
            present ^= {player}
