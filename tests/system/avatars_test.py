"""What shapes an avatar and what sets bots fighting, when it is given wrongly."""

import base64
import hmac
import json
import time

from program import ProgramTest
from served import Server
from stock_client import StockClient

SECRET = "a secret for this test, of over 32 bytes"
FIELD = """
format: 1
map: {size: [9, 9]}
stats: {life: {}}
actions: {hit: {}, smite: {}}
kinds: {hero: {speed: 3, stats: {life: 5}}}
players: {kind: hero, can: [hit]}
"""


def signed(**claims):
    """As another JWT library would."""
    def encoded(data):
        return base64.urlsafe_b64encode(data).rstrip(b"=")

    parts = {"alg": "HS256", "typ": "JWT"}, {"sub": "ann", "role": "player", "exp": int(time.time()) + 3600, **claims}
    text = b".".join(encoded(json.dumps(part).encode()) for part in parts)
    return (text + b"." + encoded(hmac.digest(SECRET.encode(), text, "sha256"))).decode()


class Avatars(ProgramTest):
    def setUp(self):
        super().setUp()
        self.world, self.secret = self.folder / self.write("field.yaml", FIELD), self.folder / self.write("key", SECRET)

    def test_a_claim_of_the_wrong_shape_is_refused_by_name_and_a_null_one_is_left_out(self):
        wrong = [("kind", 3), ("kind", ""), ("at", "1,2"), ("at", [1]), ("at", [1, "2"]), ("at", [1, 1e60]),
                 ("at", [1, 2, 3, 4]), ("stats", [1]), ("stats", {"life": "5"}), ("stats", {"life": 1e60})]
        with Server(self.world, "--secret-file", self.secret) as server:
            for claim, value in wrong:
                token = signed(**{claim: value})
                with self.subTest(value), StockClient(server.listen, "player", token=token) as client:
                    self.assertRaisesRegex(ConnectionError, f"'{claim}' claim", client.next, "welcome")
            with StockClient(server.listen, "player", token=signed(kind=None, at=[2, 3], stats=None)) as client:
                place = client.next("update").own_place
                self.assertEqual((place.x, place.y), (2, 3))

    def test_token_refuses_flags_that_it_cannot_read(self):
        wrong = [("--at", "1"), ("--at", "1,x"), ("--at", "1,inf"), ("--at", "1,2,3,4"), ("--stats", "life"),
                 ("--stats", "=3"), ("--stats", "life=1,life=2"), ("--stats", "life=nan")]
        for flag, value in wrong:
            said = self.hearsay("token", "--secret-file", self.secret, "--sub", "ann", "--role", "player", flag, value,
                                status=2).stderr
            self.assertRegex(said, f"{flag}.*expected")

    def test_bots_refuse_a_foe_or_an_action_that_the_world_lacks(self):
        with Server(self.world) as server:
            bots = ["bots", "--connect", server.listen, "--duration", "1s"]
            self.assertIn("no kind or tag named 'orc'", self.hearsay(*bots, "--fight", "orc", status=1).stderr)
            said = self.hearsay(*bots, "--fight", "hero", "--with", "smite", status=1).stderr
            self.assertIn("'smite' is not in", said)
            self.assertIn("--with needs --fight", self.hearsay(*bots, "--with", "hit", status=2).stderr)
