"""Runs a second of an estimate, of a summary of rolls, and of rolls with their traces."""

from collections.abc import Callable
from pathlib import Path

from measure import measure, print_header, print_row

KIT = Path(__file__).parent / "battle.toml"
BATTLE = """battle(["rifles", "rifles", "rifles", "scouts", "guns", "carrier"],
                   ["rifles", "rifles", "guards", "scouts", "guns", "carrier"])"""
COMMANDS = [
    ("roll", "roll --seed 1 -n", 500),
    ("summary", "roll --summary --seed 1 -n", 10_000),
    ("estimate", "odds --estimate --runs", 10_000),
    ("long-estimate", "odds --estimate --runs", 100_000),
]


def run(program: Path, wanted: Callable[[str], bool]) -> bool:
    commands = [(words, runs) for name, words, runs in COMMANDS if wanted(name)]
    if commands:
        print_header("Command", "Runs a second of CPU", "By the clock", "Memory")
    for words, runs in commands:
        took = measure([program, *words.split(), str(runs), "--kit", KIT, BATTLE])
        print_row(f"`{words} {runs}`", f"{runs / took.cpu:,.0f}", f"{runs / took.wall:,.0f}", f"{took.megabytes:.0f} MB")
    return True
