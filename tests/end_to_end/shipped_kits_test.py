import re

from support import SHIPPED, SOURCE, Case, hashes, manifest, text_of, tool

# In points: a whole sheet, and the half of one that a small reference card takes.
PAPERS = {"a4": [{595, 842}, {421, 595}], "letter": [{612, 792}, {396, 612}]}


class EveryKit(Case):
    def check_pdf(self, pdf, pages, paper):
        tool("qpdf", "--check", pdf)
        fonts = tool("pdffonts", pdf).splitlines()[2:]
        self.assertEqual({font.split()[-5] for font in fonts}, {"yes"}, "every font is embedded")
        sizes = re.findall(r"size: +([\d.]+) x ([\d.]+)", tool("pdfinfo", "-l", "9999", pdf))
        self.assertEqual(len(sizes), pages)
        for size in sizes:
            self.assertIn({round(float(side)) for side in size}, [{1584, 1224}] if pdf.stem.endswith("-poster") else PAPERS[paper])
        # A packing list names files, and their names hold ids.
        text = re.sub(r"\S+\.pdf", "", text_of(pdf))
        self.assertRegex(text, r"[A-Za-z]{4}")
        self.assertNotRegex(text, r"\{\{|[a-z]_[a-z0-9]|\ufffd", "no placeholder, id or lost character")

    def test_builds_sound_pdfs_on_both_papers_without_a_warning(self):
        self.assertEqual(len(SHIPPED), 7)
        for kit in [*SHIPPED, SOURCE / "starter"]:
            for paper in PAPERS:
                output = self.build(kit, "--strict", "--paper", paper, into=paper)
                listed = manifest(output)
                written = hashes(output)
                del written["manifest.json"]
                self.assertEqual({file["path"]: file["sha256"] for file in listed}, written)
                for file in listed:
                    with self.subTest(kit=kit.name, paper=paper, file=file["path"]):
                        self.assertTrue(file["path"].startswith(file["audience"] + "/"))
                        self.check_pdf(output / file["path"], file["pages"], paper)

    def test_gives_the_same_bytes_twice(self):
        for kit in SHIPPED:
            self.assertEqual(hashes(self.build(kit, into="first")), hashes(self.build(kit, into="second")))

    def test_fits_in_the_other_themes(self):
        for kit in SHIPPED:
            self.muster("check", kit, "--strict", "--theme", "modern", "--paper", "letter")
            self.muster("check", kit, "--strict", "--theme", "ink-saver")

    def test_spends_no_page_on_a_few_rows(self):
        for kit, kind, path in [("bridge", "sheets", "boer/sheets.pdf"), ("rally-point", "odds", "public/odds.pdf")]:
            listed = manifest(self.build(SOURCE / "data" / kit, "--only", kind))
            self.assertEqual({file["path"]: file["pages"] for file in listed}[path], 1)

    def test_accepts_its_house_rules(self):
        overlays = sorted(SOURCE.glob("data/*/house/*.toml"))
        self.assertTrue(overlays)
        for overlay in overlays:
            self.muster("check", overlay.parents[1], "--strict", "--with", overlay)

    def test_no_imperial_or_public_file_knows_of_dynamite(self):
        output = self.build(SOURCE / "data/bitter-enders")
        knowing = {pdf.parent.name for pdf in output.glob("*/*.pdf") if "dynamite" in (pdf.name + text_of(pdf)).lower()}
        self.assertEqual(knowing, {"boer", "umpire"})


class TheBridge(Case):
    def texts(self, kit):
        output = self.build(kit)
        return {str(pdf.relative_to(output)): text_of(pdf) for pdf in output.glob("*/*.pdf") if pdf.stem != "pack"}

    def test_ten_rounds_at_32_inches(self):
        self.assertEqual(self.odds(SOURCE / "data/bridge", "hits(poh(10, 32, []))"), {1: "1/5", 2: "4/5"})

    def test_level_30_is_an_accepted_finding(self):
        [finding] = [found for found in self.findings(SOURCE / "data/bridge") if found["code"] == "not-monotonic"]
        self.assertEqual(finding["severity"], "note")
        self.assertIn("30", finding["message"])

    def test_a_constant_reaches_every_page_that_depends_on_it(self):
        kit = self.copy("data/bridge")
        before = self.texts(kit)
        self.edit(kit / "kit.toml", "rifle_reach = 50", "rifle_reach = 57")
        self.assertEqual(set(self.codes(kit)), {"example-failed", "not-monotonic"})
        self.write("bridge/examples.toml", (kit / "examples.toml").read_text().replace("equals", "# equals"))
        after = self.texts(kit)
        for name in ["rulebook", "reference-card"]:
            self.assertIn("(50 − range)", before[f"public/{name}.pdf"])
            self.assertIn("(57 − range)", after[f"public/{name}.pdf"])
        changed = {name for name in before if before[name] != after[name]}
        self.assertLessEqual({"public/odds.pdf", "public/tools.pdf"}, changed)
        self.assertNotIn("public/deck-activation.pdf", changed)

    def test_a_units_size_reaches_its_sheet_card_and_briefing(self):
        kit = self.copy("data/bridge")
        before = self.texts(kit)
        self.edit(kit / "forces.toml", "[units.wreckers]", "[units.wreckers]\nfigures = 3")
        after = self.texts(kit)
        self.assertEqual(before["public/deck-activation.pdf"].count("4 men, morale 80"), 6)
        self.assertEqual(after["public/deck-activation.pdf"].count("4 men, morale 80"), 5)
        changed = {name for name in before if before[name] != after[name]}
        self.assertLessEqual({"boer/sheets.pdf", "boer/handout-crossing.pdf", "umpire/packing-crossing.pdf"}, changed)
        self.assertNotIn("british/sheets.pdf", changed)
