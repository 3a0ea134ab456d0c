"""How soon the studio shows an edit, by the clock, beside `typst watch` on the same book."""

import json
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from measure import FROZEN_KITS, print_header, print_row, time_text
from print_suite import write_book
from web_suite import WEB

SAVES = 11


def report(name: str, kit: Path, file: str, words: str) -> None:
    driver = ["node", Path(__file__).with_name("studio_runs.js")]
    times = json.loads(subprocess.run([*driver, kit, file, words], stdout=subprocess.PIPE, check=True).stdout)
    page = f"{time_text(times['page'])} ({times['page'] / times['whole']:.0%})"
    print_row(name, *(time_text(times[stage]) for stage in ("front", "first", "whole", "key")), page, time_text(times["scroll"]))


def time_typst(typst: str, fonts: Path, book: Path) -> float:
    """From a save to a new picture of the page that the studio shows."""
    source, picture = book / "peer.typ", book / "page.png"
    text = source.read_text()
    options: list[str | Path] = ["--ignore-system-fonts", "--font-path", fonts, "--pages", "2", "--ppi", "72"]
    waits: list[float] = []
    with subprocess.Popen([typst, "watch", *options, source, picture], stderr=subprocess.PIPE) as watch:
        assert watch.stderr is not None
        for save in range(SAVES + 1):
            start = time.perf_counter()
            if save > 0:
                source.write_text(text.replace("= Section 1\n", f"= Section 1\n{'a' * save} ", 1))
            next(line for line in watch.stderr if b"compiled" in line)
            waits.append(time.perf_counter() - start)
            time.sleep(0.5)
        watch.kill()
    return statistics.median(waits[1:])


def run(program: Path, wanted: Callable[[str], bool]) -> bool:
    if not wanted("typing") or not (WEB / "studio.html").exists():
        return True
    print_header("Kit", "Front page", "First page", "A whole build", "A key to the editor", "A key to the page", "A frame")
    report("The Bridge", FROZEN_KITS / "bridge", "rules.toml", "useful")
    with tempfile.TemporaryDirectory() as folder:
        write_book(Path(folder), 150)
        report("150 pages", Path(folder), "0.md", " the")
        if typst := shutil.which("typst"):
            wait = time_typst(typst, program.parent / "share/muster/fonts", Path(folder))
            print(f"\n`typst watch` takes {time_text(wait)} from a save to one page of that book.")
    return True
