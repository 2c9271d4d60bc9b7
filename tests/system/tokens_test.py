"""Which tokens a server takes, alone and as a zone."""

import time

from cluster import ClusterTest
from served import wait_for
from serving_test import SECRET, ServedTest, studio_token
from stock_client import StockClient, wire
from zones_test import IN_PORTAL, farewell_to, leading_to


def token(**changes):
    return studio_token(**{"sub": "ann", "role": "player", "exp": time.time() + 600} | changes)


class Claims(ServedTest):
    def start(self, *flags):
        self.server = self.serve("--secret-file", self.write("secret", SECRET), *flags)

    def accepted(self, given):
        self.assertEqual(self.join(self.server, token=given).next("welcome").name, "ann")

    def refused(self, given, cause):
        word = self.join(self.server, token=given).receive().disconnect
        self.assertEqual(word.reason, wire.DISCONNECT_REASON_BAD_LOGIN)
        self.assertIn(cause, word.message)

    def test_with_no_audience_a_token_for_any_is_refused(self):
        self.start()
        self.accepted(token(aud=None))
        self.refused(token(aud="billing"), "'billing', and this server has no --audience")
        self.refused(token(aud=["billing", "chat"]), "--audience")
        for shape in (7, [7], {"name": "eu"}):
            self.refused(token(aud=shape), "a list of texts")

    def test_with_an_audience_a_token_must_name_it(self):
        self.start("--audience", "eu")
        self.accepted(token(aud="eu"))
        self.accepted(token(aud=["chat", "eu"]))
        for foreign in (None, [], "EU", "eu2", ["chat"]):
            self.refused(token(aud=foreign), "--audience, 'eu'")

    def test_the_commands_mint_tokens_for_an_audience(self):
        self.start("--audience", "eu")
        login = ["--secret-file", "secret", "--audience", "eu"]
        self.accepted(self.json("token", *login, "--sub", "ann", "--role", "player")["token"])
        self.hearsay("why", "dolly", "--connect", self.server.listen, *login)

    def test_an_audience_without_a_secret_is_refused_since_no_token_would_be_checked(self):
        for command in (["serve"], ["replay", "data", "--serve"]):
            self.assertIn("--audience needs --secret-file", self.hearsay(*command, "--audience", "eu", status=2).stderr)

    def test_a_time_that_is_no_number_is_not_called_missing(self):
        self.start()
        for claim in ("exp", "nbf"):
            for time_given in ("1900000000", True, -1):
                self.refused(token(**{claim: time_given}), f"'{claim}' claim must be a number")

    def test_an_expired_token_changes_nothing_with_calls_sent_behind_its_hello(self):
        self.start()
        late = self.enterContext(StockClient(self.server.listen, "host", token=token(role="host", exp=5), play=True))
        late.ask(pause={"paused": True})
        self.assertEqual(late.receive().disconnect.message, "the token has expired")
        host = self.enterContext(StockClient(self.server.listen, "host", token=token(role="host")))
        self.assertFalse(host.call(get_status={}).status.paused)

    def test_a_time_in_milliseconds_is_refused_with_its_cause(self):
        self.start()
        for offset_s in (-600, 600):
            self.refused(token(exp=int((time.time() + offset_s) * 1000)), "'exp' claim looks like milliseconds")
        self.refused(token(nbf=int(time.time() * 1000)), "'nbf' claim looks like milliseconds")
        self.accepted(token(exp=253402300799))  # The end of the year 9999.

    def test_the_issuers_clock_may_be_a_little_ahead(self):
        self.start()
        self.accepted(token(nbf=int(time.time()) + 50))
        self.refused(token(nbf=int(time.time()) + 500), "not valid yet")
        self.refused(token(exp=int(time.time()) - 2), "has expired")

    def test_an_access_token_is_taken_in_each_spelling_and_other_types_are_not(self):
        self.start()
        for spelling in ("at+jwt", "at+JWT", "application/at+jwt", "Application/AT+JWT", "jwt", "application/jwt"):
            self.accepted(token(typ=spelling))
        for other in ("logout+jwt", 7):
            self.refused(token(typ=other), "'typ'")


class HandOff(ClusterTest):
    """The stock client follows a redirect as every SDK does: it says the same hello at the new address."""

    def setUp(self):
        super().setUp()
        self.start_broker()
        flags = ["--secret-file", self.folder / self.write("secret", SECRET)]
        self.west = self.zone("west", leading_to("east"), *flags)
        self.east = self.zone("east", leading_to("west"), *flags)
        for zone in (self.west.start(), self.east.start()):
            zone.wait_until("zone_portal_open", 1)

    def join(self, zone, given, role="player", **hello):
        return self.enterContext(StockClient(zone.listen, role, token=given, **hello))

    def outlast_token(self, role="player", **hello):
        """A player in the west, and the token that has expired since they logged in."""
        expiry = int(time.time()) + 3
        given = token(role=role, exp=expiry)
        player = self.join(self.west, given, **hello)
        player.next("welcome")
        wait_for(lambda: time.time() > expiry + 1, "the token to expire")
        return player, given

    def cross(self, player, zone):
        player.ask(move_to={"to": IN_PORTAL})
        self.assertEqual(farewell_to(player).redirect.address, zone.listen)

    def refused(self, *login, **hello):
        word = self.join(*login, **hello).receive().disconnect
        self.assertEqual((word.reason, word.message), (wire.DISCONNECT_REASON_BAD_LOGIN, "the token has expired"))

    def test_a_player_whose_token_has_expired_crosses_and_comes_back_but_cannot_log_in_afresh(self):
        ann, expired = self.outlast_token()
        avatar = ann.welcome.avatar
        for here, there in [(self.west, self.east), (self.east, self.west), (self.west, self.east)]:
            self.refused(here, expired)
            self.cross(ann, there)
            self.assertEqual(self.join(here, expired).receive().disconnect.redirect.address, there.listen)
            ann = self.join(there, expired)
            self.assertEqual(ann.next("welcome").avatar, avatar)
        ann.__exit__()
        self.east.wait_until("connections", 0)
        self.refused(self.east, expired)

    def test_a_hand_off_is_only_for_the_same_token_player_and_role(self):
        bob, expired = self.outlast_token("host", name="bob")
        self.cross(bob, self.east)
        for zone in (self.west, self.east):
            self.refused(zone, token(sub="bob", exp=time.time() - 5))
            self.refused(zone, expired, name="eve")
            self.refused(zone, expired, "spectator", name="bob")
            self.refused(zone, expired, "host", name="bob")
            self.refused(zone, expired, "host", name="bob", play=True)
        self.assertEqual(self.join(self.east, expired, name="bob").next("welcome").avatar, bob.welcome.avatar)

    def test_a_hand_off_ends_when_the_avatar_stops_waiting(self):
        ann, expired = self.outlast_token()
        self.cross(ann, self.east)
        host = self.join(self.east, token(role="host"), "host")
        host.call(pause={"paused": True})
        host.call(step={"ticks": 400})
        self.east.wait_until("players", 0)
        self.refused(self.east, expired)
