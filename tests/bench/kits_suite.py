"""The shipped kits, and how soon `muster watch` answers a save."""

import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from measure import measure, print_header, print_row, time_text

KITS = sorted((Path(__file__).parents[2] / "data").iterdir())
SAVES = 11


def time_saves(program: Path, folder: Path) -> float:
    """The median wall time from saving the starter kit to the line that reports its build."""
    subprocess.run([program, "new", folder / "game"], stdout=subprocess.DEVNULL, check=True)
    file = folder / "game/kit.toml"
    text = file.read_text()
    waits: list[float] = []
    command = [program, "watch", folder / "game", "-o", folder / "out"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as watcher:
        assert watcher.stdout is not None
        watcher.stdout.readline()
        for number in range(SAVES):
            start = time.perf_counter()
            # The title is on every sheet, so every file changes.
            file.write_text(text.replace('title = "', f'title = "{number} ', 1))
            watcher.stdout.readline()
            waits.append(time.perf_counter() - start)
        watcher.terminate()
    return statistics.median(waits)


def run(program: Path, wanted: Callable[[str], bool]) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        if wanted("shipped"):
            print_header("Kit", "Check", "Build", "Memory")
            for kit in KITS:
                check, build = measure([program, "check", kit]), measure([program, "build", kit, "-o", folder])
                print_row(kit.name, time_text(check.cpu), time_text(build.cpu), f"{build.megabytes:.0f} MB")
            together = measure([program, "build", *KITS, "-o", folder], seconds=10)
            print_row("All five", "", time_text(together.cpu), f"{together.megabytes:.0f} MB")
        if wanted("watch"):
            print(f"\nThe starter kit is built again {time_text(time_saves(program, Path(folder)))} after a save.")
    return True
