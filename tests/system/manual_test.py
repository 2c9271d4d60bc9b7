"""The README and docs/ point only at things that exist, and leave out no page, module, flag or key."""

import json
import re

from program import ROOT, ProgramTest

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SOURCE_FOLDERS = (".ci", "client-sdk", "cmake", "deploy", "docs", "proto", "schema", "scripts", "server", "tests")


def prose(page):
    return re.sub(r"^ *```.*?^ *```$", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def links(page):
    """Each link within the repository, as (as written, file, anchor)."""
    for written in re.findall(r"\]\(([^)\s]+)\)", prose(page)):
        if "://" not in written:
            path, _, anchor = written.partition("#")
            yield written, (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.+)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def words_in_code():
    """Every word that the manual writes in backticks or in a listing."""
    spans = (span for page in PAGES for _, span in re.findall(r"(```|`)(.+?)\1", page.read_text(), re.DOTALL))
    return {word for span in spans for word in re.findall(r"[\w-]+", span)}


class WhatItPointsAt(ProgramTest):
    def test_every_link_leads_to_a_file_and_a_heading(self):
        found = [(page.name, *link) for page in PAGES for link in links(page)]
        self.assertTrue(any(anchor for *_, anchor in found))
        self.assertEqual([(name, written) for name, written, file, anchor in found
                          if not file.exists() or (anchor and anchor not in anchors(file))], [])

    def test_every_source_path_exists(self):
        path = re.compile(rf"(?<![\w/.-])(?:{'|'.join(map(re.escape, SOURCE_FOLDERS))})/[\w/.*-]*[\w*]")
        found = [(page.name, it) for page in PAGES for it in path.findall(page.read_text())]
        self.assertTrue(found)
        self.assertEqual([(name, it) for name, it in found
                          if not re.search("NAME|MODULE", it) and not any(ROOT.glob(it))], [])

    def test_each_explanation_quoted_from_the_village_is_what_why_prints(self):
        session = re.compile(r"^\$ hearsay (why \w+ --world village .*?)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
        quoted = [found for page in PAGES for found in session.findall(page.read_text())]
        self.assertTrue(quoted)
        for command, output in quoted:
            with self.subTest(command):
                printed = self.hearsay(*command.split()).stdout
                for passage in output.split("...\n"):
                    self.assertIn(passage, printed)


class WhatItCovers(ProgramTest):
    def test_the_readme_links_every_page(self):
        self.assertEqual(set(PAGES[1:]) - {file for _, file, _ in links(PAGES[0])}, set())

    def test_the_architecture_has_a_row_for_every_module(self):
        table = prose(ROOT / "docs/architecture.md").split("## Modules")[1].split("\n## ")[0]
        self.assertCountEqual(re.findall(r"^\| `(\w+)` \|", table, re.MULTILINE),
                              [it.parent.name for it in ROOT.glob("server/*/CMakeLists.txt")])

    def test_every_flag_is_named(self):
        commands = re.findall(r"^  (\w+) ", self.hearsay("--help").stdout, re.MULTILINE)
        helps = "".join(self.hearsay(command, "--help").stdout for command in commands)
        flags = set(re.findall(r"^  (--[\w-]+)", helps, re.MULTILINE))
        self.assertIn("--ticks", flags)
        self.assertEqual(flags - words_in_code(), set())

    def test_every_key_of_a_world_is_named(self):
        definitions = json.loads((ROOT / "schema/world.schema.json").read_text())["definitions"]
        keys = {key for definition in definitions.values() for key in definition.get("properties", {})}
        self.assertIn("half_life", keys)
        self.assertEqual(keys - words_in_code(), set())

    def test_every_whole_world_in_it_loads_without_a_warning(self):
        worlds = [(page.stem, block) for page in PAGES
                  for block in re.findall(r"^```yaml\n(format: .*?)^```$", page.read_text(), re.MULTILINE | re.DOTALL)]
        self.assertTrue(worlds)
        for name, world in worlds:
            with self.subTest(name):
                self.hearsay("check", "--strict", self.write(f"{name}.yaml", world))
