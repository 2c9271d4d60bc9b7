"""One run drives the C++, TypeScript and C# SDKs against one server, and holds each to what the server says is so.

A follower is a small program on one SDK, started with an address, a role and a name. It reads orders, one a line, and
answers each with a line of JSON:

  ready               null, once it has its first view
  watch X0 Y0 X1 Y1   null
  subscribe           null; from the first notice
  judge 1             null; it answers every intent with success, until `judge 0`
  grow ID             the `size` that Find gives, once it has set that entity's to 2^53 - 1
  drop                null, once it has cut its connection and is back
  walk X Y STEPS      the place that it predicted on sending those inputs, once the server has applied them
  report TICK         its view at that tick, whether the checksum matches, and what it has been told

To show that the run can fail, copies of the TypeScript SDK with one fault each take part too, and must be caught.
"""

import json
import select
import shutil
import subprocess
import sys
import unittest
from collections import defaultdict
from pathlib import Path

from built import BUILD, CSHARP_PROGRAMS, DOTNET, SKIPPED, has_dotnet
from program import ROOT, ProgramTest
from served import Server
from stock_client import StockClient
from truth import EVERYWHERE, area, blocked_by, differences, seen_by, truth_of

HERE = Path(__file__).resolve().parent
TYPESCRIPT = ROOT / "client-sdk/typescript"
NEAR_PEN, FAR_PEN = (0, 0, 30, 10), (40, 0, 72, 10)
HAS_DOTNET = has_dotnet()

# What must be found wrong, and the edit that makes it so.
FAULTS = {
    "place": ("update_reader.js", "segment.y += dy;", ""),
    "stats": ("update_reader.js", "const stat of this.update.stats", "const stat of []"),
    "target": ("entity.js", "byHandle[this.targetHandle]", "byHandle[0]"),
    "entities": ("view.js", "this.#byId.delete(entity.id);", ""),
    "notices": ("client.js", "body.value.sequence + 1n", "body.value.sequence"),
    "prediction": ("predictor.js", "this.#gait, obstacles)", "this.#gait)"),
    "aim": ("update_reader.js", "of this.update.aims", "of []"),
    "blocked": ("view.js", "update.blocked || update.fresh", "update.fresh"),
}


class Follower:
    def __init__(self, name, command, address, role):
        self.name, self.role = name, role
        self.process = subprocess.Popen([*command, address, role, name], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.faults = defaultdict(list)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def tell(self, *words):
        self.process.stdin.write(" ".join(map(str, words)).encode() + b"\n")
        self.process.stdin.flush()

    def answer(self):
        is_ready = select.select([self.process.stdout], [], [], 120)[0]
        if not is_ready or not (line := self.process.stdout.readline()):
            raise AssertionError(f"{self.name} does not answer")
        return json.loads(line)

    def expect(self, what, actual, expected):
        if actual != expected:
            self.faults[what].append(f"is {actual}, not {expected}")


def ask(followers, *words):
    for follower in followers:
        follower.tell(*words)
    return [follower.answer() for follower in followers]


class Witness(StockClient):
    """The host that directs the run. It watches what the followers do, and notes the events and the notices."""

    def __init__(self, address):
        super().__init__(address, "host")
        self.events, self.notices = [], []
        self.do(subscribe={"from_sequence": 1})

    def receive(self):
        message = super().receive()
        if message.HasField("notice"):
            emitted = message.notice.emitted
            numbers = [value.exact_number for value in emitted.values if value.HasField("number")]
            self.notices.append([message.notice.sequence, emitted.name, numbers])
        return message

    def apply(self, update):
        ids = {0: 0} | {it.handle: it.id for it in [*self.view.values(), *update.entered]}
        self.events += [[update.tick, self.welcome.actions[event.action].name, ids[event.actor], ids[event.target],
                         event.aim.x] for event in update.events]
        super().apply(update)

    def do(self, **call):
        response = self.call(**call)
        assert not response.refusal, response.message
        return response

    def id_of(self, name):
        return self.do(find={"entity": name}).found.who.id


class Conformance(ProgramTest):
    def setUp(self):
        super().setUp()
        self.world = Path(shutil.copy(HERE / "pens.yaml", self.folder))
        self.server = self.enterContext(Server(self.world, "--threads", 1, "--max-idle-time", "1h", "--linger", "1h"))
        self.host = self.enterContext(Witness(self.server.listen))
        self.followers, self.seen = [], defaultdict(set)

    def typescript_with(self, fault):
        file, right, wrong = FAULTS[fault]
        copy = self.folder / fault
        shutil.copytree(TYPESCRIPT / "dist", copy / "dist")
        shutil.copy(TYPESCRIPT / "package.json", copy)
        (copy / "node_modules").symlink_to(TYPESCRIPT / "node_modules")
        source = (copy / "dist" / file).read_text()
        self.assertEqual(source.count(right), 1, f"{file} has changed, so the fault in {fault} must be written anew")
        (copy / "dist" / file).write_text(source.replace(right, wrong))
        return ["node", HERE / "follower.mjs", copy / "dist/index.js"]

    def cast(self):
        """A name, a command, an address and a role for each follower."""
        tcp, websocket = self.server.listen, f"ws://{self.server.http}/ws"
        cpp, csharp = [BUILD / "tests/sdks/follower"], [DOTNET, CSHARP_PROGRAMS / "Hearsay.Tests.dll", "follow"]
        typescript = ["node", HERE / "follower.mjs", TYPESCRIPT / "dist/index.js"]
        ways = [("cpp tcp", cpp, tcp), ("cpp ws", cpp, websocket), ("typescript", typescript, websocket)]
        ways += [("csharp tcp", csharp, tcp), ("csharp ws", csharp, websocket)] if HAS_DOTNET else []
        sound = [(f"{name} {role}", *way, role) for name, *way in ways for role in ("host", "player")]
        return sound + [(fault, self.typescript_with(fault), websocket, "player" if fault == "prediction" else "host")
                        for fault in FAULTS]

    def start(self, *part):
        self.followers.append(self.enterContext(Follower(*part)))
        return self.followers[-1]

    def with_role(self, role):
        return [follower for follower in self.followers if follower.role == role]

    def walk(self, player, direction, strides):
        """Three inputs ahead of the server. Returns how far to the right it ends."""
        for _ in range(strides):
            [predicted] = ask([player], "walk", *direction, 3)
            place = self.host.do(find={"entity": player.name}).found.place
            player.expect("prediction", predicted, [place.x, place.y, place.z])
        return place.x

    def walk_through_the_gateway(self, player):
        """Slowed, up to the shut gate; and then through it, at full speed."""
        def change(*effects):
            self.host.do(apply_effects={"effects": effects, "me": self.host.id_of(player.name), "target": gate})
            ask([player], "ready")

        gate = self.host.id_of("gate")
        change("teleport(me, 18.5, 1.5)", "me.chill = 1")
        self.assertLess(self.walk(player, (1, 0.1), strides=3), 20)
        change("target.open = 1", "me.chill = 0")
        self.assertGreater(self.walk(player, (1, 0), strides=2), 21)
        change("teleport(me, 0.5, 0.5)", "target.open = 0")

    def watch(self, rectangle):
        self.watched = rectangle
        self.host.do(watch=area(*rectangle))
        ask(self.with_role("host"), "watch", *rectangle)

    def step_and_compare(self, ticks):
        self.host.do(step={"ticks": ticks})
        tick = self.host.do(get_status={}).status.tick
        truth = truth_of(self.host, self.server.listen)
        for entity in truth.values():
            for field, value in entity.items():
                self.seen[field].add(str(value))
        for follower, report in zip(self.followers, ask(self.followers, "report", tick)):
            x0, _, x1, _ = self.watched if follower.role == "host" else NEAR_PEN
            in_view = {id: seen_by(follower.name, entity, self.host) for id, entity in truth.items()
                       if x0 <= entity["place"][0] <= x1}
            for field, how in differences(report["entities"], in_view):
                follower.faults[field].append(f"{how} at tick {tick}")
            follower.expect("checksum", report["matches"], True)
            follower.expect("announced", sorted(report["announced"]), sorted(in_view))
            follower.expect("blocked", report["blocked"], blocked_by(in_view, self.host))
            follower.judged = report["judged"]
            if follower.role == "host":
                follower.expect("events", report["events"], self.host.events)
                follower.expect("notices", report["notices"], self.host.notices)

    def gather(self):
        cast = self.cast()
        for part in cast:
            if part[-1] == "host":
                self.start(*part)
        ask(self.followers, "subscribe")
        players = [part for part in cast if part[-1] == "player"]
        for number, part in enumerate(players):
            player = self.start(*part)
            ask([player], "ready")
            self.walk_through_the_gateway(player)
            self.walk(player, (-0.7, 1.1), strides=len(players) + 1 - number)
        self.host.do(pause={"paused": True})

    def have_each_host_judge(self):
        """One at a time, so that each must be sent the intent that waits, and have its answer taken."""
        for host in [host for host in self.with_role("host") if host.name not in FAULTS]:
            self.host.do(step={"ticks": 30})
            for order in (("judge", 1), ("judge", 0)):
                ask([host], *order)
            before = sum(event[1] == "petition" for event in self.host.events)
            self.step_and_compare(1)
            host.expect("judged", len(host.judged), 1)
            self.assertEqual(sum(event[1] == "petition" for event in self.host.events), before + 1, host.name)

    def have_each_host_set_a_large_stat(self):
        beggar = self.host.id_of("beggar")
        for host in self.with_role("host"):
            self.host.do(set_stats={"entity": beggar, "stats": [{"name": "size", "value": 0}]})
            host.expect("exact", ask([host], "grow", beggar), [2**53 - 1])
        self.step_and_compare(1)

    def play(self):
        self.watch(EVERYWHERE)
        self.step_and_compare(40)
        porter = self.host.id_of("porter")
        self.host.do(order={"entity": porter, "action": "take", "target": self.host.id_of("mug")})
        self.step_and_compare(60)
        self.host.do(apply_effects={"effects": ["push(me, 0.3, from: target)"], "me": porter,
                                    "target": self.host.id_of("gate")})
        self.step_and_compare(1)
        self.host.do(order={"entity": porter, "action": "move", "to": {"x": 14, "y": 2}})
        self.host.do(set_stats={"entity": self.host.id_of(self.with_role("player")[0].name),
                                "stats": [{"name": "life", "value": 7}]})
        self.host.do(set_stats={"entity": self.host.id_of("gate"), "stats": [{"name": "open", "value": 1}]})
        self.step_and_compare(30)
        self.watch(FAR_PEN)
        self.step_and_compare(30)

        ask(self.followers, "drop")
        self.host.do(remove={"entity": self.host.id_of("reynard")})
        self.step_and_compare(30)
        self.watch(EVERYWHERE)
        # Every index into the tables moves.
        text = self.world.read_text().replace("\nkinds:", "\nkinds:\n  anvil: {}")
        self.world.write_text(text.replace("\nstats:", "\nstats:\n  age: {visible: true}")
                              .replace("\nactions:", "\nactions:\n  bark: {}"))
        self.host.do(reload={})
        self.host.do(spawn={"kind": "fox", "at": {"x": 9, "y": 3}})
        for _ in range(3):
            self.step_and_compare(35)

    def test_every_sdk_ends_with_the_servers_view_and_one_with_a_fault_does_not(self):
        self.gather()
        self.play()
        self.have_each_host_judge()
        self.have_each_host_set_a_large_stat()
        for field in ("target", "held", "task", "progress", "action", "owner", "attached_to", "client", "aim",
                      "traversal"):
            self.assertGreater(len(self.seen[field]), 1, f"the run never varied {field}")
        self.assertLessEqual({"bite", "death", "lob"}, {event[1] for event in self.host.events})
        self.assertIn(["killed", [20000001]], [notice[1:] for notice in self.host.notices])
        for follower in self.followers:
            with self.subTest(follower.name):
                if follower.name in FAULTS:
                    self.assertIn(follower.name, follower.faults)
                else:
                    self.assertEqual({what: how[0] for what, how in follower.faults.items()}, {})


if __name__ == "__main__":
    has_passed = unittest.main(exit=False).result.wasSuccessful()
    sys.exit(1 if not has_passed else 0 if HAS_DOTNET else SKIPPED)
