"""deploy/compose, as Compose reads it. No container is started."""

import json
import shutil
from pathlib import Path

from outside_programs import DEPLOY, cluster_program, run, unknown_settings
from program import ProgramTest


class Compose(ProgramTest):
    def config(self, file=DEPLOY / "compose/compose.yaml", profiles="bots", **variables):
        return json.loads(run(cluster_program("docker-compose"), "-f", file, "config", "--format", "json",
                              env={"COMPOSE_PROFILES": profiles, **variables}))

    def test_bots_join_the_saved_world_only_when_asked_for(self):
        self.assertEqual(set(self.config()["services"]) - set(self.config(profiles="")["services"]), {"bots"})

    def test_the_shard_and_its_bots_are_given_the_same_audience(self):
        services = self.config(AUDIENCE="eu")["services"]
        self.assertEqual([services[name]["environment"]["HEARSAY_AUDIENCE"] for name in ("shard", "bots")], ["eu"] * 2)

    def test_a_misspelt_key_would_be_refused(self):
        text = (DEPLOY / "compose/compose.yaml").read_text().replace("stop_grace_period", "stop_grace")
        with self.assertRaisesRegex(AssertionError, "stop_grace"):
            self.config(self.folder / self.write("compose.yaml", text))

    def test_every_service_is_locked_down_and_mounts_files_that_exist(self):
        for name, service in self.config()["services"].items():
            self.assertEqual((service["read_only"], service["cap_drop"]), (True, ["ALL"]), name)
            self.assertLessEqual({port["host_ip"] for port in service.get("ports", [])}, {"127.0.0.1"}, name)
            for volume in service.get("volumes", []):
                self.assertTrue(volume["type"] != "bind" or Path(volume["source"]).exists(), volume)

    def test_the_program_has_every_setting_that_is_given_to_it(self):
        services = self.config()["services"]
        for name in ("shard", "bots"):
            self.assertEqual(unknown_settings(services[name].get("command") or ["serve"],
                                              services[name]["environment"]), [])

    def test_the_default_world_loads_under_the_name_of_its_mount(self):
        mount = next(volume for volume in self.config()["services"]["shard"]["volumes"] if volume["type"] == "bind")
        self.hearsay("check", shutil.copytree(mount["source"], self.folder / Path(mount["target"]).name))

    def test_the_script_makes_each_secret_once_in_a_private_folder(self):
        script, secrets = shutil.copy(DEPLOY / "compose/make_secrets.sh", self.folder), self.folder / "secrets"
        run(script)
        made = {file.name: file.read_bytes() for file in secrets.iterdir()}
        self.assertEqual(set(made), {Path(secret["file"]).name for secret in self.config()["secrets"].values()})
        self.assertEqual(secrets.stat().st_mode & 0o077, 0)
        run(script)
        self.assertEqual({file.name: file.read_bytes() for file in secrets.iterdir()}, made)
