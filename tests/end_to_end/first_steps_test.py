"""`muster new` and `muster watch`."""

import subprocess
import threading

from support import PROGRAM, Case, hashes, manifest, text_of


class New(Case):
    def test_the_starter_builds_every_main_aid_without_a_word_of_warning(self):
        self.muster("new", "my-game")
        self.assertEqual(self.muster("build", "my-game").stderr, "")
        kinds = {file["kind"] for file in manifest(self.folder / "out/my-game")}
        self.assertLessEqual({"rulebook", "reference", "sheets", "deck", "map"}, kinds)
        self.assertTrue((self.folder / "my-game/kit.schema.json").exists())

    def test_every_other_starting_point_builds_without_a_word_of_warning(self):
        for start, kind in {"club": "handout", "army": "roster", "hex": "counters", "cards": "deck", "blank": "rulebook"}.items():
            self.muster("new", start, "--start", start)
            self.assertEqual(self.muster("build", start).stderr, "")
            self.assertIn(kind, {file["kind"] for file in manifest(self.folder / "out" / start)})

    def test_a_folder_in_use_is_refused_untouched(self):
        folder = self.write("mine/kit.toml", "# mine").parent
        before = hashes(folder)
        self.muster("new", folder, status=1)
        self.assertEqual(hashes(folder), before)


class Watch(Case):
    def start(self, *arguments):
        watch = self.enterContext(subprocess.Popen([PROGRAM, "watch", *arguments], cwd=self.folder, text=True,
                                                   stdout=subprocess.PIPE, stderr=subprocess.STDOUT))
        self.addCleanup(watch.kill)
        # Only so that a watcher that has gone deaf fails the test rather than hangs it.
        patience = threading.Timer(120, watch.kill)
        patience.start()
        self.addCleanup(patience.cancel)
        return watch.stdout

    def wait_for(self, words, lines):
        self.assertTrue(any(words in line for line in lines), words)

    def test_it_survives_errors_and_saving_by_renaming(self):
        rule = '[[rules]]\ntitle = "Moving"\ntext = "{}"\n'
        kit = self.write("game/kit.toml", rule.format("Walk."))
        rulebook = self.folder / "out/game/public/rulebook.pdf"
        lines = self.start("game")
        self.wait_for("in out/game/", lines)
        kit.write_text(rule.format("{{ pace }}"))
        self.wait_for("[unknown-name]", lines)
        self.assertIn("Walk.", text_of(rulebook))
        self.write("game/.kit.toml.swp", rule.format("Gallop.")).rename(kit)
        self.wait_for("in out/game/", lines)
        self.assertIn("Gallop.", text_of(rulebook))
        self.write("game/more.toml", rule.format("Swim."))
        self.wait_for("in out/game/", lines)
        self.assertIn("Swim.", text_of(rulebook))

    def test_it_follows_whatever_was_read_or_looked_for(self):
        self.write("game/kit.toml", '[[rules]]\nfile = "text/deep/moving.rules"\n')
        house = self.write("elsewhere/house.toml", '[[rules]]\ntext = "Rain."\n')
        rulebook = self.folder / "out/game/public/rulebook.pdf"
        lines = self.start("game", "--with", house)
        self.wait_for("[missing-file]", lines)
        self.write("made/deep/moving.rules", "Walk.")
        (self.folder / "made").rename(self.folder / "game/text")
        self.wait_for("in out/game/", lines)
        self.write("game/text/deep/moving.new", "Gallop.").rename(self.folder / "game/text/deep/moving.rules")
        self.wait_for("in out/game/", lines)
        self.assertIn("Gallop. Rain.", text_of(rulebook))
        self.write("elsewhere/house.new", '[[rules]]\ntext = "Snow."\n').rename(house)
        self.wait_for("in out/game/", lines)
        self.assertIn("Gallop. Snow.", text_of(rulebook))
