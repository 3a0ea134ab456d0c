"""The five games as they were first released, and kits at the limits, beside the first release."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from measure import FROZEN_KITS, cpu_in_turn, measure, print_header, print_row, released_program, time_text

KITS = sorted(kit for kit in FROZEN_KITS.iterdir() if kit.is_dir() and kit.name != "starter")


def stats(count: int) -> str:
    return "{" + ", ".join(f"s{number}x = {number}" for number in range(count)) + "}"


def scenarios() -> str:
    woods = ", ".join(f'{{ type = "woods", at = [{4 + 6 * (n % 11)}, {5 + 9 * (n // 11)}] }}' for n in range(44))
    forces = "".join(f'[sides.{side}]\n[units.{side}]\nside = "{side}"\ncount = 5\nfigures = 4\n' for side in "ab")
    field = f"[maps.field]\nwidth = 72\nheight = 48\nfeatures = [{woods}]\n"
    return forces + field + "".join(f'[scenarios.s{n}]\nmap = "field"\nvictory = "Hold."\n' for n in range(100))


LARGE_KITS = {
    "64 sides, 5,000 units, 30 stats": "".join(f"[sides.s{number}]\n" for number in range(64))
    + f'[units.u]\nside = "s0"\ncount = 5000\nstats = {stats(30)}\n',
    "5,000 units, 100 stats": f'[sides.a]\n[units.u]\nside = "a"\ncount = 5000\nstats = {stats(100)}\n',
    "100 scenarios with a map": scenarios(),
}


def report(name: str, program: Path, kits: list[Path], output: Path, released: Path | None) -> None:
    arguments: list[str | Path] = ["build", *kits, "-o", output]
    alone = measure([program, *arguments], seconds=0 if released else 5, fresh=output)
    now, comparison = alone.cpu, ["–", "–"]
    if released:
        now, before = cpu_in_turn([[program, *arguments], [released, *arguments]], output)
        comparison = [time_text(before), f"{before / now:.1f}"]
    print_row(name, time_text(now), f"{alone.megabytes:.0f} MB", *comparison)


def run(program: Path, wanted: Callable[[str], bool]) -> bool:
    if not wanted("frozen") and not wanted("large"):
        return True
    print_header("Kit", "Build", "Memory", "Build in 1.0.0", "Times faster")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if wanted("frozen"):
            for kit in KITS:
                report(kit.name, program, [kit], folder / "out", released_program())
            report("All five", program, KITS, folder / "out", released_program())
        # The first release needs gigabytes for these, or refuses them.
        for title, toml in LARGE_KITS.items() if wanted("large") else []:
            (folder / "large.toml").write_text(toml)
            report(title, program, [folder / "large.toml"], folder / "out", None)
    return True
