"""Under Node.js the web build is a whole command line, on the real disk."""

import json
import shutil
import signal
import subprocess

from hosts import NATIVE, NODE, SOURCE, WEB, Case

RULE = '[[rules]]\ntitle = "Moving"\ntext = "Six inches."\n'


def javascript(module, expression):
    code = f"import * as it from '{(WEB / 'lib/node' / module).as_uri()}'; {expression}"
    return ["node", "--input-type=module", "-e", code]


class CommandLine(Case):
    def test_a_copy_starts_and_prints_a_kit_anywhere(self):
        copy = ["node", shutil.copytree(WEB, self.folder / "a copy/é") / "muster.js"]
        self.succeed(copy, "new", "Süd 100%")
        self.succeed(copy, "build", "Süd 100%", "--only", "rulebook", "-o", self.folder / "far/away")
        self.assertTrue((self.folder / "far/away/Süd 100%/public/rulebook.pdf").read_bytes().startswith(b"%PDF"))

    def test_the_npm_package_installs_and_prints_a_kit(self):
        self.succeed(["node", SOURCE / "packaging/npm.js"], WEB, self.folder)
        [package] = self.folder.glob("muster-wargames-*.tgz")
        self.succeed(["npm"], "install", "--global", "--offline", "--prefix", self.folder / "npm", "--cache", self.folder / "cache", package)
        installed, home = [self.folder / "npm/bin/muster"], self.folder / "npm/lib/node_modules/muster-wargames"
        self.succeed(installed, "new", "deck", "--start", "cards")
        self.succeed(installed, "build", "deck", "--only", "deck")
        self.succeed(installed, "studio")
        self.assertTrue((self.folder / "out/deck/public/deck-fortunes.pdf").read_bytes().startswith(b"%PDF"))
        self.assertTrue((home / "share/muster/licences/libraries/versions.txt").exists())

    def test_messages_and_statuses_are_the_native_ones(self):
        self.write("bad.toml", "[[rules]]\ntitle = 4+\n")
        self.write("kit/kit.toml", RULE.replace("Six inches.", "![](link.png)"))
        (self.folder / "kit/link.png").symlink_to("../bad.toml")
        for command in ["--version", "biuld", "check bad.toml", "check nothing", "check kit", "new kit",
                        "odds 400d6 --csv", "odds 10000d100", "roll 3d6! --seed 3 -n 4",
                        "odds 3d6! --estimate --runs 1100 --json", "roll d8 --seed 3 -n 99 --summary",
                        "odds max(pool(9,d8)+pool(9,d6))-count(pool(9,d6),6) --json"]:
            with self.subTest(command):
                self.assertEqual(self.call(NODE, *command.split()), self.call(NATIVE, *command.split()))

    def test_a_roll_without_a_seed_gets_a_new_one(self):
        seeds = {json.loads(self.succeed(NODE, "roll", "d6", "--json").stdout)["seed"] for _ in range(4)}
        self.assertGreater(len(seeds), 1)

    def test_a_second_build_removes_stale_files_and_keeps_changed_ones(self):
        self.write("game.toml", RULE + '[decks.events]\ncards = [{ title = "Rain" }]\n')
        self.succeed(NODE, "build", "game.toml")
        self.write("out/game/public/rulebook.pdf", "ticked")
        self.write("game.toml", RULE)
        self.succeed(NODE, "build", "game.toml")
        names = sorted(path.name for path in (self.folder / "out/game").rglob("*"))
        self.assertEqual(names, ["manifest.json", "pack.pdf", "public", "rulebook.kept-1.pdf", "rulebook.pdf"])

    def test_two_builds_at_once_are_refused_until_the_first_has_ended(self):
        self.write("game.toml", RULE)
        self.succeed(NODE, "build", "game.toml")
        holder = javascript("lock.js", "it.lockFolder('out/game'); console.log(); process.stdin.resume()")
        with subprocess.Popen(holder, cwd=self.folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
            first.stdout.readline()
            self.assertIn("another build", self.call(NODE, "build", "game.toml").stderr)
        self.succeed(NODE, "build", "game.toml")

    def test_watch_follows_saves_until_it_is_interrupted(self):
        self.write("game/kit.toml", RULE)
        rulebook = self.folder / "out/game/public/rulebook.pdf"
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen([*NODE, "watch", "game"], cwd=self.folder, **pipes) as watcher:
            self.addCleanup(watcher.kill)
            signal.alarm(120)
            self.addCleanup(signal.alarm, 0)
            watcher.stdout.readline()
            # As editors save: by writing over the file, by renaming another onto it, and by adding one.
            for word, save in [
                ("Nine", lambda: self.write("game/kit.toml", RULE.replace("Six", "Nine"))),
                ("Ten", lambda: self.write("new", RULE.replace("Six", "Ten")).rename(self.folder / "game/kit.toml")),
                ("Two", lambda: self.write("game/more.toml", RULE.replace("Six", "Two").replace("Moving", "Next"))),
            ]:
                save()
                while word not in self.succeed(["pdftotext"], rulebook, "-").stdout:
                    self.assertTrue(watcher.stdout.readline())
            watcher.send_signal(signal.SIGINT)
        self.assertEqual(watcher.returncode, -signal.SIGINT)


class WindowsPaths(Case):
    def converted(self, function, *inputs):
        call = f"{json.dumps(inputs)}.map(it.pathsFor('win32').{function})"
        return json.loads(self.succeed(javascript("paths.js", f"console.log(JSON.stringify({call}))")).stdout)

    def test_each_kind_of_path_goes_there_and_back(self):
        windows = [r"C:\games\my kit", "D:\\", r"\\club\shared\kit", r"kit\art", r"..\kit"]
        posix = ["/C:/games/my kit", "/D:/", "/UNC/club/shared/kit", "kit/art", "../kit"]
        self.assertEqual(self.converted("toEngine", *windows), posix)
        self.assertEqual(self.converted("toSystem", *posix), windows)
        self.assertEqual(self.converted("toEngine", r"\\?\c:\kit", r"\\?\UNC\a\b"), ["/C:/kit", "/UNC/a/b"])
        self.assertEqual(self.converted("toSystem", "/", "/UNC/club", "/C:"), [None, None, "C:\\"])

    def test_paths_among_arguments_are_converted_and_steps_are_not(self):
        steps = [r'"a\b" == "c"', r"pick(['a\b'])"]
        typed = [r"C:\Bob's kit", r"--output=D:\out", r"-oD:\out", *steps]
        self.assertEqual(self.converted("arguments", typed), [["/C:/Bob's kit", "--output=/D:/out", "-o/D:/out", *steps]])
