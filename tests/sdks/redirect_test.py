"""Each SDK follows its avatar through a portal by itself, and finds it again from the zone that it left."""

import unittest

from built import BUILD, CSHARP_PROGRAMS, DOTNET
from cluster import ClusterTest
from conformance_test import HAS_DOTNET, HERE, TYPESCRIPT, Follower, ask

REDIRECTS = 'disconnects_total{reason="redirected"}'
WORLD = """
format: 1
map: {size: [%d, 10]}
kinds: {hero: {speed: 10}}
players: {kind: hero, area: [2, 1, 8, 9]}
portals: [{area: [18, 0, 20, 10], zone: %s, at: [4, 5]}]
"""


class Redirects(ClusterTest):
    def followers(self, zone):
        tcp, websocket = zone.listen, f"ws://{zone.http}/ws"
        cpp, csharp = [BUILD / "tests/sdks/follower"], [DOTNET, CSHARP_PROGRAMS / "Hearsay.Tests.dll", "follow"]
        ways = [("cpp-tcp", cpp, tcp), ("cpp-ws", cpp, websocket),
                ("typescript", ["node", HERE / "follower.mjs", TYPESCRIPT / "dist/index.js"], websocket)]
        ways += [("csharp-tcp", csharp, tcp), ("csharp-ws", csharp, websocket)] if HAS_DOTNET else []
        started = [self.enterContext(Follower(*way, "player")) for way in ways]
        ask(started, "ready")
        return started

    def assert_all_walk_in(self, zone, followers, avatars):
        """Steering moves the avatars in that zone, so the clients are connected to it."""
        with zone.host() as host:
            before = [host.find(avatar).place.x for avatar in avatars]
            ask(followers, "walk", 1, 0, 6)
            for avatar, x in zip(avatars, before):
                self.assertGreater(host.find(avatar).place.x, x + 0.5)

    def test_every_sdk_follows(self):
        self.start_broker()
        west, east = self.zone("west", WORLD % (20, "east")).start(), self.zone("east", WORLD % (30, "west")).start()
        followers = self.followers(west)
        with west.host() as host:
            avatars = [host.find(follower.name).who.id for follower in followers]
            for avatar in avatars:
                host.do(apply_effects={"effects": ["teleport(me, 19, 5)"], "me": avatar})
        east.wait_until("connections", len(avatars))
        ask(followers, "drop")
        self.assert_all_walk_in(east, followers, avatars)

        for follower in followers:
            follower.process.kill()
        self.assert_all_walk_in(east, self.followers(west), avatars)
        west.wait_until("entities", 0)
        self.assertEqual(west.metrics()[REDIRECTS], 2 * len(avatars), "a client came back to ask again")


if __name__ == "__main__":
    unittest.main()
