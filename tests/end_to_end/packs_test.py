"""Packs that can be printed on both sides and handed over."""

from support import Case, pages_of, tool

GAME = """
[sides.red]
[sides.blue]
[players.left_wing]
side = "red"
text = "You are the general."
[tables.morale]
roll = "d6"
rows = [["1-3", "Run"], ["4-6", "Stand"]]
[maps.m]
width = 72
height = 48
print = ["page", "setup"]
features = [{ type = "woods", at = [20, 20] }, { type = "hill", at = [50, 30], audience = ["red"] }]
[scenarios.s]
map = "m"
situation = "Dawn breaks."
briefing = [{ title = "Orders", text = "Zzyzx", audience = "red" }]
"""
COMPONENTS = """
[tracks.turn]
per = "game"
to = 6
[tools.stick]
type = "ruler"
length = 6
[counters.markers]
pieces = [{ title = "Pinned", count = 3, back = "Broken" }]
"""


class Packs(Case):
    def pack(self, text, audience):
        self.pdf = self.build(self.write("kit.toml", text)) / audience / "pack.pdf"
        return pages_of(self.pdf)

    def test_no_sheet_mixes_audiences(self):
        for text in [GAME, GAME + COMPONENTS]:
            for audience in ["red", "blue", "left_wing", "umpire"]:
                pages = self.pack(text, audience)
                self.assertIn("Sealed orders", pages[0])
                for front, back in zip(pages[::2], pages[1::2]):
                    self.assertFalse("eyes only" in front + back and "All players" in front + back, audience)

    def test_a_player_has_only_their_own_version(self):
        pages = [page for page in self.pack(GAME, "left_wing") if page]
        self.assertLessEqual(len(pages), 4)
        for words in ["Dawn breaks.", "Zzyzx", "You are the general.", "Stand"]:
            self.assertEqual("".join(pages).count(words), 1, words)
        self.assertNotIn("Set-up plan", "".join(pages))
        self.assertIn("Set-up plan", "".join(self.pack(GAME, "umpire")))

    def test_components_share_a_sheet_with_only_their_own_backs(self):
        front, back = self.pack(COMPONENTS, "public")
        for words in ["Pinned", "Stick", "TURN"]:
            self.assertIn(words, front)
        self.assertIn("Broken", back)
        self.assertIn(b"DuplexFlipLongEdge", self.pdf.read_bytes())
        places = [line.split('"')[3] for line in tool("pdftotext", "-bbox", self.pdf, "-").splitlines()
                  if ">Pinned<" in line or ">Broken<" in line]
        self.assertEqual(len(places), 6)
        self.assertLess(max(map(float, places)) - min(map(float, places)), 1)

    def test_a_kit_may_choose(self):
        choice = '[kit.packs]\nplayers = ["reference"]\nred = ["map-m-setup", "handout"]\n'
        self.assertEqual(len(self.pack(choice + GAME, "blue")), 1)
        cover, plan, handout, *rest = self.pack(choice + GAME, "left_wing")
        self.assertIn("Set-up plan", plan)
        self.assertIn("Zzyzx", handout)
        self.assertEqual(rest, [])

    def test_a_choice_must_name_an_aid(self):
        kit = self.write("kit.toml", '[kit.packs]\nplayers = ["handuot"]\n' + GAME)
        self.assertIn("did you mean 'handout'", self.muster("build", kit, status=1).stderr)
