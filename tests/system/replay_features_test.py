"""`hearsay replay` on histories with zone crossings, events and external actions in them."""

from cluster import ClusterTest, Host
from program import ProgramTest
from served import Server, wait_for
from stock_client import StockClient

ZONE = """format: 1
map: {size: [20, 10]}
kinds:
  walker: {speed: 10, sight: {range: 5}}
  hero: {speed: 10}
  post: {}
  bell: {every: {time: 50ms, effects: [emit(rang)]}}
players: {kind: hero, at: [15, 5]}
portals: [{area: [18, 0, 20, 10], zone: OTHER, at: [3, 5]}]
"""
DUEL = """format: 1
map: {size: [20, 10]}
actions: {cast: {external: true, timeout: 1h, cooldown: 1h}}
behaviors: {duel: {strike: {do: cast}}}
kinds: {mage: {behavior: duel}, novice: {}, moth: {}}
spawn: [{kind: novice, name: ned, at: [2, 2]}, {kind: mage, name: mab, at: [5, 5]}]
"""


def send_to_portal(host, entity):
    host.do(apply_effects={"effects": ["teleport(me, 19, 5)"], "me": entity})


class Zones(ClusterTest):
    def zones(self, spawns=""):
        """East's ids are above all of west's."""
        self.start_broker()
        self.rules = ZONE.replace("OTHER", "east") + spawns
        west = self.zone("west", self.rules, "--zone-number", 1, "--snapshot-every", "250ms").start()
        east = self.zone("east", ZONE.replace("OTHER", "west"), "--zone-number", 2).start()
        for zone in (west, east):
            zone.wait_until("zone_portal_open", 1)
        return west, east

    def compare(self, rules):
        return self.json("replay", "west/data", "--threads", 1, "--rules", self.write("edited.yaml", rules))

    def test_a_zone_that_emits_on_the_ticks_of_its_snapshots_agrees_with_them(self):
        west, _ = self.zones("spawn: [{kind: bell, at: [1, 1]}]")
        wait_for(lambda: west.total("store_snapshots_total") >= 3, "snapshots")
        self.assertEqual(west.stop(), 0)
        report = self.json("replay", "west/data", "--threads", 1)
        self.assertGreaterEqual(report["snapshots_checked"], 1)

    def test_travellers_come_and_go_as_recorded_under_other_rules(self):
        west, east = self.zones()
        with west.host() as here, east.host() as there, StockClient(east.listen, "player", name="1") as player:
            visitors = [player.next("welcome").avatar,
                        there.do(spawn={"kind": "walker", "at": {"x": 5, "y": 5}}).spawned]
            for visitor in visitors:
                send_to_portal(there, visitor)
                wait_for(lambda visitor=visitor: here.find(visitor), "it to arrive")
                here.do(step={"ticks": 2})
                here.do(pause={"paused": False})
                send_to_portal(here, visitor)
                wait_for(lambda visitor=visitor: there.find(visitor), "it to go back")
            post = here.do(spawn={"kind": "post", "at": {"x": 19, "y": 5}}).spawned
            here.do(apply_effects={"effects": ["spawn(walker)"], "me": post})
            east.wait_until("zone_arrivals_total", 3)
        self.assertEqual(west.stop(), 0)

        same = self.compare(self.rules)
        self.assertEqual((same["differs"], same["totals"], same["inputs_refused"]), (False, {}, []))
        unwelcoming = self.compare(self.rules.replace("walker:", "strider:"))
        self.assertIn(("crossing", 1), [(it["command"], it["count"]) for it in unwelcoming["inputs_refused"]])


class Hosts(ProgramTest):
    def record(self, play):
        self.write("duel.yaml", DUEL)
        with Server("duel.yaml", "--data", "data", "--threads", 1, cwd=self.folder) as server:
            with Host(server.listen) as host:
                play(host)
                host.do(step={"ticks": 10})
            self.assertEqual(server.stop(), 0)

    def compare(self, rules):
        return self.json("replay", "data", "--threads", 1, "--rules", self.write("edited.yaml", rules))

    def test_an_answer_goes_to_the_same_actors_request_and_a_second_one_to_nobody_elses(self):
        def answer_twice(host):
            host.do(step={"ticks": 20})
            host.ask(watch_intents={})
            answer = {"intent": host.next("intent").id, "success": True}
            host.do(answer_intent=answer)
            self.assertTrue(host.call(answer_intent=answer).refusal)

        self.record(answer_twice)
        self.assertFalse(self.compare(DUEL)["differs"])
        # Ned now asks first, so his request has the number that Mab's had.
        rivals = self.compare(DUEL.replace("{cast: {", "{hex: {external: true, timeout: 1h}, cast: {duration: 500ms, ")
                              .replace("behaviors: {", "behaviors: {meddle: {curse: {do: hex}}, ")
                              .replace("novice: {}", "novice: {behavior: meddle}"))
        self.assertEqual(({"cast", "hex"} & set(rivals["totals"].get("actions", {})), rivals["inputs_refused"]),
                         (set(), []))
        peaceful = self.compare(DUEL.replace("do: cast", "do: idle"))
        self.assertEqual(peaceful["totals"]["actions"]["cast"], {"recorded": 1, "edited": 0})
        self.assertEqual([(it["command"], it["count"], it["reason"]) for it in peaceful["inputs_refused"]],
                         [("answer_intent", 1, "the actor has not asked for cast")])

    def test_what_an_effect_made_is_removed_from_both_worlds(self):
        def make_and_remove(host):
            host.do(step={"ticks": 1})
            host.do(apply_effects={"effects": ["spawn(moth)"], "me": host.find("ned").who.id})
            host.do(step={"ticks": 1})
            host.do(remove={"entity": max(host.everything())})

        self.record(make_and_remove)
        report = self.compare(DUEL)
        self.assertEqual((report["differs"], report["inputs_refused"]), (False, []))
