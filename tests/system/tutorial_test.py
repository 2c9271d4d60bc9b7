"""Follows docs/tutorial.md, and the README's story, from an empty folder.

A yaml block that starts with `# NAME.yaml` is saved under that name. In a console block each `$ ` line is run, and the
lines below it must come out in that order, with `...` for any text. A command must succeed unless it shows a failure.
"""

import re
import subprocess

from program import HEARSAY, ROOT, ProgramTest, environment


class Tutorial(ProgramTest):
    def run_step(self, command, shown):
        variables = environment()
        variables["PATH"] = f"{HEARSAY.parent}:{variables['PATH']}"
        result = subprocess.run(command, shell=True, cwd=self.folder, env=variables, text=True, timeout=300,
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        fails = any(line.startswith("FAIL") or " error: " in line for line in shown)
        self.assertEqual(result.returncode, 1 if fails else 0, f"{command}\n{result.stdout}")
        printed = iter(result.stdout.splitlines())
        for line in filter(None, (line.strip() for line in shown if line.strip() != "...")):
            pattern = ".*".join(map(re.escape, line.split("...")))
            self.assertTrue(any(re.fullmatch(pattern, each.strip()) for each in printed),
                            f"{command} did not print: {line}\n{result.stdout}")

    def follow(self, page):
        """Returns how many commands it ran."""
        text = (ROOT / page).read_text()
        steps = 0
        for language, block in re.findall(r"^```(yaml|console)\n(.*?)^```$", text, re.MULTILINE | re.DOTALL):
            if language == "yaml":
                self.write(re.match(r"# (\S+\.yaml)", block)[1], block)
                continue
            for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
                command, *shown = step.splitlines()
                self.run_step(command, shown)
                steps += 1
        return steps

    def test_its_files_and_commands_do_what_it_says(self):
        self.assertGreaterEqual(self.follow("docs/tutorial.md"), 5)

    def test_the_story_in_the_readme_is_real_output(self):
        self.assertEqual(self.follow("README.md"), 1)

    def test_the_explanations_in_the_page_on_why_are_real_output(self):
        self.assertEqual(self.follow("docs/why.md"), 2)
