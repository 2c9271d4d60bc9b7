"""deploy/kubernetes, as a real API server judges it under the restricted pod policy. No pod is run."""

import functools
import secrets
import subprocess
import tempfile
import unittest
from pathlib import Path

import yaml

from outside_programs import DEPLOY, Daemon, cluster_program, run, unknown_settings
from program import ROOT
from served import reserved_port

OVERLAYS = sorted((DEPLOY / "kubernetes/overlays").iterdir())


@functools.cache
def rendered(overlay):
    return run(cluster_program("kubectl"), "--kubeconfig=/dev/null", "kustomize", overlay)


def objects(overlay, *kinds):
    return [it for it in yaml.safe_load_all(rendered(overlay)) if it["kind"] in kinds]


def pods(overlay):
    return [it["spec"]["template"] for it in objects(overlay, "StatefulSet", "Job")]


def containers(pod):
    return pod["spec"].get("initContainers", []) + pod["spec"]["containers"]


def selected(overlay, labels):
    return [pod for pod in pods(overlay) if labels.items() <= pod["metadata"]["labels"].items()]


class ApiServer(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        port, token = cls.enterClassContext(reserved_port()), secrets.token_hex(16)
        (folder / "tokens.csv").write_text(f"{token},admin,1,system:masters\n")
        run("openssl", "genrsa", "-out", folder / "accounts.key", 2048)
        store, peers = (f"http://127.0.0.1:{cls.enterClassContext(reserved_port())}" for _ in range(2))
        cls.enterClassContext(Daemon(
            cluster_program("etcd"), "--data-dir=etcd", f"--listen-client-urls={store}",
            f"--advertise-client-urls={store}", f"--listen-peer-urls={peers}", f"--initial-cluster=default={peers}",
            f"--initial-advertise-peer-urls={peers}", cwd=folder))
        server = cls.enterClassContext(Daemon(
            cluster_program("kube-apiserver"), f"--etcd-servers={store}", "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none", f"--secure-port={port}",
            "--cert-dir=certificates", "--token-auth-file=tokens.csv", "--authorization-mode=RBAC",
            "--service-account-issuer=test", "--service-account-key-file=accounts.key",
            "--service-account-signing-key-file=accounts.key", "--service-cluster-ip-range=10.0.0.0/24", cwd=folder))
        cls.kubectl = [cluster_program("kubectl"), "--kubeconfig=/dev/null", f"--server=https://127.0.0.1:{port}",
                       f"--certificate-authority={folder}/certificates/apiserver.crt", f"--token={token}",
                       f"--cache-dir={folder}/cache"]
        server.wait_until(lambda: "Serving securely" in server.log(), "the API server to listen")
        server.wait_until(lambda: subprocess.run([*cls.kubectl, "get", "--raw=/readyz"], capture_output=True)
                          .returncode == 0, "the API server to be ready")
        run(*cls.kubectl, "apply", "-f", DEPLOY / "kubernetes/namespace.yaml")

    def dry_run(self, manifests):
        return run(*self.kubectl, "apply", "--dry-run=server", "--warnings-as-errors", "-f", "-", input=manifests)

    def test_it_accepts_every_overlay(self):
        for overlay in OVERLAYS:
            self.assertIn("statefulset", self.dry_run(rendered(overlay)))

    def test_it_accepts_the_pod_for_a_restore(self):
        run(*self.kubectl, "-n", "hearsay", "create", "serviceaccount", "default")  # A cluster's controller would.
        self.dry_run((DEPLOY / "kubernetes/restore-pod.yaml").read_text())

    def test_it_would_refuse_a_privilege_or_a_misspelt_field(self):
        for right, wrong, complaint in [("Escalation: false", "Escalation: true", 'PodSecurity "restricted'),
                                        ("periodSeconds", "period", "unknown field")]:
            with self.assertRaisesRegex(AssertionError, complaint):
                self.dry_run(rendered(OVERLAYS[0]).replace(right, wrong))


class References(unittest.TestCase):
    """What the API server lets pass, though nothing would work."""

    def test_each_service_leads_to_its_own_pod_and_its_ports_with_all_overlays_in_one_namespace(self):
        for overlay in OVERLAYS:
            for service in objects(overlay, "Service"):
                [pod] = (it for other in OVERLAYS for it in selected(other, service["spec"]["selector"]))
                self.assertIn(pod, pods(overlay))
                ports = {port["name"] for container in containers(pod) for port in container.get("ports", [])}
                self.assertLessEqual({port["targetPort"] for port in service["spec"]["ports"]}, ports)

    def test_selectors_are_as_released_since_an_upgrade_cannot_change_them(self):
        name, instance = "app.kubernetes.io/name", "app.kubernetes.io/instance"
        released = {"hearsay": {name: "hearsay"}, "nats": {name: "nats"}}
        released |= {f"hearsay-{it}": {name: "hearsay", instance: it} for it in "load-test market pass harbour".split()}
        self.assertEqual({it["metadata"]["name"]: it["spec"]["selector"]["matchLabels"]
                          for overlay in OVERLAYS for it in objects(overlay, "StatefulSet")}, released)

    def test_each_probe_asks_a_port_of_its_container(self):
        for container in (it for overlay in OVERLAYS for pod in pods(overlay) for it in containers(pod)):
            for probe in (value for key, value in container.items() if key.endswith("Probe")):
                port = (probe.get("httpGet") or probe["tcpSocket"])["port"]
                self.assertIn(port, [it["name"] for it in container["ports"]])

    def test_each_server_is_under_a_network_policy(self):
        for overlay in OVERLAYS:
            guarded = [pod for policy in objects(overlay, "NetworkPolicy")
                       for pod in selected(overlay, policy["spec"]["podSelector"]["matchLabels"])]
            for server in objects(overlay, "StatefulSet"):
                self.assertIn(server["spec"]["template"], guarded, server["metadata"]["name"])

    def test_the_bots_call_the_service_of_their_own_shard(self):
        overlay = DEPLOY / "kubernetes/overlays/load-test"
        [service], [job] = objects(overlay, "Service"), objects(overlay, "Job")
        for port in service["spec"]["ports"]:
            self.assertIn(f"{service['metadata']['name']}:{port['port']}", str(job))

    def test_the_program_has_every_setting_that_is_given_to_it(self):
        for overlay in OVERLAYS:
            maps = {it["metadata"]["name"]: it["data"] for it in objects(overlay, "ConfigMap")}
            ours = [it for pod in pods(overlay) for it in pod["spec"]["containers"] if "/hearsay:" in it["image"]]
            self.assertTrue(ours)
            for container in ours:
                variables = [it["name"] for it in container["env"]]
                variables += [name for it in container.get("envFrom", []) for name in maps[it["configMapRef"]["name"]]]
                self.assertEqual(unknown_settings(container.get("args", ["serve"]), variables), [], overlay.name)

    def test_no_secret_is_committed_and_the_manual_makes_each_that_is_needed(self):
        manual = (ROOT / "docs/containers.md").read_text()
        for overlay in OVERLAYS:
            self.assertEqual(objects(overlay, "Secret"), [])
            for pod in pods(overlay):
                needed = [it["secret"]["secretName"] for it in pod["spec"].get("volumes", []) if "secret" in it]
                needed += [it["valueFrom"]["secretKeyRef"]["name"] for container in containers(pod)
                           for it in container.get("env", []) if "secretKeyRef" in it.get("valueFrom", {})]
                for name in needed:
                    self.assertRegex(manual, rf"create secret \w+ {name} ")
