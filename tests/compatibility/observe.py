"""What a user or a script can see of Muster, through its command line alone."""

import csv
import json
import os
import re
import shlex
import subprocess
import tomllib
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
FORMATS = ["pdf", "press", "png", "svg", "tts"]


def muster(arguments: list[str], folder: Path) -> subprocess.CompletedProcess[str]:
    """Runs $MUSTER, which may be several words, such as `node build/web/muster.js`."""
    program = shlex.split(os.environ.get("MUSTER", shlex.quote(str(HERE.parents[1] / "build/muster"))))
    return subprocess.run([*program, *arguments], cwd=folder, capture_output=True, encoding="utf-8")


def answer(arguments: list[str], folder: Path) -> dict[str, Any]:
    done = muster([*arguments, "--json"], folder)
    return {"status": done.returncode, "json": json.loads(done.stdout or "null")}


def build(kit: Path, file_format: str, output: Path) -> list[dict[str, Any]]:
    """Gives the files of the manifest. Their paths are under output/<kit name>."""
    options = ["--dpi", "30"] if file_format == "png" else []
    done = muster(["build", kit.name, "--strict", "-o", str(output), "--format", file_format, *options], kit.parent)
    assert done.returncode == 0, done.stderr
    files = json.loads((output / kit.name / "manifest.json").read_text())["files"]
    return [file for file in files if file["format"] == file_format]


def without_page_number(path: str) -> str:
    """A better layout may take more pages or fewer."""
    return re.sub(r"-page-\d+(?=\.\w+$)", "", path)


def letters(text: str) -> str:
    """Leaves out all that typesetting may change: spaces, hyphens, quotes, ligatures and capitals."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKC", text).casefold()))


def strings_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, (list, dict)):
        for part in value.values() if isinstance(value, dict) else value:
            yield from strings_in(part)


def is_prose(run: str) -> bool:
    """Short words without a capital are mostly ids and choices, which could print by chance."""
    return len(letters(run)) >= (5 if run.strip()[:1].isupper() else 12)


def phrases_of(kit: Path) -> list[str]:
    """The runs of words that the kit's author wrote. Records refer to them by position, so this must not change."""
    values = [tomllib.loads(file.read_text("utf-8")) for file in sorted(kit.glob("*.toml"))]
    values += [list(csv.reader(file.read_text("utf-8").splitlines())) for file in sorted(kit.glob("*.csv"))]
    runs = (run for text in strings_in(values) for run in re.split(r"\{\{.*?\}\}|\]\(.*?\)|[.:;|]|\n\n", text))
    return list(dict.fromkeys(" ".join(run.split()) for run in runs if is_prose(run)))


def pages_of(pdf: Path) -> list[str]:
    text = subprocess.run(["pdftotext", "-raw", pdf, "-"], capture_output=True, encoding="utf-8", check=True).stdout
    return [letters(page) for page in text.split("\f")]


def prints(phrase: str, pages: list[str]) -> bool:
    """Whether the phrase is on one page, or starts near the end of one and ends near the start of the next."""
    wanted, near = letters(phrase), 400
    return any(wanted in page for page in pages) or any(
        wanted[:cut] in before[-near - cut :] and wanted[cut:] in after[: near + len(wanted)]
        for before, after in zip(pages, pages[1:])
        for cut in range(1, len(wanted))
    )
