"""Zones on a real nats-server: crossings, players, leases, ids and events."""

import base64
import json
import re
import shutil
import subprocess
import sys
import time

from cluster import ClusterTest, Host
from program import HEARSAY, ROOT, environment
from served import wait_for
from stock_client import StockClient, wire

RULES = """
format: 1
map: {size: [20, 10]}
stats: {gold: {}}
concepts: {thief: {half_life: forever}}
kinds:
  walker: {speed: 10, stats: {gold: 1}, sight: {range: 5}, memory: {associations: 65535}}
  hero: {speed: 10, stats: {gold: 1}}
  gem: {portable: true}
players: {kind: hero, at: [15, 5], can: [take]}
"""
IN_PORTAL = {"x": 19, "y": 5}
SHORT_LEASE = ("--lease", "2s")


def leading_to(zone):
    return RULES + f"portals: [{{area: [18, 0, 20, 10], zone: {zone}, at: [3, 5]}}]\n"


def farewell_to(client):
    while not (message := client.receive()).HasField("disconnect"):
        pass
    return message.disconnect


class Zones(ClusterTest):
    def setUp(self):
        super().setUp()
        self.start_broker()

    def pair(self, *flags):
        west, east = self.zone("west", leading_to("east"), *flags), self.zone("east", leading_to("west"), *flags)
        for zone in (west.start(), east.start()):
            zone.wait_until("zone_portal_open", 1)
        return west, east

    def answer_to_login(self, zone, name):
        """The welcome, or the first refusal that is not for the moment only."""
        def attempt():
            with StockClient(zone.listen, "player", name=name) as client:
                message = client.receive()
                return not message.disconnect.retry and message
        return wait_for(attempt, f"{zone.name} to answer {name}")

    def test_a_player_is_redirected_with_what_they_hold_and_exists_in_one_zone_only(self):
        west, east = self.pair()
        with west.host() as host, StockClient(west.listen, "player", name="ann") as ann:
            avatar = ann.next("welcome").avatar
            self.assertEqual(self.answer_to_login(east, "ann").disconnect.redirect.address, west.listen)
            gem = host.do(spawn={"kind": "gem", "at": {"x": 15, "y": 5}}).spawned
            host.do(set_stats={"entity": avatar, "stats": [{"name": "gold", "value": 7}]})
            ann.call(act={"action": "take", "target": gem})
            wait_for(lambda: host.everything()[avatar][1] == gem, "ann to hold the gem")
            ann.ask(move_to={"to": IN_PORTAL})
            word = farewell_to(ann)
            self.assertEqual(host.everything(), {})
        self.assertEqual((word.reason, word.redirect.zone, word.redirect.address, word.redirect.url),
                         (wire.DISCONNECT_REASON_REDIRECTED, "east", east.listen, f"ws://{east.http}/ws"))
        self.assertEqual(self.answer_to_login(west, "ann").disconnect.redirect.address, east.listen)
        with StockClient(east.listen, "player", name="ann") as ann, east.host() as host:
            self.assertEqual(ann.next("welcome").avatar, avatar)
            self.assertEqual(host.everything(), {avatar: ("hero", gem), gem: ("gem", 0)})
            self.assertEqual(host.find("ann").stats[0].value, 7)

    def test_a_new_player_whom_one_zone_turns_away_may_begin_in_another(self):
        west = self.zone("west", leading_to("east").replace("players:", "# players:")).start()
        east = self.zone("east", leading_to("west")).start()
        west.wait_until("zone_portal_open", 1)
        self.assertEqual(self.answer_to_login(west, "ann").disconnect.reason, wire.DISCONNECT_REASON_CANNOT_JOIN)
        wait_for(lambda: self.answer_to_login(east, "ann").welcome.avatar, "east to take her")
        self.assertEqual(self.answer_to_login(west, "ann").disconnect.redirect.address, east.listen)

    def test_a_bot_that_is_redirected_follows_its_avatar_and_is_not_counted_as_dropped(self):
        west, east = self.pair()
        self.answer_to_login(east, "bot-1")
        report = self.json("bots", "--connect", west.listen, "--count", 1, "--name", "bot", "--duration", "200ms")
        self.assertEqual((report["connected"], report["dropped"], report["disconnects"]), (1, 0, {}))

    def test_a_wiped_broker_does_not_let_a_player_begin_again_while_their_zone_is_down(self):
        west, east = self.pair(*SHORT_LEASE)
        avatar = self.answer_to_login(west, "ann").welcome.avatar
        self.assertEqual(west.stop(), 0)
        self.broker.wipe()
        self.broker.start()
        wait_for(lambda: east.log().count("connected to NATS") > 1 and east.total("ready"), "east to be back")
        with StockClient(east.listen, "player", name="ann") as ann:
            self.assertEqual(farewell_to(ann).reason, wire.DISCONNECT_REASON_ZONE_UNAVAILABLE)
        west.start()
        self.assertEqual(self.answer_to_login(east, "ann").disconnect.redirect.address, west.listen)
        self.assertEqual(self.answer_to_login(west, "ann").welcome.avatar, avatar)

    def test_a_portal_is_shut_while_the_other_zone_or_the_broker_is_down(self):
        west, east = self.pair()
        self.assertNotIn("out of reach", west.log())
        with west.host() as host:
            for crossed, victim in enumerate([east, self.broker]):
                victim.stop() if victim is east else victim.kill()
                west.wait_until("zone_portal_open", 0)
                walker = host.do(spawn={"kind": "walker", "at": IN_PORTAL}).spawned
                for _ in range(5):
                    host.next("update")
                self.assertIsNotNone(host.find(walker))
                victim.start()
                east.wait_until("zone_arrivals_total", crossed + 1)
                with east.host() as other:
                    self.assertIsNotNone(other.find(walker))

    def test_a_portal_leads_to_a_storey_of_a_3d_level_and_back(self):
        level = json.dumps(str(ROOT / "server/examples/manor/manor.obj"))
        manor = leading_to("west").replace("{size: [20, 10]}", level).replace("[15, 5]", "[13, 19, 0]")
        west = self.zone("west", leading_to("east").replace("[3, 5]", "[7, 8, 3]")).start()
        east = self.zone("east", manor.replace("[18, 0, 20, 10]", "[4, 9, 6, 11]")).start()
        with west.host() as host:
            walker = host.do(spawn={"kind": "walker", "at": IN_PORTAL}).spawned
        with east.host() as host:
            self.assertAlmostEqual(wait_for(lambda: host.find(walker), "it to arrive").place.z, 3, delta=0.3)
            host.do(order={"entity": walker, "action": "move", "to": {"x": 5, "y": 10, "z": 3}})
        west.wait_until("zone_arrivals_total", 1)

    def test_streams_that_are_deleted_under_running_zones_are_made_again(self):
        west, east = self.pair(*SHORT_LEASE)
        for stream in ("hearsay_main_letters", "hearsay_main_events"):
            self.assertTrue(self.broker.request(f"$JS.API.STREAM.DELETE.{stream}", None)["success"])
        with west.host() as host:
            host.do(apply_effects={"effects": ["emit(hello)"]})
            host.do(spawn={"kind": "walker", "at": IN_PORTAL})
        east.wait_until("zone_arrivals_total", 1)
        west.wait_until("zone_events_published_total", 1)

    def test_a_zone_that_is_cut_off_stops_before_another_starts_and_ends_when_it_learns_of_that(self):
        first = self.zone("west", leading_to("east"), *SHORT_LEASE).start()
        first.wait_until("zone_broker_up", 1)
        second = self.zone("west", leading_to("east"), *SHORT_LEASE, folder="standby")
        self.hearsay("backup", first.folder / "data", second.folder / "data")
        second.start()
        wait_for(lambda: "waiting for the last holder's lease" in second.log(), "the second to wait")
        with first.host() as host:
            self.assertIsNone(second.addresses())
            first.proxy.is_cut = True
            second.wait_until("ready", 1)
            self.assertEqual(first.total("ready"), 0)
            self.assertEqual(farewell_to(host).reason, wire.DISCONNECT_REASON_ZONE_UNAVAILABLE)
        first.wait_until("store_unsaved_seconds", 0)
        first.proxy.is_cut = False
        self.assertEqual(first.process.wait(timeout=60), 1)
        self.assertIn("another process has taken over the zone 'west'", first.log())

    def test_a_zone_number_is_never_shared_and_a_saved_zone_keeps_its_name(self):
        west = self.zone("west", leading_to("east"), "--zone-number", 7).start()
        west.wait_until("zone_broker_up", 1)
        with west.host() as host:
            self.assertEqual(host.do(spawn={"kind": "gem", "at": IN_PORTAL}).spawned, (7 << 40) + 1)
        east = self.zone("east", leading_to("west"), "--zone-number", 7).start()
        self.assertEqual(east.process.wait(timeout=60), 1)
        self.assertIn("zone number 7 belongs to another world, of the zone 'west'", east.log())
        self.assertFalse((east.folder / "data/world.db").exists())

        self.assertEqual(west.stop(), 0)
        saved = (west.folder / "data/world.db").read_bytes()
        west.write_world(RULES + "spawn: [{kind: gem}]")
        for west.name, west.flags, complaint in (
            ("north", ("--lease", "1s"), "the saved world is the zone 'west'"),
            ("west", ("--zone-number", 8), "the zone number 7, which cannot change"),
        ):
            self.assertEqual(west.start().process.wait(timeout=60), 1)
            self.assertIn(complaint, west.log())
            self.assertTrue((west.folder / "data/world.db").read_bytes() == saved, "the refused start wrote")

    def test_a_zone_that_has_lost_its_data_cannot_give_out_its_old_ids_again(self):
        west = self.zone("west", leading_to("east")).start()
        west.wait_until("zone_broker_up", 1)
        west.stop()
        shutil.rmtree(west.folder / "data")
        self.assertEqual(west.start().process.wait(timeout=60), 1)
        self.assertIn("--zone-number", west.log())

    def test_after_a_zone_has_lost_its_data_each_player_has_one_avatar(self):
        west, east = self.pair(*SHORT_LEASE)
        avatars = {}
        for name, home, other in (("ann", west, east), ("bob", east, west)):
            with StockClient(home.listen, "player", name=name) as player:
                avatars[name] = player.next("welcome").avatar
                player.ask(move_to={"to": IN_PORTAL})
                self.assertEqual(farewell_to(player).redirect.address, other.listen)
        self.assertEqual(east.stop(), 0)
        shutil.rmtree(east.folder / "data")
        east.flags += ("--zone-number", 77)
        east.start().wait_until("zone_portal_open", 1)
        self.assertEqual(self.answer_to_login(west, "ann").disconnect.redirect.address, east.listen)
        self.assertEqual(self.answer_to_login(east, "ann").welcome.avatar >> 40, 77)
        self.assertEqual(self.answer_to_login(east, "bob").disconnect.redirect.address, west.listen)
        self.assertEqual(self.answer_to_login(west, "bob").welcome.avatar, avatars["bob"])

    def test_a_standby_on_the_same_folder_leaves_a_stalled_zone_its_lease(self):
        first = self.zone("west", leading_to("east"), *SHORT_LEASE).start()
        first.wait_until("zone_broker_up", 1)
        second = self.zone("west", leading_to("east"), *SHORT_LEASE, folder="standby")
        (second.folder / "data").symlink_to(first.folder / "data")
        second.start()
        wait_for(lambda: "waiting for another process" in second.log(), "the second to wait")
        first.stall()
        time.sleep(2.5)  # Longer than the lease.
        first.wake()
        with first.host() as host:
            gem = host.do(spawn={"kind": "gem", "at": IN_PORTAL}).spawned
        self.assertNotIn("connected to NATS", second.log())
        self.assertEqual(first.stop(), 0)
        with second.host() as host:
            self.assertIsNotNone(host.find(gem))

    def test_zones_that_are_restored_together_take_nothing_from_the_run_that_was_given_up(self):
        west, east = self.pair()
        with west.host() as host:
            walker = host.do(spawn={"kind": "walker", "at": {"x": 15, "y": 5}}).spawned
        for zone in (west, east):
            self.assertEqual(zone.stop(), 0)
            self.hearsay("backup", zone.folder / "data", zone.folder / "backup")
        for zone in (west.start(), east.start()):
            zone.wait_until("zone_portal_open", 1)
        with west.host() as host:
            host.do(apply_effects={"effects": ["emit(hello)"]})
            west.wait_until("zone_events_published_total", 1)
            self.assertEqual(east.stop(), 0)  # West takes it to be up for a few seconds more.
            host.do(apply_effects={"effects": ["teleport(me, 19, 5)"], "me": walker})
        letters = "$JS.API.STREAM.INFO.hearsay_main_letters"
        wait_for(lambda: self.broker.request(letters, {})["state"]["messages"], "a letter that waits")
        self.assertEqual(west.stop(), 0)
        for zone in (west, east):
            shutil.rmtree(zone.folder / "data")
            (zone.folder / "backup").rename(zone.folder / "data")
            zone.start()
        wait_for(lambda: not self.broker.request(letters, {})["state"]["messages"], "the letter to be delivered")
        with west.host() as host:
            host.do(apply_effects={"effects": ["emit(hello)"]})
            second = host.do(spawn={"kind": "walker", "at": IN_PORTAL}).spawned
            east.wait_until("zone_arrivals_total", 1)
            self.assertIsNotNone(host.find(walker))
        with east.host() as host:
            self.assertEqual(list(host.everything()), [second])
        west.wait_until("zone_events_published_total", 1)
        self.assertEqual(self.broker.request("$JS.API.STREAM.INFO.hearsay_main_events", {})["state"]["messages"], 2)

    def test_a_mind_over_the_brokers_message_size_crosses_whole(self):
        west, east = self.pair("--max-host-commands-per-second", 1000000)
        memories, foreign_id = 30000, 8000 << 40
        with west.host() as host:
            walker = host.do(spawn={"kind": "walker", "at": {"x": 15, "y": 5}}).spawned
            for number in range(1, memories + 1):
                (host.ask if number % 5000 else host.do)(plant_memory={
                    "agent": walker, "concept_name": "thief", "actor": foreign_id + number,
                    "target": foreign_id + number, "strength": number})
            stream = "$JS.API.STREAM.INFO.hearsay_main_letters"
            host.do(order={"entity": walker, "action": "move", "to": IN_PORTAL})
        east.wait_until("zone_arrivals_total", 1)
        self.assertGreater(self.broker.request(stream, {})["state"]["last_seq"], 4, "it fitted in 1 MiB")
        with east.host() as host:
            self.assertEqual(host.holders("thief"), {walker: memories})
            host.do(erase_memory={"agent": walker, "concept_name": "thief", "actor": foreign_id + memories})
            self.assertEqual(host.holders("thief"), {walker: memories - 1})

    def test_each_emitted_event_reaches_the_stream_once_through_an_outage_and_a_crash(self):
        west = self.zone("west", leading_to("east"), "--lease", "4s").start()
        with west.host() as host:
            hero = host.do(spawn={"kind": "hero", "at": {"x": 5, "y": 5}}).spawned
            host.do(apply_effects={"effects": ["emit(paid, me, 0.1)"], "me": hero})
            west.wait_until("zone_events_published_total", 1)
            west.proxy.is_cut = True
            host.do(apply_effects={"effects": ["emit(paid, me, 2)"], "me": hero})
            host.next("update")
            host.do(set_stats={"entity": hero})  # Its answer waits for the disk.
        west.kill()
        west.proxy.is_cut = False
        west.start().wait_until("zone_events_published_total", 2)
        stored = [self.broker.request("$JS.API.STREAM.MSG.GET.hearsay_main_events", {"seq": number}).get("message")
                  for number in (1, 2, 3)]
        self.assertIsNone(stored.pop())
        self.assertEqual([message["subject"] for message in stored], ["hearsay.main.events.west.paid"] * 2)
        events = [json.loads(base64.b64decode(message["data"])) for message in stored]
        self.assertEqual([(event["zone"], event["values"][0]["entity"], event["values"][1]["number"])
                          for event in events], [("west", hero, 0.1), ("west", hero, 2)])


class Example(ClusterTest):
    def test_in_the_local_cluster_word_of_the_thief_reaches_the_harbour(self):
        command = [sys.executable, ROOT / "scripts/run_cluster.py", HEARSAY, "--any-port"]
        with subprocess.Popen(command, env=environment(), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                              text=True) as cluster:
            try:
                listed = "".join(cluster.stdout.readline() for _ in range(4))
                address = dict(re.findall(r"^(\w+) .* clients (\S+)", listed, re.M))
                with Host(address["market"]) as market:
                    sly = market.find("sly").who.id
                with Host(address["harbour"]) as harbour:
                    wren = harbour.find("wren").who.id
                    wait_for(lambda: wren in harbour.holders("thief"), "wren to hear of it", timeout_s=240)
                    harbour.ask(watch_mind={"agent": wren})
                    self.assertIn(sly, [memory.actor.id for memory in harbour.next("mind").memories])
                    self.assertIsNone(harbour.find(sly))
            finally:
                cluster.terminate()
        self.assertEqual(cluster.returncode, 0)
