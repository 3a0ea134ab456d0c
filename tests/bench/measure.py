"""Measures whole processes."""

import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

# The peak that a process reports starts from its parent's size, so a small program has to be the parent.
GNU_TIME = Path("/usr/bin/time")
FROZEN_KITS = Path(__file__).parents[1] / "compatibility/1.0.0"


def released_program() -> Path | None:
    """Muster 1.0.0, which `./run bench` builds where the repository's history has it."""
    program = os.environ.get("MUSTER_RELEASED")
    return Path(program) if program else None


@dataclass(frozen=True)
class Measured:
    cpu: float  # seconds, user and system
    wall: float
    megabytes: float  # at the peak; NaN without GNU time
    output: bytes


def _time_once(command: Sequence[str | Path], fresh: Path | None) -> tuple[float, float]:
    if fresh:
        shutil.rmtree(fresh, ignore_errors=True)
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode != 0:
        raise subprocess.CalledProcessError(child.returncode, command)
    return usage.ru_utime + usage.ru_stime, time.perf_counter() - start


def measure(
    command: Sequence[str | Path], most_runs: int = 21, seconds: float = 3.0, fresh: Path | None = None
) -> Measured:
    """One run for the output and memory, then the median of as many as fit in the seconds, at least one.

    The folder `fresh` is removed before each timed run.
    """
    with tempfile.NamedTemporaryFile("r") as peak:
        wrapper = [GNU_TIME, "-f", "%M", "-o", peak.name] if GNU_TIME.exists() else []
        output = subprocess.run([*wrapper, *command], capture_output=True, check=True).stdout
        megabytes = float(peak.read() or "nan") / 1024
    runs = [_time_once(command, fresh)]
    while len(runs) < most_runs and sum(wall for _, wall in runs) < seconds:
        runs.append(_time_once(command, fresh))
    cpu, wall = (statistics.median(times) for times in zip(*runs))
    return Measured(cpu, wall, megabytes, output)


def cpu_in_turn(commands: Sequence[Sequence[str | Path]], fresh: Path, rounds: int = 7) -> list[float]:
    """The median of each. They take turns, so that a slow spell of the machine falls on all alike."""
    times = [[_time_once(command, fresh)[0] for command in commands] for _ in range(rounds)]
    return [statistics.median(each) for each in zip(*times)]


def time_text(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.{1 if seconds < 0.1 else 0}f} ms"


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_header(*cells: str) -> None:
    print()
    print_row(*cells)
    print("|" + "---|" * len(cells))
