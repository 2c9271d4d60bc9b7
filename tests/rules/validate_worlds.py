"""Holds the JSON Schema to what an editor needs: silence on good worlds, and a complaint about a slip."""

import json
import unittest
from pathlib import Path

import jsonschema
import yaml

ROOT = Path(__file__).resolve().parents[2]
SCHEMA = json.loads((ROOT / "schema/world.schema.json").read_text())
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)


def complaints(text):
    return [f"{error.json_path}: {error.message}" for error in VALIDATOR.iter_errors(yaml.safe_load(text))]


class Schema(unittest.TestCase):
    def test_is_itself_valid(self):
        jsonschema.Draft7Validator.check_schema(SCHEMA)

    def test_accepts_every_scenario_and_example(self):
        worlds = [*ROOT.glob("tests/scenarios/**/*.yaml"), *ROOT.glob("server/examples/**/*.yaml")]
        self.assertGreater(len(worlds), 20)
        for world in worlds:
            with self.subTest(world=world.relative_to(ROOT)):
                self.assertEqual(complaints(world.read_text(encoding="utf-8")), [])

    def test_refuses_slips(self):
        for slip in [
            "kind: {}",
            "kinds: {wolf: {sight: {rnage: 3}}}",
            "kinds: {wolf: {speed: fast}}",
            "kinds: {wolf: {lifetime: 5m}}",
            "kinds: {big wolf: {}}",
            "behaviors: {hunt: {chase: {weight: 2}}}",
            "map: {size: [3, 3], file: a.tmx}",
            "expect: [{that: true}]",
        ]:
            with self.subTest(slip=slip):
                self.assertNotEqual(complaints(slip), [])


if __name__ == "__main__":
    unittest.main()
