import fcntl
import os
import resource
import shutil
import signal
import subprocess

from support import PROGRAM, Case, hashes, manifest, text_of, tool

RULE = '[[rules]]\ntitle = "Moving"\ntext = "Six inches."\n'
DECK = '[decks.events]\ncards = [{ title = "Rain" }]\n'
SECRET_DECK = '[decks.plots]\ncards = [{ title = "Ambush" }, { title = "Zzyzx" }]\n'
BRIEFING = '[[rules]]\ntitle = "Plan"\ntext = "Attack at dawn."\naudience = "umpire"\n'

# Kills its process in place of one rename.
KILLER = """
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
int rename(const char* from, const char* to) {
  static int count;
  if (++count == atoi(getenv("FATAL_RENAME"))) raise(SIGKILL);
  return renameat(AT_FDCWD, from, AT_FDCWD, to);
}
"""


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

    def test_after_a_kill_at_any_rename_the_next_build_knows_its_own_files(self):
        tool("cc", "-shared", "-fPIC", self.write("killer.c", KILLER), "-o", self.folder / "killer.so")
        start = shutil.copytree(self.output, self.folder / "start")

        def is_killed(text, rename):
            self.write("game.toml", text)
            killer = {"LD_PRELOAD": str(self.folder / "killer.so"), "FATAL_RENAME": str(rename),
                      "ASAN_OPTIONS": "verify_asan_link_order=0"}
            done = subprocess.run([PROGRAM, "build", self.kit], cwd=self.folder, env=os.environ | killer, capture_output=True)
            return done.returncode == -signal.SIGKILL

        rename = 1
        while is_killed(RULE.replace("Six", "Nine") + SECRET_DECK, rename):
            is_killed(RULE.replace("Six", "Ten"), rename)
            self.write("game.toml", RULE + DECK)
            self.assertEqual(self.muster("build", self.kit).stderr, "", rename)
            self.assertEqual(hashes(self.output), hashes(start), rename)
            rename += 1
        self.assertGreater(rename, 5)

    def test_no_earlier_file_keeps_what_has_become_secret(self):
        changes = {
            "a card": SECRET_DECK.replace('"Zzyzx"', '"Zzyzx", audience = "umpire"') + BRIEFING,
            "a word": SECRET_DECK.replace("Zzyzx", "Fog") + BRIEFING + '[[secrets]]\nwords = ["Zzyzx"]\naudience = "umpire"\n',
            "moved": SECRET_DECK.replace("Zzyzx", "Fog") + BRIEFING.replace("dawn", "Zzyzx"),
        }
        for name, change in changes.items():
            with self.subTest(name):
                self.write("game.toml", RULE + SECRET_DECK + BRIEFING)
                self.build(self.kit)
                self.build(self.kit, "--format", "tts")
                self.assertIn("Zzyzx", text_of(self.output / "public/pack.pdf"))
                self.write("game.toml", RULE + change)
                self.assertRegex(self.muster("build", self.kit, "--only", "rulebook").stderr, r"public/pack.pdf.*\[withdrawn\]")
                self.assertEqual(os.listdir(self.output / "public"), ["rulebook.pdf"])
                self.assertTrue((self.output / "umpire/pack.pdf").exists())
                self.assertEqual({file["path"] for file in manifest(self.output)}, set(hashes(self.output)) - {"manifest.json"})

    def test_a_house_rule_that_makes_the_first_secret_withdraws_the_pack(self):
        self.write("house.toml", DECK.replace('"Rain"', '"Rain", audience = "umpire"'))
        self.build(self.kit, "--only", "deck", "--with", "house.toml")
        self.assertFalse((self.output / "public/pack.pdf").exists())

    def test_an_edit_to_only_the_open_or_only_the_secret_text_withdraws_nothing(self):
        for edit in [("Six", "Nine"), ("dawn", "dusk")]:
            self.write("game.toml", RULE + DECK + BRIEFING)
            self.build(self.kit)
            self.edit(self.kit, *edit)
            self.assertEqual(self.muster("build", self.kit, "--only", "deck").stderr, "")
            self.assertTrue((self.output / "public/pack.pdf").exists())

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
