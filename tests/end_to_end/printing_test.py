"""Print shops, packs, sizes of paper and linked pictures, from the command line."""

import re
import struct
import subprocess
import zlib

from cid_font import cid_keyed_font
from support import SOURCE, Case, hashes, pages_of, text_of, tool

RULE = '[[rules]]\ntitle = "Moving"\ntext = "Six inches."\n'
DECK = '[decks.d]\nback = { title = "Reverse" }\ncards = [{ title = "Rain" }, { title = "Snow" }]\n'


def chapters(count):
    """A book of that many pages."""
    words = "Words and more. " * 20
    return "".join(f'[[rules]]\ntitle = "R{n}"\nnew_page = {str(n > 0).lower()}\ntext = "{words}"\n' for n in range(count))


def boxes_of(pdf, name):
    listing = tool("pdfinfo", "-box", "-l", "999", pdf)
    return [[float(number) for number in line.split()] for line in re.findall(name + r"Box:(.*)", listing)]


def turns_of(pdf):
    return [int(turn) for turn in re.findall(r"rot: +(\d+)", tool("pdfinfo", "-l", "999", pdf))]


def png(side, colour):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    rows = zlib.compress((b"\0" + bytes(colour) * side) * side)
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT" + rows) + chunk(b"IEND")


def samples(pdf, device):
    command = ["gs", "-q", "-dSAFER", "-dBATCH", "-dNOPAUSE", "-r60", "-sOutputFile=-", f"-sDEVICE={device}", pdf]
    return subprocess.run(command, capture_output=True, check=True).stdout


class Shops(Case):
    def test_drivethrucards_gets_each_back_first_in_pdfx_2003_within_its_ink(self):
        kit = self.write("kit.toml", DECK + '[decks.bare]\ncards = [{ title = "Fog", colour = "#200010" }]\n')
        folder = self.build(kit, "--shop", "DriveThruCards", "--strict") / "public/press"
        faces = [re.search("Reverse|Rain|Snow", page)[0] for page in pages_of(folder / "deck-d.pdf")]
        self.assertEqual(faces, ["Reverse", "Rain", "Reverse", "Snow"])
        self.assertEqual([bool(page) for page in pages_of(folder / "deck-bare.pdf")], [False, True])
        self.assertRegex(tool("pdfinfo", folder / "deck-d.pdf"), r"(?s)version: +1\.4.*PDF/X-1a:2003")
        tool("qpdf", "--check", folder / "deck-d.pdf")

        def most_ink():
            inks = samples(folder / "deck-bare.pdf", "pamcmyk32")
            inks = inks[inks.rindex(b"ENDHDR\n") + 7:]
            return round(max(map(sum, zip(*[iter(inks)] * 4))) / 2.55)

        self.assertIn(most_ink(), range(230, 241))
        self.build(kit, "--shop", "drivethrucards", "--ink-limit", "200")
        self.assertIn(most_ink(), range(190, 201))

    def test_books_are_padded_as_each_shop_asks(self):
        for shop, paper, written, printed in [("lulu", "letter", 4, 4), ("lulu", "6 x 9 in", 5, 8),
                                              ("onebookshelf", "letter", 3, 4), ("onebookshelf", "letter", 4, 8),
                                              ("onebookshelf", "6 x 9 in", 4, 6)]:
            with self.subTest(shop=shop, paper=paper, written=written):
                kit = self.write("kit.toml", chapters(written))
                pages = pages_of(self.build(kit, "--shop", shop, "--paper", paper) / "public/press/rulebook.pdf")
                self.assertEqual([bool(page) for page in pages], [True] * written + [False] * (printed - written))

    def test_a_book_keeps_all_its_text_half_an_inch_from_the_trim(self):
        output = self.build(SOURCE / "starter", "--shop", "lulu", "--paper", "6 x 9 in", "--only", "rulebook", "--strict")
        boxes = re.findall(r'<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)"',
                           tool("pdftotext", "-bbox", output / "public/press/rulebook.pdf", "-"))
        left, top, right, foot = ([float(box[n]) - 9 for box in boxes] for n in range(4))
        # Poppler's boxes are those of the font, which are a little higher than its letters.
        self.assertGreater(min(*left, 432 - max(right), min(top) + 3, 648 - max(foot) + 3), 35.9)

    def test_onebookshelf_has_no_bleed_at_the_spine(self):
        for language, first, second in [("en", 0, 9), ("he", 9, 0)]:
            kit = self.write("kit.toml", f'[kit]\nlanguage = "{language}"\n' + chapters(2))
            pdf = self.build(kit, "--shop", "onebookshelf", "--paper", "letter") / "public/press/rulebook.pdf"
            self.assertEqual(boxes_of(pdf, "Media"), [[0, 0, 621, 810]] * 4)
            self.assertEqual([box[0] for box in boxes_of(pdf, "Trim")], [first, second] * 2)

    def test_the_game_crafter_gets_pictures_with_bleed_and_no_sheets(self):
        kit = self.write("kit.toml", DECK + '[counters.c]\nsize = "1 in"\npieces = [{ title = "Gun" }]\n')
        folder = self.build(kit, "--shop", "the-game-crafter") / "public/png"
        sizes = {path.name: struct.unpack(">II", path.read_bytes()[16:24]) for path in folder.iterdir()}
        self.assertEqual(sizes, {f"deck-d-card-{name}.png": (825, 1125) for name in [1, 2, "back"]}
                         | {f"counters-c-counter-{name}.png": (375, 375) for name in [1, "back"]})

    def test_check_finds_what_a_format_or_a_shop_would_and_it_can_be_accepted(self):
        self.write("dot.png", png(8, [90, 20, 20]))
        kit = self.write("kit.toml", RULE.replace("Six inches.", "![](dot.png)"))
        self.assertEqual(self.codes(kit), [])
        for option in [["--format", "press"], ["--shop", "lulu"]]:
            self.assertEqual(self.codes(kit, *option), ["low-resolution"])
            self.muster("check", kit, "--strict", *option, status=1)
        self.write("kit.toml", kit.read_text() + 'accept = { low-resolution = "it is meant to be coarse" }\n')
        for option in [[], ["--shop", "lulu"]]:
            self.muster("check", kit, "--strict", *option)
        self.assertEqual(sorted(hashes(self.folder)), ["dot.png", "kit.toml"])

    def test_a_kit_may_change_a_shop_or_bring_its_own(self):
        kit = self.write("kit/kit.toml", RULE + DECK).parent
        self.write("kit/layouts/shops/lulu.toml", 'extends = "lulu"\npage_multiple = 2\n')
        self.write("kit/layouts/shops/corner.toml", 'card_margin = "12 mm"\n')
        pdf = self.build(kit, "--shop", "lulu") / "public/press/rulebook.pdf"
        self.assertEqual(len(pages_of(pdf)), 2)
        self.assertIn("PDF/X-1a:2003", tool("pdfinfo", pdf))
        self.assertEqual(set(self.codes(kit, "--shop", "corner")), {"unsafe-zone"})
        self.write("kit/layouts/shops/corner.toml", "ink_limt = 200\n")
        self.assertEqual(self.codes(kit, "--shop", "corner"), ["unknown-key"])

    def test_an_unknown_shop_or_an_unfit_format_is_wrong_usage(self):
        kit = self.write("kit.toml", RULE)
        self.assertIn("did you mean 'lulu'", self.muster("build", kit, "--shop", "lulo", status=2).stderr)
        self.assertIn("'press'", self.muster("check", kit, "--shop", "lulu", "--format", "pdf", status=2).stderr)


class Booklets(Case):
    def setUp(self):
        super().setUp()
        tools = '[tools.r]\ntype = "ruler"\nlength = 6\n[forms.f]\nlines = 3\n'
        self.kit = self.write("kit.toml", "[kit]\nbooklet = true\n" + chapters(5) + DECK + tools)

    def test_a_press_gets_single_pages_in_fours(self):
        output = self.build(self.kit, "--format", "press", "--only", "rulebook,pack") / "public/press"
        leaves = pages_of(output / "rulebook.pdf")
        self.assertEqual(len(leaves), 8)
        self.assertEqual(pages_of(output / "pack.pdf")[:8], leaves)
        self.assertEqual(boxes_of(output / "pack.pdf", "Trim")[:8], [[9, 9, 429.94, 604.28]] * 8)

    def test_a_home_pack_suits_one_setting_of_the_printer(self):
        output = self.build(self.kit) / "public"
        self.assertEqual(turns_of(output / "rulebook.pdf"), [0] * 4)
        self.assertEqual(turns_of(output / "pack.pdf"), [0, 180, 0, 180] + [0] * 3)
        pages = pages_of(output / "pack.pdf")
        self.assertIn("Table tools", pages[4])
        self.assertNotIn("Form", pages[5], "its back is cut up with it")
        self.build(self.kit, "--duplex", "short-edge")
        self.assertEqual(turns_of(output / "pack.pdf"), [0] * 9, "backs that turn this way share no sheet")


class Paper(Case):
    def test_it_may_be_measurements_or_a_themes_name_anywhere(self):
        self.write("kit/layouts/phone.toml", 'extends = "modern"\n[papers]\nphone = "90 x 160 mm"\n')
        for setting, option in [("", "phone"), ("", "90 x 160 mm"), ("phone", ""), ("90 x 160 mm", "")]:
            kit = self.write("kit/kit.toml", f'[kit]\ntheme = "phone"\npaper = "{setting or "a4"}"\n' + RULE).parent
            pdf = self.build(kit, "--strict", *(["--paper", option] if option else [])) / "public/rulebook.pdf"
            self.assertEqual(boxes_of(pdf, "Media"), [[0, 0, 255.12, 453.54]])


class Pictures(Case):
    def test_an_svg_shows_what_it_links_to_within_the_kit_and_nothing_outside(self):
        svg = '<svg xmlns="http://www.w3.org/2000/svg" width="96" height="96"><image width="96" height="96" href="{}"/></svg>'
        kit = self.write("kit/kit.toml", RULE.replace("Six inches.", "![](art/map.svg)")).parent
        self.write("kit/photos/a.png", png(40, [0, 0, 200]))
        self.write("outside.png", png(40, [0, 0, 200]))
        self.write("kit/art/map.svg", svg.format("../photos/a.png"))
        self.assertRegex(tool("pdfimages", "-list", self.build(kit, "--strict") / "public/rulebook.pdf"), r"image +40 +40")
        self.write("kit/art/map.svg", svg.format("../../outside.png"))
        [finding] = self.findings(kit)
        self.assertEqual((finding["severity"], finding["line"]), ("warning", 3))
        self.assertIn("outside the kit", finding["message"])
        self.assertNotIn("image", tool("pdfimages", "-list", self.build(kit) / "public/rulebook.pdf"))


class Fonts(Case):
    def test_capitals_follow_the_language_and_hide_no_secret_word(self):
        for language, title, capitals in [("tr", "Piyade kılıç", "PİYADEKILIÇ"), ("el", "Πεζικός", "ΠΕΖΙΚΟΣ")]:
            kit = self.write("kit.toml", f'[kit]\nlanguage = "{language}"\n' + RULE.replace("Moving", title))
            self.assertIn(capitals, text_of(self.build(kit) / "public/rulebook.pdf").replace(" ", ""))
            self.write("kit.toml", f'[kit]\nlanguage = "{language}"\n[decks.d]\ncards = [{{ title = "A", band = "{title}" }}]\n'
                       f'[[secrets]]\nwords = ["{title}"]\naudience = "umpire"\n')
            self.assertEqual(self.codes(kit), ["secret-leak"])

    def test_a_cid_keyed_font_prints_its_own_glyphs(self):
        self.write("kit/fonts/cid.otf", cid_keyed_font("歩", cid=700))
        self.write("kit/layouts/period.toml", "[styles]\nbody = { size = 60 }\n")
        kit = self.write("kit/kit.toml", RULE.replace("Six inches.", "歩")).parent
        for file_format, path in [("pdf", "rulebook.pdf"), ("press", "press/rulebook.pdf")]:
            pdf = self.build(kit, "--format", file_format, "--strict") / "public" / path
            self.assertIn("歩", text_of(pdf))
            rows = subprocess.run(["pdftoppm", "-gray", "-r", "72", pdf], capture_output=True, check=True).stdout
            # Its glyph is a solid square, 54 points a side.
            runs = [len(run) for run in re.findall(rb"[\0-\x50]{50,}", rows)]
            self.assertGreater(sum(length <= 56 for length in runs), 50)
