"""Records what a release does with the kits in a folder: `MUSTER=PROGRAM python3 record.py VERSION`.

Run it once, with the released program. A record is never made again.
"""

import itertools
import json
import sys
import tempfile
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from observe import FORMATS, HERE, answer, build, letters, pages_of, phrases_of, without_page_number

EXAMPLES_A_KIT = 5
# Each way to roll, since a seed must keep giving the same dice.
BARE_QUESTIONS = [
    "[d66 > 33, d100 > 50, 4d6kh3 > 12, 2d20kl1 > 9, d2! > 3, explode(d4, 2) > 5]",
    "count(4, d6 >= 4) + sum(2, d3) + chance(20%) + pick([1, 1, 2])",
    "[sum(highest(2, pool(3, d4))), lowest(1, pool(2, d2))]",
    "(hand: sum(draw([1, 2, 3, 4], 2)), first: deal([1, 2, 3], 2)[1])",
    "n = 3; while n > 0 { tally turns; n -= d2 }; x = d6; given x > 2; clamp(round(x / 2), 2, 3) + abs(n)",
]


def questions(steps: str, *options: str) -> list[list[str]]:
    return [["odds", steps, *options], ["roll", steps, "--seed", "7", "-n", "2", *options]]


def commands_for(kit: Path) -> Iterator[list[str]]:
    files = [tomllib.loads(file.read_text("utf-8")) for file in sorted(kit.glob("*.toml"))]
    yield ["check", kit.name]
    for table in (table for file in files for table in file.get("odds", {})):
        yield ["odds", "--kit", kit.name, "--table", table]
    rolled = {e["of"].split("(")[0]: e["of"] for file in files for e in file.get("examples", []) if "dice" in e}
    for steps in list(rolled.values())[:EXAMPLES_A_KIT]:
        yield from questions(steps, "--kit", kit.name)
    for overlay in sorted(kit.glob("house/*.toml")):
        yield ["diff", kit.name, "--with", str(overlay.relative_to(kit.parent))]
    constants = [constant for file in files for constant in file.get("constants", {}).items()]
    changes = (["--set", f"{name}={value + 1}"] for name, value in constants if isinstance(value, int))
    for change in changes:
        if (answer(["diff", kit.name, *change], kit.parent)["json"] or {}).get("changes"):
            yield from (["diff", kit.name, *change], ["check", kit.name, *change])
            break


def ranges(numbers: Iterable[int]) -> str:
    """1, 2, 3, 7 as "1-3 7"."""
    groups = itertools.groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    runs = ([number for _, number in group] for _, group in groups)
    return " ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def outputs_of(kit: Path, output: Path) -> Iterator[dict[str, Any]]:
    phrases = [letters(phrase) for phrase in phrases_of(kit)]
    for file_format in FORMATS:
        kinds: dict[str, dict[str, None]] = {}
        for file in build(kit, file_format, output):
            kinds.setdefault(file["kind"], {})[without_page_number(file["path"])] = None
        yield {"format": file_format, "paths": {kind: " ".join(paths) for kind, paths in kinds.items()}}
    for pdf in sorted((output / kit.name).glob("*/*.pdf")):
        pages = pages_of(pdf)
        found = (n for n, phrase in enumerate(phrases) if any(phrase in page for page in pages))
        yield {"file": str(pdf.relative_to(output / kit.name)), "phrases": ranges(found)}


def write(path: Path, commands: Iterable[list[str]], outputs: Iterable[dict[str, Any]] = ()) -> None:
    answers = ({"run": command, **answer(command, path.parent)} for command in commands)
    lines = (json.dumps(line, ensure_ascii=False, separators=(",", ":")) for line in [*outputs, *answers])
    path.write_text("".join(line + "\n" for line in lines), "utf-8")


def record(release: Path) -> None:
    write(release / "language.jsonl", (command for steps in BARE_QUESTIONS for command in questions(steps)))
    for kit in sorted(path for path in release.iterdir() if path.is_dir()):
        with tempfile.TemporaryDirectory() as output:
            write(release / f"{kit.name}.jsonl", commands_for(kit), outputs_of(kit, Path(output)))


if __name__ == "__main__":
    record(HERE / sys.argv[1])
