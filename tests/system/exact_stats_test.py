"""A served world keeps every digit of a stat, and a player's stats outlast their death."""

import signal

from program import ProgramTest
from served import Server, wait_for
from stock_client import StockClient
from write_fixture import must

LARGE = 2**53 - 1
WORLD = """
format: 1
map: {file: field.tmx}
stats: {life: {}, gold: {visible: true}}
kinds:
  hero: {speed: 3, stats: {life: 5, gold: 0}, dies_when: me.life <= 0}
  chest: {stats: {gold: 0}}
players: {kind: hero, at: [1, 1], respawn: 1s}
"""
MAP = f"""<map orientation="orthogonal" width="9" height="9" tilewidth="16" tileheight="16">
<objectgroup name="things"><object id="1" name="hoard" class="chest" x="40" y="40">
<properties><property name="gold" type="float" value="{LARGE}"/></properties><point/></object></objectgroup></map>"""


def stats_of(holder):
    return {stat.name: stat.exact_value for stat in holder.stats}


def stats_found(host, name):
    return stats_of(host.call(find={"entity": name}).found)


class ExactStats(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("field.tmx", MAP)
        self.world = self.folder / self.write("field.yaml", WORLD)

    def test_a_map_and_a_token_give_every_digit(self):
        secret = self.folder / self.write("key", "a secret for this test, of over 32 bytes")

        def login(role, *flags):
            token = self.hearsay("token", "--secret-file", secret, "--sub", role, "--role", role, *flags).stdout
            return StockClient(server.listen, role, token=token.strip())

        with Server(self.world, "--secret-file", secret) as server, login("host") as host, \
                login("player", "--stats", f"gold={LARGE - 2}") as player:
            shown = {it.name: it.stats[0] for it in player.next("update").entered}
            self.assertEqual(shown["player"].exact_value, LARGE - 2)
            self.assertEqual((shown["hoard"].value, shown["hoard"].HasField("exact_value")), (2**53, False))
            self.assertEqual(stats_found(host, "hoard"), {"gold": LARGE})

    def test_a_host_that_knows_only_floats_sets_what_it_wrote(self):
        with Server(self.world) as server, StockClient(server.listen, "host") as host:
            for field, written in (("value", 0.1), ("value", 0), ("exact_value", LARGE), ("exact_value", 0)):
                found = must(host, find={"entity": "hoard"}).found
                setattr(found.stats[0], field, written)
                must(host, set_stats={"entity": found.who.id, "stats": found.stats})
                self.assertEqual(stats_found(host, "hoard"), {"gold": written})

    def test_a_host_may_set_either_field_alone(self):
        with Server(self.world) as server, StockClient(server.listen, "host") as host:
            hoard = must(host, find={"entity": "hoard"}).found.who.id
            for field, written in (("exact_value", LARGE - 2), ("value", 0), ("exact_value", 0.1), ("exact_value", 0)):
                must(host, set_stats={"entity": hoard, "stats": [{"name": "gold", field: written}]})
                self.assertEqual(stats_found(host, "hoard"), {"gold": written})

    def test_a_dead_players_gold_outlasts_a_logout_and_a_restart(self):
        for how in (signal.SIGTERM, signal.SIGKILL):
            flags = [self.world, "--data", self.folder / how.name, "--linger", "0s"]
            with Server(*flags) as server, StockClient(server.listen, "host") as host:
                with StockClient(server.listen, "player", name="ann") as ann:
                    avatar = ann.next("welcome").avatar
                    must(host, pause={"paused": True})
                    must(host, set_stats={"entity": avatar, "stats": [
                        {"name": "gold", "value": LARGE, "exact_value": LARGE}, {"name": "life", "value": 0}]})
                must(host, subscribe={"from_sequence": 2})
                self.assertEqual(stats_of(host.next("notice").left), {"gold": LARGE})
                server.stop(how)
            with Server(*flags) as server, StockClient(server.listen, "host") as host, \
                    StockClient(server.listen, "player", name="ann"):
                must(host, pause={"paused": False})
                stats = wait_for(lambda: stats_found(host, "ann"), "the avatar to return")
                self.assertEqual(stats, {"life": 5, "gold": LARGE})
