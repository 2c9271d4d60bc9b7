"""deploy/monitoring, under Prometheus, against a shard's own metrics."""

import json
import re
import unittest
import urllib.parse

import yaml

from cluster import NATS_SERVER
from outside_programs import DEPLOY, Daemon, prometheus_program, run
from program import ROOT
from served import fetch, reserved_port, wait_for
from serving_test import ServedTest
from stock_client import StockClient

MONITORING = DEPLOY / "monitoring"
ALERTS = {rule["alert"]: rule["expr"]
          for group in yaml.safe_load((MONITORING / "alerts.yml").read_text())["groups"] for rule in group["rules"]}
DASHBOARD = (MONITORING / "grafana/dashboards/hearsay.json").read_text()
MANUAL = (ROOT / "docs/operations.md").read_text()

# Some series appear only once something has happened, so here something does: an action, a problem, a neighbour.
EVENTFUL = """\
format: 1
map: {size: [20, 20]}
stats: {gold: {}}
actions: {wave: {}}
behaviors:
  greet:
    greeting: {do: wave}
    brood: {do: idle, consider: [{input: me.gold / me.gold}]}
kinds:
  greeter: {stats: {gold: 0}, behavior: greet}
portals: [{area: [18, 18, 20, 20], zone: there, at: [1, 1]}]
spawn: [{kind: greeter, at: [5, 5]}]
"""


def metric_names(text):
    return set(re.findall(r"\bhearsay_[a-z_]+", text))


class Alerts(unittest.TestCase):
    def test_they_fire_when_they_should_and_not_otherwise(self):
        run(prometheus_program("promtool"), "check", "config", "--lint-fatal", MONITORING / "prometheus.yml")
        run(prometheus_program("promtool"), "test", "rules", MONITORING / "alerts_test.yml")

    def test_each_has_a_case_in_which_it_fires(self):
        tests = yaml.safe_load((MONITORING / "alerts_test.yml").read_text())["tests"]
        fired = {case["alertname"] for test in tests for case in test["alert_rule_test"] if case.get("exp_alerts")}
        self.assertEqual(fired, set(ALERTS))

    def test_each_has_its_section_in_the_operators_page(self):
        self.assertEqual(re.findall(r"^### (Hearsay\w+)$", MANUAL, re.MULTILINE), list(ALERTS))


class Queries(ServedTest):
    def setUp(self):
        super().setUp()
        port = self.enterContext(reserved_port())
        self.enterContext(Daemon(NATS_SERVER, "--jetstream", "--store_dir=broker", "--addr=127.0.0.1",
                                 f"--port={port}", cwd=self.folder))
        self.server, self.neighbour = (self.serve("--zone", zone, "--data", zone, "--nats", f"nats://127.0.0.1:{port}",
                                                  world=EVENTFUL) for zone in ("here", "there"))
        wait_for(lambda: self.server.metrics().get('zone_portal_open{zone="there"}'), "the zones to meet")
        with StockClient(self.server.listen, "player") as refused:
            refused.next("disconnect")

    def test_the_metrics_keep_to_prometheuss_conventions(self):
        run(prometheus_program("promtool"), "check", "metrics", input=self.server.get("/metrics"))

    def test_the_alerts_the_dashboard_and_the_page_name_only_metrics_that_exist(self):
        exposed = metric_names(self.server.get("/metrics"))
        for text in (" ".join(ALERTS.values()), DASHBOARD, MANUAL):
            self.assertTrue(metric_names(text))
            self.assertEqual(metric_names(text) - exposed, set())

    def start_prometheus(self):
        """With the deployed settings, but quicker. Returns a function that evaluates a query."""
        targets = json.dumps([self.server.http, self.neighbour.http])
        settings = (MONITORING / "prometheus.yml").read_text().replace('["shard:7780"]', targets)
        self.write("prometheus.yml", settings.replace("15s", "1s"))
        self.write("alerts.yml", (MONITORING / "alerts.yml").read_text())
        address = f"127.0.0.1:{self.enterContext(reserved_port())}"
        self.prometheus = self.enterContext(Daemon(
            prometheus_program("prometheus"), "--config.file=prometheus.yml", "--storage.tsdb.path=series",
            f"--web.listen-address={address}", cwd=self.folder))
        self.prometheus.wait_until(lambda: "Server is ready" in self.prometheus.log(), "Prometheus to start")

        def evaluate(query):
            query = query.replace("$instance", ".*").replace("$__rate_interval", "1m")
            return json.loads(fetch(address, f"/api/v1/query?query={urllib.parse.quote(query)}"))["data"]["result"]
        return evaluate

    def test_every_panel_has_numbers_under_labels_that_exist_and_a_zone_that_is_down_is_not_ready(self):
        evaluate = self.start_prometheus()
        targets = [target for panel in json.loads(DASHBOARD)["panels"] for target in panel.get("targets", [])]
        self.assertTrue(targets)
        for target in targets:
            query = target["expr"]
            drawn = self.prometheus.wait_until(lambda: [it for it in evaluate(query) if it["value"][1] != "NaN"], query)
            self.assertLessEqual(set(re.findall(r"{{(\w+)}}", target.get("legendFormat", ""))), set(drawn[0]["metric"]))
        for selector in re.findall(r"\w+{[^}]*}", " ".join(ALERTS.values())):
            self.assertTrue(evaluate(selector), f"an alert's {selector} selects nothing")

        # One that is down has no metrics, and must not drop out of the reckoning.
        [ready] = (it["targets"][0]["expr"] for it in json.loads(DASHBOARD)["panels"] if it["title"] == "Ready")
        self.prometheus.wait_until(lambda: len(evaluate("hearsay_ready == 1")) == 2, "both zones to be scraped")
        self.assertEqual(evaluate(ready)[0]["value"][1], "1")
        self.neighbour.stop()
        self.prometheus.wait_until(lambda: evaluate("up == 0 unless hearsay_ready"), "one zone to be missed")
        self.assertEqual(evaluate(ready)[0]["value"][1], "0")
