"""Reads an example world as its designer wrote it, and joins the rules of several."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import yaml

EXAMPLES = Path(__file__).resolve().parents[2] / "server/examples"
SECTIONS = ("stats", "concepts", "actions", "considerations", "behaviors", "tasks", "kinds")
# The keys of these mappings are a designer's names. Other keys are the format's.
KEYED_BY_NAME = {*SECTIONS, "drift", "criteria", "synthesis", "replace", "attention", "avoids"}

Yaml = dict[str, Any]


@dataclass
class Example:
    name: str
    world: Yaml  # The root file, with the map's objects added to its `spawn`.
    rules: Yaml
    rows: list[str]  # One letter for each square metre.

    def is_agent(self, kind: str) -> bool:
        keys = self.rules["kinds"][kind]
        has_mind = bool(keys.keys() & {"sight", "rays", "behavior", "secondary"})
        return has_mind or ("extends" in keys and self.is_agent(keys["extends"]))

    def names(self) -> set[tuple[str, str]]:
        """Each name that it defines, with the sort within which names must differ."""
        sorts = {"behaviors": "actions", "tasks": "actions"}
        names = {(sorts.get(section, section), name) for section in self.rules for name in self.rules[section]}
        for kind in self.rules["kinds"].values():
            names |= {("kinds", name) for name in [*kind.get("tags", []), *kind.get("criteria", {})]}
        return names


def read_tiled(path: Path, low_layers: list[str]) -> tuple[list[str], list[Yaml]]:
    """The rows and the spawns of a map with CSV layers and point objects."""
    root = ElementTree.parse(path).getroot()
    width, height, pixels = (int(root.attrib[key]) for key in ("width", "height", "tilewidth"))
    tiles = ["."] * (width * height)
    for layer in root.iter("layer"):
        name = layer.attrib["name"]
        letter = "#" if "collision" in name.lower() else "~" if name in low_layers else None
        for index, tile in enumerate(layer.findtext("data", "").split(",")):
            if letter and int(tile) and tiles[index] != "#":
                tiles[index] = letter
    spawns = []
    for keys in (element.attrib for element in root.iter("object")):
        spawn = {"kind": keys["type"], "at": [float(keys["x"]) / pixels, float(keys["y"]) / pixels]}
        spawn |= {"facing": float(keys["rotation"])} if "rotation" in keys else {}
        spawns.append(spawn | ({"name": keys["name"]} if "name" in keys else {}))
    return ["".join(tiles[y * width:(y + 1) * width]) for y in range(height)], spawns


def read_example(name: str) -> Example:
    folder = EXAMPLES / name
    world = yaml.load((folder / f"{name}.yaml").read_text(), yaml.CSafeLoader)
    rules: Yaml = {}
    for file in world["include"]:
        for section, definitions in yaml.load((folder / file).read_text(), yaml.CSafeLoader).items():
            rules[section] = rules.get(section, {}) | definitions
    if "file" in world["map"]:
        rows, objects = read_tiled(folder / world["map"]["file"], world["map"]["solid"]["low_layers"])
        world["spawn"] += objects
    else:
        metres = world["map"].get("tile_size", 1)
        rows = ["".join(tile * metres for tile in row) for row in world["map"]["rows"].split() for _ in range(metres)]
    return Example(name, world, rules, rows)


def substitute(node: Any, pattern: str, replacement: str, path: tuple[str, ...] = ()) -> Any:
    """Replaces a pattern in every name and expression."""
    if isinstance(node, str):
        return re.sub(pattern, replacement, node)
    if isinstance(node, list):
        return [substitute(item, pattern, replacement, path) for item in node]
    if not isinstance(node, dict) or path[-1:] == ("client",):
        return node
    has_names = bool(KEYED_BY_NAME & set(path[-1:])) or path[-2:-1] == ("behaviors",)
    return {re.sub(pattern, replacement, key) if has_names else key:
            substitute(value, pattern, replacement, (*path, key)) for key, value in node.items()}


def rename_clashes(examples: list[Example]) -> None:
    """A name that two examples define gets its example's name in front, as in `camp_rogue`."""
    uses = Counter(name for example in examples for name in example.names())
    for example in examples:
        if clashes := sorted({name for sort, name in example.names() if uses[sort, name] > 1}):
            pattern, replacement = rf"\b({'|'.join(clashes)})\b", rf"{example.name}_\1"
            example.rules = substitute(example.rules, pattern, replacement)
            example.world = substitute(example.world, pattern, replacement)
