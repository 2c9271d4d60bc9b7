"""A zone logs in to NATS in each of the usual ways, says what is wrong when it cannot, and never shows a secret."""

import base64
import binascii
import json
import os
import subprocess
import time
from unittest import mock

from cluster import ClusterTest, openssl
from program import HEARSAY, environment
from served import Server, wait_for

ANY_PORT = ["--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"]
SECRET = "s3cret-Passw0rd"


class NKey:
    """An Ed25519 key as NATS writes one. `role` is O for an operator, A for an account or U for a user."""

    def __init__(self, folder, role):
        self.file = folder / os.urandom(4).hex()
        openssl("genpkey", "-algorithm", "ed25519", "-outform", "DER", "-out", self.file)
        prefix = (ord(role) - ord("A")) << 3
        public = openssl("pkey", "-inform", "DER", "-in", self.file, "-pubout", "-outform", "DER")[-32:]
        self.public = self.spelt(bytes([prefix]) + public)
        self.seed = self.spelt(bytes([18 << 3 | prefix >> 5, (prefix & 31) << 3]) + self.file.read_bytes()[-32:])

    @staticmethod
    def spelt(raw):
        return base64.b32encode(raw + binascii.crc_hqx(raw, 0).to_bytes(2, "little")).decode().rstrip("=")

    def vouch_for(self, subject, kind, **claims):
        def encoded(raw):
            return base64.urlsafe_b64encode(raw).decode().rstrip("=")
        body = {"iat": int(time.time()), "iss": self.public, "sub": subject.public, "name": kind,
                "nats": {"type": kind, "version": 2, **claims}}
        text = ".".join(encoded(json.dumps(part).encode()) for part in ({"typ": "JWT", "alg": "ed25519-nkey"}, body))
        (unsigned := self.file.with_suffix(".txt")).write_text(text)
        return text + "." + encoded(openssl("pkeyutl", "-sign", "-rawin", "-keyform", "DER", "-inkey", self.file,
                                            "-in", unsigned))


class Logins(ClusterTest):
    attempts = 0

    def arguments(self, flags):
        self.attempts += 1
        name = f"z{self.attempts}"
        return ["caravan", "--zone", name, "--data", self.folder / name, "--threads", 1, *flags]

    def url(self, start="nats://127.0.0.1"):
        return f"{start}:{self.broker.port}"

    def accepted(self, *flags):
        with Server(*self.arguments(flags)) as server:
            wait_for(lambda: server.metrics().get("zone_broker_up"), "the zone to enrol")
            self.assertNotIn(SECRET, server.log() + server.get("/metrics"))

    def refused(self, why, *flags, status=1, **variables):
        result = self.hearsay("serve", *ANY_PORT, *self.arguments(flags), status=status, **variables)
        self.assertIn(why, result.stderr)
        self.assertNotIn(SECRET, result.stdout + result.stderr)

    def test_a_user_and_password(self):
        needed = json.dumps(["hearsay.main.>", "$JS.>", "$KV.hearsay_main_registry.>", "_INBOX.>"])  # As documented.
        self.start_broker(f'authorization {{users: [{{user: ann, password: "{SECRET}", '
                          f'permissions: {{publish: {needed}, subscribe: {needed}}}}}]}}')
        self.accepted("--nats", self.url(), "--nats-user", "ann", "--nats-password", SECRET)
        self.accepted("--nats", self.url(f"nats://ann:{SECRET}@127.0.0.1"))
        self.refused("refuses the login", "--nats", self.url(f"nats://bob:{SECRET}@127.0.0.1"))
        self.refused("refuses the login", HEARSAY_NATS=self.url(), HEARSAY_NATS_USER="bob",
                     HEARSAY_NATS_PASSWORD=SECRET)
        self.refused("refuses the login", "--nats", self.url())

    def test_a_token(self):
        self.start_broker(f'authorization {{token: "{SECRET}"}}')
        self.accepted("--nats", self.url(), "--nats-token", SECRET)
        self.accepted("--nats", self.url(f"nats://{SECRET}@127.0.0.1"))
        self.refused("refuses the login", "--nats", self.url(), "--nats-token", SECRET + "x")

    def test_a_creds_file(self):
        operator, system, account, user = (NKey(self.folder, role) for role in "OAAU")
        unlimited = dict.fromkeys(["subs", "data", "payload"], -1)
        limits = unlimited | dict.fromkeys(["conn", "mem_storage", "disk_storage", "streams", "consumer"], -1)
        self.start_broker(f"""
            operator: {operator.vouch_for(operator, "operator")}
            system_account: {system.public}
            resolver: MEMORY
            resolver_preload: {{
              {system.public}: {operator.vouch_for(system, "account")}
              {account.public}: {operator.vouch_for(account, "account", limits=limits)}
            }}""")
        creds = (f"-----BEGIN NATS USER JWT-----\n{account.vouch_for(user, 'user', **unlimited)}\n"
                 "------END NATS USER JWT------\n\n"
                 f"-----BEGIN USER NKEY SEED-----\n{user.seed}\n------END USER NKEY SEED------\n")
        for name, text in [("unix.creds", creds), ("windows.creds", "\ufeff" + creds.replace("\n", "\r\n"))]:
            self.accepted("--nats", self.url(), "--nats-creds", self.folder / self.write(name, text))
        self.refused("cannot be read", "--nats", self.url(), "--nats-creds", "missing.creds")
        self.refused("--nats-creds", "--nats", self.url(), "--nats-creds", self.write("junk.creds", SECRET))

    def test_tls_with_a_private_authority_and_a_client_certificate(self):
        authority, stranger = self.certificate("ca")[0], self.certificate("stranger")[0]
        server = self.certificate("server", "-addext", "subjectAltName=DNS:localhost", issuer="ca")
        client = self.certificate("client", issuer="ca")
        self.start_broker(f'tls {{cert_file: "{server[0]}", key_file: "{server[1]}", ca_file: "{authority}", '
                          'verify: true, timeout: 30}')
        url, identity = self.url("tls://localhost"), ["--nats-cert", client[0], "--nats-key", client[1]]
        self.accepted("--nats", url, "--nats-ca", authority, *identity)
        self.refused("TLS failed", "--nats", url, "--nats-ca", stranger, *identity)
        self.refused("TLS failed", "--nats", url, *identity)
        self.refused("TLS failed", "--nats", self.url("tls://127.0.0.1"), "--nats-ca", authority, *identity)
        # Whether it gives up or tries again depends on when the broker's alert comes.
        command = [HEARSAY, "serve", *ANY_PORT, *map(str, self.arguments(["--nats", url, "--nats-ca", authority]))]
        with subprocess.Popen(command, env=environment(), stderr=subprocess.PIPE, text=True) as anonymous:
            complaint = anonymous.stderr.readline()
            anonymous.kill()
        self.assertIn("--nats-cert", complaint)
        self.refused("not a file of PEM", "--nats", url, "--nats-ca", self.write("junk.pem", SECRET))

    def test_a_private_authority_replaces_the_systems(self):
        authority, stranger = self.certificate("ca")[0], self.certificate("stranger")[0]
        server = self.certificate("server", "-addext", "subjectAltName=DNS:localhost", issuer="ca")
        self.start_broker(f'tls {{cert_file: "{server[0]}", key_file: "{server[1]}", timeout: 30}}')
        digest = openssl("x509", "-in", authority, "-noout", "-subject_hash", text=True).strip()
        self.write(f"system/{digest}.0", authority.read_text())
        for system in ({"SSL_CERT_FILE": str(authority)}, {"SSL_CERT_DIR": str(self.folder / "system")}):
            with self.subTest(system), mock.patch.dict(os.environ, system):
                self.accepted("--nats", self.url("tls://localhost"))
                with self.assertRaisesRegex(RuntimeError, "TLS failed"):
                    self.accepted("--nats", self.url("tls://localhost"), "--nats-ca", stranger)

    def test_tls_is_not_given_up_for_a_broker_that_has_none(self):
        self.start_broker()
        self.refused("offers none", "--nats", self.url("tls://127.0.0.1"))

    def test_flags_that_do_not_go_together_are_refused(self):
        self.start_broker()
        self.assertIn("--zone", self.hearsay("serve", "--nats", self.url(), status=2).stderr)
        self.assertIn("--data", self.hearsay("serve", "--zone", "a", "--nats", self.url(), status=2).stderr)
        self.assertIn("letters, digits", self.hearsay("serve", "--zone", "a.b", status=2).stderr)
        self.refused("needs --nats-user", "--nats", self.url(), "--nats-password", SECRET, status=2)
        self.refused("go together", "--nats", self.url(), "--nats-cert", "a.pem", status=2)
