"""Files as people really save them, and as strangers might send them."""

import os

from support import Case, hashes, text_of

KIT = """[kit]
title = "Légion"

[tables.fate]
roll = "d6"
fields = ["result", "rate"]
file = "tablé.csv"

[decks.events]
file = "cards.csv"
"""
TABLE = "Roll,Result,Rate\n1-3,Café,0.5\n4-6,Hit,+1\n"
CARDS = 'title,text,value\nRain,"Wet,\nand cold",010\n'


class OrdinaryFiles(Case):
    def printed(self, kit=KIT, table=TABLE, cards=CARDS, **options):
        for name, content in {"kit.toml": kit, "tablé.csv": table, "cards.csv": cards}.items():
            self.write("полк/" + name, content)
        return hashes(self.build("полк", "--strict", "--only", "rulebook,deck", **options))

    def test_encodings_and_line_ends_print_the_same_bytes(self):
        clean = self.printed()
        for encoding, line_end in [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-16-be", "\n"), ("cp1252", "\r")]:
            saved = (text.replace("\n", line_end).encode(encoding) for text in (KIT, TABLE, CARDS))
            self.assertEqual(self.printed(*saved), clean, encoding)

    def test_spreadsheets_habits_print_the_same_bytes(self):
        clean = self.printed()
        for table in ["Roll;Result;Rate\n1-3;Café;0,5\n4-6;Hit;+1\n", TABLE.replace(",", "\t"), "sep=,\n" + TABLE,
                      "Table of fate,,\n,,\n" + TABLE + ",,\n\n", TABLE.replace("\n", ",,\n")]:
            self.assertEqual(self.printed(table=table), clean, table)
        self.assertEqual(self.printed(cards="My cards\n\n" + CARDS.replace("title,text", " Title , TEXT ")), clean)

    def test_a_table_of_fields_may_have_its_columns_in_any_order(self):
        self.assertEqual(self.printed(table="Rate,Result,Roll\n0.5,Café,1-3\n+1,Hit,4-6\n"), self.printed())

    def test_a_row_of_totals_is_named_and_not_printed_as_cards(self):
        self.printed()
        self.write("полк/cards.csv", "title,count\nRain,2\nSun,3\nTotal,5\n")
        [finding] = self.findings("полк")
        self.assertIn("totals", finding["message"])
        self.assertEqual((finding["line"], finding["column"]), (4, 1))

    def test_numbers_print_as_typed(self):
        self.printed()
        self.assertIn("+1", text_of(self.folder / "out/полк/public/rulebook.pdf"))
        self.assertIn("010", text_of(self.folder / "out/полк/public/deck-events.pdf"))

    def test_a_range_turned_into_a_date_is_named(self):
        self.printed()
        for date in ["03-Jan", "01/03/2026"]:
            self.write("полк/tablé.csv", TABLE.replace("1-3", date))
            [finding] = self.findings("полк")
            self.assertIn("date", finding["message"])
            self.assertEqual((finding["line"], finding["column"]), (2, 1))

    def test_locale_and_time_zone_change_nothing(self):
        clean = self.printed()
        for locale in ["C", "C.UTF-8", "de_DE.UTF-8", "tr_TR.UTF-8", "ja_JP.UTF-8"]:
            elsewhere = os.environ | {"LC_ALL": locale, "LANGUAGE": locale, "TZ": "Asia/Tokyo"}
            self.assertEqual(self.printed(env=elsewhere), clean, locale)


class StrangersKits(Case):
    def test_markup_and_format_strings_print_as_typed(self):
        words = "<b>A</b> & %s {0}"
        kit = f'[[rules]]\ntitle = "Rule"\ntext = "Say {words}"\n[decks.d]\ncards = [{{ title = "T", text = "Say {words}" }}]'
        output = self.build(self.write("kit.toml", kit))
        for name in ["rulebook", "deck-d"]:
            self.assertIn(words, text_of(output / f"public/{name}.pdf"))

    def test_nothing_is_read_outside_the_folder(self):
        outside = self.write("private.md", "Private")
        self.write("kit/kit.toml", "")
        (self.folder / "kit/link.md").symlink_to(outside)
        (self.folder / "kit/up").symlink_to(self.folder)
        for path in ["../private.md", outside, "link.md", "up/private.md"]:
            for key in [f'file = "{path}"', f'text = "![]({path})"']:
                self.write("kit/kit.toml", f'[[rules]]\ntitle = "Rule"\n{key}')
                self.assertEqual(self.codes("kit"), ["missing-file"], key)

    def test_control_characters_never_reach_the_terminal(self):
        kit = self.write("kit.toml", '[constants]\nsay = "\\u001b[2J"\n[kit]\n"\\u001b[2J\\u009b" = 1')
        self.assertNotRegex(self.muster("check", kit, status=1).stderr, "[\x1b\x9b]")
        self.write("kit.toml", '[constants]\nsay = "\\u001b[2J"')
        for command in ["odds", "roll"]:
            self.assertNotIn("\x1b", self.muster(command, "--kit", kit, "say").stdout)

    def test_huge_counts_are_refused(self):
        for kit in ['[decks.d]\ncards = [{ title = "A", count = 60000 }]',
                    '[sides.s]\n[units.u]\nside = "s"\ncount = 4000\nfigures = 4000',
                    '[tracks.t]\nper = "game"\nboxes = 1000000',
                    "[maps.m]\nwidth = 10000\nheight = 10000\nhexes = 1",
                    '[odds.o]\nof = "a + b"\nrows = "a in 1..200"\ncolumns = "b in 1..200"',
                    "[constants]\nx = " + "[" * 100 + "]" * 100,
                    "# " + "x" * 3_000_000]:
            self.assertEqual(self.codes(self.write("kit.toml", kit)), ["limit"], kit[:80])

    def test_a_kit_at_the_limits_of_units_and_stats_prints(self):
        stats = ", ".join(f"s{number}x = {number}" for number in range(100))
        kit = self.write("kit.toml", f'[sides.a]\n[units.u]\nside = "a"\ncount = 5000\nstats = {{ {stats} }}')
        self.assertEqual(self.codes(kit), [])
