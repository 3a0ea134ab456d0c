"""Boards of hexes with their counters, as they grow."""

import random
import tempfile
from collections.abc import Callable
from pathlib import Path

from measure import measure, print_header, print_row, time_text

SIZES = [(40, 25, 200), (125, 80, 2000)]
SYMBOLS = ["infantry", "armour", "artillery", "mechanised infantry", "engineer", "airborne"]


def ground(columns: int, rows: int, dice: random.Random) -> str:
    """A coast, and clumps that cover about a third of the land."""
    cells = [["S" if row < 2 else "" for _ in range(columns)] for row in range(rows)]
    for _ in range(columns * rows // 14):
        column, row, letter = dice.randrange(columns), dice.randrange(2, rows), dice.choice("WWWHHM")
        for _ in range(7):
            cells[row][column] = letter
            column = min(max(column + dice.randint(-1, 1), 0), columns - 1)
            row = min(max(row + dice.randint(-1, 1), 2), rows - 1)
    for town in range(columns * rows // 60):
        cells[dice.randrange(2, rows)][dice.randrange(columns)] = f"{dice.choice('TV')}: Place {town}"
    return "".join(",".join(row) + "\n" for row in cells)


def write_board(folder: Path, columns: int, rows: int, counters: int) -> None:
    """It has a river every 12 columns, and a road every 8 rows that crosses each by a bridge."""
    dice = random.Random(5)
    digits = 3 if max(columns, rows) > 99 else 2

    def hex_at(column: int, row: int) -> str:
        return f"{column:0{digits}}{row:0{digits}}"

    def side_at(column: int, row: int) -> str:
        return f'"{hex_at(column, row)}/{hex_at(column + 1, row)}"'

    rivers, roads = range(6, columns, 12), range(5, rows, 8)
    features = [f'{{ type = "river", hexsides = [{side_at(at, rows)}, {side_at(at, 3)}] }}' for at in rivers]
    for row in roads:
        bridges = ", ".join(side_at(at, row) for at in rivers)
        features.append(f'{{ type = "road", via = ["{hex_at(1, row)}", {bridges}, "{hex_at(columns, row)}"] }}')
        features.append(f'{{ type = "bridge", hexsides = [{bridges}] }}')
    units = ["side,title,symbol,echelon,value,back_value,setup"]
    for number in range(counters):
        setup = hex_at(dice.randint(1, columns), dice.randint(3, rows))
        units.append(f"{dice.choice('ab')},{number},{dice.choice(SYMBOLS)},III,4-4-6,2-2-6,{setup}")
    terrain = "".join(f"[terrain.{kind}]\n" for kind in ["sea", "woods", "hill", "marsh", "town", "village"])
    folder.mkdir()
    (folder / "ground.csv").write_text(ground(columns, rows, dice))
    (folder / "units.csv").write_text("\n".join(units))
    (folder / "kit.toml").write_text(
        f'[sides.a]\n[sides.b]\n{terrain}[counters.units]\nfile = "units.csv"\ntemplate = "nato"\nsize = "1/2 in"\n'
        f'[maps.board]\nhexes = {{ size = 0.66, columns = {columns}, rows = {rows} }}\nfile = "ground.csv"\n'
        f"features = [{', '.join(features)}]\n"
    )


def run(program: Path, wanted: Callable[[str], bool]) -> bool:
    if not wanted("board"):
        return True
    print_header("Board", "Time", "Memory", "Files", "Times as long")
    with tempfile.TemporaryDirectory() as name:
        output, times = Path(name) / "out", []
        for columns, rows, counters in SIZES:
            kit = Path(name) / f"board{counters}"
            write_board(kit, columns, rows, counters)
            took = measure([program, "build", kit, "-o", output], fresh=output)
            times.append(took.cpu)
            size = sum(file.stat().st_size for file in output.rglob("*.pdf")) / 1e6
            title = f"{columns * rows:,} hexes, {counters:,} counters"
            print_row(title, time_text(took.cpu), f"{took.megabytes:.0f} MB", f"{size:.0f} MB", f"{took.cpu / times[0]:.1f}")
    return True
