"""Which tokens a server takes, alone and as a zone."""

import time

from serving_test import SECRET, ServedTest, studio_token
from stock_client import wire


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
        self.assertIn("--secret-file", self.hearsay("serve", "--audience", "eu", status=2).stderr)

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
