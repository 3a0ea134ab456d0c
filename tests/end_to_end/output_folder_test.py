import fcntl
import os
import resource

from support import Case, hashes, manifest

RULE = '[[rules]]\ntitle = "Moving"\ntext = "Six inches."\n'
DECK = '[decks.events]\ncards = [{ title = "Rain" }]\n'


class OutputFolder(Case):
    def setUp(self):
        super().setUp()
        self.kit = self.write("game.toml", RULE + DECK)
        self.output = self.build(self.kit)
        self.before = hashes(self.output)

    def test_a_kit_with_errors_leaves_the_last_output_whole(self):
        self.write("game.toml", RULE.replace("Six", "{{ six }}"))
        self.assertIn("nothing was written", self.muster("build", self.kit, status=1).stderr)
        self.assertEqual(hashes(self.output), self.before)

    def test_a_full_disk_is_an_error_with_nothing_lost(self):
        self.write("game.toml", RULE.replace("Six", "Nine"))
        done = self.muster("build", self.kit, status=1,
                           preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)))
        self.assertRegex(done.stderr, r"public/\w+\.pdf.*\[output\]")
        self.assertEqual(hashes(self.output), self.before)

    def test_only_its_own_stale_files_are_removed(self):
        self.write("out/game/public/mine.pdf", "notes")
        self.write("game.toml", RULE)
        self.build(self.kit)
        self.assertEqual(sorted(os.listdir(self.output / "public")), ["mine.pdf", "pack.pdf", "rulebook.pdf"])

    def test_other_kinds_and_formats_are_left_alone(self):
        self.write("game.toml", RULE.replace("Six", "Nine") + DECK.replace("Rain", "Snow"))
        self.build(self.kit, "--only", "DECK")
        self.build(self.kit, "--format", "svg", "--only", "rulebook")
        after = hashes(self.output)
        changed = {path for path in after if after[path] != self.before.get(path)}
        self.assertEqual(changed, {"manifest.json", "public/deck-events.pdf", "public/svg/rulebook.svg"})
        self.assertEqual({file["path"] for file in manifest(self.output)}, set(after) - {"manifest.json"})

    def test_a_changed_file_is_kept_even_when_its_kind_has_gone(self):
        self.write("out/game/public/deck-events.pdf", "ticked")
        self.write("game.toml", RULE)
        self.build(self.kit)
        self.assertEqual((self.output / "public/deck-events.kept-1.pdf").read_text(), "ticked")

    def test_a_manifest_cannot_remove_a_file_outside_its_folder(self):
        outside = self.write("out/precious.pdf", (self.output / "public/rulebook.pdf").read_bytes())
        self.edit(self.output / "manifest.json", "public/rulebook.pdf", "../precious.pdf")
        self.build(self.kit)
        self.assertTrue(outside.exists())

    def test_two_builds_at_once_are_refused(self):
        lock = os.open(self.output, os.O_RDONLY)
        self.addCleanup(os.close, lock)
        fcntl.flock(lock, fcntl.LOCK_EX)
        self.assertIn("another build", self.muster("build", self.kit, status=1).stderr)

    def test_two_kits_of_one_name_are_refused(self):
        namesake = self.write("other/Game/kit.toml", RULE).parent
        self.assertIn("both called", self.muster("build", self.kit, namesake, status=1).stderr)

    def test_an_id_cannot_steer_a_write(self):
        for item in ['[sides."../up"]', '[decks."../up"]\ncards = [{ title = "A" }]', '[forms."/up"]\nlines = 1']:
            self.assertEqual(self.codes(self.write("game.toml", item)), ["syntax"])

    def test_wrong_usage_is_status_2(self):
        for arguments in [["biuld"], ["build", "--paper", "foolscap"], ["build", "--only", "decks,x"], ["odds"], []]:
            self.muster(*arguments, status=2)
