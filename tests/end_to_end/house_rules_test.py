from support import Case, text_of

KIT = """
[sides.red]

[constants]
need = 4

[tables.fate]
audience = "red"
roll = "d6"
rows = [["1-3", "Miss"], ["4-6", "Hit"]]

[[examples]]
title = "Two shots"
of = "count(2, d6 >= need)"
dice = [4, 6]
equals = 2

[[rules]]
id = "firing"
title = "Firing"
text = "Hit on {{ need }}."

[[rules]]
title = "Moving"
text = "Walk."
"""


class HouseRules(Case):
    def setUp(self):
        super().setUp()
        self.kit = self.write("game/kit.toml", KIT).parent

    def test_a_setting_changes_the_odds_and_the_prose(self):
        self.assertEqual(self.odds(self.kit, "d6 >= need", "--set", "need=6"), {False: "5/6", True: "1/6"})
        self.assertIn("Hit on 6", text_of(self.build(self.kit, "--set", "need=6") / "public/rulebook.pdf"))

    def test_a_changed_example_is_only_a_note(self):
        [finding] = self.findings(self.kit, "--set", "need=5")
        self.assertEqual((finding["severity"], finding["code"]), ("note", "example-failed"))

    def test_an_unknown_setting_is_an_error(self):
        [finding] = self.findings(self.kit, "--set", "ned=5")
        self.assertEqual(finding["code"], "unknown-name")
        self.assertIn("need", finding["hint"])

    def test_a_replacement_keeps_its_place_and_its_audience(self):
        self.write("fate.csv", "Roll,Result\n1-5,Graze\n6,Hit\n")
        house = self.write("house.toml", '[[rules]]\nid = "firing"\ntitle = "Shooting"\ntext = "Hit on {{ need }}."\n'
                                         '[tables.fate]\nroll = "d6"\nfile = "fate.csv"\n')
        output = self.build(self.kit, "--with", house)
        self.assertRegex(text_of(output / "public/rulebook.pdf").lower(), "shooting.*moving")
        self.assertNotIn("Graze", text_of(output / "public/pack.pdf"))
        self.assertIn("Graze", text_of(output / "red/pack.pdf"))

    def test_the_last_overlay_wins(self):
        first, second = (self.write(f"{need}.toml", f"[constants]\nneed = {need}") for need in (2, 3))
        self.assertEqual(self.odds(self.kit, "need", "--with", first, "--with", second), {3: "1"})

    def test_an_item_in_two_files_names_both(self):
        self.write("game/more.toml", "[constants]\nneed = 5")
        [finding] = self.findings(self.kit)
        self.assertEqual((finding["code"], finding["line"]), ("duplicate", 2))
        self.assertIn("more.toml", finding["file"])
        self.assertIn("kit.toml:5", finding["message"])

    def test_a_newer_format_is_refused(self):
        [finding] = self.findings(self.write("new.toml", "format = 2\nnovelty = true"))
        self.assertIn("format 2", finding["message"])
