"""What a newcomer types without looking it up either works, or gets a message that says what to type."""

import json

from support import PROGRAM, SOURCE, Case, text_of, tool

LOSSES = """
[tables.combat]
roll = "d6"
order = ["1/0", "2/2", "1/1", "1/2", "0/1"]
rows = [[1, "1/0"], [2, "2/2"], [3, "1/1"], [4, "1/2"], ["5-6", "0/1"]]

[tables.cover]
rows = [["Wall", "1/2"], ["Hedge", "4/6"]]

[[examples]]
of = "combat(d6)"
dice = [2]
equals = "2/2"
"""


class Kits(Case):
    def hint(self, text, **files):
        for name, content in files.items():
            self.write(name + ".csv", content)
        [finding] = self.findings(self.write("game.toml", text))
        return finding["hint"]

    def test_losses_with_a_slash_are_not_fractions(self):
        kit = self.write("game.toml", LOSSES)
        self.assertEqual(list(self.odds(kit, "combat(d6)")), ["1/0", "2/2", "1/1", "1/2", "0/1"])
        self.assertEqual(self.odds(kit, 'cover("Wall") * cover("Hedge")'), {"1/3": "1"})
        printed = text_of(self.build(kit, "--strict") / "public/reference.pdf")
        for cell in ["2/2", "1/1", "0/1", "4/6"]:
            self.assertIn(cell, printed)

    def test_a_table_gives_an_axis_its_rows(self):
        kit = self.write("game.toml", LOSSES + '[odds.shelter]\nof = "chance(cover(c))"\nrows = "c in cover"')
        grid = json.loads(self.muster("odds", "--kit", kit, "--table", "shelter", "--json").stdout)
        self.assertEqual((grid["rows"]["values"], grid["cells"]), (["Wall", "Hedge"], [["1/2"], ["2/3"]]))

    def test_a_turn_record_may_have_dates_for_keys(self):
        kit = self.write("game.toml", '[tables.arrivals]\nrows = [["May 10", 3], ["16 Dec", 1]]')
        self.assertEqual(self.odds(kit, 'arrivals("May 10")'), {3: "1"})

    def test_an_example_leaves_out_a_rows_empty_cells(self):
        kit = '[tables.t]\nfields = ["notes", "cost"]\nrows = [[1, "", 2]]\n[[examples]]\nof = "t(d1).cost"\ndice = [1]'
        self.assertNotIn(", cost", text_of(self.build(self.write("game.toml", kit)) / "public/rulebook.pdf"))

    def test_a_column_of_sides_may_hold_their_titles(self):
        self.write("cards.csv", "Title,Side\nGuards,RED\nHussars,The Blues\n")
        kit = self.write("game.toml", '[sides.red]\n[sides.blue]\ntitle = "The Blues"\n[decks.d]\nfile = "cards.csv"')
        self.assertEqual(self.codes(kit), [])

    def test_a_deck_of_chits_shows_its_titles(self):
        kit = self.write("game.toml", '[decks.bag]\nsize = "20 mm"\ntemplate = "counter"\ncards = ["Militia"]')
        self.assertIn("Militia", text_of(self.build(kit, "--strict") / "public/deck-bag.pdf"))

    def test_a_link_may_lead_to_a_markdown_heading(self):
        self.write("rules.md", "# Combat\nSee [](#zones-of-control).\n\n\\page\n\n# Zones of control\nStop.\n")
        kit = self.write("game.toml", '[[rules]]\nfile = "rules.md"')
        self.assertRegex(text_of(self.build(kit) / "public/rulebook.pdf"), r"See Zones of control \(page\s2\)")

    def test_a_secret_heading_is_no_target_for_a_public_link(self):
        kit = '[[rules]]\ntext = "[](#mines)"\n[[rules]]\naudience = "umpire"\ntext = "# Mines"'
        self.assertEqual(self.codes(self.write("game.toml", kit)), ["unknown-name"])

    def test_hints(self):
        table = '[tables.t]\nfile = "t.csv"\n'
        self.assertIn("3:1", self.hint(table, t="Die,1:1,03:01:00\n1,A,B\n"))
        self.assertIn("first line", self.hint(table + 'fields = ["a", "b"]', t="1-3,1,2\n4-6,3,4\n"))
        self.assertIn('"d10 - 1"', self.hint(table + 'roll = "d10"', t="Roll,Result\n0-4,A\n5-9,B\n"))
        example = "[[examples]]\nof = '{}'\n"
        self.assertIn("suffix", self.hint('[constants]\nsave = "4+"\n' + example.format("d6 >= save")))
        self.assertIn('{ roll = "d3" }', self.hint(table + example.format("t(1) + 1"), t="Roll,Hits\n1,d3\n"))
        self.assertIn("unit", self.hint(table + example.format("t(3)"), t="Range,Need\n0-6 in,3\n"))
        self.assertIn("dice = [3, 4]", self.hint(example.format("2d6") + 'dice = "3, 4"'))


class CommandLine(Case):
    def test_help_is_a_command_too(self):
        self.assertEqual(self.muster("help", "roll").stdout, self.muster("roll", "--help").stdout)

    def test_the_shell_completes_an_options_choices(self):
        script = 'source "$0"; COMP_WORDS=(muster build --format ""); COMP_CWORD=3; _muster "$1"; echo "${COMPREPLY[*]}"'
        self.assertEqual(tool("bash", "-c", script, SOURCE / "packaging/muster.bash", PROGRAM), "pdf press png svg tts html vassal\n")

    def test_steps_without_quotes(self):
        self.assertIn("in quotes", self.muster("odds", "2d6", "+", "1", status=2).stderr)

    def test_thrown_dice_may_have_spaces(self):
        self.assertIn("Result: 8", self.muster("roll", "2d6", "--dice", "3, 5").stdout)

    def test_a_question_finds_the_kit_in_this_folder_and_dice_need_none(self):
        self.write("tables.toml", LOSSES)
        self.assertIn("Result: 1/2", self.muster("roll", 'cover("Wall")').stdout)
        self.write("kit.toml", "save = 4+")
        self.muster("odds", "2d6")
        self.assertIn("kit.toml:1", self.muster("odds", 'cover("Wall")', status=1).stderr)

    def test_a_question_is_warned_of_text_that_never_matches(self):
        self.assertIn('write "Hit"', self.muster("odds", 'pick(["Hit", "Miss"]) == "hit"').stderr)

    def test_a_kits_main_file_is_not_its_folder(self):
        self.muster("new", "game")
        self.assertIn("name its folder: game", self.muster("check", "game/kit.toml", status=1).stderr)

    def test_house_rules_are_found_from_the_current_folder(self):
        self.write("game/kit.toml", LOSSES)
        self.write("game/house/rain.toml", "")
        [finding] = self.findings("game", "--with", "house/rain.toml")
        self.assertEqual(finding["hint"], "it is in the kit's folder: write --with game/house/rain.toml")

    def test_the_summary_of_a_narrow_build(self):
        kit = self.write("game.toml", '[[rules]]\ntext = "All."\n[[rules]]\ntext = "Mine."\naudience = "umpire"')
        self.assertIn("2 files, 4 pages", self.muster("build", kit, "--only", "pack").stdout)
        self.assertIn("nothing of that kind", self.muster("build", kit, "--only", "map").stdout)
