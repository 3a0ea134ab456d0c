"""The manual's examples run, and what it says of the program and the source is so."""

import re
import shlex

from support import SOURCE, Case

PAGES = [SOURCE / "README.md", SOURCE / "fonts/README.md", *sorted(SOURCE.glob("docs/*.md"))]
COMMANDS = ["studio", "new", "check", "build", "watch", "odds", "solve", "roll", "diff"]


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", (SOURCE / page).read_text(), re.S | re.M)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Examples(Case):
    def run_transcript(self, transcript):
        command, shown = transcript.split("\n", 1)
        self.assertEqual(self.muster(*shlex.split(command)[2:]).stdout, shown)

    def test_the_tutorial_from_top_to_bottom(self):
        kit = ""
        for language, block in blocks("docs/tutorial.md"):
            if language == "console":
                self.run_transcript(block)
                continue
            kit += block + "\n"
            self.muster("check", self.write("outpost/kit.toml", kit).parent, "--strict")
        output = self.build("outpost")
        for name in re.findall(r"(?:public|umpire)/[\w-]+\.pdf", (SOURCE / "docs/tutorial.md").read_text()):
            self.assertTrue((output / name).exists(), name)
        [finding] = self.findings(self.write("outpost/kit.toml", kit.replace('"5-6"', '"6"')).parent)
        self.assertIn("a roll of 5", finding["message"])

    def test_the_readmes_transcripts(self):
        (self.folder / "data").symlink_to(SOURCE / "data")
        for language, block in blocks("README.md"):
            if language == "console":
                self.run_transcript(block)

    def test_the_umpires_turn(self):
        (self.folder / "data").symlink_to(SOURCE / "data")
        transcripts = blocks("docs/umpiring.md")
        self.assertGreater(len(transcripts), 5)
        for _, block in transcripts:
            self.run_transcript(block)

    def test_each_example_of_the_format_is_a_sound_kit(self):
        for page in ["mechanics", "forces", "aids", "scenarios"]:
            for _, block in blocks(f"docs/{page}.md"):
                findings = self.findings(self.write("kit.toml", block))
                self.assertEqual([found for found in findings if found["code"] != "unused"], [], block)

    def test_the_theme_and_the_template(self):
        for _, block in blocks("docs/themes.md"):
            self.write("kit/" + block.split()[1], block)
        self.write("kit/kit.toml", '[decks.d]\ntemplate = "order"\ncards = [{ title = "Go", text = "Now.", cost = 2 }]')
        self.muster("check", "kit", "--strict", "--theme", "club")


class Statements(Case):
    def test_every_link_leads_somewhere(self):
        for page in PAGES:
            prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.S)
            for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", prose):
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), f"{page.name}: {path}")
                self.assertTrue(not anchor or anchor in anchors(target), f"{page.name}: {path}#{anchor}")

    def test_every_option_is_in_the_manual_and_the_man_page(self):
        helps = [self.muster(command, "--help").stdout for command in COMMANDS]
        for command, text in zip(COMMANDS, helps):
            self.assertRegex(text, rf"Examples:\n +muster {command}")
        options = set(re.findall(r"--[a-z-]+", "".join(helps)))
        reference = "".join((SOURCE / "docs" / page).read_text() for page in ["commands.md", "odds.md"])
        man_page = (SOURCE / "packaging/muster.1").read_text().replace("\\-", "-")
        self.assertEqual(set(re.findall(r"--[a-z][a-z-]+", reference)), options)
        self.assertEqual(set(re.findall(r"--[a-z][a-z-]+", man_page)), options)

    def test_includes_run_the_way_that_the_architecture_says(self):
        table = (SOURCE / "docs/architecture.md").read_text().split("## Modules")[1].split("##")[0]
        allowed = {}
        for module, uses in re.findall(r"^\| `(\w+)` \|.*\|(.*)\|$", table, re.M):
            allowed[module] = {module, "base"}.union(*(allowed[used] for used in re.findall(r"\w+", uses)))
        self.assertEqual(set(allowed), {folder.name for folder in (SOURCE / "gen").iterdir()})
        for module in allowed:
            for file in [*SOURCE.glob(f"gen/{module}/**/*.cpp"), *SOURCE.glob(f"gen/{module}/**/*.h")]:
                self.assertLessEqual(set(re.findall(r'#include "(\w+)/', file.read_text())), allowed[module], file)
