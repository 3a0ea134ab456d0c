"""Runs the real program in a scratch folder, and reads its files back with other people's tools."""

import hashlib
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("MUSTER_BUILD", SOURCE / "build"))
PROGRAM = BUILD / "muster"
SHIPPED = sorted(path for path in (SOURCE / "data").iterdir() if path.is_dir())


def tool(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
    return done.stdout


def pages_of(pdf):
    return [" ".join(page.split()) for page in tool("pdftotext", "-raw", pdf, "-").split("\f")[:-1]]


def text_of(pdf):
    return " ".join(tool("pdftotext", "-raw", pdf, "-").split())


def hashes(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): hashlib.sha256(path.read_bytes()).hexdigest() for path in files}


def manifest(folder):
    return json.loads((folder / "manifest.json").read_text())["files"]


class Case(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="muster-")))

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def copy(self, kit):
        return Path(shutil.copytree(SOURCE / kit, self.folder / Path(kit).name))

    def edit(self, path, old, new):
        text = path.read_text()
        self.assertIn(old, text)
        path.write_text(text.replace(old, new, 1))

    def muster(self, *arguments, status=0, **options):
        done = subprocess.run([PROGRAM, *arguments], cwd=self.folder, capture_output=True, text=True, **options)
        self.assertEqual(done.returncode, status, f"{arguments}\n{done.stdout}{done.stderr}")
        return done

    def build(self, kit, *arguments, into="out", **options):
        """Gives the kit's output folder."""
        self.muster("build", kit, "-o", into, *arguments, **options)
        return self.folder / into / Path(kit).name.removesuffix(".toml")

    def findings(self, kit, *arguments):
        done = subprocess.run([PROGRAM, "check", kit, "--json", *arguments], cwd=self.folder, capture_output=True)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        return json.loads(done.stdout)["diagnostics"]

    def codes(self, kit, *arguments):
        return [finding["code"] for finding in self.findings(kit, *arguments)]

    def odds(self, kit, steps, *arguments):
        answer = json.loads(self.muster("odds", "--kit", kit, "--json", steps, *arguments).stdout)
        return {outcome["value"]: outcome["p"] for outcome in answer["outcomes"]}
