"""What an author can say about the shape of a rulebook."""

from support import SOURCE, Case, tool


class Rulebook(Case):
    def rulebook(self, kit):
        return self.build(self.write("kit.toml", kit), "--only", "rulebook") / "public/rulebook.pdf"

    def test_a_rule_can_start_a_page(self):
        pdf = self.rulebook('[[rules]]\ntext = "First"\n[[rules]]\ntitle = "Later"\nnew_page = true\ntext = "Second"')
        first, second, _ = tool("pdftotext", pdf, "-").split("\f")
        self.assertIn("First", first)
        self.assertIn("Second", second)

    def test_a_picture_takes_the_share_of_the_column_that_its_title_gives(self):
        self.write("map.png", (SOURCE / "docs/pictures/tools.png").read_bytes())
        pdf = self.rulebook("[[rules]]\ntext = '''![](map.png)\n\n![](map.png \"25%\")'''")
        whole, quarter = (int(line.split()[12]) for line in tool("pdfimages", "-list", pdf).splitlines()[2:])
        self.assertAlmostEqual(quarter / whole, 4, delta=0.02, msg="pixels to the inch")
