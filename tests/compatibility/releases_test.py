"""Holds the program to the record of each release: see "Compatibility" in docs/commands.md.

A later release may set better pages, reword findings, and add files, notes and JSON keys.
"""

import json
import re
import tempfile
import unittest
from pathlib import Path

from observe import HERE, answer, build, pages_of, phrases_of, prints, without_page_number

RECORDS = sorted(HERE.glob("*/*.jsonl"))
# Steps that were recorded as prose, because other words on a page happened to spell them.
NOT_PROSE = {"succeeds(rating)"}


def lines_with(key, record):
    return [line for line in map(json.loads, record.read_text("utf-8").splitlines()) if key in line]


def numbers_in(ranges):
    ends = [[int(end) for end in part.split("-")] for part in ranges.split()]
    return [number for part in ends for number in range(part[0], part[-1] + 1)]


class Releases(unittest.TestCase):
    maxDiff = None

    def assert_extends(self, found, recorded, where="the answer"):
        if isinstance(recorded, dict) and isinstance(found, dict):
            for key, value in recorded.items():
                self.assertIn(key, found, where)
                self.assert_extends(found[key], value, f"{where}.{key}")
        elif isinstance(recorded, list) and isinstance(found, list):
            self.assertEqual(len(found), len(recorded), where)
            for index, pair in enumerate(zip(found, recorded)):
                self.assert_extends(*pair, f"{where}[{index}]")
        else:
            self.assertEqual((found, isinstance(found, bool)), (recorded, isinstance(recorded, bool)), where)

    def assert_same_findings(self, found, recorded):
        def identity(finding):
            self.assertLessEqual({"message", "hint"}, set(finding))
            return [finding[key] for key in ["severity", "code", "file", "line", "column"]]

        recorded = [identity(finding) for finding in recorded]
        self.assertEqual([it for it in map(identity, found) if it in recorded or it[0] != "note"], recorded)

    def assert_pages_count_from_one(self, paths):
        for whole in {without_page_number(path) for path in paths if "-page-" in path}:
            pages = [re.search(r"-page-(\d+)", path) for path in paths if without_page_number(path) == whole]
            self.assertEqual(sorted(int(page[1]) for page in pages), list(range(1, len(pages) + 1)), whole)

    def check_paths(self, kit, line, output):
        files = build(kit, line["format"], output)
        for file in files:
            self.assertLessEqual({"pages", "sha256"}, set(file))
            self.assertEqual(file["audience"], file["path"].split("/")[0])
            self.assertTrue((output / kit.name / file["path"]).is_file(), file["path"])
        self.assert_pages_count_from_one([file["path"] for file in files])
        recorded = {(kind, path) for kind, paths in line["paths"].items() for path in paths.split()}
        self.assertEqual(recorded - {(file["kind"], without_page_number(file["path"])) for file in files}, set())

    def test_answers_stay(self):
        self.assertTrue(RECORDS)
        for record in RECORDS:
            for line in lines_with("run", record):
                with self.subTest(release=record.parent.name, run=line["run"]):
                    found = answer(line["run"], record.parent)
                    self.assertEqual(found["status"], line["status"])
                    if line["run"][0] == "check":
                        self.assert_same_findings(found["json"]["diagnostics"], line["json"]["diagnostics"])
                    else:
                        self.assert_extends(found["json"], line["json"])

    def test_files_keep_their_paths_and_the_kits_own_text(self):
        for record in RECORDS:
            kit, output = record.with_suffix(""), Path(self.enterContext(tempfile.TemporaryDirectory()))
            for line in lines_with("format", record):
                with self.subTest(kit=kit.name, format=line["format"]):
                    self.check_paths(kit, line, output)
            phrases = phrases_of(kit)
            for line in lines_with("file", record):
                with self.subTest(kit=kit.name, file=line["file"]):
                    pages = pages_of(output / kit.name / line["file"])
                    wanted = [phrases[number] for number in numbers_in(line["phrases"]) if phrases[number] not in NOT_PROSE]
                    self.assertEqual([phrase for phrase in wanted if not prints(phrase, pages)], [])
