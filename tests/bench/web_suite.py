"""The web build beside the native one, once `./run studio` has made it.

Cold is a whole `node muster.js` process, whose CPU time includes compiling the code on other threads. Warm is a later
run in a process that has compiled it.
"""

import json
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from measure import measure, print_header, print_row, time_text

SOURCE = Path(__file__).parents[2]
WEB = SOURCE / "build/web"
WARMING_RUNS, WARM_RUNS = 6, 7


def commands(output: str) -> dict[str, tuple[str, list[str | Path]]]:
    bridge = SOURCE / "data/bridge"
    return {
        "web-kits": ("Build the shipped games", ["build", *sorted((SOURCE / "data").iterdir()), "-o", output]),
        "web-check": ("Check The Bridge", ["check", bridge]),
        "web-press": ("The Bridge for a press", ["build", bridge, "--format", "press", "-o", output]),
        "web-png": ("The Bridge's cards as PNG", ["build", bridge, "--format", "png", "--only", "deck", "-o", output]),
        "web-odds": ("Odds of 40d20kh20", ["odds", "40d20kh20"]),
    }


def warm_seconds(arguments: list[str | Path]) -> float:
    driver = ["node", Path(__file__).with_name("web_runs.js"), WEB, str(WARMING_RUNS + WARM_RUNS)]
    seconds: list[float] = json.loads(subprocess.run([*driver, *arguments], capture_output=True, check=True).stdout)
    return statistics.median(seconds[WARMING_RUNS:])


def run(program: Path, wanted: Callable[[str], bool]) -> bool:
    with tempfile.TemporaryDirectory() as output:
        rows = [row for name, row in commands(output).items() if wanted(name)]
        if rows and not (WEB / "lib/muster.wasm").exists():
            print("\nThe web build was left out. To include it, first run: ./run studio")
        elif rows:
            print_header("Work", "Native", "Web, warm", "Times native", "Web, cold", "Cold, by the clock")
            for title, arguments in rows:
                native, warm = measure([program, *arguments]).cpu, warm_seconds(arguments)
                cold = measure(["node", WEB / "muster.js", *arguments])
                times = [time_text(native), time_text(warm), f"{warm / native:.1f}"]
                print_row(title, *times, time_text(cold.cpu), time_text(cold.wall))
    return True
