import os
import unittest

from support import BUILD, SHIPPED, SOURCE, Case, hashes, tool

NOBODY = 65534


class Installation(Case):
    def use_as_a_stranger(self, prefix):
        """From another folder, with no home, and as a user who cannot write to the installation."""
        work = self.folder / "work"
        work.mkdir()
        self.folder.chmod(0o755)
        work.chmod(0o777)
        stranger = {"cwd": work, "env": {"HOME": "/nonexistent", "PATH": f"{prefix}/bin"}}
        if os.geteuid() == 0:
            stranger |= {"user": NOBODY, "group": NOBODY, "extra_groups": []}
        tool("muster", "new", "game", **stranger)
        tool("muster", "build", "game", "--strict", **stranger)
        tool("muster", "build", prefix / "share/muster/kits/bridge", "--format", "press", "--only", "deck", **stranger)
        # The manifests hold digests of the sources, and `new` adds a line to kit.toml.
        made, expected = hashes(work / "out/game"), hashes(self.build(SOURCE / "starter"))
        self.assertEqual(made | {"manifest.json": ""}, expected | {"manifest.json": ""})
        if (prefix / "share/muster/studio.html").exists():
            self.assertEqual(tool("muster", "studio", "--path", **stranger).strip(), f"{prefix}/share/muster/studio.html")
            self.assertTrue((prefix / "share/muster/licences/studio/versions.txt").exists())
        # Without its own files it fails, so it cannot have been using those of the checkout.
        (prefix / "share/muster").rename(prefix / "share/gone")
        self.assertRaisesRegex(AssertionError, "cannot find its fonts", tool, "muster", "build", "game", **stranger)

    def check_contents(self, prefix):
        self.assertEqual(sorted(os.listdir(prefix / "share/muster/kits")), [kit.name for kit in SHIPPED])
        for name in ["man/man1/muster.1*", "bash-completion/completions/muster", "doc/muster/docs/tutorial.md",
                     "muster/licences/ISOcoated*", "muster/licences/fonts-vollkorn.txt", "muster/layouts/period.toml"]:
            self.assertTrue(list(prefix.glob("share/" + name)), name)

    def test_to_a_prefix_that_is_then_moved(self):
        tool("cmake", "--install", BUILD, "--prefix", self.folder / "first")
        prefix = (self.folder / "first").rename(self.folder / "my prefix")
        self.check_contents(prefix)
        self.use_as_a_stranger(prefix)

    @unittest.skipUnless(os.environ.get("MUSTER_BUILD_TYPE") == "Release", "only a release build is packaged")
    def test_as_a_debian_package(self):
        tool("cpack", "-B", self.folder / "package", cwd=BUILD)
        [package] = self.folder.glob("package/muster_*.deb")
        depends = tool("dpkg-deb", "--field", package, "Depends")
        for library in ["libcairo2", "libgmp10", "libhpdf", "libpng", "librsvg2", "libtomlplusplus"]:
            self.assertIn(library, depends)
        tool("dpkg-deb", "--extract", package, self.folder / "root")
        self.check_contents(self.folder / "root/usr")
        self.use_as_a_stranger(self.folder / "root/usr")


class Completion(Case):
    def offered(self, *words):
        script = f'. "$0"; COMP_WORDS=("$@"); COMP_CWORD={len(words)}; _muster "$1"; echo "${{COMPREPLY[@]}}"'
        return tool("bash", "-c", script, SOURCE / "packaging/muster.bash", BUILD / "muster", *words).split()

    def test_commands_options_and_choices(self):
        self.assertEqual(self.offered("b"), ["build"])
        self.assertEqual(self.offered("build", "--pa"), ["--paper"])
        self.assertEqual(self.offered("build", "--format", "p"), ["pdf", "press", "png"])
        self.assertEqual(self.offered("check", "--shop", ""), ["drivethrucards", "lulu", "onebookshelf", "thegamecrafter"])
        self.assertEqual(self.offered("build", "--paper", "l"), ["letter", "legal"])
        self.assertEqual(self.offered("build", "my"), [])
