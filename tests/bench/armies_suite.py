"""Imported rosters beside 1,000 cards, and workbooks as they grow.

MUSTER_ROSTERS may name a folder of real rosters. Its five largest are then timed too.
"""

import os
import random
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

from measure import Measured, measure, print_header, print_row, time_text
from print_suite import sentence, write_deck


def write_roster(path: Path, units: int) -> None:
    """Each unit has a line of stats, three weapons and four rules, none of which it shares."""
    dice = random.Random(3)

    def profile(kind: str, name: str, values: list[str]) -> str:
        cells = "".join(f'<characteristic name="S{n}">{value}</characteristic>' for n, value in enumerate(values))
        return f'<profile name="{name}" typeName="{kind}"><characteristics>{cells}</characteristics></profile>'

    def unit(number: int) -> str:
        rows = [("Unit", f"Unit {number}")] + [("Weapon", f"Weapon {number}.{n}") for n in range(3)]
        profiles = [profile(kind, name, [str(dice.randint(1, 9)) for _ in range(6)]) for kind, name in rows]
        profiles += [profile("Ability", f"Rule {number}.{n}", [sentence(dice, 40)]) for n in range(4)]
        return f'<selection name="Unit {number}" type="unit"><profiles>{"".join(profiles)}</profiles></selection>'

    selections = "".join(unit(number) for number in range(units))
    path.write_text(f'<roster name="Bench"><forces><force><selections>{selections}</selections></force></forces></roster>')


def write_workbook(folder: Path, rows: int) -> None:
    """A table of a name and seven numbers to a row, which is not printed."""
    dice = random.Random(4)

    def row(names: list[str], numbers: int) -> str:
        words = "".join(f'<c t="inlineStr"><is><t>{name}</t></is></c>' for name in names)
        return f"<row>{words}{''.join(f'<c><v>{dice.randint(1, 99)}</v></c>' for _ in range(numbers))}</row>"

    cells = row(["name", *"abcefgh"], 0) + "".join(row([f"Row {number}"], 7) for number in range(rows))
    folder.mkdir()
    with zipfile.ZipFile(folder / "book.xlsx", "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/workbook.xml", '<workbook><sheets><sheet name="Rows" r:id="a"/></sheets></workbook>')
        link = '<Relationship Id="a" Target="worksheets/sheet1.xml"/>'
        book.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{link}</Relationships>")
        book.writestr("xl/worksheets/sheet1.xml", f"<worksheet><sheetData>{cells}</sheetData></worksheet>")
    (folder / "kit.toml").write_text('[tables.rows]\nfile = "book.xlsx"\nprint = false\n')


def report(name: str, run: Measured, base: Measured) -> None:
    ratios = f"{run.cpu / base.cpu:.1f}", f"{run.megabytes / base.megabytes:.1f}"
    print_row(name, time_text(run.cpu), f"{run.megabytes:.0f} MB", *ratios)


def real_rosters() -> list[Path]:
    folder = os.environ.get("MUSTER_ROSTERS")
    return sorted(Path(folder).rglob("*.ros"), key=lambda path: -path.stat().st_size)[:5] if folder else []


def time_rosters(program: Path, folder: Path) -> None:
    def build(source: Path, aid: str) -> Measured:
        return measure([program, "build", source, "--only", aid, "-o", folder / "out"], fresh=folder / "out")

    (folder / "deck").mkdir()
    write_deck(folder / "deck", 1000)
    cards = build(folder / "deck", "deck")
    report("1,000 cards", cards, cards)
    write_roster(folder / "made.ros", 100)
    report("A roster of 100 units", build(folder / "made.ros", "roster"), cards)
    for path in real_rosters():
        report(f"A real roster of {path.stat().st_size // 1000} KB", build(path, "roster"), cards)


def time_workbooks(program: Path, folder: Path) -> None:
    runs: list[Measured] = []
    for rows in [5_000, 50_000]:
        write_workbook(folder / str(rows), rows)
        runs.append(measure([program, "check", folder / str(rows)]))
        report(f"A workbook of {rows:,} rows", runs[-1], runs[0])


def run(program: Path, wanted: Callable[[str], bool]) -> bool:
    for name, time in [("rosters", time_rosters), ("workbooks", time_workbooks)]:
        if wanted(name):
            print_header("Work", "Time", "Memory", "Times as long", "Times the memory")
            with tempfile.TemporaryDirectory() as folder:
                time(program, Path(folder))
    return True
