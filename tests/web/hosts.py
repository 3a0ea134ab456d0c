"""Runs Muster natively, in Node.js and in Chromium."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from types import SimpleNamespace

HERE = Path(__file__).resolve().parent
SOURCE = HERE.parents[1]
BUILD = Path(os.environ.get("MUSTER_BUILD", SOURCE / "build"))
WEB = SOURCE / "build/web"
NATIVE = [str(BUILD / "muster")]
NODE = ["node", str(WEB / "muster.js")]


class Case(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="muster-")))

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def call(self, program, *arguments):
        done = subprocess.run([*program, *arguments], cwd=self.folder, capture_output=True, encoding="utf-8")
        return SimpleNamespace(status=done.returncode, stdout=done.stdout, stderr=done.stderr)

    def succeed(self, program, *arguments):
        done = self.call(program, *arguments)
        self.assertEqual(done.status, 0, done.stderr)
        return done

    def in_chromium(self, commands):
        """Each command starts with this test's folder as it is now, and changes nothing in it."""
        driver = ["node", HERE / "chromium.js", WEB, self.folder]
        done = subprocess.run(driver, input=json.dumps(commands), capture_output=True, encoding="utf-8")
        self.assertEqual(done.returncode, 0, done.stderr)
        return [SimpleNamespace(**result) for result in json.loads(done.stdout)]
