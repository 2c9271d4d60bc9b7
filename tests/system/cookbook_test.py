"""Each recipe of docs/cookbook.md is cut from the example that it names, and has a scenario of its own there."""

import re
import unittest

import yaml
from program import ROOT

WORLDS = ROOT / "server/examples"


def example(name):
    """Its root file, with the definitions of the files that it includes."""
    whole = yaml.safe_load((WORLDS / name / f"{name}.yaml").read_text())
    for file in whole["include"]:
        for section, definitions in yaml.safe_load((WORLDS / name / file).read_text()).items():
            whole[section] = whole.get(section, {}) | definitions
    return whole


def is_cut_from(part, whole):
    """A mapping may leave keys out, and a list entries, but what is there is the same and in the same order."""
    if isinstance(part, dict):
        return isinstance(whole, dict) and all(key in whole and is_cut_from(part[key], whole[key]) for key in part)
    if isinstance(part, list):
        rest = iter(whole if isinstance(whole, list) else [])
        return all(any(is_cut_from(entry, candidate) for candidate in rest) for entry in part)
    return part == whole


class Cookbook(unittest.TestCase):
    def setUp(self):
        sections = (ROOT / "docs/cookbook.md").read_text().split("\n### ")[1:]
        self.recipes = {section.splitlines()[0]: section for section in sections}
        self.assertGreaterEqual(len(self.recipes), 21)

    def test_each_recipe_is_what_its_example_contains(self):
        for title, text in self.recipes.items():
            with self.subTest(title):
                [(name, block)] = re.findall(r"```yaml\n# From (\w+)\n(.*?)```", text, re.DOTALL)
                whole = example(name)
                for key, part in yaml.safe_load(block).items():
                    self.assertTrue(is_cut_from(part, whole[key]), f"{name} has other {key} than {part}")

    def test_each_recipe_has_a_scenario_of_its_own_on_its_examples_rules(self):
        linked = set()
        for title, text in self.recipes.items():
            with self.subTest(title):
                [path] = re.findall(r"\[Scenario\]\(\.\./server/examples/(.*?)\)", text)
                name = re.search(r"# From (\w+)", text)[1]
                scenario = yaml.safe_load((WORLDS / path).read_text())
                self.assertTrue(path.startswith(f"{name}/scenarios/") and scenario["expect"])
                self.assertIn(scenario["include"][0], ("../rules.yaml", f"../{name}.yaml"))
                linked.add(path)
        self.assertEqual(len(linked), len(self.recipes))

    def test_a_changed_value_a_missing_key_or_another_order_is_noticed(self):
        whole = {"bite": {"range": 2, "effects": ["a", "b", "c"]}}
        self.assertTrue(is_cut_from({"bite": {"effects": ["a", "c"]}}, whole))
        for part in ({"range": 3}, {"noise": 1}, {"effects": ["c", "a"]}, {"range": [2]}):
            self.assertFalse(is_cut_from({"bite": part}, whole), part)
