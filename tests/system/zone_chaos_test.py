"""Three zones carry travellers while they and the broker are killed, stalled and cut off. Nothing is lost or doubled.

CHAOS_CROSSINGS sets how many crossings to wait for, and CHAOS_SEED which mishaps come.
"""

import os
import random
import sys
import time
from collections import Counter
from contextlib import ExitStack

from cluster import ClusterTest
from served import wait_for

CROSSINGS = int(os.environ.get("CHAOS_CROSSINGS", 300))
SEED = int(os.environ.get("CHAOS_SEED", 1))
NAMES = ["ash", "birch", "cedar"]
EACH = 15 if CROSSINGS < 1000 else 40  # Keepers, and as many jugglers, that each zone starts with.

# A keeper holds one parcel throughout. Jugglers drop and take theirs, so parcels change hands around every crash.
RULES = """
format: 1
map: {size: [14, 20]}
stats: {badge: {}}
concepts: {secret: {half_life: forever}}
behaviors:
  running:
    east: {do: move, to: 'point(13.5, me.y)', if: me.x > 7}
    west: {do: move, to: 'point(0.5, me.y)', if: me.x <= 7}
    rest: {do: idle, weight: 0.1}
  juggling:
    grab: {do: take, target: parcel, if: not carrying(parcel) and distance(target) < 2, weight: 2, timeout: 1s}
    let_go: {do: drop, if: carrying(parcel) and random() < 0.2, weight: 2}
    run: {do: running}
kinds:
  keeper: {speed: 6, radius: 0.1, stats: {badge: 0}, behavior: running}
  juggler: {extends: keeper, sight: {range: 3, angle: 360}, behavior: juggling}
  parcel: {portable: true}
  heirloom: {portable: true}
"""


def world(index, has_portals):
    portals = [f"{{area: [12, 0, 14, 20], zone: {NAMES[index - 2]}, at: [6.9, {5 + 5 * index}]}}",
               f"{{area: [0, 0, 2, 20], zone: {NAMES[index - 1]}, at: [{7.1 if index else 6}, {15 - 5 * index}]}}"]
    return RULES + f"portals: [{', '.join(portals if has_portals else [])}]\n"


class Chaos(ClusterTest):
    def setUp(self):
        super().setUp()
        self.start_broker()
        self.zones = [self.zone(name, world(index, False), "--lease", "2s", "--snapshot-every", "3s").start()
                      for index, name in enumerate(NAMES)]
        self.dice, self.mishaps = random.Random(SEED), Counter()
        self.kinds, self.badges, self.heirlooms = {}, {}, {}

    def populate(self, host):
        for row in range(2 * EACH):
            kind, item = ("keeper", "heirloom") if row < EACH else ("juggler", "parcel")
            at, badge = {"x": 0.5 if row % 2 else 13.5, "y": row % 20 + 0.5}, len(self.badges) + 1
            walker = host.do(spawn={"kind": kind, "at": at, "stats": [{"name": "badge", "value": badge}]}).spawned
            thing = host.do(spawn={"kind": item, "at": at}).spawned
            host.do(plant_memory={"agent": walker, "concept_name": "secret", "actor": thing, "strength": badge})
            self.kinds |= {walker: kind, thing: item}
            self.badges[walker] = badge
            if kind == "keeper":
                self.heirlooms[walker] = thing
                host.do(order={"entity": walker, "action": "take", "target": thing})
        wait_for(lambda: all(self.heirlooms.get(id, held) == held for id, (_, held) in host.everything().items()),
                 "each keeper to hold its heirloom")

    def set_portals(self, has_portals):
        for index, zone in enumerate(self.zones):
            zone.write_world(world(index, has_portals))
            with zone.host() as host:
                self.assertTrue(host.do(reload={}).reload.ok)

    def strike(self, mishap, undo):
        """Begins a mishap, and books its end."""
        self.mishaps[mishap] += 1
        action, victim = mishap.split()
        victim = self.broker if victim == "broker" else self.dice.choice(self.zones)
        if action == "cut":
            victim.proxy.is_cut = True
            undo.callback(setattr, victim.proxy, "is_cut", False)
        elif action == "stall":
            victim.stall()
            undo.callback(victim.wake)
        else:
            victim.wipe() if action == "wipe" else victim.kill()
            undo.callback(victim.start)

    def total(self, name):
        return sum(zone.total(name) for zone in self.zones)

    def test_every_entity_and_item_exists_exactly_once_with_its_memories(self):
        for zone in self.zones:
            with zone.host() as host:
                self.populate(host)
        self.assertEqual(len(self.kinds), 3 * 4 * EACH, "two zones gave out one id")
        self.set_portals(True)

        usual = ["kill zone", "kill zone", "stall zone", "cut zone", "kill broker", "stall broker"]
        deck = self.dice.sample(usual + ["wipe broker"], 7)
        while deck or self.total("zone_departures_total") < CROSSINGS:
            deck = deck or self.dice.sample(usual, 6)
            for zone in self.zones:
                zone.wait_until("zone_portal_open", 2)
            time.sleep(self.dice.uniform(0.2, 1.2))
            with ExitStack() as undo:
                self.strike(mishap := deck.pop(), undo)
                if mishap.endswith("broker") and self.dice.random() < 0.4:
                    self.strike("kill zone", undo)
                time.sleep(self.dice.choice([0.1, 0.5, 1, 2.5]))

        self.set_portals(False)
        for zone in self.zones:
            wait_for(lambda: not any("portal_open" in name for name in zone.metrics()), "the metrics to catch up")
        wait_for(lambda: self.total("zone_departures_total") == self.total("zone_arrivals_total")
                 and self.total("zone_travellers_waiting") == 0, "all to arrive")
        print(f"{self.total('zone_arrivals_total'):.0f} crossings through {dict(self.mishaps)}", file=sys.stderr)
        self.check_census()

    def check_census(self):
        found, secrets, badges, held = [], {}, {}, {}
        for zone in self.zones:
            self.assertNotIn("differed from the journal", zone.log())
            self.assertNotIn("must wait:", zone.log())
            with zone.host() as host:
                here = host.everything()
                found += [(id, kind) for id, (kind, _) in here.items()]
                held |= {id: item for id, (kind, item) in here.items() if kind == "keeper"}
                secrets |= host.holders("secret")
                badges |= {id: host.find(id).stats[0].value for id in here if id in self.badges}
        self.assertCountEqual(found, self.kinds.items())
        self.assertEqual(secrets, self.badges)
        self.assertEqual(badges, self.badges)
        self.assertEqual(held, self.heirlooms)
