"""How soon an edit reaches the pages and the files, by the clock, and what `muster watch` costs while it waits."""

import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from measure import FROZEN_KITS, measure, print_header, print_row, released_program, time_text
from print_suite import write_book

SAVES = 21


@dataclass(frozen=True)
class Edit:
    name: str
    make_kit: Callable[[Path], object]
    file: str
    after: str  # each save puts something new after this text
    new: Callable[[int], str] = lambda save: " " + "ab"[save % 2] + "n" * (save // 2 % 5 + 1) + chr(97 + save)


def frozen(name: str) -> Callable[[Path], object]:
    return lambda folder: shutil.copytree(FROZEN_KITS / name, folder, dirs_exist_ok=True)


EDITS = [
    Edit("A word of a rule, in The Bridge", frozen("bridge"), "rules.toml", " the"),
    Edit("A word of a rule, in Reaction", frozen("reaction"), "rules.toml", " the"),
    Edit("A word of a rule, in 100 pages", lambda folder: write_book(folder, 100), "50.md", " the"),
    Edit("A procedure, in Reaction", frozen("reaction"), "mechanics.toml", "steps = '''", lambda save: f"# {save}\n"),
    Edit("The title, in The Bridge", frozen("bridge"), "kit.toml", 'title = "The'),
]


@contextmanager
def started(*command: str | Path) -> Iterator[subprocess.Popen[bytes]]:
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, bufsize=0) as process:
        try:
            yield process
        finally:
            process.kill()


def time_saves(edit: Edit, kit: Path, process: subprocess.Popen[bytes]) -> float:
    """The median time from a save to the process's next line."""
    assert process.stdin is not None and process.stdout is not None
    file = kit / edit.file
    text = file.read_text()
    # Past any opening comment, which prints nothing.
    at = text.index(edit.after, text.find("text = ") + 1 if edit.file == "rules.toml" else 0) + len(edit.after)
    waits: list[float] = []
    for save in range(SAVES + 1):
        start = time.perf_counter()
        if save > 0:
            file.write_text(text[:at] + edit.new(save) + text[at:])
        process.stdin.write(b"\n")
        assert process.stdout.readline()
        waits.append(time.perf_counter() - start)
        time.sleep(0.05)
    process.kill()
    file.write_text(text)
    return statistics.median(waits[1:])


def time_watch(program: Path, edit: Edit, kit: Path) -> float:
    with started(program, "watch", kit, "-o", kit.parent / "watched") as watch:
        return time_saves(edit, kit, watch)


def report(program: Path, edit: Edit, folder: Path) -> None:
    kit = folder / "kit"
    kit.mkdir()
    edit.make_kit(kit)
    whole = measure([program, "build", kit, "-o", folder / "out"], fresh=folder / "out").wall
    with started(program.parent / "bin/time_edits", kit) as editor:
        pages = time_saves(edit, kit, editor)
    files = time_watch(program, edit, kit)
    released = released_program()
    before = time_text(time_watch(released, edit, kit)) if released else "–"
    shares = (f"{time_text(wait)} ({wait / whole:.0%})" for wait in (pages, files))
    print_row(edit.name, time_text(whole), *shares, before)


def idle_share(program: Path, folder: Path) -> float:
    """Of one core, while a kit of 2,000 files is watched and nothing changes."""
    kit = folder / "many"
    kit.mkdir(exist_ok=True)
    for number in range(2000):
        (kit / f"{number}.md").write_text("Walk.")
    (kit / "kit.toml").write_text("".join(f'[[rules]]\nfile = "{number}.md"\n' for number in range(2000)))
    with started(program, "watch", kit, "-o", folder / "out") as watch:
        assert watch.stdout is not None and watch.stdout.readline()

        def seconds_used() -> float:
            ticks = Path(f"/proc/{watch.pid}/stat").read_text().split()[13:15]
            return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")

        time.sleep(0.5)
        before = seconds_used()
        time.sleep(3)
        return (seconds_used() - before) / 3


def run(program: Path, wanted: Callable[[str], bool]) -> bool:
    if wanted("saves"):
        print_header("Edit", "A whole build", "To the rulebook's pages", "To the files", "To the files in 1.0.0")
        for edit in EDITS:
            with tempfile.TemporaryDirectory() as folder:
                report(program, edit, Path(folder))
    if wanted("idle"):
        for name, each in [("Muster", program), ("1.0.0", released_program())]:
            with tempfile.TemporaryDirectory() as folder:
                if each:
                    print(f"\n{name} takes {idle_share(each, Path(folder)):.1%} of a core to watch 2,000 files.")
    return True
